"""Equipping combatants, and wounding or healing them by the GM's word."""

import re
from typing import Annotated, Literal

import typer

from scarbook.domain.decider.commands import Command
from scarbook.domain.text.english import quoted
from scarbook.games.underworld.rules.combatants import SHEET
from scarbook.games.underworld.rules.gear import Arm, Wear
from scarbook.games.underworld.rules.healing import Heal, HealAll, Wake
from scarbook.games.underworld.rules.notation import WeaponSpec
from scarbook.games.underworld.rules.wounds import Hit
from scarbook.grammar.options import Who
from scarbook.grammar.sheet import sheet_verbs
from scarbook.grammar.verbs import Section, WrongUsage, ruling

NonLethal = Annotated[
    bool, typer.Option("--non-lethal", help="On the scale that ends in Unconscious.")
]

add, edit = sheet_verbs(SHEET, "add Ash --pc --attack 4 --defence 2", "edit ash --attack 5")


def _scale(non_lethal: bool) -> Literal["lethal", "non-lethal"]:
    return "non-lethal" if non_lethal else "lethal"


@ruling("arm", Section.GEAR, "arm ash Cosh 2 --non-lethal")
def arm(
    who: Who,
    weapon: Annotated[str, typer.Argument(metavar="WEAPON", show_default=False)],
    coins: Annotated[list[str] | None, typer.Argument(metavar="COINS", show_default=False)] = None,
    non_lethal: NonLethal = False,
) -> Command:
    """Give someone a weapon, which becomes their default.

    COINS are its damage. It may be written as in a roster: "Cosh: 2 coins (non-lethal)". Naming a
    weapon that they have changes it, and makes it the default again.
    """
    if coins and len(coins) == 1 and re.fullmatch(r"[+-]?\d{1,9}", coins[0]):
        spec = WeaponSpec(name=weapon.removesuffix(":"), coins=int(coins[0]))
    else:
        spec = Arm.of(who, " ".join([weapon, *(coins or ())])).weapon
    return Arm(who=who, weapon=spec.but(scale="non-lethal") if non_lethal else spec)


@ruling("wear", Section.GEAR, 'wear king "Leather coat: 1 coin"')
def wear(
    who: Who,
    notation: Annotated[list[str], typer.Argument(metavar='"NOTATION"', show_default=False)],
) -> Command:
    """Put on armour, or gain a defensive ability."""
    return Wear.of(who, " ".join(notation))


@ruling("hit", Section.ATTACKS, "hit ash light --non-lethal")
def hit(
    target: Annotated[str, typer.Argument(metavar="TARGET", show_default=False)],
    severity: Annotated[
        Literal["light", "serious", "out"],
        typer.Argument(metavar="light|serious|out", case_sensitive=False),
    ],
    words: Annotated[list[str] | None, typer.Argument(metavar="[by WHO]")] = None,
    non_lethal: NonLethal = False,
) -> Command:
    """Deal a wound with no throw: a trap, a fall, your say-so.

    `out` ends the scale: it kills, or with --non-lethal knocks out. Armour is not thrown.
    """
    if words and (len(words) != 2 or words[0].lower() != "by"):
        raise WrongUsage(
            f"{quoted(' '.join(words))} doesn't fit there. Write `hit ash light by king`, "
            "with double quotes round a name of several words."
        )
    by = words[1] if words else None
    return Hit(target=target, severity=severity, scale=_scale(non_lethal), by=by)


@ruling("heal", Section.HEALING, 'heal ash serious --scar "A notch in one ear"')
def heal(
    who: Who,
    severity: Annotated[
        Literal["light", "serious"] | None,
        typer.Argument(metavar="[light|serious]", case_sensitive=False),
    ] = None,
    non_lethal: NonLethal = False,
    scar: Annotated[str | None, typer.Option(metavar="TEXT", help="What it leaves.")] = None,
) -> Command:
    """Heal the oldest wound of a kind, or all wounds. The ledger keeps them."""
    if severity is None:
        return HealAll(who=who, scale="non-lethal" if non_lethal else None, scar=scar)
    return Heal(who=who, severity=severity, scale=_scale(non_lethal), scar=scar)


@ruling("wake", Section.HEALING, "wake pawn")
def wake(who: Who) -> Command:
    """Bring someone round, and clear their non-lethal wounds."""
    return Wake(who=who)
