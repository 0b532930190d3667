"""A stretch of play as it is being written up for a recap: its story, and what is worth listing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from scarbook.domain.decider.messages import Event
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.narration import Names

T = TypeVar("T")
E = TypeVar("E", bound=Event)

Voice = Literal["story", "note", "secret_note", "narration"]
"""Whose words they are: Scarbook's, the GM's in a `note`, or those kept with a ruling."""


@dataclass(frozen=True)
class Line:
    """Some plain text, and the rulings that it rests on."""

    text: str
    rulings: tuple[int, ...] = ()


class Topic(NamedTuple):
    """A list that follows the story. Topics appear by `rank`."""

    rank: int
    heading: str
    living_only: bool = False
    most: int | None = None
    """With this, only so many people are listed, each with their weightiest mark alone."""


CLOSE_CALLS = Topic(10, "Closest calls", living_only=True, most=3)
DEATHS = Topic(20, "Deaths")
INJURIES = Topic(30, "Lasting injuries", living_only=True)
HEALING = Topic(40, "Healed")
ARMOUR = Topic(50, "Armour lost and mended")


class Mark(NamedTuple):
    line: Line
    weight: int


Marks = dict[Topic, dict[str, dict[Hashable, Mark]]]
"""By topic, then by combatant, then by what the mark is about."""


class Harm(NamedTuple):
    """A blow that told on `who`. Weights compare blows within one game."""

    who: str
    weight: int
    line: Line


class Bid(NamedTuple):
    """A move that helped one side by a step, in a fight that is not decided by blows."""

    side: int
    line: Line


class FightResult(NamedTuple):
    line: Line
    winner: int | None


@dataclass
class Facts:
    """Facts that belong in one sentence."""

    facts: list[Event] = field(default_factory=list)

    def all(self, cls: type[E]) -> list[E]:
        return [fact for fact in self.facts if isinstance(fact, cls)]

    def one(self, cls: type[E]) -> E | None:
        return next(iter(self.all(cls)), None)


class Cast(Names, Protocol):
    """The people of one game session."""

    def pc(self, who: str) -> bool: ...

    def new(self, who: str) -> bool:
        """Whether they were added in this session."""

    def fights(self, who: str) -> bool:
        """Whether they join a fight in this session."""

    def after(self, who: str, ruling: int) -> CombatantView:
        """Someone as they were just after a ruling."""


@dataclass
class RecapNotes:
    """One scene. The story is in the present tense, as a ruling's own lines are."""

    cast: Cast
    marks: Marks = field(default_factory=dict)
    ruling: int = 0
    """The ruling that is being told."""
    told: list[tuple[Voice, Line]] = field(default_factory=list)
    harms: list[Harm] = field(default_factory=list)
    bids: list[Bid] = field(default_factory=list)
    fought: bool = False
    """Whether anyone has attacked. A fight can be open while nothing of the kind goes on."""
    verdict: FightResult | None = None
    """How the fight came out, if the game's own rules say."""
    _gathering: tuple[object, list[Any], tuple[int, ...]] = (None, [], ())

    def who(self, id: str) -> str:
        return self.cast.who(id)

    def is_extra(self, who: str) -> bool:
        """Whether they are an NPC made for this session, whose outfitting is only preparation."""
        return self.cast.new(who) and not self.cast.pc(who)

    def say(self, text: str, voice: Voice = "story") -> None:
        self.told.append((voice, Line(text, (self.ruling,))))
        self._gathering = (None, [], ())

    def gather(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Tell things that follow each other in one sentence, which `word` writes from them all."""
        gatherer, items, rulings = self._gathering
        if gatherer == word:
            self.told.pop()
        else:
            items, rulings = [], ()
        items.append(item)
        rulings = rulings if self.ruling in rulings[-1:] else (*rulings, self.ruling)
        self.told.append(("story", Line(word(items), rulings)))
        self._gathering = (word, items, rulings)

    def harm(self, who: str, weight: int, clause: str) -> None:
        """Note a blow that may prove the turning point: "Mara cripples Jo's arms"."""
        self.harms.append(Harm(who, weight, Line(f"{clause}.", (self.ruling,))))

    def bid(self, side: int, clause: str) -> None:
        self.bids.append(Bid(side, Line(f"{clause}.", (self.ruling,))))

    def mark(
        self, topic: Topic, who: str, phrase: str, about: Hashable = None, weight: int = 0
    ) -> None:
        """List a phrase under someone's name. It replaces an earlier one `about` the same thing."""
        own = self.marks.setdefault(topic, {}).setdefault(who, {})
        about = object() if about is None else about
        earlier = own[about].line.rulings if about in own else ()
        own[about] = Mark(Line(phrase, tuple(dict.fromkeys((*earlier, self.ruling)))), weight)

    def unmark(self, topic: Topic, who: str, about: Hashable) -> None:
        self.marks.get(topic, {}).get(who, {}).pop(about, None)
