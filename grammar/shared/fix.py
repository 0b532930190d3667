"""The words of `fix`, in a game that has none of its own."""

from collections.abc import Sequence

from scarbook.domain.history.fix import FixDice
from scarbook.grammar.options import WHO
from scarbook.grammar.params import Kind, argument
from scarbook.grammar.verbs import Phrase, WrongUsage
from scarbook.grammar.words import number


def _fix(who: str, face: int | None, named: Sequence[str]) -> FixDice:
    names, faces = named[::2], named[1::2]
    if len(set(names)) != len(faces) or len(names) != len(faces) or (face is None and not names):
        raise WrongUsage("Give each die one face, as in `fix 41 mara 3` or `fix 41 mara damage 2`.")
    typed = {name: number(face, f"`{name}`") for name, face in zip(names, faces, strict=True)}
    return FixDice(who=who, face=face, named=typed)


fix = Phrase(
    "fix",
    "fix 41 mara 3 damage 2",
    [
        WHO,
        argument("face", Kind.FACE, "[FACE]"),
        argument("named", label="[DIE FACE ...]", many=True, default=()),
    ],
    _fix,
    "FACE alone is for the first die or throw of WHO. Any other goes by what it is for.",
)
