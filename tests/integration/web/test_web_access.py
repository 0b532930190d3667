"""Who gets in, and what never reaches the players."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from support.gm import Gm
from support.web import TOKENS, Served, words

GM = f"token={TOKENS.gm}"
PLAYERS = f"token={TOKENS.players}"

SECRET_PLAY = {
    "chopwood": (
        "add Mara --pc",
        'add Vexmoor --alias "The Stranger" --die d12',
        "add Quillon --hidden",
        "add Zarbeast --template",
        'wear vexmoor "Mail: 5 in 6 for torso (4 hits remain)"',
        'fight "Vexmoor and Quillon" mara vs vexmoor quillon',
        "duel mara arms 1, vexmoor legs 11",
        "duel mara arms 1, quillon arms 3",
        "duel mara torso 4 save 4, vexmoor head 2",
    ),
    "underworld": (
        "add Mara --pc",
        'add Vexmoor --alias "The Stranger" --attack 17',
        "add Quillon --hidden",
        "add Zarbeast --template",
        'wear vexmoor "Mail: 19 coins"',
        'fight "Vexmoor and Quillon" mara vs vexmoor quillon',
        "initiative",
        "attack vexmoor mara heads 1 0 damage 1 0",
        "attack quillon mara heads 1 0 damage 1 0",
        'fight "The parley" quillon vexmoor vs mara --abstract',
        'goal quillon "free Vexmoor"',
        "goal mara capture",
        'advantage vexmoor "Quillon at his back"',
        "throw",
    ),
}
SECRET_NUMBERS = {
    "chopwood": ("d12", "5 in 6", "rolls 11"),
    "underworld": ("attack 17", "19 coins"),
}
SECRET_WORDS = ("vexmoor", "quillon", "zarbeast", "poisoned")


@pytest.fixture(params=SECRET_PLAY)
def secretive(request, tmp_path):
    gm = Gm.new(tmp_path / "secret.scarbook", request.param)
    gm('session start "Enter Vexmoor"', *SECRET_PLAY[request.param])
    gm("note The well is poisoned. --secret", "note Quillon watches Vexmoor.")
    gm('branch "Quillon wins"')
    gm.numbers = SECRET_NUMBERS[request.param]
    return gm


def test_no_page_of_the_players_holds_a_secret(secretive):
    hidden_ids = [secretive.who(name)["id"] for name in ("Quillon", "Zarbeast")]
    with Served(secretive) as site:
        theirs, the_gms = site.crawl("/"), site.crawl(f"/gm/?{GM}")

    assert {response.status_code for response in (theirs | the_gms).values()} == {200}
    assert {"/recaps/1", "/recaps/all", "/combatants/c3.1"} <= theirs.keys()
    assert any("step=4" in path for path in theirs)
    sent = "".join(f"{each.headers}{each.text}{words(each)}" for each in theirs.values()).lower()
    known = "".join(each.text + words(each) for each in the_gms.values()).lower()
    read = "".join(words(each) for each in theirs.values() if "<html" in each.text).lower()
    read = read.replace(secretive.head(), "")  # A hash may spell d12.
    for secret in (*SECRET_WORDS, hidden_ids[0], TOKENS.gm):
        assert secret in known
        assert secret not in sent
    for number in secretive.numbers:
        assert number in known
        assert number not in read
    assert hidden_ids[1] not in sent
    assert "the stranger" in read


def test_what_is_hidden_looks_like_what_never_was(secretive):
    guesses = [f"/combatants/{secretive.who(name)['id']}" for name in ("Quillon", "Zarbeast")]
    guesses += ["/combatants/Vexmoor", "/combatants/Mara", "/fights/Vexmoor", "/fights/Vexmor"]
    with Served(secretive) as site:
        nothing = site.get("/combatants/c999.1")
        answers = [site.get(path) for path in (*guesses, "/audit", "/branches")]

    assert {(each.status_code, each.text) for each in answers} == {(404, nothing.text)}


def test_a_secret_ruling_does_not_even_wake_the_players_page(gm):
    gm("add Mara --pc", *(f"note Line {n}" for n in range(10)))
    with Served(gm) as site:
        before = site.get("/").headers["etag"]
        gm("note The well is poisoned. --secret", "add Quillon --hidden")
        assert site.get("/", if_none_match=before).status_code == 304
        assert site.get("/", if_none_match=f"W/{before}").status_code == 304
        with ThreadPoolExecutor() as pool:
            waiting = pool.submit(site.get, "/", if_none_match=before, prefer="wait=50")
            gm("reveal quillon")
            assert "Quillon" in waiting.result().text


def test_the_gms_token_never_changes_what_the_players_pages_show(secretive):
    with Served(secretive) as site:
        assert "Vexmoor" in site.get(f"/gm/?{GM}").text
        assert site.get(f"/?{GM}").text == site.get("/").text


def test_the_gms_pages_need_the_gms_whole_token(gm):
    wrong = ("", "token=", PLAYERS, GM[:-1], f"{GM}0", "token=%C3%A9", "token=%00", "token=%FF")
    paths = ("/gm", "/gm/", "/gm/audit", "/gm/branches", "/gm/combatants", "/gm/recaps")
    with Served(gm) as site:
        for path in paths:
            assert site.get(f"{path}?{GM}").status_code == 200
        for path in (*paths, "/gm/nowhere"):
            answers = [site.get(f"{path}?{query}") for query in wrong]
            assert {each.status_code for each in answers} == {403}
            assert not any("Test" in each.text for each in answers)


def test_in_a_room_the_players_need_a_token_of_their_own(gm):
    gm("add Mara --pc", "session start")
    with Served(gm, lan=True) as site:
        pages = site.crawl(f"/?{PLAYERS}")
        assert {each.status_code for each in pages.values()} == {200}
        assert site.players_link in pages[f"/join?{PLAYERS}"].text
        assert not any(TOKENS.gm in each.text for each in pages.values())
        for path in pages:
            if not path.startswith("/static/"):
                assert site.get(path.replace(PLAYERS, "token=wrong")).status_code == 403
        assert site.get("/").status_code == site.get(f"/gm/?{PLAYERS}").status_code == 403


@pytest.mark.parametrize("lan", [False, True])
def test_only_this_machines_own_names_are_answered(gm, lan):
    ours = ["localhost", "LOCALHOST:7227", "127.0.0.1:80", "[::1]:7227"]
    foreign = ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example:7227", ""]
    foreign += ["evil.example@localhost", "localhost:7227.evil.example", "[::1"]
    (ours if lan else foreign).append("192.168.1.20:7227")
    with Served(gm, lan=lan) as site:
        for path in (f"/?{PLAYERS}", f"/gm/?{GM}", "/static/live.js"):
            assert {site.get(path, host=host).status_code for host in ours} == {200}
            assert {site.get(path, host=host).status_code for host in foreign} == {400}


def test_nothing_but_reading_is_allowed(gm):
    with Served(gm) as site:
        for method in ("POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
            answer = site.client.request(method, f"/gm/?{GM}")
            assert (answer.status_code, answer.headers["allow"]) == (405, "GET, HEAD")
        assert site.client.head("/").status_code == 200


def test_every_answer_keeps_tokens_in_and_other_sites_out(gm):
    gm("session start")
    with Served(gm) as site:
        paths = ("/", "/gm/", "/nowhere", "/static/live.js", "/static/none", "/recaps/1")
        for answer in (*map(site.get, paths), site.get("/", host="evil.example")):
            assert answer.headers["referrer-policy"] == "no-referrer"
            assert answer.headers["cache-control"] == "no-store"
            policy = answer.headers["content-security-policy"]
            assert policy.startswith("default-src 'none'")
            assert "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy


def test_a_malformed_address_is_not_found(gm):
    gm("add Mara", "add Jo", "duel mara arms, jo arms")
    paths = [f"/fights/f3.1?step={step}" for step in ("0", "-1", "x", "²", "9" * 5000)]
    paths += ["/fights?page=2", "/recaps/7", "/recaps/x", "/join", "/combatants/%00", "/fights/%FF"]
    paths += [f"/combatants/{'x' * 5000}", "/static/%00", "/static/%2e%2e/site.py"]
    paths += [f"/gm/audit?ruling=99&{GM}", f"/gm/branches?compare=none&{GM}"]
    with Served(gm) as site:
        assert site.get("/fights/f3.1?step=999").status_code == 200
        assert {path: site.get(path).status_code for path in paths} == dict.fromkeys(paths, 404)


def test_only_the_gm_is_told_why_a_campaign_cannot_be_read(gm):
    gm("add Mara --pc")
    with Served(gm) as site:
        with closing(sqlite3.connect(gm.location)) as database:
            database.execute("ALTER TABLE events RENAME TO mislaid")
            theirs, the_gms = site.get("/"), site.get(f"/gm/?{GM}")
            database.execute("ALTER TABLE mislaid RENAME TO events")
        assert theirs.status_code == the_gms.status_code == 503
        assert "test.scarbook" in the_gms.text
        assert "test.scarbook" not in theirs.text
        assert "Mara" in site.get("/").text
