"""How each kind of fact is told: in the log, in a recap, in the ledger and in the statistics."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from inspect import signature
from types import FunctionType, UnionType
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Model, Role, fields_with
from scarbook.domain.shared.encounters import without_mustering
from scarbook.domain.shared.stats import Stat
from scarbook.domain.text.english import listed
from scarbook.projections.views.masked import known
from scarbook.projections.words.entries import Credit, Cure, Entry, Wound
from scarbook.projections.words.narration import Names, Story
from scarbook.projections.words.recap_notes import RecapNotes

E = TypeVar("E", bound=Event)


def field_by_field(values: Mapping[str, object]) -> tuple[str, ...]:
    """For a game that has no words of its own: "hit points 7"."""
    said = ((name.replace("_", " "), value) for name, value in values.items())
    return tuple(
        name if value is True else f"{name} {value}"
        for name, value in said
        if value is not None and value is not False
    )


def stat_by_stat(stats: Iterable[Stat[Any]], holder: Model) -> tuple[str, ...]:
    """Those that a combatant or a fact has: "defence 10"."""
    held = ((each, value) for each in stats if (value := each.of(holder)) is not None)
    return tuple(f"{s.name} {s.kind.write(value) if known(value) else value}" for s, value in held)


def _named(fact: Event, story: Story) -> dict[str, Any]:
    """Its fields, with names for the ids of people."""
    values = dict(fact)
    for name in fields_with(type(fact), Role.WHO):
        ids = values[name] if isinstance(values[name], tuple) else filter(None, [values[name]])
        values[name] = listed(map(story.who, ids)) or None
    return values


def _by_its_fields(fact: Event, story: Story) -> None:
    values = _named(fact, story)
    who, what = values.pop("who", None), fact.topic.partition(".")[2].replace("_", " ")
    fields = ", ".join(field_by_field(values))
    story.line(f"{f'{who}: {what}' if who else what.capitalize()}{fields and f' ({fields})'}.")


def _as_in_the_log(fact: Event, notes: RecapNotes) -> None:
    for line in narrate([fact], notes.cast):
        notes.say(line)


def untold(fact: Event, told: Story | RecapNotes) -> None:
    """The `line` or the `recap` of bookkeeping, and of what is said elsewhere."""


def says(form: str) -> Callable[[Any, Story], None]:
    """A `line` that only fills in the fact's fields: "{who} drops {name}."."""
    return lambda fact, story: story.line(form.format_map(_named(fact, story)))


def adds(form: str) -> Callable[[Any, Story], None]:
    """The same, but it carries on the last line."""
    return lambda fact, story: story.more(form.format_map(_named(fact, story)))


def deed(one: str, several: str) -> Callable[[Any, RecapNotes], None]:
    """The `recap` of a fact that is simply something its `who` does: "flees", "flee"."""
    return lambda fact, notes: notes.deed(fact.who, one, several)


def _its_wounds(fact: Event) -> str | None:
    wounds = (each for each in entries_of([fact]) if isinstance(each, Wound))
    return ", ".join(e.text or f"{e.part or ''} {e.severity}".strip() for e in wounds) or None


class Telling(NamedTuple):
    """Each part works from the recorded fact alone, which may have been through the screen."""

    line: Callable[[Any, Story], None] = _by_its_fields
    recap: Callable[[Any, RecapNotes], None] = _as_in_the_log
    harm: Callable[[Any], Iterable[Entry]] = lambda _: ()
    credit: Callable[[Any], Credit | None] = lambda _: None
    cost: Callable[[Any], str | None] = _its_wounds
    """What it did to its `who`, in a few words, for a hit that is read at a glance."""


class Tellings:
    """A `Telling` for each kind of fact. A subclass inherits each part that it doesn't give."""

    def __init__(self) -> None:
        self._given: dict[object, dict[str, Any]] = {}
        self.of = cache(self._inherited)

    def _inherited(self, kind: type[Event]) -> Telling:
        return Telling(**ChainMap(*(self._given.get(each, {}) for each in kind.__mro__)))

    def register(
        self,
        kind: type[E] | UnionType | Callable[[E, Story], None] | None = None,
        line: Callable[[E, Story], None] | None = None,
        *,
        recap: Callable[[E, RecapNotes], None] | None = None,
        harm: Callable[[E], Iterable[Entry]] | None = None,
        credit: Callable[[E], Credit | None] | None = None,
        cost: Callable[[E], str | None] | None = None,
    ) -> Callable[..., Any]:
        """Call it, or decorate a fact's `line`. With no `kind`, the line's annotation gives it.

        @tell.register
        @tell.register(recap=untold)
        @tell.register(Struck, harm=lambda fact: [Wound(fact.who, fact.part, "cut")])
        """
        if isinstance(kind, FunctionType):
            kind, line = None, kind
        if line and not kind:
            kind = get_type_hints(line).get(next(iter(signature(line).parameters)))
            if not kind:
                raise TypeError("Annotate the first parameter with the fact that it tells")
        parts: dict[str, Any] = {"line": line, "recap": recap, "harm": harm, "credit": credit}
        parts["cost"] = cost
        given = {name: part for name, part in parts.items() if part}
        for each in get_args(kind) or filter(None, [kind]):
            self._given.setdefault(each, {}).update(given)
        self.of.cache_clear()
        return line or partial(self.register, kind, **given)


tell = Tellings()


def story_of(facts: Sequence[Event], names: Names) -> Story:
    story = Story(names, facts)
    for fact in without_mustering(facts):
        tell.of(type(fact)).line(fact, story)
    return story


def narrate(facts: Sequence[Event], names: Names) -> tuple[str, ...]:
    return story_of(facts, names).told()


def entries_of(facts: Iterable[Event]) -> list[Entry]:
    return [entry for fact in facts for entry in tell.of(type(fact)).harm(fact)]


def scars_in(facts: Iterable[Event]) -> list[str]:
    """Those that they leave. A ruling's lines need not give their words."""
    cures = (each for each in entries_of(facts) if isinstance(each, Cure))
    return list(dict.fromkeys(each.scar for each in cures if each.scar))
