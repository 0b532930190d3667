"""The ways in which Scarbook says no."""

import re


class Blank(str):
    """A field of a way on that only the GM can fill, by what it is called: "NAME"."""


class Way:
    """A way on from a refusal: a verb with its fields. It is shown as a command, or as a button.

    Way("To bring them back", "revive", "Mara")
    Way("To make one that fights", "add", Blank("NAME"), like="Ghoul")
    Way("To rule in Docks", SAME, fight="Docks")
    """

    def __init__(self, purpose: str, verb: str, /, *arguments: object, **options: object) -> None:
        self.purpose, self.verb, self.arguments, self.options = purpose, verb, arguments, options

    @property
    def words(self) -> list[str]:
        """As they would be typed. The option `campaign` alone goes before the verb."""
        words = [*self.verb.split(), *map(str, self.arguments)]
        for key, value in self.options.items():
            if key == "campaign":
                words[:0] = "scarbook", "-c", str(value)
            else:
                words += [f"--{key.replace('_', '-')}", *([] if value is True else [str(value)])]
        return words

    @property
    def blanks(self) -> list[str]:
        return [each for each in (*self.arguments, *self.options.values()) if type(each) is Blank]

    def __str__(self) -> str:
        line = " ".join(map(_typed, self.words))
        return f"{self.purpose}: `{line}`." if self.verb else f"{self.purpose}, add {line}."


def _typed(word: str) -> str:
    """In quotes, unless no shell needs them."""
    return word if re.fullmatch(r"[\w.,/:@+-]+", word) else '"' + word.replace('"', '""') + '"'


SAME = ""
"""The verb of a way on that is the refused request again, with more options."""


class Refusal(Exception):
    """Something can't be done, and nothing was changed.

    `cause` is for a person, names no command, and may be reworded. `code` is for a program, and
    never changes. docs/reference/api.md lists the codes.

    `advice` is a way on that is no command, such as "Aim at another part." It ends the `cause`.
    The `reason` lacks it, for a past ruling that a correction has put in conflict.
    """

    code = "refused"

    def __init__(self, cause: str, *ways: Way, advice: str = "", code: str | None = None) -> None:
        super().__init__(cause)
        self.reason, self.advice = cause, advice
        self.cause = f"{cause} {advice}".strip()
        self.ways, self.code = ways, code or self.code

    @property
    def is_about_storage(self) -> bool:
        """Its words may then say where the campaign is kept, which is not for players."""
        return self.code in ("unavailable", "damaged", "no_campaign", "closed")

    def __str__(self) -> str:
        return " ".join([self.cause, *map(str, self.ways)])


class Needless(Refusal):
    """There is nothing to do for someone. In a ruling about a group, they are passed over."""


class Missing(Refusal):
    """A stored command names something that does not exist at that point of the campaign."""

    code = "unknown_name"

    def __init__(self, kind: str, id: str) -> None:
        super().__init__(f"The {kind} that it names is not in the campaign at that point.")
        self.kind = kind
        self.id = id
