"""A table's column of times, as people write them: numbers, “Day 3”, dates, weeks or months."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import pairwise
from math import nan
from typing import Literal, NamedTuple

from lifelab.formats.maps.values import number

Unit = Literal["generation", "day", "week", "month", "year", "unit"]

_HEADINGS: dict[Unit, str] = {
    "generation": r"gen|generations?|(time ?)?steps?|ticks?|iterations?|世?代数?|步数?|时间步",
    "day": r"days?|date\w*|日期|[天日]数?|第几天",
    "week": r"weeks?|周[数次]?|星期|第几周",
    "month": r"months?|年?月份?",
    "year": r"years?|年[份度]?",
    "unit": r"t|time|hours?|minutes?|seconds?|periods?|时间|时刻|小时",
}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NUMBER = re.compile(
    r"([a-z]+ ?|第)?([+-]?[0-9]{1,12}(?:[.,][0-9]{1,20}){0,3}(?:e[+-]?[0-9]{1,2})?)"
    r" ?([天日周代年]?)"
)
_WEEK = re.compile(r"([0-9]{4})(?:[- ]?w|年第(?=.*周))([0-9]{1,2})周?")
_COMPACT = re.compile(r"((?:19|20)[0-9]{2})([01][0-9])([0-3][0-9])")
_IN_DIGITS = re.compile(r"[0-9]+(?:[-/年月] ?[0-9]+[月日号]?|(?:[-/.年月] ?[0-9]+){2}[日号.]?)")
_CLOCK = re.compile(r"[t ]+([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?(?:.*?([ap])m)?.*")


class Times(NamedTuple):
    values: Sequence[float | None]
    """In units. A cell that holds no time, such as “Total”, has None."""
    unit: Unit
    dated: bool = False
    """Whether they are of the calendar, and so do not count from the start of anything."""
    day_first: bool | None = None
    """How dates were read that could be read either way."""


class _Day(NamedTuple):
    year: int | None
    month: int
    day: int = 1


def unit_named(heading: str) -> Unit | None:
    """What a heading such as “Day”, “time (weeks)” or “报告日期” says that its column counts."""
    text = _tidy(heading)
    if re.search(r"(\b|_)date(\b|_)|日期$", text):
        return "day"
    own = _unit_called(re.sub(r" ?[(\[].*|[ _](no\.?|number|since.*|after.*)$", "", text))
    inside = re.search(r"[(\[](.*?)[)\]]", text)
    return own and ((inside and _unit_called(inside[1])) or own)


def times_in(cells: Sequence[str], heading: str = "") -> Times | None:
    """Unless most of the cells hold none."""
    texts = list(map(_tidy, cells))
    readings = [*_as_dates(texts), _as_weeks(texts), _as_numbers(texts, unit_named(heading))]
    best = max(readings, key=_count)
    return best if 2 * _count(best) > sum(map(bool, texts)) else None


def days(cells: Sequence[str]) -> list[list[float]]:
    """Each way to read all of these dates as days since the earliest, by the length of its span."""
    texts, readings = list(map(_tidy, cells)), list[list[float]]()
    for day_first in (True, False):
        found = _in_days(_dates_in(texts, day_first), texts)
        known = [one for one in found if one is not None]
        if len(known) == sum(map(bool, texts)) and known:
            first = min(known)
            since = [nan if one is None else round(one - first, 9) for one in found]
            readings += [since] * (since not in readings)
    return sorted(readings, key=lambda since: max(day for day in since if day >= 0))


def _unit_called(word: str) -> Unit | None:
    return next((unit for unit, names in _HEADINGS.items() if re.fullmatch(names, word)), None)


def _count(times: Times) -> int:
    return sum(value is not None for value in times.values)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().lower()


def _as_numbers(texts: list[str], unit: Unit | None) -> Times:
    found = [_NUMBER.fullmatch(text) for text in texts]
    words = (f"{one[1] or ''}{one[3]}".strip("第 ") for one in found if one)
    unit = next(map(_unit_called, words), None) or unit or "unit"
    values = [_number_in(one[2]) if one else None for one in found]
    return Times(values, unit, dated=unit == "year" and any((one or 0) > 1000 for one in values))


def _number_in(text: str) -> float | None:
    """A comma that does not group thousands is a decimal one."""
    return number(text, decimal_comma=True) if (plain := number(text)) is None else plain


def _as_weeks(texts: list[str]) -> Times:
    def week(text: str) -> int | None:
        with suppress(ValueError):
            if found := _WEEK.fullmatch(text):
                return date.fromisocalendar(int(found[1]), int(found[2]), 1).toordinal() // 7
        return None

    return Times(list(map(week, texts)), "week", dated=True)


def _as_dates(texts: list[str]) -> list[Times]:
    """With the day first and with the month first. If both can be, the more regular leads."""
    one, other = (_calendar(texts, day_first) for day_first in (True, False))
    if one == other or _count(one) != _count(other):
        return [one, other]
    return sorted([one._replace(day_first=True), other._replace(day_first=False)], key=_oddness)


def _oddness(times: Times) -> tuple[int, bool]:
    """How many different gaps there are. Failing that, days are likelier than months."""
    known = (value for value in times.values if value is not None)
    return len({later - earlier for earlier, later in pairwise(known)}), times.unit != "day"


def _calendar(texts: list[str], day_first: bool) -> Times:
    """Dates that are all of one day of the month count months, or years."""
    dates = _dates_in(texts, day_first)
    known = set(filter(None, dates))
    if len(known) < 2 or len({one.day for one in known}) > 1:
        return Times(_in_days(dates, texts), "day", True)
    if len({one.month for one in known}) > 1:
        return Times([12 * one.year + one.month if one else None for one in dates], "month", True)
    return Times([one.year if one else None for one in dates], "year", True)


def _dates_in(texts: list[str], day_first: bool) -> list[date | None]:
    return list(_dates([_day_in(_CLOCK.sub("", text), day_first) for text in texts]))


def _in_days(dates: list[date | None], texts: list[str]) -> list[float | None]:
    pairs = zip(dates, map(_share_of_day, texts), strict=True)
    return [one.toordinal() + late if one else None for one, late in pairs]


def _share_of_day(text: str) -> float:
    if not (clock := _CLOCK.search(text)):
        return 0
    hours = int(clock[1]) % 12 + 12 * (clock[4] == "p") if clock[4] else int(clock[1])
    return (hours + int(clock[2]) / 60 + int(clock[3] or 0) / 3600) / 24


def _day_in(text: str, day_first: bool) -> _Day | None:
    if compact := _COMPACT.fullmatch(text):
        return _Day(*map(int, compact.groups()))
    named = [_MONTHS.index(one) + 1 for one in re.findall(r"\b[a-z]{3}", text) if one in _MONTHS]
    digits = re.findall("[0-9]+", text)
    if not (named or _IN_DIGITS.fullmatch(text)) or not digits or max(map(len, digits)) > 4:
        return None
    years = [int(one) for one in digits if len(one) == 4]
    rest = [int(one) for one in digits if len(one) < 4]
    year_first = "月" in text or len(digits[0]) == 4
    if not years and len(named + rest) == 3:
        years = [2000 + rest.pop(0 if year_first else -1)]
    rest = named + (rest[::-1] if day_first and not year_first else rest)
    return _Day(years[0] if years else None, *rest) if len(rest) in (1, 2) else None


def _dates(written: list[_Day | None]) -> Iterator[date | None]:
    """Without a year, January after December is of the next, and a leap day makes a leap year."""
    turns, turn, before = [], 0, 0
    for day in written:
        if day and before and abs(before - day.month) > 9:
            turn += 1 if before > day.month else -1
        before = day.month if day else before
        turns.append(turn)
    leaps = (turn for turn, day in zip(turns, written, strict=True) if day and day[1:] == (2, 29))
    first = next((2020 - turn for turn in leaps), 2021)
    for turn, day in zip(turns, written, strict=True):
        try:
            yield date(day.year or first + turn, day.month, day.day) if day else None
        except ValueError:
            yield None
