"""What a tap gets back: the lines of its result, a question, or a refusal with its ways on."""

import json
from typing import Any
from urllib.parse import urlencode

from starlette.responses import JSONResponse, Response

from scarbook.app import Refusal, Ruling
from scarbook.app.catalogue import catalogue_of
from scarbook.app.reading.hits import hits_in
from scarbook.app.reading.scene import Stale
from scarbook.app.requests.corrections import Preview
from scarbook.app.requests.dice import AnswerCall, CallForDice
from scarbook.app.requests.forecasts import AskForecast
from scarbook.app.requests.petitions import AskFor
from scarbook.app.requests.rosters import ChooseRecruits
from scarbook.app.requests.rulings import Foreseen
from scarbook.app.rulings.questions import DiceSheet, DieWanted, Question
from scarbook.documents.text.plain import plain
from scarbook.documents.text.results import lines_for
from scarbook.grammar.calls import Call
from scarbook.grammar.catalogue import Catalogue
from scarbook.web.console import api
from scarbook.web.console.links import Holder
from scarbook.web.console.room import Room
from scarbook.web.console.tap import Tap
from scarbook.web.console.ways import button_for

_TEMPLATES = {
    DieWanted: "dice",
    DiceSheet: "dice",
    Preview: "preview",
    ChooseRecruits: "roster",
    Foreseen: "ruling",
}
_SHOWN_BY_THE_PAGE = ("declare", "whatif", "decline")


def reply_to(room: Room, holder: Holder, tap: Tap) -> Response:
    call, catalogue = None, None
    try:
        call = tap.call(catalogue := room.acting(holder).catalogue())
        return JSONResponse({"lines": []} | _outcome(room, holder, tap, catalogue, call))
    except Refusal as refusal:
        return _refused(room, refusal, catalogue or catalogue_of(None), call)
    finally:
        # A what-if, entered dice and links are on a GM's page, and in no log.
        room.turn += not holder.is_player


def _outcome(
    room: Room, holder: Holder, tap: Tap, catalogue: Catalogue, call: Call | None
) -> dict[str, Any]:
    campaign = room.acting(holder)
    if link := tap.link:
        campaign.sitting.actor.check_is_gm()
        whose = Holder("player", link.seat) if link.seat else room.gm_called(link.gm)
        (room.links.replace if link.replace else room.links.token)(whose)
        return {"lines": ["The old link no longer works."] * link.replace}
    if not (request := tap.request(call, player=holder.is_player)):
        campaign.sitting.entered.forget(tap.forget)
        campaign.run(CallForDice(forget=tap.forget))
        return {}
    if not holder.is_player and request.effect != "read":
        room.drop_cautions()
    if isinstance(request, AskForecast) and not holder.is_player:
        # It takes a while, and the next tap would wait for it.
        asked = {"who": request.who, "tactics": request.tactics, "trials": request.trials}
        return {"panel": f"outlook?{urlencode({'asked': json.dumps(asked)})}"}
    reads = request.effect == "read" and not tap.roster and tap.game_file is None
    answers, once = tap.answers(catalogue), None if reads else f"tap {tap.key}"
    result = campaign.run(request, answers=answers, once=once, seen=tap.page)
    if isinstance(result, Question):
        template = f"questions/{_TEMPLATES.get(type(result), 'confirm')}"
        return {"question": room.render(template, question=result, tap=tap).html}
    is_shown = tap.verb in _SHOWN_BY_THE_PAGE or isinstance(request, AskFor | AnswerCall)
    lines = [] if is_shown else _in_brief(result) or plain(lines_for(request, result))
    opened = call and call.verb.names_its_fight and isinstance(result, Ruling) and result.fight_id
    return {"lines": lines, "read": reads, "address": opened and room.address(holder, opened)}


def _in_brief(result: object) -> list[str]:
    if not isinstance(result, Ruling) or not (hits := hits_in(result)):
        return []
    return [f"#{result.ruling} {hits[0]}", *map(str, hits[1:])]


def _refused(room: Room, refusal: Refusal, catalogue: Catalogue, call: Call | None) -> Response:
    news, marks = (refusal.news, refusal.marks) if isinstance(refusal, Stale) else ([], None)
    buttons = [button_for(way, catalogue, call) for way in refusal.ways]
    page = room.render("refusal", lines=[*refusal.cause.splitlines(), *news], ways=buttons)
    return api.refused(refusal, html=page.html, news=news, seen=marks)
