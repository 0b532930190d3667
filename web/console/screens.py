"""The two live pages: the GM's console, and each player's seat."""

from collections.abc import Collection
from functools import partial
from typing import Any

from scarbook.app import FightView, Reader, Refusal
from scarbook.app.forms import Forms
from scarbook.app.reading.recent import can_redo
from scarbook.app.reading.scene import Scene
from scarbook.app.storage.whatif_files import is_waiting
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.server.long_poll import Page


def console(room: Room, gm: Holder, followed: str | None, beside: Collection[str]) -> Page:
    """A tab stays on the fight that it `followed`, and never drifts to one that was `beside` it."""
    campaign = room.acting(gm)
    sitting = campaign.sitting
    whatif = sitting.whatif is not None

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        own = scene.status.fight
        fight = scene.fights.get(followed or "") or (own if own and own.id not in beside else None)
        return room.render(
            "table",
            **in_common(scene, fight),
            address=partial(room.address, gm, open_fights=scene.fights),
            link=room.audience(gm).link,
            gm=campaign.gm,
            entered=sitting.entered.unused(reader),
            session=scene.status.session and reader.session(scene.status.session),
            whatif=whatif,
            whatif_waiting=not whatif and is_waiting(sitting.real, campaign.gm),
            can_redo=can_redo(reader),
            notices=room.notices,
        )

    return campaign.query(page)


def seat(room: Room, player: Holder) -> Page:
    def page(reader: Reader) -> Page:
        scene = Scene(reader, onlookers=False)
        if not (me := scene.me):
            return room.render("absent")
        return room.render(
            "seat",
            **in_common(scene, scene.fight_of.get(me.id) or scene.status.fight),
            link=room.audience(player).link,
        )

    try:
        return room.acting(player).query(page)
    except Refusal as refusal:
        if refusal.code != "forbidden":
            raise
        return room.render("absent")


def in_common(scene: Scene, fight: FightView | None) -> dict[str, Any]:
    """What every page and panel is given."""
    return {
        "scene": scene,
        "fight": fight,
        "me": scene.me,
        "orders": scene.orders(fight.id) if fight else None,
        "forms": Forms(scene.reader),
        "campaign": scene.reader.name,
    }
