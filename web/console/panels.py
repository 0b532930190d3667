"""The panels that open over a page: a card's menu, the forms, the log, the links."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from pydantic import TypeAdapter, ValidationError

from scarbook.app import Campaign, Reader, Refusal
from scarbook.app.forms import Forms
from scarbook.app.reading.downtime import downtime
from scarbook.app.reading.encounters import bestiary
from scarbook.app.reading.groups import groups
from scarbook.app.reading.recent import changeable_rolls
from scarbook.app.reading.scene import Scene
from scarbook.app.reading.search import search
from scarbook.app.requests.forecasts import get_ready
from scarbook.documents import discord
from scarbook.domain.text.searching import Terms
from scarbook.web.console.links import HOST, Holder
from scarbook.web.console.room import Room
from scarbook.web.console.screens import in_common
from scarbook.web.pages.request import PER_PAGE, Leaf, number_in
from scarbook.web.server.long_poll import Page

_FIELDS = TypeAdapter(dict[str, str | bool | int | list[str]])
_QUESTION = TypeAdapter(dict[str, str | int | list[str] | None])
_OPEN_TO_PLAYERS = ("roll", "game", "form", "order", "throw")
_NEED_ONLY_THE_SCENE = ("roll", "game", "time", "end", "import", "rules", "dice", "keys")


@dataclass(frozen=True)
class _Asked:
    room: Room
    campaign: Campaign
    scene: Scene
    query: Mapping[str, str]

    def number(self, name: str) -> int | None:
        return number_in(self.query.get(name, ""))


def _card(asked: _Asked) -> dict[str, Any]:
    if not (who := asked.scene.anyone(asked.query.get("who", ""))):
        raise Refusal("They are no longer in the campaign.")
    return {"who": who}


def _form(asked: _Asked) -> dict[str, Any]:
    try:
        given = _FIELDS.validate_json(asked.query.get("fields", "{}"))
    except ValidationError:
        raise Refusal("A form's fields are a JSON object.", code="usage") from None
    return {"form": Forms(asked.scene.reader).of(asked.query.get("verb", ""), given)}


def _order(asked: _Asked) -> dict[str, Any]:
    scene, id = asked.scene, asked.query.get("who", "")
    fight = scene.fight_of.get(id)
    if not fight or not (view := scene.orders(fight.id).standing.get(id)):
        raise Refusal("That order no longer stands.")
    return {"who": scene.people[id], "view": view}


def _everyone(asked: _Asked) -> dict[str, Any]:
    status = asked.scene.reader.status(all=True)
    gone = [each for each in reversed(status.combatants) if each.id not in asked.scene.people]
    return {"templates": status.templates, "gone": Leaf(gone, asked.number("page") or 1)}


def _fight(asked: _Asked) -> dict[str, Any]:
    latest = asked.scene.reader.fights(last=PER_PAGE // 4)
    return {
        "number": len(latest) and max(each.number for each in latest),
        "paused": [each for each in latest if each.state == "paused"],
    }


def _prepare(asked: _Asked) -> dict[str, Any]:
    reader = asked.scene.reader
    has_forecasts = get_ready(reader.game)
    named = (each for each in asked.scene.prepared if each.name == asked.query.get("name"))
    return {"templates": bestiary(reader), "editing": next(named, None), "forecasts": has_forecasts}


def _outlook(asked: _Asked) -> dict[str, Any]:
    try:
        return {"question": _QUESTION.validate_json(asked.query.get("asked", "{}"))}
    except ValidationError:
        raise Refusal("A forecast is asked for by a JSON object.", code="usage") from None


def _search(asked: _Asked) -> dict[str, Any]:
    typed, page = asked.query.get("q", ""), asked.number("page") or 1
    found = search(asked.scene.reader, typed, last=page * PER_PAGE + 1)
    return {"typed": typed, "terms": Terms.of(typed), "found": Leaf(found, page)}


def _ruling(asked: _Asked) -> dict[str, Any]:
    reader, number = asked.scene.reader, asked.number("ruling") or 0
    return {
        "ruling": reader.ruling(number),
        "roll": asked.number("roll"),
        "results": changeable_rolls(reader, number),
    }


def _more(asked: _Asked) -> dict[str, Any]:
    return {"players": asked.room.site.players.link()}


def _share(asked: _Asked) -> dict[str, Any]:
    sessions, number = asked.scene.reader.sessions(), asked.number("session")
    recap = partial(asked.campaign.recap, number, secrets=(secrets := "secrets" in asked.query))
    return {
        **_more(asked),
        "secrets": secrets,
        "sessions": sessions[::-1][:PER_PAGE],
        "told": number or len(sessions),
        "messages": discord.messages(recap()),
        "short": discord.messages(recap(short=True))[0],
    }


def _links(asked: _Asked) -> dict[str, Any]:
    room = asked.room
    pcs = [each for each in room.campaign.status().combatants if each.pc]
    gms = dict.fromkeys([HOST, *room.links.gms()])
    return {
        "seats": [(each, room.link(Holder("player", each.id))) for each in pcs],
        "gms": [(room.name_of(each), room.link(each), each != HOST) for each in gms],
        "table": room.host.in_the_room + room.site.players.link(),
        "is_shared": room.host.is_shared,
        "addresses": room.host.addresses,
    }


_PANELS: dict[str, Callable[[_Asked], dict[str, Any]]] = {
    **dict.fromkeys(_NEED_ONLY_THE_SCENE, lambda asked: {}),
    "add": lambda asked: {"templates": bestiary(asked.scene.reader)},
    "more": _more,
    **dict.fromkeys(("group", "note"), lambda asked: {"groups": groups(asked.scene.reader)}),
    "prepare": _prepare,
    "outlook": _outlook,
    "card": _card,
    "form": _form,
    "order": _order,
    "throw": _order,
    "downtime": lambda asked: vars(downtime(asked.scene.reader)),
    "everyone": _everyone,
    "fight": _fight,
    "ruling": _ruling,
    "search": _search,
    "share": _share,
    "links": _links,
}


def panel(room: Room, holder: Holder, name: str, asked: Mapping[str, str]) -> Page:
    if name not in (_OPEN_TO_PLAYERS if holder.is_player else _PANELS):
        raise Refusal("There is no such panel.", code="forbidden")
    campaign = room.acting(holder)

    def page(reader: Reader) -> Page:
        scene = Scene(reader)
        if not (me := scene.me) and holder.is_player:
            raise Refusal("Your character is not at the table.", code="forbidden")
        own = scene.fight_of.get(holder.name) or scene.status.fight
        fight = own if me or "fight" not in asked else scene.fights.get(asked["fight"])
        query = {**asked, "who": me.id} if me else asked
        return room.render(
            f"panels/{name}",
            **in_common(scene, fight),
            **_PANELS[name](_Asked(room, campaign, scene, query)),
            asked=asked,
            whatif=campaign.sitting.whatif is not None,
            token=room.links.token(holder),
            link=room.audience(holder).link,
        )

    return campaign.query(page)
