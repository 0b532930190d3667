"""Refusals that come from what is stored, and not from the rules."""

from scarbook.domain.errors import Blank, Refusal, Way

INIT = Way("To make one", "init", Blank("NAME"))
IMPORT_LOG = Way("To bring in an exported log", "import log", Blank("FILE"))
RESTORE = Way("To restore a backup", "restore")
SALVAGE = Way("To save what precedes the damage", "export log", salvage=True)


class Unavailable(Refusal):
    """The file or the server can't be used just now."""

    code = "unavailable"


class Harmed(Refusal):
    """What is stored is not as Scarbook wrote it. The `fault` says how, with no full stop."""

    code = "damaged"

    def __init__(self, fault: str, *ways: Way, advice: str = "") -> None:
        super().__init__(f"{fault}.", *ways or (RESTORE, SALVAGE), advice=advice)
        self.fault = fault


class Damaged(Harmed):
    """The event log is not as it was written, from the event `version` on."""

    def __init__(self, version: int, problem: str) -> None:
        super().__init__(f"The log is damaged at event {version}: {problem}")
        self.version = version
        self.problem = problem


class Misshapen(Harmed):
    """A table is not as Scarbook made it. If it is a disposable one, it can be rebuilt."""


class Rebuilt(Unavailable):
    """Damaged projections stopped a command, and have been rebuilt. It is safe to run again."""

    def __init__(self) -> None:
        super().__init__(
            "The tables of state were damaged, and have been rebuilt from the log. "
            "Nothing was lost. Try again."
        )


class Unconfirmed(Refusal):
    """The one refusal after which the campaign may have changed: a commit went unanswered."""

    code = "unconfirmed"

    def __init__(self, cause: str) -> None:
        super().__init__(cause, Way("To look before you do it again", "log"))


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
