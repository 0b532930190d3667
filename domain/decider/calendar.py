"""The story's calendar: which date each story day is."""

import datetime
from bisect import bisect_right
from itertools import accumulate

from scarbook.domain.decider.messages import Model, Public

GREGORIAN_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
"""Leap years repeat with this period, which lets a story run past Python's year 9999."""


class Month(Model):
    name: str
    days: Public


class Calendar(Model):
    """With no `months`, it is the Gregorian one."""

    months: tuple[Month, ...] = ()
    start: Public = 0
    """The date of story day 0, in days since the first day of year 1."""

    def date(self, day: int) -> str:
        """As "3 Thaw 1204"."""
        if not self.months:
            cycles, within = divmod(self.start + day, _CYCLE_DAYS)
            date = datetime.date.fromordinal(within + 1)
            year = date.year + cycles * _CYCLE_YEARS
            return f"{date.day} {GREGORIAN_MONTHS[date.month - 1]} {year}"
        firsts = self._firsts
        years, within = divmod(self.start + day, firsts[-1])
        month = bisect_right(firsts, within) - 1
        return f"{within - firsts[month] + 1} {self.months[month].name} {years + 1}"

    def days_until(self, year: int, month: int, day: int) -> int | None:
        """From the first day of year 1. Months count from 1. None if there is no such date."""
        if self.months:
            since = (year - 1) * self._firsts[-1] + self._firsts[month - 1] + day - 1
            return since if 1 <= day <= self.months[month - 1].days else None
        cycles, within = divmod(year - 1, _CYCLE_YEARS)
        try:
            return cycles * _CYCLE_DAYS + datetime.date(within + 1, month, day).toordinal() - 1
        except ValueError:
            return None

    @property
    def _firsts(self) -> list[int]:
        """The days before each month, and last those of the whole year."""
        return [0, *accumulate(each.days for each in self.months)]
