"""Whether a value is a plot, and one small enough to draw."""

import math
import re
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from lifelab.errors import Problem
from lifelab.figures.plots.value import (
    COLUMNS,
    VERSION,
    Plot,
    PlotAxis,
    PlotLayer,
    PlotPanel,
    Shading,
)
from lifelab.runs.run_file import NEWER
from lifelab.work import Work

MOST_PANELS, MOST_LAYERS, MOST_POINTS, MOST_CELLS = 256, 5000, 110_000, 2**20
_LONGEST_LIST, _LARGEST = 110_000, 1.7e308

DAMAGED = Problem(
    "plot_damaged",
    "This plot cannot be drawn: its “{part}” is damaged or too large.",
    "无法画出这幅图：它的“{part}”已损坏或过大。",
)


def checking(value: Any) -> Work[Plot]:
    """With only the parts that a plot has."""
    version = value.get("version") if isinstance(value, dict) else None
    if type(version) is int and version > VERSION:
        raise NEWER(version=version)
    plot: Plot = _apart_from("panels", value, Plot, MOST_PANELS)
    _require(min(plot["size"]) > 0, "size")
    layers = list[PlotLayer]()
    for number, given in enumerate(value["panels"]):
        panel: PlotPanel = _apart_from("layers", given, PlotPanel, MOST_LAYERS - len(layers))
        _check_panel(panel)
        for layer in given["layers"]:
            panel["layers"].append(_conformed(layer, PlotLayer, "layers"))
            _check_layer(panel["layers"][-1])
            yield number / len(value["panels"])
        plot["panels"].append(panel)
        layers += panel["layers"]
    _require(sum(len(layer["columns"]["x"]) for layer in layers) <= MOST_POINTS, "points")
    kept = (kept_shape(layer)[:2] for layer in layers if "cells" in layer)
    _require(sum(map(math.prod, kept)) <= MOST_CELLS, "cells")
    return plot


def kept_shape(layer: PlotLayer) -> list[int]:
    shape, every = layer["cells"]["shape"], layer["cells"]["every"]
    return [-(-side // every) for side in shape[:2]] + shape[2:]


def _require(holds: object, part: str) -> None:
    if not holds:
        raise DAMAGED(part=part)


def _apart_from(part: str, value: Any, hint: Any, most: int) -> Any:
    """Conformed, with that list left empty."""
    items = value.get(part) if isinstance(value, dict) else None
    _require(isinstance(items, list) and len(items) <= most, part)
    return _conformed({**value, part: []}, hint, part)


def _check_panel(panel: PlotPanel) -> None:
    place, aspect = panel["place"], panel["aspect"]
    _require(min(place) >= 0 and max(place) <= 1 and min(place[2:]) > 1e-4, "place")
    _require(aspect is None or aspect > 0, "aspect")
    _check_axis(panel["x"])
    _check_axis(panel["y"])
    if bar := panel["colour_bar"]:
        _check_axis(bar["axis"])
        _check_shading(bar["shading"])


def _check_axis(axis: PlotAxis) -> None:
    (first, last), base = axis["ends"], axis["base"]
    _require(0 < abs(last - first) < math.inf, "limits")
    _require(base is None or (base > 1.01 and min(first, last) > 0), "scale")
    labels = axis["tick_labels"]
    _require(not labels or len(labels) == len(axis["ticks"] or ()), "ticks")


def _check_shading(shading: Shading) -> None:
    bounds, count = shading["bounds"], len(shading["colours"])
    _require(count and len(bounds) in (2, count + 1) and bounds == sorted(bounds), "colour map")
    _require(math.isfinite(bounds[-1] - bounds[0]), "vmax")
    _require(bounds[0] > 0 or not shading["logarithmic"], "vmin")


def _check_layer(layer: PlotLayer) -> None:
    columns, kind = layer["columns"], layer["kind"]
    lengths = {*map(len, columns.values())}
    _require({"x", "y"} <= {*columns} <= {*COLUMNS} and len(lengths) == 1, "columns")
    _require("colours" not in layer or {len(layer["colours"])} == lengths, "colours")
    if shading := layer.get("shading"):
        _check_shading(shading)
        _require("value" in columns or kind == "picture", "value")
    if kind == "bars":
        needed = ({"x_from", "x_to", "y_base"}, {"y_from", "y_to", "x_base"})
        _require(any(names <= {*columns} for names in needed), "bars")
    _require(kind != "band" or "y_base" in columns, "band")
    _require(("cells" in layer) == (kind == "picture"), "cells")
    if cells := layer.get("cells"):
        shape, edges = cells["shape"], columns["x"] + columns["y"]
        _require(len(shape) > 1 and min(*shape, cells["every"]) > 0, "shape")
        _require(shape[2:] in ([3], [4]) or (shading and not shape[2:]), "shape")
        _require(len(edges) == 4 and None not in edges, "extent")


@cache
def _fields(kind: Any) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


def _conformed(value: Any, hint: Any, part: str) -> Any:
    """The value, if it is of the type that is declared for it."""
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return None if value is None and NoneType in parts else _conformed(value, parts[0], part)
    if kind is NotRequired:
        return _conformed(value, parts[0], part)
    if is_typeddict(kind):
        _require(isinstance(value, dict), part)
        names = (name for name in _fields(kind) if name in value or name in kind.__required_keys__)
        return {name: _conformed(value.get(name), _fields(kind)[name], name) for name in names}
    if kind is dict:
        _require(isinstance(value, dict), part)
        return {name: _conformed(one, parts[1], part) for name, one in value.items()}
    if kind in (list, tuple):
        _require(isinstance(value, list) and len(value) <= _LONGEST_LIST, part)
        if parts == (float | None,):  # The points, which are many.
            _require({*map(type, value)} <= {int, float, NoneType}, part)
            _require(all(-_LARGEST < one < _LARGEST for one in value if one), part)
            return value
        hints = parts * len(value) if kind is list else parts
        _require(len(hints) == len(value), part)
        return [_conformed(one, own, part) for one, own in zip(value, hints, strict=True)]
    if kind is Literal:
        _require(value in parts, part)
    elif kind is Annotated:
        _require(isinstance(value, str) and re.fullmatch(parts[1], value), part)
    else:
        _require(_is_number(value) if kind in (int, float) else type(value) is kind, part)
        _require(kind is not int or (type(value) is int and abs(value) < 2**53), part)
    return value


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _LARGEST
