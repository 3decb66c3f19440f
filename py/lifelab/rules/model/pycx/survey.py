"""Working out a PyCX program's board from its first generations."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from lifelab.errors import Problem
from lifelab.rules.model.pycx.canvas import Image, Sketch
from lifelab.rules.model.pycx.dots import Axis, places_of
from lifelab.rules.model.pycx.tables import Path, Table, as_numbers
from lifelab.rules.model.pycx.textbook import Textbook
from lifelab.rules.model.returned import Values

MOST_STEPS = 3

_CELLS_FOR_POINTS, _MOST_CELLS_FOR_POINTS = 100, 1024
_SHORTEST_SIDE = 4
"""Of an array that is not shown. A narrower one is a list of places or a table of rules."""
_SPARE = re.compile("(^|_)(next|new(?!s)|old|prev|te?mp(?!er)|buf)|Next|New|Old")

NO_BOARD = Problem(
    "no_board",
    "This PyCX program has nothing to put on a board: observe shows no array and plots no points, "
    "and no global is an array of cells. To see its curves, make it a script: without "
    "pycxsimulator, call initialize(), then update() in a loop, then observe() and show().",
    "这个 PyCX 程序没有可以放到棋盘上的东西：observe 既没有显示数组，也没有画点，"
    "全局变量中也没有细胞数组。要看它的曲线，请改成脚本：去掉 pycxsimulator，"
    "先调用 initialize()，再循环调用 update()，最后调用 observe() 和 show()。",
)


class Frame(NamedTuple):
    """One generation, in copies."""

    arrays: dict[Path, Values]
    shown: list[tuple[Table, Values, Image]]
    places: dict[object, list[tuple[float, float]]]
    """By panel."""
    sketch: Sketch
    failure: Exception | None

    @classmethod
    def of(cls, program: Textbook) -> "Frame":
        failures = list[Exception]()
        sketch, variables = program.observed(failures.append), program.variables
        found = {path: as_numbers(value) for path, value in variables.items()}
        arrays = {path: array.copy() for path, array in found.items() if array is not None}
        shown = [
            (_table_shown(image.shown, {p: variables[p] for p in arrays}), numbers.copy(), image)
            for image in sketch.images
            if (numbers := as_numbers(image.shown)) is not None
        ]
        places: dict[object, list[tuple[float, float]]] = {}
        for marks in sketch.points:
            places.setdefault(marks.panel, []).extend(places_of(marks))
        return cls(arrays, shown, places, sketch, next(iter(failures), None))


class Plot(NamedTuple):
    """Where the points are."""

    panel: object
    across: Axis
    down: Axis


class Board(NamedTuple):
    shape: tuple[int, ...]
    tables: list[Table]
    ends: dict[str, tuple[float, float]]
    """The `vmin` and `vmax` of each table that has them."""
    colour_maps: dict[str, object]
    seen: dict[str, set[float]]
    """The least and the greatest number that each table held."""
    plot: Plot | None
    has_picture: bool
    """Whether `observe` shows something that it works out from the tables."""


def shows_a_change(frames: Sequence[Frame]) -> bool:
    """That is enough to go by, and a step in plain Python can take seconds."""
    first, last = ([numbers.tobytes() for _, numbers, _ in frames[n].shown] for n in (0, -1))
    return len(frames) > 1 and (not first or first != last)


def board_in(frames: Sequence[Frame]) -> Board:
    first = frames[0]
    steady = len({f.shown[0][1].shape[:2] if f.shown else None for f in frames}) == 1
    shown = first.shown if steady else []  # A line's history grows.
    panel = shown[0][2].panel if shown else next(iter(first.places), None)
    points = [place for frame in frames for place in frame.places.get(panel, ())]
    shape = shown[0][1].shape[:2] if shown else None
    tables = [table for table, numbers, _ in shown if table.path and numbers.shape == shape]
    if not tables and (shown or not first.places or _are_cells(points, frames)):
        tables = _unshown(frames, shape) or ([Table(())] if shown else [])
    tables = list({table.name: table for table in tables}.values())
    if not tables and not points:
        raise first.failure or NO_BOARD()
    numbers = {table: [_numbers(table, frame) for frame in frames] for table in tables}
    shape = numbers[tables[0]][0].shape[:2] if tables else None
    plot = _plot(panel, points, shape, first) if panel in first.places else None
    if not shape:
        assert plot
        shape = plot.down.cells, plot.across.cells
    return Board(
        shape,
        [table._replace(whole=_are_states(numbers[table])) for table in tables],
        {table.name: ends for table, _, image in shown if (ends := _ends(image.options))},
        {table.name: image.colour_map for table, _, image in shown},
        {t.name: {float(np.min(each)), float(np.max(each))} for t, each in numbers.items()},
        plot,
        bool(shown) and (shown[0][0] not in tables or shown[0][1].ndim > 2),
    )


def _table_shown(shown: Any, variables: dict[Path, Any]) -> Table:
    for path, kept in variables.items():
        if kept is shown:
            return Table(path)
    for path, kept in variables.items() if isinstance(shown, np.ndarray) else ():
        if isinstance(kept, np.ndarray) and kept.T.__array_interface__ == shown.__array_interface__:
            return Table(path, turned=True)
    return Table(())


def _unshown(frames: Sequence[Frame], shape: tuple[int, ...] | None) -> list[Table]:
    """Without spares such as `nextconfig`. Those that change come first."""
    first, last = frames[0].arrays, frames[-1].arrays
    steady = [
        p for p in first if all(np.shape(f.arrays.get(p, ())) == first[p].shape for f in frames)
    ]
    steady = [path for path in steady if not _SPARE.search(path[-1])] or steady
    changing = [path for path in steady if not np.array_equal(first[path], last[path])]
    ranked = sorted(steady, key=lambda path: (-first[path].ndim, path not in changing))
    boards = [
        first[path].shape
        for path in ranked
        if min(first[path].shape) >= _SHORTEST_SIDE
        and (first[path].ndim == 2 or (first[path].ndim == 1 and path in changing))
    ]
    shape = shape or next(iter(boards), None)
    return [Table(path) for path in ranked if first[path].shape == shape]


def _are_cells(points: Sequence[tuple[float, float]], frames: Sequence[Frame]) -> bool:
    """Whether the points lie on one of the arrays, which is then their ground."""
    tables = _unshown(frames, None)
    shape = frames[0].arrays[tables[0].path].shape if tables else ()
    on_it = len(shape) == 2 and all(0 <= x < shape[1] and 0 <= y < shape[0] for x, y in points)
    return on_it and all(x % 1 == y % 1 == 0 for x, y in points)


def _numbers(table: Table, frame: Frame) -> Values:
    return table.numbers(frame.arrays[table.path]) if table.path else frame.shown[0][1]


def _are_states(arrays: list[Values]) -> bool:
    """`zeros` makes floats, also for states. One that is all alike so far may be an empty field."""
    numbers = np.array(arrays)
    if numbers.dtype.kind != "f":
        return numbers.ndim <= 3
    whole = numbers.ndim <= 3 and np.array_equal(numbers, numbers.clip(-256, 256).round())
    return bool(whole and numbers.min() < numbers.max())


def _ends(options: dict[str, Any]) -> tuple[float, float] | None:
    least, most = options.get("vmin"), options.get("vmax")
    return None if least is None or most is None or least >= most else (least, most)


def _plot(
    panel: object, points: list[tuple[float, float]], shape: tuple[int, ...] | None, first: Frame
) -> Plot:
    if shape:
        rows, columns = shape
        extent = first.shown[0][2].options.get("extent") if first.shown else None
        if extent is None:
            return Plot(panel, Axis(-0.5, columns - 0.5, columns), Axis(-0.5, rows - 0.5, rows))
        left, right, bottom, top = extent
        lower = first.shown[0][2].options.get("origin") == "lower"
        down = Axis(bottom, top, rows) if lower else Axis(top, bottom, rows)
        return Plot(panel, Axis(left, right, columns), down)
    places = np.array(points)
    limits = [first.sketch.limits.get((panel, axis)) for axis in "xy"]
    ends = [sorted(given or _room_for(places[:, n])) for n, given in enumerate(map(_pair, limits))]
    longest = max(most - least for least, most in ends)
    if np.array_equal(places, places.round()) and 1 < longest < _MOST_CELLS_FOR_POINTS:
        ends = [[np.ceil(least) - 0.5, np.floor(most) + 0.5] for least, most in ends]
        across, down = (Axis(least, most, round(most - least)) for least, most in ends)
    else:
        scale = _CELLS_FOR_POINTS / longest
        across, down = (Axis(a, b, max(1, round((b - a) * scale))) for a, b in ends)
    return Plot(panel, across, down)


def _pair(limits: Sequence[float] | None) -> list[float]:
    return [] if limits is None or None in list(limits) else [*map(float, limits)]


def _room_for(places: Values) -> list[float]:
    """With no limits from the program: the unit square, or their span with room to spread."""
    least, most = float(np.nanmin(places)), float(np.nanmax(places))
    if 0 <= least < most <= 1 and (places % 1).any():
        return [0, 1]
    margin = max(most - least, 20) / 2
    return [least - margin, most + margin]
