"""The GM's say on a roster: which column is the name, who is left out, and on which side."""

import shutil

import pytest

from support.gm import Gm
from support.rosters import everyone, in_brief, saved, xlsx

CAST = "# Party\n- Wren, d8\n- Mule\n## Dead\n- Pell, d6\n# Foes\n- Rats x2\n- Ben, d6\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "The Marsh;\nRuf;Die\nWren;d8\n"),
        ("a.md", "| Ruf | Die |\n|-|-|\n| Wren | d8 |\n"),
        ("a.xlsx", xlsx({"One": [["Ruf", "Die"], ["Wren", 8]]})),
    ],
    ids=["csv", "markdown", "xlsx"],
)
def test_a_file_with_no_name_column_offers_its_headings(gm, name, content):
    line = saved(content, name)
    said = gm.refused(line)
    assert 'above the names: "Ruf" or "Die".' in said
    assert "To say which, add --name-column HEADING." in said
    assert "Did you mean Ruf?" in gm.refused(f"{line} --name-column Ruff")
    gm(f"{line} --name-column ruf")
    assert in_brief(gm) == ["Wren d8"]


@pytest.mark.parametrize(
    "text", ["Name,Handle,Die\nDana,Wren,d8\n", '[[foe]]\nName = "Dana"\nHandle = "Wren"\ndie = 8']
)
def test_the_chosen_column_goes_before_one_called_name(gm, text):
    gm(saved(text) + " --name-column Handle")
    assert in_brief(gm) == ["Wren d8 {Name: Dana}"]


def test_rows_are_left_out_moved_and_brought_in(gm):
    said = gm(saved(CAST) + " --skip rats --side mule=ally --side Pell=PC --side ben=template")
    assert in_brief(gm) == ["Wren pc d8", "Mule ally d4", "Pell pc d6", "Ben template d6"]
    assert '"Rat", whom you left out' in said
    assert "dead or retired" not in said


def test_moving_one_of_the_party_moves_no_other_and_keeps_them_hidden(gm):
    gm(saved("# Party\nWren\nMule\n# GM only\nOwl\n") + " --side Wren=pc --side Owl=ally")
    assert in_brief(gm) == ["Wren pc d4", "Mule pc d4", "Owl ally hidden d4"]


def test_the_mistakes_of_a_row_that_is_left_out_refuse_nothing(gm):
    line = saved("name,die\nWren,d8\nKey,see below,and more\n", "a.csv")
    assert "2 mistakes" in gm.refused(line)
    gm(f"{line} --skip Key")
    assert in_brief(gm) == ["Wren d8"]


def test_a_dead_namesake_stays_out_when_the_living_one_is_moved(gm):
    gm(saved("# Dead\nWren, d4\n# Foes\nWren, d8\n") + " --side Wren=ally")
    assert in_brief(gm) == ["Wren ally d8"]


def test_a_choice_that_fits_no_one_is_refused(gm):
    line = saved(CAST)
    assert "Did you mean Wren?" in gm.refused(f"{line} --skip Wrenn")
    assert "--side Wren=pc" in gm.refused(f"{line} --side Wren=boss", status=2)
    assert "is left out" in gm.refused(saved("Wren\n") + " --skip Wren")


def test_an_amendment_takes_the_same_choices(gm):
    line = saved(CAST)
    gm(line, "hit wren legs", f"amend --yes 1 {line} --skip Rat --skip Mule --side Ben=pc")
    assert in_brief(gm) == ["Wren pc d8", "Ben pc d6"]
    assert gm.who("Wren")["wounds"] == 1


def test_a_met_column_puts_npcs_on_stage_but_no_template(gm):
    gm(saved("name,met,template\nFerryman,yes,\nBoss,no,\nThug,yes,yes\n"))
    assert [who["met"] for who in everyone(gm)] == [True, False, False]


def test_a_merged_rosters_goblin_is_not_taken_for_this_copys(gm):
    gm("add Mara --pc")
    theirs = Gm(shutil.copy(gm.location, "theirs.scarbook"))
    theirs(saved("Mara (PC)\nGoblin, d8\n"), "hit goblin legs")
    gm("add Goblin", f'merge --yes "{theirs.location}"')
    state = [(who["name"], who["die"], who["wounds"]) for who in everyone(gm)]
    assert sorted((die, wounds) for _, die, wounds in state) == [(4, 0), (4, 0), (8, 1)]
    assert {name for name, _, _ in state} == {"Mara", "Goblin", "Goblin 2"}
