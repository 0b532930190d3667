"""The pages that both audiences have. The reader in the visit decides what they show."""

import base64
import hashlib
import re

import segno
from markupsafe import Markup

from scarbook.web import scene
from scarbook.web.access import POLICY
from scarbook.web.chronicle import chronicle
from scarbook.web.live import Page
from scarbook.web.visit import NotFound, Visit, found


def table(visit: Visit) -> Page:
    reader = visit.reader
    now = scene.present(reader)
    return visit.show(
        "table.html",
        scene=now,
        session=now.status.session and reader.session(now.status.session),
        rulings=scene.latest_rulings(reader),
    )


def fights(visit: Visit) -> Page:
    return visit.show("fights.html", leaf=visit.leaf(visit.reader.fights()[::-1]))


def replay(visit: Visit) -> Page:
    reader, id = visit.reader, visit.asked["id"]
    fight = found(lambda: reader.fight(f"@{id}"))
    # A lookup falls back on names, which would let a guess at a secret one be tested.
    if fight.id != id or not (rulings := list(reader.log(fight=f"@{id}"))):
        raise NotFound
    step = min(visit.number("step") or 1, len(rulings))
    return visit.show(
        "replay.html",
        scene=scene.past(reader, fight, rulings[step - 1].ruling),
        fight=fight,
        step=step,
        steps=len(rulings),
        rulings=rulings[:step][::-1][: scene.LATEST],
    )


def combatants(visit: Visit) -> Page:
    everyone = bool(visit.number("all"))
    shown = visit.reader.status(all=everyone).combatants
    party_first = sorted(shown, key=lambda each: not each.pc)
    return visit.show("combatants.html", leaf=visit.leaf(party_first), everyone=everyone)


def combatant(visit: Visit) -> Page:
    reader, id = visit.reader, visit.asked["id"]
    matches = found(lambda: reader.status(f"@{id}")).combatants
    if [each.id for each in matches] != [id]:
        raise NotFound
    story = chronicle(reader, id, all=bool(visit.number("all")))
    return visit.show("combatant.html", who=matches[0], chronicle=story)


def recaps(visit: Visit) -> Page:
    return visit.show("recaps.html", leaf=visit.leaf(visit.reader.sessions()[::-1]))


def recap(visit: Visit) -> Page:
    """The very document that `recap --format html` writes, so it can be saved or printed."""
    from scarbook.web.documents import recap_page

    everything = visit.asked["session"] == "all"
    number = None if everything else visit.number("session")
    html = found(lambda: recap_page(visit.reader, number, all=everything))
    sheets = re.findall(r"<style>(.*?)</style>", html, re.DOTALL)
    hashes = (base64.b64encode(hashlib.sha256(each.encode()).digest()).decode() for each in sheets)
    policy = POLICY.format(styles="".join(f" 'sha256-{each}'" for each in hashes))
    return Page(html, headers={"Content-Security-Policy": policy})


def join(visit: Visit) -> Page:
    if not visit.invitation:
        raise NotFound
    code = segno.make(visit.invitation).svg_inline(
        dark="#000", light="#fff", omitsize=True, title="The players' link as a QR code"
    )
    return visit.show("join.html", code=Markup(code))


PAGES = {
    "/": table,
    "/fights": fights,
    "/fights/{id}": replay,
    "/combatants": combatants,
    "/combatants/{id}": combatant,
    "/recaps": recaps,
    "/recaps/{session}": recap,
    "/join": join,
}
