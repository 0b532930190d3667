"""The two live pages: the GM's console, and each player's seat."""

from collections.abc import Collection
from functools import cache
from typing import Any

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from scarbook.app import CombatantView, FightView, Reader, Refusal
from scarbook.app.history.undo import can_redo
from scarbook.app.history.whatif import is_waiting
from scarbook.app.reading.query import query
from scarbook.app.reading.scars import latest_scars
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.console.scene import Scene
from scarbook.web.server.long_poll import Page

SCARS_SHOWN = 5


def console(room: Room, gm: Holder, followed: str | None) -> Page:
    campaign = room.acting(gm, imagined=True)

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        fight = scene.fights.get(followed or "") or scene.status.fight
        return room.render(
            "table",
            **in_common(room, scene, fight, None),
            gm=campaign.gm,
            token=room.links.token(gm),
            session=scene.status.session and reader.session(scene.status.session),
            whatif=gm in room.whatifs,
            whatif_waiting=gm not in room.whatifs and is_waiting(campaign),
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


def seats(room: Room, characters: Collection[str]) -> dict[str, Page]:
    """All at once, since most of each page is the same. Only a players' reader is used."""

    def pages(reader: Reader) -> dict[str, Page]:
        scene, scars = Scene(reader), latest_scars(reader, list(characters), SCARS_SHOWN)

        @cache
        def shared(fight: str | None) -> dict[str, object]:
            values = in_common(room, scene, scene.fights.get(fight or ""), True)
            html = Markup(room.render("seat_fight", **values).html)
            return {"the_fight": html, "seen": htmlsafe_json_dumps(scene.marks(fight))}

        def page(id: str) -> Page:
            if not (me := character(scene, id)):
                return room.render("absent")
            fight = scene.fight_of.get(id) or scene.status.fight
            own = _own_parts(room, scene, fight, me, scars[id])
            common = shared(fight.id if fight else None)
            return room.render("seat", scene=scene, me=me, own=own, **common)

        return {id: page(id) for id in characters}

    return query(room.campaign, pages, players=True)


def _own_parts(
    room: Room, scene: Scene, fight: FightView | None, me: CombatantView, scars: object
) -> object:
    """Most rulings leave most players as they were, and then this is not drawn again."""
    view = scene.orders(fight.id).standing.get(me.id) if fight else None
    shown = me, scars, fight, view, view and scene.people[view.order.target].name
    if (drawn := room.drawn.get(me.id)) is None or drawn[0] != shown:
        values = in_common(room, scene, fight, me) | {"scars": scars, "view": view}
        module = room.site.templates.get_template("console/seat_own.html").make_module(values)
        drawn = room.drawn[me.id] = shown, module
    return drawn[1]


def character(scene: Scene, id: str) -> CombatantView | None:
    """A player's own, dead or alive."""
    try:
        me = scene.people.get(id) or scene.reader.glance(f"@{id}").combatants[0]
    except Refusal:
        return None
    return me if me.id == id and me.pc else None
