"""What a recap makes of Chopwood's facts."""

from collections.abc import Sequence
from typing import cast

from scarbook.domain.chopwood.attacks import FightDieRolled
from scarbook.domain.chopwood.big_fight import AttackFailed
from scarbook.domain.chopwood.hits import HitLanded
from scarbook.domain.decider.messages import Event
from scarbook.domain.text.english import counted
from scarbook.projections.chopwood.game import FighterView
from scarbook.projections.chopwood.recap_blows import (
    CONSEQUENCES,
    BlowFacts,
    FightingFacts,
)
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.views.masked import known
from scarbook.projections.words.recap_notes import RecapNotes
from scarbook.projections.words.recap_wording import RecapWording, recount


class ChopwoodWording(RecapWording):
    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        rolls: list[FightDieRolled] = []
        failures: list[AttackFailed] = []
        blows: list[BlowFacts] = []
        for fact in facts:
            if isinstance(fact, FightDieRolled):
                rolls.append(fact)
            elif isinstance(fact, AttackFailed):
                failures.append(fact)
            elif isinstance(fact, HitLanded):
                blows.append(BlowFacts(hit=fact))
            elif blows and isinstance(fact, CONSEQUENCES):
                blows[-1].facts.append(fact)
            else:
                recount(fact, notes)
        if rolls or blows:
            FightingFacts(notes, rolls, blows, failures).tell()

    def carried(self, who: CombatantView) -> list[str]:
        fighter = cast(FighterView, who)
        worn = (
            f"{piece.name} has {piece.hits} of {counted(piece.max_hits, 'hit')} left"
            for piece in fighter.armour
            if known(piece.hits) and 0 < piece.hits < piece.max_hits
        )
        hurt = (f"{each[0].upper()}{each[1:]}" for each in fighter.condition)
        spent = ["Death Instinct spent"] if fighter.death_instinct == "spent" else []
        return [*hurt, *worn, *spent]
