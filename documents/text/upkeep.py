"""The state of the log, as text."""

from collections.abc import Iterator
from typing import NamedTuple

from scarbook.app import Verdict
from scarbook.app.requests.upkeep import ExportLog, Rebuild, SavedLog, Verify
from scarbook.documents.text.lines import writer
from scarbook.domain.text.lines import Line


class Damage(NamedTuple):
    """What a request that was carried out has found amiss."""

    text: str
    fails: bool = True


def damage_found(request: object, result: object) -> Damage | None:
    match request, result:
        case Verify(), Verdict(problem=str(problem)):
            return Damage(problem)
        case ExportLog(salvage=expected), SavedLog(damage=str(damage), events=saved):
            return Damage(
                f"{damage}. The export holds the first {events(saved)}, all that could be "
                "saved. Make a new campaign from it with `import log`, or restore a backup.",
                fails=not expected,
            )
    return None


def events(count: int) -> str:
    return "1 event" if count == 1 else f"{count:,} events"


@writer.register
def _verdict(request: Verify, verdict: Verdict) -> Iterator[Line]:
    if verdict.ok:
        yield f"All is sound: {events(verdict.events)}, and a fresh replay gives the same state."
        yield from [] if request.head is None else ["The hash that you gave is in the chain."]
        yield f"Head: {verdict.head}"


@writer.register
def _rebuilt(request: Rebuild, found: dict[str, int]) -> Iterator[Line]:
    yield f"Rebuilt from {found['events']:,} events."
