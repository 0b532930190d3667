"""What a player can get at, for comparing two campaigns that differ only in their secrets."""

import html
import re

from support.console import Opened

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
