"""From a correction's preview to its commit: the options, the conflicts and the last word."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

import typer

from scarbook import app
from scarbook.app import Refusal
from scarbook.cli.running.shell import Reply, Shell
from scarbook.documents.text.previews import conflict_lines, preview_lines
from scarbook.domain.history.revisions import DONE
from scarbook.domain.text.lines import Line, Styled
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import split_line

if TYPE_CHECKING:
    from scarbook.app import Amendment
    from scarbook.app.history.previews import Conflict
    from scarbook.domain.decider.instruction import Instruction

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would follow; store nothing.")]
Mend = Annotated[bool, typer.Option("--mend", help="Give each conflict its smallest mend.")]
Drop = Annotated[
    bool, typer.Option("--drop-conflicts", help="Drop later rulings that become impossible.")
]
Branch = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Do it on a new branch, dropping conflicts there alone."),
]
_WHO_SEES_A_REASON = (
    "Why, for the audit and recap. Players see it, unless the ruling was or becomes a secret, "
    "or prepares an NPC."
)
Reason = Annotated[str | None, typer.Option(metavar="TEXT", help=_WHO_SEES_A_REASON)]

_CHOICES = "Accept the mend [Enter], accept all [a], drop it [d], give up [q], or type a command:"


@dataclass(frozen=True)
class Correcting:
    shell: Shell
    dry_run: bool = False
    yes: bool = False
    mend: bool = False
    drop_conflicts: bool = False
    branch: str | None = None
    reason: str | None = None

    def __post_init__(self) -> None:
        if self.mend and self.drop_conflicts:
            raise WrongUsage("Conflicts are either mended or dropped. Give only one of the two.")

    @property
    def dropping(self) -> bool:
        return self.drop_conflicts or (self.branch is not None and not self.mend)

    def preview(
        self, make: Callable[..., Amendment], *arguments: object, **options: object
    ) -> Amendment:
        """Even where conflicts will be refused, the GM is shown how it would come out mended."""
        with self.shell.console.progress("Deciding later rulings") as progress:
            return make(
                *arguments, **options, mend=not self.dropping, ask=self.shell.ask, progress=progress
            )

    def settle(self, amendment: Amendment) -> Reply:
        console, outcome = self.shell.console, {"stored": False, "branch": self.branch}
        if not amendment.ruling:
            return Reply(
                app.as_json(amendment) | outcome, lambda: ["There is nothing new to merge."]
            )
        asking = not (self.yes or self.dry_run)
        if asking and self.shell.review:
            reviewed = replace(self, yes=True, mend=not self.dropping)
            return reviewed.settle(self.shell.review(amendment))
        if amendment.conflicts and not (self.mend or self.dropping):
            self._show(preview_lines(amendment))
            if self.yes or self.dry_run or not console.interactive:
                raise amendment.refusal()
            amendment = self._go_through(amendment)
            self._show([Styled("With those choices:", bold=True)])
        if self.dry_run:
            last = "This was a dry run. Nothing was stored."
            return Reply(
                app.as_json(amendment) | outcome, lambda: [*preview_lines(amendment), last]
            )
        if asking:
            self._show(preview_lines(amendment))
            if not console.interactive:
                raise Refusal(
                    "Nothing was stored, as there is no terminal to ask. Add --yes"
                    + ("." if amendment.action == "merge" else " before RULING."),
                    code="needs_yes",
                )
            if not console.confirm("Store this?"):
                raise Refusal("Nothing was stored.", code="stopped")
        # With --yes, what is shown is what was stored, which another GM's ruling may yet change.
        stored = self.shell.campaign.commit(
            amendment if self.mend or self.dropping or asking else amendment.unmended(),
            reason=self.reason,
            drop_conflicts=self.drop_conflicts,
            branch=self.branch,
            refresh=self.yes,
        )
        where = f" on the new branch {self.branch}, where you now are" if self.branch else ""
        what = "" if stored.action == "merge" else f" #{stored.ruling}"
        done = f"{DONE[stored.action].capitalize()}{what}{where}. One `undo` takes all of it back."
        return Reply(
            app.as_json(stored) | outcome | {"stored": True},
            lambda: [*([] if asking else preview_lines(stored)), done],
            done="The correction was stored",
        )

    def _show(self, lines: Iterable[Line]) -> None:
        if not self.shell.json:
            self.shell.console.say(lines)
        elif self.shell.console.interactive:
            self.shell.console.warn(lines)

    def _go_through(self, amendment: Amendment) -> Amendment:
        """A choice other than the mend changes what follows, so the rest is then previewed anew."""
        console, campaign = self.shell.console, self.shell.campaign
        chosen: dict[int, Instruction | None] = {}
        settled: set[int] = set()
        while conflict := next(_open(amendment.conflicts, settled), None):
            console.warn(conflict_lines(conflict, amendment.conflicts))
            answer = console.answer(_CHOICES)
            if answer.lower() in ("a", "all"):
                break
            if answer.lower() in ("q", "quit", "n", "no"):
                raise amendment.refusal()
            if answer.lower() not in ("", "y", "yes"):
                try:
                    choice = {conflict.ruling: self._instruction(answer)}
                    amendment = campaign.mend(amendment, chosen | choice)
                except Refusal as wrong:
                    console.warn([Styled(str(wrong), "red")])
                    continue
                chosen |= choice
            settled.add(conflict.ruling)
        return amendment

    def _instruction(self, answer: str) -> Instruction | None:
        from scarbook.domain.decider.instruction import Instruction

        if answer.lower() in ("d", "drop") or not (words := split_line(answer)):
            return None
        return Instruction.of(*self.shell.parse_ruling(words))


def _open(conflicts: Sequence[Conflict], settled: set[int]) -> Iterator[Conflict]:
    """One that only shares another's cause is asked about. One that follows from it is not."""
    reasons = {(each.ruling, each.reason) for each in conflicts}
    own = (each for each in conflicts if (each.follows or each.ruling, each.reason) in reasons)
    return (each for each in own if each.ruling not in settled)
