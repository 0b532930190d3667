"""Chopwood Opera, as the shared core sees it."""

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.messages import messages_in
from scarbook.domain.decider.state import Fight
from scarbook.domain.game import Game
from scarbook.games.chopwood.rules import (
    armour,
    attacks,
    big_fight,
    combatants,
    duel,
    healing,
    hits,
    house_rules,
    instinct,
    saves,
    wounds,
)
from scarbook.games.chopwood.rules.state import ChopwoodFight, Fighter
from scarbook.games.chopwood.rules.tactics import ChopwoodTactics


class Chopwood(Game):
    system = "chopwood"
    messages = messages_in(
        armour,
        attacks,
        big_fight,
        combatants,
        duel,
        healing,
        hits,
        instinct,
        saves,
        wounds,
    )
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

    def give(self, draft: Draft, who: str, gear: str, to: str) -> None:
        armour.give(draft, who, gear, to)

    def drop(self, draft: Draft, who: str, gear: str) -> None:
        draft.emit(armour.ArmourDropped.of(who, draft.world.get(Fighter, who).piece(gear)))

    def revive(self, draft: Draft, who: str) -> None:
        healing.remove_fatal_wound(draft, who)

    def after_fight(self, draft: Draft, fight: Fight) -> None:
        instinct.restore_instincts(draft, fight)

    def after_rest(self, draft: Draft) -> None:
        healing.heal_old_wounds(draft)


GAME = Chopwood()
