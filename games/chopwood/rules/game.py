"""Chopwood Opera, as the shared core sees it."""

from typing import ClassVar

from scarbook.games import kit
from scarbook.games.chopwood.rules import (
    armour,
    combatants,
    healing,
    house_rules,
    instinct,
    weapons,
)
from scarbook.games.chopwood.rules.state import ChopwoodFight, Fighter
from scarbook.games.chopwood.rules.tactics import ChopwoodTactics
from scarbook.games.chopwood.rules.wounds import DEFAULT_DRAWBACKS


class Chopwood(kit.Game):
    system = "chopwood"
    messages = kit.messages_in("scarbook.games.chopwood.rules")
    combatant = Fighter
    sheet = combatants.SHEET
    fight = ChopwoodFight
    tactics = ChopwoodTactics()
    heals_after: ClassVar = {"crippled": house_rules.HEAL_AFTER_DAYS}
    house_rules = (
        house_rules.WOUND_LIMIT,
        house_rules.BIG_FIGHT,
        house_rules.MAX_ARMOUR_HITS,
        house_rules.DEATH_INSTINCT,
        house_rules.HEAL_AFTER_DAYS,
        house_rules.PROSTHETIC_WOUNDS,
    )
    heal_all = healing.HealAll
    repair_all = armour.RepairAll
    stock_phrases = DEFAULT_DRAWBACKS

    revive = staticmethod(healing.remove_fatal_wound)
    heal_with_time = staticmethod(healing.heal_with_time)
    after_fight = staticmethod(instinct.restore_instincts)

    def give(self, draft: kit.Draft, who: str, gear: str, to: str) -> None:
        if weapon := draft.world.get(Fighter, who).weapon(gear):
            weapons.give(draft, who, weapon, to)
        else:
            armour.give(draft, who, gear, to)

    def drop(self, draft: kit.Draft, who: str, gear: str) -> None:
        if weapon := draft.world.get(Fighter, who).weapon(gear):
            draft.emit(weapons.WeaponDropped(who=who, weapon=gear, name=weapon.name))
        else:
            armour.drop(draft, who, gear)


GAME = Chopwood()
