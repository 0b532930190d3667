"""The one way in. It owns the permission, the transaction, the retry and doing a request once."""

import hashlib
import json
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from scarbook.app.catalogue import catalogue_of, not_from_afar
from scarbook.app.reading.changes import changes_since
from scarbook.app.reading.scene import Scene, Seen, Stale
from scarbook.app.reading.views import MERGED, as_json
from scarbook.app.request import Query, Request, Work
from scarbook.app.requests.dice import CallForDice
from scarbook.app.requests.petitions import Allow
from scarbook.app.requests.rulings import Rule
from scarbook.app.rulings.questions import Answers, DiceSheet, Question
from scarbook.app.sitting import Sitting
from scarbook.app.storage.transaction import Progress
from scarbook.domain.errors import Refusal
from scarbook.store.errors import Rebuilt

R = TypeVar("R")

LONGEST_READING_KEPT = 64_000
"""A longer one is read again."""


@dataclass(frozen=True)
class Repeated:
    """The request has been done before, under the same key. This is the JSON that it gave."""

    data: dict[str, Any] = field(metadata=MERGED)


@dataclass(frozen=True)
class Door:
    """For one request."""

    sitting: Sitting
    answers: Answers
    seen: Seen
    once: str | None = None
    progress: Progress | None = None

    def run(self, request: Request[R]) -> R | Question | Repeated:
        if self.answers.hold and not isinstance(request, Rule | Allow):
            raise Refusal("Only a ruling can be held back.", code="usage")
        if self.answers.lasting:
            return self._with_entered_dice(request)
        try:
            step = self._retried(request, request)
            while isinstance(step, Request):
                step = self._retried(step, request)
        except Question as question:
            return question
        except Refusal as refusal:
            if refusal.ways and self.sitting.actor.is_player:
                theirs = catalogue_of(self.sitting.storage.game, player=True).offered
                names = {verb.name for verb in theirs}
                refusal.ways = tuple(way for way in refusal.ways if way.verb in names)
            raise
        return step

    def _with_entered_dice(self, request: Request[R]) -> R | Question | Repeated:
        entered, given = self.sitting.entered, self.answers
        entered.forget(given.forget)
        if given.dice or entered.entries:
            entering = Query(partial(entered.enter, answers=given.dice))
            Door(self.sitting, Answers(), Seen()).run(entering)
        dice = {key: each.result for key, each in entered.entries.copy().items()}
        answers = replace(given, dice={**dice, **given.dice}, lasting=False)
        result = replace(self, answers=answers).run(request)
        if isinstance(result, DiceSheet):
            entered.expect(each.asked for each in result.rows)
            if result.can_wait and not self.sitting.whatif:
                Door(self.sitting, Answers(), Seen()).run(CallForDice(result.rows))
        elif not isinstance(result, Question) and request.effect != "read":
            entered.forget(answers.used)
        return result

    def _retried(self, step: Request[R], request: Request[R]) -> R | Request[R] | Repeated:
        try:
            return self._attempt(step, request)
        except Rebuilt:  # It met damaged projections, which have now been rebuilt.
            return self._attempt(step, request)

    def _attempt(self, step: Request[R], request: Request[R]) -> R | Request[R] | Repeated:
        sitting = self.sitting
        if step.local and not sitting.is_local:
            raise not_from_afar(step.local)
        if step.effect != "read":
            sitting.actor.check_takes_part()
        if step.open_to == "gm":
            sitting.actor.check_is_gm()
        storage = sitting.real if step.is_real else sitting.storage
        with ExitStack() as ending:
            begin = storage.writing if step.effect == "change" else storage.reading
            opener = partial(ending.enter_context, begin())
            work = Work(sitting, storage, self.answers, self.seen, self.progress, opener)
            if self.once and (repeated := self._receipt(work, request)):
                return repeated
            if step.effect == "upkeep":
                ending.close()
            elif step.effect != "read":
                self._check_fresh(work)
            result = step.handle(work)
            if self.once and not isinstance(result, Request):
                answer: str | None = json.dumps(as_json(result))
                # A change shares one transaction with its receipt. A reading holds up no ruling.
                if step.effect != "change":
                    ending.close()
                    answer = answer if len(answer or "") <= LONGEST_READING_KEPT else None
                with storage.writing() as transaction:
                    transaction.desk.put_receipt(self._key, _digest(repr(request)), answer)
        return result

    @property
    def _key(self) -> str:
        actor = self.sitting.actor
        return _digest(f"{actor.character or actor.name} {self.once}")

    def _receipt(self, work: Work, request: Request[R]) -> Repeated | None:
        if not (receipt := work.transaction.desk.receipt(self._key)):
            return None
        if receipt[0] != _digest(repr(request)):
            raise Refusal("That key came with another line before. Use a new one.", code="usage")
        return Repeated(json.loads(receipt[1])) if receipt[1] else None

    def _check_fresh(self, work: Work) -> None:
        sitting, seen = self.sitting, self.seen
        if seen.whatif not in (None, sitting.whatif is not None):
            raise Stale([f"You are {'now' if sitting.whatif else 'no longer'} in a what-if."], {})
        if work.storage is not sitting.storage:
            return
        if seen.marks:
            Scene(work.reader()).check_fresh(seen)
        if seen.cursor is not None:
            news = changes_since(
                work.transaction, seen.cursor, work.actor, players=work.actor.is_player
            )
            if news:
                raise Stale([line for each in news for line in each.lines], {})


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
