"""Checks that a figure's showings agree. They read the CSV and the table as a reader would."""

import csv
import io
import json
from collections import Counter
from collections.abc import Callable
from typing import Any

import pytest

from lifelab.app.rpc.dispatch import Dispatcher

Json = dict[str, Any]


def check_figure(figure: Json, drawing: Json, reopen: Callable[[str, Json], Json]) -> None:
    """`reopen` gets a link's run file and the figure in it, and draws that on a fresh page."""
    check_drawing(drawing)
    page = Dispatcher()
    text = page.call("sharing.unpack", {"code": page.call("figures.link", {"figure": figure})})
    assert reopen(text, json.loads(text)["settings"]["show"]["figure"]) == drawing


def check_drawing(drawing: Json) -> None:
    """The CSV holds the drawn points and no others, and the report's table is true to both."""
    page, series = Dispatcher(), drawing["series"]
    for language in ("en", "zh"):
        keys = [_said(one["label"], language) for one in series]
        assert len(set(keys)) == len(keys)
        for axis in "xy":
            names = [_said(name, language) for name in drawing[axis].get("categories", ())]
            assert len(set(names)) == len(names)
    file = page.call("figures.csv", {"drawing": drawing, "language": "en"})
    header, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert len(set(header)) == len(header)
    x, y = drawing["x"], drawing["y"]
    flags = [one for one in series if one["style"] == "flags"]
    series = [one for one in series if one not in flags]
    drawn = Counter(
        (_said(one["label"]), _on(x, across), _on(y, up))
        for one in series
        for across, up in zip(one["x"], one["y"], strict=True)
    )
    for one in flags:
        ringed = {(_on(x, at), _on(y, up)) for at, up in zip(one["x"], one["y"], strict=True)}
        assert ringed <= {point[1:] for point in drawn}
    if header[0] == "key":
        listed = [(_text(row[0]), _read(x, row[1]), _read(y, row[2])) for row in rows]
    else:
        listed = [
            (_said(one["label"]), _read(x, row[0]), _read(y, cell))
            for one in series
            for row in rows
            if (cell := row[header.index(one["column"])])
        ]
    assert Counter(listed) == drawn
    _check_table(page.call("figures.numbers", {"drawing": drawing}), drawing, list(drawn))


def _check_table(table: list[list[Any]], drawing: Json, points: list[tuple[str, Any, Any]]) -> None:
    header, *rows = ([_said(cell) for cell in row] for row in table)
    shown = [one for one in drawing["series"] if not one.get("hidden")]
    assert not {_said(one["label"]) for one in drawing["series"] if one not in shown} & {
        *header[1:]
    }
    measured = {_said(one["label"]): one for one in shown if not one.get("reference")}
    assert bool(rows) == any(one["x"] for one in measured.values())
    if header == ["Key", "How many"]:
        assert rows == [[key, f"{len(one['x']):,}"] for key, one in measured.items()]
        return
    if header[0] == "Key":
        cells = [tuple(row[:3]) for row in rows]
    else:
        keys = [key for key, one in measured.items() if one["x"]]
        cells = [(key, row[0], row[header.index(key, 1)]) for key in keys for row in rows]
    for key, across, up in cells:
        there = [y for label, x, y in points if label == key and _shows(across, x)]
        assert any(_shows(up, y) for y in there) if up != "–" else not there


def _shows(cell: str, value: str | float) -> bool:
    if isinstance(value, str):
        return cell == value
    return bool(float(cell.replace(",", "")) == pytest.approx(value, rel=5e-4))


def _said(words: Any, language: str = "en") -> str:
    return str(words[language] if isinstance(words, dict) else words)


def _text(cell: str) -> str:
    return cell.removeprefix("'")  # which keeps a spreadsheet from running it


def _on(axis: Json, at: float) -> str | float:
    return _said(axis["categories"][int(at)]) if "categories" in axis else float(at)


def _read(axis: Json, cell: str) -> str | float:
    return _text(cell) if "categories" in axis else float(cell)
