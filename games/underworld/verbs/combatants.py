"""Equipping combatants, and wounding or healing them by the GM's word."""

import re
from dataclasses import replace
from typing import Any

from scarbook.games import kit
from scarbook.games.kit import verbs
from scarbook.games.kit.verbs import WHO, Kind, Section, Verb, argument, option, switch
from scarbook.games.underworld.rules.combatants import SHEET
from scarbook.games.underworld.rules.gear import Arm, Wear
from scarbook.games.underworld.rules.healing import Heal, HealAll, Wake
from scarbook.games.underworld.rules.notation import WeaponSpec
from scarbook.games.underworld.rules.state import Scale, Severity
from scarbook.games.underworld.rules.wounds import Hit
from scarbook.games.underworld.verbs.detailed import WEAPONS

_NON_LETHAL = switch("--non-lethal", "On the scale that ends in Unconscious.", title="Non-lethal")


def _scale(non_lethal: bool) -> Scale:
    return "non-lethal" if non_lethal else "lethal"


def _arm(who: str, weapon: str, coins: str, non_lethal: bool) -> Arm:
    """Give someone a weapon, which becomes their default.

    COINS are its damage. It may be written as in a roster: "Cosh: 2 coins (non-lethal)", or
    "Rapier: 2 coins, initiative +1". Naming a weapon that they have changes it, and makes it the
    default again.
    """
    if re.fullmatch(r"[+-]?\d{1,9}", coins):
        spec = WeaponSpec(name=weapon.removesuffix(":"), coins=int(coins))
    else:
        spec = Arm.of(who, f"{weapon} {coins}").weapon
    return Arm(who=who, weapon=spec.but(scale="non-lethal") if non_lethal else spec)


def _hit(target: str, severity: Severity, by: str | None, non_lethal: bool) -> Hit:
    """Deal a wound with no throw: a trap, a fall, your say-so.

    `out` ends the scale: it kills, or with --non-lethal knocks out. Armour is not thrown.
    """
    return Hit(target=target, severity=severity, scale=_scale(non_lethal), by=by)


def _heal(wound: str | None, non_lethal: bool, **fields: Any) -> Heal | HealAll | None:
    """The words are a severity, or a wound's name as `drawback` takes it."""
    if wound is None:
        return HealAll(scale="non-lethal" if non_lethal else None, **fields)
    found = re.fullmatch(r"(non-lethal[ -])?(light|serious)", wound.lower())
    scale = _scale(non_lethal or bool(found and found[1]))
    return Heal.model_validate({"severity": found[2], "scale": scale, **fields}) if found else None


def _healed(heal: Heal | HealAll) -> verbs.Fields:
    return dict(heal, wound=vars(heal).get("severity"), non_lethal=heal.scale == "non-lethal")


add, edit = verbs.sheet_verbs(SHEET, "add Ash --pc --attack 4 --defence 2", "edit ash --attack 5")
arm = Verb(
    "arm",
    Section.GEAR,
    "arm ash Cosh 2 --non-lethal",
    [
        WHO,
        argument("weapon", offers=WEAPONS),
        argument("coins", label="[COINS]", phrase=True, default="", example="2"),
        _NON_LETHAL,
    ],
    _arm,
)
_PIECES = argument("name", title="Armour"), argument("coins", Kind.NUMBER, example="1")
wear = Verb(
    "wear",
    Section.GEAR,
    'wear king "Leather coat: 1 coin"',
    [WHO, replace(verbs.NOTATION, params=_PIECES, compose="{name}: {coins} coins".format)],
    lambda who, notation: Wear.of(who, notation),
    """Put on armour, or gain a defensive ability.

    It may add or take initiative coins: "Plate: 3 coins, initiative -1".
    """,
)
hit = Verb(
    "hit",
    Section.ATTACKS,
    "hit ash light --non-lethal",
    [
        verbs.TARGET,
        argument(
            "severity",
            choices=("light", "serious", "out"),
            title="Wound",
            titles={"out": "Out at one blow"},
        ),
        option("by", Kind.ACTOR, "WHO", "Who deals it.", example="No one"),
        _NON_LETHAL,
    ],
    _hit,
    alias="h",
    unmake=lambda it: dict(it, non_lethal=it.scale != "lethal") if isinstance(it, Hit) else None,
)
heal = verbs.heal_verb(
    'heal ash serious --in 3 weeks --scar "A notch in one ear"',
    _heal,
    "light|serious",
    [_NON_LETHAL],
    _healed,
)
drawback, prosthetic = verbs.drawback_verbs(kit.SetDrawback, "serious", "leg")
wake = Verb("wake", Section.HEALING, "wake pawn", [WHO], Wake)
