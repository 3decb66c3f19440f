"""A drawing's table and its CSV file. Both are read off its series, so they hold what is drawn.

Curves stand side by side, with a row for each x. Squares, points that share an x, and the points
of several curves with intervals get a row each.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lifelab.figures.drawing import Axis, Drawing, Language, Series, Words, phrase, said
from lifelab.formats.spreadsheet import Cell, csv_for_excel

MOST_REPORTED_ROWS = 24
_THINNED_ROWS = 11
_ENDS = {"low": phrase("95% from", "95% 下限"), "high": phrase("95% to", "95% 上限")}
_KEY = phrase("Key", "图例")

Value = Words | float | None


class _Column(NamedTuple):
    name: str
    title: Words
    values: Sequence[Value]


def csv_of(drawing: Drawing, language: Language = "en") -> bytes:
    columns = _columns(drawing, _with_numbers(drawing))
    names = [column.name for column in columns]
    settings = {name: one for name, one in drawing["settings"].items() if name not in names}
    cells = ([_for_sheets(one, language) for one in column.values] for column in columns)
    rows = [[*row, *settings.values()] for row in zip(*cells, strict=True)]
    if not _side_by_side(drawing):
        owners = (one for one in _with_numbers(drawing) for _ in one["x"])
        for row, one in zip(rows, owners, strict=True):
            if one.get("kept"):
                row[len(names) :] = [None] * len(settings)
    return csv_for_excel([*names, *settings], rows)


def table_of(drawing: Drawing, most: int | None = MOST_REPORTED_ROWS) -> list[list[Words]]:
    """For people, with its header first.

    Categories have a row each, as far as the axis goes. Otherwise, past `most` rows, it
    has some of them, evenly spaced, or else how many squares each key has.
    """
    drawing = {**drawing, "series": [one for one in drawing["series"] if not one.get("hidden")]}
    measured = [one for one in drawing["series"] if not one.get("reference")]
    series = _with_numbers(drawing) if _side_by_side(drawing) else measured
    columns = _columns(drawing, series, measured)
    rows = list(zip(*(column.values for column in columns), strict=True))
    if "categories" in drawing["x"] and _side_by_side(drawing):
        rows = rows[: int(drawing["x"].get("most", len(rows))) + 1]
    elif most is not None and not drawing.get("every_row") and len(rows) > most:
        if any(one["style"] == "squares" for one in measured):
            counts = ([one["label"], rounded(len(one["x"]))] for one in measured)
            return [[_KEY, phrase("How many", "个数")], *counts]
        # A run's samples lie closer together in some stretches than in others.
        by_x = _side_by_side(drawing) and not drawing["x"].get("logarithmic")
        places = np.array(columns[0].values if by_x else range(len(rows)), float)
        wanted = np.linspace(places[0], places[-1], min(most, _THINNED_ROWS))
        rows = [rows[at] for at in dict.fromkeys(places.searchsorted(wanted, "right") - 1)]
    header = [column.title for column in columns]
    return [header, *([_for_people(one) for one in row] for row in rows)]


def rounded(number: float) -> str:
    """Four significant digits, but all of those before the point."""
    return f"{round(number):,}" if 1000 <= abs(number) < 2**53 else f"{number:.4g}"


def _for_people(value: Value) -> Words:
    return rounded(value) if isinstance(value, int | float) else "–" if value is None else value


def _for_sheets(value: Value, language: Language) -> Cell:
    return value if value is None or isinstance(value, int | float) else said(value, language)


def _with_numbers(drawing: Drawing) -> list[Series]:
    """Flags only ring the points of other series."""
    return [one for one in drawing["series"] if one["style"] != "flags"]


def _side_by_side(drawing: Drawing) -> bool:
    if drawing.get("point_by_point"):
        return False
    return sum(bool(list(_extras(one))) for one in drawing["series"]) < 2 and all(
        one["style"] != "squares" and len(set(one["x"])) == len(one["x"])
        for one in drawing["series"]
    )


def _columns(
    drawing: Drawing, series: list[Series], rows_of: list[Series] | None = None
) -> list[_Column]:
    x, y = drawing["x"], drawing["y"]
    if not _side_by_side(drawing):
        return _point_by_point(x, y, series)
    places = sorted({at for one in rows_of or series for at in one["x"]})
    columns = [_along(x, places)]
    for one in series:
        own = _along(y, one["y"])._replace(name=one["column"], title=one["label"])
        for column in (own, *_extras(one)):
            by_place = dict(zip(one["x"], column.values, strict=True))
            if rows_of is None or not by_place.keys().isdisjoint(places):
                columns.append(column._replace(values=[by_place.get(at) for at in places]))
    return columns


def _point_by_point(x: Axis, y: Axis, series: list[Series]) -> list[_Column]:
    columns = [
        _Column("key", _KEY, [one["label"] for one in series for _ in one["x"]]),
        _along(x, [at for one in series for at in one["x"]]),
        _along(y, [at for one in series for at in one["y"]]),
    ]
    extras = [{column.name: column for column in _extras(one)} for one in series]
    for name, title in {name: one.title for own in extras for name, one in own.items()}.items():
        values: list[Value] = []
        for one, own in zip(series, extras, strict=True):
            values += own[name].values if name in own else [None] * len(one["x"])
        columns.append(_Column(name, title, values))
    if any(one["style"] == "squares" for one in series):  # by place, and not by colour
        places = [place for one in series for place in zip(one["x"], one["y"], strict=True)]
        order = sorted(range(len(places)), key=places.__getitem__)
        return [one._replace(values=[one.values[at] for at in order]) for one in columns]
    return columns


def _along(axis: Axis, places: Sequence[float]) -> _Column:
    names = axis.get("categories")
    return _Column(
        axis["column"], axis["title"], [names[int(at)] for at in places] if names else places
    )


def _extras(series: Series) -> Iterator[_Column]:
    if "low" in series:
        yield _Column("low", _ENDS["low"], series["low"])
        yield _Column("high", _ENDS["high"], series["high"])
    for detail in series.get("details", ()):
        yield _Column(detail["column"], detail["title"], detail["values"])
