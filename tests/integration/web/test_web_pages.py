"""What the pages say, in both games."""

import re

import pytest

from support.gm import Gm
from support.web import TOKENS, Served, words


@pytest.fixture
def underworld(tmp_path):
    gm = Gm.new(tmp_path / "under.scarbook", "underworld")
    gm("add Ash --pc --initiative 3", "add Rat --initiative 3")
    return gm


def page(gm, path="/"):
    with Served(gm) as site:
        answer = site.get(path)
    assert answer.status_code == 200
    return answer


def cards(response):
    return re.findall(r'<h2><a href="/combatants/[^"]+">([^<]+)</a>', response.text)


def test_a_card_shows_parts_armour_instinct_and_the_distance_from_death(gm):
    gm("add Mara --pc --die d8", 'wear mara "Vest: 2 in 6 for torso (3 hits remain)"')
    gm("hit mara torso save 1", "hit mara head no-save")

    table = page(gm)

    assert "Mara: head crippled, torso whole, arms whole, legs whole" in words(table)
    assert "3 from death or 1 to the head Head crippled Death Instinct ready Vest 2 in 6" in words(
        table
    )
    assert 'aria-label="2 of 3 hits left"' in table.text


def test_a_small_body_is_nearer_death_than_the_wound_limit(gm):
    gm('add Rat --met --parts "body*"')
    assert "2 from death" in words(page(gm))


def test_the_table_shows_the_fight_with_its_dead_and_then_the_party(gm):
    gm("add Mara --pc", "add Jo --pc", "add Thug --count 2", "fight Alley mara vs thug1-2")
    gm("kill thug1")
    assert cards(page(gm)) == ["Mara", "Thug 1", "Thug 2"]
    gm("end")
    assert cards(page(gm)) == ["Mara", "Jo"]


def test_in_a_crowd_the_fallen_are_only_named(gm):
    gm("add Mara --pc", "add Thug --count 12", "fight Riot mara vs thug1-12")
    gm("kill thug1", "flee thug2")

    table = page(gm)

    assert len(cards(table)) == 11
    assert "Out of the fight: Thug 1 (dead), Thug 2 (fled)" in words(table)


def test_a_replay_shows_who_was_there_at_each_step(gm):
    gm("add Mara", "add Jo", "add Tom", "fight Alley mara vs jo", "join tom", "end", "kill jo")
    steps = [page(gm, f"/fights/f4.1?step={step}") for step in (1, 2, 3)]
    assert [len(cards(each)) for each in steps] == [2, 3, 3]
    assert not any("Dead" in words(each) for each in steps)


def test_a_timeline_tells_wounds_scars_and_armour_by_session(gm):
    gm("add Mara --pc", "session start Bridge", 'wear mara "Hat: 3 in 6 for head (1 hit remains)"')
    gm("hit mara head save 1", "hit mara arms", "hit mara arms", "session end")
    gm("session start Inn", "heal mara arms --regrow", "insert --yes 5 hit mara legs")

    _, inn, bridge = re.split("Session [12]", words(page(gm, "/combatants/c1.1")))

    assert inn.count("Scar Regrown arms Arms: regrown") == 1
    told = ["Hat: put on", "Hat: destroyed", "Legs: crippled", "Arms: crippled", "Arms: destroyed"]
    assert sorted(told, key=bridge.index) == told


def test_a_long_life_is_told_from_its_end_until_all_is_asked_for(gm, monkeypatch):
    monkeypatch.setattr("scarbook.documents.html.life.RECENT", 2)
    gm("add Mara --pc", "hit mara legs", "hit mara arms", "heal mara arms")

    recent, whole = (words(page(gm, f"/combatants/c1.1{query}")) for query in ("", "?all=1"))

    assert "Legs: crippled" not in recent
    assert "From the beginning" in recent
    assert "Legs: crippled" in whole


def test_the_roster_lists_those_in_play_with_the_party_first_and_its_dead_last(gm):
    gm("add Thug --count 2 --met", "add Mara --pc", "add Jo --pc", "kill mara", "kill thug1")
    assert cards(page(gm, "/combatants")) == ["Jo", "Thug 2", "Mara"]


def test_a_very_long_campaign_is_recapped_only_a_session_at_a_time(gm, monkeypatch):
    monkeypatch.setattr("scarbook.web.pages.shared.LONGEST_CHRONICLE", 1)
    gm("session start", "session end", "session start")
    with Served(gm) as site:
        assert "/recaps/all" not in site.get("/recaps").text
        assert [site.get(f"/recaps/{each}").status_code for each in ("all", 2)] == [404, 200]


def test_a_long_list_comes_in_pages(gm):
    gm("add Thug --count 61 --met")
    assert len(cards(page(gm, "/combatants"))) == 60
    assert cards(page(gm, "/combatants?page=2")) == ["Thug 61"]


def test_fights_come_in_pages_newest_first(gm, monkeypatch):
    monkeypatch.setattr("scarbook.web.pages.request.PER_PAGE", 2)
    gm("add Mara", "add Jo", *(f"fight Bout{n} mara vs jo" for n in range(3)))
    first, second = (words(page(gm, f"/fights?page={n}")) for n in (1, 2))
    assert (re.findall(r"Bout(.)", first), "Older" in first) == (["2", "1"], True)
    assert (re.findall(r"Bout(.)", second), "Older" in second) == (["0"], False)


def test_the_gm_sees_what_was_undone_and_how_branches_differ(gm):
    gm("add Mara", "hit mara legs", "undo", "branch what-if", "kill mara", "switch main")

    audit = words(page(gm, f"/gm/audit?token={TOKENS.gm}"))
    branches = words(page(gm, f"/gm/branches?compare=what-if&token={TOKENS.gm}"))

    assert "#2 hit mara legs Undone" in audit
    assert "main what-if Mara alive dead" in branches


def test_underworld_shows_both_scales_and_the_order(underworld):
    underworld("fight Tunnel ash vs rat", "initiative ash 1, rat 3")
    underworld("hit ash serious", "hit ash light --non-lethal")

    table = words(page(underworld))

    assert "Ash: lethal 0 Light, 1 Serious; non-lethal 1 Light, 0 Serious" in table
    assert "Round 1 1st Rat 2nd Ash" in table
    assert "1 Serious from death" in table


def test_a_bidding_war_shows_its_tokens_and_then_its_outcome(underworld):
    underworld("fight Parley ash vs rat --abstract", "goal ash capture", "goal rat kill")
    underworld("advantage ash Knife", "throw HHT TTH", "flip ash knife own goal")

    table = words(page(underworld))
    underworld("settle")

    assert "Ash goal: capture H Attack H Defence H Goal Knife spent" in table
    assert "Rat goal: kill T Attack T Defence H Goal No advantages" in table
    assert "Victory for Ash" not in words(page(underworld, "/fights/f3.1?step=6"))
    assert "H Goal No advantages Victory for Ash" in words(page(underworld, "/fights/f3.1?step=7"))


@pytest.mark.parametrize("system", ["chopwood", "underworld"])
def test_an_empty_campaign_has_every_page(tmp_path, system):
    with Served(Gm.new(tmp_path / "new.scarbook", system)) as site:
        pages = site.crawl("/") | site.crawl(f"/gm/?token={TOKENS.gm}")
    assert {each.status_code for each in pages.values()} == {200}
    assert "No one is here yet" in pages["/"].text


def test_a_ruling_amended_here_is_not_said_to_be_on_another_branch(gm):
    gm("add Mara", "hit mara legs", "branch other", "switch main", "amend --yes 2 hit mara arms")
    audit = words(page(gm, f"/gm/audit?ruling=2&token={TOKENS.gm}"))
    assert "hit mara legs Amended" in audit
    assert "another branch" not in audit


def test_a_long_round_begins_with_the_partys_fate_and_has_no_roll_that_players_cannot_see(gm):
    gm("rule death-instinct off", "add Mara --pc", "add Thug --count 14", "hit mara head")
    gm("round thug1-6 thug14 legs 4, thug7-12 thug13 arms 3, thug13 mara head 2 with legs")
    table = page(gm)
    latest = words(table).partition("#5")[2]
    assert latest.index("Mara dies") < latest.index("Thug 1 hits")
    assert "rolls ?" not in latest
    assert "Mara" in cards(table)


def test_a_replay_has_one_name_for_a_fighter_who_was_renamed(gm):
    gm("add Mara", "add Jo", "duel mara legs 4, jo legs 1", "end", "rename jo Hilda")
    assert "Jo" not in words(page(gm, "/fights/f3.1?step=1")).replace("Join", "")
    assert "Jo" not in gm("replay --step")


def test_the_board_keeps_a_settled_fight_until_the_next_ruling(underworld):
    underworld("fight Parley ash vs rat --abstract --goals capture kill", "throw HHH TTH", "settle")
    assert cards(page(underworld)) == ["Ash", "Rat"]
    underworld("rest 1")
    assert cards(page(underworld)) == ["Ash"]


def test_the_audit_is_narrowed_to_corrections_and_marks_what_each_changed(gm):
    gm("add Mara --pc", "hit mara arms", "note Dusk.", "amend --yes 2 hit mara legs")
    with Served(gm) as site:
        page = site.get(f"/gm/audit?only=corrections&token={TOKENS.gm}")
    assert "Dusk" not in page.text
    assert "hit mara <del>arms</del><ins>legs</ins>" in page.text


def test_recaps_and_replays_lead_to_their_neighbours_and_a_wound_to_its_replay(gm):
    gm("add Mara --pc", "add Rat", "add Spy --hidden", "add Mole --hidden", "session start")
    gm("fight First mara vs rat", "hit mara arms", "end", "fight Unseen spy vs mole", "end")
    gm("session start", "fight Third mara vs rat")
    with Served(gm) as site:
        recap, replay, life = map(site.get, ("/recaps/2", "/fights/f6.1", "/combatants/c1.1"))
    assert 'rel="prev" href="/recaps/1"' in recap.text
    assert "verify" not in recap.text
    assert "Next Third" in words(replay)
    assert 'href="/fights/f6.1?ruling=7">Replay' in life.text
