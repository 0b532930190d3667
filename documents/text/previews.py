"""A correction's preview as lines of text: lives first, then what changes and why."""

from collections.abc import Iterator, Sequence

from scarbook.app import Amendment
from scarbook.app.history.previews import Conflict
from scarbook.app.recaps.views import cited
from scarbook.documents.text.lines import difference_lines, numbered
from scarbook.domain.text.english import listed
from scarbook.domain.text.lines import Line, Styled

_MENDS = {
    "trim": "the rest of it stands, with its dice",
    "reroll": "that die is rolled again",
    "lapse": "it lapses",
    "overrule": "the later change stands",
}


def preview_lines(amendment: Amendment) -> Iterator[Line]:
    yield Styled("The present:", bold=True)
    if amendment.present and all(each.matter != "life" for each in amendment.present):
        yield "  No one lives or dies by it."
    yield from difference_lines(amendment.present) if amendment.present else ["  No change."]
    yield from amendment.notices
    if amendment.changed:
        yield Styled("Rulings that come out differently:", bold=True)
    for changed in amendment.changed:
        why = [f"Why: {changed.because}"] if changed.because else []
        yield from numbered(changed.ruling, _before_and_after(changed.before, changed.after) + why)
    if amendment.new_dice:
        yield Styled("Dice newly needed:", bold=True)
    for die in amendment.new_dice:
        how = (
            f"typed before, and kept for {die.thrown}"
            if die.kept
            else f"{die.thrown}, {die.source}"
        )
        yield from numbered(die.ruling, [f"{die.label}: {die.result} ({how})"])
    if amendment.rules_changed:
        numbers = listed(f"#{number}" for number in amendment.rules_changed)
        yield f"Today's rules would decide {numbers} differently even without this amendment."
        yield "Those of them that are not listed above keep their recorded outcome."
    if amendment.conflicts:
        dropped = all(each.resolution == "drop" for each in amendment.conflicts)
        heading = "Dropped, as no longer possible:" if dropped else "No longer possible:"
        if any(each.mend == "overrule" for each in amendment.conflicts):
            heading = "In conflict:"
        yield Styled(heading, "red", bold=True)
    for conflict in amendment.conflicts:
        if conflict.follows is None:
            yield from conflict_lines(conflict, amendment.conflicts)


def conflict_lines(conflict: Conflict, among: Sequence[Conflict]) -> Iterator[str]:
    """A conflict, with those that follow from it folded under it."""
    lines = [*([conflict.typed] if conflict.typed else conflict.lines), f"Why: {conflict.reason}"]
    if conflict.branch:
        lines[0] = f"On the branch {conflict.branch}: {lines[0]}"
    if conflict.resolution == "replace":
        lines.append("Your own command takes its place.")
    elif conflict.resolution != "drop":
        lines.append(
            "Mend: the earlier version stays."
            if conflict.stands and conflict.mend == "lapse"
            else f"Mend: {_MENDS[conflict.mend]}."
        )
    elif conflict.mend != "lapse":
        lines.append(f"It is dropped whole. With --mend, {_MENDS[conflict.mend]}.")
    cause = conflict.ruling, conflict.branch
    if following := tuple(each.ruling for each in among if (each.follows, each.branch) == cause):
        lines.append(f"With it go{'es' * (len(following) == 1)} {cited(following)}.")
    return numbered(conflict.ruling, lines)


def _before_and_after(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """The lines that differ. In a big round, most are the same."""
    was = [f"was: {line}" for line in before if line not in after]
    now = [f"now: {line}" for line in after if line not in before]
    if not before or not after:
        return [f"struck: {line}" for line in before] + [f"new: {line}" for line in after]
    return [*was, *now] or ["The outcome is the same."]
