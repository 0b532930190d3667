"""Every correction goes through: mends, fixes, and taking back one's own ruling."""

import pytest

from scarbook.app import Refusal
from scarbook.app.chopwood import Fix, Hit
from scarbook.cli import do
from scarbook.cli.output.console import Console
from support.gm import DATA, Gm
from support.table import Table


def case(name, system="chopwood"):
    gm = Gm.new("case.scarbook", system)
    return gm, gm(f'run "{DATA / "cases" / "corrections" / name}.txt"')


def mends(preview):
    return {each["ruling"]: each["mend"] for each in preview["conflicts"]}


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(Console, "interactive", True)


@pytest.fixture
def gm(gm):
    gm("add Mara --pc --die d8", "add Jo --pc --die d8", "add Rat --count 3 --die d6")
    return gm


def test_only_the_moot_attack_goes():
    gm, _ = case("one-moot-attack")
    assert [gm.who(name)["alive"] for name in ("rat1", "rat2")] == [False, False]
    assert gm.who("jo")["parts"]["legs"] == 1
    assert "#6 was trimmed: Rat 1 is dead." in gm("audit 6")
    assert gm("log --last 1").endswith("> round jo rat2 body 4 instinct 6, rat2 jo legs 4\n")
    gm("undo")
    assert gm.who("rat1")["wounds"] == 2
    assert gm("log --last 1").count("Mara hits") == 1


def test_a_flip_that_would_now_do_the_opposite_lapses():
    gm, printed = case("flip-reversed", "underworld")
    assert "Why: The goal token shows heads already.\n    Mend: it lapses." in printed
    assert not gm.who("king")["alive"]
    assert gm.json("fights")["fights"][0]["sides"][0]["advantages_left"] == 1


def test_a_preview_says_who_dies_then_what_changes_and_why(gm):
    gm("hit mara legs", "hit mara legs")
    assert "Why: After #4, Mara: legs crippled (Limps, and can't run) -> unhurt." in gm(
        "strike --dry-run 4"
    )
    assert gm("insert --dry-run 4 kill jo").startswith("The present:\n  Jo: alive -> dead\nRulings")


def test_a_preview_shows_a_fatal_wound():
    assert "Rat: 1 Light wound -> a fatal wound" in case("dead-and-unhurt", "underworld")[1]


@pytest.mark.parametrize(
    ("later", "cause", "mend", "reads"),
    [
        ("hit rat1-3 legs", "kill rat2", "trim", "A hit to Rat 3's legs"),
        ("fight Barn mara jo vs rat1 rat2", "kill rat2", "trim", "Mara and Jo against Rat 1."),
        ("fight Barn mara vs rat2", "kill rat2", "lapse", None),
        ("duel mara legs 8, rat2 legs 1", "edit mara --die d4", "reroll", "Rat 2 rolls 1"),
        ("duel mara legs 8, rat2 legs 1", 'edit rat2 --parts "body*"', "trim", "hit is wasted"),
        ("duel mara legs 1, rat2 legs 6", 'edit rat2 --parts "body*"', "trim", "Rat 2 hits Mara"),
        ("duel mara legs 8 by jo, rat2 legs 1", "kill jo", "trim", "Mara hits Rat 2"),
        ("duel mara legs, rat2 legs", "kill rat2", "lapse", None),
        ("round mara rat1 legs 8, jo rat2 legs 7", "edit jo --die d4", "reroll", "Mara rolls 8"),
        ("improve jo", "kill jo", "lapse", None),
    ],
)
def test_each_conflict_has_its_smallest_mend(gm, later, cause, mend, reads):
    gm(later)
    assert "--mend" in gm.refused(f"insert --yes 4 {cause}")
    preview = gm.json(f"insert --yes --mend 4 {cause}")
    assert mends(preview) == {4: mend}
    assert bool(preview["new_dice"]) == (mend == "reroll")
    assert reads in gm("log --last 1") if reads else "#4 " not in gm("log")


def test_more_heads_than_coins_are_thrown_again_and_the_rest_stay():
    gm = Gm.new("u.scarbook", "underworld")
    gm("add Ash --attack 5", "add King --defence 3", "attack ash king heads 5 3")
    preview = gm.json("amend --yes --mend 1 add Ash --attack 2")
    assert mends(preview) == {3: "reroll"}
    assert [(each["label"], each["source"]) for each in preview["new_dice"]] == [
        ("Ash's attack", "rolled")
    ]
    assert "King defends: 3 heads of 3" in gm("log")


def test_drop_conflicts_still_drops_whole_rulings_and_says_what_a_mend_would_keep(gm):
    gm("hit rat1-3 legs")
    assert "With --mend, the rest of it stands" in gm("insert --yes --drop-conflicts 4 kill rat2")
    assert gm.who("rat1")["wounds"] == 0
    assert "only one" in gm.refused("strike --mend --drop-conflicts 1", status=2)


def test_what_follows_from_a_conflict_is_folded_under_it():
    gm = Gm.new("u.scarbook", "underworld")
    gm("add Ash", "add King", "note Dusk")
    for _ in range(3):
        gm("fight Yard ash vs king --abstract --goals kill kill", "throw TTT TTT", "settle")
    result = gm.attempt("insert --yes 3 kill king")
    assert result.out.endswith("Why: King is dead.\n    Mend: it lapses.\n    With it go #5–#12.\n")
    assert result.err.startswith("That makes #4 and 8 more impossible.")


def test_at_a_terminal_the_gm_goes_through_the_conflicts(gm, at_a_terminal):
    gm("hit rat1-2 legs", "hit rat2-3 arms", "duel mara head, rat2 head", "improve jo")
    gm("tag rat1-2 wet", "tag rat2-3 cold")
    answers = ["", "d", "hit nobody legs", "nonsense", "hit mara legs", "a", "y"]
    result = gm.attempt("insert 4 kill rat2", stdin="\n".join(answers))
    assert result.status == 0, result.err
    assert 'No one is called "nobody"' in result.err
    assert result.out.index("With those choices") < result.out.index("Inserted #10")
    assert [gm.who(name)["wounds"] for name in ("rat1", "rat3", "mara")] == [1, 0, 1]
    said = gm.json("audit")["audit"][-1]["mends"]
    assert [each.partition(":")[0] for each in said] == [
        *("#4 was trimmed", "#5 was dropped", "#6 was given another command"),
        *("#8 was trimmed", "#9 was trimmed"),
    ]
    gm("undo")
    assert [gm.who(name)["wounds"] for name in ("rat1", "rat3")] == [1, 1]


@pytest.mark.parametrize("answers", ["q", "a\nn", ""])
def test_giving_up_stores_nothing(gm, at_a_terminal, answers):
    gm("hit rat1-2 legs")
    before = gm.head()
    assert gm.attempt("insert 4 kill rat2", stdin=answers).status
    assert gm.head() == before


def test_the_python_api_takes_the_same_resolutions_and_asks_for_no_die_twice(gm):
    gm("hit mara torso instinct 6", "hit rat1-2 legs", "improve rat2", "hit rat2 arms")
    gm("hit mara torso instinct 6")
    asked = []

    def ask(die):
        asked.append((die.ruling, die.purpose))
        return 6

    with gm.open() as campaign:
        do(campaign, "insert --yes --mend 4 kill rat3")
        vest = Table().parse('wear mara "Vest: 1 in 6 for torso (1 hit)"')
        campaign.mend(campaign.insert(4, vest, ask=ask))
        assert asked == [(4, "save"), (8, "save")]
        preview = campaign.strike(3)
        with pytest.raises(Refusal, match="--mend"):
            campaign.commit(preview)
        mended = campaign.mend(preview, {5: Hit(target="jo", part="legs"), 6: None})
        assert [each.resolution for each in mended.conflicts] == [
            "lapse",
            "replace",
            "drop",
            "lapse",
        ]
        campaign.commit(mended)
    assert gm.who("jo")["wounds"] == 1


def test_a_refused_correction_does_not_ask_for_its_dice_again(gm):
    gm("hit mara torso instinct 6", "hit mara torso instinct 6", "revive mara")
    vest = '4 wear mara "Vest: 3 in 6 for torso (2 hits)"'
    typed = [f"insert --yes {vest}", "1", "5", f"insert --yes --mend {vest}"]
    result = gm.attempt("play --dice physical", stdin="\n".join(typed))
    assert result.err.count("Mara's torso save") == 2
    assert "#5  Mara's torso save, 3 or under: 5 (d6, typed)" in result.out
    assert "Inserted #7" in result.out


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("mara 5", "mara rat1 head 5 plus 1 instinct 6"),
        ("m save 2", "mara rat1 head 7 plus 1 save 2 instinct 6"),
        ("mara rat2 torso", "mara rat2 torso 7 plus 1 instinct 6"),
        ("mara legs minus 2 through", "mara rat1 legs 7 minus 2 through instinct 6"),
        ("mara rat3", "mara rat3 head 7 plus 1 instinct 6"),
    ],
)
def test_fix_changes_only_what_is_typed(gm, words, line):
    gm('round mara rat1 head 7 plus 1 instinct 6, rat1-2 jo legs, jo rat3 arms 2 --note "Dust."')
    before = gm.json("log --last 1")["rulings"][0]
    gm(f"fix --yes 4 {words}")
    after = gm.json("log --last 1")["rulings"][0]
    assert after["typed"] == f"round {line}, rat1 jo legs, rat2 jo legs, jo rat3 arms 2"
    assert after["note"] == "Dust."
    others = (
        [r for r in each["rolls"] if r["who"] != "Mara" and r["purpose"] == "Fight Die"]
        for each in (before, after)
    )
    assert next(others) == next(others)


def test_fix_reaches_a_duel_and_an_attack_that_was_only_repeated(gm):
    gm("duel mara legs 8, rat1 legs 1", "round jo rat2 legs, rat3 jo arms", "round")
    gm("fix 4 rat1 6 plus 3 --yes", "fix --yes 6 jo arms")
    assert [gm.who(name)["wounds"] for name in ("mara", "rat1")] == [1, 0]
    assert gm("log --last 1").endswith("> round jo rat2 arms --again\n")


@pytest.mark.parametrize(
    ("line", "status", "because"),
    [
        ("fix --yes 4 mara", 2, "Say what to change"),
        ("fix --yes 4 jo 3", 1, "Jo has no attack in it"),
        ("fix --yes 4 mara 9", 1, "a d8 has no 9"),
        ("fix --yes 4 mara wing", 1, "no part called"),
        ("fix --yes 4 mara rat2 head", 1, "`amend RULING COMMAND`"),
        ("fix --yes 3 mara 3", 1, "no duel or round"),
        (
            "amend 4 hit mara legs --yes",
            2,
            '"--yes" is an option of `amend` itself. Put it straight',
        ),
        ("amend 4", 2, "amend 4 duel mara legs, rat1 legs"),
    ],
)
def test_a_correction_that_cannot_be_says_why(gm, line, status, because):
    gm("duel mara legs, rat1 legs")
    assert because in gm.refused(line, status)


def test_a_fix_is_no_ruling_of_its_own(gm):
    with gm.open() as campaign, pytest.raises(Refusal, match="Pass it to `amend`"):
        campaign.rule(Fix(who="mara", roll=1))


def test_an_amendment_takes_the_prompts_aliases(gm):
    gm("hit mara legs")
    assert not gm.attempt("play", stdin="amend --yes 4 h mara arms").err
    assert gm("log --last 1").endswith("> hit mara arms\n")


def test_a_ruling_on_another_branch_says_so(gm):
    assert "Every GM and page follows you" in gm("branch dream")
    assert gm("rest 1").endswith("(In the branch dream.)\n")
    assert "branch" not in gm("switch main", "rest 1")


def test_undo_mine_reaches_past_other_gms(gm):
    with gm.open() as campaign:
        ann, ben = (campaign.acting_as(gm=name) for name in ("Ann", "Ben"))
        for who, line in [(ann, "hit mara legs"), (ann, "hit jo legs"), (ann, "hit jo arms")]:
            do(who, line)
        assert do(ann, "undo --mine").lines[0] == "Undid #6:"
        do(ben, "hit mara legs")
        assert do(ann, "undo --mine").lines[-1].startswith("Struck #5.")
        with pytest.raises(Refusal, match="--yes"):
            do(ann, "undo --mine")  # That would change what Ben's blow did.
        do(ann, "undo --mine --yes")
        with pytest.raises(Refusal, match="No ruling of Ann's stands"):
            do(ann, "undo --mine")
    assert [each["ruling"] for each in gm.json("log")["rulings"]] == [1, 2, 3, 7]
