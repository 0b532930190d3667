"""The words of `declare` that every game has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from scarbook.domain.shared.tactics import Declaration
from scarbook.grammar.options import TARGET, WHO
from scarbook.grammar.params import Param, switch
from scarbook.grammar.verbs import Phrase


def declare_with(example: str, own: Sequence[Param] = (), options: Sequence[Param] = ()) -> Phrase:
    """`own` are a game's words for the aim and the roll, and `options` the rest of its attack's."""

    def make(who: str, plain: bool = False, **fields: Any) -> Declaration:
        said = {each.key: fields.pop(each.key) for each in options}
        taken_away = dict.fromkeys(said, False) if plain else {}
        kept = taken_away | {key: value for key, value in said.items() if value is not None}
        people = [who] if " " in who else list(filter(None, who.split(",")))
        return Declaration(who=tuple(people or [who]), options=kept, **fields)

    params = [
        WHO,
        *(replace(each, required=False, default=None) for each in (TARGET, *own, *options)),
        *[switch("plain", "Take away the words that the order had before.")] * bool(options),
        replace(switch("--roll", "Scarbook rolls for it now."), key="rolled"),
        switch("--clear", "Take the order back."),
    ]
    several = "WHO may be a range, `party`, or several names with only commas between them."
    return Phrase("declare", example, params, make, several)


declare = declare_with("declare mara thug1")
