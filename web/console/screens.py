"""The two live pages: the GM's console, and each player's seat."""

from collections.abc import Collection
from functools import cache
from typing import Any

from markupsafe import Markup

from scarbook.app import FightView, Reader
from scarbook.app.reading.characters import Characters
from scarbook.app.reading.recent import can_redo
from scarbook.app.reading.scene import Scene
from scarbook.app.reading.watching import head_with_orders
from scarbook.app.storage.whatif_files import is_waiting
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.server.long_poll import Page


def console(room: Room, gm: Holder, followed: str | None) -> Page:
    whatif = gm in room.whatifs
    campaign = room.acting(gm, imagined=whatif)

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        fight = scene.fights.get(followed or "") or scene.status.fight
        if not whatif:
            room.shown[gm] = (
                head_with_orders(reader.transaction),
                scene.marks(fight.id if fight else None),
            )
        return room.render(
            "table",
            **in_common(scene, fight, None),
            gm=campaign.gm,
            entered=room.entered[gm, whatif].unused(reader),
            token=room.links.token(gm),
            session=scene.status.session and reader.session(scene.status.session),
            whatif=whatif,
            whatif_waiting=not whatif and is_waiting(campaign.sitting.real, campaign.gm),
            can_redo=can_redo(reader),
            notices=room.notices,
        )

    return campaign.query(page)


def in_common(scene: Scene, fight: FightView | None, me: object) -> dict[str, Any]:
    """What every screen and panel is given."""
    several = fight and len(scene.fights) > 1
    return {
        "scene": scene,
        "fight": fight,
        "me": me,
        "orders": scene.orders(fight.id) if fight else None,
        "here": ["--fight", str(fight.number)] if fight and several else [],
        "campaign": scene.reader.name,
    }


def seats(room: Room, ids: Collection[str]) -> dict[str, Page]:
    """All at once, since most of each page is the same. Only a players' reader is used."""

    def pages(reader: Reader) -> dict[str, Page]:
        scene, characters = Scene(reader, onlookers=False), Characters(reader, ids)

        @cache
        def the_fight(id: str | None) -> Markup:
            values = in_common(scene, scene.fights.get(id or ""), True)
            return Markup(room.render("seat_fight", **values).html)

        def page(id: str) -> Page:
            if not (me := scene.people.get(id) or characters.view(id)) or not me.pc:
                return room.render("absent")
            own = scene.fight_of.get(id)
            shown = own or scene.status.fight
            return room.render(
                "seat",
                **in_common(scene, own, me),
                link=room.audience(Holder("player", id)).link,
                scars=characters.scars(id),
                view=own and scene.orders(own.id).standing.get(id),
                marks=scene.marks(shown.id if shown else None),
                the_fight=the_fight(shown.id if shown else None),
            )

        return {id: page(id) for id in ids}

    return room.campaign.query(pages, players=True)
