"""Fights: who is in them, and on which side. Wounds belong to combatants, never to a fight."""

from collections.abc import Iterable
from typing import Self

from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Command, Event, Id, Who
from scarbook.domain.decider.state import Combatant, Fight, Member
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.text.limits import Name


class FightStarted(Event):
    """A fight began. One that an attack opened has no name."""

    topic = "fight.started"
    fight: Id
    name: str | None

    def evolve(self, world: World) -> None:
        number = world.table.fights + 1
        world.put(world.game.fight(id=self.fight, number=number, name=self.name))
        world.put(world.table.but(fight=self.fight, fights=number))


class FightJoined(Event):
    """Someone entered a fight, or came back to it, on side 0 or 1."""

    topic = "fight.joined"
    fight: Id
    who: Who
    side: int

    def evolve(self, world: World) -> None:
        _put_member(world, self.fight, Member(who=self.who, side=self.side))


class FightFled(Event):
    """Someone left a fight. They still count as having taken part."""

    topic = "fight.fled"
    fight: Id
    who: Who
    side: int

    def evolve(self, world: World) -> None:
        _put_member(world, self.fight, Member(who=self.who, side=self.side, fled=True))


class FightPaused(Event):
    """A fight was set aside for another."""

    topic = "fight.paused"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="paused")
        world.put(world.table.but(fight=None))


class FightResumed(Event):
    """A paused fight is the open one again."""

    topic = "fight.resumed"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="open")
        world.put(world.table.but(fight=self.fight))


class FightEnded(Event):
    """A fight is over."""

    topic = "fight.ended"
    fight: Id

    def evolve(self, world: World) -> None:
        world.change(Fight, self.fight, state="ended")
        world.put(world.table.but(fight=None))


def _put_member(world: World, id: str, member: Member) -> None:
    fight = world.get(Fight, id)
    members = {each.who: each for each in fight.members} | {member.who: member}
    world.put(fight.but(members=tuple(members.values())))


class StartFight(Command):
    """Start a fight between two sides. A fight that is open is paused."""

    topic = "fight.start"
    name: Name
    side: tuple[Who, ...]
    against: tuple[Who, ...]

    def decide(self, draft: Draft) -> None:
        if not self.side or not self.against:
            raise Refusal("A fight needs two sides, as in `fight Docks mara jo vs thug1-3`.")
        fight = _start(draft, self.name)
        seen: set[str] = set()
        for side, members in enumerate((self.side, self.against)):
            for who in members:
                name = draft.active(Combatant, who).name
                if who in seen:
                    raise Refusal(f"{name} is named twice. Name each fighter once.")
                seen.add(who)
                draft.emit(FightJoined(fight=fight.id, who=who, side=side))


class Join(Command):
    """Bring combatants into the open fight: beside `ally`, else among their own kind."""

    topic = "fight.join"
    who: tuple[Who, ...]
    ally: Who | None = None

    def decide(self, draft: Draft) -> None:
        if not self.who:
            raise Refusal("No one is named. Say who joins.")
        for who in self.who:
            fight, combatant = open_fight(draft), draft.active(Combatant, who)
            member = fight.member(who)
            side = _member(draft, fight, self.ally).side if self.ally else None
            if member and not member.fled and side in (None, member.side):
                raise Refusal(
                    f"{combatant.name} is already in {fight.title}. "
                    "To change sides, use `join WHO --with ALLY`."
                )
            if side is None:
                side = member.side if member else _natural_side(draft.world, fight, combatant)
            draft.emit(FightJoined(fight=fight.id, who=who, side=side))


class Flee(Command):
    """Take combatants out of the open fight."""

    topic = "fight.flee"
    who: tuple[Who, ...]

    def decide(self, draft: Draft) -> None:
        if not self.who:
            raise Refusal("No one is named. Say who flees.")
        for who in self.who:
            fight, name = open_fight(draft), draft.living(Combatant, who).name
            member = _member(draft, fight, who)
            if member.fled:
                raise Refusal(f"{name} has already fled. `join` brings them back.")
            draft.emit(FightFled(fight=fight.id, who=who, side=member.side))


class EndFight(Command):
    """End the open fight."""

    topic = "fight.end"

    def decide(self, draft: Draft) -> None:
        fight = open_fight(draft)
        draft.emit(FightEnded(fight=fight.id))
        draft.world.game.after_fight(draft, fight)


class Resume(Command):
    """Go back to a paused fight, by name or number. A fight that is open is paused."""

    topic = "fight.resume"
    fight: Id

    def resolve(self, find: Finder) -> Self:
        return self.but(fight=find.fight(self.fight).id)

    def decide(self, draft: Draft) -> None:
        fight = draft.world.get(Fight, self.fight)
        if fight.state == "open":
            raise Refusal(f"{fight.title} is already the open fight. Carry on with it.")
        if fight.state == "ended":
            raise Refusal(f"{fight.title} has ended. Start a new one with `fight`.")
        _pause(draft)
        draft.emit(FightResumed(fight=fight.id))


def open_fight(draft: Draft) -> Fight:
    fight = draft.world.fight
    if fight is None:
        raise Refusal("No fight is open. Start one with `fight`, or go back to one with `resume`.")
    return fight


def engage(draft: Draft, pairs: Iterable[tuple[str, str]]) -> None:
    """Bring each attacker and target into the open fight, opening one if there is none."""
    if draft.world.fight is None:
        _start(draft, None)
    present = {member.who for member in open_fight(draft).members if not member.fled}
    if not (pairs := [pair for pair in pairs if not present.issuperset(pair)]):
        return
    # Sides are worked out pair by pair, and then announced in the roster's order.
    trial = Draft(draft.world, draft.number, draft.dice)
    for one, other in pairs:
        if open_fight(trial).member(one) is None and open_fight(trial).member(other):
            one, other = other, one
        involve(trial, one)
        involve(trial, other, facing=one)
    joins = {fact.mentions()[0]: fact for fact in trial.facts}
    for who in sorted(joins, key=lambda who: draft.world.get(Combatant, who).order):
        draft.emit(joins[who])


def involve(draft: Draft, who: str, facing: str | None = None) -> None:
    """Have someone join the open fight, if there is one and they are not in it."""
    fight = draft.world.fight
    if fight is None:
        return
    if member := fight.member(who):
        if member.fled:
            draft.emit(FightJoined(fight=fight.id, who=who, side=member.side))
    elif facing and (opponent := fight.member(facing)):
        draft.emit(FightJoined(fight=fight.id, who=who, side=1 - opponent.side))
    else:
        side = _natural_side(draft.world, fight, draft.world.get(Combatant, who))
        draft.emit(FightJoined(fight=fight.id, who=who, side=side))


def _natural_side(world: World, fight: Fight, combatant: Combatant) -> int:
    """Player characters stand together, and everyone else against them."""
    sides = (member.side for member in fight.members if world.get(Combatant, member.who).pc)
    party = next(sides, 0)
    return party if combatant.pc else 1 - party


def _member(draft: Draft, fight: Fight, who: str) -> Member:
    if member := fight.member(who):
        return member
    name = draft.world.get(Combatant, who).name
    raise Refusal(f"{name} is not in {fight.title}. `status` shows who is.")


def _start(draft: Draft, name: str | None) -> Fight:
    _pause(draft)
    draft.emit(FightStarted(fight=draft.new_id("f"), name=name))
    return open_fight(draft)


def _pause(draft: Draft) -> None:
    if fight := draft.world.fight:
        draft.emit(FightPaused(fight=fight.id))
