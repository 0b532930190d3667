"""Initiative: who acts first in detailed combat, and whose turn it is (U2)."""

from collections.abc import Callable, Iterator
from typing import Annotated, Self

from scarbook.games import kit
from scarbook.games.underworld.rules.coins import CoinsThrown, changed
from scarbook.games.underworld.rules.fight import Standing, UnderworldFight, fight_in
from scarbook.games.underworld.rules.state import Fighter


class InitiativeThrown(CoinsThrown):
    """Someone threw for initiative. `coins` includes the situation's."""

    topic = "underworld.initiative_thrown"
    purpose = "initiative"


class InitiativeOrdered(kit.Event):
    """A fight has this order, first to last."""

    topic = "underworld.initiative_ordered"
    fight: kit.Id
    order: tuple[Standing, ...]

    def evolve(self, world: kit.World) -> None:
        world.change(UnderworldFight, self.fight, initiative=self.order)

    def mentions(self) -> list[str]:
        return [each.who for each in self.order]


class TurnBegan(kit.Event):
    """It is the turn of those who share one place."""

    topic = "underworld.turn_began"
    fight: kit.Id
    round: kit.Public
    acting: tuple[kit.Who, ...]

    def evolve(self, world: kit.World) -> None:
        fight = world.get(UnderworldFight, self.fight)
        turn = next((each.heads for each in fight.initiative if each.who in self.acting), 0)
        world.put(fight.but(round=self.round, acting=self.acting, turn=turn))

    def seen(self, visible: Callable[[str], object]) -> Self | None:
        return self if any(map(visible, self.acting)) else None


class HasNoPlace(kit.Remark):
    """Someone who could act is not in their fight's order yet."""

    topic = "underworld.has_no_place"
    who: kit.Who


class ActedOutOfTurn(kit.Event):
    """Someone attacked in the turn of others, which is allowed."""

    topic = "underworld.acted_out_of_turn"
    who: kit.Who
    acting: tuple[kit.Who, ...]

    def seen(self, visible: Callable[[str], object]) -> Self | None:
        return self if any(map(visible, self.acting)) else None


class Entrant(kit.Model):
    """One throw for initiative. `modifier` is the coins that the situation adds or takes."""

    who: kit.Who
    heads: Annotated[int | None, kit.Face("initiative")] = None
    modifier: int = 0


class Initiative(kit.Command):
    """Throw initiative for the `entrants` and anyone who has no place, or with none for all."""

    topic = "underworld.initiative"
    entrants: Annotated[tuple[Entrant, ...], kit.TRIMMED] = ()

    def resolve(self, find: kit.Finder) -> Self:
        def can_throw(who: str) -> bool:
            return kit.can_fight(find.world)(who) and find.world.get(Fighter, who).conscious

        each = [e.but(who=who) for e in self.entrants for who in find.group(e.who, can_throw)]
        find.check_anyone(each, [entrant.who for entrant in self.entrants])
        return self.but(entrants=tuple(each))

    def decide(self, draft: kit.Draft) -> None:
        before = fight_in("detailed", draft, *(each.who for each in self.entrants))
        is_last_turn = bool(before.initiative) and not _later_turns(draft.world, before)
        named = self._bring_in(draft, before)
        placed = [each.who for each in before.initiative]
        there = kit.fights_of(draft.world, placed) if named else {}
        heads = {e.who: e.heads for e in before.initiative if there.get(e.who) == before.id}
        restarts = not (named and before.initiative) or any(who in heads for who in named)
        for fighter in draft.world.find_all(Fighter, (m.who for m in before.able(draft.world))):
            if fighter.id in named or fighter.id not in heads:
                entrant = named.get(fighter.id, Entrant(who=fighter.id))
                effect = kit.apply_effects(draft, fighter.id, fighter.initiative_effects)
                coins = changed(fighter.initiative + entrant.modifier, effect)
                thrown = InitiativeThrown.throw(draft, fighter, coins, entrant.heads)
                draft.emit(thrown)
                heads[fighter.id] = thrown.heads
        counts = sorted(set(heads.values()), reverse=True)
        order = tuple(
            Standing(who=who, heads=count, place=counts.index(count) + 1)
            for who, count in sorted(heads.items(), key=lambda each: -each[1])
        )
        draft.emit(InitiativeOrdered(fight=before.id, order=order))
        turns = _turns(draft)
        # A latecomer takes a place in the round under way. Throwing again starts it over, or at
        # its last turn begins the next.
        draft.ends_round = restarts and is_last_turn
        round = before.round + 1 if draft.ends_round else before.round or 1
        acting = turns[max(turns)] if restarts else turns.get(before.turn)
        if acting and (restarts or acting != before.acting):
            draft.emit(TurnBegan(fight=before.id, round=round, acting=acting))

    def spelled_out(self, world: kit.World) -> Iterator[Self]:
        """All who throw are named, since naming one alone would leave the others as they were."""
        facts = kit.untyped(self).carry_out(kit.Draft.to_look_at(world)).facts
        throwing = (fact.who for fact in facts if isinstance(fact, InitiativeThrown))
        entrants = {who: Entrant(who=who) for who in throwing} | {e.who: e for e in self.entrants}
        yield self.but(entrants=tuple(entrants.values()))

    def mend(self, world: kit.World) -> Self | None:
        """With no one named, it would be a throw for everyone."""
        return less if (less := super().mend(world)) and less.entrants else None

    def _bring_in(self, draft: kit.Draft, fight: UnderworldFight) -> dict[str, Entrant]:
        named: dict[str, Entrant] = {}
        for entrant in self.entrants:
            name = able(draft, entrant.who).name
            if entrant.who in named:
                raise kit.Refusal(f"{name} is named twice. Name each fighter once.")
            named[entrant.who] = entrant
            kit.involve(draft, fight, entrant.who)
        return named


class NextTurn(kit.Command):
    """Pass the turn down the order, over those who can't act, and then round again."""

    topic = "underworld.next_turn"

    def decide(self, draft: kit.Draft) -> None:
        fight = fight_in("detailed", draft)
        if not fight.initiative:
            raise kit.Refusal(
                f"{fight.title} has no order yet.", kit.Way("To throw for it", "initiative")
            )
        turns, later = _turns(draft), _later_turns(draft.world, fight)
        draft.ends_round = not later
        round = fight.round if later else fight.round + 1
        draft.emit(TurnBegan(fight=fight.id, round=round, acting=turns[max(later or turns)]))


def able(draft: kit.Draft, who: str) -> Fighter:
    """A combatant who can act (U7)."""
    fighter = draft.active(Fighter, who)
    if not fighter.conscious:
        raise kit.Refusal(
            f"{fighter.name} is unconscious, and can't act.",
            kit.Way("To bring them round", "wake", fighter.name),
        )
    return fighter


def name_the_unplaced(draft: kit.Draft) -> None:
    """Those who have just joined a fight that has an order, and as the turn passes, all of them."""
    joined = {fact.who for fact in draft.facts if isinstance(fact, kit.FightJoined)}
    passes = any(isinstance(fact, TurnBegan) for fact in draft.facts)
    if draft.fight and (joined or passes):
        fight = draft.world.get(UnderworldFight, draft.fight)
        placed = {each.who for each in fight.initiative}
        for member in fight.able(draft.world) if placed else ():
            if member.who not in placed and (passes or member.who in joined):
                draft.emit(HasNoPlace(who=member.who))


def _turns(draft: kit.Draft) -> dict[int, tuple[str, ...]]:
    """Those in the order who can act, by their count of heads."""
    fight = fight_in("detailed", draft)
    can_act = {each.who for each in fight.able(draft.world)}
    turns: dict[int, tuple[str, ...]] = {}
    for each in fight.initiative:
        if each.who in can_act:
            turns[each.heads] = (*turns.get(each.heads, ()), each.who)
    if not turns:
        raise kit.Refusal(
            f"No one in {fight.title}'s order can act.",
            kit.Way("To place a newcomer", "initiative", kit.Blank("WHO")),
            kit.Way("To end the fight", "end"),
        )
    return turns


def _later_turns(world: kit.World, fight: UnderworldFight) -> list[int]:
    """The counts of heads of those who are still to act in this round."""
    can_act = {each.who for each in fight.able(world)}
    return [e.heads for e in fight.initiative if e.who in can_act and e.heads < fight.turn]
