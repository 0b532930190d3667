"""A stretch of play as it is being written up for a recap: its story, and what is worth listing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from scarbook.domain.decider.events import Event
from scarbook.domain.text.phrases import sentence
from scarbook.projections.views.combatants import CombatantView
from scarbook.projections.words.narration import Names

T = TypeVar("T")

Voice = Literal["story", "note", "secret_note", "narration"]
"""Whose words they are: Scarbook's, the GM's in a `note`, or those kept with a ruling."""


@dataclass(frozen=True)
class Line:
    """Some plain text, and the rulings that it rests on."""

    text: str
    rulings: tuple[int, ...] = ()
    of_names: bool = field(default=False, metadata={"json": False})
    """Whether it says what someone is called, so that no name in it may be shortened."""


class Topic(NamedTuple):
    """A list about the party that follows the story. Topics appear by `rank`."""

    rank: int
    heading: str
    living_only: bool = True
    most: int | None = None
    """With this, only so many people are listed, each with their weightiest mark alone."""


DEATHS = Topic(10, "Deaths", living_only=False)
RETURNS = Topic(15, "Back from the dead", living_only=False)
CLOSE_CALLS = Topic(20, "Closest calls", most=3)
FOUGHT_HURT = Topic(22, "Fought hurt", living_only=False)
SCARS = Topic(25, "New scars")
ARMOUR = Topic(30, "Armour lost")


class Mark(NamedTuple):
    line: Line
    weight: int


Marks = dict[Topic, dict[str, list[Mark]]]
"""By topic, then by combatant."""

SCRATCH, GRAVE, FELLED, FATAL = 1, 2, 4, 5
"""The weights of blows."""


@dataclass(frozen=True, kw_only=True)
class Blow:
    """A wound, in the parts of a clause: Mara `cripple`s Jo`'s ``legs`."""

    fact: Event
    who: str
    by: str | None
    weight: int
    verb: str
    joint: str = ""
    what: str = ""
    how: str = ""
    """What follows, if it has a sentence to itself: " with the Knife"."""
    wound: str
    """What a correction calls it: "wound to the legs"."""
    source: str = "blow"
    """What dealt it, if no one did."""
    by_side: bool = False
    """Whether the whole side of `by` dealt it."""


class Struck(NamedTuple):
    ruling: int
    blow: Blow


@dataclass
class Said:
    """One sentence or note, which is put into words once it has all its items."""

    voice: Voice
    word: Callable[[list[Any]], str]
    items: list[Any] = field(default_factory=list)
    rulings: dict[int, None] = field(default_factory=dict)
    of_names: bool = False

    @property
    def line(self) -> Line:
        return Line(self.word(self.items), tuple(self.rulings), self.of_names)


class Bid(NamedTuple):
    """A move that helped one side by a step, in a fight that is not decided by blows."""

    side: int
    line: Line


class Cast(Names, Protocol):
    """The people of one scene. Numbered foes are "a Thug", so a name may begin in lower case."""

    def call(self, ids: Iterable[str]) -> str:
        """ "Grendle and two Thugs"."""

    def they(self, ids: Iterable[str], one: str, several: str) -> str:
        """The same, with the form of a verb that agrees."""

    def side_of(self, who: str, one: str, several: str) -> str:
        """ "Mara's side wins", or "the Thugs win"."""

    def party(self, who: str) -> bool: ...

    def mook(self, who: str) -> bool: ...

    def new(self, who: str) -> bool:
        """Whether they were added in this game session, so that what they carry is no news."""

    def appears(self, who: str) -> bool:
        """Whether they are of the party, or take part in this game session's play."""

    def after(self, who: str, ruling: int) -> CombatantView:
        """Someone as they were just after a ruling."""


@dataclass
class RecapNotes:
    """One scene. The story is in the present tense, as a ruling's own lines are."""

    cast: Cast
    marks: Marks = field(default_factory=dict)
    ruling: int = 0
    """The ruling that is being told."""
    told: list[Said | Struck] = field(default_factory=list)
    bids: list[Bid] = field(default_factory=list)
    verdict: Line | None = None
    """How the fight came out, if the game's own rules say."""

    def who(self, id: str) -> str:
        return self.cast.who(id)

    def say(self, text: str, voice: Voice = "story", *, of_names: bool = False) -> None:
        text = sentence(text) if voice == "story" else text
        self.told.append(Said(voice, "".join, [text], {self.ruling: None}, of_names))

    def gather(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Tell things that follow each other in one sentence, which `word` writes from them all."""
        last = self.told[-1] if self.told else None
        if not isinstance(last, Said) or last.word != word:
            self.told.append(last := Said("story", word))
        last.items.append(item)
        last.rulings[self.ruling] = None

    def deed(self, who: str, one: str, several: str) -> None:
        """Those who do the same share a sentence: "Two Thugs flee"."""
        self.gather((who, (one, several)), self._deeds)

    def _deeds(self, deeds: list[tuple[str, tuple[str, str]]]) -> str:
        runs = (([who for who, _ in run], forms) for forms, run in groupby(deeds, itemgetter(1)))
        return " ".join(sentence(self.cast.they(ids, *forms)) for ids, forms in runs)

    def conclude(self, verdict: str) -> None:
        self.verdict = Line(verdict, (self.ruling,))

    def mark(self, topic: Topic, who: str, phrase: str, weight: int = 0) -> None:
        """List a phrase under someone's name, if they are of the party."""
        if self.cast.party(who):
            own = self.marks.setdefault(topic, {}).setdefault(who, [])
            own.append(Mark(Line(phrase, (self.ruling,)), weight))
