"""What a game's rules and wording are made from. docs/adding-a-game.md shows them in use."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Die, DieRoll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Fixed, Public, Secret, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.game import Game
from scarbook.domain.shared.combatants import AddCombatants, Died
from scarbook.domain.shared.sides import engage
from scarbook.projections.game import GameProjections
from scarbook.projections.views.combatants import identity
from scarbook.projections.words.narration import Story
from scarbook.projections.words.tellings import tell

__all__ = [
    "AddCombatants",
    "Combatant",
    "Command",
    "Die",
    "DieRoll",
    "Died",
    "Draft",
    "Event",
    "Fixed",
    "Game",
    "GameProjections",
    "Public",
    "Secret",
    "Story",
    "Who",
    "World",
    "engage",
    "identity",
    "tell",
]
