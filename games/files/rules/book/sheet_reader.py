"""Reading what a game file puts on a sheet: its stats, pools, parts, slots and conditions."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise

from scarbook.games import kit
from scarbook.games.files.rules.book import book
from scarbook.games.files.rules.book.formulas import read_formula
from scarbook.games.files.rules.book.source import Node
from scarbook.games.files.rules.book.steps import (
    key,
)
from scarbook.games.files.rules.book.values import (
    ABOUT_ANYONE,
    LARGEST_NUMBER,
    TOP_KEYS,
    check_free,
    formula_at,
    name_at,
    range_at,
    required_formula,
    text_at,
)
from scarbook.games.kit.text import quoted, suggestion

_OPTIONS = {"note", "json", "help", "who", "sheet", *(e.name for e in kit.SHARED_COLUMNS)}
_SHARED_BY_PARTS = ("max", "min", "words", "armour")
_MOST_BOXES = 10


class SheetReader:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.taken = set[str]()
        """The names of the things that a formula can use."""
        self.stats: dict[str, book.Stat] = {}
        self.pools: dict[str, book.Pool] = {}
        for own, node in self._entries("stats", "default"):
            self.stats[own] = self._stat(own, node.only("title", "default", "min", "max", "secret"))
        for own, node in self._entries("pools", "max"):
            self.pools[own] = self._pool(own, node.only("title", "max", "min", "starts", "words"))
        parts: dict[str, Node] = {}
        for own, node in self._entries("parts", "max"):
            parts[own] = _inherited(node.only("title", "faces", "like", *_SHARED_BY_PARTS), parts)
            self._part(own, parts[own])
        self._check_faces()
        self.slots = {own: self._slots(own, node) for own, node in self._entries("slots", "rows")}
        self.conditions = {
            own: _condition(own, node) for own, node in self._entries("conditions", "ends")
        }
        rows = (f"{own}-{n}" for own, e in self.slots.items() for n in range(1, len(e.rows) + 1))
        self.of_anyone = {*self._sheet_names(), *rows, *self.slots, *self.conditions, *ABOUT_ANYONE}

    def _entries(self, section: str, short: str) -> Iterator[tuple[str, Node]]:
        table = self.root.table(section)
        for typed, value in table.values.items():
            if typed in TOP_KEYS and isinstance(value, str | bool):
                raise table.mistake(typed, "Move this line to the top, above the first [section].")
            name = self._claim(table, typed, name_at(table, typed))
            is_field = hasattr(kit.AddCombatants, name.replace("-", "_"))
            if section in ("stats", "pools", "parts") and (
                name in _OPTIONS or is_field or _is_shared(name)
            ):
                raise table.mistake(
                    typed, "`add` has a use of its own for that. Choose another name."
                )
            yield name, table.entry(typed, short)

    def _claim(self, node: Node, at: str, name: str) -> str:
        check_free(node, at, name, self.taken)
        self.taken.add(name)
        return name

    def _sheet_names(self) -> list[str]:
        """Those that have been read so far. So no formula of the sheet can lead back to itself."""
        return [*self.stats, *self.pools, *(f"{each}.max" for each in self.pools)]

    def _stat(self, name: str, node: Node) -> book.Stat:
        least, most = (
            node.get(*each) for each in (("min", -LARGEST_NUMBER), ("max", LARGEST_NUMBER))
        )
        if not -LARGEST_NUMBER <= least <= most <= LARGEST_NUMBER:
            raise node.mistake("max", f"It must be from `min` to {LARGEST_NUMBER:,}.")
        return book.Stat(
            title=text_at(node, "title", name.replace("-", " ")),
            default=formula_at(node, "default", self.stats) or read_formula("0", ()),
            least=least,
            most=most,
            secret=node.get("secret", True),
        )

    def _pool(self, name: str, node: Node) -> book.Pool:
        known = [*self.stats, *(f"{each}.max" for each in self.pools)]
        starts_full = node.words("starts", ("full", "empty")) != ["empty"]
        if not (most := formula_at(node, "max", known)) and starts_full:
            raise node.mistake("", 'Give it a `max`, or else starts = "empty".')
        has_floor, words = node.values.get("min") != "none", node.table("words")
        size = node.values.get("max")
        return book.Pool(
            title=text_at(node, "title", name.replace("-", " ")),
            most=most,
            least=(formula_at(node, "min", [*known, "max"]) or read_formula("0", ()))
            if has_floor
            else None,
            starts_full=starts_full,
            words={
                _word(words, e): required_formula(words, e, [*self.stats, "now", "max"])
                for e in words.values
            },
            boxes=not starts_full and isinstance(size, int) and size <= _MOST_BOXES,
        )

    def _part(self, name: str, node: Node) -> None:
        if armour := formula_at(node, "armour", self.stats):
            self.stats[self._claim(node, "armour", f"{name}-armour")] = book.Stat(
                title=f"{name.replace('-', ' ')} armour",
                default=armour,
                least=0,
                most=LARGEST_NUMBER,
                secret=True,
                of_part=True,
            )
        faces = (
            range_at(node, "faces", str(node.get("faces", "", int)))
            if "faces" in node.values
            else range(0)
        )
        self.pools[name] = replace(self._pool(name, node), is_part=True, faces=faces)

    def _check_faces(self) -> None:
        spans = sorted((each.faces for each in self.pools.values() if each.faces), key=min)
        is_whole = all(one.stop == other.start for one, other in pairwise([range(1), *spans]))
        if not is_whole or (spans and spans[-1][-1] > 1000):
            raise self.root.mistake("parts", "Their `faces` must cover one die, each face once.")

    def _slots(self, name: str, node: Node) -> book.Slots:
        rows = node.only("title", "rows").get("rows", list[object]())
        sizes = tuple(each for each in rows if type(each) is int and 1 <= each <= 20)
        if not 1 <= len(sizes) == len(rows) <= 10:
            raise node.mistake(
                "rows", "Say how many each of up to 10 rows holds, up to 20: [2, 2, 1]."
            )
        for level in range(1, len(sizes) + 1):
            self._claim(node, "", f"{name}-{level}")
        return book.Slots(title=text_at(node, "title", name.replace("-", " ")), rows=sizes)


def _inherited(node: Node, earlier: Mapping[str, Node]) -> Node:
    """With what it leaves out from the part that it is `like`."""
    if not (like := key(node.get("like", ""))):
        return node
    if like not in earlier:
        problem = f"No part above this one is called {quoted(like)}. {suggestion(like, earlier)}"
        raise node.mistake("like", problem.strip())
    shared = {at: e for at, e in earlier[like].values.items() if at in _SHARED_BY_PARTS}
    return replace(node, values=shared | node.values)


def _is_shared(name: str) -> bool:
    fields = {*kit.AddCombatants.model_fields, *kit.EditCombatant.model_fields}
    return name in fields or name.startswith(("model-", "no-"))


def _condition(name: str, node: Node) -> book.Condition:
    node = node.only("title", "ends", "down", "stacks")
    return book.Condition(
        title=text_at(node, "title", name.replace("-", " ")),
        ends=frozenset(node.words("ends", book.ENDINGS)),
        down=node.get("down", False),
        stacks=node.get("stacks", False),
    )


def _word(node: Node, typed: str) -> str:
    with node.at(typed):
        return kit.clean_phrase(typed)
