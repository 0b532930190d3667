"""Facts in words. A ruling is told from its recorded facts alone, never from the rules."""

from collections.abc import Callable, Iterable
from functools import singledispatch
from typing import Any, Protocol, TypeVar

from scarbook.domain.decider.messages import Event, Role, fields_with
from scarbook.domain.shared import combatants, fights, roster_import, sessions
from scarbook.domain.shared.house_rules import HouseRuleChanged
from scarbook.domain.text.english import counted, listed
from scarbook.projections.words.phrases import field_by_field

T = TypeVar("T")


class Names(Protocol):
    """What a reader may call the things that facts refer to by id."""

    def who(self, id: str) -> str: ...

    def fight(self, id: str) -> str: ...


class Story:
    """The lines of one ruling, as they are being written."""

    def __init__(self, names: Names) -> None:
        self.who = names.who
        self.fight = names.fight
        self.lines: list[str] = []
        self.last_words: dict[str, str] = {}
        """A closing line for each combatant, such as how close to death they now are."""
        self._gathering: tuple[object, list[Any]] = (None, [])

    def line(self, text: str) -> None:
        self.lines.append(text)
        self._gathering = (None, [])

    def more(self, text: str) -> None:
        """Carry on the last line."""
        self.line(f"{self.lines.pop()} {text}" if self.lines else text)

    def gather(self, item: T, word: Callable[[list[T]], str]) -> None:
        """Put facts that follow each other on one line, which `word` writes from all of them."""
        gatherer, items = self._gathering
        if gatherer == word:
            self.lines.pop()
        else:
            items = []
        items.append(item)
        self.line(word(items))
        self._gathering = (word, items)


def narrate(facts: Iterable[Event], names: Names) -> tuple[str, ...]:
    story = Story(names)
    for fact in facts:
        tell(fact, story)
    return (*story.lines, *story.last_words.values())


@singledispatch
def tell(fact: Event, story: Story) -> None:
    """Add a fact to the story. One that has no wording is told by its topic and its fields."""
    values = dict(fact)
    for name in fields_with(type(fact), Role.WHO):
        ids = values[name] if isinstance(values[name], tuple) else filter(None, [values[name]])
        values[name] = listed(map(story.who, ids)) or None
    who, what = values.pop("who", None), fact.topic.partition(".")[2].replace("_", " ")
    details = ", ".join(field_by_field(values))
    story.line(f"{f'{who}: {what}' if who else what.capitalize()}{details and f' ({details})'}.")


def unsaid(fact: Event, story: Story) -> None:
    """The wording of bookkeeping, and of what another fact's line says already."""


@tell.register
def _(fact: combatants.CombatantAdded, story: Story) -> None:
    marks = _marks(fact)
    story.line(f"{story.who(fact.who)} is added{f' ({marks})' if marks else ''}.")


@tell.register
def _(fact: combatants.CombatantEdited, story: Story) -> None:
    story.line(f"{story.who(fact.who)} is now: {_marks(fact) or 'NPC'}.")


def _marks(fact: combatants.CombatantAdded | combatants.CombatantEdited) -> str:
    marks = {
        "PC": fact.pc,
        "template": fact.template,
        "hidden": fact.hidden,
        f"known to players as {fact.alias}": fact.alias,
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


@tell.register
def _(fact: combatants.CombatantRenamed, story: Story) -> None:
    story.line(f"{fact.was} is now called {fact.name}.")


@tell.register
def _(fact: combatants.CombatantRevealed, story: Story) -> None:
    name = story.who(fact.who)
    story.line(f"{fact.alias} is revealed to be {name}." if fact.alias else f"{name} is revealed.")


@tell.register
def _(fact: combatants.RetirementChanged, story: Story) -> None:
    story.line(f"{story.who(fact.who)} {'retires' if fact.retired else 'is back in play'}.")


@tell.register
def _(fact: combatants.Died, story: Story) -> None:
    story.last_words.pop(fact.who, None)
    story.line(f"{story.who(fact.who)} dies {fact.cause}.")


@tell.register
def _(fact: combatants.Revived, story: Story) -> None:
    story.line(f"{story.who(fact.who)} returns from death.")


@tell.register
def _(fact: roster_import.RosterImported, story: Story) -> None:
    if fact.kept:
        names = listed(map(story.who, fact.kept))
        story.line(f"Already in the campaign, and left unchanged: {names}.")
    story.line(f"The roster adds {counted(fact.added, 'combatant') if fact.added else 'no one'}.")
    for what in fact.unread:
        story.line(f"Not read: {what}")


@tell.register
def _(fact: HouseRuleChanged, story: Story) -> None:
    story.line(f"House rule: {fact.name} is {fact.value} from now on (it was {fact.was}).")


@tell.register
def _(fact: sessions.SessionStarted, story: Story) -> None:
    title = f": {fact.title}" if fact.title else ""
    story.line(f"Session {fact.number} begins{title} ({fact.date}).")


@tell.register
def _(fact: sessions.SessionEnded, story: Story) -> None:
    story.line(f"Session {fact.number} ends.")


@tell.register
def _(fact: sessions.DaysPassed, story: Story) -> None:
    story.line(f"{counted(fact.days, 'day')} {'passes' if fact.days == 1 else 'pass'}.")


@tell.register
def _(fact: sessions.NoteWritten, story: Story) -> None:
    story.line(f"{'Secret note' if fact.secret else 'Note'}: {fact.text}")


@tell.register
def _(fact: fights.FightStarted, story: Story) -> None:
    story.line(f"The fight begins: {fact.name}." if fact.name else "A fight begins.")


@tell.register
def _(fact: fights.FightJoined, story: Story) -> None:
    story.gather((fact.side, story.who(fact.who)), _joined)


def _joined(members: list[tuple[int, str]]) -> str:
    one, other = ([name for on, name in members if on == side] for side in (0, 1))
    if one and other:
        return f"{listed(one)} against {listed(other)}."
    return f"{listed(one or other)} {'joins' if len(members) == 1 else 'join'} the fight."


@tell.register
def _(fact: fights.FightFled, story: Story) -> None:
    story.line(f"{story.who(fact.who)} flees.")


@tell.register
def _(fact: fights.FightPaused, story: Story) -> None:
    story.line(f"The fight is paused: {story.fight(fact.fight)}.")


@tell.register
def _(fact: fights.FightResumed, story: Story) -> None:
    story.line(f"The fight goes on: {story.fight(fact.fight)}.")


@tell.register
def _(fact: fights.FightEnded, story: Story) -> None:
    story.line(f"The fight is over: {story.fight(fact.fight)}.")
