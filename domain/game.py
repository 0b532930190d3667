"""The seam between the shared core and a game's rules."""

from scarbook.domain.decider.draft import Draft, Hooks
from scarbook.domain.decider.messages import Message
from scarbook.domain.shared.house_rules import HasHouseRules
from scarbook.domain.shared.tags import follow_tags


class Game(Hooks, HasHouseRules):
    """What a game adds to the shared commands. Each base is the part that one module asks for."""

    system: str
    messages: tuple[type[Message], ...]
    """All its own commands and events. Each topic begins with `system` and a full stop."""

    def after_ruling(self, draft: Draft) -> None:
        follow_tags(draft)
