"""Giving the story a calendar, as a GM types one."""

import re
from typing import ClassVar

from scarbook.domain.decider.calendar import GREGORIAN_MONTHS, Calendar, Month
from scarbook.domain.decider.commands import Command
from scarbook.domain.decider.draft import Draft
from scarbook.domain.decider.events import Event
from scarbook.domain.decider.messages import Public
from scarbook.domain.decider.world import World
from scarbook.domain.errors import Needless, Refusal
from scarbook.domain.text.english import MINUS_SIGNS, quoted
from scarbook.domain.text.limits import Text, clean_name
from scarbook.domain.text.matching import BareName, key_of, pick

MOST_MONTHS = 100
LONGEST_MONTH = 1000

_EXAMPLE = 'Write it as "Frost 30, Thaw 31, Seed 30", or as gregorian.'
_MONTH = re.compile(r"(?P<name>.*?[^\s:=(])(?: ?[:=(] ?| )(?P<days>[0-9]{1,9})(?: days?)?\)?")
_YEAR = rf"(?P<year>[{MINUS_SIGNS}]?[0-9]{{1,6}})"
_DAY = r"(?P<day>[0-9]{1,4})(?:st|nd|rd|th)?"
_DATES = (
    re.compile(rf"(?=[^-]{{3}}){_YEAR}-(?P<number>[0-9]{{1,3}})-{_DAY}"),
    re.compile(rf"{_DAY} (?:of )?(?P<month>.{{1,80}}?),? {_YEAR}"),
    re.compile(rf"(?P<month>.{{1,80}}?) {_DAY},? {_YEAR}"),
)


class CalendarSet(Event):
    """Story days have these dates, the past ones too, or none. It was set on the story's `day`."""

    topic = "table.calendar_set"
    gm_only: ClassVar[bool] = True
    calendar: Calendar | None
    day: Public

    def evolve(self, world: World) -> None:
        world.put(world.table.but(calendar=self.calendar))


class SetCalendar(Command):
    """Give the story dates. `months` is a list, "gregorian" or "none". Left out, they stay."""

    topic = "table.set_calendar"
    months: Text | None = None
    today: Text | None = None

    def decide(self, draft: Draft) -> None:
        table = draft.world.table
        if key_of(self.months or "") in ("none", "off") and not self.today:
            if not table.calendar:
                raise Needless("The story has no calendar, so there is none to take away.")
            draft.emit(CalendarSet(calendar=None, day=table.day))
            return
        if not (calendar := read_calendar(self.months) if self.months else table.calendar):
            raise Refusal(f"The story has no calendar yet. {_EXAMPLE}", code="usage")
        start = read_date(calendar, self.today or "") - table.day
        draft.emit(CalendarSet(calendar=calendar.but(start=start), day=table.day))


def read_calendar(text: str) -> Calendar:
    if key_of(text) == "gregorian":
        return Calendar()
    typed = [
        " ".join(each.split()) for each in re.split(r"[,;\n]", text.rstrip(".")) if each.strip()
    ]
    if not 1 <= len(typed) <= MOST_MONTHS:
        raise Refusal(f"A calendar has 1 to {MOST_MONTHS} months. {_EXAMPLE}", code="usage")
    months = list(map(_month, typed))
    if len({key_of(each.name) for each in months}) < len(months):
        raise Refusal("Two months have one name. Tell them apart.", code="usage")
    return Calendar(months=tuple(months))


def _month(text: str) -> Month:
    found = _MONTH.fullmatch(text[:200])
    # A number inside a name is two months that no comma parts.
    if not found or len(text) > 200 or re.search(r"\b[0-9]+ \D", found["name"]):
        raise Refusal(f"{quoted(text)} is not a month and its days. {_EXAMPLE}", code="usage")
    if not 1 <= (days := int(found["days"])) <= LONGEST_MONTH:
        raise Refusal(f"A month has 1 to {LONGEST_MONTH:,} days. {_EXAMPLE}", code="usage")
    return Month(name=clean_name(found["name"]), days=days)


def read_date(calendar: Calendar, text: str) -> int:
    """In days since the first day of year 1."""
    names = [BareName(each) for each in [each.name for each in calendar.months] or GREGORIAN_MONTHS]
    example = f'Write today\'s date as --today "1 {names[0].name} 1204".'
    forms = (each.fullmatch(" ".join(text.split())) for each in _DATES)
    if not (found := next(filter(None, forms), None)):
        cause = f"{quoted(text)} is not a date." if text else "The date is missing."
        raise Refusal(f"{cause} {example}", code="usage")
    if typed := found.groupdict().get("month"):
        month = names.index(pick(typed, names, "The calendar has no month")) + 1
    else:
        month = int(found["number"])
    year, day = int(re.sub(r"^\D", "-", found["year"])), int(found["day"])
    if not 1 <= month <= len(names) or (since := calendar.days_until(year, month, day)) is None:
        raise Refusal(f"The calendar has no {quoted(text)}. {example}", code="usage")
    return since
