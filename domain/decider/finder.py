"""Turning the names that a GM types into the things that they mean."""

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar, cast

from scarbook.domain.decider.routing import START_ONE
from scarbook.domain.decider.state import Combatant, Fight, Gear
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Blank, Refusal, Way
from scarbook.domain.text.english import MINUS_SIGNS, listed, quoted
from scarbook.domain.text.matching import (
    MOST_LISTED,
    key_of,
    matches,
    not_found,
    only,
    split_number,
)

LONGEST_RANGE = 500
PARTY = "party"
_RANGE = re.compile(rf"(.{{0,80}}[^\d\s])\s*(\d{{1,9}})\s*[{MINUS_SIGNS}]\s*(\d{{1,9}})")

_STATUS = Way("To see who there is", "status")

C = TypeVar("C", bound=Combatant)
G = TypeVar("G", bound=Gear)
T = TypeVar("T")


class Directory(Protocol):
    """The searches that are too wide for `World`. They are used only when a nearer one fails."""

    def combatants(self) -> Sequence[Combatant]: ...

    def fights(self) -> Sequence[Fight]: ...


@dataclass(frozen=True)
class _Known(Generic[T]):
    """Something under the name that it is looked up by."""

    name: str
    thing: T


@dataclass(frozen=True)
class Finder:
    world: World
    directory: Directory
    today: datetime.date
    for_players: bool = False
    left_out: list[str] = field(default_factory=list)
    """Whom the groups that it has looked up have left out."""

    def combatant(self, typed: str) -> Combatant:
        """An exact name, or `@ID`, can be anyone. A part of a name prefers those in play."""
        if typed.startswith("@") and (by_id := self.world.find(Combatant, typed[1:])):
            return by_id
        if self.is_group(typed):
            what = "a range" if self._is_range(typed) else "a group"
            raise Refusal(
                f"{quoted(typed)} is {what}, and only one name fits here. Name one.", code="usage"
            )
        if exact := self.world.named(key_of(typed)):
            return exact
        if aliased := self._aliased(typed):
            return only(typed, aliased)
        if found := matches(typed, self.world.active()):
            return only(typed, found)
        everyone = self.directory.combatants()
        if found := matches(typed, everyone):
            return only(typed, found)
        if found := [each.thing for each in matches(typed, _aliases(everyone))]:
            return only(typed, found)
        names = (each.name for each in everyone)
        if self.for_players:
            raise not_found(typed, names, "Players know no one called")
        raise not_found(
            typed, names, "No one is called", Way("To bring in someone new", "add", Blank("NAME"))
        )

    def among(self, typed: str, likely: Sequence[C]) -> Combatant:
        """As `combatant`, but a part of a name prefers some people."""
        found = [] if typed.startswith("@") else matches(typed, likely)
        return only(typed, found) if found else self.combatant(typed)

    def one(self, cls: type[C], typed: str) -> C:
        """`combatant`, as the game's own type."""
        return cast(C, self.combatant(typed))

    def is_group(self, typed: str) -> bool:
        """Whether it is a range, the party or a faction. Someone who is called so comes first."""
        if key_of(typed) == PARTY:
            return not self.world.named(PARTY) and not matches(typed, self.world.active())
        if self.world.factions.called(typed):
            return not self.world.named(key_of(typed))
        return self._is_range(typed)

    def members(self, typed: str) -> list[Combatant]:
        """All of a group, in play or not."""
        if faction := self.world.factions.called(typed):
            return self.world.find_all(Combatant, faction.members)
        return self._range(typed) if self._is_range(typed) else self._party()

    def group(self, typed: str, fits: Callable[[str], bool] = bool) -> list[str]:
        """The ids for a name or a group. A group has only those in play who fit."""
        if not self.is_group(typed):
            return [self.combatant(typed).id]
        members = self.members(typed)
        if not self._is_range(typed):  # The party is not reminded of its losses for ever.
            members = [e for e in members if e.active or e.left_in == self.world.table.sessions]
        chosen = {each.id: each.active and fits(each.id) for each in members}
        self.left_out.extend(who for who, is_in in chosen.items() if not is_in)
        return [who for who, is_in in chosen.items() if is_in]

    def everyone(self, names: Sequence[str], fits: Callable[[str], bool] = bool) -> tuple[str, ...]:
        """The same for several names. Someone who is also named alone is no part of a group."""
        alone = {typed: self.group(typed) for typed in names if not self.is_group(typed)}
        named = {ids[0] for ids in alone.values()}
        found = [
            who
            for typed in names
            for who in alone.get(typed) or [w for w in self.group(typed, fits) if w not in named]
        ]
        self.check_anyone(found, names)
        return tuple(found)

    @staticmethod
    def check_anyone(found: Sequence[object], names: Sequence[str]) -> None:
        if names and not found:
            raise Refusal(
                f"No one in {listed(map(quoted, names))} is left for that: each is dead, retired "
                "or out of the fight.",
                _STATUS,
            )

    def gear(self, owner: Combatant, typed: str, among: Sequence[G]) -> G:
        """A piece of gear. A destroyed one is meant only if no other fits as well."""
        found = matches(typed, among)
        if not found:
            way = Way("To see what they have", "status", owner.name)
            raise not_found(typed, (each.name for each in among), f"{owner.name} has no", way)
        whole = [each for each in found if not each.destroyed]
        return only(typed, whole or list({key_of(each.name): each for each in found}.values()))

    def fight(self, typed: str) -> Fight:
        """A fight by `@ID`, number or name. Of namesakes, the one that has not ended."""
        if typed.startswith("@") and (by_id := self.world.find(Fight, typed[1:])):
            return by_id
        fights = self.directory.fights()
        if not fights:
            raise Refusal("There has been no fight yet.", START_ONE, code="unknown_name")
        if found := _fight_called(typed, fights):
            return found
        raise not_found(
            typed, (f.title for f in fights), "No fight is called", Way("To list them", "fights")
        )

    def open_fight(self, typed: str) -> Fight:
        """As `fight`, but an open one comes first."""
        return _fight_called(typed, self.world.open_fights) or self.fight(typed)

    def paused_fight(self, typed: str) -> Fight:
        """As `fight`, but the ended ones are read only if no paused one fits."""
        paused = cast("list[Fight]", self.world.search(Fight.kind, "paused", True))
        return _fight_called(typed, paused) or self.fight(typed)

    def _aliased(self, typed: str) -> list[Combatant]:
        """Those in play whom players know by just this name."""
        key, aliases = key_of(typed), _aliases(self.world.active())
        return [e.thing for e in aliases if e.name == typed or (key and key_of(e.name) == key)]

    def _party(self) -> list[Combatant]:
        if party := [each for each in self.world.everyone("party") if not each.template]:
            return party
        raise Refusal(
            "There is no party yet.",
            Way("To begin one", "add", Blank("NAME"), pc=True),
            code="unknown_name",
        )

    def _is_range(self, typed: str) -> bool:
        """Whether it is a range, rather than a name such as "Unit 7-9" typed out in full."""
        if not _RANGE.fullmatch(typed):
            return False
        namesake = self.world.named(key_of(typed))
        return not (namesake and _RANGE.fullmatch(namesake.name))

    def _range(self, typed: str) -> list[Combatant]:
        found = _RANGE.fullmatch(typed)
        assert found
        stem, first, last = found[1], int(found[2]), int(found[3])
        if not 0 <= last - first < LONGEST_RANGE:
            raise Refusal(
                f"{quoted(typed)} is not a range of 1 to {LONGEST_RANGE} combatants. "
                "Write the lower number first, as in thug1-3.",
                code="usage",
            )
        series, members = self._series(stem, first), []
        for number in range(first, last + 1):
            if not (member := series(number)):
                raise Refusal(
                    f"The range {quoted(typed)} includes {stem} {number}, and no one is called "
                    "that.",
                    _STATUS,
                    code="unknown_name",
                )
            members.append(member)
        return members

    def _series(self, stem: str, first: int) -> Callable[[int], Combatant | None]:
        """Who has each number. The first decides the series: `goblin1-3` may be Cave Goblins."""
        typed = f"{stem}{first}"
        named: Callable[[str], Combatant | None] = self.world.named
        try:
            leader = self.combatant(typed)
        except Refusal as refusal:
            if refusal.code != "unknown_name":
                raise
            return lambda number: None
        name = leader.name
        if leader.alias and not matches(typed, [leader]):
            aliases = {key_of(e.name): e.thing for e in _aliases(self.directory.combatants())}
            name, named = leader.alias, aliases.get
        series, _ = split_number(name) or (stem, first)
        return lambda number: named(key_of(f"{series}{number}"))


def _aliases(combatants: Iterable[Combatant]) -> list[_Known[Combatant]]:
    return [_Known(each.alias, each) for each in combatants if each.alias]


def _fight_called(typed: str, fights: Sequence[Fight]) -> Fight | None:
    """By number, else by title. Namesakes are never guessed between."""
    known = [_Known(each.title, each) for each in sorted(fights, key=lambda each: each.number)]
    found = [each for each in known if str(each.thing.number) == typed] or matches(typed, known)
    if len({key_of(each.name) for each in found}) == 1:
        found = [each for each in found if each.thing.state != "ended"] or found
    if len(found) > 1:
        choices = [f"{each.name} ({each.thing.number})" for each in found[-MOST_LISTED:]]
        earlier = ["an earlier one"] if len(found) > MOST_LISTED else []
        raise Refusal(
            f"{quoted(typed)} could be {listed([*choices, *earlier], 'or')}. Give its number.",
            code="ambiguous_name",
        )
    return found[0].thing if found else None
