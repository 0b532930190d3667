"""What is made to be handed out: whose it is, what it says it is, and that it can be posted."""

import json
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from scarbook.app import Refusal
from scarbook.cli import do
from scarbook.documents.discord import Discord
from scarbook.documents.markdown import Markdown
from support.recaps import Page

RECAPS = ["recap", "recap --all", "recap --short", "recap --format html", "recap --format discord"]
HANDOUTS = [*RECAPS, "export sheets"]


@pytest.fixture
def gm(gm):
    gm("session start", "add Jo --pc", "tag jo cursed --secret")
    return gm


@pytest.mark.parametrize("line", HANDOUTS)
def test_a_handout_is_the_players_unless_secrets_are_asked_for(gm, line):
    assert "cursed" in gm(f"{line} --secrets")
    assert "cursed" not in gm(line) + gm(f"{line} --json")
    assert gm(line) == gm(f"{line} --players")
    assert "Give one of them" in gm.refused(f"{line} --players --secrets", status=2)


@pytest.mark.parametrize("line", ["recap", "export sheets"])
def test_a_player_cannot_ask_for_secrets(gm, line):
    with gm.open() as campaign:
        jo = campaign.acting_as(player="jo")
        assert do(jo, line) == do(campaign, line) != do(campaign, f"{line} --secrets")
        with pytest.raises(Refusal) as refusal:
            do(jo, f"{line} --secrets")
    assert refusal.value.code == "forbidden"


def test_the_gms_vault_is_the_gms(gm):
    gm("export vault --out v")
    assert "cursed" in Path("v/Combatants/Jo.md").read_text("utf-8")


@pytest.mark.parametrize("whose", ["", "--secrets"])
@pytest.mark.parametrize("line", HANDOUTS)
def test_a_handout_from_a_what_if_says_so(gm, line, whose):
    played = gm.attempt(
        "play", stdin=f"whatif\nhit jo legs\n{line} {whose} --out imagined\ndiscard\n"
    )
    assert played.status == 0, played.err
    text = Path("imagined").read_text("utf-8")
    assert "A what-if: this is imagined" in text
    assert "verify --head" not in text
    assert ("copy, with secrets" in text) == bool(whose)
    assert "what-if" not in gm(f"{line} {whose}")


def test_every_message_and_note_from_a_what_if_says_so(gm):
    gm(*[f"note {'word ' * 390}"] * 2)
    with gm.open() as campaign:
        whatif = campaign.whatif()
        assert whatif.campaign.acting_as(player="jo").recap().whatif
        messages = do(whatif.campaign, "recap --format discord").data["messages"]
        whatif.discard()
    assert len(messages) > 2
    assert all("A what-if" in each.splitlines()[0] and len(each) <= 2000 for each in messages)
    gm.attempt("play", stdin="whatif\nexport vault --players --out v\ndiscard\n")
    assert ["A what-if" in each.read_text("utf-8") for each in Path("v").rglob("*.md")] == [
        True
    ] * 3


@pytest.mark.parametrize("format", ["", "--format md", "--format discord"])
@pytest.mark.parametrize("length", ["", "--short"])
def test_no_recap_in_text_pings_anyone(gm, length, format):
    gm("session start @here", "rename jo @everyone", "hit @everyone legs")
    gm("note Hear me, a@everyone <@123> <@&45> https://example.org/@here")
    text = gm(f"recap {length} {format}")
    assert "Hear me" in text
    assert not re.search(r"@everyone|@here|<@&?\d+>", text)


def test_a_short_recap_is_for_discord(gm):
    gm("note Pay $5 & tell @everyone")
    assert gm("recap --short") == gm("recap --short --format discord")
    assert json.loads(gm("recap --short --json"))["messages"] == [gm("recap --short").strip()]


ADDRESSES = [
    "https://example.org/a_b~c",
    "https://example.org/wiki/Mill_(grinding)",
    "https://example.org/wiki/Mill_(grinding)_stones",
    "https://example.org/map?at[]=1&by[x]=a_b",
    "https://example.org/list[1]",
    "https://example.org/@ann/Hag's_weir#the_end",
]
SETTINGS = ["See {}", "See {}.", "(see {})", "[see {}]", "*{}*", "<{}>", "“{}”, or {}!"]


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("address", ADDRESSES)
def test_an_address_stays_whole_whatever_is_in_it_or_around_it(address, setting):
    written = setting.replace("{}", address)
    for dialect in (Discord(), Markdown()):
        # A model of Discord's reading: within < and >, or else to the next space.
        found = re.findall(r"(?<!\\)<(https://[^ >]+)>|(https://[^\s<]+)", dialect.text(written))
        bare = [each for _, each in found if each]
        assert all(re.fullmatch(rf"{re.escape(address)}[.,)”!]*", each) for each in bare)
        assert [each for each, _ in found if each] == [address] * (setting.count("{}") - len(bare))
    page = Page(MarkdownIt("commonmark").render(Markdown().text(written)))
    assert page.text.strip() == written


@pytest.mark.parametrize("dialect", [Discord(), Markdown()])
def test_an_address_cannot_disguise_a_link(dialect):
    for text in ("[map](https://example.org)", "https://example.org/[map](https://example.com)"):
        assert not re.search(r"(?<!\\)\]\(", dialect.text(text))
