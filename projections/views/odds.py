"""Odds as a reader sees them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.dice import Chance
from scarbook.domain.decider.state import Combatant
from scarbook.domain.decider.world import World
from scarbook.domain.odds.enumeration import Facts
from scarbook.domain.odds.fight_to_finish import Finish
from scarbook.domain.odds.survey import Survey, error, survey
from scarbook.domain.shared.combatants import Died
from scarbook.domain.text.phrases import they


@dataclass(frozen=True, kw_only=True)
class Figures:
    """Chances, which are fractions when they are exact, and floats otherwise."""

    exact: bool
    trials: int | None
    """The size of the simulation, if there was one."""
    error: float
    """How far out a simulated chance may be, 19 times in 20."""


def precision(trials: int | None, *, rounded: bool = False) -> dict[str, Any]:
    """The fields of `Figures`."""
    return {"exact": not (trials or rounded), "trials": trials, "error": round(error(trials), 4)}


@dataclass(frozen=True, kw_only=True)
class Fate:
    """What may become of one combatant. The outcomes exclude each other, and add up to 1."""

    name: str
    dies: Chance
    outcomes: dict[str, Chance]


@dataclass(frozen=True, kw_only=True)
class ToTheFinish(Figures):
    """Two combatants who go on, with fresh dice, until one drops."""

    assuming: str
    wins: dict[str, Chance]
    both_drop: Chance
    exchanges: Chance
    """How many it takes, on average."""


def to_the_finish(
    finish: Finish, names: tuple[str, str], assuming: str, trials: int | None
) -> ToTheFinish:
    return ToTheFinish(
        **precision(trials, rounded=isinstance(finish.exchanges, float)),
        assuming=assuming,
        wins=dict(zip(names, (finish.first, finish.second), strict=True)),
        both_drop=finish.neither,
        exchanges=finish.exchanges,
    )


@dataclass(frozen=True, kw_only=True)
class Odds(Figures):
    """The odds of one command. The outcomes exclude each other, and add up to 1."""

    question: str
    outcomes: dict[str, Chance]
    combatants: tuple[Fate, ...]
    to_the_finish: tuple[ToTheFinish, ...] = ()
    notes: tuple[str, ...] = ()


def odds_of_death(command: Command, world: World) -> Odds:
    """What can be said in any game."""

    def dead(facts: Facts) -> list[str]:
        return [world.get(Combatant, each.who).name for each in facts if isinstance(each, Died)]

    def outcome(facts: Facts) -> tuple[int, str]:
        return len(names := dead(facts)), they(names or ["No one"], "dies", "die")

    endings = survey(world, command)
    return Odds(
        **precision(endings.trials),
        question=f"{command.topic.partition('.')[2].replace('_', ' ').capitalize()}.",
        outcomes=ranked(endings, outcome),
        combatants=tuple(
            Fate(name=name, dies=chance, outcomes={"lives": 1 - chance, "dies": chance})
            for name, chance in endings.chances(dead).items()
        ),
    )


def ranked(endings: Survey, outcome: Callable[[Facts], tuple[int, str]]) -> dict[str, Chance]:
    """Each outcome's chance, by its words. The number before the words puts them in order."""
    found = endings.chances(lambda facts: [outcome(facts)])
    return {words: found[rank, words] for rank, words in sorted(found)}
