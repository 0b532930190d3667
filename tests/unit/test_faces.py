"""What any game gets from `Face` and `Target`: fix, the change of one die, and two mends."""

from typing import Annotated

import pytest

from scarbook.app import Refusal
from scarbook.domain.decider.commands import Command, decide
from scarbook.domain.decider.dice import Die, Roll, RulingDice
from scarbook.domain.decider.faces import spare_dice, untyped
from scarbook.domain.decider.messages import Face, Target, Who
from scarbook.domain.decider.state import Combatant, Routing
from scarbook.domain.history.change_roll import ChangeRoll
from scarbook.domain.history.fix import FixDice
from scarbook.domain.shared.sessions import NoteWritten
from support.table import Table

MAIL = '"Mail: 1 in 6 for any part (3 hits remain)"'


def chopwood():
    table = Table()
    table.given("add Mara --pc", "add Jo --pc", "add Thug --count 3", f"wear party {MAIL}")
    return table


def underworld():
    table = Table("underworld")
    table.given(
        "add Ash --pc --attack 5 --initiative 3",
        "add Bo --pc --initiative 3",
        "add King --defence 2 --initiative 3",
        'wear king "Coat: 2 coins"',
        "fight Gate party vs king",
    )
    return table


def applied(table, retouch, line):
    return retouch.applied_to(table.command(line), table.finder(line, Routing(gm="GM")))


def decided(table, command, earlier=None):
    dice = RulingDice(1, 99, earlier)
    return decide(table.world.fork(Routing(gm="GM")), command, 99, dice).facts, dice.record


def rolls(facts):
    return [fact for fact in facts if isinstance(fact, Roll)]


ROUND = "round thug1 mara head 3 save 6 instinct 5, thug2 mara torso 2 save 5, mara thug1 legs 1"


@pytest.mark.parametrize(
    ("start", "before", "line", "count"),
    [
        (chopwood, [], "duel mara legs 2, thug1 head 2 save 4", 4),
        (chopwood, [], ROUND, 7),
        (chopwood, ["round thug1 mara legs 3 save 1, thug2 mara arms 2 save 1"], "round", 4),
        (chopwood, [], "hit party legs", 2),
        (chopwood, [], "roll 3d6 4", 3),
        (chopwood, [], "roll 2d6 --who party", 4),
        (underworld, [], "attack ash king heads 5 0", 4),
        (underworld, [], "check party 1 --coins 3", 2),
        (underworld, [], "initiative", 3),
        (underworld, [], "initiative bo 2", 3),
    ],
)
def test_each_die_can_be_changed_and_no_other_changes_with_it(start, before, line, count):
    table = start()
    table.given(*before)
    facts, record = decided(table, table.command(line))
    assert len(rolls(facts)) == count
    for nth, roll in enumerate(rolls(facts)):
        result = next(each for each in reversed(roll.results) if each != roll.result)
        command = applied(table, ChangeRoll.of(facts, nth, result), line)
        _, now = decided(table, command, record)
        typed = {key for key in record if now[key].source == "typed" and now[key] != record[key]}
        assert [(key.split("|")[1], now[key].value) for key in typed] == [(roll.who or "", result)]


def test_of_two_saves_by_one_target_the_one_against_that_attacker_is_changed():
    table = chopwood()
    facts, _ = decided(table, table.command(ROUND))
    saves = [nth for nth, roll in enumerate(rolls(facts)) if roll.purpose == "save"]
    changed = [applied(table, ChangeRoll.of(facts, nth, 1), ROUND) for nth in saves]
    assert [[a.save for a in each.attacks] for each in changed] == [[1, 5, None], [6, 1, None]]


def test_a_changed_die_of_a_repeated_round_leaves_the_other_attacks_repeated():
    table = chopwood()
    table.given("round thug1 mara legs 3 save 1, thug2 mara arms 2 save 1")
    facts, _ = decided(table, table.command("round"))
    command = applied(table, ChangeRoll.of(facts, 0, 4), "round")
    assert command.again
    assert [(each.who, each.roll) for each in command.attacks] == [(rolls(facts)[0].who, 4)]


@pytest.mark.parametrize(
    ("line", "fix", "same_as"),
    [
        ("attack ash king heads 3 1", FixDice(who="ash", face=4), "attack ash king heads 4 1"),
        ("attack ash king heads 3 1", FixDice(who="king", face=2), "attack ash king heads 3 2"),
        (
            "attack ash king heads 3 1",
            FixDice(who="a", face=2, named={"def": 0}),
            "attack ash king heads 2 0",
        ),
        (
            "initiative ash 1, bo 2, king 0",
            FixDice(who="bo", face=3),
            "initiative ash 1, bo 3, king 0",
        ),
        ("initiative", FixDice(who="bo", face=3), "initiative ash, bo 3, king"),
        ("roll d20 4 --who ash", FixDice(who="ash", face=17), "roll d20 17 --who ash"),
    ],
)
def test_fix_gives_the_command_as_it_should_have_been_typed(line, fix, same_as):
    table = underworld()
    assert applied(table, fix, line) == table.command(same_as)


@pytest.mark.parametrize(
    ("line", "fix", "cause"),
    [
        ("attack ash king", FixDice(who="bo", face=1), "Bo has no die in it. .* Ash and King"),
        ("attack ash king", FixDice(who="king", named={"damage": 1}), "from defence and armour"),
        ("attack ash king", FixDice(who="ash", face=1, named={"attack": 2}), "given twice"),
        ("attack ash king", FixDice(who="ash"), "Nothing is to be changed"),
        ("rest 2", FixDice(who="ash", face=1), "no one's die to fix.*`amend"),
    ],
)
def test_a_fix_that_fits_no_die_says_why(line, fix, cause):
    with pytest.raises(Refusal, match=cause):
        applied(underworld(), fix, line)


class Fireball(Command):
    """A command of no game, with no code for any of this."""

    who: Who
    targets: tuple[Target, ...]
    helper: Target | None = None
    roll: Annotated[int | None, Face("cast")] = None
    damage: Annotated[int | None, Face("damage", spare=6)] = None

    def decide(self, draft):
        for who in filter(None, (self.who, *self.targets, self.helper)):
            draft.active(Combatant, who)
        draft.dice.roll(Die("cast", self.who, "", 4, "The casting"), self.roll)
        draft.emit(NoteWritten(text="Boom", secret=False))


def test_a_mend_keeps_the_targets_who_can_still_be_there():
    table = chopwood()
    mara, jo, *thugs = (each.id for each in table.combatants())
    table.given("kill thug2", "kill jo")
    cast = Fireball(who=mara, targets=tuple(thugs), helper=jo, roll=20)
    assert cast.mend(table.world) == cast.but(targets=(thugs[0], thugs[2]), helper=None)
    assert cast.but(helper=thugs[0], targets=(mara, jo)).mend(table.world).helper == thugs[0]
    assert cast.but(targets=(thugs[1],)).mend(table.world) is None


def test_only_the_die_that_no_longer_fits_is_rolled_again_and_an_unused_one_is_kept():
    cast = Fireball(who="c1.1", targets=(), roll=20, damage=3)
    assert untyped(cast, Die("cast", "c1.1", "", 4, "")) == cast.but(roll=None)
    assert untyped(cast, Die("cast", "c2.1", "", 4, "")) == cast
    assert {key: each.value for key, each in spare_dice(cast).items()} == {
        Die("damage", "c1.1", "", 6, "").key: 3
    }
