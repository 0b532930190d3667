"""Chopwood Opera, as the shared core sees it."""

from scarbook.games import kit
from scarbook.games.chopwood.rules import armour, combatants, healing, house_rules, instinct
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
    house_rules = (
        house_rules.WOUND_LIMIT,
        house_rules.BIG_FIGHT,
        house_rules.MAX_ARMOUR_HITS,
        house_rules.DEATH_INSTINCT,
        house_rules.HEAL_AFTER_DAYS,
    )
    stock_phrases = DEFAULT_DRAWBACKS

    give = staticmethod(armour.give)
    drop = staticmethod(armour.drop)
    revive = staticmethod(healing.remove_fatal_wound)
    after_fight = staticmethod(instinct.restore_instincts)
    after_rest = staticmethod(healing.heal_old_wounds)


GAME = Chopwood()
