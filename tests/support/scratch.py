"""The history model's oracle: play a list of rulings from nothing, with no store and no history."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import select

from scarbook.app import Refusal, as_json
from scarbook.domain.decider.commands import decide
from scarbook.domain.decider.dice import RulingDice
from scarbook.domain.decider.state import Combatant, Routing
from scarbook.domain.evolve import evolve
from scarbook.projections.sql import tables
from support.table import Table


@dataclass(frozen=True)
class Played:
    number: int
    command: object
    dice: dict = field(default_factory=dict)
    routing: Routing = field(default_factory=lambda: Routing(gm="GM"))
    facts: tuple = ()


class Step(NamedTuple):
    given: Played
    survivor: Played | None
    world: object
    """As it is afterwards."""


def _adopt(world, other):
    for entity in other.changed.values():
        (world.put_named if isinstance(entity, Combatant) else world.put)(entity)


class Oracle:
    """It remembers the last list that it played, and goes on from where the next one differs."""

    def __init__(self, system, seed):
        self._system, self._seed, self._steps = system, seed, []

    def play(self, rulings):
        """The table at the end, and the rulings that were possible, with their dice and facts."""
        pairs = zip(rulings, self._steps, strict=False)
        steps = [step for _, step in takewhile(lambda pair: pair[0] in pair[1][:2], pairs)]
        table = Table(self._system, self._seed)
        if steps:
            _adopt(table.world, steps[-1].world)
        for ruling in rulings[len(steps) :]:
            survivor, after = self._rule(table.world, ruling), Table(self._system).world
            _adopt(after, table.world)
            steps.append(Step(ruling, survivor, after))
            self._steps = steps
        return table, [step.survivor for step in steps if step.survivor]

    def _rule(self, world, ruling):
        dice = RulingDice(self._seed, ruling.number, ruling.dice)
        try:
            facts, routing = decide(world.fork(ruling.routing), ruling.command, ruling.number, dice)
            if ruling.facts:
                ruling.command.check_is_as_meant(ruling.facts, facts)
        except Refusal:
            return None
        evolve(world, facts, routing)
        return replace(ruling, dice=dice.record, facts=facts, routing=routing)


def play_from_scratch(system, seed, rulings):
    return Oracle(system, seed).play(rulings)


def surviving(campaign):
    """The commands that stand, with their dice, and none of what came of them."""
    with campaign.sitting.storage.reading() as work:
        headers = [work.log.revision(each.revision).header for each in work.timeline.places()]
        decode = work.log.codec.decode_command
        return [Played(h.number, decode(h.command), h.dice, h.routing) for h in headers]


def bodies(campaign, among=""):
    """Everyone's wounds and gear, without the ids that a merge changes."""
    everyone = as_json(campaign.status(all=True))["combatants"]
    return {
        each["name"]: re.sub(r"'id': '[^']*'", "", repr(each))
        for each in everyone
        if each["name"].startswith(among)
    }


def assert_same(campaign, table, rulings):
    """The campaign's rulings and state are those of play from scratch."""
    with campaign.read() as reader:
        standing = [(each.ruling, each.facts) for each in reader.log()]
    assert standing == [(each.number, each.facts) for each in rulings]
    with campaign.sitting.storage.reading() as work:
        state = work.state()
        assert list(state.combatants()) == table.combatants()
        assert list(state.fights()) == table.fights()
        assert work.world().table == table.world.table
        for fight in table.fights():
            assert work.world().members(fight.id) == table.world.members(fight.id)


def projection_rows(campaign):
    """Every row of every projection, past ones included."""
    with campaign.sitting.storage.reading() as work:
        return {
            name: sorted(map(repr, work.connection.execute(select(table)).all()))
            for name, table in tables.metadata.tables.items()
        }


def log_rows(campaign):
    with campaign.sitting.storage.reading() as work:
        return list(work.log.rows())
