"""Given, when, then: the rules alone, with no store."""

import datetime
from functools import cache

import pytest

from scarbook.app import Refusal
from scarbook.app.games import load_rules
from scarbook.cli.grammar.catalogue import catalogue_of
from scarbook.cli.grammar.words import split_line
from scarbook.cli.running.shell import Shell
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.decider.draft import decide, evolve
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.shared.fights import FightJoined, FightStarted


class Like:
    """Matches a fact of a class that has these values. Combatants are given by name."""

    def __init__(self, cls, **values):
        self.cls, self.values = cls, values

    def matches(self, fact, names):
        def plain(value):
            return names.get(value, value) if isinstance(value, str) else value

        return type(fact) is self.cls and all(
            plain(getattr(fact, field)) == value for field, value in self.values.items()
        )

    def __repr__(self):
        return f"{self.cls.__name__}({self.values})"


@cache
def _shell(system):
    shell = Shell()
    shell._catalogue = catalogue_of(system)
    return shell


class Table:
    """Commands are written as a GM types them."""

    def __init__(self, system="chopwood", seed=1):
        self.world = World(load_rules(system))
        self.seed, self.number, self.facts = seed, 0, ()
        self._shell = _shell(system)
        self._finder = Finder(self.world, self, datetime.date(2026, 1, 1))

    def combatants(self):
        return [each for each in self.world.changed.values() if isinstance(each, Combatant)]

    def fights(self):
        return [each for each in self.world.changed.values() if isinstance(each, Fight)]

    def parse(self, line):
        return self._shell.parse_ruling(split_line(line)).command

    def command(self, line):
        return self.parse(line).resolve(self._finder)

    def given(self, *lines):
        for line in lines:
            self.when(line)

    def when(self, line):
        number = self.number + 1
        self.facts = decide(self.world, self.command(line), number, RulingDice(self.seed, number))
        self.number = number
        evolve(self.world, self.facts)

    def then(self, *expected, ignoring=(FightStarted, FightJoined)):
        """Exactly these facts, in this order."""
        names = {each.id: each.name for each in self.combatants()}
        facts = [fact for fact in self.facts if not isinstance(fact, ignoring)]
        message = "\n".join(["expected", *map(repr, expected), "got", *map(repr, facts)])
        assert len(facts) == len(expected), message
        assert all(e.matches(f, names) for e, f in zip(expected, facts, strict=True)), message

    def refuses(self, line, because):
        with pytest.raises(Refusal, match=because):
            self.when(line)

    def __getitem__(self, name):
        return self._finder.combatant(name)
