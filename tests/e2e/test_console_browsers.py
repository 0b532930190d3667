"""Old browsers, blocked storage and failing scripts. Each is simulated in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support.console import PHONE, Opened
from support.screens import browser as browser
from support.screens import screens as screens

IOS_15 = """
    for (const name of ["timeout", "any"]) delete AbortSignal[name];
    for (const name of ["toSorted", "toReversed", "with"]) delete Array.prototype[name];
    for (const name of ["showPopover", "hidePopover"]) delete HTMLElement.prototype[name];
    delete HTMLFormElement.prototype.requestSubmit;
    delete Element.prototype.checkVisibility;
    delete URLSearchParams.prototype.size;
    delete Object.groupBy;
    delete Promise.withResolvers;
    delete URL.canParse;
    delete window.reportError;
    delete window.requestIdleCallback;
"""
NO_STORAGE = """
    for (const name of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, name, {
            get() { throw new DOMException("Access is denied", "SecurityError"); },
        });
    }
"""
FULL_STORAGE = """
    Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError"); };
"""


@pytest.fixture
def opened(gm):
    gm("add Mara --pc --die d6", "add Thug --count 2", "fight Docks mara vs thug1-2")
    with Opened(gm) as opened:
        yield opened


def running(script):
    return lambda page: page.add_init_script(script)


@pytest.mark.parametrize(
    "lack", [IOS_15, NO_STORAGE, FULL_STORAGE], ids=["iOS 15", "no storage", "full storage"]
)
def test_a_round_and_its_correction_work(gm, opened, screens, lack):
    gm("hit thug1 legs")
    console = screens(opened.link, prepare=running(lack))
    seat = opened.room.link(opened.links.holder(opened.token("Mara")))
    phone = screens(seat, PHONE, prepare=running(lack))
    phone.page.emulate_media(reduced_motion="no-preference")
    phone.aim(None, "Thug 1", "arms")
    phone.tap("My own dice", "3")
    console.dice_by("Everyone, by hand")
    console.page.reload()
    console.page.emulate_media(reduced_motion="no-preference")
    console.aim("Thug 2", "Mara", "legs")
    console.tap("Round", "2", "Resolve")
    assert [each["result"] for each in gm.json("log")["rulings"][-1]["rolls"]] == [3, 2]

    console.tap("Correct #4")
    console.fill("Preview the change", {"Its command": "kill thug1"})
    console.tap(console.top.get_by_label("Drop it whole"))
    console.sees("Mara: legs crippled")
    console.tap("Store the correction")
    assert [each["ruling"] for each in gm.json("log")["rulings"]] == [1, 2, 3, 4]


def test_without_storage_a_tap_that_a_reload_cut_off_is_sent_again(gm, opened, screens):
    opened.order("Thug1", "Mara", "legs")
    console = screens(opened.link, prepare=running(NO_STORAGE))
    console.page.wait_for_url("**fight=*")  # Or that change of address may cut the reload short.
    console.page.route("**/console/tap", lambda route: route.abort())
    console.button("Round").click()
    console.sees("No answer yet")
    console.page.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    console.page.unroute_all(behavior="ignoreErrors")
    assert gm.json("status")["ruling"] == 3
    console.page.reload()
    console.sees("Undo #4")


def failing_once(owner, method):
    return f"""() => {{
        const real = {owner}.{method};
        {owner}.{method} = () => {{ {owner}.{method} = real; throw new Error("Broken {method}"); }};
    }}"""


@pytest.mark.parametrize(
    ("owner", "method"),
    [
        ("crypto", "getRandomValues"),
        ("window", "fetch"),
        ("HTMLDialogElement.prototype", "showModal"),
    ],
)
def test_a_tap_that_fails_says_so_and_the_next_one_works(gm, opened, screens, owner, method):
    console = screens(opened.link, PHONE)
    console.dice_by("Everyone, by hand")
    console.page.keyboard.type("/roll d6")
    console.page.evaluate(failing_once(owner, method))
    console.page.keyboard.press("Enter")
    console.sees(f"Broken {method}")
    console.look()
    console.page.get_by_role("button", name="Dismiss").last.click()
    console.page.get_by_label("Command line").press("Enter")
    console.sees("Roll the rest")
    console.tap("5", "Resolve")
    assert gm.json("log")["rulings"][-1]["rolls"][0]["result"] == 5
    assert [each.message for each in console.errors] == [f"Broken {method}"]
    console.errors.clear()


def test_a_page_that_cant_be_drawn_does_not_blame_the_connection(gm, opened, screens):
    tv = screens(opened.url)
    tv.page.evaluate(failing_once("DOMParser.prototype", "parseFromString"))
    gm("note First.")
    tv.sees("Broken parseFromString")
    gm("note Second.")
    tv.sees("Second.")
    tv.errors.clear()


@pytest.mark.parametrize(
    ("answer", "cause"),
    [({"status": 404}, "did not load"), ({"body": "let a = #?;"}, "SyntaxError")],
    ids=["missing", "too new"],
)
def test_a_script_that_cant_run_says_so_and_names_the_browsers(opened, screens, answer, cause):
    def spoil(page):
        page.route("**/wire.js", lambda it: it.fulfill(content_type="text/javascript", **answer))

    console = screens(opened.link, prepare=spoil)
    expect(console.page.locator("#failure")).to_contain_text(re.compile(f"{cause}.*Safari 15.4"))
    console.errors.clear()


def test_a_tap_before_the_scripts_have_come_is_done_once_they_have(gm, opened, screens):
    gm("note A slip.")
    console, held = screens("about:blank"), []
    console.page.route("**/wire.js", lambda route: held.append(route))
    with console.page.expect_request("**/wire.js"):
        console.page.goto(opened.link, wait_until="commit")
    undo = console.page.locator(".undo")
    undo.click()
    undo.click()
    assert "A slip." in gm("log")
    held.pop().continue_()
    console.sees("Redo")
    assert [each["action"] for each in gm.json("audit")["audit"]].count("undo") == 1
