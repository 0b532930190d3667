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
from scarbook.projections.chopwood.recap_blows import CONSEQUENCES, INSTINCTS, Blow, Exchange
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.phrases import by_owner, known, they
from scarbook.projections.words.recap_notes import ARMOUR, HEALING, INJURIES, Account
from scarbook.projections.words.recap_wording import Chronicler, recount


class ChopwoodChronicler(Chronicler):
    def ruling(self, facts: Sequence[Event], account: Account) -> None:
        rolls: list[FightDieRolled] = []
        failures: list[AttackFailed] = []
        blows: list[Blow] = []
        for fact in facts:
            if isinstance(fact, FightDieRolled):
                rolls.append(fact)
            elif isinstance(fact, AttackFailed):
                failures.append(fact)
            elif isinstance(fact, HitLanded):
                blows.append(Blow(hit=fact))
            elif blows and isinstance(fact, CONSEQUENCES):
                blows[-1].facts.append(fact)
            else:
                recount(fact, account)
        if rolls or blows:
            Exchange(account, rolls, blows, failures).tell()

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


CHRONICLER = ChopwoodChronicler()


@recount.register
def _(fact: combatants.BodySet, account: Account) -> None:
    if not account.cast.new(fact.who) and known(fact.die):
        parts = listed(part.name for part in fact.parts)
        account.say(f"{account.who(fact.who)} now has a d{fact.die}, and a body of {parts}.")


@recount.register
def _(fact: combatants.DieImproved, account: Account) -> None:
    die = f" to a d{fact.die}" if known(fact.die) else ""
    account.say(f"{account.who(fact.who)}'s Fight Die improves{die}.")


@recount.register
def _(fact: armour.ArmourWorn, account: Account) -> None:
    if not account.is_extra(fact.who):
        account.gather((account.who(fact.who), fact.piece.name), _protected)


def _protected(worn: list[tuple[str, str]]) -> str:
    return f"{by_owner(worn, 'is now protected by', 'by')}."


@recount.register
def _(fact: armour.ArmourRepaired, account: Account) -> None:
    account.say(f"{account.who(fact.who)}'s {fact.name} is mended.")
    account.mark(ARMOUR, fact.who, f"{fact.name} mended", about=fact.piece)


@recount.register
def _(fact: armour.ArmourDropped, account: Account) -> None:
    account.say(f"{account.who(fact.who)} leaves {fact.name} behind.")
    account.mark(ARMOUR, fact.who, f"{fact.name} left behind")


@recount.register
def _(fact: armour.ArmourStacked, account: Account) -> None:
    account.say(f"{account.who(fact.who)}'s {fact.name} is reinforced.")


@recount.register
def _(fact: instinct.InstinctRestored, account: Account) -> None:
    account.gather(account.who(fact.who), _instinct_returns)
    account.mark(INSTINCTS, fact.who, "restored")


def _instinct_returns(names: list[str]) -> str:
    return f"With the fight over, {they(names, 'has', 'have')} Death Instinct again."


@recount.register
def _(fact: healing.WoundHealed, account: Account) -> None:
    if fact.cure == "revived":
        return
    account.unmark(INJURIES, fact.who, fact.part)
    scar = f", “{fact.scar}”" if fact.scar else ""
    if fact.cure == "regrown":
        account.mark(HEALING, fact.who, f"{fact.part} regrown{scar}", about=(fact.part, "regrown"))
        return
    how = "heals with rest" if fact.cure == "rested" else "is healed"
    account.say(f"The wound to {account.who(fact.who)}'s {fact.part} {how}, and leaves a scar.")
    account.mark(HEALING, fact.who, f"a scar on the {fact.part}{scar}")


@recount.register
def _(fact: healing.DrawbackChanged, account: Account) -> None:
    name = account.who(fact.who)
    what = "is fitted with a prosthetic for" if fact.prosthetic else "lives with the wound to"
    stop = "" if fact.drawback.endswith((".", "!", "?")) else "."
    account.say(f"{name} {what} the {fact.part}: {fact.drawback}{stop}")
