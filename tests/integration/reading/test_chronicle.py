"""The chronicle's files: what they hold, and writing them again."""

import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from scarbook.app import Refusal
from scarbook.cli import write_chronicle
from support.chronicle import dead_links, files_in
from support.console import Opened
from support.gm import DATA, Gm, scarbook

SITE = Path("site")


@pytest.fixture
def marsh(gm):
    gm("session start One --date 2026-01-01", "add Mara --pc", "add Troll", "add Rat --count 2")
    gm("fight Bridge mara vs troll rat1-2", "duel mara arms 1, troll legs 4 instinct 6")
    gm("kill troll", "end", 'heal mara --scar "A crooked knee"', "add Lurker --hidden")
    gm("session start Two --date 2026-01-08", "note Lurker waits. --secret")
    return gm


def test_it_has_a_page_for_each_session_fight_and_name_but_none_for_numbered_foes(marsh):
    marsh("chronicle --out site")
    own = sorted(each.name for each in SITE.glob("*-*.html"))
    assert own == [
        *("character-c2-1.html", "character-c3-1.html", "fight-f5-1.html"),
        *("session-1.html", "session-2.html"),
    ]
    files = files_in(SITE)
    assert dead_links(files) == []
    assert b'<a href="fight-f5-1.html#r6">A crooked knee</a>' in files["character-c2-1.html"]
    assert b"Troll dies" in files["fallen.html"]
    assert b"Lurker" not in b"".join(files.values())


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize("golden", ["chopwood-13", "underworld-13"])
def test_no_link_is_dead(golden, secrets):
    assert scarbook("import", "log", DATA / "golden" / f"{golden}.jsonl").status == 0
    with Gm(next(Path().glob("*.scarbook"))).open() as campaign:
        write_chronicle(campaign, SITE, secrets=secrets)
    assert dead_links(files_in(SITE)) == []


def test_an_empty_campaign_has_one_too(gm):
    gm("chronicle")
    assert dead_links(files_in(Path("Test chronicle"))) == []


def test_what_a_gm_wrote_stays_text(gm):
    gm('add "<img src=x onerror=alert(1)>" --pc', "note </script><script>alert(1)</script>")
    gm("chronicle --out site")
    pages = "".join(each.read_text("utf-8") for each in SITE.glob("*.html"))
    assert "&lt;img" in pages and not re.search("<img|<script>alert", pages)


def test_writing_it_again_changes_only_what_is_out_of_date_and_never_the_gms_files(marsh):
    marsh("chronicle --out site")
    (SITE / "map.html").write_text("Mine")
    edited = SITE / "session-1.html"
    edited.write_bytes(edited.read_bytes() + b"<p>Mine too</p>")
    assert marsh.json("chronicle --out site")["written"] == []

    marsh("undo --steps 2")
    done = marsh.json("chronicle --out site")
    assert (done["removed"], done["kept"]) == (["session-2.html"], ["session-1.html"])
    assert "index.html" in done["written"] and "chronicle.css" in done["unchanged"]
    assert (SITE / "map.html").read_text() == "Mine" and b"Mine too" in edited.read_bytes()


def test_the_gms_copy_never_goes_over_or_into_the_players(marsh):
    marsh("chronicle --out site")
    before = files_in(SITE)
    assert "holds the players' chronicle" in marsh.refused("chronicle --out site --secrets")
    assert "inside the players'" in marsh.refused("chronicle --out site/gm --secrets")
    assert files_in(SITE) == before


def test_the_players_copy_leaves_nothing_of_the_gms(marsh):
    marsh("chronicle --out site --secrets")
    assert b"Lurker" in files_in(SITE)["words.js"]
    assert all(b"with secrets" in each for each in files_in(SITE).values())
    edited = SITE / "session-2.html"
    edited.write_bytes(edited.read_bytes() + b" ")
    assert "Move that page out" in marsh.refused("chronicle --out site")
    edited.unlink()
    marsh("chronicle --out site")
    assert b"Lurker" not in b"".join(files_in(SITE).values())


def test_another_campaigns_site_is_left_alone(marsh):
    marsh("chronicle --out site")
    scarbook("init", "Other")
    assert "another campaign's" in Gm("other.scarbook").refused("chronicle --out site")


def test_a_campaign_that_is_named_for_a_secret_keeps_its_site_when_that_comes_out():
    scarbook("init", "Vexmoor")
    gm = Gm("vexmoor.scarbook")
    gm("add Mara --pc", "add Vexmoor --hidden", "chronicle --out site")
    assert b"Vexmoor" not in b"".join(files_in(SITE).values())
    gm("reveal vexmoor")
    assert gm.json("chronicle --out site")["kept"] == []
    assert b"<title>Vexmoor</title>" in files_in(SITE)["index.html"]


def test_a_file_is_no_folder_and_a_player_gets_no_secrets(marsh):
    Path("notes").write_text("Mine")
    assert "needs a folder" in marsh.refused("chronicle --out notes")
    with marsh.open() as campaign, pytest.raises(Refusal):
        write_chronicle(campaign.acting_as(player="mara"), SITE, secrets=True)


def test_the_console_gives_a_gm_the_same_files_as_a_zip(marsh):
    marsh("chronicle --out site")
    with Opened(marsh) as console:
        zipped, refused = (
            console.client.get("/console/chronicle", params={"token": console.token(player)})
            for player in (None, "mara")
        )
    with ZipFile(BytesIO(zipped.content)) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == files_in(SITE)
    assert refused.status_code == 403


def test_numbered_foes_get_no_note_in_the_vault(marsh):
    marsh("export vault --out vault")
    notes = sorted(each.stem for each in Path("vault/Combatants").iterdir())
    assert notes == ["Lurker", "Mara", "Troll"]
