"""What the GM may declare of any combatant, in any game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scarbook.domain.shared.combatants import Kill, Rename, Retire, Revive
from scarbook.domain.shared.factions import SetGroup
from scarbook.domain.shared.gear import Drop, Give
from scarbook.domain.shared.secrecy import Reveal
from scarbook.grammar.offers import anyone, factions
from scarbook.grammar.options import WHO
from scarbook.grammar.params import Kind, argument, switch
from scarbook.grammar.verbs import Section, Verb, WrongUsage

GEAR = argument("gear", Kind.PIECE, title="What")
_NEW_NAME = argument("name", title="New name")
_TO_WHOM = argument("to", Kind.TARGET, "TO_WHOM")
_RETIRED = replace(WHO, offers=anyone(lambda who: who.retired))
_DEAD = replace(WHO, offers=anyone(lambda who: not who.alive))

rename = Verb("rename", Section.ROSTER, 'rename thug1 "Big Ned"', [WHO, _NEW_NAME], Rename)
reveal = Verb(
    "reveal",
    Section.ROSTER,
    "reveal sniper",
    [WHO],
    Reveal,
    """Show players someone who is hidden or off stage, or else their true name.

    Someone with an alias is shown under it first. Give `reveal` again for the true name.
    """,
)
retire = Verb(
    "retire", Section.ROSTER, "retire tom", [WHO], Retire, "Take someone out of play, alive."
)
unretire = Verb(
    "unretire",
    Section.ROSTER,
    "unretire tom",
    [_RETIRED],
    partial(Retire, retired=False),
    "Bring someone back into play.",
    title="Bring back",
)
kill = Verb("kill", Section.ROSTER, 'kill thug1 --note "A fall."', [WHO], Kill)
revive = Verb("revive", Section.ROSTER, "revive jo", [_DEAD], Revive)
give = Verb("give", Section.GEAR, "give mara vest jo", [WHO, GEAR, _TO_WHOM], Give)
drop = Verb("drop", Section.GEAR, "drop mara cloak", [WHO, GEAR], Drop)


def _group(name: str, members: Sequence[str], drop: bool) -> SetGroup:
    """Name a faction or a squad. Its name then works wherever `party` does.

    Given again, it has the new members in the place of the old. Of the players, only its members
    know of it.
    """
    if bool(members) == drop:
        raise WrongUsage("Give either its members or --drop, as in `group Wardens mara jo`.")
    return SetGroup(name=name, members=tuple(members))


group = Verb(
    "group",
    Section.ROSTER,
    "group Wardens mara jo",
    [
        argument("name", example="Wardens", offers=factions),
        argument("members", Kind.TARGET, "[WHO...]", many=True, default=()),
        switch("--drop", "Forget the group.", in_forms=False),
    ],
    _group,
    unmake=lambda made: dict(made, drop=not made.members) if isinstance(made, SetGroup) else None,
)
