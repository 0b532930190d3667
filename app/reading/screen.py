"""The GM's screen: the one place where secrets are taken out, before anything is rendered.

It works on models by the roles of their fields, so a new fact or a new output is covered without
a line here.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeVar

from scarbook.app.reading.secret_names import SecretNames
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.messages import Entity, Model, Role, fields_with
from scarbook.domain.decider.state import Combatant, Fight, Table
from scarbook.domain.decider.world import World
from scarbook.domain.history.revisions import MAIN
from scarbook.domain.shared.combatants import CombatantAdded, CombatantRenamed
from scarbook.domain.shared.secrecy import CombatantRevealed
from scarbook.domain.text.matching import key_of
from scarbook.projections.sql.state import StoredState
from scarbook.projections.views.masked import MASKED

M = TypeVar("M", bound=Model)

SOMEONE = "?"
"""The id that stands for a combatant whom the reader may not see."""
UNKNOWN_NAME = "Someone"


class Asked(NamedTuple):
    people: tuple[str, ...]
    fights: tuple[str, ...]
    texts: tuple[str, ...]


class Screen:
    """The GM's side of the screen, where nothing is hidden."""

    def show(self, model: M) -> M | None:
        """The model as this reader may see it, or None if they may not see it at all."""
        return model

    def name(self, combatant: Combatant) -> str | None:
        """That which `show` would give them, with less work."""
        return combatant.name

    def text(self, text: str) -> str:
        return text

    def branch(self, name: str) -> str:
        """Empty for one whose name this reader may not know."""
        return name

    def sees_fight(self, id: str) -> bool:
        return True

    def finder(self, finder: Finder) -> Finder:
        """One that knows only what this reader may see. So it suggests nothing else either."""
        return finder


class PlayersScreen(Screen):
    """Hides what is secret now, in the past too. So `reveal` opens a combatant's whole history."""

    def __init__(self, present: World, state: StoredState) -> None:
        self._present = present
        self._state = state
        self._texts: dict[str, str] = {}
        self._fights: dict[str, bool] = {}
        self._people: set[str] = set()

    def afresh(self) -> "PlayersScreen":
        """The same screen, but it has been asked nothing yet."""
        screen = PlayersScreen(self._present, self._state)
        screen.secret_names = self.secret_names
        return screen

    def asked(self, also: Iterable[str]) -> Asked:
        """What it has been asked about, and `also` some people."""
        return Asked((*self._people.union(also),), (*self._fights,), (*self._texts,))

    def name(self, combatant: Combatant) -> str | None:
        present = self._visible(combatant.id)
        return (present.alias or combatant.name) if present else None

    def show(self, model: M) -> M | None:
        if model.gm_only or (seen := model.seen(self._visible)) is None:
            return None
        model = seen
        subject = model.id if isinstance(model, Combatant) else vars(model).get("who")
        if isinstance(model, Table):
            return model.with_fights(self.sees_fight)
        if subject is None:
            fight = model.id if isinstance(model, Fight) else vars(model).get("fight")
            return self._copy(model, npc=False) if not fight or self.sees_fight(fight) else None
        combatant = self._visible(subject)
        names_them = isinstance(model, CombatantRenamed | CombatantRevealed)
        if combatant is None or (combatant.alias and names_them):
            return None
        shown = self._copy(model, npc=not combatant.pc)
        if isinstance(model, Combatant | CombatantAdded):
            shown = shown.but(name=combatant.alias or model.name, alias=None, hidden=False)
        return shown.but(former_names=()) if isinstance(model, Combatant) else shown

    def text(self, text: str) -> str:
        if text not in self._texts:
            self._texts[text] = self.secret_names.masked(text)
        return self._texts[text]

    def branch(self, name: str) -> str:
        return name if name == MAIN else ""

    def sees_fight(self, id: str) -> bool:
        """One among the hidden is hidden."""
        if id not in self._fights:
            fight = self._present.find(Fight, id)
            self._fights[id] = fight is not None and bool(
                (fight.first_of_party and self._visible(fight.first_of_party))
                or any(self._visible(each.who) for each in self._present.members(id))
            )
        return self._fights[id]

    def finder(self, finder: Finder) -> Finder:
        seen = _SeenState(self, finder, self._state)
        world = World(finder.world.game, seen)
        return replace(finder, world=world, directory=seen, for_players=True)

    def _visible(self, who: str) -> Combatant | None:
        self._people.add(who)
        combatant = self._present.find(Combatant, who)
        return None if not combatant or combatant.hidden or combatant.template else combatant

    def _copy(self, model: M, *, npc: bool) -> M:
        values, changes = vars(model), dict[str, Any]()
        for name, role in _screened_fields(type(model)):
            if (value := values[name]) is None:
                continue
            if role is Role.WHO:
                shown: object = self._refer(value)
            elif role is Role.SECRET:
                shown = MASKED if npc else value
            else:
                shown = value and self._value(value, npc=npc)
            if shown != value:
                changes[name] = shown
        return model.but(**changes) if changes else model

    def _refer(self, who: str | tuple[str, ...]) -> str | tuple[str, ...]:
        if isinstance(who, tuple):
            return tuple(filter(self._visible, who))
        return who if self._visible(who) else SOMEONE

    def _value(self, value: object, *, npc: bool) -> object:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, Model):
            whole = value.gm_only or "who" in vars(value)
            return self.show(value) if whole else self._copy(value, npc=npc)
        if isinstance(value, tuple):
            shown = ((item, self._value(item, npc=npc)) for item in value)
            return tuple(new for old, new in shown if new is not None or old is None)
        return value

    @cached_property
    def secret_names(self) -> SecretNames:
        def is_public(name: str) -> bool:
            found = self._present.named(key_of(name))
            return found is not None and not found.secret and not found.template

        return SecretNames(self._state.secrets(), is_public)


@cache
def _screened_fields(cls: type[Model]) -> list[tuple[str, Role | None]]:
    """Those that could hold a secret, with their roles."""
    roles = {name: role for role in (Role.SECRET, Role.WHO) for name in fields_with(cls, role)}
    safe = {*fields_with(cls, Role.FIXED), *fields_with(cls, Role.ID)}
    return [
        (name, roles.get(name))
        for name, field in cls.model_fields.items()
        if name not in safe and (name in roles or field.annotation not in (bool, int))
    ]


class _SeenState:
    """One moment as the players see it: the domain's `Source` and `Directory`."""

    def __init__(self, screen: PlayersScreen, whole: Finder, present: StoredState) -> None:
        self._show = screen.show
        self._whole = whole
        self._present = present

    def load(self, kind: str, id: str) -> Entity | None:
        found = self._whole.world.load(kind, id)
        return self._show(found) if found else None

    def named(self, key: str) -> Combatant | None:
        """Two may share an alias, and then it names neither exactly."""
        world = self._whole.world
        aliased = (
            each for each in self._present.secrets() if each.alias and key_of(each.alias) == key
        )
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
        return [shown for each in models if each and (shown := self._show(each))]


def screen_for(world: World, state: StoredState, *, players: bool) -> Screen:
    return PlayersScreen(world, state) if players else Screen()


def screen_of(work: Transaction, world: World, *, players: bool) -> Screen:
    """`world` is the present."""
    return screen_for(world, work.state(), players=players)
