"""Calling on players for their own dice, and their answers."""

from collections.abc import Collection, Sequence

from scarbook.app.request import Request, Work
from scarbook.app.rulings import calls
from scarbook.app.rulings.questions import SheetRow
from scarbook.domain.errors import Refusal


class CallForDice(Request[None]):
    """Those of a sheet that are wanted from players. With no rows, it withdraws this GM's."""

    effect = "change"
    is_real = True

    rows: Sequence[SheetRow] = ()
    forget: Collection[str] = ()
    """The keys of throws that are to count no more."""

    def handle(self, work: Work) -> None:
        calls.call_for(work.transaction, work.actor.name, self.rows, self.forget)


class AnswerCall(Request[None]):
    """A player's physical die. With no `result`, Scarbook rolls it now."""

    effect = "change"
    open_to = "player"

    id: str
    result: int | None = None

    def handle(self, work: Work) -> None:
        if not work.actor.character:
            raise Refusal("That is for a player to throw.", code="forbidden")
        calls.answer(work.transaction, work.actor.character, self.id, self.result)
