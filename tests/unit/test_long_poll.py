"""Waiting for news, apart from any campaign."""

import asyncio
import threading

from starlette.requests import Request

from scarbook.web.server.long_poll import LivePages


def waiting_browser():
    return Request({"type": "http"}, receive=asyncio.Event().wait)


def test_a_request_that_just_missed_a_change_waits_and_does_not_spin():
    heads, asked = [0], []

    async def news():
        asked.append(live.head)
        if len(asked) == 1:
            await live.changing(lambda: heads.append(1))

    live = LivePages(lambda: heads[-1], stopping=lambda: False)
    assert asyncio.run(live.until(waiting_browser(), news, seconds=0.5)) is None
    assert asked[0] == 0
    assert asked[1:] in ([1], [1, 1])  # After the change, and when its time is up.


def test_a_waiting_request_is_let_go_when_the_server_stops(monkeypatch):
    monkeypatch.setattr("scarbook.web.server.long_poll._LONGEST_SLEEP", 3600)
    looks = []

    async def no_news():
        return None

    live = LivePages(lambda: looks.append(None), stopping=lambda: len(looks) > 2)
    waited = live.until(waiting_browser(), no_news, seconds=3600)
    assert asyncio.run(asyncio.wait_for(waited, 60)) is None


def test_pages_in_turn_wait_for_each_other_and_hold_up_no_other_page():
    order, begun, may_end = [], threading.Event(), threading.Event()

    def first():
        begun.set()
        assert may_end.wait(60)
        order.append("first")

    async def draw():
        live = LivePages(lambda: 0, stopping=lambda: False)
        seats = asyncio.gather(
            live.edition(1, first, in_turn=True),
            live.edition(2, lambda: order.append("second"), in_turn=True),
        )
        await asyncio.to_thread(begun.wait)
        await live.edition(3, lambda: order.append("the GM's"))
        may_end.set()
        await seats

    asyncio.run(draw())
    assert order == ["the GM's", "first", "second"]
