"""`add`, `edit` and rosters. Their options differ from file to file, and their topics never."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import ConfigDict

from scarbook.games import kit
from scarbook.games.files.rules.body import Body
from scarbook.games.files.rules.book.book import Book
from scarbook.games.files.rules.sheet import check_given, given_of
from scarbook.games.files.rules.state import Character
from scarbook.games.kit.text import MINUS_SIGNS, capital


class _Numbers(kit.Model):
    """Each stat or pool that is given is one more field, with _ for the hyphens of its key.

    A pool may be a pair, as a sheet has 5/6: what it holds, and its maximum.
    """

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, int | tuple[int, int] | None]

    def _fill(self, draft: kit.Draft, who: str, like: str | None) -> None:
        body, extra = Body(draft, who), (self.model_extra or {}).items()
        typed = {key.replace("_", "-"): value for key, value in extra if value is not None}
        pairs = {key: value for key, value in typed.items() if isinstance(value, tuple)}
        given = {key: _given(body.book, key, value) for key, value in typed.items()}
        for key, value in given.items():
            check_given(body.book, key, value)
        if given or like or not (body.who.stats or body.who.pools or body.who.rows):
            body.fill(given_of(draft.world.get(Character, like or who)) | given)
        for key, (now, most) in pairs.items():
            gauge = body.who.pool(key)
            if gauge.most != most or body.set(key, now) != now:
                limit = f"Its maximum is {gauge.most}" if gauge.most else "It has no maximum"
                raise kit.Refusal(f"{capital(gauge.title)} can't be {now} of {most}. {limit}.")


def _given(book: Book, key: str, value: int | tuple[int, int]) -> int:
    if isinstance(value, int):
        return value
    if key not in book.pools:
        raise kit.Refusal(f"Only a pool can be {value[0]} of {value[1]}. Give one number.")
    return value[book.pools[key].starts_full]


class Add(kit.AddCombatants, _Numbers):
    """Add a combatant, with the file's defaults for whatever is not given."""

    topic = "file.add"

    def equip(self, draft: kit.Draft, who: str) -> None:
        self._fill(draft, who, self.like)


class Edit(kit.EditCombatant, _Numbers):
    """Change a combatant. Their wounds stay."""

    topic = "file.edit"

    def refit(self, draft: kit.Draft) -> None:
        self._fill(draft, self.who, self.like)


class _Recruit(kit.Recruit):
    add: Add
    gear: tuple[()] = ()


class ImportCharacters(kit.ImportRoster):
    """Add those of a roster who are new, and prepare its new encounters."""

    topic = "file.import_roster"
    add = Add
    columns: ClassVar[tuple[kit.Column, ...]] = kit.SHARED_COLUMNS
    recruits: tuple[_Recruit, ...]


class FileSheet(kit.Sheet):
    """It has one file's stats and columns, over the commands that all files share."""

    def __init__(self, book: Book) -> None:
        full = (key for key, each in book.pools.items() if each.starts_full and not each.is_part)
        self.stats = [_stat(book, key) for key in dict.fromkeys((*full, *book.stats, *book.pools))]
        self.system, self.gear, self.messages = "file", (), ()
        self.add, self.edit = Add, Edit

        class Roster(ImportCharacters):
            columns: ClassVar = (*kit.SHARED_COLUMNS, *map(self.column, self.stats))

        self.roster = Roster

    def column(self, stat: kit.Stat[Any]) -> kit.Column:
        return replace(super().column(stat), read=_number_or_pair)

    def held(self, who: kit.Combatant) -> kit.Values:
        """Only what the GM gave, so that the rest goes on following its formula."""
        assert isinstance(who, Character)
        given = given_of(who)
        return {each.key: given.get(each.options[0]) for each in self.stats}


def _stat(book: Book, key: str) -> kit.Stat[Any]:
    own, pool = book.stats.get(key) or book.pools[key], book.pools.get(key)
    usual = book.stats[key].default if not pool else pool.most if pool.starts_full else None
    what = "Its maximum." if pool and pool.starts_full else "What it holds." if pool else ""
    return kit.Stat(
        key.replace("-", "_"),
        kit.Kind(int, _signed, "N"),
        None,
        help=f"{capital(own.title)}. {what} By default {usual.text if usual else 0}.".replace(
            "  ", " "
        ),
        label=capital(own.title),
        options=(key,),
        spellings=tuple(dict.fromkeys(_spellings(key, own.title.lower()))),
    )


def _number_or_pair(text: str) -> int | tuple[int, int]:
    now, *most = (_signed(each.strip()) for each in re.split(r"/| of ", text, maxsplit=1))
    return (now, most[0]) if most else now


def _signed(text: str) -> int:
    """As a sheet has a bonus: +2, or -1."""
    sign = -1 if text[:1] in MINUS_SIGNS and text else 1
    return sign * kit.whole_number(text[1:].strip() if sign < 0 else text.removeprefix("+"))


def _spellings(*words: str) -> Iterator[str]:
    """Each as it is, and as Americans and Britons spell it."""
    for word in words:
        american = word.replace("armour", "armor").replace("defence", "defense")
        yield from (
            word,
            american,
            american.replace("armor", "armour").replace("defense", "defence"),
        )
