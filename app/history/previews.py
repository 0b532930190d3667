"""What a correction would do, as the GM is shown it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from scarbook.app.history.differences import Difference
from scarbook.app.history.scripts import Outline
from scarbook.app.reading.views import NOT_IN_JSON
from scarbook.domain.decider.dice import DieSource
from scarbook.domain.errors import SAME, Blank, Refusal, Way
from scarbook.domain.history.revisions import DONE, Action, Remedy, Resolution
from scarbook.domain.text.english import counted, listed
from scarbook.domain.text.phrases import sessions_in_words


@dataclass(frozen=True)
class ChangedRuling:
    """A ruling that comes out differently. One side is empty if it is new or struck."""

    ruling: int
    before: tuple[str, ...]
    after: tuple[str, ...]
    because: str | None = None
    session: int | None = None


@dataclass(frozen=True)
class NewDie:
    """A die that the amended past needs and the original did not, or a throw of another size."""

    ruling: int
    label: str
    thrown: str
    result: int
    source: DieSource
    kept: bool
    """Whether this is a typed count of heads that is kept, although its pool has changed."""


@dataclass(frozen=True)
class Conflict:
    """A later ruling that the amendment makes impossible."""

    ruling: int
    typed: str | None
    lines: tuple[str, ...]
    reason: str
    mend: Remedy = "lapse"
    """The smallest there is."""
    mended: tuple[str, ...] = ()
    """How the ruling reads with that mend."""
    resolution: Resolution = "drop"
    """What the preview does with it: its `mend`, "drop", or "replace" with another command."""
    follows: int | None = None
    """The earlier conflict that this one follows from, or shares its cause with."""
    stands: bool = False
    """Whether some form of the ruling is left."""
    branch: str | None = None
    """Where a merge meets it, if not on the current branch."""

    @property
    def where(self) -> str:
        return f"#{self.ruling}{f' on the branch {self.branch}' if self.branch else ''}"


@dataclass(frozen=True)
class MergedBranch:
    """A branch other than the current one, which a merge brings or changes."""

    name: str
    new: bool
    rulings: int
    """How many it gains. Of a new branch, those since it parted from the current one."""


@dataclass(frozen=True)
class Amendment:
    """All that would follow from a correction. Nothing is stored until `Campaign.commit`."""

    action: Action
    ruling: int
    """For a merge, the first that it touches, and 0 if there is nothing to merge."""
    changed: tuple[ChangedRuling, ...]
    new_dice: tuple[NewDie, ...]
    conflicts: tuple[Conflict, ...]
    """The rest of the preview shows the campaign with each of these as its `resolution` says."""
    rules_changed: tuple[int, ...]
    """Later rulings that today's rules would decide differently even without the amendment."""
    present: tuple[Difference, ...]
    """The change to the present. Deaths and returns from death come first."""
    outline: Outline = field(metadata=NOT_IN_JSON, repr=False)
    branches: tuple[MergedBranch, ...] = ()
    notices: tuple[str, ...] = ()
    """What else a merge does, in sentences: its order, namesakes, shared rests and branches."""
    kept: tuple[int, ...] = ()
    """Later rulings that would come out differently, but keep their outcomes as was asked."""
    rewrites: tuple[int, ...] = ()
    """The ended game sessions in which it changes later outcomes, although it could keep them."""

    @property
    def keeps_outcomes(self) -> bool:
        return self.outline.proposal.keep_outcomes

    @property
    def ways(self) -> list[Way]:
        """The other way to make it, where there is a choice."""
        keep = Way("To leave the later outcomes as they were", SAME, keep_outcomes=True)
        return [keep] if self.rewrites else []

    @property
    def extent(self) -> str:
        """How many rulings of which sessions change."""
        count = len({each.ruling for each in self.changed})
        sessions = sorted({each.session for each in self.changed if each.session})
        where = f", in {sessions_in_words(sessions)}" if sessions else ""
        return f"{counted(count, 'ruling')} {'changes' if count == 1 else 'change'}{where}."

    @property
    def done(self) -> str:
        """Such as "struck"."""
        return DONE[self.action]

    def unmended(self) -> Amendment:
        """The same, but that a commit refuses any conflict, also one that a refresh brings."""
        proposal = replace(self.outline.proposal, resolutions=None)
        return replace(self, outline=replace(self.outline, proposal=proposal))

    def refusal(self) -> Refusal:
        causes = [each for each in self.conflicts if each.follows is None]
        numbers = [each.where for each in causes[:10]]
        rest = len(self.conflicts) - len(numbers)
        which = listed(numbers + [f"{rest} more"] * bool(rest))
        what = f"That makes {which} impossible"
        if any(each.mend == "overrule" for each in causes):
            what = f"The two sides disagree on {which}"
        cause = f"{what}. {causes[0].where}: {causes[0].reason} Nothing was changed."
        return Conflicts(cause, self)


class Conflicts(Refusal):
    """A correction makes later rulings impossible, and no one has said what to do about it."""

    code = "conflict"

    def __init__(self, cause: str, amendment: Amendment) -> None:
        super().__init__(
            cause,
            Way("To take each smallest mend", SAME, mend=True),
            *amendment.ways,
            Way("To drop those rulings whole", SAME, drop_conflicts=True),
            Way("To try it on a new branch", SAME, branch=Blank("NAME")),
            Way("To correct the present instead", "help"),
        )
        self.amendment = amendment
