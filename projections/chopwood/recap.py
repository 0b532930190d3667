"""What a recap makes of Chopwood's facts."""

from collections.abc import Sequence
from typing import cast

from scarbook.domain.chopwood import armour, combatants, healing, instinct
from scarbook.domain.chopwood.attacks import FightDieRolled
from scarbook.domain.chopwood.big_fight import AttackFailed
from scarbook.domain.chopwood.hits import HitLanded
from scarbook.domain.decider.messages import Event
from scarbook.domain.text.english import counted, listed
from scarbook.projections.chopwood.game import FighterView
from scarbook.projections.chopwood.recap_blows import (
    CONSEQUENCES,
    INSTINCTS,
    BlowFacts,
    FightingFacts,
)
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.views.masked import known
from scarbook.projections.words.phrases import by_owner, they
from scarbook.projections.words.recap_notes import ARMOUR, HEALING, INJURIES, RecapNotes
from scarbook.projections.words.recap_wording import RecapWording, recount, untold


class ChopwoodWording(RecapWording):
    def ruling(self, facts: Sequence[Event], notes: RecapNotes) -> None:
        rolls: list[FightDieRolled] = []
        failures: list[AttackFailed] = []
        blows: list[BlowFacts] = []
        afterwards: list[Event] = []
        for fact in facts:
            if isinstance(fact, FightDieRolled):
                rolls.append(fact)
            elif isinstance(fact, AttackFailed):
                failures.append(fact)
            elif isinstance(fact, HitLanded):
                blows.append(BlowFacts(hit=fact))
            elif blows and isinstance(fact, CONSEQUENCES):
                blows[-1].facts.append(fact)
            elif rolls or blows:
                afterwards.append(fact)
            else:
                recount(fact, notes)
        if rolls or blows:
            FightingFacts(notes, rolls, blows, failures).tell()
        for fact in afterwards:
            recount(fact, notes)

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


recount.register(combatants.LimbChosen, untold)


@recount.register
def _(fact: combatants.BodySet, notes: RecapNotes) -> None:
    if not notes.cast.new(fact.who) and known(fact.die):
        parts = listed(part.name for part in fact.parts)
        notes.say(f"{notes.who(fact.who)} now has a d{fact.die}, and a body of {parts}.")


@recount.register
def _(fact: combatants.DieImproved, notes: RecapNotes) -> None:
    die = f" to a d{fact.die}" if known(fact.die) else ""
    notes.say(f"{notes.who(fact.who)}'s Fight Die improves{die}.")


@recount.register
def _(fact: armour.ArmourWorn, notes: RecapNotes) -> None:
    if not notes.is_extra(fact.who):
        notes.gather((notes.who(fact.who), fact.piece.name), _protected)


def _protected(worn: list[tuple[str, str]]) -> str:
    return f"{by_owner(worn, 'is now protected by', 'by')}."


@recount.register
def _(fact: armour.ArmourRepaired, notes: RecapNotes) -> None:
    notes.say(f"{notes.who(fact.who)}'s {fact.name} is mended.")
    notes.mark(ARMOUR, fact.who, f"{fact.name} mended", about=fact.piece)


@recount.register
def _(fact: armour.ArmourDropped, notes: RecapNotes) -> None:
    notes.say(f"{notes.who(fact.who)} leaves {fact.name} behind.")
    notes.mark(ARMOUR, fact.who, f"{fact.name} left behind")


@recount.register
def _(fact: armour.ArmourStacked, notes: RecapNotes) -> None:
    notes.say(f"{notes.who(fact.who)}'s {fact.name} is reinforced.")


@recount.register
def _(fact: instinct.InstinctRestored, notes: RecapNotes) -> None:
    notes.gather(notes.who(fact.who), _instinct_returns)
    notes.mark(INSTINCTS, fact.who, "restored")


def _instinct_returns(names: list[str]) -> str:
    return f"With the fight over, {they(names, 'has', 'have')} Death Instinct again."


@recount.register
def _(fact: healing.WoundHealed, notes: RecapNotes) -> None:
    if fact.cure == "revived":
        return
    notes.unmark(INJURIES, fact.who, fact.part)
    scar = f", “{fact.scar}”" if fact.scar else ""
    if fact.cure == "regrown":
        notes.mark(HEALING, fact.who, f"{fact.part} regrown{scar}", about=(fact.part, "regrown"))
        return
    how = "heals with rest" if fact.cure == "rested" else "is healed"
    notes.say(f"The wound to {notes.who(fact.who)}'s {fact.part} {how}, and leaves a scar.")
    notes.mark(HEALING, fact.who, f"a scar on the {fact.part}{scar}")


@recount.register
def _(fact: healing.DrawbackChanged, notes: RecapNotes) -> None:
    name = notes.who(fact.who)
    what = "is fitted with a prosthetic for" if fact.prosthetic else "lives with the wound to"
    stop = "" if fact.drawback.endswith((".", "!", "?")) else "."
    notes.say(f"{name} {what} the {fact.part}: {fact.drawback}{stop}")
