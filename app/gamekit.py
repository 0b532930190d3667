"""What a game's rules and wording are made from. docs/adding-a-game.md shows them in use."""

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Die, DieRoll
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Face, Fixed, Public, Secret, Target, Who
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.game import Game
from scarbook.domain.shared.combatants import AddCombatants, Died
from scarbook.domain.shared.roster_columns import Column
from scarbook.domain.shared.sheet import Sheet, StatsSet, Values
from scarbook.domain.shared.sides import engage
from scarbook.domain.shared.stats import Kind, Stat, number
from scarbook.projections.game import GameProjections
from scarbook.projections.views.combatants import identity
from scarbook.projections.words.entries import Credit, Cure, Wound
from scarbook.projections.words.narration import Story
from scarbook.projections.words.tellings import tell, untold

__all__ = [
    "AddCombatants",
    "Column",
    "Combatant",
    "Command",
    "Credit",
    "Cure",
    "Die",
    "DieRoll",
    "Died",
    "Draft",
    "Event",
    "Face",
    "Fixed",
    "Game",
    "GameProjections",
    "Kind",
    "Public",
    "Secret",
    "Sheet",
    "Stat",
    "StatsSet",
    "Story",
    "Target",
    "Values",
    "Who",
    "World",
    "Wound",
    "engage",
    "identity",
    "number",
    "tell",
    "untold",
]
