"""Recaps, sheets and the vault as files: text stays text, secrets stay in, nothing is lost."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from scarbook.documents.files import write_whole
from scarbook.documents.markdown import Markdown
from support.gm import Gm, scarbook
from support.recaps import Page, demo

NAME = "<b>*x*</b> [a](//h) @everyone `c` _d_ ||e|| #f &amp;"
NOTE = (
    "# Big\n- item\n1. one\n<script>alert(1)</script>\n![i](//h) [[w]] <@123> @here\n"
    "===\n\n    code\n```\n| a | b |\n|---|---|\n~~s~~ \x1b[31mred\x1b]0;title\x07 \u202eback\\"
)
COMMONMARK = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def say(gm, *words):
    result = scarbook("-c", gm.location, *words)
    assert result.status == 0, result.err


@pytest.fixture(params=["chopwood", "underworld"])
def hostile(request, tmp_path):
    """A campaign in which every name and text is markup."""
    gm = Gm.new(tmp_path / "hostile.scarbook", request.param)
    chopwood = request.param == "chopwood"
    say(gm, "session", "start", NAME)
    say(gm, "add", NAME, "--pc")
    gm("add Foe")
    say(
        gm, "wear", NAME, "<i>_v_: " + ("1 in 6 for head (1 hit remains)" if chopwood else "1 coin")
    )
    say(gm, "fight", NAME, NAME, "vs", "foe")
    say(gm, "note", NOTE)
    for site in ("arms", "legs") if chopwood else ("light", "serious"):
        say(gm, "hit", NAME, site, "--note", NOTE)
    say(gm, "heal", NAME, "arms" if chopwood else "light", "--scar", NOTE)
    say(gm, "amend", "--yes", "--reason", NOTE, 3, "add", "Foe", "--alias", f"{NAME} 2")
    return gm


def vault_text(gm, options=""):
    folder = Path(gm.json(f"export vault {options}".strip())["path"])
    return "\n".join(f"{path}\n{path.read_text('utf-8')}" for path in folder.rglob("*.md"))


def assert_only_our_markup(markdown):
    page = Page(COMMONMARK.render(markdown))
    ours = {"h1", "h2", "h3", "p", "em", "strong", "ul", "li", "blockquote", "br", "code"}
    assert page.tags <= ours
    assert NAME in page.text
    assert not re.search("[\x1b\x07\u202e]", markdown)
    return page


def test_markup_in_names_and_notes_is_only_text_in_markdown(hostile):
    page = assert_only_our_markup(hostile("recap --secrets"))
    for line in NOTE.splitlines()[:-1]:
        assert line.strip() in page.text


@settings(max_examples=400)
@given(st.text("\\`*_[]<>|~$^&#=%-+.:;!()1a @", min_size=1, max_size=12).filter(str.strip))
def test_any_text_reads_back_from_markdown_as_itself(text):
    page = Page(COMMONMARK.render(Markdown().text(text)))
    assert (page.tags, page.text.strip()) == ({"p"}, " ".join(text.split()))


def test_markup_is_only_text_in_a_vault(hostile):
    for path in Path(hostile.json("export vault")["path"]).glob("*/*.md"):
        body = path.read_text("utf-8").split("---\n", 2)[2]
        assert not re.search(r"\[\[w|(?<!\\)#f", body)
        if path.stem != "Foe":
            assert_only_our_markup(body)


@pytest.mark.parametrize("command", ["recap --format html", "export sheets"])
def test_a_page_is_self_contained_and_markup_in_it_is_only_text(hostile, command):
    html = hostile(f"{command} --secrets")
    page = Page(html)
    assert NAME in page.text
    assert "<script>alert(1)</script>" in page.text
    assert "svg" in page.tags
    assert not page.tags & {"script", "link", "img", "i", "iframe"}
    own = {f"#{value}" for name, value in page.attributes if name == "id"}
    assert {value for name, value in page.attributes if name in ("src", "href")} <= own
    assert not re.search("[\x1b\x07\u202e]|url\\(|@import", html)


def test_discord_gets_no_mention_link_or_table(hostile):
    text = "\n".join(hostile.json("recap --format discord --secrets")["messages"])
    assert not re.search(
        r"@\w|(?<!\\)[\[<|~]|\x1b|^(> )?(# Big|- item|1\. one)", text, re.MULTILINE
    )
    assert NAME in re.sub(r"\\(.)", r"\1", text).replace("\u200b", "")


def test_discord_messages_end_between_paragraphs(gm):
    notes = [f"Note {number} {'word ' * 60}ends." for number in range(15)]
    gm(*(f"note {each}" for each in notes))
    messages = gm.json("recap --format discord")["messages"]
    assert len(messages) == 3
    assert all(len(each) <= 2000 for each in messages)
    assert all(sum(note in each for each in messages) == 1 for note in notes)
    assert "\n----- message 3 of 3 -----\n" in gm("recap --format discord")


@pytest.mark.parametrize("unit", ["word ", "*", "x\\", "🐀", "a line\n"])
def test_a_note_too_long_for_one_message_is_cut_and_loses_nothing(gm, unit):
    note = unit * (9000 // len(unit))
    say(gm, "note", note)
    messages = gm.json("recap --format discord --players")["messages"]
    assert max(len(each.encode("utf-16-le")) for each in messages) <= 4000
    lines = (line for each in messages for line in each.splitlines() if line.startswith("> "))
    quoted = "".join(re.sub(r"\\(.)", r"\1", line[2:]) for line in lines)
    assert "".join(quoted.split()) == "".join(note.split()) + "(#1)"


def test_an_address_in_a_note_stays_whole_for_discord(gm):
    say(gm, "note", "The map: https://example.org/a_b~c?d=*e and *not* bold")
    assert "https://example.org/a_b~c?d=" in gm("recap --format discord")
    assert r"\*not\*" in gm("recap --format discord")


def test_the_rolls_hold_no_control_of_direction(gm):
    say(gm, "add", "Mara back\u202ewards")
    gm("roll d6 --who mara")
    assert re.search("Mara back[^\u202e]*wards", gm("export rolls"))


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_no_document_for_players_holds_a_secret(tmp_path, system):
    gm = Gm.new(tmp_path / "secret.scarbook", system)
    gm("session start", "add Ash --pc", "add Lurker --hidden", "add Baron --alias Stranger")
    gm("note The well is poisoned. --secret", "fight Lurker ash vs baron lurker")
    if system == "chopwood":
        gm("edit baron --die d12", 'wear baron "Mail: 5 in 6 for legs (4 hits remain)"')
        gm("round lurker ash legs 4, baron ash arms 11, ash baron legs 3 save 1 with head")
        gm("duel ash arms 4, baron legs 1", "duel ash arms 4, lurker legs 1")
        numbers = ["d12", "5 in 6", "3 of 4 hits"]
    else:
        gm("edit baron --attack 17", 'wear baron "Mail: 19 coins"')
        gm("attack lurker ash heads 1 0 damage 1 0", "attack ash baron heads 1 0 damage 2 1")
        gm("attack ash lurker heads 1 0 damage 1 0")
        numbers = ["attack 17", "19 coins"]
    gm('insert --yes --reason "Baron saw Lurker" 6 note Baron nods to Lurker.')

    def documents(options, of_the_vault):
        commands = ["recap", "recap --all", "recap --format html", "recap --format discord"]
        shown = [gm(f"{each} {options}") for each in [*commands, "recap --json", "export sheets"]]
        return "\n".join([*shown, vault_text(gm, of_the_vault)])

    secrets = ["Lurker", "Baron", "poisoned", *numbers]
    for_the_gm, for_players = documents("--secrets", ""), documents("", "--players")
    assert [each for each in secrets if each in for_the_gm] == secrets
    assert [each for each in secrets if re.search(rf"\b{each}\b", for_players)] == []
    assert "Stranger nods to someone." in for_players


def test_sheets_are_for_those_in_play_with_their_scars(tmp_path):
    gm = demo(tmp_path, "chopwood")
    sheets = gm.json("export sheets --secrets")
    assert sheets["sheets"] == ["Mara", "Jo", "Old Tom"]
    assert "A crooked wrist" in sheets["text"]
    assert gm.json("export sheets jo")["sheets"] == ["Jo"]
    assert "Weir Wyrm" in gm.json("export sheets --all --secrets")["sheets"]


def test_out_writes_what_would_have_been_printed(gm):
    gm("add Zoë --pc")
    assert gm("recap --out r.md") == "Wrote r.md.\n"
    assert Path("r.md").read_bytes() == gm("recap").encode()
    written = gm.json("recap --out r.html")
    assert (written["path"], written["bytes"]) == ("r.html", Path("r.html").stat().st_size)
    assert Path("r.html").read_text("utf-8").startswith("<!doctype html>")


def test_out_never_writes_over_a_database(gm):
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE kept (x)")
    before = Path("other.db").read_bytes()
    Path("link.md").symlink_to(gm.location)
    Path("hard.md").hardlink_to(gm.location)
    for name in ("test.scarbook", "test.scarbook-wal", "other.db", "link.md", "hard.md"):
        assert "never writes over one" in gm.refused(f"recap --out {name}")
    assert Path("other.db").read_bytes() == before


def test_out_says_what_is_wrong_with_a_place(gm):
    assert "is a folder" in gm.refused("recap --out .")
    assert "no folder missing" in gm.refused("recap --out missing/r.md")
    assert "needs the name" in gm.refused('recap --out ""')
    assert "too long" in gm.refused(f"recap --out {'x' * 300}")


def test_a_document_that_fails_half_way_leaves_the_old_file_alone(tmp_path):
    def chunks():
        yield b"half"
        raise KeyboardInterrupt

    (path := tmp_path / "r.md").write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, chunks())
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
