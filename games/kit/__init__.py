"""All that a game may import. The built-in games use nothing else, so a plug-in lacks nothing.

Here is what its state, events and commands are made from. The modules beside this have the rest.
"""

from scarbook.domain.decider.commands import Command, possible, stands
from scarbook.domain.decider.dice import Chance, Die, DieRoll, Pool, Roll, fair_face
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event, Remark
from scarbook.domain.decider.faces import untyped
from scarbook.domain.decider.finder import Finder
from scarbook.domain.decider.hurts import Effect, Hurt
from scarbook.domain.decider.messages import (
    TRIMMED,
    Face,
    Fixed,
    Id,
    Model,
    Public,
    Role,
    Secret,
    Target,
    Who,
    messages_in,
)
from scarbook.domain.decider.routing import NEW_FIGHT, START_ONE, fight_of, fights_of
from scarbook.domain.decider.state import Combatant, Fight, GameFile, Gear, Member, Routing, Tag
from scarbook.domain.decider.world import World
from scarbook.domain.errors import SAME, Blank, Needless, Refusal, Way
from scarbook.domain.evolve import evolve
from scarbook.domain.game import Game
from scarbook.domain.history.amendment import Retouch
from scarbook.domain.history.fix import AMEND_IT, FixDice
from scarbook.domain.shared.combatants import AddCombatants, Died, EditCombatant
from scarbook.domain.shared.drawbacks import DrawbackChanged, SetDrawback
from scarbook.domain.shared.durations import DAYS_IN
from scarbook.domain.shared.effects import LARGEST_EFFECT, apply_effects, total_of
from scarbook.domain.shared.fight_facts import FightJoined
from scarbook.domain.shared.fights import EndFight, StartFight, give_to, side_named
from scarbook.domain.shared.gear import GearCommand
from scarbook.domain.shared.groups import Group, can_fight
from scarbook.domain.shared.healing import HealWounds
from scarbook.domain.shared.house_rules import PC_NUMBERS, HouseRule
from scarbook.domain.shared.injuries import Injure, Injured, no_wound
from scarbook.domain.shared.loose_dice import LooseDieRolled, RollDice
from scarbook.domain.shared.notation import MOST_DICE, TERM, Notation, Term, Throw, read_dice
from scarbook.domain.shared.petitions import Petition
from scarbook.domain.shared.rest import DaysPassed, party_of
from scarbook.domain.shared.roster_columns import SHARED_COLUMNS, Column, whole_number
from scarbook.domain.shared.roster_import import ImportRoster, Recruit
from scarbook.domain.shared.sheet import Sheet, StatsSet, Values, Versions
from scarbook.domain.shared.sides import engage, engage_in_hit, involve, member_of
from scarbook.domain.shared.stats import Kind, Stat, number
from scarbook.domain.shared.tactics import Aim, Bout, Move, Order, Ordered, Risk, Tactics
from scarbook.domain.shared.tags import Tagged
from scarbook.domain.shared.turns import (
    Entrant,
    OrderedFight,
    OrderSet,
    PassTurn,
    Standing,
    TakePlaces,
    TurnBegun,
    TurnFacts,
    Unplaced,
)
from scarbook.domain.text.limits import Name, Phrase, Text, clean_name, clean_phrase
