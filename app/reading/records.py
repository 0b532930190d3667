"""A campaign's records, from the rulings that stand."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.stats import killers_in
from scarbook.app.reading.views import NOT_IN_JSON, Ruling
from scarbook.domain.shared.combatants import Died
from scarbook.domain.text.english import counted
from scarbook.projections.words.entries import Wound
from scarbook.projections.words.tellings import entries_of

PLACES = 3


@dataclass(frozen=True, kw_only=True)
class Holder:
    name: str
    count: int
    description: str
    """The count in words: "7 kills"."""
    who: str | None = field(default=None, metadata=NOT_IN_JSON)
    fight: str | None = field(default=None, metadata=NOT_IN_JSON)
    injury: str | None = field(default=None, metadata=NOT_IN_JSON)
    """The ids of what it leads to."""


@dataclass(frozen=True, kw_only=True)
class Record:
    record: str
    title: str
    holders: tuple[Holder, ...]
    """The best few. Of equals, whoever began on it first."""


def records(reader: Reader, who: str | None = None, *, session: int | None = None) -> list[Record]:
    """Among everyone or `who`, over the whole campaign or one game session."""
    tally = Tally(reader, who)
    for ruling in reader.log(session=session):
        tally.add(ruling)
    return tally.records(session)


class Tally:
    def __init__(self, reader: Reader, who: str | None = None) -> None:
        self._reader, self._wording = reader, reader.viewer.projections
        self._among = reader.each_of([who])[0] if who else None
        self._dead: set[str] = set()
        self._kills, self._exchanges = Counter[str](), Counter[str]()
        self._wounds = Counter[tuple[str, str | int]]()
        """By who took them and in which fight. Those of a fight that killed them don't count."""
        self._saves = Counter[tuple[str, str]]()

    def add(self, ruling: Ruling) -> None:
        facts, reader = ruling.facts, self._reader
        self._kills.update(killers_in(facts, self._wording, self._dead))
        wounded = [e.who for e in entries_of(facts) if isinstance(e, Wound) and not e.text]
        occasion = ruling.fight_id or ruling.ruling
        self._wounds.update((who, occasion) for who in wounded)
        for who in (fact.who for fact in facts if isinstance(fact, Died)):
            self._wounds.pop((who, occasion), None)
        after = partial(reader.combatants, at=ruling.ruling)
        self._saves.update(self._wording.lives_saved(facts, lambda who: after([who])[0]))
        is_theirs = self._among is None or not self._among.isdisjoint(ruling.names)
        if ruling.fight_id and ruling.acts and is_theirs and (ruling.rolls or wounded):
            self._exchanges[ruling.fight_id] += 1

    def records(self, session: int | None = None) -> list[Record]:
        viewer = self._reader.viewer
        survived = Counter(who for who, _ in self._wounds.elements())
        saves = (
            Holder(
                name=f"{viewer.who(who)}'s {piece}",
                count=count,
                description="1 life" if count == 1 else f"{count} lives",
                who=who,
            )
            for (who, piece), count in self._saves.items()
        )
        fights = (
            Holder(name=viewer.fight(id), count=n, description=counted(n, "exchange"), fight=id)
            for id, n in self._exchanges.most_common(PLACES)
        )
        found = (
            ("most_kills", "Most kills", self._people(self._kills, "kill")),
            ("most_wounds_survived", "Most wounds survived", self._people(survived, "wound")),
            ("most_lives_saved", "The armour that saved most lives", saves),
            ("longest_fight", "The longest fight", fights),
            ("oldest_wound", "The oldest wound", self._open_wounds(session)),
        )
        return [Record(record=key, title=title, holders=self._best(e)) for key, title, e in found]

    def _best(self, holders: Iterable[Holder]) -> tuple[Holder, ...]:
        among = self._among
        own = (each for each in holders if among is None or each.fight or each.who in among)
        return tuple(sorted(own, key=lambda each: -each.count)[:PLACES])

    def _people(self, counts: Counter[str], noun: str) -> Iterator[Holder]:
        known = self._reader.combatants(counts, at=None)
        names = {each.id: each.name for each in known}
        for id, count in counts.items():
            if id in names:
                yield Holder(name=names[id], count=count, description=counted(count, noun), who=id)

    def _open_wounds(self, session: int | None) -> Iterator[Holder]:
        """Those that someone in play still bears."""
        reader = self._reader
        for who in reader.status().combatants:
            borne = {each.id: each for each in who.hurts}
            for injury in reader.injuries(f"@{who.id}") if borne else ():
                if injury.id in borne and session in (None, injury.session):
                    yield Holder(
                        name=f"{who.name}'s {injury.text or borne[injury.id].title}",
                        count=injury.age_days,
                        description=counted(injury.age_days, "day"),
                        who=who.id,
                        injury=injury.id,
                    )
