"""Starting, joining and ending fights."""

from collections.abc import Sequence

from scarbook.domain.shared.fights import EndFight, Flee, Join, Resume, StartFight, Yield
from scarbook.grammar.params import Fields, Kind, argument, option, switch
from scarbook.grammar.verbs import Section, Verb, WrongUsage


def _names(words: Sequence[str]) -> tuple[str, ...]:
    """Names in a row, with any commas between them left out."""
    return tuple(filter(None, (word.strip(",") for word in words)))


def start(name: str, who: Sequence[str], alongside: bool) -> StartFight:
    """Start a fight, of up to six sides. Your own open fight is paused."""
    sides: list[list[str]] = [[]]
    for word in who:
        if word.lower() in ("vs", "vs.", "versus"):
            sides.append([])
        else:
            sides[-1].append(word)
    if len(sides) < 2 or not all(sides):
        raise WrongUsage("A fight has a name and two sides: `fight Docks mara jo vs thug1-3`.")
    side, against, *others = map(_names, sides)
    return StartFight(
        name=name, side=side, against=against, others=tuple(others), alongside=alongside
    )


def started(fight: object) -> Fields | None:
    if not isinstance(fight, StartFight):
        return None
    sides = (fight.side, fight.against, *fight.others)
    return dict(fight, who=[word for side in sides for word in ("vs", *side)][1:])


_SEVERAL = argument("who", Kind.ACTOR, "WHO...", many=True, convert=_names)
_SIDES = argument("who", Kind.ACTOR, "WHO... vs WHO... [vs WHO...]", many=True, choices=("vs",))
_ALONGSIDE = switch(
    "--alongside", "Leave your own fight open too.", title="Keep my open fight going too"
)
WINNER = option("--winner", Kind.TARGET, "WHO", "Anyone on the side that you judge to have won.")

fight = Verb(
    "fight",
    Section.FIGHTING,
    "fight Docks party vs thug1-3",
    [argument("name", example="The docks"), _SIDES, _ALONGSIDE],
    start,
    names_its_fight=True,
    title="Start a fight",
    alias="f",
    unmake=started,
)
join = Verb(
    "join",
    Section.FIGHTING,
    "join tom --with mara",
    [
        _SEVERAL,
        option("--with", Kind.TARGET, "ALLY", "Take this ally's side.", key="ally", title="With"),
        switch("--new-side", "As a side of their own."),
    ],
    Join,
    "Bring someone into a fight, or have them change sides.",
)
flee = Verb("flee", Section.FIGHTING, "flee thug3", [_SEVERAL], Flee)
yield_ = Verb("yield", Section.FIGHTING, "yield thug1-2", [_SEVERAL], Yield)
end = Verb(
    "end",
    Section.FIGHTING,
    "end --winner mara",
    [WINNER],
    EndFight,
    "End a fight.",
    title="End fight",
)
resume = Verb(
    "resume",
    Section.FIGHTING,
    "resume docks",
    [argument("fight", Kind.FIGHT), _ALONGSIDE],
    Resume,
    "Go back to a paused fight, by name or number.",
    names_its_fight=True,
)
