"""The ways in which Scarbook says no."""


class Refusal(Exception):
    """Something can't be done, and nothing was changed.

    The message is for a person: it names the cause and the way out, and may be reworded. `code` is
    for a program, and never changes. docs/api.md lists the codes.
    """

    code = "refused"

    def __init__(self, *args: object, code: str | None = None) -> None:
        super().__init__(*args)
        self.code = code or self.code


class Needless(Refusal):
    """There is nothing to do for someone. In a ruling about a group, they are passed over."""


class Missing(Refusal):
    """A stored command names something that does not exist at that point of the campaign."""

    code = "unknown_name"

    def __init__(self, kind: str, id: str) -> None:
        super().__init__(f"The {kind} that it names is not in the campaign at that point.")
        self.kind = kind
        self.id = id
