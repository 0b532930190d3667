"""The seam between the shared core and a game's rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.shared.tags import follow_tags

if TYPE_CHECKING:
    from scarbook.domain.decider.draft import Draft
    from scarbook.domain.decider.finder import Finder
    from scarbook.domain.decider.messages import Command, Message
    from scarbook.domain.history.change_roll import ChangeRoll
    from scarbook.domain.shared.house_rules import HouseRule


class Game:
    """What a game adds to the shared commands."""

    system: ClassVar[str]
    messages: ClassVar[tuple[type[Message], ...]]
    """All its own commands and events. Each topic begins with `system` and a full stop."""
    combatant: ClassVar[type[Combatant]] = Combatant
    fight: ClassVar[type[Fight]] = Fight
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    attacks_are_rounds: ClassVar[bool] = True
    """Whether each ruling that calls `engage` is a round for those that it engages."""
    stock_phrases: ClassVar[frozenset[str]] = frozenset()
    """Its own wording, where a fact holds that as text. No secret name is masked in it."""

    def give(self, draft: Draft, who: str, gear: str, to: str) -> None:
        """Move a piece of gear that `who` is known to have. Only a game with gear is asked."""
        raise NotImplementedError

    def drop(self, draft: Draft, who: str, gear: str) -> None:
        """Remove a piece of gear that `who` is known to have. Only a game with gear is asked."""
        raise NotImplementedError

    def revive(self, draft: Draft, who: str) -> None:
        """Remove the fatal wound of someone who has just returned from death."""

    def with_roll(self, command: Command, change: ChangeRoll, find: Finder) -> Command | None:
        """A stored command with one die typed anew, if it has a place for that die."""
        return None

    def after_ruling(self, draft: Draft) -> None:
        """Add what follows from any ruling."""
        follow_tags(draft)

    def after_fight(self, draft: Draft, fight: Fight) -> None:
        """Add what follows from the end of a fight."""

    def after_rest(self, draft: Draft) -> None:
        """Add what follows from days passing."""
