"""Columns of times, against the calendar of Python's own library."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.formats.maps.times import times_in, unit_named

SPELLINGS = [
    *("{0:%Y-%m-%d}", "{0.year}/{0.month}/{0.day}", "{0:%Y.%m.%d}", "{0:%Y%m%d}", "{0:%d.%m.%Y}"),
    *("{0:%d/%m/%Y}", "{0.month}/{0.day}/{0:%y}", "{0:%d-%b-%y}", "{0:%B} {0.day}, {0.year}"),
    *("{0:%a %d %b %Y}", "{0:%Y-%m-%d} 00:00:00", "{0:%Y-%m-%d}T00:00:00Z", "{0:%b} {0.day}"),
    *("{0.year}年{0.month}月{0.day}日", "{0.month}月{0.day}日", "{0.month}/{0.day}"),
]


def since_the_first(cells):
    times = times_in(cells)
    return [None if one is None else one - times.values[0] for one in times.values], times.unit


@pytest.mark.parametrize("spelling", SPELLINGS)
@given(st.dates(date(2001, 1, 1), date(2040, 1, 1)), st.sets(st.integers(1, 30), max_size=3))
def test_days_in_any_spelling_are_as_far_apart_as_in_the_calendar(spelling, first, gaps):
    dates = (first + timedelta(day) for day in range(40))
    # Without a year, only the leap day itself tells of a leap year.
    kept = {day: one for day, one in enumerate(dates) if day not in gaps or one.day == 29}
    assert since_the_first([spelling.format(one) for one in kept.values()]) == ([*kept], "day")


@pytest.mark.parametrize(
    ("cells", "times", "unit"),
    [
        (["Day 1", "Day 2", "Day 4", "Total"], [0, 1, 3, None], "day"),
        (["第１周", "第2周"], [0, 1], "week"),
        (["2020-W52", "2020-W53", "2021-W01"], [0, 1, 2], "week"),
        (["Nov 2019", "Dec 2019", "Feb 2020"], [0, 1, 3], "month"),
        (["2019-11", "2019-12", "2020-01"], [0, 1, 2], "month"),
        (["2019年12月", "2020年1月"], [0, 1], "month"),
        (["2019-07-01", "2021-07-01"], [0, 2], "year"),
        (["2024-01-01 18:00", "2024-01-02 6:00 AM"], [0, 0.5], "day"),
        (["500", "1,000"], [0, 500], "unit"),
        (["0", "0,5", "1.5"], [0, 0.5, 1.5], "unit"),
    ],
)
def test_other_units(cells, times, unit):
    assert since_the_first(cells) == (times, unit)


def test_dates_that_can_be_read_either_way_say_how_they_were():
    assert times_in(["01/03/2024", "02/03/2024", "03/03/2024"]).day_first is True
    assert times_in(["03/01/2024", "03/02/2024", "03/03/2024"]).day_first is False
    assert times_in(["12/03/2024", "13/03/2024"]).day_first is None


def test_words_are_no_times_and_a_count_by_day_is_no_time_column():
    assert times_in(["north", "south", "3"]) is None
    headings = ["time (weeks)", "报告日期", "Days since onset", "cases (per day)", "birthday"]
    assert list(map(unit_named, headings)) == ["week", "day", "day", None, None]
