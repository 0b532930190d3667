import io
import zipfile

import openpyxl
import pytest

from support.gm import DATA
from support.rosters import in_brief, ods, saved, xlsx

BOOK = {
    "Party": [["The Marsh"], [], [None, "Character", "Die", "Age"], [None, "Mara", 6, 30]],
    "Loot": [["Item", "Price"], ["Rope", 2]],
    "Act 1": [["Monster", "Qty", "FD"], ["Rat", 2, "d4"], ["Total", 2]],
}
PARTY = ["Mara pc d6 {Age: 30}", "Rat 1 d4", "Rat 2 d4"]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_every_sheet_is_read_or_reported_whatever_the_file_is_called(gm, save):
    said = gm(saved(save(BOOK), "book"))
    assert in_brief(gm) == PARTY
    assert "Not read: the table at Loot, row 1" in said
    assert 'Not read: Act 1, row 3, "Total"' in said


@pytest.mark.parametrize("suffix", ["xls", "xlsx", "ods"])
def test_a_book_that_libreoffice_saved_is_read(gm, suffix):
    gm(f'import roster "{DATA}/workbooks/marsh.{suffix}"')
    assert in_brief(gm) == PARTY


@pytest.mark.parametrize("save", [xlsx, ods])
def test_one_sheet_can_be_chosen(gm, save):
    line = saved(save(BOOK), "book")
    assert "Party" in gm.refused(f"{line} --sheet Patry")
    gm(f"{line} --sheet act1")
    assert in_brief(gm) == PARTY[1:]
    assert "no sheets" in gm.refused(saved("Jo\n") + " --sheet One")


def test_a_hidden_sheet_is_read_only_when_it_is_asked_for(gm):
    line = saved(xlsx(BOOK, hidden=["Act 1"]), "book.xlsx")
    assert 'the hidden sheet "Act 1"' in gm(line)
    assert in_brief(gm) == PARTY[:1]
    gm(f'{line} --sheet "Act 1"')
    assert in_brief(gm) == PARTY


def test_a_mistake_is_named_by_its_sheet_and_row(gm):
    book = xlsx(BOOK | {"Foes": [[], ["Name", "Die"], ["Ogre", 7]]})
    assert 'Foes, row 3, die: "7" is not' in gm.refused(saved(book, "book.xlsx"))


def test_a_formula_with_no_stored_value_is_reported(gm):
    book = xlsx({"One": [["Name", "Die"], ["Ogre", "=4+4"]]})
    assert "Not read: formulas that have" in gm(saved(book, "book.xlsx"))


def test_a_broken_workbook_is_refused(gm):
    whole = xlsx(BOOK)
    for broken in (whole[:-100], whole[:900] + bytes(200) + whole[1100:]):
        assert "can't be opened as a workbook" in gm.refused(saved(broken, "book.xlsx"))


def test_a_workbook_is_held_to_the_limits_once_unpacked(gm):
    swollen = io.BytesIO(xlsx(BOOK))
    with zipfile.ZipFile(swollen, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings2.xml", " " * 10_000_000)
    far = xlsx({"One": [["Name"], *[[]] * 3000, {"ZZZ": "Mara"}]})
    long = xlsx({"One": [["Name"], *([f"Mook {n}"] for n in range(10_001))]})
    for book, limit in [
        (swollen.getvalue(), "10,000,000 bytes once unpacked"),
        (far, "2,000,000 cells"),
        (ods({"One": [["Name"]]}, repeated=1_000_000), "2,000,000 cells"),
        (long, "10,000 rows"),
        (ods({"One": [["Name" * 2000]]}, repeated=900), "bytes in its cells"),
        (xlsx({"One": [["Name" * 8000] * 40] * 40}), "bytes"),
    ]:
        assert limit in gm.refused(saved(book, "book"))


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_merged_cell_holds_for_each_of_its_rows(gm, save):
    rows = [
        ["The Marsh", None, None, None],
        ["Type", "Name", "Hidden", "Armour"],
        ["PC", "Mara", None, "Cap: 1 in 6 for head (1 hit)"],
        [None, None, None, "Vest: 1 in 6 for torso (1 hit)"],
        [None, "Jo", None, None],
        [None, None, None, None],
        ["Foe", "Owl", "yes", None],
        [None, "Bat", None, None],
        [None, "Rat", None, None],
    ]
    merged = ["A1:D1", "A3:A6", "B3:B4", "A7:A9", "C7:C8"]
    gm(saved(save({"One": rows}, merged=merged), "book"))
    party = ["Mara pc d4 Cap Vest", "Jo pc d4", "Owl hidden d4", "Bat hidden d4", "Rat d4"]
    assert in_brief(gm) == party


@pytest.mark.parametrize(
    ("number", "shown_as"), [(1e12, "[h]:mm:ss"), (-1e300, "[h]:mm:ss"), (-1e300, "yyyy-mm-dd")]
)
def test_a_number_too_large_for_its_format_is_refused(gm, number, shown_as):
    book = openpyxl.load_workbook(io.BytesIO(xlsx({"One": [["Name", "Age"], ["Mara", number]]})))
    book["One"]["B2"].number_format = shown_as
    book.save("book.xlsx")
    assert 'The sheet "One" of book.xlsx has a number' in gm.refused("import roster book.xlsx")
