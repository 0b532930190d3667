"""What takes a range or `party` besides fights and blows, and whom it says it left out."""

import pytest

from scarbook.domain.shared.groups import LeftOut
from support.table import Table

HIDE = 'wear rat1-3 "Hide: 1 in 6 for torso (1 hit remains)"'


def with_rats(system="chopwood"):
    table = Table(system)
    table.given("add Mara --pc", "add Jo --pc", "add Hob --ally", "add Rat --count 4")
    return table


def changed(table, line):
    """The names of those of whom a ruling has something to tell."""
    table.when(line)
    facts = (fact for fact in table.facts if not isinstance(fact, LeftOut))
    return list(dict.fromkeys(table[f"@{fact.who}"].name for fact in facts))


def left_out(table, line):
    table.when(line)
    return {table[f"@{f.who}"].name: f.why for f in table.facts if isinstance(f, LeftOut)}


@pytest.mark.parametrize(
    ("system", "setting", "line"),
    [
        ("chopwood", [], HIDE),
        ("chopwood", [HIDE], "stack rat1-3 hide hits"),
        ("chopwood", [HIDE], "drop rat1-3 hide"),
        ("chopwood", [], "improve rat1-3"),
        ("chopwood", ["edit rat4 --die d20"], "improve rat1-4"),
        ("chopwood", [], "detail rat1-3 bite Filthy"),
        ("chopwood", ["detail rat1-3 bite Filthy"], "detail rat1-4 bite --clear"),
        ("chopwood", [], "roll d20 --who rat1-3"),
        ("chopwood", ["kill rat1-3"], "revive rat1-4"),
        ("chopwood", ["retire rat1-3", "kill rat4"], "unretire rat1-4"),
        ("underworld", [], 'wear rat1-3 "Hide: 1 coin"'),
        ("underworld", [], "arm rat1-3 Teeth 1"),
        ("underworld", [], "advantage rat1-3 Swarm --keep"),
        ("underworld", [], "check rat1-3 1"),
    ],
)
def test_a_range_is_one_ruling_for_each_of_them(system, setting, line):
    table = with_rats(system)
    table.given(*setting)
    assert changed(table, line) == ["Rat 1", "Rat 2", "Rat 3"]


def test_each_wearer_gets_a_piece_of_their_own():
    table = with_rats()
    table.given('wear party "Cloak: 6 in 6 for torso (2 hits)"', "hit jo torso")
    pieces = [table[who].armour[0] for who in ("mara", "jo", "hob")]
    assert ([each.hits for each in pieces], len({each.id for each in pieces})) == ([2, 1, 2], 3)


def test_each_throws_dice_of_their_own():
    table = with_rats()
    table.when("roll d1000 --who party")
    assert len({fact.total for fact in table.facts if hasattr(fact, "total")}) == 3


def test_the_party_names_only_those_who_left_this_session():
    table = with_rats()
    table.given("session start", "retire hob", "kill rat1")
    assert left_out(table, "tag party wet") == {"Hob": "retired"}
    table.given("session start", "kill jo")
    assert left_out(table, "tag party dry") == {"Jo": "dead"}
    assert left_out(table, "tag rat1-2 wet") == {"Rat 1": "dead"}
    table.given("session start")
    assert left_out(table, "fight Docks party vs rat2") == {}
    assert changed(table, "revive party") == ["Jo"]
    assert changed(table, "unretire party") == ["Hob"]
    table.refuses("revive party", "No one in that group needs it")
