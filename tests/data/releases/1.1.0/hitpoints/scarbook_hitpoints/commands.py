"""What a GM types. The parameters are typer's."""

from typing import Annotated

import typer

from scarbook.app import Command
from scarbook.cli import Section, ruling
from scarbook_hitpoints.rules import Add, Attack, Heal

Who = Annotated[str, typer.Argument(metavar="WHO")]
Target = Annotated[str, typer.Argument(metavar="TARGET")]
Face = Annotated[int | None, typer.Argument(metavar="[FACE]")]


@ruling("add", Section.ROSTER, "add Ogre --hp 20")
def add(
    name: str,
    pc: bool = False,
    ally: bool = False,
    hidden: bool = False,
    hp: int = 8,
    defence: int = 10,
) -> Command:
    """Add a combatant."""
    return Add(name=name, pc=pc, ally=ally, hidden=hidden, hit_points=hp, defence=defence)


@ruling("attack", Section.ATTACKS, "attack mara ogre 15 4")
def attack(who: Who, target: Target, roll: Face = None, damage: Face = None) -> Command:
    """Roll a d20 against the target's defence, and then a d6 for damage."""
    return Attack(who=who, target=target, roll=roll, damage=damage)


@ruling("heal", Section.HEALING, "heal mara")
def heal(who: Who) -> Command:
    """Give someone back all their hit points."""
    return Heal(who=who)
