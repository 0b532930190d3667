"""A correction as it is asked for, and what is kept of it between preview and commit."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from scarbook.app.rulings.dice_questions import Asker
from scarbook.app.rulings.make import Instruction
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.history.amendment import Redecided
from scarbook.domain.history.merge import Plan
from scarbook.domain.history.revisions import Action


@dataclass(frozen=True)
class Script:
    """What a correction changes, before anything has been decided."""

    action: Action
    ruling: int
    position: int
    """That of the first ruling to be decided again."""
    plan: Plan
    source: str | None = None
    """The copy or branch that is being merged. Without one, the GM gives the change now."""


Resolutions = Mapping[int, Instruction | None]
"""By ruling, another command, or None to drop it. Any other conflict gets its smallest mend."""


@dataclass(frozen=True)
class Request:
    """A correction as it was asked for, which can be previewed again."""

    gm: str
    script: Callable[[Transaction], Script]
    asker: Asker
    resolutions: Resolutions | None
    """With none at all, every conflict is dropped."""


@dataclass(frozen=True)
class Outline:
    """What a commit needs of its preview."""

    request: Request
    script: Script
    head: str
    rulings: tuple[Redecided, ...]
