"""The seam between the shared core and a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.errors import Refusal
from scarbook.domain.text.english import listed, quoted

if TYPE_CHECKING:
    from scarbook.domain.decider.draft import Draft
    from scarbook.domain.shared.house_rules import HouseRule

SYSTEMS = {"chopwood": "Chopwood Opera", "underworld": "UnderWorld"}
"""Each game's title, by the name of its folder in domain/, projections/ and cli/."""


class Game(ABC):
    """What a game adds to the shared commands. Its own commands need no entry here."""

    system: ClassVar[str]
    combatant: ClassVar[type[Combatant]]
    fight: ClassVar[type[Fight]] = Fight
    house_rules: ClassVar[tuple[HouseRule, ...]]

    @abstractmethod
    def give(self, draft: Draft, who: str, gear: str, to: str) -> None:
        """Move a piece of gear that `who` is known to have."""

    @abstractmethod
    def drop(self, draft: Draft, who: str, gear: str) -> None:
        """Remove a piece of gear that `who` is known to have."""

    @abstractmethod
    def revive(self, draft: Draft, who: str) -> None:
        """Remove the fatal wound of someone who has just returned from death."""

    def after_fight(self, draft: Draft, fight: Fight) -> None:  # noqa: B027
        """Add what follows from the end of a fight."""

    def after_rest(self, draft: Draft) -> None:  # noqa: B027
        """Add what follows from days passing."""


def load_game(system: str) -> Game:
    """Import a game on first use, so that a campaign pays only for its own."""
    # Loading a game makes all of its commands and events known, the shared ones too.
    for shared in ("fights", "gear", "house_rules", "combatants", "sessions"):
        import_module(f"scarbook.domain.shared.{shared}")
    if system not in SYSTEMS:
        raise Refusal(
            f"This Scarbook has no game called {quoted(system)}. It plays {listed(SYSTEMS)}."
        )
    game: Game = import_module(f"scarbook.domain.{system}.game").GAME
    return game
