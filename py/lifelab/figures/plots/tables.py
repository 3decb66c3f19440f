"""The tables of a plot with pictures. Their cells are too many to be series."""

import csv
import io
from collections.abc import Iterator
from typing import Any, TypeGuard

import numpy as np

from lifelab.figures.drawing import Drawing, Language, Words, phrase
from lifelab.figures.plots.drawing import PlotDrawing
from lifelab.figures.plots.pictures import Array, cells_of, middles_of
from lifelab.figures.plots.value import PlotLayer
from lifelab.figures.tables import MOST_REPORTED_ROWS, csv_of, rounded
from lifelab.formats.spreadsheet import csv_lines
from lifelab.work import Work


def has_pictures(drawing: Drawing) -> TypeGuard[PlotDrawing]:
    return bool(drawing.get("picture_keys"))


def csv_with_pictures(drawing: PlotDrawing, language: Language) -> Work[bytes]:
    """A row for each point of the series, and then one for each cell."""
    long: PlotDrawing = {**drawing, "point_by_point": True, "settings": {}}
    header, *rows = csv.reader(io.StringIO(csv_of(long, language).decode("utf-8-sig")))
    more = ["value"] * ("value" not in header)
    header += more
    file = io.StringIO()
    csv.writer(file).writerows([header, *(row + [""] * len(more) for row in rows)])
    before, after = header.index("value") - 2, len(header) - 1 - header.index("value")
    for key, layer in _pictures(drawing):
        start, end = _spelt([key])[0] + ",", "," * after + "\r\n"
        xs, ys = (_spelt(middles_of(layer, axis).round(12).tolist()) for axis in "xy")
        for number, (y, row) in enumerate(zip(ys, cells_of(layer), strict=True)):
            places = (f"{x},{y}" if header[1] == "x" else f"{y},{x}" for x in xs)
            cells = zip(places, _texts(row), strict=True)
            file.write("".join(f"{start}{at}{',' * before}{text}{end}" for at, text in cells))
            yield number / len(ys)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def table_of_pictures(drawing: PlotDrawing) -> list[list[Words]]:
    """How many cells have each value, or the range of their values if those are many."""
    rows: list[list[Words]] = []
    for key, layer in _pictures(drawing):
        cells = cells_of(layer)
        if cells.ndim == 3:
            rows.append([key, "RGB", rounded(cells[..., 0].size)])
            continue
        values, counts = np.unique(cells[np.isfinite(cells)], return_counts=True)
        if len(values) * len(drawing["picture_keys"]) <= MOST_REPORTED_ROWS:
            pairs = zip(values.tolist(), counts.tolist(), strict=True)
            rows += [[key, rounded(value), rounded(count)] for value, count in pairs]
        elif len(values):
            span = f"{rounded(values[0].item())} … {rounded(values[-1].item())}"
            rows.append([key, span, rounded(int(counts.sum()))])
    return [[phrase("Key", "图例"), phrase("Value", "数值"), phrase("Cells", "格数")], *rows]


def _pictures(drawing: PlotDrawing) -> Iterator[tuple[str, PlotLayer]]:
    layers = (one for panel in drawing["panels"] for one in panel["layers"] if "cells" in one)
    return zip(drawing["picture_keys"], layers, strict=True)


def _spelt(cells: list[Any]) -> list[str]:
    return [line.removesuffix("\r\n") for line in csv_lines([""], ([one] for one in cells))][1:]


def _texts(row: Array) -> list[str]:
    if row.ndim == 2:
        return [f"#{colour.tobytes().hex()}" for colour in row.astype(np.uint8)]
    return [repr(value) if value - value == 0 else "" for value in row.tolist()]
