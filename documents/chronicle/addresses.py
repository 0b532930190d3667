"""Where each thing is in the site. Its files lie side by side, so one link does on every page."""

import re
from collections.abc import Collection, Iterable, Mapping

from scarbook.app import Ruling


def page_of(kind: str, id: str | int | None) -> str:
    """It is named by id and not by title, so that a link which was posted outlasts a rename."""
    return f"{kind}-{re.sub(r'[^a-z0-9]', '-', str(id or 0))}.html"


class Addresses:
    def __init__(self, named: Collection[str], blows: Mapping[str, int | None]) -> None:
        """`named` are those who have a page. `blows` has the ruling that dealt each injury."""
        self._named, self._blows = named, blows
        self._pages: dict[int, str] = {}

    def enter(self, session: int | None, rulings: Iterable[Ruling]) -> None:
        """Each ruling is a step of its fight's replay, or else is listed under its session."""
        for each in rulings:
            home = ("fight", each.fight_id) if each.fight_id else ("session", session)
            self._pages[each.ruling] = page_of(*home)

    def ruling(self, number: int | None) -> str | None:
        return f"{self._pages[number]}#r{number}" if number in self._pages else None

    def link(self, path: str) -> str | None:
        """For a live page's path, which shared templates give. None if there is no such page."""
        match path.strip("/").split("/"):
            case ["combatants", who, "injuries", injury]:
                return self.ruling(self._blows.get(injury)) or self.link(f"/combatants/{who}")
            case ["combatants", who]:
                return page_of("character", who) if who in self._named else None
            case ["fights", fight]:
                return page_of("fight", fight)
            case ["recaps", session]:
                return page_of("session", session)
        raise ValueError(path)
