"""What a GM types. The parameters are typer's."""

from typing import Annotated

import typer

from scarbook.app import Command
from scarbook.cli import Section, ruling, sheet_verbs
from scarbook_hitpoints.rules import SHEET, Attack

Who = Annotated[str, typer.Argument(metavar="WHO")]
Target = Annotated[str, typer.Argument(metavar="TARGET")]
Face = Annotated[int | None, typer.Argument(metavar="[FACE]")]

add, edit = sheet_verbs(SHEET, "add Ogre --hp 20", "edit ogre --defence 12")


@ruling("attack", Section.ATTACKS, "attack mara ogre 15 4")
def attack(who: Who, target: Target, roll: Face = None, damage: Face = None) -> Command:
    """Roll a d20 against the target's defence, and then a d6 for damage."""
    return Attack(who=who, target=target, roll=roll, damage=damage)
