"""Reading a game file's actions and tables, which can lead to each other."""

import re
from collections.abc import Collection
from itertools import pairwise

from scarbook.games import kit
from scarbook.games.files.rules.book import book
from scarbook.games.files.rules.book.book import HOOKS, NUMBERS
from scarbook.games.files.rules.book.sheet_reader import SheetReader
from scarbook.games.files.rules.book.source import Node
from scarbook.games.files.rules.book.steps import (
    CHOSEN,
    Vocabulary,
    checked_text,
    key,
    read_step,
    variables_in,
)
from scarbook.games.files.rules.book.values import (
    OWN_WORDS,
    RESULTS,
    check_free,
    formula_at,
    name_at,
    range_at,
    text_at,
)
from scarbook.games.kit.text import capital, counted

_TAKES = (*NUMBERS, "part", "part?", "pool", "pool?", "text")
_ACTION_KEYS = ["steps", "takes", "choices", "words", "needs", "unless", "says", "title", "help"]
_ACTION_KEYS += ["blow", "players", "hidden", "recap"]


class ActionReader:
    def __init__(self, root: Node, sheet: SheetReader) -> None:
        self.sheet = sheet
        self.nodes = {
            kind: {
                name_at(root.table(kind), own): root.table(kind).table(own)
                for own in root.table(kind).values
            }
            for kind in ("tables", "actions")
        }
        self.actions = {own: self._action(own, node) for own, node in self.nodes["actions"].items()}
        self.tables = {own: self._table(own, node) for own, node in self.nodes["tables"].items()}
        self._check_leads()

    def _vocabulary(
        self, lines: Collection[str], takes: Collection[str], words: Collection[str]
    ) -> Vocabulary:
        takes = [each.rstrip("?") for each in takes]
        chosen, numbers = ([each for each in takes if each in kind] for kind in (CHOSEN, NUMBERS))
        ends = ("", ".max", ".armour", *(f"-is-{each}" for each in self.sheet.pools))
        of_chosen = (f"{each}{end}" for each in chosen for end in ends)
        own = {e for line in lines for e in variables_in(line)} - self.sheet.taken - OWN_WORDS
        own = {each for each in own if not re.fullmatch(kit.TERM, each)} | {*numbers, *RESULTS}
        kinds = {
            "pool": [*self.sheet.pools, *chosen],
            "condition": self.sheet.conditions,
            "cause": book.ENDINGS,
            "slots": self.sheet.slots,
            "table": self.nodes["tables"],
            "action": self.nodes["actions"],
            "variable": own,
            "blank": [*chosen, *["text"] * ("text" in takes)],
        }
        return Vocabulary({*self.sheet.of_anyone, *own, *words, *of_chosen}, kinds)

    def _takes(self, node: Node) -> tuple[list[str], list[str]]:
        """What an action takes, and the parts or pools among which it may choose."""
        takes = node.words("takes", _TAKES)
        chosen = [each for each in takes if each.startswith(CHOSEN)]
        if takes != sorted(takes, key=lambda e: max(_TAKES.index(e), 2)) or chosen[1:]:
            raise node.mistake("takes", "It may have numbers, then one part or pool, then text.")
        if not chosen:
            if "choices" in node.values:
                raise node.mistake("choices", 'They are for an action that takes a "pool".')
            return takes, []
        kind = chosen[0].rstrip("?")
        if not (
            keys := [e for e, pool in self.sheet.pools.items() if pool.is_part == (kind == "part")]
        ):
            raise node.mistake("takes", f"The file has no [{kind}s] to choose from.")
        if chosen != [kind] and "text" in takes:
            raise node.mistake("takes", f'Before text, a {kind} must be given. Write "{kind}".')
        if "part?" in takes and "choices" in node.values:
            raise node.mistake("choices", "A part that is rolled for could be any of them.")
        if "part?" in takes and not any(each.faces for each in self.sheet.pools.values()):
            raise node.mistake("takes", "No part has `faces`, so none could be rolled for.")
        return takes, node.words("choices", keys) or keys

    def _action(self, name: str, node: Node) -> book.Action:
        takes, choices = self._takes(node.only(*_ACTION_KEYS))
        words = [name_at(node, each, "words") for each in node.words("words")]
        for at, word in (
            *(("takes", e) for e in takes if e in self.sheet.taken),
            *(("words", e) for e in words),
        ):
            check_free(node, at, word, self.sheet.taken)
        if set(words) & set(NUMBERS):
            raise node.mistake("words", "That is a number, which belongs in `takes`.")
        names = self._vocabulary(node.lines("steps"), takes, words)
        with node.at("says"):
            says = node.get("says", "")
            says = says and checked_text(says, [each.rstrip("?") for each in takes])
        if node.get("recap", False) and not says:
            raise node.mistake("recap", "A recap tells what it `says`, so give it that too.")
        title = text_at(node, "title", capital(name.replace("-", " ")))
        return book.Action(
            title=title,
            help=text_at(node, "help", f"{title}.", prose=True),
            takes=tuple(takes),
            choices=tuple(choices),
            unless=text_at(node, "unless", "", prose=True),
            words=tuple(words),
            says=says,
            needs=formula_at(node, "needs", self.sheet.of_anyone - {"effects"}),
            steps=_steps(node, "steps", names),
            recap=node.get("recap", False),
            blow=node.get("blow", False),
            players=node.get("players", False),
            hidden=node.get("hidden", False) or name in HOOKS,
        )

    def _table(self, name: str, node: Node) -> book.Table:
        """Its steps go on in the action that leads to it, so they may name what any action has."""
        spans = {range_at(node, e, e): e for e in node.values if e not in ("title", "dice")}
        ordered = sorted(spans, key=min)
        if not spans:
            raise node.mistake("", """Give it a row, such as 1-3 = "say 'Only a scratch'".""")
        for one, other in pairwise(ordered):
            if one.stop != other.start:
                raise node.mistake(
                    spans[other], f"The row before ends at {one[-1]}. Begin at {one.stop}."
                )
        actions = self.nodes["actions"].values()
        lines = [e for each in actions for e in each.lines("steps")]
        lines += (line for row in spans.values() for line in node.lines(row))
        takes, words = (
            {e for each in actions for e in each.words(of)} for of in ("takes", "words")
        )
        names = self._vocabulary(lines, takes, set(map(key, words)))
        return book.Table(
            title=text_at(node, "title", name.replace("-", " ")),
            dice=formula_at(node, "dice", names.values, dice=True),
            rows=tuple((span, _steps(node, spans[span], names)) for span in ordered),
        )

    def _check_leads(self) -> None:
        """What a `table` or a `run` leaves out, the thing that it leads to must have."""
        own = [(self.nodes["actions"][e], action.steps) for e, action in self.actions.items()]
        own += ((self.nodes["tables"][e], row[1]) for e, t in self.tables.items() for row in t.rows)
        for node, each in ((n, e) for n, steps in own for step in steps for e in step.statements):
            near = f"{each.verb} {each.name}"
            if each.verb == "table" and not (each.amount or self.tables[each.name].dice):
                raise node.mistake(
                    "", f"Give that table `dice`, or write `{near} at NUMBER`.", near
                )
            if each.verb == "run" and (wanted := len(self.actions[each.name].numbers)) != bool(
                each.amount
            ):
                raise node.mistake(
                    "",
                    f"{each.name} takes {counted(wanted, 'number')}. `run` can give it one.",
                    near,
                )


def _steps(node: Node, at: str, names: Vocabulary) -> book.Steps:
    steps = []
    for line in node.lines(at):
        with node.at(at, line):
            steps.append(read_step(line, names))
    return tuple(steps)
