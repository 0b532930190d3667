"""The lines of a ruling. It is told from its recorded facts alone, never from the rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar

from scarbook.domain.decider.events import Event
from scarbook.domain.shared import tags
from scarbook.domain.shared.effects import EffectApplied
from scarbook.projections.views.effects import effect_words

T = TypeVar("T")
E = TypeVar("E", bound=Event)


THE_GM = "The GM"
"""Who makes a loose roll that is no one's."""


class Names(Protocol):
    """What a reader may call the things that facts refer to by id."""

    def who(self, id: str) -> str: ...

    def fight(self, id: str) -> str: ...

    def day(self, day: int) -> str:
        """A story day: "day 43", or its date."""


class Story:
    """The lines of one ruling, as they are being written."""

    def __init__(self, names: Names, facts: Sequence[Event] = ()) -> None:
        self.who = names.who
        self.fight = names.fight
        self.day = names.day
        self.lead = ""
        """What the next line begins with."""
        self._lines: list[str] = []
        self._unworded = False
        self.last_words: dict[str, str] = {}
        """A closing line for each combatant, such as how close to death they now are."""
        self._gathering: tuple[Callable[[list[Any]], str] | None, list[Any]] = (None, [])
        self._asides: dict[Callable[[list[Any]], str], list[Any]] = {}
        self._about: defaultdict[tuple[type, object], list[Any]] = defaultdict(list)
        for fact in facts:
            self._about[type(fact), getattr(fact, "who", None)].append(fact)

    @property
    def lines(self) -> list[str]:
        """A line that is being gathered is worded only now, and not once for each of its items."""
        word, items = self._gathering
        if word and self._unworded:
            self._lines[-1], self._unworded = word(items), False
        return self._lines

    def about(self, cls: type[E], who: str | None) -> list[E]:
        """Someone's facts of one kind, wherever they stand in the ruling."""
        return self._about[cls, who]

    def roller(self, who: str | None) -> str:
        """The name of someone who rolls. The first time, their effects and tags are beside it."""
        effects = self._about.pop((EffectApplied, who), [])
        recalled = (each.tag.text for each in self._about.pop((tags.TagRecalled, who), []))
        causes = {each.cause for each in effects}
        said = [*map(effect_words, effects), *(each for each in recalled if each not in causes)]
        name = THE_GM if who is None else self.who(who)
        return f"{name} ({', '.join(said)})" if said else name

    def aside(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Put a remark in a line after the story, which `word` writes from all of its kind."""
        self._asides.setdefault(word, []).append(item)

    def told(self) -> tuple[str, ...]:
        asides = (word(items) for word, items in self._asides.items())
        return (*self.lines, *self.last_words.values(), *filter(None, asides))

    def line(self, text: str) -> None:
        self.lines.append(self.lead + text)
        self._gathering, self.lead = (None, []), ""

    def more(self, text: str) -> None:
        """Carry on the last line."""
        self.line(f"{self.lines.pop()} {text}" if self.lines else text)

    def go_on_about(self, who: str, more: str, alone: str) -> None:
        """Add `more` to the last line if it is about them. If not, `alone` follows their name."""
        if self.lines and self.lines[-1].startswith(self.who(who)):
            self.more(more)
        else:
            self.line(f"{self.who(who)} {alone}")

    def gather(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Put facts that follow each other on one line, which `word` writes from all of them."""
        if self._gathering[0] != word:
            self.line("")
            self._gathering = (word, [])
        self._gathering[1].append(item)
        self._unworded = True
