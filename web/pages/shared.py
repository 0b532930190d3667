"""The pages that both audiences have. The request's reader decides what they show."""

import base64
import hashlib
import re

from scarbook.app import CombatantView, FightView, Reader, Refusal
from scarbook.app.reading import search as searching
from scarbook.app.recaps import write
from scarbook.documents.html import board as scene
from scarbook.documents.html.bars import timeline
from scarbook.documents.html.life import life_of
from scarbook.domain.text.searching import Terms
from scarbook.web.pages.injuries import episodes
from scarbook.web.pages.request import NotFound, PageRequest, found
from scarbook.web.server.access import POLICY
from scarbook.web.server.long_poll import Page

LONGEST_CHRONICLE = 200
"""In game sessions. More at once would hold up the table, and is left to `recap --all`."""


def table(request: PageRequest) -> Page:
    """With `?fight=`, a screen stays with one fight, whatever the other tables do."""
    reader, id = request.reader, request.asked.get("fight")
    now = scene.present(reader, _fight(reader, id) if id else scene.just_decided(reader))
    followed = now.fight.id if now.fight and (id or now.status.fights[1:]) else None
    return request.show(
        "table.html",
        scene=now,
        session=now.status.session and reader.session(now.status.session),
        rulings=scene.latest(reader, followed),
    )


def _fight(reader: Reader, id: str) -> FightView:
    fight = found(lambda: reader.fight(f"@{id}"))
    if fight.id != id:  # A lookup falls back on names, and an address is an id alone.
        raise NotFound
    return fight


def fights(request: PageRequest) -> Page:
    latest = request.reader.fights(last=request.reach)[::-1]
    return request.show("fights.html", leaf=request.leaf(latest))


def replay(request: PageRequest) -> Page:
    reader, id = request.reader, request.asked["id"]
    fight = _fight(reader, id)
    if not (rulings := list(reader.log(fight=f"@{id}"))):
        raise NotFound
    numbers, asked = [each.ruling for each in rulings], request.number("ruling")
    first = numbers.index(asked) + 1 if asked in numbers else 1
    step = min(request.number("step") or first, len(rulings))
    return request.show(
        "replay.html",
        scene=scene.past(reader, fight, rulings[step - 1].ruling),
        fight=fight,
        around=reader.fights_around(fight),
        step=step,
        steps=len(rulings),
        rulings=scene.at_a_glance(reader, rulings[:step][::-1][: scene.LATEST]),
    )


def combatants(request: PageRequest) -> Page:
    """Those in play, and all who were ever of the party. Fallen foes are found by their fights."""
    party_first = sorted(request.reader.status().combatants, key=lambda each: not each.pc)
    gone = [each for each in request.reader.party_ever() if each.retired or not each.alive]
    return request.show("combatants.html", leaf=request.leaf([*party_first, *gone]))


def combatant(request: PageRequest) -> Page:
    who = _combatant(request)
    life = life_of(request.reader, who, all=bool(request.number("all")))
    return request.show("combatant.html", who=who, life=life)


def injury(request: PageRequest) -> Page:
    reader, who, id = request.reader, _combatant(request), request.asked["injury"]
    line = timeline(reader, who, reader.injuries(f"@{who.id}"), reader.world.table.day, all=True)
    if not (bar := next((each for each in line.bars if each.injury.id == id), None)):
        raise NotFound
    return request.show("injury.html", who=who, bar=bar, episodes=episodes(reader, id))


def _combatant(request: PageRequest) -> CombatantView:
    id = request.asked["id"]
    matches = found(lambda: request.reader.status(f"@{id}")).combatants
    if [each.id for each in matches] != [id]:
        raise NotFound
    return matches[0]


def recaps(request: PageRequest) -> Page:
    sessions = request.reader.sessions()[::-1]
    chronicled = 0 < len(sessions) <= LONGEST_CHRONICLE
    return request.show("recaps.html", leaf=request.leaf(sessions), chronicled=chronicled)


def recap(request: PageRequest) -> Page:
    reader, is_whole = request.reader, request.asked["session"] == "all"
    sessions = len(reader.sessions())
    if not is_whole:
        story = found(lambda: write.recap(reader, request.number("session")))
    elif sessions <= LONGEST_CHRONICLE:
        story = found(lambda: write.chronicle(reader))
    else:
        raise NotFound
    return request.show("told.html", recap=story, sessions=sessions)


def document(html: str) -> Page:
    """A page that holds its own styles, and may use no others."""
    sheets = re.findall(r"<style>(.*?)</style>", html, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in sheets)
    policy = POLICY.format(styles="".join(f" 'sha256-{each}'" for each in hashes))
    return Page(html, headers={"Content-Security-Policy": policy})


def search(request: PageRequest) -> Page:
    typed = request.asked.get("q", "")
    try:
        terms = Terms.of(typed)
    except Refusal as refusal:
        return request.show("search.html", typed=typed, refusal=refusal, found=request.leaf([]))
    rulings = searching.search(request.reader, typed, last=request.reach)
    return request.show("search.html", typed=typed, terms=terms, found=request.leaf(rulings))


def join(request: PageRequest) -> Page:
    if not request.invitation:
        raise NotFound
    return request.show("join.html")


PAGES = {
    "/": table,
    "/fights": fights,
    "/fights/{id}": replay,
    "/combatants": combatants,
    "/combatants/{id}": combatant,
    "/combatants/{id}/injuries/{injury}": injury,
    "/recaps": recaps,
    "/recaps/{session}": recap,
    "/search": search,
    "/join": join,
}
