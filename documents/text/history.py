"""What came of a correction, an undo, a what-if or a branch, as text."""

from collections.abc import Iterator
from typing import Any

from scarbook.app import Branch, Difference
from scarbook.app.requests.branches import BeginBranch, Diff, ListBranches, Switch
from scarbook.app.requests.corrections import Corrected, Correction, Previewed
from scarbook.app.requests.undo import Redo, Taken, Undo
from scarbook.app.requests.whatifs import DiscardWhatIf, EnterWhatIf, KeepWhatIf
from scarbook.documents.text.lines import difference_lines, ruling_lines, writer
from scarbook.documents.text.previews import preview_lines
from scarbook.domain.text.english import counted, listed
from scarbook.domain.text.lines import Line


@writer.register(Correction)
def _corrected(request: Previewed[Any], corrected: Corrected) -> Iterator[Line]:
    amendment, branch = corrected.amendment, corrected.branch
    if not amendment.ruling:
        yield "There is nothing new to merge."
        return
    yield from () if corrected.was_shown else preview_lines(amendment, full=request.full)
    where = f" on the new branch {branch}, where you now are" if branch else ""
    what = "" if amendment.action == "merge" else f" #{amendment.ruling}"
    done = f"{amendment.done.capitalize()}{what}{where}. One `undo` takes all of it back."
    yield done if corrected.stored else "This was a dry run. Nothing was stored."


_NOUNS = {"amend": "amendment", "insert": "insertion", "strike": "striking"}


@writer.register
def _steps(request: Undo | Redo, taken: Taken | Corrected) -> Iterator[Line]:
    if isinstance(taken, Corrected):
        assert isinstance(request, Undo)
        yield from _corrected(request, taken)
        return
    verb, key = ("Undid", "undone") if isinstance(request, Undo) else ("Redid", "redone")
    for step in taken[key]:
        if step.ruling:
            yield f"{verb} #{step.ruling.ruling}:"
            yield from ruling_lines(step.ruling)
        elif amendment := step.amendment:
            reason = f" ({amendment.reason})" if amendment.reason else ""
            noun = _NOUNS.get(amendment.action)
            yield f"{verb} the {f'{noun} of #{amendment.ruling}' if noun else 'merge'}{reason}."
            if standing := amendment.before if verb == "Undid" else amendment.after:
                yield from ruling_lines(standing)
            if others := sorted(amendment.changed + amendment.dropped):
                yield f"That also changes {listed(f'#{number}' for number in others)}."


@writer.register
def _entered(request: EnterWhatIf, result: dict[str, bool]) -> list[str]:
    which = "the what-if that was left open" if result["resumed"] else "a what-if"
    return [f"You are in {which}. No one else sees it, until `keep`. `discard` drops it."]


@writer.register
def _arrived(request: BeginBranch | Switch, branch: Branch) -> Iterator[Line]:
    where = f"just after #{branch.ruling}" if branch.ruling else "before any ruling"
    who = "(In the what-if.)" if branch.whatif else "Every GM and page follows you."
    yield f"You are on the branch {branch.name}, {where}. {who}"


@writer.register
def _listing(request: ListBranches, found: dict[str, list[Branch]]) -> Iterator[Line]:
    for each in found["branches"]:
        last = f", up to #{each.ruling}" if each.ruling else ""
        yield f"{'*' if each.current else ' '} {each.name}: {counted(each.rulings, 'ruling')}{last}"


@writer.register
def _diff(request: Diff, found: dict[str, list[Difference]]) -> Iterator[Line]:
    yield f"{request.one} -> {request.other}"
    yield from list(difference_lines(found["differences"])) or ["  No difference."]


@writer.register
def _left(request: KeepWhatIf | DiscardWhatIf, kept: object) -> Iterator[Line]:
    if isinstance(request, KeepWhatIf) and isinstance(kept, Corrected):
        yield from (*_corrected(request, kept), "You are back in the real campaign.")
    else:
        yield "The what-if is gone. You are in the real campaign."
