"""A correction as it is asked for, and what is kept of it between preview and commit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from scarbook.app.rulings.questions import Asker
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.instruction import Instruction
from scarbook.domain.history.amendment import Redecided, Take
from scarbook.domain.history.merge import MergePlan
from scarbook.domain.history.revisions import Action
from scarbook.store.urls import Location


@dataclass(frozen=True)
class CorrectionScript:
    """What `amend`, `insert` or `strike` changes, before anything has been decided."""

    action: Action
    ruling: int
    base: int
    """The last revision that stays."""
    position: int
    """That of the ruling which is amended or struck, or which the new one goes before."""
    take: Take | None


@dataclass(frozen=True)
class MergeScript:
    """What a merge changes, before anything has been decided."""

    source: str
    plan: MergePlan
    """For the current branch."""
    others: Mapping[str, MergePlan]
    """For each other branch, which may be new here."""
    last_ruling: int
    played_on: str | None
    """The branch that the other copy is on, if its rulings don't come to the current one."""
    struck_names: tuple[str, ...]
    whatif: Location | None
    """Where the what-if is, if that is what is merged."""


Script = CorrectionScript | MergeScript

Resolutions = Mapping[int, Instruction | None]
"""By ruling, another command, or None to drop it. Any other conflict gets its smallest mend."""


@dataclass(frozen=True)
class Proposal:
    """A correction as it was asked for, which can be previewed again."""

    gm: str
    script: Callable[[Transaction], Script]
    resolutions: Resolutions | None
    """With none at all, every conflict is dropped."""
    asker: Asker = field(default_factory=Asker)
    """For a program that mends or refreshes it later, so that no die is asked for twice."""
    keep_outcomes: bool = False


@dataclass(frozen=True)
class Outline:
    """What a commit needs of its preview."""

    proposal: Proposal
    script: Script
    head: str
    rulings: tuple[Redecided, ...]
    others: Mapping[str, tuple[Redecided, ...]]
    """Those of each other branch that a merge changes."""
