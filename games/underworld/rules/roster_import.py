"""The gear that an UnderWorld roster holds."""

from functools import partial

from scarbook.games import kit
from scarbook.games.underworld.rules.gear import Arm, KeepAdvantage, Wear
from scarbook.games.underworld.rules.notation import gear_notation

GEAR = (
    kit.Column(
        "weapon",
        partial(Arm.of, ""),
        ("weapons",),
        gear=Arm,
        looks_like=r"\d.{0,20}lethal\W*$",
        write=lambda who: map(gear_notation, who.weapons),
    ),
    kit.Column(
        "armour",
        partial(Wear.of, ""),
        ("armor", "armours", "armors"),
        gear=Wear,
        looks_like=r"\d ?coins?\b",
        doubt='is taken for armour. If it is a weapon, put "Weapon:" before it.',
        write=lambda who: map(gear_notation, who.armour),
    ),
    kit.Column(
        "advantage",
        lambda name: KeepAdvantage(who="", name=name),
        ("advantages",),
        gear=KeepAdvantage,
        or_detail=True,
        write=lambda who: (each.name for each in who.talents),
    ),
)
