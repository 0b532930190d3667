"""Times and calendars, as they are typed."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scarbook.domain.decider.calendar import Calendar
from scarbook.domain.shared.calendar import read_calendar, read_date
from support.table import Table

FROST = '"Frost 30, Thaw 31, Seed 30"'


@pytest.fixture
def table():
    table = Table()
    table.given("add Mara --pc")
    return table


def today(table):
    return table.world.table.calendar.date(table.world.table.day)


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *(("10", 10), ("10d", 10), ("3w", 21), ("3 weeks", 21), ('"3 weeks"', 21), ("3 WEEKS", 21)),
        *(("2 months", 60), ("1 year", 365), ("a fortnight", 14), ("two days", 2), ("1 day", 1)),
        *(("2d6 days --faces 3 4", 7), ("2d6+1 --faces 3 4", 8), ("d4 weeks --faces 2", 14)),
        *(("2d6 + 1 days --faces 1 1", 3), ("d4w --faces 3", 21), ("d4-3 weeks --faces 1", 7)),
    ],
)
def test_a_time_reads_the_same_wherever_it_stands(table, typed, days):
    table.given(f"injure mara --heals {typed} Broken nose", "hit mara arms")
    table.given(f"heal mara --in {typed} arms", f"injure mara Sprain --heals {typed}")
    mara = table["mara"]
    dates = {each.name: mara.care_of(each).heals_on for each in mara.hurts}
    assert dates == {"arms": days, "Broken nose": days, "Sprain": days}
    table.when(f"rest {typed}")
    assert (table.world.table.day, table["mara"].hurts) == (days, [])


@pytest.mark.parametrize(
    "typed",
    ["soon", "3 hours", "1.5 weeks", "3 weeks 2 days", "1 week and 2 days", "2m", "d", "1,000"],
)
@pytest.mark.parametrize("line", ["rest {}", "injure mara Broken nose --heals {}"])
def test_a_time_that_cannot_be_read_is_refused_with_an_example(table, line, typed):
    table.refuses(line.format(typed), "is not a time.*3 weeks")


@pytest.mark.parametrize("typed", ["0", "-3", "100001", "300 years", "100d1000 years"])
def test_a_time_has_limits(table, typed):
    table.refuses(f"rest {typed}", "1 to 100,000 days")
    table.refuses(f"injure mara Gout --heals {typed}", "1 to 100,000 days")


def test_faces_belong_to_dice(table):
    table.refuses("rest 3 --faces 2", "Faces are for a time that is dice")
    table.refuses("rest d6 --faces 7", "a d6 has no 7")


@pytest.mark.parametrize(
    "line",
    [
        f'calendar {FROST} --today "3 Thaw 1204"',
        "calendar Frost 30, Thaw 31, Seed 30 --today 3 Thaw 1204",
        "calendar --today 3rd of thaw, 1204 Frost: 30; Thaw (31 days); Seed = 30",
        f'calendar {FROST} --today "Thaw 3, 1204"',
        f"calendar {FROST} --today 1204-02-03",
    ],
)
def test_a_calendar_gives_each_day_its_date(table, line):
    table.given("rest 40", line)
    assert today(table) == "3 Thaw 1204"
    assert table.world.table.calendar.date(0) == "23 Seed 1203"
    table.when("rest 60")
    assert today(table) == "2 Frost 1205"


def test_the_gregorian_calendar_has_leap_years_and_no_end(table):
    table.given("calendar gregorian --today 1999-10-31", "rest 122")
    assert today(table) == "1 March 2000"
    table.given("calendar --today 31 December 9999", "rest 60")
    assert today(table) == "29 February 10000"
    table.when("calendar none")
    assert table.world.table.calendar is None


@given(st.dates(), st.integers(-400_000, 400_000))
def test_gregorian_dates_are_pythons(date, days):
    calendar = Calendar(start=read_date(Calendar(), f"{date.day} {date:%B} {date.year}"))
    ordinal = min(max(date.toordinal() + days, 1), datetime.date.max.toordinal())
    later = datetime.date.fromordinal(ordinal)
    assert calendar.date(ordinal - date.toordinal()) == f"{later.day} {later:%B} {later.year}"


@given(st.integers(-5000, 5000))
def test_a_date_reads_back_as_its_day(day):
    calendar = read_calendar("Deep Winter 30, Midsummer 1, Seed 12")
    assert read_date(calendar, calendar.date(day)) == day


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ('"Frost, Thaw" --today "1 Frost 1"', "not a month and its days.*Frost 30, Thaw 31"),
        ('"Frost 30 Thaw 31" --today "1 Frost 1"', "not a month and its days"),
        ('"Frost 0" --today "1 Frost 1"', "1 to 1,000 days"),
        ('"Frost 3, frost 4" --today "1 Frost 1"', "Two months have one name"),
        (FROST, 'date is missing.*"1 Frost 1204"'),
        (f'{FROST} --today "32 Thaw 1204"', "has no .32 Thaw 1204"),
        (f'{FROST} --today "3 Thow 1204"', "Did you mean Thaw"),
        ("gregorian --today 1999-02-29", "has no .1999-02-29"),
        ("gregorian --today 01-02-03", 'is not a date.*"1 January 1204"'),
        ("gregorian --today 10/11/1999", "is not a date"),
        ('--today "1 Frost 1"', "no calendar yet"),
    ],
)
def test_a_calendar_that_cannot_be_read_is_refused_with_an_example(table, line, because):
    table.refuses(f"calendar {line}", because)
