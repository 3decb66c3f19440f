"""Runs a script under the page's stand-ins, and under the real matplotlib and SciPy."""

import io
import json
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass, field
from typing import Any
from unittest.mock import patch

import numpy as np

from lifelab import standins
from lifelab.figures.plots.drawing import plot_drawing
from lifelab.figures.plots.pictures import cells_of
from lifelab.work import finish

Json = dict[str, Any]


@dataclass
class Ran:
    names: Json = field(default_factory=lambda: {"__name__": "__main__"})
    printed: str = ""
    sent: list[Any] = field(default_factory=list)
    """The stand-in's values, as the page gets them."""
    notes: list[Json] = field(default_factory=list)
    plotted: list[list[Json]] = field(default_factory=list)
    """For each figure, what each of its subplots holds."""


@contextmanager
def standing_in() -> Iterator[None]:
    """Within this, `import matplotlib` and `import scipy` give what they give in the page."""

    def taken_out() -> Json:
        names = [name for name in sys.modules if name.partition(".")[0] in standins.PACKAGES]
        return {name: sys.modules.pop(name) for name in names}

    real = taken_out()
    try:
        with patch.object(sys, "meta_path", [*sys.meta_path]):
            standins.install()
            yield
    finally:
        taken_out()
        sys.modules.update(real)


def with_standins(source: str, **names: Any) -> Ran:
    ran = Ran()
    with standing_in(), standins.plotting(ran.sent.append, ran.notes.append):
        _run(source, names, ran)
    ran.sent = json.loads(json.dumps(ran.sent, allow_nan=False))
    for plot in (one["plot"] for one in ran.sent if not one["again"]):
        finish(plot_drawing(plot, ""))
        ran.plotted.append([*map(_our_panel, plot["panels"])])
    return ran


def with_real(source: str, **names: Any) -> Ran:
    """Nothing is saved. A figure counts when it is shown, when it is saved, and at the end."""
    import matplotlib

    matplotlib.use("agg")
    from matplotlib import pyplot

    ran, seen = Ran(), {}

    def take(figure: Any, *arguments: Any, **options: Any) -> None:
        panels = [_real_panel(one) for one in figure.axes if not hasattr(one, "_colorbar")]
        if panels and seen.get(figure) != repr(panels):
            seen[figure] = repr(panels)
            ran.plotted.append(panels)

    def show() -> None:
        for number in pyplot.get_fignums():
            take(pyplot.figure(number))
        pyplot.close("all")

    with (
        matplotlib.rc_context(),
        warnings.catch_warnings(action="ignore"),
        patch.object(pyplot, "show", show),
        patch.object(pyplot.Figure, "savefig", take),
        patch.object(pyplot.Figure, "tight_layout"),
    ):
        try:
            _run(source, names, ran)
        finally:
            show()
    return ran


def check_same_plots(source: str, **names: Any) -> tuple[Ran, Ran]:
    """Both must plot the same data under the same labels and limits. Gives ours, then the real."""
    ours, real = with_standins(source, **names), with_real(source, **names)
    assert_alike(ours.plotted, real.plotted, "figures")
    return ours, real


def assert_alike(ours: Any, real: Any, path: str = "") -> None:
    if isinstance(real, dict):
        for name in real:
            assert_alike(ours[name], real[name], f"{path}.{name}")
    elif isinstance(real, list):
        assert len(ours) == len(real), f"{path}: {ours} != {real}"
        for index, pair in enumerate(zip(ours, real, strict=True)):
            assert_alike(*pair, f"{path}[{index}]")
    elif isinstance(real, np.ndarray):
        np.testing.assert_allclose(ours, real, 1e-9, 1e-12, err_msg=path, strict=True)
    else:
        assert ours == real, f"{path}: {ours!r} != {real!r}"


def _run(source: str, names: Json, ran: Ran) -> None:
    ran.names |= names
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(source, "script.py", "exec"), ran.names)
    ran.printed = printed.getvalue()


def _numbers(values: Any) -> Any:
    return np.ma.masked_invalid(np.ma.asarray(values, float)).filled(np.nan)


def _points(x: Any, y: Any) -> Any:
    return np.column_stack([np.array(x, float), np.array(y, float)])


def _corners(points: Any) -> Any:
    """Of an area or of some strokes, in no order."""
    points = np.reshape(points, (-1, 2))
    return np.unique(points[np.isfinite(points).all(axis=1)].round(9), axis=0)


def _our_panel(panel: Json) -> Json:
    found: Json = {name: [] for name in ("lines", "dots", "pictures", "texts")}
    corners = [np.empty((0, 2))]
    for layer in panel["layers"]:
        at = {name: np.array(values, float) for name, values in layer["columns"].items()}
        x, y, kind = at["x"], at["y"], layer["kind"]
        bounds = (layer.get("shading") or {}).get("bounds")
        scale = bounds and _numbers([bounds[0], bounds[-1]])
        if kind == "line":
            found["lines"].append({"points": _points(x, y), "colour": layer["pen"]["colour"]})
        elif kind == "dots":
            found["dots"].append({"points": _points(x, y), "c": at.get("value"), "scale": scale})
        elif kind == "picture":
            cells = _numbers(cells_of(layer))
            found["pictures"].append({"cells": cells, "edges": _points(x, y), "scale": scale})
        elif kind == "text":
            found["texts"].append(layer["label"])
        elif kind == "band" and not layer["relative"]:
            corners += [_points(x, y), _points(x, at["y_base"] + 0 * y)]
        elif kind == "bars":
            along, up = "xy" if "x_from" in at else "yx"
            top, order = at[f"{up}_base"] + at[up], 1 if up == "y" else -1
            for side in (at[f"{along}_from"], at[f"{along}_to"]):
                corners += [_points(*(side, level)[::order]) for level in (top - at[up], top)]
            x, y = ((at[f"{along}_from"] + at[f"{along}_to"]) / 2, top)[::order]
        corners += [_points(at[end], y) for end in ("x_low", "x_high") if end in at]
        corners += [_points(x, at[end]) for end in ("y_low", "y_high") if end in at]
    for name in "xy":
        axis = panel[name]
        found[name] = {**axis, "ends": _numbers(axis["ends"]), "log": bool(axis["base"])}
    bar = panel["colour_bar"]
    return found | {
        "corners": _corners(np.vstack(corners)),
        "title": panel["title"],
        "legend": [key["label"] for key in panel["keys"]],
        "colour_bar": bar and bar["axis"]["title"],
    }


def _real_panel(axes: Any) -> Json:
    from matplotlib.collections import PathCollection
    from matplotlib.colors import to_hex, to_rgba
    from matplotlib.container import ErrorbarContainer

    bars = [one for one in axes.containers if isinstance(one, ErrorbarContainer)]
    caps = [cap for one in bars for cap in one.lines[1]]
    found: Json = {"lines": [], "dots": [], "pictures": [], "colour_bar": None}
    corners = [np.empty((0, 2))]
    for line in axes.lines:
        colour = to_hex(to_rgba(line.get_color(), line.get_alpha()), keep_alpha=True)
        found["lines"] += [{"points": _numbers(line.get_xydata()), "colour": colour}] * (
            line not in caps
        )
    for one in (*axes.collections, *axes.images):
        values = None if one.get_array() is None else _numbers(one.get_array())
        scale = None if values is None or values.ndim == 3 else _numbers(one.get_clim())
        if isinstance(one, PathCollection):
            found["dots"].append(
                {"points": _numbers(one.get_offsets()), "c": values, "scale": scale}
            )
        elif one in axes.images:
            left, right, *ends = one.get_extent()
            edges = _points([left, right], ends[:: -1 if one.origin == "upper" else 1])
            if values.ndim == 3 and one.get_array().dtype.kind == "f":
                values = np.floor(values * 255)
            found["pictures"].append({"cells": values, "edges": edges, "scale": scale})
        else:
            corners += [path.vertices for path in one.get_paths()]
        if one.colorbar:
            found["colour_bar"] = one.colorbar.ax.get_ylabel() or one.colorbar.ax.get_xlabel()
    for one in axes.patches:
        if one.get_data_transform() is axes.transData:
            corners.append(one.get_patch_transform().transform(one.get_path().vertices))
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        found[name] = {
            "title": axis.get_label_text(),
            "log": axis.get_scale() == "log",
            "categories": list(getattr(axis.get_units(), "_mapping", ())),
        }
        found[name]["ends"] = _numbers(getattr(axes, f"get_{name}lim")())
    legend = axes.get_legend()
    return found | {
        "corners": _corners(np.vstack(corners)),
        "texts": [text.get_text() for text in axes.texts],
        "title": axes.get_title(),
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
    }
