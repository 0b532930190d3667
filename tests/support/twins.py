"""What a player can get at, for comparing two campaigns that differ only in their secrets."""

import html
import re

from support.console import Opened
from support.discord import Discord

_PANELS = ("roll", "game", "game?what=challenge", "order", "throw", "note", "group")


def timeless(text):
    return re.sub(r"[0-9a-f]{64}|seal-\w+|\d{4}-\d\d-\d\d[T ][\d:]+Z?|cursor\W+\d+", "", text)


def all_that_a_phone_gets(gm, who="Mara", guesses=70):
    """Every page that a link leads to, each guessed address, and all of a seat's own routes."""
    with Opened(gm) as opened:
        seat = opened.token(who)
        waiting = ["/", f"/seat/?token={seat}", f"/search?q=note&token={seat}"]
        waiting += [f"/{of}{n}.1" for of in ("combatants/c", "fights/f") for n in range(guesses)]
        waiting += [f"/?fight=f{n}.1" for n in range(guesses)]
        waiting += [f"/console/panel/{name}" for name in _PANELS]
        waiting += ["/api/changes?after=0", "/console/complete?line=status+"]
        found = {}
        while waiting:
            if (path := waiting.pop()) not in found and not path.startswith("/static/"):
                answer = opened.client.get(path, headers=opened.bearer(who))
                found[path] = answer.status_code, timeless(answer.text.replace(seat, ""))
                links = re.findall(r'(?:href|src)="(/[^"]*)"', answer.text)
                waiting += map(html.unescape, links)
    return {path.replace(seat, ""): answer for path, answer in found.items()}


_READINGS = ("status --all", "log", "recap --all", "orders", "requests", "groups", "stats")
_BEGUN = (
    "",
    "status ",
    "status z",
    "why mara ",
    "replay ",
    "log --who x",
    "log --fight ",
    "amend ",
)


def all_that_discord_gives(gm, who="Mara"):
    """The channel from the campaign's first ruling on, and what a player and an onlooker get."""
    with Discord(gm) as server:
        server.bot._table.note(server.channel.id, cursor=0)
        found = {"channel": server.told, "fight": server.fight.content, "picture": server.picture}
        for role, user in (("player", server.player(who)), ("onlooker", server.user("visitor"))):
            answers = [user.press(server.fight, "Your turn"), *map(user.do, _READINGS)]
            answers += [user("status"), user("scars"), user("search", words="note"), user("undo")]
            found[role] = [(timeless(each.text), each.controls) for each in answers]
            found[f"{role}'s lines"] = [user.suggested("do", "line", each) for each in _BEGUN]
            found[f"{role}'s options"] = [
                user.suggested(command, option)
                for command, option in (
                    *(("status", "who"), ("declare", "target"), ("strike", "ruling")),
                    *(("end", "winner"), ("fight", "who"), ("link player", "character")),
                )
            ]
    return found
