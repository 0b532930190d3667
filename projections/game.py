"""The seam between the shared read models and a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module

from scarbook.domain.decider.messages import Event
from scarbook.domain.decider.state import Combatant, Fight
from scarbook.domain.decider.world import World
from scarbook.domain.game import Game, load_game
from scarbook.projections.sql.ledger import Ledger
from scarbook.projections.views.combatants import CombatantView, FightView
from scarbook.projections.words.narration import Names


class GameProjections(ABC):
    """How one game's facts and state are recorded and shown.

    Whatever is passed in to be shown has been screened for its reader already. A game also
    registers the wording of its facts with `narration.tell`.
    """

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def record(self, fact: Event, ledger: Ledger) -> None:
        """Enter a fact in the injury ledger or a piece's history, if it belongs there."""

    @abstractmethod
    def combatant(self, combatant: Combatant, rules: World) -> CombatantView:
        """`rules` is a world that holds the house rules and no one."""

    def fight(self, fight: Fight, view: FightView, names: Names) -> FightView:
        """The shared view of a fight, with whatever the game adds to it."""
        return view

    def headlines(self, facts: Sequence[Event]) -> dict[str, object]:
        """Keys to add to a ruling's JSON."""
        return {}


def load_projections(system: str) -> GameProjections:
    game = load_game(system)
    projections: GameProjections = import_module(f"scarbook.projections.{system}.game").PRESENTER(
        game
    )
    return projections
