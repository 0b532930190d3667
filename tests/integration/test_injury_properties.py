"""One long rest is any split of it, and a correction takes a wound's dates and effects along."""

from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scarbook.app import Refusal
from scarbook.cli import do
from support.gm import Gm

WOUNDS = {
    "chopwood": ("arms", "legs", "torso no-save"),
    "underworld": ("light", "serious", "light --non-lethal", "out --non-lethal"),
}
RULES = {
    "chopwood": ("heal-after-days",),
    "underworld": ("light-heals-after-days", "serious-heals-after-days"),
}
NUMBERS = count()


def lines(system):
    who, days = st.sampled_from(["mara", "jo", "thug"]), st.integers(1, 30)
    forms = (
        "injure {} Cough --heals {}",
        "injure {} Plague --heals {} --secret --scar Pocks",
        "injure {} Sprain --heals d{} --minus 1",
        "heal {} --in {} --scar Seam",
        "heal {} cough --in {}",
        "tag {} wet --days {} --minus 1",
        *["heal {} --in {} --regrow"] * (system == "chopwood"),
    )
    return st.one_of(
        st.builds("hit {} {}".format, who, st.sampled_from(WOUNDS[system])),
        st.builds(str.format, st.sampled_from(forms), who, days),
        st.builds("rule {} {}".format, st.sampled_from(RULES[system]), days),
        st.builds("rest {}".format, st.integers(1, 5)),
        st.builds("{} {}".format, st.sampled_from(["kill", "revive", "retire"]), who),
    )


def after(folder, system, script):
    with Gm.new(folder / f"{next(NUMBERS)}.scarbook", system).open() as campaign:
        for line in ("add Mara --pc", "add Jo --pc", "add Thug --met", *script):
            try:
                do(campaign, line)
            except Refusal:
                assert not line.startswith("rest")
        status, ledger = (do(campaign, f"{each} --all").data for each in ("status", "injuries"))
    entries = [each | {"healed_ruling": None} for each in ledger["injuries"]]
    return status | {"ruling": None}, entries, ledger["recovery"]


@pytest.mark.parametrize("system", WOUNDS)
@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_one_long_rest_equals_any_split_of_it(tmp_path, system, data):
    script = data.draw(st.lists(lines(system), min_size=8, max_size=20))
    split = data.draw(st.lists(st.integers(1, 12), min_size=2, max_size=6))
    whole = after(tmp_path, system, [*script, f"rest {sum(split)}"])
    assert whole == after(tmp_path, system, [*script, *(f"rest {days}" for days in split)])


@pytest.fixture
def gm(tmp_path):
    gm = Gm.new(tmp_path / "test.scarbook")
    gm("add Mara --pc", "add Thug", "duel mara head 1, thug arms 4")
    gm("drawback mara arms Weak grip --minus 1", "heal mara arms --in 3w --scar Seam")
    gm("duel mara legs 3, thug legs 3", "rest 1w")
    return gm


@pytest.mark.parametrize(
    "correction", ["fix --yes --mend 3 mara 4 plus 1", "strike --yes --mend 3"]
)
def test_an_amendment_that_removes_a_wound_removes_its_date_and_its_effect(gm, correction):
    def legs():
        return [gm.who(name)["parts"]["legs"] for name in ("mara", "thug")]

    before = gm.who("mara")
    arms = before["hurts"][0]
    assert (arms["name"], arms["minus"], arms["heals_on"]) == ("arms", 1, 21)
    assert legs() == [1, 0]
    assert "Weak grip" in gm(correction)
    assert [(e["name"], e["minus"], e["heals_on"]) for e in gm.who("mara")["hurts"]] == [
        ("legs", 0, None)
    ]
    assert legs() == [1, 1]  # Without the minus, the second duel is a tie.
    assert "Seam" not in gm("rest 1 year") + gm("injuries")
    assert gm.json("verify")["ok"]
    gm("undo --steps 2")
    assert gm.who("mara") == before


def test_a_forgotten_rest_moves_later_dates_and_brings_earlier_cures(gm):
    gm("injure mara Cough --heals 10", "insert --yes 6 rest 30")
    mara = gm.who("mara")
    assert (mara["injuries"][0]["heals_on"], mara["parts"]["arms"]) == (47, 0)


def test_a_rolled_time_can_be_fixed(gm):
    gm("injure mara Gout --heals 2d6 days --faces 1 2", "fix --yes 8 mara 6")
    assert gm.who("mara")["injuries"][0]["heals_on"] == 7 + 6 + 2
    assert "--faces 6 2" in gm("log --last 1")


@pytest.mark.parametrize(
    ("theirs", "day"), [("rest --until-healed", 21), ("rest 2", 10), ("rest 2 --heal", 12)]
)
def test_two_tables_rests_are_one_unless_they_do_different_care(gm, tmp_path, theirs, day):
    gm(f'backup "{tmp_path / "laptop.scarbook"}"', "rest 3")
    laptop = Gm(tmp_path / "laptop.scarbook")
    laptop(theirs, "injure thug Gout --heals d6 --minus 1")
    gm(f'merge --yes "{laptop.location}"')
    laptop(f'merge --yes "{gm.location}"')
    assert gm.json("status")["day"] == day
    assert gm.json("status")["combatants"] == laptop.json("status")["combatants"]
