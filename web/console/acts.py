"""Carrying out a tap: once, and only if the screen that it came from was current."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from scarbook.app import Amendment, Refusal
from scarbook.app.reading.scene import Scene, Seen, Stale
from scarbook.app.reading.watching import head_with_orders
from scarbook.app.requests.orders import Declare
from scarbook.app.storage.receipts import once
from scarbook.domain.history.change_roll import ChangeRoll
from scarbook.domain.shared.tactics import Declaration
from scarbook.web.console.links import Holder
from scarbook.web.console.questions import Questions
from scarbook.web.console.room import Room
from scarbook.web.console.rosters import import_roster
from scarbook.web.console.tap import Tap

_STORED = "The correction is stored. One undo takes all of it back."


class Tapped:
    """Each act is a method, which gives the lines to show."""

    def __init__(self, room: Room, holder: Holder, tap: Tap) -> None:
        self._room, self._holder, self._tap, self._grammar = room, holder, tap, room.grammar
        self._campaign = room.acting(holder, imagined=tap.whatif and tap.act != "keep")
        self._entered = room.entered[holder, tap.whatif]
        self._entered.forget(tap.forget)
        if tap.dice or self._entered.entries:
            self._campaign.query(partial(self._entered.enter, answers=tap.dice or {}))
        self._questions = Questions(tap, self._campaign, room.grammar, self._entered)
        line = self._grammar.join(tap.words) if tap.words else tap.before + tap.line
        self._line = self._grammar.spelled_out(self._campaign, line)

    def carry_out(self) -> dict[str, Any]:
        tap, room = self._tap, self._room
        if tap.act not in ("line", "order", "withdraw", "throw"):
            self._campaign.sitting.actor.check_is_gm()
        effect = self._grammar.effect(self._campaign, self._line) if tap.act == "line" else None
        if tap.act in ("clear", "whatif", "discard", "link") or effect == "read":
            return {"lines": getattr(self, tap.act)(), "read": effect == "read"}
        previews = effect == "preview" or tap.act in ("die", "roster", "keep")
        key = f"{room.links.token(self._holder)} tap {tap.key}"
        changes = bool(tap.confirmed) or not previews
        lines = once(self._campaign, key, tap.request, self._if_fresh, changes=changes)
        self._entered.forget(self._questions.used)
        if tap.act == "keep":
            room.discard_whatif(self._holder)
        return {"lines": lines, "read": False}

    def _if_fresh(self) -> Sequence[str]:
        tap = self._tap
        if tap.whatif != (self._holder in self._room.whatifs):
            raise Stale([f"You are {'no longer' if tap.whatif else 'now'} in a what-if."], {})
        if tap.seen and not self._nothing_has_changed():
            seen_in = self._room.acting(self._holder, imagined=True)
            seen_in.query(lambda reader: Scene(reader).check_fresh(Seen(tap.seen, tap.since)))
        lines: Sequence[str] = getattr(self, tap.act)()
        return lines

    def _nothing_has_changed(self) -> bool:
        """Most taps come from a console that is up to date, whose marks need not be made again."""
        head, marks = self._room.shown.get(self._holder, ("", {}))
        is_latest = not self._tap.whatif and self._tap.seen.items() <= marks.items()
        return is_latest and head == self._campaign.query(lambda r: head_with_orders(r.transaction))

    def line(self) -> Sequence[str]:
        listening, fight = self._questions.listening, self._fight_in_view()
        lines, result = self._grammar.do(self._campaign, self._line, listening, fight)
        is_correction = isinstance(result, dict) and result.get("stored") is True
        return [_STORED] if is_correction and self._tap.confirmed else lines

    def _fight_in_view(self) -> str | None:
        """The fight on the screen, if a line that is left to itself would go to another."""
        if not (shown := self._tap.fight):
            return None
        own = self._campaign.query(lambda reader: reader.glance().fight)
        return shown if own and own.id != shown else None

    def order(self) -> Sequence[str]:
        tap = self._tap
        self._campaign.run(
            Declare(
                Declaration(
                    who=tuple(f"@{e}" for e in tap.who),
                    target=f"@{tap.target}",
                    aim=tap.aim,
                    options=dict(tap.options or {}),
                )
            )
        )
        return []

    def withdraw(self) -> Sequence[str]:
        self._campaign.run(
            Declare(Declaration(who=tuple(f"@{e}" for e in self._tap.who), clear=True))
        )
        return []

    def throw(self) -> Sequence[str]:
        self._campaign.run(
            Declare(
                Declaration(
                    who=(f"@{self._holder.name}",),
                    roll=self._tap.result,
                    rolled=self._tap.result is None,
                )
            )
        )
        return []

    def die(self) -> Sequence[str]:
        tap, campaign = self._tap, self._campaign
        if tap.result is None:
            raise Refusal("Say what the die showed.", code="usage")
        change = campaign.query(
            lambda r: ChangeRoll.of(r.ruling(tap.ruling).facts, tap.roll, tap.result or 0)
        )
        return self._store(campaign.amend(tap.ruling, change, mend=True, ask=self._questions.ask))

    def clear(self) -> Sequence[str]:
        """Any tap forgets the dice that it names, and this one does no more."""
        return []

    def _store(self, amendment: Amendment) -> Sequence[str]:
        self._campaign.commit(self._questions.review(amendment), reason=self._tap.reason or None)
        return [_STORED]

    def roster(self) -> Sequence[str]:
        return import_roster(self._tap, self._campaign, self._grammar, self._questions)

    def whatif(self) -> Sequence[str]:
        self._room.enter_whatif(self._holder)
        return []

    def keep(self) -> Sequence[str]:
        if not (whatif := self._room.whatifs.get(self._holder)):
            raise Refusal("There is no what-if.")
        if (amendment := whatif.keep(mend=True, ask=self._questions.ask)).ruling:
            self._store(amendment)
        return [*amendment.notices, "The what-if is kept. You are back in the real game."]

    def discard(self) -> Sequence[str]:
        self._room.discard_whatif(self._holder)
        return ["The what-if is gone. You are back in the real game."]

    def link(self) -> Sequence[str]:
        tap, room = self._tap, self._room
        holder = Holder("player", tap.target) if tap.target else room.gm_called(tap.name)
        (room.links.replace if tap.replace else room.links.token)(holder)
        return ["The old link no longer works."] if tap.replace else []
