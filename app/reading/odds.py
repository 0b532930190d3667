"""The odds of a command, for the combatants as they stand. Asking stores nothing."""

from dataclasses import replace

from scarbook.app.reading.viewer import Viewer
from scarbook.app.rulings.make import routed
from scarbook.app.storage.transaction import Transaction
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Chance
from scarbook.domain.decider.state import Combatant, Routing
from scarbook.domain.errors import Refusal
from scarbook.domain.shared.groups import LeftOut, absence
from scarbook.projections.views.odds import Fate, Figures, Odds, ToTheFinish

__all__ = ["Chance", "Fate", "Figures", "Odds", "ToTheFinish", "odds"]


def odds(work: Transaction, gm: str, command: Command, fight: str | None) -> Odds:
    finder = routed(work.finder(), Routing(gm=gm), fight)
    if isinstance(command, work.game.messages) and (
        found := work.projections.odds(command, finder)
    ):
        left_out = [finder.world.get(Combatant, who) for who in dict.fromkeys(finder.left_out)]
        remarks = [LeftOut(who=each.id, why=absence(finder.world, each)) for each in left_out]
        lines = Viewer(work.projections, finder.world).lines(remarks)
        return replace(found, notes=(*found.notes, *lines))
    raise Refusal("That command has no odds in this game. `odds --help` lists those that do.")
