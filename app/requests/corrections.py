"""Correcting the past. Each is previewed without the lock, accepted, and then stored under it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated, TypeVar

import typer

from scarbook.app.catalogue import not_from_afar
from scarbook.app.history import amendments
from scarbook.app.history.merging import Merging
from scarbook.app.history.previews import Amendment
from scarbook.app.history.scripts import MergeScript, Proposal, Resolutions, Script
from scarbook.app.reading.views import MERGED, NOT_IN_JSON, mark_of
from scarbook.app.request import Request, Work
from scarbook.app.rulings.orders import carry_over
from scarbook.app.rulings.questions import Confirm
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.errors import SAME, Refusal, Way
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.history.change_roll import ChangeRoll
from scarbook.domain.history.revisions import Action
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of
from scarbook.grammar.options import GAMES_OWN, INNER, Inner, RulingNumber, Yes
from scarbook.grammar.verbs import Section, WrongUsage, verb
from scarbook.store.urls import path_of

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would follow; store nothing.")]
Mend = Annotated[bool, typer.Option("--mend", help="Give each conflict its smallest mend.")]
Drop = Annotated[
    bool, typer.Option("--drop-conflicts", help="Drop later rulings that become impossible.")
]
KeepOutcomes = Annotated[
    bool, typer.Option("--keep-outcomes", help="Leave later rulings as the table remembers them.")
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


R = TypeVar("R")
Scripting = Callable[[Transaction], Script]


@dataclass
class Preview(Confirm):
    """Its conflicts are shown mended. `resolutions` has any that are to go another way."""

    amendment: Amendment


@dataclass(frozen=True)
class Corrected:
    amendment: Amendment = field(metadata=MERGED)
    stored: bool
    branch: str | None
    was_shown: bool = field(default=False, metadata=NOT_IN_JSON)


class Unfinished(WrongUsage):
    """`line` is the one to finish it from."""

    def __init__(self, wanted: str, line: str | None) -> None:
        super().__init__(f"{wanted}, such as the old one, edited: {line}" if line else f"{wanted}.")
        self.line = line


class Propose(Request[Amendment]):
    """All that would follow from a correction. Nothing is stored."""

    proposal: Proposal

    def handle(self, work: Work) -> Amendment:
        return amendments.preview(work.transaction, self.proposal, work.answers.ask, work.progress)


class Commit(Request[Corrected]):
    """Store what was previewed. With `refresh`, that is previewed again if it is out of date."""

    effect = "change"

    amendment: Amendment
    reason: str | None = None
    drop_conflicts: bool = False
    branch: str | None = None
    refresh: bool = False

    def handle(self, work: Work) -> Corrected:
        transaction, final, drop = work.transaction, self.amendment, self.drop_conflicts
        if self.refresh and transaction.tip.hash != final.outline.head:
            final = Propose(final.outline.proposal).handle(work)
        amendments.commit(
            transaction, work.actor.name, final, self.reason, self.branch, drop_conflicts=drop
        )
        if isinstance(script := final.outline.script, MergeScript) and script.whatif:
            carry_over(script.whatif, work.reader())
        return Corrected(
            final, bool(final.ruling), self.branch, was_shown=bool(work.answers.confirmed)
        )


class Previewed(Request[R], kw_only=True):
    effect = "correct"

    full: Annotated[
        bool, typer.Option("--full", help="Show all that would change, however long that is.")
    ] = False


class Correction(Previewed[Corrected], kw_only=True):
    dry_run: DryRun = False
    yes: Yes = False
    mend: Mend = False
    drop_conflicts: Drop = False
    branch: Branch = None
    reason: Reason = field(default=None, repr=False)  # It may be given once the preview is seen.

    def script(self, work: Work) -> Scripting:
        raise NotImplementedError

    def is_plain(self, amendment: Amendment) -> bool:
        """Whether it does so little that no one need be asked."""
        return False

    def proposal(self, work: Work, resolutions: Resolutions | None) -> Proposal:
        return Proposal(work.actor.name, self.script(work), resolutions)

    def handle(self, work: Work) -> Corrected | Commit:
        if self.mend and self.drop_conflicts:
            raise WrongUsage("Conflicts are either mended or dropped. Give only one of the two.")
        drops = self.drop_conflicts or (self.branch is not None and not self.mend)
        # Even where conflicts will be refused, the GM is shown how it would come out mended.
        resolutions = work.answers.resolutions or (None if drops else {})
        amendment = Propose(self.proposal(work, resolutions)).handle(work)
        is_chosen = self.mend or drops
        unasked = self.yes or not amendment.ruling or (self.is_plain(amendment) and not resolutions)
        refusal = amendment.refusal() if amendment.conflicts and not is_chosen else None
        if refusal and (self.yes or self.dry_run):
            raise refusal
        if self.dry_run:
            return Corrected(amendment, False, self.branch)
        mark = mark_of([amendment, amendment.outline.head])
        if not unasked and work.answers.confirmed != mark:
            raise Preview("Store this?", mark, refusal or _no_one_to_ask(amendment), amendment)
        # Unasked, what is shown is what was stored, which another GM's ruling may yet change.
        accepted = amendment.unmended() if unasked and not is_chosen else amendment
        return Commit(accepted, self.reason, self.drop_conflicts, self.branch, refresh=unasked)


def _no_one_to_ask(amendment: Amendment) -> Refusal:
    cause = "Nothing was stored, as there is no terminal to ask."
    ways = Way("To store it unasked", SAME, yes=True), *amendment.ways
    return Refusal(cause, *ways, code="needs_yes")


class OfOneRuling(Correction, kw_only=True):
    keep_outcomes: KeepOutcomes = False

    def proposal(self, work: Work, resolutions: Resolutions | None) -> Proposal:
        chosen = work.answers.keep_outcomes
        keep = self.keep_outcomes if chosen is None else chosen
        return replace(super().proposal(work, resolutions), keep_outcomes=keep)


def script_of(gm: str, action: Action, ruling: int, new: Instruction | None) -> Scripting:
    return partial(amendments.correction, gm=gm, action=action, ruling=ruling, instruction=new)


@verb("amend", Section.HISTORY, 'amend --reason "It took longer" 41 rest 3')
class Amend(OfOneRuling):
    """Put another command in a past ruling's place.

    Later rulings are decided again with the dice that were really rolled, unless you add
    --keep-outcomes. Options come before RULING; what follows it is the inner command. At the
    prompt, RULING alone offers the old command to edit.
    """

    ruling: RulingNumber
    command: Annotated[Instruction | None, INNER] = None

    def script(self, work: Work) -> Scripting:
        if not self.command:
            old = work.reader().ruling(self.ruling).typed
            wanted = f"Give the command to put in place of #{self.ruling}"
            raise Unfinished(wanted, old and f"amend {self.ruling} {old}")
        return script_of(work.actor.name, "amend", self.ruling, self.command)


@verb("insert", Section.HISTORY, "insert --yes 41 rest 2")
class Insert(OfOneRuling):
    """Add a forgotten ruling before a past one.

    Options come before RULING; what follows it is the inner command.
    """

    ruling: RulingNumber
    command: Inner

    def script(self, work: Work) -> Scripting:
        return script_of(work.actor.name, "insert", self.ruling, self.command)


@verb("strike", Section.HISTORY, "strike --dry-run 41")
class Strike(OfOneRuling):
    """Take a past ruling out."""

    ruling: RulingNumber

    def script(self, work: Work) -> Scripting:
        return script_of(work.actor.name, "strike", self.ruling, None)


@verb("fix", Section.HISTORY, "fix 41 mara 5")
class Fix(OfOneRuling):
    """Change one fighter's part in a past ruling, and only what you type."""

    ruling: RulingNumber
    change: Annotated[Retouch, GAMES_OWN]

    def script(self, work: Work) -> Scripting:
        return script_of(work.actor.name, "amend", self.ruling, Instruction(self.change))


class ChangeDie(OfOneRuling):
    """Say what one of a past ruling's rolls showed, counting from 0."""

    ruling: int
    nth: int
    result: int

    def script(self, work: Work) -> Scripting:
        change = ChangeRoll.of(work.reader().ruling(self.ruling).facts, self.nth, self.result)
        return script_of(work.actor.name, "amend", self.ruling, Instruction(change))


@verb("merge", Section.HISTORY, 'merge "marsh (conflicted copy).scarbook"')
class Merge(Correction):
    """Bring over what was ruled in another copy of the campaign, or on another branch.

    It comes with its dice, and is previewed and undone as one amendment. A file's other branches
    come too, and the file is only read. Two copies that merge each other end the same.
    """

    source: Annotated[str, typer.Argument(metavar="FILE|BRANCH")]

    def script(self, work: Work) -> Scripting:
        if key_of(self.source) in map(key_of, work.transaction.history.heads):
            return Merging(None, self.source)
        if not work.sitting.is_local:
            raise not_from_afar("merge FILE")
        if not (path := path_of(self.source)).exists():
            raise Refusal(
                f"There is no file or branch called {quoted(self.source)}.",
                Way("To list the branches", "branches"),
                code="unknown_name",
            )
        return Merging(path, None)
