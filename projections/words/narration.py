"""Facts in words. A ruling is told from its recorded facts alone, never from the rules."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, Protocol, TypeVar

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Role, fields_with
from scarbook.domain.shared import tags
from scarbook.domain.text.english import listed
from scarbook.projections.words.phrases import field_by_field

T = TypeVar("T")
E = TypeVar("E", bound=Event)


THE_GM = "The GM"
"""Who makes a loose roll that is no one's."""


class Names(Protocol):
    """What a reader may call the things that facts refer to by id."""

    def who(self, id: str) -> str: ...

    def fight(self, id: str) -> str: ...


class Story:
    """The lines of one ruling, as they are being written."""

    def __init__(self, names: Names, facts: Sequence[Event] = ()) -> None:
        self.who = names.who
        self.fight = names.fight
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
        """The name of someone who rolls. The first time, their tags stand beside it."""
        recalled = self._about.pop((tags.TagRecalled, who), [])
        name = THE_GM if who is None else self.who(who)
        return f"{name} ({', '.join(each.tag.text for each in recalled)})" if recalled else name

    def aside(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Put a remark in a line after the story, which `word` writes from all of its kind."""
        self._asides.setdefault(word, []).append(item)

    def told(self) -> tuple[str, ...]:
        asides = (word(items) for word, items in self._asides.items())
        return (*self.lines, *self.last_words.values(), *asides)

    def line(self, text: str) -> None:
        self.lines.append(text)
        self._gathering = (None, [])

    def more(self, text: str) -> None:
        """Carry on the last line."""
        self.line(f"{self.lines.pop()} {text}" if self.lines else text)

    def gather(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Put facts that follow each other on one line, which `word` writes from all of them."""
        if self._gathering[0] != word:
            self.line("")
            self._gathering = (word, [])
        self._gathering[1].append(item)
        self._unworded = True


def story_of(facts: Sequence[Event], names: Names) -> Story:
    story = Story(names, facts)
    for fact in facts:
        tell(fact, story)
    return story


def narrate(facts: Sequence[Event], names: Names) -> tuple[str, ...]:
    return story_of(facts, names).told()


@singledispatch
def tell(fact: Event, story: Story) -> None:
    """Add a fact to the story. One that has no wording is told by its topic and its fields."""
    values = dict(fact)
    for name in fields_with(type(fact), Role.WHO):
        ids = values[name] if isinstance(values[name], tuple) else filter(None, [values[name]])
        values[name] = listed(map(story.who, ids)) or None
    who, what = values.pop("who", None), fact.topic.partition(".")[2].replace("_", " ")
    fields = ", ".join(field_by_field(values))
    story.line(f"{f'{who}: {what}' if who else what.capitalize()}{fields and f' ({fields})'}.")


def unsaid(fact: Event, story: Story) -> None:
    """The wording of bookkeeping, and of what another fact's line says already."""
