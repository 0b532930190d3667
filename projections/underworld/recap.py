"""What a recap makes of UnderWorld's facts: a sentence an attack, and each bid of a bidding war."""

from collections.abc import Sequence
from typing import cast

from scarbook.domain.decider.messages import Event
from scarbook.projections.underworld.recap_blows import blows_in
from scarbook.projections.underworld.views import FighterView
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.recap_notes import RecapNotes
from scarbook.projections.words.recap_wording import RecapWording, recount

_OUTCOMES = {
    "victory": "Victory for {winner}, whose goal was {goal}.",
    "mutual": "Both sides achieve their goals.",
    "partial": "A partial victory for {winner}, though neither side achieves its goal.",
    "stalemate": "A stalemate. Neither side achieves its goal.",
}


class UnderworldWording(RecapWording):
    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        blows, others = blows_in(facts)
        for fact in others:
            recount(fact, notes)
        for blow in blows:
            blow.tell(notes)

    def down(self, who: CombatantView) -> str | None:
        return None if cast(FighterView, who).conscious else "unconscious"

    def carried(self, who: CombatantView) -> list[str]:
        return []  # The peril counts the wounds on both scales, and armour doesn't wear.
