"""A life's injuries, as bars along the story's days."""

from dataclasses import dataclass

from scarbook.app import CombatantView, InjuryView, Reader

_MOST_BARS = 60
_TICKS = 3


@dataclass(frozen=True)
class Bar:
    """Its places are in hundredths of the timeline."""

    injury: InjuryView
    start: float
    end: float
    """Its cure, or today."""
    due: float | None
    began: str
    ended: str | None
    """The day of its cure, past or to come."""
    worsened: bool
    """Whether a later wound to its part has taken its place."""


@dataclass(frozen=True)
class Timeline:
    bars: list[Bar]
    ticks: list[tuple[float, str]]
    today: float
    earlier: int
    """How many injuries are left out."""


def timeline(
    reader: Reader, who: CombatantView, injuries: list[InjuryView], today: int, *, all: bool
) -> Timeline:
    """`today` is the day of death, for the dead. What is still open is never left out."""
    standing = {each.id for each in who.hurts}
    latest = {e.part: e for e in injuries if e.id in standing and not e.text}
    recent = {each.id for each in injuries[-_MOST_BARS:]}
    shown = [each for each in injuries if all or each.id in recent or not each.healed]
    first = min((each.day for each in shown), default=today)
    span = max([today, *(each.heals_on or 0 for each in shown)]) - first

    def place(day: int) -> float:
        return round(100 * (day - first) / max(span, 1), 2)

    def bar(injury: InjuryView) -> Bar:
        later = None if injury.healed or injury.id in standing else latest.get(injury.part)
        until = today if injury.healed_day is None else injury.healed_day
        cure = injury.heals_on or injury.healed_day
        return Bar(
            injury,
            start=place(injury.day),
            end=place(later.day if later else until),
            worsened=bool(later),
            due=place(injury.heals_on) if injury.heals_on and not later else None,
            began=reader.viewer.day(injury.day),
            ended=None if cure is None else reader.viewer.day(cure),
        )

    days = dict.fromkeys(first + span * n // (_TICKS - 1) for n in range(_TICKS))
    ticks = [(place(day), reader.viewer.day(day)) for day in days]
    return Timeline(list(map(bar, shown)), ticks, place(today), len(injuries) - len(shown))
