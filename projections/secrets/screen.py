"""The GM's screen: the one place where secrets are taken out, before anything is rendered.

It works on models by the roles of their fields, so a new fact or a new output is covered without
a line here. Who and what players know at each moment is for `knowledge.py` to say.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar, cast

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Entity, Model, Role
from scarbook.domain.decider.state import Combatant, Fight, Member, Routing, Session, Table
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import MAIN, Revision
from scarbook.domain.shared.combatants import CombatantAdded, CombatantRenamed
from scarbook.domain.shared.encounters import EncounterBegun
from scarbook.domain.shared.fight_facts import FightStarted
from scarbook.domain.shared.secrecy import CombatantRevealed, CombatantShown
from scarbook.domain.text.matching import key_of
from scarbook.domain.text.searching import Terms
from scarbook.projections.field_roles import screened_fields
from scarbook.projections.secrets.knowledge import Knowledge
from scarbook.projections.secrets.past import Past
from scarbook.projections.sql.ledger import GearChange, Injury, Scar, Scars
from scarbook.projections.sql.sightings import Seen
from scarbook.projections.sql.state import PRESENT
from scarbook.projections.views.masked import MASKED

M = TypeVar("M", bound=Model)

SOMEONE = "?"
"""The id that stands for a combatant whom the reader may not see."""
UNKNOWN_NAME = "Someone"


class Screen:
    """The GM's side of the screen, where nothing is hidden."""

    def at(self, position: int | None) -> Self:
        """As things stood just after the ruling at a position. None is the present."""
        return self

    def of(self, revision: Revision) -> Self:
        """For the facts of one revision, which need not stand."""
        return self

    def of_fight(self, id: str) -> Self:
        """For those in a fight: no later than its end."""
        return self

    def show(self, model: M) -> M | None:
        """The model as this reader may see it, or None if they may not see it at all."""
        return model

    def last_seen(self, combatant: Combatant) -> Combatant | None:
        """As `show`, but someone who has been hidden again is as they last were in sight."""
        return combatant

    def name(self, combatant: Combatant) -> str | None:
        """That which `show` would give them, with less work."""
        return combatant.name

    def last_name(self, combatant: Combatant) -> str | None:
        """That which `last_seen` would give them."""
        return combatant.name

    def sees_numbers(self, who: str) -> bool:
        return True

    def scars(self, scars: Scars) -> Sequence[Scar]:
        return scars.latest

    def text(self, text: str) -> str:
        return text

    def masked_as(self, terms: Terms) -> set[str]:
        """For a search: the words that `text` may turn into these."""
        return set()

    def campaign(self, name: str) -> str:
        return name

    def branch(self, name: str) -> str:
        """Empty for one whose name this reader may not know."""
        return name

    def sees_fight(self, id: str) -> bool:
        return True

    def title(self, fight: Fight) -> str:
        """Of one that this reader sees."""
        return fight.title

    def among_several(self, routing: Routing) -> bool:
        """Whether this reader knew of another open fight, beside that of a ruling."""
        return routing.several

    def finder(self, finder: Finder, *, past: bool = False) -> Finder:
        """One that knows only what this reader may see. So it suggests nothing else either.

        One for the `past` also finds those who have been hidden again.
        """
        return finder


@dataclass(frozen=True)
class PlayersScreen(Screen):
    """Shows what players know of one moment."""

    knows: Knowledge
    position: int = PRESENT
    written: int | None = None
    """The number of the ruling whose facts it is for."""
    unseen: Collection[str] = ()
    """Those whom that ruling prepares out of sight."""
    musters: bool = False
    """Whether it begins a prepared fight, whose copies players meet and don't see made."""

    def at(self, position: int | None) -> Self:
        position = PRESENT if position is None else position
        return self if position == self.position else type(self)(self.knows, position)

    def of(self, revision: Revision) -> Self:
        return self.by(self.knows.of(revision), revision)

    @classmethod
    def by(cls, knows: Knowledge, revision: Revision) -> Self:
        header, facts = revision.header, revision.facts
        knows.read_ahead(who for fact in facts for who in fact.mentions())
        # A merge gives a new number to what may have been written long ago.
        written = None if header.routing.carried else header.number
        unseen = knows.prepared_unseen(facts, header.position)
        musters = any(isinstance(fact, EncounterBegun) for fact in facts)
        return cls(knows, header.position, written, unseen, musters)

    def of_fight(self, id: str) -> Self:
        fight = self.knows.fight(id)
        return self.at(min(self.position, (fight and fight.ended) or PRESENT))

    def show(self, model: M) -> M | None:
        if isinstance(model, Injury):
            return cast("M | None", self._injury(model))
        screen = self._of_ruling(model.ruling) if isinstance(model, GearChange) else self
        return screen.at_this_moment(model)

    def last_seen(self, combatant: Combatant) -> Combatant | None:
        position = self.knows.last_seen(combatant.id, self.position)
        if position in (None, self.position):
            return self.show(combatant)
        then = self.knows.past.world(position).get(Combatant, combatant.id)
        return self.at(position).show(then)

    def name(self, combatant: Combatant) -> str | None:
        seen = self.seen(combatant.id)
        return seen.name if seen else None

    def last_name(self, combatant: Combatant) -> str | None:
        if name := self.name(combatant):
            return name
        position = self.knows.last_seen(combatant.id, self.position)
        return None if position is None else self.at(position).name(combatant)

    def sees_numbers(self, who: str) -> bool:
        return bool((seen := self.seen(who)) and self.knows.sees_numbers(who, seen))

    def scars(self, scars: Scars) -> Sequence[Scar]:
        seen = (e for e in scars.latest if not e.secret and self.at(e.position).seen(scars.id))
        return [self._copy(each, veiled=False) for each in seen]

    def text(self, text: str) -> str:
        stock = text in self.knows.present.game.stock_phrases
        return text if stock else self.knows.masked(text, self.written)

    def masked_as(self, terms: Terms) -> set[str]:
        return self.knows.secret_names().masked_as(terms)

    def campaign(self, name: str) -> str:
        """The Marsh keeps its name while the Marsh Hag hides."""
        return self.knows.secret_names().masked(name, by_word=False)

    def branch(self, name: str) -> str:
        return name if name == MAIN else ""

    def sees_fight(self, id: str) -> bool:
        return self.knows.sees_fight(id, self.position)

    def title(self, fight: Fight) -> str:
        return fight.but(name=self.knows.title(fight.id, fight.name)).title

    def among_several(self, routing: Routing) -> bool:
        others = self.knows.open_fights(self.position) if routing.several else ()
        return any(self.sees_fight(id) for id in others if id != routing.fight)

    def finder(self, finder: Finder, *, past: bool = False) -> Finder:
        screen = self.at(finder.world.position)

        def show(model: Entity) -> Entity | None:
            is_past = past and isinstance(model, Combatant)
            return screen.last_seen(cast(Combatant, model)) if is_past else screen.show(model)

        seen = _SeenState(show, finder, self.knows)
        world = World(finder.world.game, seen)
        return replace(finder, world=world, directory=seen, for_players=True)

    def seen(self, who: str) -> Seen | None:
        return None if who in self.unseen else self.knows.seen(who, self.position)

    def _of_ruling(self, number: int) -> Self:
        place = self.knows.past.timeline.of(number)
        assert place, "the ledgers name only rulings that stand"
        return self.by(self.knows, self.knows.past.log.revision(place.revision))

    def at_this_moment(self, model: M) -> M | None:
        """As `show`, also for an entry of a ledger, which is otherwise shown as of its ruling."""
        own = None if model.gm_only else model.for_reader(self.knows.character)
        if own is None or (cut := own.seen(self.seen)) is None:
            return None
        model = cut
        if self.musters and isinstance(model, Event) and model.prepares:
            return None
        if isinstance(model, Table):
            return self._copy(model.with_fights(self.sees_fight), veiled=False)
        if isinstance(model, Session):
            start = self.knows.past.timeline.start_of(int(model.id))
            title = model.title and replace(self, written=start and start.ruling).text(model.title)
            return self._copy(model, veiled=False).but(title=title)
        fight = model.id if isinstance(model, Fight) else vars(model).get("fight")
        if fight and isinstance(model, Fight | Member | Event) and not self.sees_fight(fight):
            return None
        if fight and issubclass(type(model), Fight | FightStarted):
            name = self.knows.title(fight, vars(model)["name"])
            return self._copy(model, veiled=False).but(name=name)
        subject = model.id if isinstance(model, Combatant) else vars(model).get("who")
        if subject is None:
            return self._copy(model, veiled=False)
        seen = self.seen(subject)
        if not seen or (seen.aliased and isinstance(model, CombatantRenamed | CombatantRevealed)):
            return None
        veiled = not self.knows.sees_numbers(subject, seen)
        if veiled and model.is_private:
            return None
        shown = self._copy(model, veiled=veiled)
        if isinstance(model, Combatant):
            return shown.but(name=seen.name, alias=None, hidden=False, former_names=())
        if isinstance(model, CombatantAdded):
            name = seen.name if seen.aliased else model.name
            return shown.but(name=name, alias=None, hidden=False)
        if isinstance(model, CombatantRevealed):
            was_known = model.alias in self.knows.sighting(subject).names
            return shown if was_known else shown.but(alias=None)
        return shown.but(alias=None) if isinstance(model, CombatantShown) else shown

    def _injury(self, injury: Injury) -> Injury | None:
        """Of a wound that was dealt out of sight, players know only that it was there."""
        if injury.secret or not self.seen(injury.who):
            return None
        shown = self.at(injury.position[0]).at_this_moment(injury)

        def saw(ruling: int) -> bool:
            return bool(self._of_ruling(ruling).seen(injury.who))

        healed_unseen = injury.healed_ruling and not saw(injury.healed_ruling)
        if not shown:
            if healed_unseen:
                return None
            origin = dict.fromkeys(("ruling", "session", "fight", "dealer"))
            shown = self._copy(injury.but(**origin), veiled=True)
        shown = shown.but(changed_by=tuple(filter(saw, injury.changed_by)))
        return shown.but(healed_ruling=None) if healed_unseen else shown

    def _copy(self, model: M, *, veiled: bool) -> M:
        values, changes = vars(model), dict[str, Any]()
        for name, role in screened_fields(type(model)):
            if (value := values[name]) is None:
                continue
            if role is Role.WHO:
                shown: object = self._refer(value)
            elif role is Role.SECRET:
                shown = MASKED if veiled else value
            else:
                shown = value and self._value(value, veiled=veiled)
            if shown != value:
                changes[name] = shown
        if (fight := values.get("fight")) and not self.sees_fight(fight):
            changes["fight"] = None
        return model.but(**changes) if changes else model

    def _refer(self, who: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if isinstance(who, tuple):
            return tuple(filter(self.seen, who))
        return who if self.seen(who) else SOMEONE

    def _value(self, value: object, *, veiled: bool) -> object:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Model):
            whole = value.gm_only or "who" in vars(value)
            return self.show(value) if whole else self._copy(value, veiled=veiled)
        if isinstance(value, tuple):
            shown = ((item, self._value(item, veiled=veiled)) for item in value)
            return tuple(new for old, new in shown if new is not None or old is None)
        return value


class _SeenState:
    """One moment as the players see it: the domain's `Source` and `Directory`."""

    def __init__(
        self, show: Callable[[Entity], Entity | None], whole: Finder, knows: Knowledge
    ) -> None:
        self._show, self._whole, self._knows = show, whole, knows

    @property
    def position(self) -> int | None:
        return self._whole.world.position

    def load(self, kind: str, id: str) -> Entity | None:
        found = self._whole.world.load(kind, id)
        return self._show(found) if found else None

    def named(self, key: str) -> Combatant | None:
        """Two may share an alias, and then it names neither exactly."""
        world, secrets = self._whole.world, self._knows.past.state().secrets()
        aliased = (each for each in secrets if each.alias and key_of(each.alias) == key)
        candidates = [world.named(key), *(world.find(Combatant, each.id) for each in aliased)]
        found = {each.id: each for each in self._all(candidates) if key_of(each.name) == key}
        return found.popitem()[1] if len(found) == 1 else None

    def load_all(self, kind: str, ids: Sequence[str]) -> list[Entity]:
        return self._all(self._whole.world.load_all(kind, ids))

    def search(self, kind: str, field: str, value: str | bool) -> list[Entity]:
        return self._all(self._whole.world.search(kind, field, value))

    def combatants(self) -> list[Combatant]:
        return self._all(self._whole.directory.combatants())

    def fights(self) -> list[Fight]:
        return self._all(self._whole.directory.fights())

    def _all(self, models: Iterable[M | None]) -> list[M]:
        found = [cast(Entity, each) for each in models if each]
        self._knows.read_ahead(each.id for each in found if isinstance(each, Combatant))
        return cast(list[M], list(filter(None, map(self._show, found))))


def screen_of(past: Past, world: World, *, players: bool, character: str | None = None) -> Screen:
    """`world` is the present. With a `character`, it is for their player alone."""
    return PlayersScreen(Knowledge(past, world, character)) if players else Screen()
