"""What the GM may declare of any combatant, in any game."""

from typing import Annotated

import typer

from scarbook.app import Command, commands
from scarbook.grammar.options import Gear, Name, Who
from scarbook.grammar.verbs import Section, ruling


@ruling("rename", Section.ROSTER, 'rename thug1 "Big Ned"')
def rename(who: Who, name: Name) -> Command:
    """Give someone a new name. Their history follows them."""
    return commands.Rename(who=who, name=name)


@ruling("reveal", Section.ROSTER, "reveal sniper")
def reveal(who: Who) -> Command:
    """Show players someone who is hidden or off stage, or else their true name.

    Someone with an alias is shown under it first. Give `reveal` again for the true name.
    """
    return commands.Reveal(who=who)


@ruling("retire", Section.ROSTER, "retire tom")
def retire(who: Who) -> Command:
    """Take someone out of play, alive."""
    return commands.Retire(who=who)


@ruling("unretire", Section.ROSTER, "unretire tom")
def unretire(who: Who) -> Command:
    """Bring someone back into play."""
    return commands.Retire(who=who, retired=False)


@ruling("kill", Section.ROSTER, 'kill thug1 --note "Falls from the roof."')
def kill(who: Who) -> Command:
    """Declare someone dead."""
    return commands.Kill(who=who)


@ruling("revive", Section.ROSTER, "revive jo")
def revive(who: Who) -> Command:
    """Bring someone back, without the wound that killed them."""
    return commands.Revive(who=who)


@ruling("give", Section.GEAR, "give mara vest jo")
def give(who: Who, gear: Gear, to: Annotated[str, typer.Argument(metavar="TO_WHOM")]) -> Command:
    """Hand gear over, with its damage. The dead can be looted."""
    return commands.Give(who=who, gear=gear, to=to)


@ruling("drop", Section.GEAR, "drop mara cloak")
def drop(who: Who, gear: Gear) -> Command:
    """Discard gear."""
    return commands.Drop(who=who, gear=gear)
