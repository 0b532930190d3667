"""What any campaign may store, besides its game's own commands and events."""

from scarbook.domain.decider.messages import messages_in
from scarbook.domain.shared import combatants, fights, gear, house_rules, roster_import, sessions

SHARED = messages_in(combatants, fights, gear, house_rules, roster_import, sessions)
