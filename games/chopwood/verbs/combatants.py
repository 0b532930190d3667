"""Improving creatures, and healing them."""

from typing import Annotated

import typer

from scarbook.domain.decider.commands import Command
from scarbook.games.chopwood.rules.combatants import SHEET, Improve
from scarbook.games.chopwood.rules.healing import Heal, HealAll, SetDrawback
from scarbook.grammar.options import Text, Who
from scarbook.grammar.sheet import sheet_verbs
from scarbook.grammar.verbs import Section, ruling

Part = Annotated[str, typer.Argument(metavar="PART", show_default=False)]

add, edit = sheet_verbs(SHEET, "add Thug --count 3 --die d6", "edit mara --die d8")


@ruling("improve", Section.ROSTER, "improve mara")
def improve(who: Who) -> Command:
    """Raise a Fight Die by one tier."""
    return Improve(who=who)


@ruling("heal", Section.HEALING, 'heal mara torso --scar "A long white seam"')
def heal(
    who: Who,
    part: Annotated[str | None, typer.Argument(metavar="[PART]")] = None,
    regrow: Annotated[bool, typer.Option("--regrow", help="Restore a destroyed part.")] = False,
    scar: Annotated[str | None, typer.Option(metavar="TEXT", help="What it leaves.")] = None,
) -> Command:
    """Heal a crippled part, or all of them. The ledger keeps the scars."""
    if part is None:
        return HealAll(who=who, regrow=regrow, scar=scar)
    return Heal(who=who, part=part, regrow=regrow, scar=scar)


@ruling("drawback", Section.HEALING, "drawback mara arms Too weak for a bow")
def drawback(who: Who, part: Part, text: Text) -> Command:
    """Say what a wounded part costs its owner."""
    return SetDrawback(who=who, part=part, drawback=" ".join(text))


@ruling("prosthetic", Section.HEALING, "prosthetic jo legs An oak peg, loud on stone")
def prosthetic(who: Who, part: Part, text: Text) -> Command:
    """Fit a prosthetic. The drawback changes; the wounds stay."""
    return SetDrawback(who=who, part=part, drawback=" ".join(text), prosthetic=True)
