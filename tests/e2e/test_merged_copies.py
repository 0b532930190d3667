"""Two copies that merge each other end the same: order, namesakes, values, rests and branches."""

import shutil
from itertools import count, permutations
from pathlib import Path

import pytest

from scarbook.app import Campaign
from scarbook.cli import do
from support.gm import Gm
from support.golden import GOLDEN
from support.merging import story, tick_steadily

NOTHING = "There is nothing new to merge.\n"
_copies = count()


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    tick_steadily(monkeypatch)


def copy_of(gm):
    return Gm(shutil.copy(gm.location, f"copy{next(_copies)}.scarbook"))


def merge(ours, theirs, options=""):
    return ours(f'merge --yes {options} "{theirs.location}"')


def told(gm):
    with gm.open() as campaign:
        return story(campaign)


def typed(gm):
    return [each["typed"] for each in gm.json("log")["rulings"]]


def both_ways(one, other, options=""):
    """The copies cross, and agree at once. Then one merges in turn, and the other needs no mend."""
    late, was = copy_of(other), copy_of(one)
    said = merge(one, other, options)
    merge(other, was, options)
    merge(late, one)
    assert told(one) == told(other) == told(late)
    assert merge(one, other) == merge(other, one) == merge(one, late) == NOTHING
    return said


@pytest.fixture
def desk(gm):
    gm("session start --date 2026-03-07", "add Wren --pc", "add Jo --pc", "detail wren gold 5")
    return gm


@pytest.fixture
def laptop(desk):
    return copy_of(desk)


def test_the_side_that_parted_first_goes_first_and_stays_together(desk, laptop):
    laptop("hit wren arms")
    desk("hit wren arms", "note Second")
    laptop("heal wren")
    assert "Their #7 goes before your #5." in both_ways(desk, laptop)
    assert typed(desk)[4:] == ["hit wren arms", "heal wren", "hit wren arms", "note Second"]
    assert desk.who("wren")["parts"]["arms"] == 1


def test_a_ruling_that_lapses_in_one_copy_lapses_in_the_other_which_is_told(desk, laptop):
    laptop("hit wren torso no-save")
    desk("hit wren torso no-save", "heal wren")
    assert "Wren is dead" in laptop.refused(f'merge --yes "{desk.location}"')
    merge(laptop, desk, "--mend")
    assert "Your #6 lapsed as a conflict" in merge(desk, laptop)
    assert told(desk) == told(laptop)
    assert not desk.who("wren")["alive"]


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_rulings_that_are_put_later_keep_their_dice_and_new_dice_are_the_same_in_both(system):
    desk = Gm.new("desk.scarbook", system)
    stat, armour, blow = {
        "chopwood": ("", "5 in 6 for any part (4 hits)", "duel ash legs, ogre arms"),
        "underworld": ("--attack 30", "9 coins", "attack ogre ash"),
    }[system]
    desk("add Ash --pc")
    laptop = copy_of(desk)
    laptop("note First", f'wear ash "Coat: {armour}"', "add Rat", "roll 9d100")
    desk(f"add Ogre {stat}", "roll 9d100", blow)
    before = [each["rolls"][:2] for each in desk.json("log --last 2")["rulings"]]
    both_ways(desk, laptop)
    assert [each["rolls"][:2] for each in laptop.json("log --last 2")["rulings"]] == before


def test_the_same_command_in_the_same_second_is_two_rulings(desk, laptop, monkeypatch):
    for gm, moment in ((desk, "00.250000"), (laptop, "00.750000")):
        now = f"2026-03-07T21:00:{moment}Z"
        monkeypatch.setattr("scarbook.app.storage.transaction.now", lambda now=now: now)
        assert gm.json("hit wren arms")["made_at"] == "2026-03-07T21:00:00Z"
    merge(desk, laptop)
    assert desk.who("wren")["parts"]["arms"] == 2


def test_both_goblins_stay_with_all_that_they_did(desk, laptop):
    desk("add Goblin")
    laptop("add Goblin --die d10", "duel goblin torso 9 instinct 6, jo head 1")
    assert "Their Goblin is now called Goblin 2 (#6)." in both_ways(desk, laptop)
    assert [desk.who(name)["die"] for name in ("goblin", "goblin 2")] == [4, 10]
    assert desk.who("jo")["parts"]["torso"] == 1
    desk("amend --yes 6 add Goblin --die d12")
    assert desk.who("goblin 2")["die"] == 12


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("add Imp --count 2", ["Wren", "Jo", "Imp", "Imp 1", "Imp 2", "Imp 3", "Imp 4"]),
        ('add "Imp 2"', ["Wren", "Jo", "Imp", "Imp 1", "Imp 2", "Imp 3"]),
        ("rename jo IMP", ["Wren", "IMP 3", "Imp", "Imp 1", "Imp 2"]),
        ("import roster foes.csv", ["Wren", "Jo", "Imp", "Imp 1", "Imp 2", "Imp 3", "Owl"]),
    ],
)
def test_a_namesake_is_numbered_however_it_got_its_name(desk, laptop, line, names):
    Path("foes.csv").write_text("name,die\nImp,d8\nOwl,d4\n")
    desk("add Imp", "add Imp --count 2")
    laptop(line, 'hit "imp 2" legs' if "2" in line else "hit imp legs")
    both_ways(desk, laptop)
    everyone = desk.json("status --all")["combatants"]
    assert sorted(each["name"] for each in everyone) == sorted(names)
    assert [each["name"] for each in everyone if each["wounds"]] in (
        ["Imp 4"],
        ["Imp 3"],
        ["IMP 3"],
    )


def test_three_copies_come_to_one_story_in_any_order(desk):
    copies = [copy_of(desk) for _ in range(3)]
    for gm, die in zip(copies, (6, 8, 10), strict=True):
        gm(f"add Goblin --die d{die}")
    for gm, part in zip(reversed(copies), ("arms", "legs", "head"), strict=True):
        gm(f"hit goblin {part}", "rest 3", "roll 3d100")
    ends = []
    for first, *others in permutations(copies):
        ends.append(copy_of(first))
        for other in others:
            merge(ends[-1], other)
    assert all(told(each) == told(ends[0]) for each in ends[1:])
    goblins = map(ends[0].who, ("goblin", "goblin 2", "goblin 3"))
    assert [each["die"] for each in goblins] == [6, 8, 10]
    assert ends[0].json("status")["day"] == 3


@pytest.mark.parametrize("later_side_parts_first", [False, True])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("detail wren gold 10", "detail wren Gold 25"),
        ("detail wren gold 10", "detail wren gold --clear"),
        ("edit wren --die d6", "edit wren --die d12"),
        ("rename wren Robin", "rename wren Finch"),
        ("rule wound-limit 5", "rule wound-limit 6"),
        ("tag wren cursed --days 2", "tag wren cursed --days 9"),
    ],
)
def test_of_one_value_set_on_both_sides_the_later_stands(
    desk, laptop, earlier, later, later_side_parts_first
):
    alone = copy_of(desk)
    alone(later)
    (laptop if later_side_parts_first else desk)("note Parted")
    desk(earlier)
    laptop(later)
    assert "Both sides have changed it" in desk.refused(f'merge --yes "{laptop.location}"')
    merge(laptop, copy_of(desk), "--mend")
    merge(desk, laptop)
    assert told(desk) == told(laptop)
    assert told(desk)[0]["combatants"] == told(alone)[0]["combatants"]


def test_only_the_value_in_dispute_gives_way(desk, laptop):
    laptop("detail wren rope 50ft", "tag wren +1", "detail jo gold 1")
    desk("edit wren --die d6 --wound-limit 6", "tag wren -1", "detail jo gold 1")
    laptop("edit wren --die d12")
    preview = copy_of(desk).json(f'merge --dry-run --mend "{laptop.location}"')
    assert [(each["ruling"], each["mend"]) for each in preview["conflicts"]] == [(5, "overrule")]
    both_ways(desk, laptop, "--mend")
    wren = desk.who("wren")
    assert (wren["die"], wren["wound_limit"], len(wren["tags"])) == (12, 6, 2)


def test_a_strike_that_is_later_than_the_other_sides_amendment_stands(desk, laptop):
    desk("amend --yes 4 detail wren gold 7")
    laptop("strike --yes 4")
    assert "the later by taking it back" in both_ways(desk, laptop, "--mend")
    assert desk.who("wren")["details"] == {}


@pytest.mark.parametrize(
    ("here", "there", "day"),
    [
        (["rest 4"], ["rest 4"], 4),
        (["rest 2"], ["rest 5"], 5),
        (["rest 2", "rest 3"], ["rest 4"], 5),
        (["rest 4"], ["session start --date 2026-03-14", "rest 3"], 7),
        (
            ["session start --date 2026-03-14", "rest 1"],
            ["session start --date 2026-03-14", "rest 3"],
            3,
        ),
        (["insert --yes 4 rest 2"], ["rest 3"], 5),
    ],
)
def test_of_rests_made_side_by_side_the_longer_counts(desk, laptop, here, there, day):
    desk(*here)
    laptop(*there)
    both_ways(desk, laptop)
    assert desk.json("status")["day"] == day


def test_a_shared_night_heals_what_either_table_took_before_it_and_nothing_after(desk):
    desk("rule heal-after-days 4")
    laptop = copy_of(desk)
    desk("hit wren arms", "rest 4", "hit wren legs")
    laptop("hit jo arms", "rest 4", "hit jo legs")
    assert "only the longer rest counts (#7)" in both_ways(desk, laptop)
    for name in ("wren", "jo"):
        assert desk.who(name)["parts"] == {"head": 0, "torso": 0, "arms": 0, "legs": 1}


def test_a_copy_that_rests_on_is_still_measured_against_the_whole_of_ours(desk, laptop):
    desk("rest 5")
    for days, day in ((2, 5), (2, 5), (3, 7)):
        laptop(f"rest {days}")
        merge(desk, laptop)
        assert desk.json("status")["day"] == day


def test_a_rest_that_was_corrected_after_the_merge_is_not_brought_back(desk, laptop):
    desk("rest 4")
    laptop("rest 4")
    merge(desk, laptop)
    desk("amend --yes 5 rest 1")
    assert merge(desk, laptop) == NOTHING
    desk("strike --yes 5")
    assert merge(desk, laptop) == NOTHING
    merge(laptop, desk)
    assert desk.json("status")["day"] == laptop.json("status")["day"] == 0


def test_what_was_played_in_a_session_goes_before_the_other_sides_end_of_it(desk, laptop):
    idle = copy_of(desk)
    desk("hit wren arms", "session end")
    laptop("hit jo arms")
    desk("session start --date 2026-03-14", "hit wren legs")
    both_ways(desk, laptop)
    idle("hit jo legs")
    both_ways(desk, idle)
    assert [each["session"] for each in desk.json("injuries jo")["injuries"]] == [1, 2]


def branches(gm):
    return {each["name"]: each["rulings"] for each in gm.json("branches")["branches"]}


def test_an_evening_on_another_branch_comes_as_that_branch(desk, laptop):
    laptop("insert --yes --branch retcon 2 add Tom --pc", "hit wren legs", "note A whole evening")
    before = told(desk)
    merged = desk.json(f'merge --yes "{laptop.location}"')
    assert merged["branches"] == [{"name": "retcon", "new": True, "rulings": 6}]
    assert "until `switch retcon`" in merged["notices"][-1]
    assert (told(desk), merge(desk, laptop)) == (before, NOTHING)
    assert "on retcon: hit wren legs  [on another branch]" in desk("audit")
    desk("undo")
    assert (branches(desk), told(desk)) == ({"main": 4}, before)
    desk("redo")
    assert merge(desk, laptop) == NOTHING
    desk("undo")
    assert "The branch retcon comes too" in merge(desk, laptop)
    desk("switch retcon", "rebuild")
    assert told(desk) == told(laptop)
    assert desk.json("verify")["ok"]


def test_a_branch_that_both_have_is_merged_with_its_conflicts(desk):
    desk("branch dream", "switch main")
    laptop = copy_of(desk)
    desk("switch dream", "kill jo", "switch main")
    laptop("note Awake", "switch dream", "improve jo", "hit wren arms")
    for options in ("", "--branch trial"):
        refusal = desk.refused(f'merge --yes {options} "{laptop.location}"')
        assert "#7 on the branch dream: Jo is dead." in refusal
    assert "On the branch dream: improve jo" in merge(desk, laptop, "--mend")
    assert "#7 on the branch dream lapsed" in desk("audit 7")
    assert branches(desk) == {"main": 5, "dream": 6}
    desk("undo")
    assert branches(desk) == {"main": 4, "dream": 5}


def test_undoing_a_merge_leaves_a_branch_that_has_been_played_on_since(desk, laptop):
    laptop("note Awake", "branch dream", "hit wren arms")
    merge(desk, laptop)
    desk("switch dream", "hit jo arms", "switch main", "undo")
    assert branches(desk) == {"main": 4, "dream": 7}


def play(gm, *lines):
    result = gm.attempt("play", stdin="\n".join(lines))
    assert "Line" not in result.err
    return result.out


def test_keep_brings_every_branch_of_a_whatif(desk):
    said = play(desk, "whatif", "hit jo legs", "branch b2 --at 4", "hit wren arms", "keep")
    assert "follows you" not in said
    assert "The branch b2 comes too" in said
    assert typed(desk)[4:] == ["hit jo legs"]
    assert "follows you" in desk("switch b2")
    assert typed(desk)[4:] == ["hit wren arms"]


def test_no_one_follows_a_switch_in_a_whatif_that_a_program_or_the_console_opened(desk):
    with desk.open() as campaign:
        whatif = campaign.whatif()
        assert do(whatif.campaign, "branch b2").lines[0].endswith("(In the what-if.)")
        whatif.discard()


def test_a_whatif_of_the_past_that_played_the_present_too_keeps_both(desk):
    play(desk, "whatif --at 3", "hit jo legs", "switch main", "hit wren arms", "keep")
    assert branches(desk) == {"main": 5, "what-if 1": 4}


@pytest.mark.parametrize("we_had_them", [False, True])
def test_a_secret_name_that_the_other_copy_struck_stays_masked(desk, we_had_them):
    secret = "note Calm", "add Zarnak --hidden"
    laptop = copy_of(desk)
    laptop(*secret)
    if we_had_them:
        merge(desk, laptop)
    laptop("note Zarnak poisons the well", "strike --yes 5", "strike --yes 6")
    merge(desk, laptop)
    assert "poisons the well" in desk("log --players")
    assert "Zarnak" not in desk("log --players")


def test_a_secret_name_stays_masked_if_its_owner_lapses_in_the_merge(desk):
    desk("add Cultist --template")
    laptop = copy_of(desk)
    desk("strike --yes 5")
    laptop("add Zarnak --like cultist --hidden", "note Zarnak poisons the well")
    merge(desk, laptop, "--mend")
    assert "Someone poisons the well" in desk("log --players")


@pytest.mark.parametrize("desk_merges_first", [False, True])
def test_copies_that_release_1_1_left_at_odds_come_to_agree(desk_merges_first):
    desk, laptop = (
        Gm(shutil.copy(GOLDEN / f"{name}.scarbook", "."))
        for name in ("chopwood-8", "chopwood-8-laptop")
    )
    assert [gm.who("wren")["details"] for gm in (desk, laptop)] == [{"gold": "25"}, {"gold": "10"}]
    both_ways(*((desk, laptop) if desk_merges_first else (laptop, desk)))
    assert [desk.who(name)["die"] for name in ("goblin", "goblin 2")] == [10, 4]
    assert desk.who("jo")["parts"] == {"head": 0, "torso": 1, "arms": 0, "legs": 1}
    assert (desk.who("wren")["details"], desk.json("status")["day"]) == ({"gold": "25"}, 8)
    laptop("hit goblin legs")
    merge(desk, laptop)
    assert told(desk) == told(laptop)
    for gm in (desk, laptop):
        gm("undo", "rebuild")
        assert gm.json("verify")["ok"]


@pytest.mark.parametrize("name", ["chopwood-7", "underworld-6"])
def test_what_release_1_1_decided_comes_over_as_it_was_recorded(name):
    with Campaign.open(shutil.copy(GOLDEN / f"{name}.scarbook", "old.scarbook")) as old:
        old.branch("early", at=1)
        do(old, "switch main")
        expected = story(old)
        do(old, "switch early")
        merged = old.commit(old.merge(branch="main"))
        assert merged.rules_changed
        assert story(old) == expected


def test_a_secret_name_that_was_struck_on_a_branch_stays_masked_when_that_comes(desk, laptop):
    laptop("branch dream", "add Zarnak --hidden", "note Zarnak poisons the well", "strike --yes 5")
    merge(desk, laptop)
    desk("switch dream")
    assert "Someone poisons the well" in desk("log --players")
