"""Chopwood Opera, as the shared core sees it."""

from scarbook.games import kit
from scarbook.games.chopwood.rules import (
    armour,
    combatants,
    healing,
    house_rules,
    instinct,
    wounds,
)
from scarbook.games.chopwood.rules.state import ChopwoodFight, Fighter
from scarbook.games.chopwood.rules.tactics import ChopwoodTactics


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
    stock_phrases = wounds.DEFAULT_DRAWBACKS

    def give(self, draft: kit.Draft, who: str, gear: str, to: str) -> None:
        armour.give(draft, who, gear, to)

    def drop(self, draft: kit.Draft, who: str, gear: str) -> None:
        draft.emit(armour.ArmourDropped.of(who, draft.world.get(Fighter, who).piece(gear)))

    def revive(self, draft: kit.Draft, who: str) -> None:
        healing.remove_fatal_wound(draft, who)

    def after_fight(self, draft: kit.Draft, fight: kit.Fight) -> None:
        instinct.restore_instincts(draft, fight)

    def after_rest(self, draft: kit.Draft) -> None:
        healing.heal_old_wounds(draft)


GAME = Chopwood()
