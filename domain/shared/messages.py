"""What any campaign may store, besides its game's own commands and events."""

from scarbook.domain.decider import routing
from scarbook.domain.decider.messages import messages_in
from scarbook.domain.shared import (
    combatants,
    details,
    fight_facts,
    fights,
    gear,
    groups,
    house_rules,
    loose_dice,
    roster_import,
    secrecy,
    sessions,
    tags,
)

SHARED = messages_in(
    combatants,
    details,
    fight_facts,
    fights,
    gear,
    groups,
    house_rules,
    loose_dice,
    roster_import,
    routing,
    secrecy,
    sessions,
    tags,
)
