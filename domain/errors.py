"""The ways in which Scarbook says no."""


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


class Damaged(Refusal):
    """The event log is not as it was written."""

    def __init__(self, version: int, problem: str) -> None:
        super().__init__(
            f"The log is damaged at event {version}: {problem}. Restore a backup, or save what "
            "precedes the damage with `scarbook export log --salvage`."
        )
        self.version = version
        self.problem = problem
