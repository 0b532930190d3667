"""GMs and players, each with their own hold on one campaign."""

import inspect

import pytest

from scarbook.app import AnothersRuling, Campaign, Refusal, as_json
from scarbook.app.commands import Kill, Rest
from scarbook.app.underworld import Add, Check, Edit
from scarbook.cli import do
from support.games import terminal_catalogue
from support.gm import Gm


@pytest.fixture
def campaign(location):
    gm = Gm.new(location, "underworld")
    gm("add Mara --pc", "add Jo --pc", "add Ghoul --attack 4 --met", "add Xerxes --hidden")
    with gm.open() as campaign:
        yield campaign


@pytest.fixture
def mara(campaign):
    return campaign.acting_as(player="mara")


def code_of(action, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        action(*arguments, **options)
    return refused.value.code


def test_each_gm_rules_under_their_own_name(campaign):
    ann = campaign.acting_as(gm="Ann")
    assert (ann.rule(Rest(days=1)).gm, campaign.gm) == ("Ann", "GM")
    with pytest.raises(AnothersRuling, match="made by Ann"):
        campaign.undo()
    assert ann.undo()[0].ruling.ruling == 5


def test_a_player_makes_their_own_check_which_is_a_ruling_like_any_other(campaign, mara):
    made = mara.rule(Check(who="mara", needed=1, heads=1), note="I listen.")
    assert (made.gm, made.note, made.typed) == ("Mara (player)", "I listen.", None)
    campaign.commit(campaign.insert(made.ruling, Rest(days=1)))
    assert campaign.audit(made.ruling)[0].gm == "Mara (player)"
    assert "I listen." in "\n".join(do(campaign, "recap").lines)
    assert campaign.undo(2, anyones=True)[1].ruling.ruling == made.ruling
    assert campaign.verify().ok


def test_a_player_rules_nothing_else_and_for_no_one_else(campaign, mara):
    for command in (Kill(who="mara"), Kill(who="nobody"), Check(who="jo", needed=1)):
        assert code_of(mara.rule, command) == "forbidden"
    assert code_of(mara.rule, Check(who="xerxes", needed=1)) == "unknown_name"
    campaign.rule(Edit(who="mara", pc=False))
    assert code_of(mara.rule, Check(who="mara", needed=1)) == "forbidden"


def test_a_player_keeps_their_character_through_a_new_name(campaign, mara):
    do(campaign, "rename mara Maya")
    campaign.rule(Add(name="Mara", pc=True))
    assert code_of(do, mara, "check mara 1") == "forbidden"
    assert do(mara, "check maya 1").data["rolls"][0]["who"] == "Maya"


def test_a_players_reading_is_screened_whatever_they_ask_for(campaign, mara):
    with mara.read(players=False) as reader, campaign.read(players=True) as screened:
        assert reader.status(all=True) == screened.status(all=True) == mara.status(all=True)
    assert mara.recap() == campaign.recap() != campaign.recap(secrets=True)
    assert do(mara, "status") == do(campaign, "status --players") != do(campaign, "status")


def test_every_other_method_is_forbidden_to_a_player(campaign, mara):
    theirs = {"read", "status", "recap", "stats", "changes", "rule", "close"}
    theirs |= {"catalogue", "request", "run", "query", "search", "fights", "records"}
    given = {"command": Rest(days=1), "amendment": campaign.strike(1)}
    methods = {name: getattr(mara, name) for name in dir(mara) if name[0] != "_"}
    others = [
        n for n, m in methods.items() if getattr(m, "__self__", None) is mara and n not in theirs
    ]
    assert {"acting_as", "audit", "backup", "commit", "export_log", "odds", "undo"} < set(others)
    for name in others:
        parameters = inspect.signature(methods[name]).parameters.values()
        required = [given.get(p.name, "x") for p in parameters if p.default is p.empty]
        assert code_of(methods[name], *required) == "forbidden", name


def test_every_command_without_players_is_forbidden_to_a_player_but_their_own_few(mara):
    theirs = {"check", "flip", "roll", "declare", "help"}
    theirs |= {"goal", "advantage", "challenge", "decline"}  # These only make or end a request.
    for name, spec in terminal_catalogue("underworld").verbs.items():
        if name not in theirs and all(p.key != "players" for p in spec.params):
            assert code_of(do, mara, spec.example) == "forbidden", name
    assert code_of(do, mara, "rule") == "forbidden"


def test_only_a_player_character_has_a_player(campaign):
    with pytest.raises(Refusal, match="Ghoul is no player character"):
        campaign.acting_as(player="ghoul")
    assert code_of(campaign.acting_as, player="nobody") == "unknown_name"
    assert (
        code_of(campaign.acting_as) == code_of(campaign.acting_as, gm="A", player="jo") == "usage"
    )


def test_closing_ends_a_campaign_and_those_made_from_it(campaign, mara):
    with campaign.acting_as(gm="Ann") as ann:
        ann.status()
    assert code_of(ann.status) == "closed"
    campaign.rule(Rest(days=1))
    campaign.close()
    assert code_of(campaign.rule, Rest(days=1)) == code_of(mara.status) == "closed"


def test_a_hidden_number_is_never_taken_for_nought(mara):
    attack = mara.status("ghoul").combatants[0].attack
    assert as_json([attack + 1, 2 * attack, 1.5 + attack, sum([1, attack])]) == [None] * 4
    assert (f"{attack:>3}", attack == 0) == ("?", False)
    for use in (int, lambda number: number < 1, range):
        with pytest.raises(TypeError, match="hidden from players"):
            use(attack)


def test_a_campaign_is_made_straight_from_another_ones_export(campaign):
    with Campaign.import_log(campaign.export_log(), "copy.scarbook") as copy:
        assert copy.verify() == campaign.verify()
