"""Chopwood Opera, as the shared core sees it."""

from scarbook.domain.chopwood import (
    armour,
    big_fight,
    combatants,
    duel,
    healing,
    house_rules,
    instinct,
    roster_import,
)
from scarbook.domain.chopwood.state import ChopwoodFight, Fighter
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.state import Fight
from scarbook.domain.game import Game

# Importing a module is what makes its commands and events known to the store.
__all__ = ["GAME", "big_fight", "combatants", "duel", "roster_import"]


class Chopwood(Game):
    system = "chopwood"
    combatant = Fighter
    fight = ChopwoodFight
    house_rules = (
        house_rules.WOUND_LIMIT,
        house_rules.BIG_FIGHT,
        house_rules.MAX_ARMOUR_HITS,
        house_rules.DEATH_INSTINCT,
        house_rules.HEAL_AFTER_DAYS,
    )

    def give(self, draft: Draft, who: str, gear: str, to: str) -> None:
        armour.give(draft, who, gear, to)

    def drop(self, draft: Draft, who: str, gear: str) -> None:
        name = draft.world.get(Fighter, who).piece(gear).name
        draft.emit(armour.ArmourDropped(who=who, piece=gear, name=name))

    def revive(self, draft: Draft, who: str) -> None:
        healing.remove_fatal_wound(draft, who)

    def after_fight(self, draft: Draft, fight: Fight) -> None:
        instinct.restore_instincts(draft, fight)

    def after_rest(self, draft: Draft) -> None:
        healing.heal_old_wounds(draft)


GAME = Chopwood()
