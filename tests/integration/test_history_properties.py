"""Whatever is done to history, the campaign equals its surviving rulings played from scratch."""

import random
from collections import Counter
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from io import BytesIO

import pytest

from scarbook.app import Campaign, Refusal, as_json
from scarbook.app.chopwood import Duel, Fix, Round
from scarbook.app.commands import Note
from scarbook.app.games import BUILT_IN
from scarbook.app.reading.orders import Orders
from scarbook.app.rulings.roster_preview import read_roster
from scarbook.cli import do
from scarbook.domain.decider.commands import stands
from scarbook.domain.decider.faces import spare_dice
from scarbook.domain.decider.state import Routing
from scarbook.domain.shared.groups import Group, resolve_names
from scarbook.grammar.verbs import WrongUsage
from scarbook.grammar.words import join_words
from scarbook.store.urls import is_url
from support.games import play_of, with_seeds
from support.scratch import (
    Oracle,
    Played,
    assert_same,
    bodies,
    log_rows,
    play_from_scratch,
    projection_rows,
    surviving,
)


@dataclass
class Line:
    """A branch, as a list of rulings and the lists that undo and redo lead to."""

    rulings: list = field(default_factory=list)
    earlier: list = field(default_factory=list)
    later: list = field(default_factory=list)
    from_the_past: bool = False

    def become(self, rulings):
        self.earlier.append(self.rulings)
        self.rulings, self.later = rulings, []


class Machine:
    """Does each thing to a real campaign and to a model made of plain lists."""

    def __init__(self, campaign, seed):
        self.campaign, self.seed = campaign, seed
        self.rng = random.Random(seed)
        self.scratch = Oracle(campaign.system, seed).play
        self.play = play_of(campaign.system)
        self.branches = {"main": Line()}
        self.line = self.branches["main"]
        self.number = 0
        self.log = []
        self.done = Counter()
        for typed in self.play.SETUP:
            self.rule(typed)

    def run(self, steps, weights):
        for _ in range(steps):
            action = self.rng.choices(list(weights), list(weights.values()))[0]
            if self.line.later and self.rng.random() < 0.4:
                action = "redo"  # It is possible so seldom that chance alone would miss it.
            self.done[action] += bool(getattr(self, action)())
            assert_same(self.campaign, *self.scratch(self.line.rulings))
            log = log_rows(self.campaign)
            assert log[: len(self.log)] == self.log, "the log only ever grows"
            self.log = log
        afresh = play_from_scratch(self.campaign.system, self.seed, self.line.rulings)
        assert_same(self.campaign, *afresh)
        live = projection_rows(self.campaign)
        self.campaign.rebuild()
        assert projection_rows(self.campaign) == live

    def attempt(self, before, number, dice, routing, typed=None):
        """A random command after some rulings, and how it plays. None if it is refused."""
        table, _ = self.scratch(before)
        if typed is None:
            at = before[-1].number if before else None
            status = as_json(self.campaign.status(all=True, at=at))
            typed = self.play.random_line(self.rng, status) if before else self.play.SETUP[0]
            if before and self.rng.random() < 0.04:
                roster = self.roster()
                return {"command": roster}, self.played(
                    before, Played(number, roster, dice, routing)
                )
        try:
            command = {"command": table.parse(typed), "fight": table.fight_named_in(typed)}
        except (Refusal, WrongUsage):
            return None, None
        try:
            finder = table.finder(typed, routing)
            resolved = resolve_names(command["command"], finder)
            played = Played(number, resolved, dice, finder.world.routing)
        except Refusal:
            return command, None
        return command, self.played(before, played)

    def played(self, before, ruling):
        survivors = self.scratch([*before, ruling])[1]
        return survivors[-1] if len(survivors) > len(before) else None

    def roster(self):
        lines = ("2x Rat\nBites when cornered.", "Ila (PC)\nClass: thief", "Mule (ally)", "Owl")
        text = "\n\n".join(self.rng.sample(lines, 2))
        game = self.campaign.game
        made = read_roster(BytesIO(text.encode()), "notes.txt", game, pytest.fail).command()
        return game.codec.classes[made.topic](**dict(made))  # As it is stored.

    def rule(self, typed=None):
        campaign = self.campaign.acting_as(gm=self.rng.choice(["GM", "GM", "GM", "Ann"]))
        self._withdraw_orders()
        routing = Routing(gm=campaign.gm)
        command, played = self.attempt(self.line.rulings, self.number + 1, {}, routing, typed)
        if played:
            self.number += 1
            assert campaign.rule(**command).ruling == self.number
            self.line.become([*self.line.rulings, played])
        elif command:
            with pytest.raises(Refusal):
                campaign.rule(**command)
        return played

    def _withdraw_orders(self):
        """The model knows of none, nor of their dice. `declare` or an undo may have left some."""
        status = self.campaign.status()
        fighting = {m.id for f in status.fights for s in f.sides for m in s.members if not m.fate}
        for who in (each.id for each in status.combatants if each.id in fighting):
            with suppress(Refusal):  # An abstract fight has no orders.
                do(self.campaign, f"declare @{who} --clear")

    def declare(self):
        """Orders, and the players' own dice, make a ruling as they do in the console."""
        campaign, rng = self.campaign, self.rng
        # By now no PC may be fit to fight, or the fight may be abstract.
        if not self.done["declare"] and (rng.random() < 0.3 or self.number > 150):
            ours, theirs = f"Hero{self.number}x", f"Foe{self.number}x"
            for line in (f"add {ours} --pc", f"add {theirs}", f"fight {ours} vs {theirs}"):
                self.rule(line)
        fight, party = campaign.status().fight, campaign.status().combatants
        there = [m.id for side in fight.sides for m in side.members if not m.fate] if fight else []
        for who in there:
            with suppress(Refusal):
                pc = any(each.id == who and each.pc for each in party)
                hands = campaign.acting_as(player=f"@{who}") if pc else campaign
                do(hands, f"declare @{who} @{rng.choice(there)}")
                physical = "1" if campaign.system == "chopwood" else "heads 1"
                if pc:
                    do(hands, f"declare @{who} {rng.choice(['--roll', physical])}")
        with campaign.read() as reader:
            given = fight and Orders(reader, fight.id)
            if not given or not (moves := given.moves()):
                return False
            move = rng.choice(moves)
            thrown = {o.who: given.standing[o.who].result for o in move.orders}
        try:
            do(campaign.acting_as(gm="GM"), join_words(move.way.words))
        except Refusal:
            return False
        with campaign.read() as reader:
            (made,) = reader.log(last=1)
        theirs = {each.who: each.result for each in made.rolls if each.by_player}
        assert theirs == {made.names[who]: die.value for who, die in thrown.items() if die}
        return self._adopt() and theirs

    def undo(self):
        return self._move(
            partial(self.campaign.undo, anyones=True), self.line.earlier, self.line.later
        )

    def redo(self):
        return self._move(self.campaign.redo, self.line.later, self.line.earlier)

    def _move(self, move, source, sink):
        steps = self.rng.choice([1, 1, 2, 3])
        if steps > len(source):
            if not self.line.from_the_past:
                with pytest.raises(Refusal):
                    move(steps)
            return False
        assert len(move(steps)) == steps
        for _ in range(steps):
            sink.append(self.line.rulings)
            self.line.rulings = source.pop()
        return True

    def amend(self):
        return self._correct("amend")

    def insert(self):
        return self._correct("insert")

    def strike(self):
        return self._correct("strike")

    def mend(self):
        self.done["try to mend"] += 1
        if self.done["mend"] or self.done["try to mend"] < 15:
            return self._correct(self.rng.choice(["amend", "insert", "strike"]), mend=True)
        # Chance has left nothing to mend so far. Striking the arrival of someone tagged does.
        who = f"Guest{self.number}x"
        self.rule(f"add {who}")
        self.rule(f"tag {who} wary")
        return self._correct("strike", mend=True, index=len(self.line.rulings) - 2)

    def _correct(self, action, mend=False, index=None):
        rulings = self.line.rulings
        if not rulings:
            return False
        if index is None:
            # Mostly the recent past, so that the party isn't struck out of existence too often.
            index = max(self.rng.randrange(len(rulings)) for _ in range(2))
        before, target = rulings[:index], rulings[index]
        after = rulings[index:] if action == "insert" else rulings[index + 1 :]
        if action == "strike":
            middle, amendment = [], self.campaign.strike(target.number)
        else:
            dice = spare_dice(target.command) | target.dice
            new = (target.number, dice) if action == "amend" else (self.number + 1, {})
            routing = target.routing if action == "amend" else Routing(gm=target.routing.gm)
            command, played = self.attempt(before, *new, routing)
            if not played:
                return False
            middle, amendment = [played], getattr(self.campaign, action)(target.number, **command)
        wanted = [*before, *middle, *after]
        survivors = self.scratch(wanted)[1]
        impossible = {each.number for each in wanted} - {each.number for each in survivors}
        assert {conflict.ruling for conflict in amendment.conflicts} == impossible
        assert not amendment.rules_changed
        if mend:
            self.number += action == "insert"
            return self._commit_mended(self.campaign.mend(amendment), wanted) and impossible
        if impossible:
            self.done["conflict"] += 1
            with pytest.raises(Refusal, match="--drop-conflicts"):
                self.campaign.commit(amendment)
        self.campaign.commit(amendment, drop_conflicts=True)
        self.number += action == "insert"
        self.line.become(survivors)
        return True

    def _adopt(self):
        """The next check then plays the commands that stand from scratch."""
        with self.campaign.sitting.storage.reading() as work:
            self.number = work.history.last_ruling
        standing = surviving(self.campaign)
        self.line.become(self.scratch(standing)[1])
        assert len(self.line.rulings) == len(standing)
        return True

    def _commit_mended(self, amendment, wanted):
        """It is never refused, changes only what was impossible, and keeps all that it can."""
        self.campaign.commit(amendment)
        self._adopt()
        conflicts = {each.ruling: each for each in amendment.conflicts}
        now, before = {each.number: each for each in self.line.rulings}, []
        for old in wanted:
            new = now.get(old.number)
            if conflict := conflicts.get(old.number):
                self.done[conflict.mend] += 1
                table, possible = self.scratch([*before, old])
                assert len(possible) == len(before)
                assert (new is None) == (conflict.mend == "lapse")
                kept = {each.who for each in attacks_of(new.command)} if new else ()
                for attack in attacks_of(old.command, Round):
                    alone = Round(attacks=(attack.but(roll=None),))
                    alike = (attack, *(attacks_of(new.command) if new else ()))
                    together = Round(attacks=tuple(each.but(roll=None) for each in alike))
                    world = table.world.fork(old.routing)
                    assert attack.who in kept or not (
                        stands(world, alone) and stands(world, together)
                    )
            else:
                assert new.command == old.command
            before += [new] if new else []
        assert before == self.line.rulings
        return True

    def fix(self):
        rulings = self.line.rulings
        if not (fixable := [each for each in rulings if attacks_of(each.command)]):
            return False
        old = self.rng.choice(fixable)
        attack = self.rng.choice(attacks_of(old.command))
        change = {self.rng.choice(["roll", "save", "instinct"]): self.rng.randint(1, 4)}
        amendment = self.campaign.amend(old.number, Fix(who=f"@{attack.who}", **change), mend=True)
        new = amendment.outline.rulings[0].take.command
        changed = [
            each.but(**change) if each == attack else each for each in attacks_of(old.command)
        ]
        assert attacks_of(new) == changed
        return self._commit_mended(
            amendment, [replace(e, command=new) if e is old else e for e in rulings]
        )

    def merge(self):
        others = [name for name, line in self.branches.items() if line is not self.line]
        if (
            not others
            or not (
                amendment := self.campaign.merge(
                    branch=(name := self.rng.choice(others)), mend=True
                )
            ).ruling
        ):
            return False
        self.campaign.commit(amendment)
        assert self.campaign.merge(branch=name).ruling == 0
        return self._adopt()

    def whatif(self):
        whatif, before = self.campaign.whatif(), log_rows(self.campaign)
        private = copy(self)
        private.campaign, private.done = whatif.campaign, Counter()
        private.line, private.branches = Line(self.line.rulings, from_the_past=True), {}
        private.run(5, {"rule": 5, "mend": 1, "undo": 0.5})
        assert log_rows(self.campaign) == before
        amendment, imagined = whatif.keep(), bodies(whatif.campaign)
        if keeping := amendment.ruling and self.rng.random() < 0.7:
            self.campaign.commit(amendment)
            assert bodies(self.campaign) == imagined
        whatif.discard()
        return keeping and self._adopt()

    def branch(self):
        name, line = f"b{len(self.branches)}", self.line
        if line.rulings and self.rng.random() < 0.5:
            index = self.rng.randrange(len(line.rulings))
            self.campaign.branch(name, at=line.rulings[index].number)
            # How far back such a branch can be undone is not modelled.
            self.line = Line(line.rulings[: index + 1], from_the_past=True)
        else:
            self.campaign.branch(name)
            self.line = replace(line, earlier=list(line.earlier), later=[])
        self.branches[name] = self.line
        return True

    def switch(self):
        name = self.rng.choice(list(self.branches))
        self.campaign.switch(name)
        self.line = self.branches[name]
        return True

    def restore(self):
        """Back up, play on, and restore: the campaign is as it was, undo and redo included."""
        if is_url(self.campaign.location):
            return False
        backup = f"backup-{self.done['restore']}"
        self.campaign.backup(backup)
        self.campaign.rule(Note(text="This is lost."))
        return Campaign.restore(backup, self.campaign.location)


def attacks_of(command, kinds=Duel | Round):
    inner = command.commands[0] if isinstance(command, Group) else command
    if not isinstance(inner, kinds):
        return []
    return [inner.first, inner.second] if isinstance(inner, Duel) else list(inner.attacks)


EVERYTHING = {
    "mend": 4,
    "merge": 1.5,
    "whatif": 1,
    "rule": 12,
    "declare": 2,
    "undo": 2,
    "redo": 2,
    "amend": 3,
    "insert": 3,
    "strike": 2,
    "branch": 1,
    "switch": 1.5,
    "restore": 0.5,
}


def machine(location, system, seed):
    return Machine(Campaign.create(location, "Test", system=system, seed=seed), seed)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", BUILT_IN)
def test_undos_and_redos_equal_playing_only_the_surviving_rulings(tmp_path, system, seed):
    play = machine(tmp_path / "c.scarbook", system, seed)
    with play.campaign:
        play.run(90, {"rule": 6, "undo": 2, "redo": 0.5})
    assert min(play.done["rule"], play.done["undo"], play.done["redo"]) > 0


@pytest.mark.slow
@with_seeds(range(6))
def test_any_mix_of_corrections_equals_playing_from_scratch(tmp_path, system, seed):
    play = machine(tmp_path / "c.scarbook", system, seed)
    moves = EVERYTHING | ({"fix": 2} if system == "chopwood" else {})
    if system not in BUILT_IN:
        del moves["declare"]  # A file has no attacks to give orders for.
    with play.campaign:
        play.run(110, moves)
        # Chance may not have brought up everything yet, so play goes on until it has.
        for _ in range(10):
            if untried := [each for each in (*moves, "conflict") if not play.done[each]]:
                play.run(20, moves | {each: 4 for each in untried if each in moves})
    assert untried == []


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_same_holds_on_postgresql(postgres, system):
    play = machine(postgres.new_campaign(), system, 99)
    with play.campaign:
        play.run(70, EVERYTHING)
        wanted = ("rule", "amend", "insert", "strike")
        for _ in range(10):
            if untried := [each for each in wanted if not play.done[each]]:
                play.run(10, EVERYTHING | dict.fromkeys(untried, 10))
    assert all(play.done[action] for action in wanted)
