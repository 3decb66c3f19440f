"""A table as observations: which column, against which curve, and at which generations.

Whatever the user has not chosen is guessed, and each guess is put into words.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from math import floor, isfinite

from lifelab.engine.measure import Measure
from lifelab.errors import LifeError, Phrase, Problem
from lifelab.experiments.observations import (
    LAST_GENERATION,
    NO_TIME,
    POPULATION,
    Choice,
    Observations,
    curve_title,
    observations_from,
)
from lifelab.fields import real, whole
from lifelab.formats.maps.table import read_table
from lifelab.formats.maps.times import Times, Unit, times_in, unit_named

UNITS: dict[Unit | None, Phrase] = {
    "generation": {"en": "step", "zh": "步"},
    "day": {"en": "day", "zh": "天"},
    "week": {"en": "week", "zh": "周"},
    "month": {"en": "month", "zh": "月"},
    "year": {"en": "year", "zh": "年"},
    "unit": {"en": "unit of time", "zh": "单位时间"},
    None: {"en": "row", "zh": "行"},
}
_LEAST_PACE = 0.00001
_LATEST_START = 1000
"""A count that begins later is of years, or is a spreadsheet's number for a date."""

NO_OBSERVATIONS = Problem(
    "no_observations",
    "“{file}” has no column of numbers to compare with a curve.",
    "“{file}”里没有可与曲线比较的数值列。",
)
NO_SUCH_COLUMN = Problem(
    "no_such_column",
    "“{file}” has no column “{name}” to use here. It has: {columns}.",
    "“{file}”里没有可用的“{name}”列。它有：{columns}。",
)
BAD_PACE = Problem(
    "bad_pace",
    "The generations to a unit of time must be a number above 0, such as 7 or 0.5, not “{text}”.",
    "每单位时间的代数必须是大于 0 的数，例如 7 或 0.5，而不是“{text}”。",
)
PAIRED = Problem(
    "guessed_pair",
    "“{column}” is compared with “{curve}”. That is a guess, since their names differ.",
    "“{column}”与“{curve}”相比较。两者名称不同，所以这只是猜测。",
)
TIMED = Problem(
    "guessed_times",
    "{earliest} is generation {first:,}, and each {unit} is {pace}.",
    "{earliest}对应第 {first:,} 代，每{unit}是 {pace}。",
)
DATE_ORDER = Problem("guessed_dates", "Dates are read as {order}.", "日期按{order}的顺序读取。")
UNTIMED = Problem(
    "rows_without_time",
    "Rows without a time are left out: {count:,}, the first at line {line:,}.",
    "没有时间的行已略去：共 {count:,} 行，第一处在第 {line:,} 行。",
)
_FIRST_ROW: Phrase = {"en": "The first row", "zh": "第一行"}
_ORDERS: dict[bool, Phrase] = {
    True: {"en": "day, then month", "zh": "先日后月"},
    False: {"en": "month, then day", "zh": "先月后日"},
}


class ObservedTable:
    def __init__(self, file: str, data: bytes) -> None:
        self.file, self._table = file, read_table(data)
        self._places: dict[str, int] = {}
        for at in range(self._table.width):
            name = "".join(self._table.header[at : at + 1]).strip()
            taken = name in (*self._places, NO_TIME)
            self._places[f"{name} #{at + 1}".strip() if taken or not name else name] = at
        self._numeric = [name for name in self._places if self._has_numbers(name)]
        self._numeric.sort(key=lambda name: bool(unit_named(name)))
        if not self._numeric or (len(self.times) == 1 and unit_named(self._numeric[0])):
            raise NO_OBSERVATIONS(file=file)

    @cached_property
    def times(self) -> dict[str, Times]:
        """The columns that could be the time."""
        found = {name: times_in(self._cells(name), name) for name in (*self._parted, *self._places)}
        return {name: times for name, times in found.items() if times}

    @cached_property
    def _parted(self) -> dict[str, list[str]]:
        """A date in columns of its own for year, month and perhaps day, under one name."""
        named = {unit_named(name): name for name in self._places}
        parts = [named[unit] for unit in ("year", "month", "day") if unit in named]
        return {"-".join(parts): parts} if {"year", "month"} <= named.keys() else {}

    def columns(self, time: str) -> list[str]:
        """Those of numbers, besides the time."""
        return [name for name in self._numeric if name != time]

    def completed(self, given: Choice, curves: Mapping[str, Measure], start: int = 0) -> Choice:
        """With a guess for all that is not given. The run has these curves, and that `start`."""
        time = given.get("time") or self._likely_time()
        if time != NO_TIME:
            self._check(time, "time", list(self.times))
        if not (columns := self.columns(time)):
            raise NO_OBSERVATIONS(file=self.file)
        if column := given.get("column"):
            self._check(column, "column", columns)
        column, curve = _pair([column] if column else columns, curves, given.get("curve"))
        times = self.times.get(time)
        pace = given.get("pace", "").strip() or str(_likely_pace(times))
        first = given.get("first", "").strip() or str(_likely_first(times, pace, start))
        timing = {"time": time, "first": first, "pace": pace}
        return {"file": self.file, "column": column, "curve": curve, **timing}

    def observations(self, choice: Choice) -> Observations:
        """For a choice that is `completed`."""
        first, pace = whole(choice["first"], "first", 0), _pace(choice["pace"])
        times = self._times(choice)
        earliest = min(time for time in times if time is not None)
        values = self._table.column(self._places[choice["column"]])
        assert values is not None
        known = [
            (first + floor((time - earliest) * pace + 0.5), value)
            for time, value in zip(times, values.tolist(), strict=True)
            if time is not None and isfinite(value)
        ]
        return observations_from(
            {
                "generations": [generation for generation, _ in known],
                "values": [value for _, value in known],
                "curve": choice["curve"],
                "name": f"{self.file}: {choice['column']}",
                "choice": choice,
            }
        )

    def unit(self, choice: Choice) -> Phrase:
        times = self.times.get(choice["time"])
        return UNITS[times.unit if times else None]

    def guesses(self, given: Choice, choice: Choice, plain_too: bool = True) -> list[LifeError]:
        """How the table was read. It is plain if the times are the generations, or were placed."""
        found = list(self._table.notices)
        sure = given.get("curve") and (given.get("column") or not self.columns(choice["time"])[1:])
        if not sure and not _alike(choice["column"], choice["curve"]):
            curve = {"en": choice["curve"], "zh": curve_title(choice["curve"])["zh"]}
            found.append(PAIRED(column=choice["column"], curve=curve))
        earliest, times, pace = _FIRST_ROW, self.times.get(choice["time"]), _pace(choice["pace"])
        if times:
            rows = list(
                zip(times.values, self._cells(choice["time"]), self._table.lines, strict=True)
            )
            text = min((time, cell) for time, cell, _ in rows if time is not None)[1].strip()
            text = text if times.dated or not text[0].isdigit() else f"{choice['time']} {text}"
            earliest = {"en": f"“{text}”", "zh": f"“{text}”"}
            if times.day_first is not None:
                found.append(DATE_ORDER(order=_ORDERS[times.day_first]))
            if lines := [line for time, _, line in rows if time is None]:
                found.append(UNTIMED(count=len(lines), line=lines[0]))
        length = {"en": f"{pace:g} generation{'s' * (pace != 1)}", "zh": f"{pace:g} 代"}
        first = whole(choice["first"], "first")
        same = times and pace == 1 and first == min(t for t in times.values if t is not None)
        timed = TIMED(earliest=earliest, first=first, unit=self.unit(choice), pace=length)
        return [timed, *found] if plain_too or not (same or given.get("first")) else found

    def _cells(self, name: str) -> list[str]:
        if parts := self._parted.get(name):
            return list(map("-".join, zip(*map(self._cells, parts), strict=True)))
        at = self._places[name]
        return ["".join(row[at : at + 1]) for row in self._table.rows]

    def _times(self, choice: Choice) -> Sequence[float | None]:
        times = self.times.get(choice["time"])
        return times.values if times else range(len(self._table.rows))

    def _has_numbers(self, name: str) -> bool:
        if (times := self.times.get(name)) and times.dated:
            return False
        try:
            values = self._table.column(self._places[name])
        except LifeError:  # A slip, which is named when this column is chosen.
            return True
        return values is not None and any(map(isfinite, values))

    def _likely_time(self) -> str:
        """Dates, or a column with such a heading, or else a first column that counts evenly."""
        usable = {name: one for name, one in self.times.items() if self.columns(name)}
        named = [name for name, one in usable.items() if one.dated or unit_named(name)]
        worded = [name for name in usable if name not in self._numeric]
        first = next(iter(self._places))
        counting = [first] if first in usable and _counts(usable[first].values) else []
        # Of a year, a month and a date, it is the one that tells the most rows apart.
        named.sort(key=lambda name: -len(set(usable[name].values)))
        return next(iter(named + counting + worded), NO_TIME)

    def _check(self, name: str, field: str, known: list[str]) -> None:
        if name not in known:
            raise NO_SUCH_COLUMN(field=field, file=self.file, name=name, columns=", ".join(known))


def _counts(values: Sequence[float | None]) -> bool:
    """Whether they rise, mostly by the same step."""
    gaps = [round(b - a, 9) for a, b in pairwise(one for one in values if one is not None)]
    return bool(gaps) and min(gaps) > 0 and 2 * gaps.count(min(gaps)) > len(gaps)


def _pair(columns: list[str], curves: Mapping[str, Measure], curve: str | None) -> tuple[str, str]:
    """The first two of one name. Failing that, what a model returns is what it was written for."""
    names = [curve] if curve else list(curves)
    pairs = ((column, name) for column in columns for name in names if _alike(column, name))
    returned = (name for name, one in curves.items() if not one.colour)
    return next(pairs, (columns[0], curve or next(returned, POPULATION)))


def _alike(column: str, curve: str) -> bool:
    def plain(name: str) -> str:
        return re.sub(r"[(（].*|[\s_-]|人?数量?$", "", name.lower())

    return plain(column) in (plain(curve), plain(curve_title(curve)["zh"]))


def _pace(text: str) -> float:
    try:
        return real(text, "pace", _LEAST_PACE, LAST_GENERATION)
    except LifeError as error:
        raise BAD_PACE(field="pace", text=text) from error


def _likely_pace(times: Times | None) -> int:
    """1, unless that would put most neighbouring times on one generation."""
    known = sorted({one for one in times.values if one is not None}) if times else []
    gaps = sorted(later - earlier for earlier, later in pairwise(known)) or [1]
    return max(round(1 / gaps[len(gaps) // 2]), 1)


def _likely_first(times: Times | None, pace: str, start: int) -> int:
    """Day 3 is generation 3, but dates and bare rows begin at the start."""
    with suppress(LifeError):  # A bad pace is refused when it is used.
        if times and not times.dated:
            earliest = min(one for one in times.values if one is not None)
            if times.unit == "generation" and earliest >= start:
                return round(earliest * _pace(pace))
            if 0 <= earliest < _LATEST_START:
                return start + round(earliest * _pace(pace))
    return start
