"""A plot's subplots as the painter takes them: with ticks, plain words, and colours for numbers."""

from typing import NotRequired, TypedDict, cast

import numpy as np

from lifelab.figures.plots.checking import kept_shape
from lifelab.figures.plots.mathtext import plain_text
from lifelab.figures.plots.pictures import pixels_of, shaded
from lifelab.figures.plots.ticks import Tick, ticks_of
from lifelab.figures.plots.value import ColourBar, PlotAxis, PlotKey, PlotLayer, PlotPanel
from lifelab.work import Work

MOST_KEYS = 30


class PaintedAxis(TypedDict):
    title: str
    ends: tuple[float, float]
    logarithmic: bool
    ticks: list[Tick]
    named: bool
    """Its labels are names, so they are turned before any is left out."""


class Bitmap(TypedDict):
    width: int
    height: int
    pixels: bytes


class PaintedLayer(PlotLayer):
    bitmap: NotRequired[Bitmap]


class PaintedBar(TypedDict):
    colours: list[str]
    """From the bottom up, each as tall as the next."""
    axis: PaintedAxis


class PaintedPanel(TypedDict):
    place: tuple[float, float, float, float]
    title: str
    x: PaintedAxis
    y: PaintedAxis
    layers: list[PaintedLayer]
    keys: list[PlotKey]
    keys_title: str
    colour_bar: PaintedBar | None
    aspect: float | None
    grid: bool
    framed: bool
    twin: bool


def painting(panel: PlotPanel) -> Work[PaintedPanel]:
    layers = list[PaintedLayer]()
    for layer in panel["layers"]:
        layers.append(_layer(layer))
        yield len(layers) / len(panel["layers"])
    first = panel["keys"][:MOST_KEYS]
    keys: list[PlotKey] = [{**key, "label": plain_text(key["label"])} for key in first]
    x, y = (_counts_cells(panel, axis) for axis in "xy")
    return {
        **panel,
        "title": plain_text(panel["title"]),
        "x": _axis(panel["x"], x),
        "y": _axis(panel["y"], y),
        "layers": layers,
        "keys": keys,
        "keys_title": plain_text(panel["keys_title"]),
        "colour_bar": panel["colour_bar"] and _bar(panel["colour_bar"]),
    }


def _counts_cells(panel: PlotPanel, axis: str) -> bool:
    return any(-0.5 in layer["columns"][axis] for layer in panel["layers"] if "cells" in layer)


def _axis(axis: PlotAxis, whole: bool = False) -> PaintedAxis:
    return {
        "title": plain_text(axis["title"]),
        "ends": axis["ends"],
        "logarithmic": bool(axis["base"]),
        "ticks": ticks_of(axis, whole),
        "named": bool(axis["categories"] or axis["tick_labels"]),
    }


def _layer(layer: PlotLayer) -> PaintedLayer:
    made = cast(PaintedLayer, {**layer, "label": plain_text(layer["label"])})
    if "cells" in layer:
        height, width = kept_shape(layer)[:2]
        made["bitmap"] = {"width": width, "height": height, "pixels": pixels_of(layer)}
    elif shading := layer.get("shading"):
        digits = shaded(np.array(layer["columns"]["value"], float), shading).tobytes().hex(" ", 4)
        made["colours"] = [f"#{colour}" for colour in digits.split()]
    return made


def _bar(bar: ColourBar) -> PaintedBar:
    shading, axis = bar["shading"], bar["axis"]
    bounds, base = shading["bounds"], 10 if shading["logarithmic"] else None
    least, most = bounds[0], bounds[-1]
    if least == most:  # Every number has the first colour.
        one: PlotAxis = {**axis, "ends": (0, 1), "ticks": [0.5], "tick_labels": [f"{least:g}"]}
        return {"colours": shading["colours"][:1], "axis": _axis(one)}
    ticks = bounds if axis["ticks"] is None and len(bounds) > 2 else axis["ticks"]
    made = _axis({**axis, "ends": (least, most), "base": base, "ticks": ticks})
    if len(bounds) > 2:
        made["ends"] = 0, len(bounds) - 1
        for tick in made["ticks"]:
            tick["at"] = float(np.interp(tick["at"], bounds, range(len(bounds))))
    return {"colours": shading["colours"], "axis": made}
