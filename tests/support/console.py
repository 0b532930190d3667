"""A real console on loopback, and people tapping at it."""

import math
import secrets
import threading
from contextlib import ExitStack

import pytest

from scarbook.web.console.links import HOST, Holder
from scarbook.web.console.server import Server
from support.web import PATIENCE, client, known_links, on_loopback

PHONE, TABLET, LAPTOP, TV = (390, 844), (820, 1180), (1280, 800), (1920, 1080)


class Opened:
    """`scarbook open` in a thread, as a context manager."""

    def __init__(self, gm, port=0, *, lan=False):
        self._gm, self.port, self._lan = gm, port, lan

    def __enter__(self):
        with ExitStack() as stack:
            self.campaign = stack.enter_context(self._gm.open())
            with on_loopback():
                server = Server(port=self.port, lan=self._lan)
            stack.enter_context(server)
            self.links = known_links(self.campaign)
            server.begin(self.campaign, self.links)
            thread = threading.Thread(target=server.run)
            thread.start()
            stack.callback(thread.join)
            stack.callback(server.stop)
            self.room = server.room
            self.port, self.url, self.link = server.port, server.here, server.console_link
            self.client = stack.enter_context(client(self.url))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def id(self, who):
        return self.campaign.status(who).combatants[0].id

    def token(self, player=None, gm=None):
        holder = Holder("player", self.id(player)) if player else Holder("gm", gm) if gm else HOST
        return self.links.token(holder)

    def bearer(self, player=None, gm=None):
        return {"Authorization": f"Bearer {self.token(player, gm)}"}

    def do(self, line, player=None, gm=None, key=None):
        headers = self.bearer(player, gm) | ({"Idempotency-Key": key} if key else {})
        return self.client.post("/api/do", json={"line": line}, headers=headers)

    def tap(self, player=None, gm=None, **tap):
        tap = {"key": secrets.token_hex(8), **tap}
        return self.client.post("/console/tap", json=tap, headers=self.bearer(player, gm)).json()

    def verb(self, verb, fields=None, **tap):
        return self.tap(verb=verb, fields=fields or {}, **tap)

    def order(self, people, target, aim=None, *, player=None, **options):
        """As tapping figures gives it."""
        who = ",".join(f"@{self.id(each)}" for each in people.split())
        fields = {"who": who, "target": f"@{self.id(target)}", "aim": aim, **options}
        return self.verb("declare", fields, player=player)

    def throw(self, player, roll=None, **tap):
        fields = {"who": player, "roll": roll, "rolled": roll is None}
        return self.verb("declare", fields, player=player, **tap)

    def seat(self, player):
        return f"{self.url}/seat/?token={self.token(player)}"

    def page(self, player=None, gm=None):
        path = "/seat/" if player else "/console/"
        return self.client.get(path, params={"token": self.token(player, gm)})

    def panel(self, address, player=None):
        return self.client.get(f"/console/panel/{address}", headers=self.bearer(player)).json()


class Screen:
    """One person's browser. It counts their taps, and waits for each to take effect."""

    def __init__(
        self, browser, link, size, look=lambda *_: None, prepare=lambda page: None, touch=False
    ):
        # Playwright has no finger for Firefox, so there a tap is a click.
        self._touch, self.presses = touch and browser.browser_type.name == "chromium", 0
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce", has_touch=touch
        )
        context.set_default_timeout(PATIENCE * 250)
        self.page, self.taps, self.errors, self._look = context.new_page(), 0, [], look
        self._last_place = math.inf, math.inf
        self.page.on("pageerror", lambda it: self.errors.append(it))
        prepare(self.page)
        self.page.goto(link)

    @property
    def top(self):
        """The dialog that is uppermost, else the page."""
        return self.page.locator("#page, dialog[open]").last

    def button(self, name, nth=0):
        return self.top.get_by_role("button", name=name, exact=True).nth(nth)

    def tap(self, *targets):
        for target in targets:
            target = self.button(target) if isinstance(target, str) else target
            panel = target.get_attribute("data-panel")
            if panel:
                self.page.evaluate("document.querySelector('#panel > *')?.setAttribute('old', '')")
            self._tell_from_a_double_tap(target)
            target.tap() if self._touch else target.click()
            self.taps += 1
            if panel:
                self.page.wait_for_selector("#panel[open] > :not([old])")
            self.settle()

    def _tell_from_a_double_tap(self, target):
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        place = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if math.dist(place, self._last_place) < 30:
            self.page.wait_for_timeout(400)
        self._last_place = place

    def press(self, name):
        """Reach a control with Tab alone, and press Enter on it."""
        wanted = self.top.get_by_role("button", name=name, exact=True).first
        wanted.wait_for()
        for _ in range(200):
            if wanted.evaluate("wanted => wanted === document.activeElement"):
                self.page.keyboard.press("Enter")
                return self.settle()
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def keys(self, *presses):
        """Each is text to type, in which a new line is Enter. They are counted."""
        self.page.bring_to_front()
        for text in presses:
            self.page.keyboard.type(text)
            self.presses += len(text)
            self.settle()

    def go(self, section):
        self.page.get_by_role("link", name=section, exact=True).click()
        self.page.wait_for_load_state()
        self.taps += 1

    def dice_by(self, whom):
        self.tap("Who throws the dice", whom)

    def face(self, die, face):
        """Its button on a sheet of dice."""
        row = self.page.get_by_role("group", name=die)
        return row.get_by_role("button", name=str(face), exact=True)

    def details(self, within=None):
        """Unfold the first ruling that has dice."""
        self.tap((within or self.top).get_by_text("Dice and details").first)

    def settle(self):
        self.page.wait_for_selector("body:not([aria-busy]), #question[open]:not([aria-busy])")

    def look(self, remark=""):
        """`remark` tells it from another sight of the same page."""
        self._look(self, remark)

    def fill(self, submit, fields=(), fold=None):
        """Fill in a form of the open panel. A field is text, a choice, or True to tick it."""
        form = self.top.locator("form").first
        if fold:
            self.top.get_by_text(fold, exact=True).and_(self.top.locator("summary")).click()
            form = self.top.locator("details[open] form")
        elif self.top.locator("form").count() > 1:
            form = self.top.locator(
                "form", has=self.page.get_by_role("button", name=submit, exact=True)
            )
        for label, value in dict(fields).items():
            field = form.get_by_label(label).first
            if (more := form.get_by_text("More about them")).count() and not field.is_visible():
                more.click()
            if value is True:
                field.check()
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        self.look()
        self.tap(form.get_by_role("button", name=submit, exact=True))

    def start_fight(self, name, *foes, **fields):
        """The party is ticked already."""
        for foe in foes:
            against = self.top.get_by_role("group", name="Against", exact=True)
            against.get_by_label(foe).check()
        self.fill("Start", {"Name": name, **fields})

    def card(self, name):
        return self.page.locator(f'.fighter[data-name="{name}"]')

    def aim(self, who, target, part=None):
        """Tap one card, then another, or a part of it. A player's own is chosen already."""
        if who:
            self.tap(self.card(who).locator(".facts"))
        figure = self.card(target).locator(".figure")
        if part in ("head", "torso"):
            self.tap(figure.locator(f"[data-part={part}]"))
        else:
            self.tap(
                self.button(f"{target}'s {part}") if part else self.card(target).locator(".facts")
            )

    def sees(self, text):
        self.page.get_by_text(text).filter(visible=True).first.wait_for()


@pytest.fixture
def opened(gm):
    with Opened(gm) as opened:
        yield opened
