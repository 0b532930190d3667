"""Which part is best to aim at, and who wins a duel fought to the death."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from scarbook.games import kit
from scarbook.games.chopwood.rules.duel import Duel
from scarbook.games.chopwood.rules.notation import BEST_PART
from scarbook.games.chopwood.rules.odds.exchanges import exchange, survey_duel
from scarbook.games.chopwood.rules.odds.hit_chain import HitChain, Lessons
from scarbook.games.chopwood.rules.odds.hits_to_kill import Aim, aims
from scarbook.games.chopwood.rules.state import Blow, Fighter
from scarbook.games.kit.odds import WORK, Budget, TooLarge, race
from scarbook.games.kit.text import Columns, Line, Styled, listed, percent
from scarbook.games.kit.words import Figures, ToTheFinish, precision, to_the_finish, view_of

B = TypeVar("B", bound=Blow)


_LEAST_WORK_EACH = 1_500


@dataclass(frozen=True, kw_only=True)
class PartOdds:
    part: str
    wounds: kit.Chance
    """The chance that one hit there gets past armour and Death Instinct. It is always exact."""
    kills: kit.Chance
    hits_to_kill: kit.Chance
    """The mean, for hits to this part until it is destroyed, and then to those in `then`."""
    hits_to_kill_error: float
    then: tuple[str, ...]

    @property
    def hits(self) -> str:
        error = f" +/- {self.hits_to_kill_error:.1f}" if self.hits_to_kill_error else ""
        return f"{float(self.hits_to_kill):.1f}{error}"


@dataclass(frozen=True, kw_only=True)
class Advice(Figures):
    """Where to aim at one target. The best part takes the fewest hits to kill, on average."""

    target: str
    through: bool
    no_save: bool
    best: tuple[str, ...]
    """Several, where they are equally good."""
    parts: tuple[PartOdds, ...]

    @property
    def in_brief(self) -> str:
        return f"{listed(self.best, 'or')} ({self.parts[0].hits} hits to kill)"

    def lines(self) -> Iterator[Line]:
        manner = " with no save" if self.no_save else ", striking through" * self.through
        how = "" if self.exact else f" (simulated {self.trials:,} times a part)"
        best = listed(self.best, "or")
        yield Styled(f"Best aim at {self.target}{manner}: {best}{how}.", bold=True)
        headers = "Part", "A hit wounds", "A hit kills", "Mean hits to kill", "Then aim at"
        rows = [
            (each.part, percent(each.wounds), percent(each.kills), each.hits, ", ".join(each.then))
            for each in self.parts
        ]
        yield Columns(headers, rows, indent=2)


class Aiming:
    """Works out the aims for one question, within one budget."""

    def __init__(self, finder: kit.Finder, targets: int, work: float = WORK) -> None:
        self._finder = finder
        self._targets = targets
        self._work = work
        self._lessons: Lessons = {}
        self._aims: dict[tuple[str, bool, bool], list[Aim]] = {}
        self.notes: tuple[str, ...] = ()

    def aimed(self, blow: B, target: str) -> B:
        """The blow, with the best part if it names none. `target` is a name as typed."""
        if blow.part != BEST_PART:
            return blow
        fighter = self._finder.one(Fighter, target)
        if found := self._of(fighter, blow):
            return blow.but(part=found[0].part)
        return blow.but(part=min(fighter.parts, key=lambda p: (p.destroyed, not p.lethal)).name)

    def advice(self, blows: Iterable[tuple[Fighter, Blow]]) -> tuple[Advice, ...]:
        distinct = {(target.id, b.through, b.no_save): (target, b) for target, b in blows}.values()
        self._targets = len(distinct)
        # The lightly armoured go first, and what they don't spend is left for the rest.
        for target, blow in sorted(distinct, key=lambda each: len(each[0].armour)):
            self._of(target, blow)
        found = [(target, blow, self._of(target, blow)) for target, blow in distinct]
        if unknown := dict.fromkeys(target.name for target, _, each in found if not each):
            self.notes += (
                f"No best aim is given at {listed(unknown)}, who can take too many hits.",
            )
        return tuple(_advice(*each) for each in found if each[2])

    def to_the_death(self, duel: Duel) -> tuple[ToTheFinish, ...]:
        """With the aims declared, and also with the best ones if those are better."""
        world, attacks = self._finder.world, (duel.first, duel.second)
        one, other = (world.get(Fighter, attack.who) for attack in attacks)
        choices = self._of(other, duel.first), self._of(one, duel.second)
        declared = [
            a for c, each in zip(choices, attacks, strict=True) for a in c if a.part == each.part
        ]
        if len(declared) < 2:
            return ()
        best = [
            min(d, c[0], key=lambda aim: aim.hits_to_kill)
            for d, c in zip(declared, choices, strict=True)
        ]
        # The only dice of these attacks are Fight Dice that are yet to be rolled.
        first, second = (attack.but(roll=None, no_save=True) for attack in attacks)
        fresh = Duel(first=first, second=second)
        rolls = exchange(fresh, survey_duel(world, fresh))
        try:
            return tuple(
                to_the_finish(
                    race(rolls, back.endurance, forth.endurance),
                    (one.name, other.name),
                    f"{one.name} aims at {_plan(forth)}; {other.name} at {_plan(back)}",
                    min(filter(None, (forth.trials, back.trials)), default=None),
                )
                for forth, back in ([declared] if best == declared else [declared, best])
            )
        except TooLarge:
            self.notes += ("A duel to the death would last too long to follow.",)
            return ()

    def _of(self, target: Fighter, blow: Blow) -> list[Aim]:
        key = target.id, blow.through, blow.no_save
        if key not in self._aims:
            fair = self._work / max(self._targets - len(self._aims), 1)
            budget = Budget(min(max(fair, _LEAST_WORK_EACH), self._work))
            chain = HitChain(self._finder.world, target, blow, self._lessons)
            self._aims[key] = aims(chain, budget)
            self._work -= budget.spent
        return self._aims[key]


def _advice(target: Fighter, blow: Blow, found: list[Aim]) -> Advice:
    return Advice(
        **precision(found[0].trials),
        target=target.name,
        through=blow.through,
        no_save=blow.no_save,
        best=tuple(aim.part for aim in found if aim.hits_to_kill == found[0].hits_to_kill),
        parts=tuple(
            view_of(aim, PartOdds, hits_to_kill_error=round(aim.error, 2)) for aim in found
        ),
    )


def _plan(aim: Aim) -> str:
    return ", then ".join(f"the {part}" for part in (aim.part, *aim.then))
