"""What the party has to mend between fights."""

from dataclasses import dataclass

from scarbook.app.reading.injuries import Recovery
from scarbook.app.reading.reader import Reader
from scarbook.domain.decider.commands import stands
from scarbook.domain.shared.rest import party_of
from scarbook.projections.views.combatants import CombatantView


@dataclass(frozen=True)
class Downtime:
    party: tuple[CombatantView, ...]
    recovery: Recovery
    to_heal: list[str]
    """The ids of those for whom a rest's `heal` would now do something."""
    to_repair: list[str]


def downtime(reader: Reader) -> Downtime:
    """It asks the rules, and so is the GM's."""
    reader.actor.check_is_gm()
    world, game = reader.world, reader.transaction.game
    party = party_of(world)
    to_heal, to_repair = (
        [each.id for each in party if care and stands(world, care(who=each.id))]
        for care in (game.heal_all, game.repair_all)
    )
    views = reader.viewer.combatants(party, world, destroyed=False)
    return Downtime(views, reader.recovery(), to_heal, to_repair)
