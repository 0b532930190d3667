"""What mattered, by story day: sessions, fights, notes, arrivals, deaths and scars."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from scarbook.app.reading.reader import Reader
from scarbook.app.reading.views import InjuryView, Ruling
from scarbook.app.recaps.fights import FightSummary
from scarbook.domain.decider.events import Event
from scarbook.domain.shared.combatants import CombatantAdded, Died, RetirementChanged, Revived
from scarbook.domain.shared.rest import DaysPassed
from scarbook.domain.shared.sessions import NoteWritten, SessionStarted
from scarbook.domain.text.english import listed

Kind = Literal["session", "fight", "note", "arrival", "departure", "death", "injury", "scar"]


@dataclass(frozen=True)
class Moment:
    day: int
    kind: Kind
    text: str
    ruling: int
    who: str | None = None
    remark: str | None = None
    session: int | None = None


class Timeline:
    """Give it each ruling in turn. Only those who are `named` have moments of their own."""

    def __init__(
        self,
        reader: Reader,
        named: Collection[str],
        fights: Iterable[FightSummary],
        injuries: Iterable[InjuryView],
    ) -> None:
        self._wording, self._named = reader.viewer.projections, named
        self._party = {each.id for each in reader.party_ever()}
        self._to_come = {each.fight.id: each for each in fights}
        self._day = 0
        self._moments: list[Moment] = []
        self._of_injuries: dict[int, dict[str, Moment]] = {}
        for moment in (moment for each in injuries for moment in _of_injury(each)):
            self._of_injuries.setdefault(moment.ruling, {})[moment.text] = moment

    def add(self, ruling: Ruling) -> None:
        self._day += sum(fact.days for fact in ruling.facts if isinstance(fact, DaysPassed))
        day, number = self._day, ruling.ruling
        if fight := self._to_come.pop(ruling.fight_id or "", None):
            told = f"{fight.against}. {fight.result}"
            self._moments.append(Moment(day, "fight", fight.fight.name, number, remark=told))
        for fact in ruling.facts:
            who = vars(fact).get("who")
            if (who is None or who in self._named) and (said := self._told(fact, ruling)):
                self._moments.append(Moment(day, *said, number, who, session=ruling.session))
        self._moments += self._of_injuries.pop(number, {}).values()

    def _told(self, fact: Event, ruling: Ruling) -> tuple[Kind, str] | None:
        name = ruling.names.get(vars(fact).get("who", ""))
        match fact:
            case SessionStarted():
                return "session", f"Session {fact.number}" + f": {fact.title}" * bool(fact.title)
            case NoteWritten() if not ruling.fight_id:
                return "note", "Secret: " * fact.secret + fact.text
            case CombatantAdded() if fact.who in self._party:
                return "arrival", f"{name} joins the story"
            case RetirementChanged() if fact.who in self._party:
                return (
                    ("departure", f"{name} retires")
                    if fact.retired
                    else ("arrival", f"{name} returns")
                )
            case Revived():
                return "arrival", f"{name} returns from death"
            case Died():
                credited = self._wording.killers(fact, ruling.facts)
                killers = listed(ruling.names[each] for each in credited if each in ruling.names)
                return "death", f"{name} is killed by {killers}" if killers else f"{name} dies"
        return None

    def days(self) -> list[tuple[int, list[Moment]]]:
        in_order = sorted(self._moments, key=lambda each: each.day)
        return [(day, list(own)) for day, own in groupby(in_order, lambda each: each.day)]

    def deaths(self) -> dict[str | None, Moment]:
        """The last of each who has died."""
        return {each.who: each for each in self._moments if each.kind == "death"}


def _of_injury(injury: InjuryView) -> Iterator[Moment]:
    secret = " (secret)" * injury.secret
    if injury.text and injury.ruling:
        yield Moment(injury.day, "injury", f"{injury.who}: {injury.text}{secret}", injury.ruling)
    if injury.scar and injury.healed_ruling and injury.healed_day is not None:
        said = f"{injury.who} is left with a scar: {injury.scar}{secret}"
        yield Moment(injury.healed_day, "scar", said, injury.healed_ruling)
