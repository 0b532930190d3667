"""Two campaigns that differ only in what is one player's look the same to another, and to all."""

import re

import pytest

from scarbook.app import Refusal, as_json
from scarbook.cli import do
from support.console import Opened
from support.gm import Gm
from support.twins import all_that_a_phone_gets, all_that_discord_gives, timeless

SECRETS = (
    {"cell": "Ravens", "plot": "arsenic", "friend": "tom", "goal": "kill", "n": 2, "m": 3},
    {"cell": "Herons", "plot": "ransom", "friend": "hob", "goal": "subdue", "n": 3, "m": 4},
)
OPENING = """
session start --date 2026-01-01
add Mara --pc
add Jo --pc
add Tom --pc
add Hob --pc
add Thug --met
rule pc-numbers own
group {cell} {keeper} {friend}
note The plan is {plot}. --to {cell} --note "Real {plot}."
note Both of you read this. --to {reader} --to {friend}
note Only {plot}. --to {keeper}
amend --yes --reason {plot} 11 note More {plot}. --to {keeper}
note Undone {plot}. --to {keeper}
undo
roll d{die}+{n} --who {keeper}
"""
PLAY = {
    "chopwood": """
edit {keeper} --die d{die}
wear {keeper} "Mail: {n} in 6 for torso ({m} hits remain)"
fight Docks mara jo vs thug
duel {keeper} arms {n}, thug torso 4 save 1
repair {keeper} mail
declare {keeper} thug legs {m}
""",
    "underworld": """
edit {keeper} --attack {m} --defence {n} --initiative {m}
arm {keeper} Cane {n}
wear {keeper} "Cloak: {m} coins"
fight Docks mara jo vs thug
initiative {keeper} {n}, {reader} 1, thug 0
attack {keeper} thug heads {n} 1 damage 1 0
check {keeper} 1 --coins {m} --heads {n}
declare {keeper} thug
""",
    "5e": """
edit {keeper} --hp 2{n} --ac 1{m} --init {n}
fight Docks mara jo vs thug
initiative {keeper} 2{n}, {reader} 11, thug 1
damage {keeper} {n} by thug
damage {keeper} d4 faces {m}
temp {keeper} {m}
""",
    "blades": """
edit {keeper} --stress {n}
stress {keeper} {n}
resist {keeper} {n} roll 5 {m}
harm {keeper} 1 Cut by thug
""",
}
LINES = (
    *("status --all", "log", "groups", "requests", "orders", "stats", "stats --records", "fights"),
    *("injuries --all", "armour --all", "recap --all", "recap --short", "export sheets --all"),
    *("export rolls", "status ravens", "status raven", "log --who ravens", "log --who tom"),
    *("search arsenic", "search ravens", "search note", "status --at 14", "why jo", "why mara"),
)


@pytest.fixture(
    scope="module",
    params=[*((each, "Mara", "Jo") for each in PLAY), ("underworld", "Jo", "Mara")],
    ids="-".join,
)
def twins(request, tmp_path_factory):
    system, reader, keeper = request.param
    gms = []
    for secrets in SECRETS:
        gm = Gm.new(tmp_path_factory.mktemp("twin") / "c.scarbook", system)
        roles = {"reader": reader, "keeper": keeper, "die": secrets["m"] * 2}
        result = gm.attempt("run -", stdin=(OPENING + PLAY[system]).format(**secrets, **roles))
        assert result.status == 0, result.err
        with Opened(gm) as opened:
            if system == "underworld":
                asked = f"challenge tom hob {secrets['goal']} --advantage {secrets['plot']}"
                assert opened.do(asked, player="Tom").status_code == 200
            called = opened.tap(line=f"roll d{secrets['n']}0 --who {keeper}", by_hand="players")
            assert "asked of their phone" in called["question"]
        gms.append(gm)
    return gms, reader, keeper


def answers(gm, player):
    with gm.open() as campaign:
        own = campaign.acting_as(player=player)
        for line in LINES:
            try:
                yield line, timeless(repr(do(own, line)))
            except Refusal as refusal:
                yield line, str(refusal)
        yield "changes", timeless(repr(as_json(own.changes())))


def test_a_players_commands_depend_on_nothing_that_is_anothers(twins):
    gms, reader, keeper = twins
    one, other = (dict(answers(gm, reader)) for gm in gms)
    for line in one:
        assert one[line] == other[line], line
    assert f"Note for {reader}: Both of you read this." in one["log"]
    own = dict(answers(gms[0], keeper))
    assert "arsenic" in own["log"]
    assert "Ravens" in own["groups"]


@pytest.mark.slow
def test_a_seat_and_its_pages_depend_on_nothing_that_is_anothers(twins):
    gms, reader, keeper = twins
    one, other = (all_that_a_phone_gets(gm, reader, guesses=25) for gm in gms)
    assert one.keys() == other.keys()
    for path in one:
        assert one[path] == other[path], path
    assert "Both of you" in one["/search?q=note&token="][1]
    assert "arsenic" in all_that_a_phone_gets(gms[0], keeper, guesses=0)["/search?q=note&token="][1]


def test_discord_gives_no_one_what_is_anothers(twins):
    gms, reader, _ = twins
    one, other = (all_that_discord_gives(gm, reader) for gm in gms)
    for what in one:
        assert one[what] == other[what], what
    assert "Both of you" in repr(one["player"])
    assert "Both of you" not in repr([one["channel"], one["onlooker"]])


def test_what_is_shared_has_only_what_every_seat_may_see(twins):
    gms, _, keeper = twins
    for line in ("log --players", "status --players --json", "recap --all", "export sheets --all"):
        one, other = (timeless(gm(line)) for gm in gms)
        assert one == other, line
        assert not re.search("Both of you|Ravens", one), line
    assert dict(answers(gms[0], keeper))["recap --all"].count("arsenic") == 0
    assert "arsenic" in gms[0]("recap --all --secrets")
