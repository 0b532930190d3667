"""A correction's preview as lines of text: lives first, then what changes and why."""

from collections.abc import Iterator, Sequence

from scarbook.app import Amendment
from scarbook.app.history.previews import Conflict
from scarbook.app.recaps.views import cited
from scarbook.documents.text.lines import difference_lines, numbered
from scarbook.documents.text.plain import plain
from scarbook.domain.text.english import counted, in_runs
from scarbook.domain.text.lines import Line, Styled
from scarbook.domain.text.phrases import sessions_in_words

MOST_LINES = 34
"""With a question or a refusal after it, a preview then fits in 40."""
_MENDS = {
    "redecide": "it is decided again, with its dice",
    "trim": "the rest of it stands, with its dice",
    "reroll": "that die is rolled again",
    "lapse": "it lapses",
    "overrule": "the later change stands",
}


def preview_lines(amendment: Amendment, *, full: bool = False) -> list[Line]:
    """One that would not fit a screen has its totals, and the present and conflicts in part."""
    present, totals = list(_present(amendment)), list(_totals(amendment))
    conflicts = list(_conflicts(amendment))
    extent = [amendment.extent] if amendment.changed else []
    in_sessions = any(each.session for each in amendment.changed)
    whole = [*present, *(extent if in_sessions else ()), *totals, *_changes(amendment), *conflicts]
    if full or len(plain(whole)) <= MOST_LINES:
        return whole
    room = MOST_LINES - len(totals) - 2
    conflicts = _cut(conflicts, max(room // 3, room - len(present)))
    present = _cut(present, room - len(conflicts))
    return [*present, *extent, *totals, *conflicts, "To see all of it, add --full."]


def _cut(lines: Sequence[Line], most: int) -> list[Line]:
    kept = [each for n, each in enumerate(lines[:most], 1) if len(plain(lines[:n])) < most]
    rest = len(plain(lines[len(kept) :]))
    return [*kept, f"  And {rest} more lines."] if rest > 1 else list(lines)


def _present(amendment: Amendment) -> Iterator[Line]:
    yield Styled("The present:", bold=True)
    if amendment.present and all(each.matter != "life" for each in amendment.present):
        yield "  No one lives or dies by it."
    yield from difference_lines(amendment.present) if amendment.present else ["  No change."]
    yield from amendment.notices


def _totals(amendment: Amendment) -> Iterator[Line]:
    if len(amendment.conflicts) > 1:
        yield f"{len(amendment.conflicts)} rulings are in conflict with it."
    if kept := amendment.kept:
        whose = "its outcome" if len(kept) == 1 else "their outcomes"
        yield f"{counted(len(kept), 'later ruling')} will keep {whose}: {in_runs(kept, '#', 6)}."
    if amendment.rewrites:
        ended = sessions_in_words(amendment.rewrites)
        yield f"This rewrites {ended}. --keep-outcomes leaves the later rulings as they were."
    if amendment.rules_changed:
        numbers = in_runs(amendment.rules_changed, "#", 6)
        yield f"Today's rules would decide {numbers} differently even without this amendment."
        yield "Those of them that it doesn't touch keep their recorded outcome."


def _changes(amendment: Amendment) -> Iterator[Line]:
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


def _conflicts(amendment: Amendment) -> Iterator[Line]:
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
