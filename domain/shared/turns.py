"""A turn order: who acts first in a fight, and whose turn it is.

A game says how a place is won, and gives these bases their topics.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self, cast

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.faces import untyped
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import TRIMMED, Id, Model, Public, Secret, Who
from scarbook.domain.decider.routing import fights_of
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.domain.shared.groups import can_fight
from scarbook.domain.shared.sides import involve


class Standing(Model):
    """Someone's place in the order, from 1. Those who tie share a place."""

    scored_in: ClassVar[str]
    """The field that has what they threw. The highest acts first."""
    who: Who
    place: Public

    @property
    def score(self) -> int:
        return cast(int, getattr(self, self.scored_in))


class OrderedFight(Fight):
    initiative: tuple[Standing, ...] = ()
    round: Public = 0
    acting: tuple[Who, ...] = ()
    turn: Secret = 0
    """The score of those whose turn it is, who may since have left the order."""

    @property
    def mid_round(self) -> bool:
        return self.round > 0

    def seen(self, visible: Callable[[str], object]) -> Self:
        """The turn of the hidden seems to be that of those before them, or else of the first."""
        order = [each for each in self.initiative if visible(each.who)]
        if not order or not self.acting or any(map(visible, self.acting)):
            return self
        earlier = [each.score for each in order if each.score > self.turn]
        turn = min(earlier) if earlier else order[0].score
        acting = tuple(each.who for each in order if each.score == turn)
        return self.but(acting=acting, turn=turn)

    def can_act(self, who: Combatant) -> bool:
        return True

    def able(self, world: World) -> list[Member]:
        """Those who are there, and can act."""
        return [e for e in world.present(self.id) if self.can_act(world.get(Combatant, e.who))]

    def turns(self, world: World) -> dict[int, tuple[str, ...]]:
        """Those in the order who can act, by their score."""
        able, turns = {each.who for each in self.able(world)}, dict[int, tuple[str, ...]]()
        for each in self.initiative:
            if each.who in able:
                turns[each.score] = (*turns.get(each.score, ()), each.who)
        return turns


class OrderSet(Event):
    fight: Id
    order: tuple[Standing, ...]

    def evolve(self, world: World) -> None:
        world.change(OrderedFight, self.fight, initiative=self.order)

    def mentions(self) -> list[str]:
        return [each.who for each in self.order]


class TurnBegun(Event):
    fight: Id
    round: Public
    acting: tuple[Who, ...]

    def evolve(self, world: World) -> None:
        fight = world.get(OrderedFight, self.fight)
        turn = next((each.score for each in fight.initiative if each.who in self.acting), 0)
        world.put(fight.but(round=self.round, acting=self.acting, turn=turn))

    def seen(self, visible: Callable[[str], object]) -> Self | None:
        return self if any(map(visible, self.acting)) else None


class Unplaced(Remark):
    who: Who


class TurnFacts(NamedTuple):
    """A game's own classes."""

    standing: type[Standing]
    ordered: type[OrderSet]
    begun: type[TurnBegun]
    unplaced: type[Unplaced]

    def name_the_unplaced(self, draft: Draft) -> None:
        """Those who have just joined a fight with an order, and as the turn passes, all of them."""
        joined = {fact.who for fact in draft.facts if isinstance(fact, FightJoined)}
        passes = any(isinstance(fact, TurnBegun) for fact in draft.facts)
        if draft.fight and (joined or passes):
            fight = draft.world.get(OrderedFight, draft.fight)
            placed = {each.who for each in fight.initiative}
            for member in fight.able(draft.world) if placed else ():
                if member.who not in placed and (passes or member.who in joined):
                    draft.emit(self.unplaced(who=member.who))


class Entrant(Model):
    who: Who


class _TurnCommand(Command):
    facts: ClassVar[TurnFacts]

    def fight(self, draft: Draft, *fighters: str) -> OrderedFight:
        return cast(OrderedFight, draft.open_fight(*fighters))

    def _turns(self, draft: Draft) -> dict[int, tuple[str, ...]]:
        fight = self.fight(draft)
        if turns := fight.turns(draft.world):
            return turns
        raise Refusal(
            f"No one in {fight.title}'s order can act.",
            Way("To place a newcomer", "initiative", Blank("WHO")),
            Way("To end the fight", "end"),
        )


class TakePlaces(_TurnCommand):
    """The base of `initiative`: for the `entrants` and all who have no place, or else for all."""

    entrants: Annotated[tuple[Entrant, ...], TRIMMED] = ()

    def score(self, draft: Draft, who: str, entrant: Any, placed: Mapping[str, int]) -> int | None:
        """Throw for someone, who has an `entrant` if they were named. None gives them no place."""
        raise NotImplementedError

    def able(self, draft: Draft, who: str) -> Combatant:
        return draft.active(Combatant, who)

    def resolve(self, find: Finder) -> Self:
        world, fits = find.world, can_fight(find.world)
        fight = cast(OrderedFight, world.game.any_fight)

        def can_throw(who: str) -> bool:
            return fits(who) and fight.can_act(world.get(Combatant, who))

        each = [e.but(who=who) for e in self.entrants for who in find.group(e.who, can_throw)]
        find.check_anyone(each, [entrant.who for entrant in self.entrants])
        return self.but(entrants=tuple(each))

    def decide(self, draft: Draft) -> None:
        before = self.fight(draft, *(each.who for each in self.entrants))
        is_last_turn = bool(before.initiative) and not _later(before, before.turns(draft.world))
        named = self._bring_in(draft, before)
        there = fights_of(draft.world, [each.who for each in before.initiative]) if named else {}
        scores = {e.who: e.score for e in before.initiative if there.get(e.who) == before.id}
        restarts = not (named and before.initiative) or any(who in scores for who in named)
        kept = {who: score for who, score in scores.items() if who not in named}
        for who in (each.who for each in before.able(draft.world) if each.who not in kept):
            if (score := self.score(draft, who, named.get(who), kept)) is not None:
                scores[who] = score
        ranks, standing = sorted(set(scores.values()), reverse=True), self.facts.standing
        order = tuple(
            standing(who=who, place=ranks.index(score) + 1, **{standing.scored_in: score})
            for who, score in sorted(scores.items(), key=lambda each: -each[1])
        )
        draft.emit(self.facts.ordered(fight=before.id, order=order))
        turns = self._turns(draft)
        # A latecomer takes a place in the round under way. Throwing again starts it over, or at
        # its last turn begins the next.
        draft.ends_round = restarts and is_last_turn
        round = before.round + 1 if draft.ends_round else before.round or 1
        acting = turns[max(turns)] if restarts else turns.get(before.turn)
        if acting and (restarts or acting != before.acting):
            draft.emit(self.facts.begun(fight=before.id, round=round, acting=acting))

    def throwing(self, world: World) -> Iterator[str]:
        """All who throw in it, named or not."""
        facts = untyped(self).carry_out(Draft.to_look_at(world)).facts
        return iter(dict.fromkeys(fact.who for fact in facts if isinstance(fact, Roll)))

    def mend(self, world: World) -> Self | None:
        """With no one named, it would be a throw for everyone."""
        return less if (less := super().mend(world)) and less.entrants else None

    def _bring_in(self, draft: Draft, fight: OrderedFight) -> dict[str, Entrant]:
        named: dict[str, Entrant] = {}
        for entrant in self.entrants:
            name = self.able(draft, entrant.who).name
            if entrant.who in named:
                raise Refusal(f"{name} is named twice. Name each fighter once.")
            named[entrant.who] = entrant
            involve(draft, fight, entrant.who)
        return named


class PassTurn(_TurnCommand):
    """The base of `next`."""

    def decide(self, draft: Draft) -> None:
        fight = self.fight(draft)
        if not fight.initiative:
            raise Refusal(f"{fight.title} has no order yet.", Way("To throw for it", "initiative"))
        turns = self._turns(draft)
        draft.ends_round = not (later := _later(fight, turns))
        round = fight.round if later else fight.round + 1
        draft.emit(self.facts.begun(fight=fight.id, round=round, acting=turns[max(later or turns)]))


def _later(fight: OrderedFight, turns: Mapping[int, object]) -> list[int]:
    """The scores of those who are still to act in this round."""
    return [score for score in turns if score < fight.turn]
