"""Each limit admits its own figure, and refuses one more by name."""

from pathlib import Path

import pytest

from support.gm import Gm, scarbook


@pytest.mark.parametrize(
    "line",
    [
        "add {}",
        "add Jo --alias {}",
        "add Rat --parts {}*",
        "rename mara {}",
        'wear mara "{}: 1 in 6 for head (1 hit)"',
        "fight {} mara vs vic",
        "branch {}",
    ],
)
def test_a_name_has_80_characters(gm, line):
    gm("add Mara", "add Vic")
    assert "at most 80 characters" in gm.refused(line.format("é" * 81))
    gm(line.format("é" * 80))


@pytest.mark.parametrize(
    "line",
    ["note {}", "rest 1 --note {}", "drawback mara arms {}", "strike --yes --reason {} 2"],
)
def test_a_note_has_10000_characters(gm, line):
    gm("add Mara", "hit mara arms")
    assert "at most 10,000 characters" in gm.refused(line.format("é" * 10_001))
    gm(line.format("é" * 10_000))


def test_500_are_added_at_once_and_200_attack_in_a_round(gm):
    assert "1 to 500" in gm.refused("add Thug --count 501")
    gm("add Thug --count 500")
    assert "at most 200 attacks" in gm.refused("round thug1-201 thug500 legs")
    one_by_one = ", ".join(f"thug{number} thug500 legs" for number in range(1, 202))
    assert "at most 200 attacks" in gm.refused(f"round {one_by_one}")
    gm("round thug1-200 thug500 legs")


@pytest.mark.parametrize(
    "line",
    [
        "check ash 1 --coins {}",
        "attack ash king coins {} 100",
        "attack ash king coins 0 {}",
        "add Bo --attack {}",
        "edit ash --initiative {}",
        "arm ash Cannon {}",
        'wear ash "Wall: {} coins"',
    ],
)
def test_a_throw_has_100_coins(tmp_path, line):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("add Ash", "add King")
    assert "100" in gm.refused(line.format(101))
    gm(line.format(100))


def test_a_roster_has_10_mb(gm):
    table = b"name\nMara\n"
    Path("big.csv").write_bytes(table + (b"# " + b"x" * 99_997 + b"\n") * 100)
    assert "over 10 MB" in gm.refused("import roster big.csv")
    with Path("big.csv").open("r+b") as big:
        big.truncate(10_000_000)
    assert "Mara is added" in gm("import roster big.csv")


@pytest.mark.parametrize(
    ("top", "row"),
    [("name\n", "Mook {}\n"), ("", '[[combatant]]\nname = "Mook {}"\n'), ("", "Mook {}, d6\n")],
)
def test_a_roster_of_10001_rows_is_refused(gm, top, row):
    Path("big").write_text(top + "".join(map(row.format, range(10_001))))
    assert "more than 10,000 rows" in gm.refused("import roster big")


def test_notes_have_100000_lines_and_a_row_100_values(gm):
    Path("big").write_text("Mara\n" + "# A remark.\n" * 100_000)
    assert "more than 100,000 lines" in gm.refused("import roster big")
    Path("big").write_text("Mara\n" + "Cap: 1 in 6 for head (1 hit)\n" * 100)
    assert "at most 100 values" in gm.refused("import roster big")


def test_an_endless_list_of_parts_is_refused_unread(gm):
    assert "too long for a body" in gm.refused(f"add Hydra --parts {'head*,' * 100_000}")


@pytest.mark.slow
def test_a_roster_of_10000_rows_is_imported(gm):
    Path("big").write_text("name\n" + "".join(f"Mook {n}\n" for n in range(10_000)))
    assert "adds 10000 combatants" in gm("import roster big")


@pytest.mark.parametrize("command", ["run - --keep-going", "play"])
def test_a_line_of_a_script_has_1_mb(gm, command):
    lines = ["add Mara".ljust(1_000_000), "add Vic".ljust(1_000_001), "x" * 3_000_000, "add Jo"]
    result = gm.attempt(command, stdin="\r\n".join(lines))

    assert result.err.splitlines() == [
        f"Line {number}: A line of a script is at most 1 MB. Split it." for number in (2, 3)
    ]
    assert [who["name"] for who in gm.json("status")["combatants"]] == ["Mara", "Jo"]


def test_a_script_has_50_mb(gm):
    Path("big").write_bytes(b"add Mara\n" + (b"#" * 499_999 + b"\n") * 100)
    assert "over 50 MB" in gm.refused("run big")
    with Path("big").open("r+b") as big:
        big.truncate(50_000_000)
    assert "Mara is added" in gm("run big")


@pytest.mark.parametrize("line", ["note {}", 'round "x {}"'])
def test_a_command_has_20000_words(gm, line):
    def said(words):
        return gm.attempt("run -", stdin=line.format("a " * (words - 1))).err

    assert "at most 20,000 words" in said(20_001)
    assert "at most 20,000 words" not in said(20_000)
    assert "at most 20,000 words" in scarbook("note", *["a"] * 20_000).err


def test_a_roster_has_1000_columns_and_40_levels_of_indent(gm):
    Path("big.csv").write_text("name" + "," * 16_000 + "\nMara" + "," * 16_000)
    assert "Mara is added" in gm("import roster big.csv")
    Path("big.csv").write_text("name" + ",x" * 1000 + "\nJo")
    assert "more than 1,000 columns" in gm.refused("import roster big.csv")
    Path("big").write_text("".join(f"{'  ' * n}- Mook {n}, d6\n" for n in range(60)))
    assert "more than 40 levels" in gm.refused("import roster big")
    Path("big").write_text("Jo, d6\n" + "d6, a, " * 2000)
    assert "Jo is added" in gm("import roster big")
