"""The GM's screens say what players don't know, and give none of it away by default."""

import re
from unittest import mock

import pytest

from scarbook.web.console import screens
from scarbook.web.console.links import Holder
from support.console import Opened
from support.gm import Gm
from support.web import TOKENS, cards, crawl, text_of, words


@pytest.fixture(params=["chopwood", "underworld"])
def prepared(request):
    gm = Gm.new("c.scarbook", request.param)
    gm("add Mara --pc", "add Dog --ally", "add Hag", "add Eel --hidden", "add Miller --met")
    gm("add Vexmoor --alias Rider")
    with Opened(gm) as opened:
        yield gm, opened


def test_cards_and_lists_say_in_words_who_is_off_stage_or_hidden(prepared):
    _, opened = prepared
    own = {"token": opened.token()}
    for page in (opened.page(), opened.client.get("/gm/combatants", params=own)):
        shown = cards(page)
        assert [name for name in shown if "Hidden" in shown[name]] == ["Eel"]
        assert {name for name in shown if "Off stage" in shown[name]} - {"Eel"} == {
            "Hag",
            "Vexmoor",
        }
        assert [name for name in shown if "Show them" in shown[name]] == ["Hag", "Eel", "Vexmoor"]
    for panel in ("everyone", "fight"):
        listed = text_of(opened.panel(panel)["html"])
        assert "Hag Off stage Eel Hidden" in listed
        assert "Miller Vexmoor Off stage Known as Rider" in listed
    watching = opened.client.get("/gm/combatants", params={"token": TOKENS.gm})
    assert "Off stage" in cards(watching)["Hag"]
    assert "Show them" not in watching.text


def test_the_button_says_which_step_reveal_will_take(prepared):
    gm, opened = prepared
    steps = []
    for _ in range(3):
        menu = opened.panel(f"card?who={opened.id('Vexmoor')}")["html"]
        steps += re.findall(r'"verb": "reveal"[^>]*>([^<]*)', menu)
        gm.attempt("reveal vexmoor")
    assert steps == ["Show them as Rider", "Give the true name"]


def test_a_replay_shows_the_past_and_so_offers_no_reveal(prepared):
    gm, opened = prepared
    gm("fight Weir mara vs eel")
    replay = opened.client.get("/gm/fights/f7.1", params={"token": opened.token()})
    assert "Hidden" in cards(replay)["Eel"]
    assert "Show them" not in replay.text


def test_start_a_fight_ticks_only_the_party(prepared):
    form = prepared[1].panel("fight")["html"]
    assert re.findall(r'checked value="(\w+)"', form) == ["mara", "dog"]


def test_share_offers_the_players_copy_first_and_the_gms_as_such(gm):
    gm("session start", "add Mara --pc", "note --secret The well is poisoned.", "note Dusk.")
    with Opened(gm) as opened:
        assert "poisoned" not in opened.panel("share")["html"]
        own = text_of(opened.panel("share?secrets=1")["html"])
        assert "poisoned" in own
        assert "The GM's recap of session 1, with secrets" in own


def test_share_in_a_whatif_says_so_in_each_text(gm):
    def texts():
        return re.findall("<textarea[^>]*>([^<]*)", opened.panel("share")["html"])

    gm("session start", "add Mara --pc", *(f"note {'Rain falls. ' * 40}{n}" for n in range(6)))
    with Opened(gm) as opened:
        assert not [each for each in texts() if "what-if" in each]
        opened.verb("whatif")
        opened.tap(line="kill mara", whatif=True)
        imagined = texts()
    assert len(imagined) > 2
    assert all("A what-if" in each.partition("\n")[0] for each in imagined)


@pytest.fixture
def on_the_lan(gm):
    gm("session start", "add Mara --pc", "add Thug", "duel mara arms 4, thug legs 1")
    with Opened(gm, lan=True) as opened:
        yield opened


@pytest.mark.parametrize("holder", [{"player": "Mara"}, {"gm": "Ann"}], ids=["seat", "guest GM"])
def test_pages_use_their_own_links_token_alone_so_replacing_it_shuts_them(on_the_lan, holder):
    opened, token = on_the_lan, on_the_lan.token(**holder)
    if "player" in holder:
        start, renewal = f"/seat/?token={token}", {"seat": opened.id("Mara")}
    else:
        start, renewal = f"/console/?token={token}", {"gm": "Ann"}
    pages = {path: page for path, page in crawl(opened.client, start).items() if "token" in path}
    assert {"combatants", "fights", "recaps"} <= set(re.findall(r"\w+", " ".join(pages)))
    assert {page.status_code for page in pages.values()} == {200}
    assert set(re.findall(r"token=(\w+)", " ".join(pages))) == {token}
    assert not [path for path, page in pages.items() if TOKENS.gm in page.text]

    opened.tap(link={"replace": True, **renewal})
    assert {opened.client.get(path).status_code for path in pages} == {403}
    assert opened.token(**holder) in opened.page(**holder).text
    assert token not in opened.page(**holder).text


def test_a_seat_is_given_neither_the_tables_link_nor_the_gms_pages(on_the_lan):
    get, seat = on_the_lan.client.get, {"token": on_the_lan.token("Mara")}
    assert get("/join", params={"token": TOKENS.players}).status_code == 200
    assert get("/join", params=seat).status_code == 404
    assert get("/gm/", params=seat).status_code == 403


def test_a_link_replaced_while_its_seat_is_drawn_is_not_given_the_new_one(on_the_lan):
    opened, draw = on_the_lan, screens.seat

    def replace_then_draw(room, player):
        opened.links.replace(Holder("player", opened.id("Mara")))
        return draw(room, player)

    with mock.patch.object(screens, "seat", replace_then_draw):
        page = opened.page("Mara")
    assert page.status_code == 403
    assert "doesn't open the page" in words(page)
