"""The story's calendar: showing it, and setting it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from scarbook.app.request import Request, Work
from scarbook.domain.shared.calendar import SetCalendar
from scarbook.grammar.params import Kind, argument, option
from scarbook.grammar.verbs import Section, Verb


@dataclass(frozen=True)
class CalendarView:
    day: int
    date: str | None
    months: dict[str, int]
    """The days of each. The Gregorian calendar lists none."""


class ShowCalendar(Request[CalendarView]):
    def handle(self, work: Work) -> CalendarView:
        reader = work.reader()
        table = reader.world.table
        months = {each.name: each.days for each in table.calendar.months} if table.calendar else {}
        return CalendarView(table.day, reader.viewer.date(table.day), months)


def _calendar(months: str | None, today: str | None) -> SetCalendar | ShowCalendar:
    """Give the story a calendar, so that its days are shown as dates, the past ones too.

    MONTHS is each month with its days, or gregorian, or none. --today alone moves the date, and
    passes no time. With neither, it shows the calendar.
    """
    return SetCalendar(months=months, today=today) if months or today else ShowCalendar()


def _words_in_date(words: Sequence[str]) -> int:
    """Up to its second number, unless it is one word."""
    before_options = list(takewhile(lambda word: not word.startswith("--"), words))
    numbers = [n for n, word in enumerate(before_options, 1) if any(map(str.isdigit, word))]
    is_whole = " " in words[0] or words[0].count("-") > 1
    return 1 if is_whole or len(numbers) < 2 else numbers[1]


calendar = Verb(
    "calendar",
    Section.CAMPAIGN,
    'calendar "Frost 30, Thaw 31, Seed 30" --today "3 Thaw 1204"',
    [
        argument(
            "months", label="[MONTHS]", phrase=True, example="Frost 30, Thaw 31, or gregorian"
        ),
        option(
            "--today",
            Kind.TEXT,
            "DATE_IN_STORY",
            "As 3 Thaw 1204, or 1999-10-31.",
            extent=_words_in_date,
            example="3 Thaw 1204",
        ),
    ],
    _calendar,
)
