"""What players have seen of each combatant and each fight, position by position.

The present row holds the whole record, so a reader needs one row to screen any moment.
"""

from collections.abc import Sequence
from typing import NamedTuple

from scarbook.domain.decider.dice import Roll
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.messages import Entity, Model
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import Revision
from scarbook.domain.shared.fight_facts import FightEnded, FightJoined, FightLeft, FightStarted
from scarbook.domain.shared.meeting import company
from scarbook.domain.shared.secrecy import CombatantRevealed, CombatantShown
from scarbook.domain.shared.tags import TagEvent
from scarbook.domain.text.words import keys_of


class Look(Model):
    """How someone who has been met stands towards the players, from a position on."""

    since: int
    name: str
    alias: str | None = None
    pc: bool = False
    in_sight: bool = True
    hidden: bool = False
    alive: bool = True
    """At that position only."""
    revealed: bool = False
    """Whether `reveal` began it, which opens the past."""


class Seen(NamedTuple):
    """Someone as players know them at one moment."""

    name: str
    aliased: bool
    pc: bool


class Sighting(Entity):
    """One combatant's looks. Someone who is off stage has none, and no row."""

    kind = "sighting"

    looks: tuple[Look, ...]

    def look(self, position: int) -> Look | None:
        return next((each for each in reversed(self.looks) if each.since <= position), None)

    def in_sight(self, position: int) -> bool:
        """Whether players saw them at the time."""
        return bool((look := self.look(position)) and look.in_sight)

    def known(self, position: int) -> Seen | None:
        """With hindsight: `reveal` shows the hidden, and a true name, in the past too."""
        look = self.look(position)
        reveals = [each for each in self.looks if each.revealed and each.since > position]
        if look and look.hidden and reveals:
            look = reveals[0]
        if not look or not look.in_sight:
            return None
        if look.alias and all(each.alias for each in reveals):
            return Seen(look.alias, True, look.pc)
        names = [each.name for each in self.looks if each.in_sight and not each.alias]
        return Seen(names[-1], False, look.pc)

    def last_seen(self, position: int) -> int | None:
        """The latest position, up to this one, at which `known` gives them."""
        ends = (each.since - 1 for each in reversed(self.looks) if each.since <= position)
        return next((each for each in (position, *ends) if self.known(each)), None)

    @property
    def names(self) -> list[str]:
        """All that players have known them by."""
        return list(dict.fromkeys(each.alias or each.name for each in self.looks if each.in_sight))

    @property
    def words(self) -> str:
        """The same, to search by a word: a line for each, with a space round every word."""
        return "\n".join(f" {' '.join(keys_of(name))} " for name in self.names)


class Arrival(Model):
    position: int
    who: str
    side: int


class FightSighting(Entity):
    """The positions at which a fight came into sight, and ended."""

    kind = "fight_sighting"

    ruling: int
    """The one that began it."""
    opposed: int | None = None
    """When players first saw fighters on two of its sides."""
    felt: int | None = None
    """When something in it first befell one whom they saw."""
    ended: int | None = None
    arrivals: tuple[Arrival, ...] = ()
    """Those until it was `opposed`. A `reveal` may show that two sides were there earlier."""


def observe(world: World, revision: Revision) -> None:
    """Enter one ruling. `world` is the state just after it."""
    facts, position = revision.facts, revision.header.position
    revealed = {f.who for f in facts if isinstance(f, CombatantShown | CombatantRevealed)}
    changed = [each for each in world.changed.values() if isinstance(each, Combatant) and each.met]
    world.find_all(Sighting, (each.id for each in changed))  # One query for them all.
    restaged = [_look_at(world, each, position, revealed=each.id in revealed) for each in changed]
    for fact in facts:
        if isinstance(fact, FightStarted):
            world.put(FightSighting(id=fact.fight, ruling=revision.header.number))
        elif isinstance(fact, FightEnded):
            world.change(FightSighting, fact.fight, ended=position)
    routing = revision.header.routing
    own = routing.fight if routing.acted else None
    fights = {own, *(fact.fight for fact in facts if isinstance(fact, FightJoined))}
    if any(restaged) or any(fact.stages for fact in facts):
        fights.update(world.table.open_fights)
    for fight in world.find_all(FightSighting, sorted(filter(None, fights))):
        if fight.opposed is None:
            _watch(world, fight, facts, position, acts=fight.id == own)


def _look_at(world: World, who: Combatant, position: int, *, revealed: bool) -> bool:
    """Gives whether their look has changed."""
    looks = found.looks if (found := world.find(Sighting, who.id)) else ()
    now = {name: getattr(who, name) for name in ("name", "alias", "pc", "in_sight", "hidden")}
    if looks and not revealed and now.items() <= vars(looks[-1]).items():
        return False
    look = Look(since=position, alive=who.alive, revealed=revealed, **now)
    world.put(Sighting(id=who.id, looks=(*looks, look)))
    return True


def _watch(
    world: World, was: FightSighting, facts: Sequence[Event], position: int, *, acts: bool
) -> None:
    members = company(world, was.id, facts if acts else ())
    seen = {each.who: each.side for each in members if world.get(Combatant, each.who).in_sight}
    felt = acts and any(_befalls(fact) and vars(fact).get("who") in seen for fact in facts)
    joins = (fact for fact in facts if isinstance(fact, FightJoined) and fact.fight == was.id)
    arrivals = [Arrival(position=position, who=each.who, side=each.side) for each in joins]
    if len(set(seen.values())) > 1:
        world.put(was.but(opposed=position))
    elif arrivals or (felt and not was.felt):
        felt_at = was.felt or (position if felt else None)
        world.put(was.but(felt=felt_at, arrivals=(*was.arrivals, *arrivals)))


def _befalls(fact: Event) -> bool:
    """Not if it only sets the fight up, or keeps its books."""
    if (
        fact.gm_only
        or fact.for_reader(None) is None
        or fact.prepares
        or isinstance(fact, Remark | TagEvent)
    ):
        return False
    return isinstance(fact, Roll | FightLeft) or "fight" not in vars(fact)
