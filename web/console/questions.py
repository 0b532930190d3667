"""What a tap may have to ask before it can be stored: a die, or whether a preview is right.

A browser can't be waited for. So the tap is abandoned, and sent again with its answer.
"""

import hashlib
import json
from collections.abc import Sequence

from scarbook.app import Amendment, Campaign, as_json
from scarbook.app.rulings.entered import EnteredDice
from scarbook.app.rulings.questions import key_for
from scarbook.domain.decider.dice import Ask, Die, Pool
from scarbook.domain.decider.instruction import Instruction
from scarbook.web.console.grammar import Grammar, Listening
from scarbook.web.console.tap import Tap


class Question(Exception):
    def __init__(self, template: str, **values: object) -> None:
        self.template, self.values = template, values


class Questions:
    def __init__(
        self, tap: Tap, campaign: Campaign, grammar: Grammar, entered: EnteredDice
    ) -> None:
        self._tap, self._campaign, self._grammar = tap, campaign, grammar
        self._settled: Sequence[str] = ()
        self._entered = entered
        self._given = {key: each.result for key, each in entered.entries.copy().items()}
        self._given |= tap.dice or {}
        self.used: dict[str, Die | Pool] = {}
        """The entered dice that this tap has needed, in order."""
        self.ask: Ask | None = self._die if self._given or tap.dice is not None else None
        self.listening = Listening(self.ask, self._show, self.review)

    def _show(self, settled: Sequence[str]) -> None:
        self._settled = settled

    def _die(self, asked: Die | Pool) -> int | None:
        if (key := key_for(asked)) in self._given:
            self.used[key] = asked
            return self._given[key]
        if self._tap.dice is None:
            return None
        self._entered.expect(asked)
        raise Question(
            "die",
            asked=asked,
            key=key,
            entered={key: (each, self._given[key]) for key, each in self.used.items()},
            settled=self._settled,
        )

    def review(self, amendment: Amendment) -> Amendment:
        """The correction with the GM's choices, once they have seen just that."""
        chosen: dict[int, Instruction | None] = {
            ruling: None if choice == "drop" else self._grammar.instruction(self._campaign, choice)
            for ruling, choice in self._tap.resolutions.items()
            if choice.strip()
        }
        if chosen:
            amendment = self._campaign.mend(amendment, chosen)
        self.confirm("preview", amendment)
        return amendment

    def confirm(self, template: str, preview: object, **values: object) -> None:
        mark = hashlib.sha256(json.dumps(as_json(preview)).encode()).hexdigest()[:16]
        if mark != self._tap.confirmed:
            raise Question(template, preview=preview, mark=mark, tap=self._tap, **values)
