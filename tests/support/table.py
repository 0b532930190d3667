"""Given, when, then: the rules alone, with no store."""

import datetime

import pytest

from scarbook.app import Refusal
from scarbook.app.games import find_game
from scarbook.app.rulings.make import routed
from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.state import Combatant, Fight, Routing
from scarbook.domain.decider.world import World
from scarbook.domain.evolve import evolve
from scarbook.domain.shared.fight_facts import FightJoined, FightStarted
from scarbook.domain.shared.groups import resolve_names
from scarbook.grammar.words import split_line
from support.games import terminal_catalogue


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


class Table:
    """Commands are written as a GM types them."""

    def __init__(self, system="chopwood", seed=1):
        self.world = World(find_game(system).rules)
        self.seed, self.number, self.facts = seed, 0, ()
        self._catalogue = terminal_catalogue(system)
        self._finder = Finder(self.world, self, datetime.date(2026, 1, 1))

    @property
    def fight(self):
        return self.world.open_fights[-1] if self.world.open_fights else None

    def fight_named_in(self, line):
        return self._catalogue.parse(split_line(line)).instruction().fight

    def finder(self, line, routing):
        """One that knows whose ruling a line is, and which fight it names."""
        return routed(self._finder, routing, self.fight_named_in(line))

    def combatants(self):
        return [each for each in self.world.changed.values() if isinstance(each, Combatant)]

    def fights(self):
        return [each for each in self.world.changed.values() if isinstance(each, Fight)]

    def parse(self, line):
        return self._catalogue.parse(split_line(line)).instruction().command

    def command(self, line, gm="GM"):
        return resolve_names(self.parse(line), self.finder(line, Routing(gm=gm)))

    def given(self, *lines):
        for line in lines:
            self.when(line)

    def when(self, line, gm="GM"):
        number, world = self.number + 1, self.finder(line, Routing(gm=gm)).world
        decision = decide(world, self.command(line, gm), number, RulingDice(self.seed, number))
        self.number, self.facts = number, decision.facts
        evolve(self.world, *decision)

    def then(self, *expected, ignoring=(FightStarted, FightJoined)):
        """Exactly these facts, in this order."""
        names = {each.id: each.name for each in self.combatants()}
        facts = [fact for fact in self.facts if not isinstance(fact, ignoring)]
        message = "\n".join(["expected", *map(repr, expected), "got", *map(repr, facts)])
        assert len(facts) == len(expected), message
        assert all(e.matches(f, names) for e, f in zip(expected, facts, strict=True)), message

    def refuses(self, line, because, gm="GM"):
        with pytest.raises(Refusal, match=because):
            self.when(line, gm)

    def __getitem__(self, name):
        return self._finder.combatant(name)
