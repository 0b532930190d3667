"""Whole evenings through the screens alone, with a GM and two players."""

import json
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.console import PHONE, TABLET, Opened
from support.gm import Gm
from support.rosters import xlsx
from support.screens import browser as browser
from support.screens import screens as screens
from support.terminal import SCARBOOK


def seats(gm, screens, *names):
    gm.tap("More", "Players")
    gm.top.get_by_text(names[0], exact=True).click()
    gm.look()
    links = [
        gm.top.get_by_label(f"The link for {name}", exact=True).input_value() for name in names
    ]
    gm.tap("Close")
    return [screens(link, PHONE) for link in links]


def taps(screen, *steps):
    before = screen.taps
    for step in steps:
        screen.aim(*step) if isinstance(step, tuple) else screen.tap(step)
    return screen.taps - before


def the_log(gm):
    """Without times, typed lines, and who gave each die."""
    text = "".join(gm("export log").splitlines(keepends=True)[1:])
    ignored = ("made_at", "microsecond", "recorded_at", "hash", "typed")
    ignored += ("players_rolls", "by_player", "gm")

    def kept(fields):
        dice = {k: v for k, v in fields.get("dice", {}).items() if not re.search(r"\|2\|\d+$", k)}
        return {k: v for k, v in fields.items() if k not in ignored} | {"dice": dice}

    return [json.loads(line, object_hook=kept) for line in text.splitlines()]


def typed(system, *lines):
    """The same evening at the prompt. A line of its own answers a question for a die."""
    twin = Gm.new("typed.scarbook", system)
    script = "\n".join(lines)
    played = subprocess.run(
        [SCARBOOK, "-c", twin.location, "play"], input=script, text=True, capture_output=True
    )
    assert played.returncode == 0, played.stderr
    return the_log(twin)


def test_chopwood_an_evening_tapped_is_the_evening_typed(screens):
    campaign = Gm.new("tapped.scarbook")
    Path("party.csv").write_text("name,pc,die\nMara,yes,d8\nJo,yes,d6\nTom,yes,d6\nVic,yes,d6\n")
    with Opened(campaign) as opened:
        gm = screens(opened.link)
        gm.look()
        gm.tap("Session")
        gm.fill("Start a session", {"Title": "The ferry"})
        gm.tap("Bring in a roster")
        gm.top.get_by_label("Roster").set_input_files("party.csv")
        gm.sees("Bring them in")
        gm.look()
        gm.tap("Bring them in", "Add")
        gm.fill("Add", {"Name": "Goon", "Template": True, "Fight Die": "d6"})
        gm.tap("Add")
        gm.fill("Add", {"Name": "Thug", "How many": 4, "Like the template": "Goon"})
        gm.tap("Add")
        gm.fill("Add", {"Name": "Boss", "Fight Die": "d10"})
        gm.tap("Mara's menu")
        gm.fill("Wear", {"Armour": "Vest", "Chance": 3, "torso": True}, "Wear")
        gm.tap("Boss's menu")
        gm.fill("Save", {"Wounds survived": 5}, "Edit")
        mara, jo = seats(gm, screens, "Mara", "Jo")
        gm.tap("Start a fight")
        gm.start_fight("Docks", "Thug 1", "Thug 2", "Thug 3", "Thug 4", "Boss")

        assert taps(gm, ("Mara", "Boss", "torso"), ("Boss", "Mara", "torso"), "Duel") == 5
        first = [
            *[("Mara", "Boss", "legs"), ("Jo", "Thug 1", "legs"), ("Tom", "Thug 2", "head")],
            *[("Vic", "Thug 3", "legs"), ("Boss", "Tom", "legs"), ("Thug 1", "Jo", "legs")],
            *[("Thug 2", "Vic", "legs"), ("Thug 3", "Tom", "arms"), ("Thug 4", "Mara", "legs")],
        ]
        assert taps(gm, *first, "Round") == 19
        gm.look()
        assert taps(gm, ("Thug 4", "Vic", "torso"), "Round") == 3

        mara.sees("#11")
        mara.aim(None, "Boss", "arms")
        mara.tap("Roll")
        mara.aim(None, "Thug 4", "arms")
        mara.sees("Ready: rolled")
        mara.look()
        jo.aim(None, "Thug 4", "legs")
        jo.tap("My own dice")
        jo.look()
        jo.tap("6")
        gm.sees("threw 6")
        assert taps(gm, "Round") == 1
        last_round, rolls = map(campaign.json("log --last 1")["rulings"][0].get, ("typed", "rolls"))
        assert {(r["who"], r["source"]) for r in rolls if r["by_player"]} == {
            ("Mara", "rolled"),
            ("Jo", "typed"),
        }
        gm.tap(gm.page.locator(".undo"))

        # Four taps change a die: its fold, the die, its new face, and the preview's button.
        gm.details()
        gm.tap(gm.top.locator(".dice").first.get_by_role("button", name="Tom's Fight Die"))
        gm.look()
        gm.tap("1")
        gm.look()
        gm.tap("Store the correction")
        gm.dice_by("Everyone, by hand")
        gm.tap("Thug 4's menu")
        gm.fill("Hit", {"Part": "head"}, "Hit")
        gm.look()
        gm.tap("5", "Resolve")
        gm.dice_by("Scarbook")
        gm.tap("Jo's menu")
        gm.fill("Tag", {"Tag": "-1 to climb", "For days": 2}, "Tag")
        jo.sees("-1 to climb")
        jo.tap("Roll dice")
        jo.look()
        jo.tap("d20")

        gm.tap("More", "What-if", "Boss's menu", "Yield")
        gm.look()
        assert "yields" not in campaign("log --last 1")
        gm.tap("Discard", "End fight")
        gm.look()
        gm.tap("Name no winner", "Note")
        gm.fill("Keep the note", {"For the log": 'He said "go", O\'Hara.'})
        gm.page.keyboard.press("/")
        gm.page.keyboard.type("res")
        gm.page.get_by_role("button", name="rest", exact=True).click()
        gm.page.keyboard.type("3\n")
        mara.sees("Day 3")
        for path in (["More", "Share"], ["More"], ["More", "House rules"], ["Keys"]):
            gm.tap(*path)
            gm.look()
            gm.tap("Close")
        gm.go("Story")
        gm.tap("Share the recap")
        assert "Docks" in gm.top.get_by_label("Message 1").input_value()
        with gm.page.expect_download() as download:
            gm.top.get_by_text("Download a backup").click()
        assert the_log(Gm(download.value.path())) == the_log(campaign)

    rounds = [each["ruling"]["typed"] for each in campaign.json("audit")["audit"] if each["ruling"]]
    first_round, second_round = [line for line in rounds if line.startswith("round")][:2]
    assert first_round.startswith("round mara boss legs, jo thug1 legs, tom thug2 head, vic thug3")
    assert "thug4 vic torso" in second_round
    assert the_log(campaign) == typed(
        "chopwood",
        "session start The ferry",
        "import roster party.csv",
        "add Goon --template --die d6",
        "add Thug --count 4 --like goon",
        "add Boss --die d10",
        'wear mara "Vest: 3 in 6 for torso (2 hits remain)"',
        "edit boss --wound-limit 5",
        "fight Docks party vs thug1-4 boss",
        "duel mara torso, boss torso",
        first_round,
        second_round,
        *("dice physical", last_round, "", "6", *[""] * (len(rolls) - 2), "dice auto"),
        "undo",
        "fix --yes --mend 11 tom 1",
        *("dice physical", "hit thug4 head", "5", "dice auto"),
        'tag --days 2 -- jo "-1 to climb"',
        "roll d20 --who jo",
        "end",
        'note "He said ""go"", O\'Hara."',
        "rest 3",
    )


def test_underworld_an_evening_tapped_is_the_evening_typed(screens):
    campaign = Gm.new("tapped.scarbook", "underworld")
    with Opened(campaign) as opened:
        gm = screens(opened.link, TABLET)
        for name, pc in (("Ash", True), ("Bo", True), ("Ghoul", False)):
            gm.tap("Add")
            gm.fill("Add", {"Name": name, "Attack": 3} | ({"Player character": True} if pc else {}))
        gm.tap("Ash's menu")
        gm.fill("Arm", {"Weapon": "Cosh", "Coins": 1, "Non-lethal": True}, "Arm")
        gm.tap("Ghoul's menu")
        gm.fill("Wear", {"Armour": "Hide", "Coins": 9}, "Wear")
        ash, bo = seats(gm, screens, "Ash", "Bo")
        bo.tap("Check")
        bo.fill("Check", {"Heads needed": 2, "Skill": "Guild, +2", "Traits that fit": 1})
        gm.tap("Start a fight")
        gm.start_fight("Tunnel", "Ghoul")
        gm.tap("Initiative")
        ash.sees("Round 1")
        ash.aim(None, "Ghoul")
        ash.tap("Change")
        ash.look()
        ash.tap("Close", "Roll")
        ash.look()
        gm.sees("rolled")
        gm.look()
        gm.tap(gm.card("Ash").locator(".told"), "Ash attacks Ghoul", "Pass the turn")
        gm.aim("Ghoul", "Bo")
        gm.tap(gm.card("Ghoul").locator(".told"), "Ghoul attacks Bo")
        gm.details()
        gm.tap(gm.top.locator(".dice").first.get_by_role("button", name="Ghoul's attack"))
        gm.tap("0", "Store the correction", "End fight", "Name no winner", "Start a fight")
        gm.start_fight("Yard", "Ghoul", Abstract=True)
        gm.tap("Side 1's goal")
        gm.look()
        gm.tap("Capture", "Side 2's goal", "Kill", "Side 1's advantage")
        gm.fill("Declare", {"Whose": "Bo", "Advantage": "High ground"})
        gm.tap("Throw tokens")
        bo.tap(bo.page.get_by_role("button", name="Turn side 2's goal token"))
        bo.fill("Turn it", {"High ground": True, "What happens": "I kick the ladder."})
        bo.look()
        gm.sees("I kick the ladder.")
        gm.look()
        gm.tap("Settle")
        gm.fill("Settle")
        ash.sees("Between fights")

    assert the_log(campaign) == typed(
        "underworld",
        *("add Ash --pc --attack 3", "add Bo --pc --attack 3", "add Ghoul --attack 3"),
        *(
            "arm ash Cosh 1 --non-lethal",
            'wear ghoul "Hide: 9 coins"',
            "check bo 2 --guild --trait",
        ),
        *("fight Tunnel party vs ghoul", "initiative", "attack ash ghoul with cosh", "next"),
        *("attack ghoul bo unarmed", "amend --yes 11 attack ghoul bo unarmed heads 0 _", "end"),
        *("fight Yard party vs ghoul --abstract", "goal ash capture", "goal ghoul kill"),
        *(
            "advantage bo High ground",
            "throw",
            'flip bo high theirs goal --note "I kick the ladder."',
        ),
        "settle --apply",
    )


@pytest.fixture
def brawl(gm):
    gm("add Mara --pc --die d6", "add Thug --count 2", "fight Docks mara vs thug1-2")
    return gm


def test_a_double_tap_a_lost_answer_and_a_reload_each_make_one_ruling(brawl, screens):
    with Opened(brawl) as opened:
        gm = screens(opened.link, PHONE)
        gm.tap("All of side 2", "Mara's legs")
        # The round leaves no legs to aim at, so Undo takes its button's place.
        gm.button("Round").dblclick(delay=100)
        gm.settle()
        assert brawl.json("status")["ruling"] == 4
        gm.tap(gm.page.locator(".undo"))

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        gm.page.route("**/console/tap", lose_the_answer)
        gm.button("Round").click()
        gm.sees("No answer yet")
        gm.page.unroute_all(behavior="ignoreErrors")
        gm.page.reload()
        gm.sees("#5 ")
        gm.settle()
        assert brawl.json("status")["ruling"] == 5


def test_a_refusal_keeps_what_was_entered_and_a_conflict_is_settled(brawl, screens):
    brawl("hit thug1 legs", "round mara thug1 arms 3, thug2 mara legs 2")
    with Opened(brawl) as opened:
        gm = screens(opened.link)
        gm.tap("Thug 2's menu")
        brawl("kill thug2")
        gm.fill("Tag", {"Tag": "on fire"}, "Tag")
        assert "#6 Thug 2 dies" in gm.top.locator("details[open] .refusal").inner_text()
        gm.tap(gm.top.locator("details[open] button"))
        assert "To bring them back" in gm.top.locator("details[open] .refusal").inner_text()
        assert gm.top.get_by_label("Tag").input_value() == "on fire"
        gm.tap("Close", "Correct #4")
        gm.fill("Preview the change", {"Its command": "kill thug1"})
        gm.sees("Thug 1: alive → dead")
        gm.look()
        gm.tap(gm.top.get_by_label("Drop it whole"))
        gm.sees("Mara: legs crippled")
        gm.tap("Store the correction")
    assert [each["ruling"] for each in brawl.json("log")["rulings"]] == [1, 2, 3, 4, 6]


def test_a_way_on_is_a_button_and_the_refused_line_then_goes_through(brawl, screens):
    brawl("retire thug2")
    with Opened(brawl) as opened:
        gm = screens(opened.link)
        gm.page.keyboard.press("/")
        gm.page.keyboard.type("hit thug2 legs\n")
        gm.sees("To bring them back")
        gm.look()
        gm.tap("Bring back", "Run")
    assert brawl.who("thug2")["wounds"] == 1


def test_a_fight_and_its_correction_need_only_the_keyboard(brawl, screens):
    with Opened(brawl) as opened:
        gm = screens(opened.link)
        for name in ("Mara", "Thug 1's legs", "All of side 2", "Mara's arms", "Round"):
            gm.press(name)
        gm.press("Correct #4")
        gm.sees("Its command")
        gm.press("Strike it out")
        gm.press("Store the correction")
        gm.press("Note")
        gm.sees("For the log")
        gm.page.keyboard.type("No mouse.")
        gm.press("Keep the note")
        gm.page.keyboard.type("/hit thu")
        gm.page.keyboard.press("Tab")
        expect(gm.page.get_by_label("Command line")).to_have_value("hit thug1 ")
        gm.page.keyboard.type("arms\n")
        gm.sees("Undo #6")
    assert [each["typed"] for each in brawl.json("log")["rulings"][3:]] == [
        'note "No mouse."',
        "hit thug1 arms",
    ]
    assert "round mara thug1 legs, thug1 mara arms, thug2 mara arms" in brawl("audit 4")


def test_two_gms_each_give_their_name_and_keep_their_own_fight(brawl, screens):
    brawl("add Jo --pc", "add Rat")
    with Opened(brawl) as opened:
        host = screens(opened.link)
        host.tap("Players")
        host.fill("Make their link", {"Another GM's name": "Ann"})
        ann = screens(host.top.get_by_label("The link for Ann", exact=True).input_value(), TABLET)
        host.tap("Close")
        ann.tap("More", "Another fight")
        ann.start_fight("Roof", "Rat")
        host.sees("Roof")
        for gm, one, other in ((host, "Mara", "Thug 1"), (ann, "Jo", "Rat")):
            gm.aim(one, other, "legs")
            gm.aim(other, one, "legs")
        ann.look()
        host.tap("Duel")
        ann.tap("Duel")
        assert [gm.page.locator("h1").inner_text() for gm in (host, ann)] == ["Docks", "Roof"]
        host.sees("Undo #7: ")
        ann.sees("Undo #8: ")
    duels = brawl.json("log --last 2")["rulings"]
    assert [(each["gm"], each["fight"]) for each in duels] == [("GM", "Docks"), ("Ann", "Roof")]


def test_a_typed_line_acts_in_the_fight_on_its_screen(brawl, screens):
    brawl("add Jo --pc", "add Rat", "fight Roof jo vs rat --alongside")
    with Opened(brawl) as opened:
        gm = screens(f"{opened.link}&fight=f3.1")
        for line in ("note Still here.", "end"):
            gm.page.get_by_label("Command line").fill(line)
            gm.tap("Run")
    states = {each["name"]: each["state"] for each in brawl.json("fights")["fights"]}
    assert states == {"Docks": "ended", "Roof": "open"}


def test_a_workbook_comes_in_as_templates_after_its_doubts_are_shown(brawl, screens):
    rows = [["Beasts of the marsh"], ["Monster", "Die", "Lair"], ["Ogre 2d6", 12, "The mill"]]
    Path("beasts.xlsx").write_bytes(xlsx({"One": rows}))
    with Opened(brawl) as opened:
        gm = screens(opened.link)
        gm.tap("Add", "Bring in a roster")
        gm.top.get_by_label("Unless it says").select_option("Templates")
        gm.look()
        gm.top.get_by_label("Roster").set_input_files("beasts.xlsx")
        gm.sees('"Ogre 2d6" is taken for a name')
        gm.look()
        gm.tap("Bring them in")
    assert brawl.json("status --all")["templates"][0]["details"] == {"Lair": "The mill"}


def test_a_roster_is_dropped_in_and_a_recap_and_sheets_go_out(brawl, screens):
    brawl("detail mara doom The tide")
    with Opened(brawl) as opened:
        gm = screens(opened.link)
        files = gm.page.evaluate_handle(
            """() => {
                const files = new DataTransfer();
                files.items.add(new File(["name,die\\nZoë,d8\\n"], "late.csv"));
                return files;
            }"""
        )
        gm.page.dispatch_event("main", "drop", {"dataTransfer": files})
        gm.sees("Bring them in")
        gm.tap("Bring them in")
        assert brawl.who("Zoë")["die"] == 8

        gm.tap("More", "Share", "Copy")
        gm.page.context.grant_permissions(["clipboard-read"])
        recap = gm.page.evaluate("navigator.clipboard.readText()")
        assert recap.strip() == brawl("recap --players --format discord").strip()
        for link, is_secret in (
            ("Print the players' sheets", False),
            ("Print the GM's sheets", True),
        ):
            with gm.page.expect_popup() as sheets:
                gm.top.get_by_text(link).click()
            sheets.value.get_by_role("heading", name="Mara").first.wait_for()
            assert ("The tide" in sheets.value.content()) == is_secret


@contextmanager
def opening():
    """`scarbook open` in this folder. Gives its links."""
    command = [SCARBOOK, "open", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())
        finally:
            server.kill()


def test_an_empty_folder_offers_a_new_campaign_and_the_links_outlive_a_restart(screens):
    with opening() as links:
        gm = screens(links["console"], PHONE)
        gm.fill("Begin", {"Its name": "The Marsh", "Game": "UnderWorld"})
        gm.sees("Your first fight")
    Gm("the-marsh.scarbook")("add Ash --pc")
    with opening() as links:
        assert gm.page.url.endswith(links["token"])
    assert links["seats"]["Ash"]["url"].endswith(links["seats"]["Ash"]["token"])


def test_the_host_goes_back_to_the_campaigns_and_no_old_link_acts_in_the_next(screens):
    Gm.new("a.scarbook")("add Ash --pc")
    with opening() as links:
        gm, other_tab = screens(links["console"]), screens(links["console"])
        phone = screens(links["seats"]["Ash"]["url"], PHONE)
        gm.page.get_by_role("link", name="all campaigns").click()
        gm.look()
        gm.page.get_by_label("Its name").fill("Second")
        gm.button("Begin").click()
        gm.sees("Your first fight")
        for each in (other_tab, phone):
            each.sees("This link no longer works")
        other_tab.keys("/note Astray.\n")
        other_tab.sees("That token is not known")
        gm.page.get_by_role("link", name="all campaigns").click()
        gm.button("a.scarbook").click()
        gm.sees("Ash")
        expect(phone.page.locator("#connection")).to_be_empty()
    assert "Astray" not in Gm("a.scarbook")("log") + Gm("second.scarbook")("log")


@pytest.mark.parametrize("choice", ["b.scarbook", "Chopwood Opera", "UnderWorld"])
def test_among_several_campaigns_one_is_chosen_or_a_demo(screens, choice):
    Gm.new("a.scarbook")("add Ash --pc")
    Gm.new("b.scarbook")("add Bo --pc")
    with opening() as links:
        gm = screens(links["console"])
        gm.look()
        gm.button(choice).click()
        gm.page.get_by_label("Command line").fill("note Chosen.")
        gm.tap("Run")
        gm.look()
    (chosen,) = [each for each in Path().rglob("*.scarbook") if "Chosen" in Gm(each)("log")]
    assert chosen.stem == re.split(r"\W", choice.lower())[0]
