"""The ways in which Scarbook says no."""

SALVAGE = "Restore a backup, or save what precedes the damage with `scarbook export log --salvage`"


class Refusal(Exception):
    """Something can't be done, and nothing was changed.

    The message is for the GM: it names the cause and the way out.
    """


class Missing(Refusal):
    """A stored command names something that does not exist at that point of the campaign."""

    def __init__(self, kind: str, id: str) -> None:
        super().__init__(f"The {kind} that it names is not in the campaign at that point.")
        self.kind = kind
        self.id = id


class Harmed(Refusal):
    """What is stored is not as Scarbook wrote it. `cause` is the message without the way out."""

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


class Mended(Refusal):
    """Damaged projections stopped a command, and have been rebuilt. It is safe to run again."""

    def __init__(self) -> None:
        super().__init__(
            "The tables of state were damaged, and have been rebuilt from the log. "
            "Nothing was lost. Try again."
        )
