"""Refusals that come from what is stored, and not from the rules."""

from scarbook.domain.errors import Refusal

SALVAGE = "Restore a backup, or save what precedes the damage with `scarbook export log --salvage`"


class Unavailable(Refusal):
    """The file or the server can't be used just now."""

    code = "unavailable"


class Harmed(Refusal):
    """What is stored is not as Scarbook wrote it. `cause` is the message without the way out."""

    code = "damaged"

    def __init__(self, cause: str, way_out: str = SALVAGE) -> None:
        super().__init__(f"{cause}. {way_out}.")
        self.cause = cause


class Damaged(Harmed):
    """The event log is not as it was written, from the event `version` on."""

    def __init__(self, version: int, problem: str) -> None:
        super().__init__(f"The log is damaged at event {version}: {problem}")
        self.version = version
        self.problem = problem


class Misshapen(Harmed):
    """A table is not as Scarbook made it. If it is a disposable one, it can be rebuilt."""


class Mended(Unavailable):
    """Damaged projections stopped a command, and have been rebuilt. It is safe to run again."""

    def __init__(self) -> None:
        super().__init__(
            "The tables of state were damaged, and have been rebuilt from the log. "
            "Nothing was lost. Try again."
        )


class Unconfirmed(Refusal):
    """The one refusal after which the campaign may have changed: a commit went unanswered."""

    code = "unconfirmed"


class TooNew(Refusal):
    """The campaign holds something that a later Scarbook wrote."""

    code = "too_new"

    def __init__(self, what: str) -> None:
        super().__init__(
            f"This campaign was written by a newer Scarbook: it holds {what}. "
            "Upgrade Scarbook to open it."
        )


class Unknown(TooNew):
    """A message that no installed game has."""
