"""The two live pages: the GM's console, and each player's seat."""

from collections.abc import Collection
from functools import cache
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scarbook.app import FightView, Reader
from scarbook.app.history.undo import can_redo
from scarbook.app.history.whatif import is_waiting
from scarbook.app.reading.characters import Characters
from scarbook.app.reading.feed import Feed
from scarbook.app.reading.query import query
from scarbook.app.reading.watching import head_with_orders
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.console.scene import Scene
from scarbook.web.server.long_poll import Page

_GAP = Markup("<gap>")
"""No one's text can hold it, as that is escaped."""


def console(room: Room, gm: Holder, followed: str | None) -> Page:
    whatif = gm in room.whatifs
    campaign = room.acting(gm, imagined=whatif)

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        fight = scene.fights.get(followed or "") or scene.status.fight
        if not whatif:
            room.shown[gm] = head_with_orders(campaign), scene.marks(fight.id if fight else None)
        return room.render(
            "table",
            **in_common(room, scene, fight, None),
            gm=campaign.gm,
            token=room.links.token(gm),
            session=scene.status.session and reader.session(scene.status.session),
            whatif=whatif,
            whatif_waiting=not whatif and is_waiting(campaign),
            can_redo=can_redo(reader),
            notices=room.notices,
        )

    return query(campaign, page)


def in_common(room: Room, scene: Scene, fight: FightView | None, me: object) -> dict[str, Any]:
    """What every screen and panel is given."""
    site, several = room.site, fight and len(scene.fights) > 1
    return {
        "scene": scene,
        "fight": fight,
        "me": me,
        "orders": scene.orders(fight.id) if fight else None,
        "here": ["--fight", str(fight.number)] if fight and several else [],
        "campaign": scene.reader.name,
        "players": site.players.link(),
        "link": (site.players if scene.reader.players else site.gm).link,
    }


def seats(room: Room, ids: Collection[str]) -> dict[str, Page]:
    """All at once, since most of each page is the same. Only a players' reader is used."""

    def pages(reader: Reader) -> dict[str, Page]:
        feed = Feed(reader, room.told)
        room.told = feed.told
        scene, characters = Scene(reader, onlookers=False, feed=feed), Characters(reader, ids)
        since = Page.of(str(scene.since))

        @cache
        def shared(id: str | None) -> tuple[Page, Page]:
            values = in_common(room, scene, scene.fights.get(id or ""), True)
            marks = Page.of(htmlsafe_json_dumps(scene.marks(id)))
            return marks, room.render("seat_fight", **values)

        def page(id: str) -> Page:
            if not (own := _own_parts(room, scene, characters, id)):
                return room.render("absent")
            fight = scene.fight_of.get(id) or scene.status.fight
            seen, the_fight = shared(fight.id if fight else None)
            return Page.joined(own[0], seen, own[1], since, own[2], the_fight, own[3])

        return {id: page(id) for id in ids}

    return query(room.campaign, pages, players=True)


def _own_parts(room: Room, scene: Scene, characters: Characters, id: str) -> list[Page]:
    """A seat, cut at its gaps. Most rulings leave most seats' own parts as they were."""
    fight = scene.fight_of.get(id)
    view = scene.orders(fight.id).standing.get(id) if fight else None
    target = view and scene.people[view.order.target].name
    sources = characters.sources(id), scene.status.day, fight, view, target
    if (drawn := room.drawn.get(id)) is None or drawn[0] != sources:
        if not (me := scene.people.get(id) or characters.view(id)) or not me.pc:
            return []
        values = in_common(room, scene, fight, me)
        page = room.render("seat", **values, scars=characters.scars(id), view=view, gap=_GAP)
        drawn = room.drawn[id] = sources, list(map(Page.of, page.html.split(_GAP)))
    return drawn[1]
