"""A roster's preview in the console, where the GM says what the file does not."""

from pathlib import Path

from support.console import PHONE, Opened
from support.rosters import in_brief
from support.screens import browser as browser
from support.screens import screens as screens

NOTES = """# The Marsh
## Handy pages
- [[Price List]]

## Party overview
- Wren, d8
  - Oilskin: 1 in 6 for torso, arms (2 hits remain)
  - HP: 9/12
- Mr. <b>Mule</b>

## Dead
- Pell, d6

## Foes
- Rats x3, d4
- Ferryman, d6

> [!secret]
> Vampire, d12
"""


def chosen(gm, name, text):
    Path(name).write_text(text, encoding="utf-8")
    gm.tap("Add", "Bring in a roster")
    gm.top.get_by_label("Roster").set_input_files(name)
    gm.page.wait_for_selector("#question[open]")
    gm.settle()


def row(gm, name):
    return gm.top.get_by_role("checkbox", name=name)


def test_rows_are_unticked_ticked_and_moved(gm, screens):
    with Opened(gm) as opened:
        console = screens(opened.link)
        chosen(console, "marsh.md", NOTES)
        console.look()
        ticks = [each.is_checked() for each in console.top.get_by_role("checkbox").all()]
        assert ticks == [False, True, True, False, True, True, True]
        row(console, "Rat × 3").uncheck()
        row(console, "Pell").check()
        console.top.get_by_label("Mr. <b>Mule</b>'s side").select_option("Ally")
        console.tap("Bring them in")
    assert in_brief(gm) == [
        "Wren pc d8 Oilskin {HP: 9/12}",
        "Mr. <b>Mule</b> ally d4",
        "Pell d6",
        "Ferryman d6",
        "Vampire hidden d12",
    ]
    imported = in_brief(gm)
    gm("undo", gm.json("log")["rulings"][-1]["typed"])
    assert in_brief(gm) == imported


def test_the_name_column_is_asked_for_and_can_be_changed(gm, screens):
    with Opened(gm) as opened:
        console = screens(opened.link, PHONE)
        chosen(console, "party.csv", "Owner;Handle;Die\nDana;Wren;d8\nSam;Pell;d6\n")
        console.sees("Which column has the names?")
        console.look()
        console.tap("Owner: Dana")
        row(console, "Sam").uncheck()
        console.top.get_by_text("The names are under Owner").click()
        console.look()
        console.tap("Handle: Wren", "Bring them in")
    assert in_brief(gm) == ["Wren d8 {Owner: Dana}", "Pell d6 {Owner: Sam}"]


def test_a_row_that_refuses_the_file_can_be_unticked(gm, screens):
    with Opened(gm) as opened:
        console = screens(opened.link)
        chosen(console, "faulty.csv", "Name,Die\nWren,d8\nKey,see below\n")
        console.sees('Row 3, die: "see below" is not a Fight Die')
        console.look()
        row(console, "Key").uncheck()
        console.tap("Try with those ticked")
        assert not row(console, "Key").is_checked()
        assert in_brief(gm) == []
        console.tap("Bring them in")
    assert in_brief(gm) == ["Wren d8"]
