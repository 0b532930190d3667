"""Each combatant's luck and hits, from the rulings that stand."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from scarbook.app.reading.reader import Reader
from scarbook.domain.decider.dice import DieSource, Roll
from scarbook.domain.decider.events import Event
from scarbook.domain.shared.combatants import Died, Revived
from scarbook.projections.game import GameProjections
from scarbook.projections.views.masked import known
from scarbook.projections.words.narration import THE_GM
from scarbook.projections.words.tellings import tell


@dataclass(frozen=True, kw_only=True)
class RollStats:
    """Someone's rolls for one purpose, from one source. Secret rolls give None for a figure."""

    purpose: str
    source: DieSource
    rolls: int
    mean: float | None
    expected: float | None
    luck: float | None
    """Standard deviations in the roller's favour. Fair dice stay within 2, 19 times in 20."""


@dataclass(frozen=True, kw_only=True)
class Stats:
    name: str
    pc: bool
    alive: bool
    hits_dealt: int
    hits_taken: int
    """All that reached them, also those that were then stopped."""
    hits_stopped: int
    kills: int
    rolls: int
    typed: int
    luck: float | None
    """Over all their rolls, as in `RollStats`. None if they have made none, or any is secret."""
    by_purpose: tuple[RollStats, ...]


def stats(reader: Reader, who: str | None = None, *, session: int | None = None) -> list[Stats]:
    """One combatant, or all who have rolled, hit or been hit. The GM's loose dice come last."""
    records: defaultdict[str | None, _Record] = defaultdict(_Record)
    dead = set[str]()
    for ruling in reader.log(who=who, session=session):
        for killer in killers_in(ruling.facts, reader.viewer.projections, dead):
            records[killer].counts["kills"] += 1
        for fact in ruling.facts:
            if isinstance(fact, Roll):
                records[fact.who].sums[fact.purpose, fact.source].add(fact)
            if credit := tell.of(type(fact)).credit(fact):
                for count, marked in credit._asdict().items():
                    if marked:
                        records[marked].counts[count] += 1
    found = [
        records[each.id].stats(each.name, pc=each.pc, alive=each.alive)
        for each in reader.status(who, all=True).combatants
        if who is not None or each.id in records
    ]
    if who is None and None in records:
        found.append(records[None].stats(THE_GM, pc=False, alive=True))
    return found


def killers_in(facts: Sequence[Event], wording: GameProjections, dead: set[str]) -> list[str]:
    """A side's kill is each member's, but for the `dead`, which this keeps up to date."""
    deaths = [fact for fact in facts if isinstance(fact, Died)]
    credited = [each for death in deaths for each in wording.killers(death, facts)]
    living = [each for each in credited if each not in dead]
    dead |= {death.who for death in deaths}
    dead -= {fact.who for fact in facts if isinstance(fact, Revived)}
    return living


@dataclass
class _Sums:
    rolls: int = 0
    secret: bool = False
    total: int = 0
    expected: float = 0
    favour: float = 0
    """The sum of each roll's own standard score, so that a d20 weighs no more than a d4."""
    scored: int = 0

    def add(self, roll: Roll) -> None:
        self.rolls += 1
        if not known(*vars(roll).values()):
            self.secret = True
            return
        self.total += roll.result
        self.expected += roll.expected
        if roll.variance:  # A throw of no coins is neither lucky nor unlucky.
            score = (roll.result - roll.expected) / sqrt(roll.variance)
            self.favour += -score if roll.low_is_good else score
            self.scored += 1

    def stats(self, purpose: str, source: DieSource) -> RollStats:
        return RollStats(
            purpose=purpose,
            source=source,
            rolls=self.rolls,
            mean=None if self.secret else round(self.total / self.rolls, 2),
            expected=None if self.secret else round(self.expected / self.rolls, 2),
            luck=_luck([self]),
        )


class _Record:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.sums = defaultdict[tuple[str, DieSource], _Sums](_Sums)

    def stats(self, name: str, *, pc: bool, alive: bool) -> Stats:
        kinds = sorted(self.sums, key=lambda kind: (kind[0].casefold(), kind[1]))
        rolls = tuple(self.sums[kind].stats(*kind) for kind in kinds)
        return Stats(
            name=name,
            pc=pc,
            alive=alive,
            hits_dealt=self.counts["dealt"],
            hits_taken=self.counts["taken"],
            hits_stopped=self.counts["stopped"],
            kills=self.counts["kills"],
            rolls=sum(each.rolls for each in rolls),
            typed=sum(each.rolls for each in rolls if each.source == "typed"),
            luck=_luck(list(self.sums.values())),
            by_purpose=rolls,
        )


def _luck(sums: list[_Sums]) -> float | None:
    scored = sum(each.scored for each in sums)
    if not scored or any(each.secret for each in sums):
        return None
    return round(sum(each.favour for each in sums) / sqrt(scored), 2) + 0.0  # Never -0.0.
