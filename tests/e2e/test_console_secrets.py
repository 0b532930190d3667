"""A GM prepares in the console, beside a player's open phone."""

from playwright.sync_api import expect

from support.console import PHONE, Opened
from support.gm import Gm
from support.screens import browser as browser
from support.screens import screens as screens


def phone_of(opened, screens, who):
    return screens(opened.room.link(opened.links.holder(opened.token(who))), PHONE)


def test_foes_gear_and_an_ambush_reach_no_phone_until_the_fight_begins(gm, screens):
    gm("session start", "add Mara --pc --die d8")
    with Opened(gm) as opened:
        console, phone = screens(opened.link), phone_of(opened, screens, "Mara")
        before, sent = opened.page("Mara").text, []
        phone.page.on("response", lambda it: it.status == 200 and sent.append(it))

        console.tap("Add")
        console.fill("Add", {"Name": "Hag", "Fight Die": "d12"})
        console.tap("Add")
        console.fill("Add", {"Name": "Eel", "Hidden": True})
        console.tap("Add")
        console.fill("Add", {"Name": "Vexmoor", "Name that players see": "Rider"})
        console.tap("Hag's menu")
        console.fill("Wear", {"Armour": "Drowned Crown", "head": True}, "Wear")
        console.tap("Hag's menu")
        console.fill("Tag", {"Tag": "cursed"}, "Tag")
        expect(console.card("Hag")).to_contain_text("Off stage")
        expect(console.card("Eel")).to_contain_text("Hidden")
        assert opened.page("Mara").text == before

        console.tap("Start a fight")
        console.start_fight("Betrayal at the weir", "Eel")
        console.look()
        console.tap("Note")
        console.fill("Keep the note", {"For the log": "The water is still."})
        phone.sees("The water is still.")
        phone.sees("Between fights")
        phone.look()
        read = " ".join(each.text() for each in sent)
        assert "The water is still." in read
        secrets = ("Hag", "Eel", "Vexmoor", "Rider", "Crown", "cursed", "Betrayal")
        assert [each for each in secrets if each in read] == []

        console.tap("Hag Off stage")
        console.top.get_by_text("Join", exact=True).click()
        console.tap("With Eel")
        phone.sees("Betrayal at the weir")
        expect(phone.card("Hag")).to_contain_text("cursed")
        assert "Drowned Crown" in phone.card("Hag").text_content()
        assert [each for each in secrets[1:4] if each in phone.page.content()] == []

        console.tap("Show them…", "Show them")
        expect(phone.card("Eel")).to_be_visible()


def test_someone_is_met_from_a_form_and_revealed_step_by_step_from_the_gms_pages(gm, screens):
    gm("add Mara --pc", "add Ferryman", "add Vexmoor --alias Rider")

    def known():
        return [each["name"] for each in gm.json("status --players")["combatants"]]

    with Opened(gm) as opened:
        console = screens(opened.link)
        console.tap("Add")
        console.fill("Add", {"Name": "Miller", "Players have met them": True})
        console.tap("Ferryman's menu")
        console.fill("Save", {"Players have met them": True}, "Edit")
        assert known() == ["Mara", "Ferryman", "Miller"]

        for step, name in (("Show them as Rider", "Rider"), ("Give the true name", "Vexmoor")):
            console.page.goto(f"{opened.url}/gm/combatants?token={opened.token()}")
            console.look()
            console.page.get_by_role("link", name=step).click()
            console.page.wait_for_selector("#panel[open]")
            console.tap(step)
            assert known() == ["Mara", "Ferryman", name, "Miller"]


def test_a_hidden_foes_advantage_is_spent_in_their_name_and_stays_unread(screens):
    gm = Gm.new("c.scarbook", "underworld")
    gm("add Ash --pc", "add Guard", "add Lurker --hidden")
    gm("fight Yard ash vs guard lurker --abstract --goals kill kill")
    with Opened(gm) as opened:
        console, phone = screens(opened.link), phone_of(opened, screens, "Ash")
        console.tap("Side 2's advantage")
        console.fill("Declare", {"Advantage": "Poisoned dart"})
        assert gm.json("status")["ruling"] == 4, "the GM must say whose it is"
        console.fill("Declare", {"Whose": "Lurker"})
        console.tap("Throw tokens", console.page.get_by_role("button", name="side 2's goal token"))
        console.fill("Turn it", {"Poisoned dart": True})
        assert gm.json("log")["rulings"][-1]["typed"].startswith("flip lurker ")
        gm("note Dusk.")
        phone.sees("Dusk.")
        assert "dart" not in phone.page.content() + gm("log --players") + gm("recap")
