"""The odds of a command, for the combatants as they stand. Asking stores nothing."""

from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.messages import Command
from scarbook.domain.errors import Refusal
from scarbook.domain.odds.survey import Chance
from scarbook.projections.views.odds import Fate, Figures, Odds, ToTheFinish

__all__ = ["Chance", "Fate", "Figures", "Odds", "ToTheFinish", "odds"]


def odds(work: Transaction, command: Command) -> Odds:
    own = isinstance(command, work.game.messages)
    if own and (found := work.projections.odds(command, work.finder())):
        return found
    raise Refusal("That command has no odds in this game. `odds --help` lists those that do.")
