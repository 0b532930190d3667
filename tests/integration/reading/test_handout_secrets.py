"""Recaps, sheets, ledgers and the players' vault show each moment as players then knew it."""

import random
import re
from pathlib import Path

import pytest

from scarbook.app import as_json
from scarbook.app.reading.ledger import ledger
from scarbook.cli import do
from scarbook.documents.vault.notes import notes
from support.games import play_of, with_seeds
from support.gm import Gm
from support.recaps import chapter, fights, sitting, story
from support.web import Served

MAIL = '"{}: 3 in 6 for torso (2 hits remain)"'


@pytest.fixture
def gm(gm):
    gm("session start", "add Mara --pc")
    return gm


def lines(gm, who, *, players=True):
    with gm.open() as campaign, campaign.read(players=players) as reader:
        (found,) = reader.status(who).combatants
        return [each.text for each in ledger(reader, found.id)]


def test_a_foes_ledger_begins_when_they_are_met(gm):
    gm("add Crone", f"wear crone {MAIL.format('Shawl')}", "drop crone shawl", "rename crone Hag")
    gm(f"wear hag {MAIL.format('Mail')}", "hit hag legs", "drawback hag legs Limps", "hit hag arms")
    gm("heal hag arms", "kill hag", "revive hag")
    assert "Hag" not in gm("export sheets --all") + gm("recap")
    assert "off stage" in gm("export sheets hag --secrets")
    assert "recap leaves out Hag" in gm("recap --secrets")
    gm("duel mara torso 4 save 1, hag legs 1", "end", "heal hag legs")
    assert lines(gm, "hag") == ["Mail: stopped a hit", "Legs: healed"]
    assert len(lines(gm, "hag", players=False)) == 12
    assert gm.json("armour hag --players")["former"] == []
    assert "leaves out" not in gm("recap --secrets")


def test_someone_hidden_again_stays_in_the_story_and_is_linked_nowhere(gm):
    gm("add Miller --ally", "hit miller legs", "session start")
    gm("edit miller --hidden", "rename miller Wolfram", "kill wolfram")
    gm("note Dusk.", "export vault --players --out v")
    note = Path("v/Sessions/Session 1.md").read_text("utf-8")
    assert "cripples Miller's legs" in note
    assert note.endswith("[[../Combatants/Mara|Mara]], **Miller**\n")
    assert [each.name for each in Path("v/Combatants").iterdir()] == ["Mara.md"]
    with Served(gm) as site:
        assert "<b>Miller</b>" in site.get("/recaps/1").text
    assert not re.search("Miller|Wolfram", gm("recap 2") + gm("export sheets --all"))


def test_what_someone_does_while_hidden_again_is_not_put_down_to_them(gm):
    gm("add Miller --met", f"wear miller {MAIL.format('Mail')}", "edit miller --hidden")
    gm("hit mara arms by miller", "give miller mail mara", "give mara mail miller")
    assert lines(gm, "mara") == [
        "Arms: crippled, by someone unseen",
        "Mail: received from someone unseen",
        "Mail: given to someone unseen",
    ]
    assert "Miller" not in gm("recap")


def test_an_alias_that_is_taken_later_does_not_change_the_story_before_it(gm):
    gm("add Miller", "hit mara arms by miller", "edit miller --alias Rider")
    gm("hit mara legs by miller")
    told = chapter(gm, "--players")
    assert story(told).endswith("Miller cripples Mara's arms. Rider cripples Mara's legs.")
    assert [each["heading"] for each in told["scenes"]] == [None, None]
    assert lines(gm, "mara") == ["Arms: crippled, by Miller", "Legs: crippled, by Rider"]


def test_an_ambush_is_told_from_the_first_blow(gm):
    gm("add Eel --hidden", "fight Betrayal mara vs eel")
    assert fights(chapter(gm, "--players")) == chapter(gm, "--players")["unfinished"] == []
    gm("round eel mara arms 4")
    (fight,) = fights(chapter(gm, "--players"))
    assert (fight["heading"], fight["sides"]) == ("Fight 1", "Mara")


def test_a_fight_that_comes_into_sight_is_not_said_to_be_continued(gm):
    gm("add Eel --hidden", "fight Weir mara vs eel", "edit eel --no-hidden")
    gm("duel mara arms 4, eel legs 1", "end")
    (fight,) = fights(chapter(gm, "--players"))
    assert (fight["heading"], fight["sides"]) == ("Weir", "Mara against Eel")
    assert fight["outcome"]["text"] == "It ends with Mara and Eel still standing."


def test_a_death_that_an_amendment_only_hides_is_not_said_to_be_undone(gm):
    gm("add Miller --met", "kill miller")
    gm("insert --yes 4 edit miller --hidden", "amend --yes 4 kill miller --note Drowned")
    assert not re.search("alive|did not die", gm("recap"))


def test_an_alias_is_not_told_if_a_correction_took_out_their_meeting(gm):
    gm("add Miller --alias Rider", "reveal miller")
    shown = gm.json("log")["rulings"][-1]["ruling"]
    gm("reveal miller")
    assert "known until now as Rider" in gm("recap")
    gm(f"strike --yes {shown}")
    for told in (gm("recap"), gm("log --players")):
        assert "Miller is revealed" in told
        assert "Rider" not in told


def test_a_tag_is_told_once_its_owner_is_met(gm):
    gm("add Hag", "tag hag cursed", "add Miller --met", "tag miller poisoned")
    for whose in ("--players", "--secrets"):
        assert story(chapter(gm, whose)) == "Mara joins the party. Miller is poisoned."


def _secret_line(rng, people, number):
    who = f'"{rng.choice(people)["name"]}"'
    return rng.choice(
        [
            f"add Extra{number}x {rng.choice(['', '--hidden', f'--alias Veil{number}x', '--met'])}",
            f"edit {who} {rng.choice(['--hidden', '--no-hidden', f'--alias Guise{number}x'])}",
            f"reveal {who}",
            f"rename {who} Name{number}x",
            f"strike --yes --mend {rng.randrange(10, 11 + number)}",
        ]
    )


@pytest.mark.slow
@with_seeds(range(4))
def test_no_handout_of_random_play_holds_a_name_that_players_never_knew(tmp_path, system, seed):
    play, rng = play_of(system), random.Random(seed)
    gm, known, used = Gm.new(tmp_path / "random.scarbook", system, seed), set(), set()
    borne = {}
    with sitting(gm) as (campaign, type_in):
        type_in(*play.SETUP)
        for number in range(100):
            status = as_json(campaign.status(all=True))
            if number % 35 == 0:
                type_in("session start")
            elif rng.random() < 0.3:
                type_in(_secret_line(rng, status["combatants"], number))
            else:
                type_in(play.random_line(rng, status))
        with campaign.read() as truth:
            for ruling in truth.log():
                for who in truth.status(all=True, at=ruling.ruling).combatants:
                    used |= {who.name, who.alias or who.name}
                    if who.met and not who.hidden:
                        # Unmasking someone shows the names that they bore behind the alias too.
                        borne.setdefault(who.id, set()).add(who.name)
                        known |= {who.alias} if who.alias else borne[who.id]
        asked = ["recap --all", "recap 2 --format html", "recap --short", "export sheets --all"]
        told = [line for each in asked for line in do(campaign, each).lines]
        with campaign.read(players=True) as reader:
            told += notes(reader).values()
            people = [each.id for each in reader.status(all=True).combatants]
    with Served(gm) as site:
        paths = {f"/combatants/{id}" for id in people}
        for recap in (site.get(f"/recaps/{number}") for number in (1, 2, 3)):
            paths.update(re.findall(r'href="(/(?:combatants|fights)/[^"?]+)', recap.text))
        pages = [site.get(path) for path in sorted(paths)]
    assert {each.status_code for each in pages} == {200}
    text = "\n".join([*told, *(each.text for each in pages)])
    assert used - known
    assert [name for name in used - known if re.search(rf"\b{name}\b(?! \d)", text)] == []
