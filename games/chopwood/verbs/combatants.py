"""Making creatures, and mending them."""

from typing import Annotated

import typer

from scarbook.app import Command, chopwood
from scarbook.grammar import options
from scarbook.grammar.options import Text, Who
from scarbook.grammar.verbs import Section, ruling

Part = Annotated[str, typer.Argument(metavar="PART", show_default=False)]
Die = Annotated[str | None, typer.Option("--die", metavar="DIE", help="d4 to d20.")]
Parts = Annotated[
    str | None, typer.Option(metavar="LIST", help='As "head*, body*, tail". * or (L) is lethal.')
]
Limb = Annotated[
    str | None, typer.Option("--with", metavar="LIMB", help="What it attacks with, if not arms.")
]
Limit = Annotated[int | None, typer.Option(metavar="N", help="The most wounds that it survives.")]


@ruling("add", Section.ROSTER, "add Thug --count 3 --die d6")
def add(
    name: options.Name,
    pc: options.Pc = None,
    die: Die = None,
    parts: Parts = None,
    wound_limit: Limit = None,
    limb: Limb = None,
    ally: options.Ally = None,
    count: options.Count = None,
    like: options.Like = None,
    template: options.Template = None,
    alias: options.Alias = None,
    hidden: options.Hidden = None,
    met: options.Met = False,
) -> Command:
    """Add a combatant: a human with a d4, unless told otherwise."""
    return chopwood.Add(
        name=name,
        pc=bool(pc),
        die=None if die is None else chopwood.parse_die(die),
        parts=None if parts is None else chopwood.parse_parts(parts),
        wound_limit=wound_limit,
        limb=limb,
        ally=bool(ally),
        count=count,
        like=like,
        template=bool(template),
        alias=alias,
        hidden=hidden,
        met=met,
    )


@ruling("edit", Section.ROSTER, "edit mara --die d8")
def edit(
    who: Who,
    pc: options.Pc = None,
    die: Die = None,
    parts: Parts = None,
    wound_limit: Limit = None,
    limb: Limb = None,
    ally: options.Ally = None,
    like: options.Like = None,
    template: options.Template = None,
    alias: options.Alias = None,
    hidden: options.Hidden = None,
    met: options.Met = False,
) -> Command:
    """Change a combatant. Their wounds stay."""
    return chopwood.Edit(
        who=who,
        pc=pc,
        die=None if die is None else chopwood.parse_die(die),
        parts=None if parts is None else chopwood.parse_parts(parts),
        wound_limit=wound_limit,
        limb=limb,
        ally=ally,
        like=like,
        template=template,
        alias=alias,
        hidden=hidden,
        met=met or None,
    )


@ruling("improve", Section.ROSTER, "improve mara")
def improve(who: Who) -> Command:
    """Raise a Fight Die by one tier."""
    return chopwood.Improve(who=who)


@ruling("heal", Section.HEALING, 'heal mara torso --scar "A long white seam"')
def heal(
    who: Who,
    part: Annotated[str | None, typer.Argument(metavar="[PART]")] = None,
    regrow: Annotated[bool, typer.Option("--regrow", help="Restore a destroyed part.")] = False,
    scar: Annotated[str | None, typer.Option(metavar="TEXT", help="What it leaves.")] = None,
) -> Command:
    """Heal a crippled part, or all of them. The ledger keeps the scars."""
    if part is None:
        return chopwood.HealAll(who=who, regrow=regrow, scar=scar)
    return chopwood.Heal(who=who, part=part, regrow=regrow, scar=scar)


@ruling("drawback", Section.HEALING, "drawback mara arms Too weak for a bow")
def drawback(who: Who, part: Part, text: Text) -> Command:
    """Say what a wounded part costs its owner."""
    return chopwood.SetDrawback(who=who, part=part, drawback=" ".join(text))


@ruling("prosthetic", Section.HEALING, "prosthetic jo legs An oak peg, loud on stone")
def prosthetic(who: Who, part: Part, text: Text) -> Command:
    """Fit a prosthetic. The drawback changes; the wounds stay."""
    return chopwood.SetDrawback(who=who, part=part, drawback=" ".join(text), prosthetic=True)
