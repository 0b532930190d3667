"""Who is on stage, what stays the GM's for ever, and what `reveal` opens."""

import pytest

from scarbook.app.chopwood import Add
from support.gm import Gm

CROWN = '"Crown: 3 in 6 for head (2 hits remain)"'


@pytest.fixture
def party(gm):
    gm("session start One", "add Mara --pc")
    return gm


def shown(gm, more=""):
    return [each["name"] for each in gm.json(f"status --all --players {more}")["combatants"]]


def numbers(gm, more=""):
    return [each["ruling"] for each in gm.json(f"log --players {more}")["rulings"]]


def titles(gm):
    return [each["name"] for each in gm.json("fights --players")["fights"]]


def test_a_prepared_foe_is_off_stage_until_the_fight_and_their_preparation_for_ever(party):
    before = party("status --players --json")
    party('add "Hag of the Weir" --die d12', f"wear hag {CROWN}", "tag hag cursed", "hit hag legs")
    assert (shown(party), numbers(party)) == (["Mara"], [1, 2])
    assert party("status --players --json") == before
    assert party.who("hag")["met"] is False
    assert "Hag of the Weir (off stage)" in party("status")

    party("fight Weir mara vs hag")
    hag = party.json("status hag --players")["combatants"][0]
    assert (hag["armour"][0]["name"], hag["tags"][0]["text"], hag["wounds"]) == (
        "Crown",
        "cursed",
        1,
    )
    assert numbers(party) == [1, 2, 7]
    assert shown(party, "--at 6") == ["Mara"]
    assert party.json("armour hag --players")["armour"][0]["history"] == []
    assert party.json("why hag --players")["rulings"] == []
    (wound,) = party.json("injuries hag --players")["injuries"]
    assert (wound["part"], wound["ruling"], wound["session"]) == ("legs", None, None)

    party("undo")
    assert (shown(party), party.who("hag")["met"]) == (["Mara"], False)


@pytest.mark.parametrize(
    "lines",
    [
        ["edit hag --met"],
        ["edit hag --ally"],
        ["edit hag --pc"],
        ["reveal hag"],
        ["duel mara head 1, hag legs 2"],
        ["hit mara arms by hag"],
        ["hit hag arms by mara"],
        ["give hag crown mara"],
        ["wear mara Cap: 1 in 6 for head (1 hit remains)", "give mara cap hag"],
        ["fight Trial hag vs wolf", "join mara"],
        ["fight Trial hag vs wolf", "reveal wolf"],
        ["fight Lane mara vs wolf", "join hag"],
        ["fight Lane mara vs wolf", "hit hag arms --fight lane"],
        [
            "fight Trial hag vs wolf",
            "add Rat",
            "fight Lane mara vs rat",
            "reveal wolf",
            "resume trial",
        ],
    ],
)
def test_what_meets_someone(party, lines):
    party("add Hag", "add Wolf", f"wear hag {CROWN}", *lines[:-1])
    assert "Hag" not in shown(party)
    party(lines[-1])
    assert "Hag" in shown(party)
    assert party.who("hag")["met"] is True
    party("rebuild")
    assert "Hag" in shown(party)


@pytest.mark.parametrize(
    "lines",
    [
        ["hit hag arms", "heal hag", "tag hag cursed", "roll d6 --who hag", "kill hag"],
        ["edit hag --hidden", "edit hag --no-hidden"],
        ["fight Trial hag vs wolf", "duel hag head 1, wolf legs 2", "end"],
        ["hit hag arms by wolf", "give hag crown wolf"],
        ["fight Lane mara vs wolf", "hit hag arms"],
        ["add Rat", "fight Lane mara vs rat", "edit wolf --met --hidden", "hit wolf arms by hag"],
        ["fight Trial hag vs wolf", "end", "reveal wolf"],
        ["edit wolf --met --hidden", "duel hag head 1, wolf legs 2"],
    ],
)
def test_what_meets_no_one(party, lines):
    party("add Hag", "add Wolf", f"wear hag {CROWN}", *lines)
    assert party.who("hag")["met"] is False
    told = "".join(
        party(f"{each} --players") for each in ("status --all", "log", "fights", "recap")
    )
    assert "Hag" not in told
    assert "Trial" not in told


def test_a_trial_stays_secret_after_both_foes_are_met(party):
    party("add Hag", "add Wolf", "fight Trial hag vs wolf", "duel hag legs 2, wolf legs 1", "end")
    party("fight Weir mara vs hag wolf")
    assert (titles(party), numbers(party)) == (["Weir"], [1, 2, 8])
    assert party.json("injuries wolf --players")["injuries"][0]["dealer"] is None


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_with_no_pc_any_fight_or_hit_meets_those_in_it(tmp_path, system):
    gm = Gm.new(tmp_path / "c.scarbook", system)
    gm("add Ogre", "add Rat --count 3", "tag ogre big")
    assert shown(gm) == []
    gm("hit ogre arms" if system == "chopwood" else "hit ogre light", "fight Pit rat1 vs rat2")
    assert shown(gm) == ["Ogre", "Rat 1", "Rat 2"]


def test_an_amendment_changes_who_is_met(party):
    party("add Hag", "add Wolf", "fight Weir mara vs hag", "amend --yes 5 fight Weir mara vs wolf")
    assert shown(party) == ["Mara", "Wolf"]
    assert "Hag" not in party("recap") + party("log --players")


def test_a_correction_never_shows_what_its_old_version_kept_secret(party):
    party("add Hag --hidden", "amend --yes 3 add Witch --met", "add Eel --hidden")
    party("fight Betrayal mara vs eel", "amend --yes 5 fight Mill mara vs witch")
    with party.open() as campaign, campaign.read(players=True) as reader:
        told = repr(reader.corrections()) + repr(campaign.acting_as(player="mara").changes())
    assert "Witch" in told
    assert not [word for word in ("Hag", "Betrayal", "Eel") if word in told]


def test_an_ambush_is_no_fight_until_it_is_felt_and_has_no_title_until_a_foe_is_seen(party):
    party(
        "add Eel --hidden", 'fight "Betrayal at the mill" mara vs eel', "tag mara wary --this-fight"
    )
    assert (titles(party), numbers(party)) == ([], [1, 2, 5])
    assert party.json("status --players")["fight"] is None
    assert "f4.1" not in party("log --players --json") + party("status --players --json")

    party("round eel mara arms 4")
    assert (titles(party), numbers(party, "--fight 1")) == (["Fight 1"], [6])
    assert "Betrayal" not in party("recap") + party("replay --players") + party(
        "injuries --players"
    )
    assert party.json("status --players --at 5")["fights"] == []

    party("reveal eel")
    assert (titles(party), numbers(party)) == (["Betrayal at the mill"], [1, 2, 4, 5, 6, 7])
    assert "Eel hits Mara's arms" in party("log --players")


def test_what_players_saw_of_someone_stays_when_they_are_hidden_again(party):
    party("add Miller", "duel mara arms 1, miller legs 4", "end", "session start Two")
    lines = ["recap 1", "log --players", "fights --players", "injuries mara --players"]
    lines += ["log --who miller --players", "status --at 5 --players", "replay 1 --step --players"]

    def seen():
        return [party(line).partition("verify --head")[0] for line in lines]

    before = seen()
    party("edit miller --hidden", f"wear miller {CROWN}", "rename miller Wolfram", "kill wolfram")
    assert seen() == before
    assert shown(party) == ["Mara"]

    party("revive wolfram", "reveal wolfram")
    assert party.json("status wolfram --players")["combatants"][0]["armour"][0]["name"] == "Crown"
    assert numbers(party) == [1, 2, 4, 5, 6, 10, 11, 12]


def test_asking_after_someone_does_not_show_which_unseen_deeds_were_theirs(party):
    party("add Miller --met", "edit miller --hidden", "hit mara arms by miller")
    party("edit miller --no-hidden")
    assert (numbers(party), numbers(party, "--who miller")) == ([1, 2, 3, 5], [3])
    assert party.json("injuries mara --players")["injuries"][0]["dealer"] == "Someone"


def test_reveal_takes_one_step_and_says_which(party):
    party("add Vex --alias Rider --hidden", "round vex mara arms 4")
    assert "Vex is shown to players as Rider." in party("reveal vex")
    assert "Rider hits Mara's arms" in party("log --players")
    assert "Rider appears." in party("log --players")
    assert "Vex" not in party("log --players --json")
    assert "Rider is revealed to be Vex." in party("reveal vex")
    assert "Vex hits Mara's arms" in party("log --players")
    assert "no secret" in party.refused("reveal vex")
    assert 3 not in numbers(party)


def test_no_correction_or_merge_turns_showing_someone_into_naming_them(party):
    party("add Vex --alias Rider", "backup laptop.scarbook", "reveal vex")
    Gm("laptop.scarbook")("reveal vex")
    party("insert --yes 4 edit vex --met", "merge --yes laptop.scarbook")
    assert shown(party) == ["Mara", "Rider"]


def test_a_later_alias_does_not_change_the_past(party):
    party("add Miller", "duel mara arms 1, miller legs 4", "end", "edit miller --alias Rider")
    party("hit mara arms by miller", "note Miller is missed.")
    log = party("log --players")
    assert "Miller hits Mara's legs" in log
    assert "Miller is missed" in log
    assert [e["dealer"] for e in party.json("injuries --players")["injuries"]] == [
        "Miller",
        "Rider",
    ]


def test_copies_keep_their_models_secret(party):
    party("add Assassin --hidden", "add Wererat --alias Beggar", "add Mimic --template --hidden")
    party("add Assassin --like assassin --count 2", "add Wererat --like wererat --count 2")
    party("add Mimic --like mimic --count 1", "add Decoy --like assassin --no-hidden")
    party("fight Lane mara vs assassin1-2 wererat1-2 mimic1 decoy")
    assert shown(party) == ["Mara", "Beggar 1", "Beggar 2", "Decoy"]


def test_a_programs_copy_is_hidden_too_and_stays_so_when_its_model_is_corrected(party):
    party("add Spy", "edit spy --hidden")
    with party.open() as campaign:
        campaign.rule(Add(name="Mole", like="spy"))
    party("strike --yes 4")
    assert (party.who("spy")["hidden"], party.who("mole")["hidden"]) == (False, True)


def test_a_range_is_revealed_and_edited_in_one_ruling(party):
    party("add Rat --count 3 --hidden", "edit rat1-3 --die d6", "reveal rat2", "reveal rat1-3")
    assert shown(party) == ["Mara", "Rat 1", "Rat 2", "Rat 3"]
    assert [each["die"] for each in party.json("status rat1-3")["combatants"]] == [6, 6, 6]
    assert party.json("status")["ruling"] == 6


def test_a_template_is_never_met(party):
    party("add Rat --template")
    for line in ("reveal rat", "edit rat --met"):
        assert "template" in party.refused(line)
    assert "template" in party.attempt("add Bat --template --met").err


def test_a_second_who_adds_to_the_first(party):
    party("add Jo --pc", "add Tom --pc", "hit mara arms", "hit jo legs", "hit tom legs")
    rulings = party.json("log --who mara --who jo")["rulings"]
    assert [each["ruling"] for each in rulings] == [2, 3, 5, 6]


def test_fights_of_one_name_are_never_guessed_between(party):
    party("add Rat", "fight Ferry mara vs rat", "end", "fight Ferry mara vs rat")
    assert party.json("replay ferry")["fight"]["number"] == 2
    party("end")
    for line in ("replay ferry", "log --fight ferry"):
        assert "Ferry (1) or Ferry (2)" in party.refused(line)
