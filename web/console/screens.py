"""The two live pages: the GM's console, and each player's seat."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from scarbook.app import FightView, Reader, Refusal
from scarbook.app.forms import Forms
from scarbook.app.reading.downtime import downtime
from scarbook.app.reading.encounters import bestiary
from scarbook.app.reading.folded_log import end_of, folded_log
from scarbook.app.reading.groups import groups
from scarbook.app.reading.recent import can_redo
from scarbook.app.reading.scene import Scene
from scarbook.app.rulings.calls import calls_for
from scarbook.app.rulings.petitions import petitions
from scarbook.app.storage.whatif_files import is_waiting
from scarbook.web.console.links import HOST, Holder
from scarbook.web.console.room import Room
from scarbook.web.server.long_poll import Page


class Tab(NamedTuple):
    """A tab stays on the fight that it `followed`, and never drifts to one that was `beside` it."""

    view: str
    followed: str | None
    beside: tuple[str, ...]
    session: int | None
    until: int | None
    """Either says where its story ends."""


def _party(reader: Reader, tab: Tab) -> dict[str, Any]:
    return {"groups": groups(reader), **vars(downtime(reader))}


def _story(reader: Reader, tab: Tab) -> dict[str, Any]:
    until = end_of(reader, tab.session) if tab.session else tab.until
    return {"log": folded_log(reader, until), "sessions": reader.sessions()[::-1], "tab": tab}


_VIEWS: dict[str, Callable[[Reader, Tab], dict[str, Any]]] = {
    "Fight": lambda reader, tab: {},
    "Party": _party,
    "Prepare": lambda reader, tab: {"templates": bestiary(reader)},
    "Story": _story,
}


def console(room: Room, gm: Holder, tab: Tab) -> Page:
    campaign, view = room.acting(gm), tab.view if tab.view in _VIEWS else "Fight"
    sitting = campaign.sitting
    whatif = sitting.whatif is not None

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        own = scene.status.fight
        own = own if own and own.id not in tab.beside else None
        return room.render(
            f"views/{view.lower()}",
            **in_common(scene, scene.fights.get(tab.followed or "") or own),
            **_VIEWS[view](reader, tab),
            view=view,
            address=partial(room.address, gm, open_fights=scene.fights),
            audience=room.audience(gm),
            link=room.audience(gm).link,
            has_lobby=room.has_lobby and gm == HOST,
            gm=campaign.gm,
            entered=sitting.entered.unused(reader),
            calls=[] if whatif else calls_for(reader),
            petitions=[] if whatif else petitions(reader),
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
            audience=room.audience(player),
            link=room.audience(player).link,
            groups=groups(reader),
            calls=calls_for(reader),
            petitions=petitions(reader),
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
