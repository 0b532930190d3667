"""How things stand, as lines of text."""

from collections.abc import Iterable, Iterator
from typing import Any

from scarbook.app import CombatantView, InjuryView, Record, Stats
from scarbook.app.reading.groups import GroupView
from scarbook.app.reading.views import ArmourView, HouseRuleView
from scarbook.app.requests.calendar import CalendarView, ShowCalendar
from scarbook.app.requests.groups import ListGroups
from scarbook.app.requests.present import (
    Injuries,
    ListRules,
    ShowArmour,
    ShowInjuries,
    ShowStats,
    ShowStatus,
)
from scarbook.documents.text.lines import status_lines, writer
from scarbook.domain.text.english import counted
from scarbook.domain.text.lines import Columns, Line, Styled

_KEY = "Luck is in standard deviations, in their favour. Fair dice stay within 2, 19 times in 20."


@writer.register
def _injuries(request: ShowInjuries, found: Injuries) -> Iterator[Line]:
    if not found.injuries:
        yield "No injuries."
    for combatant in found.combatants:
        if own := [injury for injury in found.injuries if injury.who == combatant.name]:
            yield Styled(combatant.name + ("" if combatant.alive else " (dead)"), bold=True)
            yield from (line for injury in own for line in _injury(injury, combatant))
            yield from [f"  {combatant.peril}"] if combatant.peril else []
    of_party = request.who is None or any(each.party for each in found.combatants)
    if of_party and (outlook := found.recovery.outlook):
        yield outlook


def _injury(injury: InjuryView, owner: CombatantView) -> Iterator[Line]:
    origin = [
        injury.dealer and f"by {injury.dealer}",
        injury.fight and f"in {injury.fight}",
        injury.session and f"session {injury.session}",
        injury.date,
        f"{counted(injury.age_days, 'day')} ago" if injury.age_days else "today",
    ]
    what = (
        injury.text,
        injury.part,
        not injury.text and injury.severity,
        injury.secret and "secret",
    )
    heading = f"#{injury.ruling} " * bool(injury.ruling) + _commas(what)
    yield f"  {heading}: {_commas(origin)}"
    if injury.healed_day is not None:
        took = f", after {counted(days, 'day')}" if (days := injury.healed_day - injury.day) else ""
        when = f" in #{injury.healed_ruling}" if injury.healed_ruling else ""
        scar = f" {injury.scar}" if injury.scar else ""
        yield f"      {(injury.treatment or '').capitalize()}{when}{took}.{scar}"
        return
    treatment = f" ({injury.treatment})" if injury.treatment else ""
    effect = injury.drawback and injury.drawback + treatment
    if said := _commas((effect, injury.minus and f"-{injury.minus} to rolls")):
        yield Styled(f"      {said}", "yellow")
    for hurt in (each for each in owner.hurts if each.id == injury.id and each.days_left):
        yield f"      Heals in {counted(hurt.days_left or 0, 'day')}, on {hurt.heals}."


def _commas(parts: Iterable[object]) -> str:
    return ", ".join(each for each in parts if each and isinstance(each, str))


@writer.register
def _calendar(request: ShowCalendar, found: CalendarView) -> Iterator[Line]:
    if not found.date:
        yield f"It is day {found.day}, and the story has no calendar. See `help calendar`."
        return
    yield f"Today is {found.date}, day {found.day} of the story."
    months = (f"{name} {days}" for name, days in found.months.items())
    yield f"Months: {', '.join(months) or 'Gregorian'}."


@writer.register
def _armour(request: ShowArmour, found: dict[str, list[ArmourView]]) -> Iterator[Line]:
    pieces = [*found["armour"], *found["former"]]
    if not pieces:
        yield "No armour. Put some on with `wear`."
    for wearer in dict.fromkeys(each.who for each in pieces):
        yield Styled(wearer, bold=True)
        for each in (each for each in pieces if each.who == wearer):
            yield f"  {'No longer theirs: ' * (each in found['former'])}{each.piece.description}"
            for entry in each.history:
                hits = entry.hits_left
                left = "" if hits is None else f", {counted(hits, 'hit')} left"
                whose = "" if entry.who == wearer else f" ({entry.who})"
                yield f"      #{entry.ruling} {entry.change}{left}{whose}"


@writer.register
def _house_rules(request: ListRules, found: dict[str, list[HouseRuleView]]) -> Iterator[Line]:
    rows = [(r.name, r.value, r.default, r.choices, r.meaning) for r in found["rules"]]
    yield Columns(("Rule", "Value", "Default", "Choices", "Meaning"), rows)


@writer.register
def _stats(request: ShowStats, found: dict[str, list[Any]]) -> Iterator[Line]:
    if request.records:
        yield from _records(found["records"])
        return
    if not (everyone := found["combatants"]):
        yield "No one has rolled or been hit yet."
        return
    rows = [
        (
            each.name + ("" if each.alive else " (dead)"),
            *(each.hits_dealt, each.hits_taken, each.hits_stopped, each.kills),
            *(each.rolls, each.typed),
            "?" if any(kind.mean is None for kind in each.by_purpose) else _luck(each.luck),
        )
        for each in everyone
    ]
    headers = "Who", "Hits dealt", "Taken", "Stopped", "Kills", "Rolls", "Typed", "Luck"
    yield Columns(headers, rows)
    if request.who is not None and everyone[0].rolls:
        yield from ("", _rolls(everyone[0]))
    if any(each.luck is not None for each in everyone):
        yield _KEY


def _records(records: list[Record]) -> Iterator[Line]:
    for record in records:
        yield Styled(record.title, bold=True)
        yield from [f"  {e.name}: {e.description}" for e in record.holders] or ["  None yet."]


def _rolls(who: Stats) -> Columns:
    rows = [
        (each.purpose, each.source, each.rolls, "?", "?", "?")
        if each.mean is None
        else (
            *(each.purpose, each.source, each.rolls),
            *(f"{each.mean:.2f}", f"{each.expected:.2f}", _luck(each.luck)),
        )
        for each in who.by_purpose
    ]
    return Columns(("Roll", "Source", "Count", "Mean", "Expected", "Luck"), rows)


def _luck(luck: float | None) -> str:
    if luck is None:
        return ""
    shown = round(luck, 1) + 0.0
    word = "lucky" if shown > 0 else "unlucky"
    verdict = "about average" if abs(shown) < 1 else word if abs(shown) < 2 else f"very {word}"
    return f"{shown:+.1f} {verdict}"


writer.register(ShowStatus, lambda request, status: status_lines(status))


@writer.register
def _groups(request: ListGroups, found: dict[str, list[GroupView]]) -> Iterator[Line]:
    yield from (f"{each.name}: {', '.join(each.members)}" for each in found["groups"])
    if not found["groups"]:
        yield "There are no groups."
