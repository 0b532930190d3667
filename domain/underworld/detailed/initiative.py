"""Initiative: who acts first in detailed combat, and whose turn it is (U2)."""

from typing import Self

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command, Event, Id, Model, Who
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.fights import involve
from scarbook.domain.underworld.coins import CoinsThrown, throw
from scarbook.domain.underworld.fight import Standing, UnderworldFight, fight_in
from scarbook.domain.underworld.state import Fighter


class InitiativeThrown(CoinsThrown):
    """Someone threw for initiative. `coins` includes the situation's."""

    topic = "underworld.initiative_thrown"
    purpose = "initiative"


class InitiativeOrdered(Event):
    """A fight has this order, first to last."""

    topic = "underworld.initiative_ordered"
    fight: Id
    order: tuple[Standing, ...]

    def evolve(self, world: World) -> None:
        world.change(UnderworldFight, self.fight, initiative=self.order)

    def mentions(self) -> list[str]:
        return [each.who for each in self.order]


class TurnBegan(Event):
    """It is the turn of those who share one place."""

    topic = "underworld.turn_began"
    fight: Id
    round: int
    acting: tuple[Who, ...]

    def evolve(self, world: World) -> None:
        world.change(UnderworldFight, self.fight, round=self.round, acting=self.acting)


class ActedOutOfTurn(Event):
    """Someone attacked in the turn of others, which is allowed."""

    topic = "underworld.acted_out_of_turn"
    who: Who
    acting: tuple[Who, ...]


class Entrant(Model):
    """One throw for initiative. `modifier` is the coins that the situation adds or takes."""

    who: Who
    heads: int | None = None
    modifier: int = 0


class Initiative(Command):
    """Throw initiative for the `entrants` and anyone who has no place, or with none for all."""

    topic = "underworld.initiative"
    entrants: tuple[Entrant, ...] = ()

    def resolve(self, find: Finder) -> Self:
        each = (e.but(who=who) for e in self.entrants for who in find.everyone([e.who]))
        return self.but(entrants=tuple(each))

    def decide(self, draft: Draft) -> None:
        before = fight_in("detailed", draft.world)
        named = self._bring_in(draft)
        heads = {each.who: each.heads for each in before.initiative} if named else {}
        restarts = not heads or any(who in heads for who in named)
        for fighter in _able(draft.world):
            if fighter.id in named or fighter.id not in heads:
                entrant = named.get(fighter.id, Entrant(who=fighter.id))
                heads[fighter.id] = _throw_for(draft, fighter, entrant)
        counts = sorted(set(heads.values()), reverse=True)
        order = tuple(
            Standing(who=who, heads=count, place=counts.index(count) + 1)
            for who, count in sorted(heads.items(), key=lambda each: -each[1])
        )
        draft.emit(InitiativeOrdered(fight=before.id, order=order))
        turns = _turns(draft.world)
        # A latecomer takes a place in the round under way. Throwing again starts it over.
        acting = turns[max(turns)] if restarts else turns.get(heads[before.acting[0]])
        if acting and (restarts or acting != before.acting):
            draft.emit(TurnBegan(fight=before.id, round=before.round or 1, acting=acting))

    def _bring_in(self, draft: Draft) -> dict[str, Entrant]:
        named: dict[str, Entrant] = {}
        for entrant in self.entrants:
            name = able(draft, entrant.who).name
            if entrant.who in named:
                raise Refusal(f"{name} is named twice. Name each fighter once.")
            named[entrant.who] = entrant
            involve(draft, entrant.who)
        return named


class NextTurn(Command):
    """Pass the turn down the order, over those who can't act, and then round again."""

    topic = "underworld.next_turn"

    def decide(self, draft: Draft) -> None:
        fight = fight_in("detailed", draft.world)
        if not fight.initiative:
            raise Refusal(f"{fight.title} has no order yet. Throw for it with `initiative`.")
        turns = _turns(draft.world)
        now = next(each.heads for each in fight.initiative if each.who in fight.acting)
        later = [heads for heads in turns if heads < now]
        round = fight.round if later else fight.round + 1
        draft.emit(TurnBegan(fight=fight.id, round=round, acting=turns[max(later or turns)]))


def able(draft: Draft, who: str) -> Fighter:
    """A combatant who can act (U7)."""
    fighter = draft.active(Fighter, who)
    if not fighter.conscious:
        raise Refusal(f"{fighter.name} is unconscious, and can't act. `wake` brings them round.")
    return fighter


def _able(world: World) -> list[Fighter]:
    return [each for each in fight_in("detailed", world).present(world) if each.conscious]


def _turns(world: World) -> dict[int, tuple[str, ...]]:
    """Those in the order who can act, by their count of heads."""
    fight, can_act = fight_in("detailed", world), {each.id for each in _able(world)}
    turns: dict[int, tuple[str, ...]] = {}
    for each in fight.initiative:
        if each.who in can_act:
            turns[each.heads] = (*turns.get(each.heads, ()), each.who)
    if not turns:
        raise Refusal(
            f"No one in {fight.title}'s order can act. Use `initiative` for a newcomer, or `end`."
        )
    return turns


def _throw_for(draft: Draft, fighter: Fighter, entrant: Entrant) -> int:
    coins = max(0, fighter.initiative + entrant.modifier)
    heads, source, _ = throw(draft, fighter, "initiative", coins, entrant.heads)
    draft.emit(InitiativeThrown(who=fighter.id, source=source, coins=coins, heads=heads))
    return heads
