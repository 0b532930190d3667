"""Going into a what-if and out of it, as text."""

from scarbook.app.requests.whatifs import DiscardWhatIf, EnterWhatIf, KeepWhatIf
from scarbook.documents.text.corrections import corrected_lines


def _entered(request: EnterWhatIf, result: dict[str, bool]) -> list[str]:
    which = "the what-if that was left open" if result["resumed"] else "a what-if"
    return [f"You are in {which}. No one else sees it, until `keep`. `discard` drops it."]


WRITERS = {
    EnterWhatIf: _entered,
    KeepWhatIf: lambda *both: [*corrected_lines(*both), "You are back in the real campaign."],
    DiscardWhatIf: lambda *_: ["The what-if is gone. You are in the real campaign."],
}
