"""Turning the names that a GM types into the things that they mean."""

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar, cast

from scarbook.domain.decider.state import Combatant, Fight, Gear
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import quoted
from scarbook.domain.text.matching import key_of, matches, not_found, only, pick

LONGEST_RANGE = 500
_RANGE = re.compile(r"(.{0,80}[^\d\s])\s*(\d{1,9})\s*[-–]\s*(\d{1,9})")

C = TypeVar("C", bound=Combatant)
G = TypeVar("G", bound=Gear)


class Directory(Protocol):
    """The searches that are too wide for `World`. They are used only when a nearer one fails."""

    def combatants(self) -> Sequence[Combatant]: ...

    def fights(self) -> Sequence[Fight]: ...


@dataclass(frozen=True)
class _Titled:
    name: str
    fight: Fight


@dataclass(frozen=True)
class Finder:
    world: World
    directory: Directory
    today: datetime.date
    for_players: bool = False

    def combatant(self, typed: str) -> Combatant:
        """An exact name, or `@ID`, can be anyone. A part of a name prefers those in play."""
        if typed.startswith("@") and (by_id := self.world.find(Combatant, typed[1:])):
            return by_id
        if self._is_range(typed):
            raise Refusal(
                f"{quoted(typed)} is a range, and only one name fits here. Name one.", code="usage"
            )
        if exact := self.world.named(key_of(typed)):
            return exact
        if found := matches(typed, self.world.active()):
            return only(typed, found)
        everyone = self.directory.combatants()
        if found := matches(typed, everyone):
            return only(typed, found)
        names = (each.name for each in everyone)
        if self.for_players:
            raise not_found(typed, names, "Players know no one called")
        raise not_found(typed, names, "No one is called", "`add NAME` brings in someone new.")

    def one(self, cls: type[C], typed: str) -> C:
        """`combatant`, as the game's own type."""
        return cast(C, self.combatant(typed))

    def everyone(self, names: Iterable[str]) -> tuple[str, ...]:
        """The ids for some names, among which `thug1-3` is three of them."""
        return tuple(each.id for typed in names for each in self._expand(typed))

    def gear(self, owner: Combatant, typed: str, among: Sequence[G]) -> G:
        """A piece of gear. A destroyed one is meant only if no other fits as well."""
        found = matches(typed, among)
        if not found:
            way_out = f'`status "{owner.name}"` lists what they have.'
            raise not_found(typed, (each.name for each in among), f"{owner.name} has no", way_out)
        whole = [each for each in found if not each.destroyed]
        return only(typed, whole or list({key_of(each.name): each for each in found}.values()))

    def fight(self, typed: str, shown: Callable[[str], str] = str) -> Fight:
        """A fight by `@ID`, number or name. Of namesakes, a paused one, else the latest.

        `shown` gives a title as the reader knows it, since a refusal lists titles.
        """
        if typed.startswith("@") and (by_id := self.world.find(Fight, typed[1:])):
            return by_id
        fights = self.directory.fights()
        if not fights:
            raise Refusal(
                "There has been no fight yet. Start one with `fight NAME WHO vs WHO`.",
                code="unknown_name",
            )
        if numbered := [fight for fight in fights if str(fight.number) == typed]:
            return numbered[0]
        ranked = sorted(fights, key=lambda fight: fight.state == "paused")
        titled = {key_of(shown(each.title)): _Titled(shown(each.title), each) for each in ranked}
        return pick(typed, list(titled.values()), "`fights` lists no fight called").fight

    def _is_range(self, typed: str) -> bool:
        """Whether it is a range, rather than a name such as "Unit 7-9" typed out in full."""
        if not _RANGE.fullmatch(typed):
            return False
        namesake = self.world.named(key_of(typed))
        return not (namesake and _RANGE.fullmatch(namesake.name))

    def _expand(self, typed: str) -> list[Combatant]:
        found = _RANGE.fullmatch(typed)
        if not found or not self._is_range(typed):
            return [self.combatant(typed)]
        stem, first, last = found[1], int(found[2]), int(found[3])
        if not 0 <= last - first < LONGEST_RANGE:
            raise Refusal(
                f"{quoted(typed)} is not a range of 1 to {LONGEST_RANGE} combatants. "
                "Write the lower number first, as in thug1-3.",
                code="usage",
            )
        members = []
        for number in range(first, last + 1):
            if not (member := self.world.named(key_of(f"{stem}{number}"))):
                raise Refusal(
                    f"The range {quoted(typed)} includes {stem} {number}, and no one is called "
                    "that. `status` lists who there is.",
                    code="unknown_name",
                )
            members.append(member)
        return members
