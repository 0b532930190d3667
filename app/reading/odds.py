"""The odds of a command, for the combatants as they stand. Asking stores nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scarbook.domain.decider.messages import Command
from scarbook.domain.errors import Refusal
from scarbook.domain.odds.survey import Chance
from scarbook.projections.views.odds import Fate, Figures, Odds, ToTheFinish

if TYPE_CHECKING:
    from scarbook.app.campaign import Campaign

__all__ = ["Chance", "Fate", "Figures", "Odds", "ToTheFinish", "odds"]


def odds(campaign: Campaign, command: Command) -> Odds:
    """What would come of a ruling. Dice typed in the command stay as they are.

    It is refused wherever the ruling would be. The answer is for the GM: it draws on secrets.
    """
    if command.topic.startswith(f"{campaign.system}."):
        with campaign._storage.reading() as work:
            if found := work.projections.odds(command, work.finder()):
                return found
    raise Refusal("That command has no odds in this game. `odds --help` lists those that do.")
