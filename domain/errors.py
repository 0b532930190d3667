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
