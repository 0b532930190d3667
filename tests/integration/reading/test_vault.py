"""The Obsidian vault: its links, its file names, and the GM's own notes."""

import posixpath
import re
import shutil
from pathlib import Path

import pytest

from scarbook.documents.vault.folder import distinct_names, safe_name
from support.gm import DATA, Gm
from support.recaps import demo

JO = "Combatants/Jo.md"


def export(gm, options=""):
    return gm.json(f"export vault --out v {options}".strip())


@pytest.fixture
def gm(gm):
    gm("session start", "add Jo --pc", "add Mara --pc")
    return gm


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_every_link_leads_to_a_note_and_every_note_is_linked(tmp_path, system):
    gm = demo(tmp_path, system)
    gm("rest 1")
    written = export(gm)["written"]
    links = [
        (posixpath.dirname(name), target)
        for name in written
        for target in re.findall(r"\[\[(.*?)\|", Path("v", name).read_text("utf-8"))
    ]
    # Obsidian would look for any other in a second vault that lies beside this one.
    assert all(target.startswith(("./", "../")) for _, target in links)
    linked = {posixpath.normpath(posixpath.join(home, f"{target}.md")) for home, target in links}
    assert "Sessions/Since session 3.md" in linked
    assert linked == {name for name in written if "/" in name}


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ('a<b>c:d"e/f\\g|h?i*j', "a b c d e f g h i j"),
        ("../../up", "up"),
        ("[[x]] #1 ^y", "x 1 y"),
        ("con", "con-"),
        ("COM1.txt", "COM1-.txt"),
        ("Conan", "Conan"),
        ("Zoë Jr. ", "Zoë Jr"),
        ("???", "Unnamed"),
        ("🐀" * 80, "🐀" * 30),
    ],
)
def test_a_file_name_is_safe_on_windows(name, safe):
    assert safe_name(name) == safe


def test_names_that_would_share_a_file_are_numbered():
    assert distinct_names(["Guard", "guard?", "Guard (2)", "Guard"]) == [
        "Guard",
        "guard (2)",
        "Guard (2) (2)",
        "Guard (3)",
    ]


def test_a_second_export_rewrites_only_what_has_changed(gm):
    export(gm)
    gm("hit jo legs")
    again = export(gm)
    assert JO in again["written"]
    assert again["unchanged"] == ["Combatants/Mara.md"]
    assert "legs crippled" in Path("v", JO).read_text("utf-8")


@pytest.mark.parametrize(
    "edit", [lambda text: text + b"Mine.", lambda _: b"Mine.", lambda _: b"", lambda _: b"\xff\xfe"]
)
def test_a_note_that_the_gm_edited_is_left_and_named(gm, edit):
    export(gm)
    note = Path("v", JO)
    note.write_bytes(mine := edit(note.read_bytes()))
    gm("hit jo legs")
    assert export(gm)["kept"] == [JO]
    assert f"you wrote or edited them:\n  {JO}" in gm("export vault --out v")
    gm("rename jo Joanna", "export vault --out v")
    assert note.read_bytes() == mine


def test_the_gms_own_note_is_left_whatever_its_letter_case(gm):
    Path("v/Combatants").mkdir(parents=True)
    Path("v/Combatants/jo.md").write_text("Mine.")
    Path("v/Plans.md").write_text("Mine too.")
    done = export(gm)
    assert (done["kept"], done["removed"]) == (["Combatants/jo.md"], [])
    assert JO not in done["written"]
    assert Path("v/Plans.md").read_text() == "Mine too."


def test_a_copy_that_the_gm_made_of_a_note_is_theirs(gm):
    export(gm)
    Path("v/Combatants/Jo at first.md").write_bytes(Path("v", JO).read_bytes())
    assert export(gm)["removed"] == []


def test_changed_line_ends_are_no_edit(gm):
    export(gm)
    Path("v", JO).write_bytes(Path("v", JO).read_bytes().replace(b"\n", b"\r\n"))
    gm("hit jo legs")
    assert JO in export(gm)["written"]


def test_an_export_for_players_clears_the_gms_secrets_out_of_the_folder(gm):
    gm("add Lurker --hidden", "export vault --out v")
    assert export(gm, "--players")["removed"] == ["Combatants/Lurker.md"]
    assert not any("Lurker" in each.read_text("utf-8") for each in Path("v").rglob("*.md"))


def files(folder="v"):
    return {path: path.read_bytes() for path in Path(folder).rglob("*.md")}


def as_exported(gm):
    export(gm, "--players")


def as_the_release_wrote_it(gm):
    shutil.copytree(DATA / "vaults-1.1.0/players", "v")


def with_every_note_edited(gm):
    export(gm, "--players")
    for path, text in files().items():
        path.write_bytes(text + b"Ours.")


def once_the_gms(gm):
    export(gm)
    export(gm, "--players")


def quoting_the_banner(gm):
    gm('note "**The GM\'s copy, with secrets. Not for players.**"')
    export(gm, "--players")
    for path in files().keys() - {Path("v/Sessions/Session 1.md")}:
        path.unlink()


@pytest.mark.parametrize(
    "made",
    [
        as_exported,
        as_the_release_wrote_it,
        with_every_note_edited,
        once_the_gms,
        quoting_the_banner,
    ],
)
def test_the_gms_vault_is_never_written_over_the_players(gm, made):
    made(gm)
    gm("note The abbot is the poisoner. --secret")
    before = files()
    assert "holds the players' vault" in gm.refused("export vault --out v")
    assert files() == before
    gm("export vault --out v --players")


def test_the_gms_vault_is_never_written_inside_the_players(gm):
    export(gm, "--players")
    before = files()
    assert "inside the players' vault" in gm.refused("export vault --out v/more/mine")
    assert files() == before
    gm("export vault --out mine", "export vault --players --out mine/theirs")
    gm("export vault --out mine")


def test_the_gms_vault_from_the_release_is_brought_up_to_date_though_a_banner_was_deleted(gm):
    shutil.copytree(DATA / "vaults-1.1.0/gm", "v")
    Path("v", JO).write_bytes(re.sub(rb"> .*\n", b"", Path("v", JO).read_bytes()))
    done = export(gm)
    assert (done["kept"], len(done["written"])) == ([JO], 3)


def test_the_players_vault_is_never_written_around_an_edited_note_with_secrets(gm):
    export(gm)
    Path("v", JO).write_bytes(Path("v", JO).read_bytes() + b"Mine.")
    before = files()
    assert "Jo.md is a note of your own vault" in gm.refused("export vault --players --out v")
    assert files() == before


def test_the_links_that_a_rename_leaves_dead_in_the_gms_notes_are_listed(gm):
    Path(".obsidian").mkdir()
    export(gm)
    session = Path("v/Sessions/Session 1.md")
    session.write_bytes(session.read_bytes() + b"Mine.")
    dead = ["[[jo]]", "[[Combatants/Jo#Armour|her]]", "[she](v/Combatants/Jo.md)"]
    Path("Plans.md").write_text(" ".join([*dead, "[[Mara]] [[To be written]] [[v/Test]]"]))
    assert export(gm)["dead_links"] == []
    gm("rename jo Joanna")
    assert [(each["note"], each["link"]) for each in export(gm)["dead_links"]] == [
        *(("../Plans.md", link) for link in dead),
        ("Sessions/Session 1.md", "[[../Combatants/Jo|Jo]]"),
    ]
    assert "Sessions/Session 1.md: [[../Combatants/Jo|Jo]]" in gm("export vault --out v")


def test_another_campaigns_notes_are_left(gm, tmp_path):
    export(gm)
    other = Gm(tmp_path / "other.scarbook")
    assert other.attempt("init Other").status == 0
    other("add Jo")
    done = export(other)
    assert done["removed"] == []
    assert JO in done["kept"]


def test_a_vault_needs_a_folder(gm):
    assert "is a file" in gm.refused("export vault --out test.scarbook")
    assert "is a folder" in gm.refused("export vault --out -", status=2)
