"""The drawing of a plot. Its panels are painted, and its series are the same layers as rows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from lifelab.errors import Phrase
from lifelab.figures.drawing import Axis, Detail, Drawing, Series, Style, Words, joined, phrase
from lifelab.figures.plots.checking import checking
from lifelab.figures.plots.mathtext import plain_text
from lifelab.figures.plots.panels import MOST_KEYS, PaintedPanel, painting
from lifelab.figures.plots.ticks import date_of
from lifelab.figures.plots.value import COLUMNS, Plot, PlotAxis, PlotLayer, PlotPanel
from lifelab.work import Work, part

_MOST_SIDE_BY_SIDE = 12
_STYLES: dict[str, Style] = {"line": "line", "band": "line", "dots": "dots", "bars": "bars"}
_DETAILS = {
    "from": phrase("Bin from", "区间起点"),
    "to": phrase("Bin to", "区间终点"),
    "base": phrase("Base", "基线"),
    "low": phrase("Error bar from", "误差棒下限"),
    "high": phrase("Error bar to", "误差棒上限"),
    "value": phrase("Value", "数值"),
    "size": phrase("Size", "大小"),
}


class PlotDrawing(Drawing):
    heading: str
    """Above all of its panels."""
    size: tuple[float, float]
    panels: list[PaintedPanel]
    picture_keys: list[str]
    """What its CSV file calls each picture."""


def plot_drawing(value: Any, script: str, rows: bool = True) -> Work[PlotDrawing]:
    """Without `rows` it has no series. They double its size, and are not needed to paint it."""
    plot, script = (yield from part(checking(value), 0, 0.5)), plain_text(script)
    painted = list[PaintedPanel]()
    for number, panel in enumerate(plot["panels"]):
        shares = (0.5 + 0.5 * end / len(plot["panels"]) for end in (number, number + 1))
        painted.append((yield from part(painting(panel), *shares)))
    layers = list(_keyed(plot))
    charted = [each for each in layers if rows and each[2]["kind"] in _STYLES]
    # Bars that lie on their side have their places first, like any others.
    sideways = bool(charted) and all("y_from" in layer["columns"] for *_, layer in charted)
    names = "yx" if sideways else "xy"
    panels = [panel for _, panel, _ in layers]
    x, y = (_axis(name, [_on(panel, name) for panel in panels]) for name in names)
    series = [_series(key, layer, names) for key, _, layer in charted]
    for axis, name, along in ((x, names[0], "x"), (y, names[1], "y")):
        _name_places(axis, along, [_on(panel, name) for _, panel, _ in charted], series)
    alike = all(one["x"] == series[0]["x"] == sorted(one["x"]) for one in series)
    titles = [plot["title"], *(panel["title"] for panel in plot["panels"])]
    return PlotDrawing(
        name="plot",
        title=plain_text(next(filter(None, titles), "")) or phrase("Plot", "图表"),
        x=x,
        y=y,
        series=series,
        point_by_point=not alike or len(series) > _MOST_SIDE_BY_SIDE,
        notes=[*_notes(plot)],
        caption=_caption(script),
        settings={"script": script} if script else {},
        heading=plain_text(plot["title"]),
        size=plot["size"],
        panels=painted,
        picture_keys=[key for key, _, layer in layers if layer["kind"] == "picture"],
    )


def _on(panel: PlotPanel, name: str) -> PlotAxis:
    return panel["x"] if name == "x" else panel["y"]


def _keyed(plot: Plot) -> Iterator[tuple[str, PlotPanel, PlotLayer]]:
    """The layers that hold data, each with a name that no other series or column has."""
    taken, repeats = {"script", "key", "x_name", "y_name", *COLUMNS} - {"x", "y"}, Counter[str]()
    for number, panel in enumerate(plot["panels"], start=1):
        place = f"{plain_text(panel['title']) or f'({number})'}: " * (len(plot["panels"]) > 1)
        for layer in panel["layers"]:
            if layer["kind"] == "picture" or (layer["kind"] != "text" and not layer["relative"]):
                up = "x" if "y_from" in layer["columns"] else "y"
                unnamed = "picture" if "cells" in layer else _on(panel, up)["title"] or up
                label = layer["label"] if layer["label"][:1] not in ("", "_") else unnamed
                key = stem = place + plain_text(label)
                while key in taken or key == ("y" if up == "x" else "x"):
                    repeats[stem] += 1
                    key = f"{stem} ({repeats[stem] + 1})"
                taken.add(key)
                yield key, panel, layer


def _axis(name: str, axes: list[PlotAxis]) -> Axis:
    titles = {plain_text(axis["title"]) for axis in axes} - {""}
    return Axis(column=name, title=titles.pop() if len(titles) == 1 else name)


def _series(key: str, layer: PlotLayer, names: str) -> Series:
    columns: dict[str, list[Any]] = layer["columns"]
    pairs = zip(columns["x"], columns["y"], strict=True)
    drawn = [index for index, pair in enumerate(pairs) if None not in pair]
    x, y = ([columns[name][index] for index in drawn] for name in names)
    series = Series(column=key, label=key, style=_STYLES[layer["kind"]], x=x, y=y, details=[])
    for name, values in columns.items():
        axis, _, end = name.rpartition("_")
        # A bar's breadth tells nothing unless it is a bin's, nor does a base of 0.
        tells = layer.get("histogram") if end in ("from", "to") else end != "base" or any(values)
        if end in _DETAILS and tells:
            title = joined(_DETAILS[end], f" ({axis})" if end in ("low", "high") else "")
            kept = [values[index] for index in drawn]
            series["details"].append(Detail(column=name, title=title, values=kept))
    return series


def _name_places(axis: Axis, along: str, sources: list[PlotAxis], series: list[Series]) -> None:
    """Categories and dates stand in the table by name, or beside the numbers if only some do."""
    if not any(source["categories"] or source["dates"] for source in sources):
        return
    places = [one["x"] if along == "x" else one["y"] for one in series]
    names = [[_name(source, at) for at in own] for source, own in zip(sources, places, strict=True)]
    known = list(dict.fromkeys(name for own in names for name in own))
    if known and None not in known:
        index = {name: float(place) for place, name in enumerate(known)}
        axis["categories"] = [name or "" for name in known]
        for own, texts in zip(places, names, strict=True):
            own[:] = [index[text] for text in texts]
    elif any(known):
        title = phrase("Name", "名称")
        for one, texts in zip(series, names, strict=True):
            one["details"].append(
                Detail(column=f"{axis['column']}_name", title=title, values=[*texts])
            )


def _name(axis: PlotAxis, at: float) -> str | None:
    if axis["dates"]:
        return date_of(at) if at == int(at) else None
    names = axis["categories"]
    return plain_text(names[int(at)]) if at == int(at) and 0 <= at < len(names) else None


def _notes(plot: Plot) -> Iterator[Words]:
    layers = [layer for panel in plot["panels"] for layer in panel["layers"]]
    if had := plot["thinned"].get("points"):
        kept = sum(len(layer["columns"]["x"]) for layer in layers)
        yield phrase(
            f"It was thinned from {had:,} points to {kept:,}, as was its CSV file.",
            f"图中的点已从 {had:,} 个抽稀为 {kept:,} 个，CSV 文件也是如此。",
        )
    if (every := max((one["cells"]["every"] for one in layers if "cells" in one), default=1)) > 1:
        yield phrase(
            f"The picture was thinned to one row and one column in {every}, as was its CSV file.",
            f"图像已抽稀：每 {every} 行、每 {every} 列各取其一，CSV 文件也是如此。",
        )
    if any(len(panel["keys"]) > MOST_KEYS for panel in plot["panels"]):
        yield phrase(
            f"The legend has only its first {MOST_KEYS} keys.", f"图例只列出前 {MOST_KEYS} 项。"
        )


def _caption(script: str) -> Phrase:
    if not script:
        return phrase("Plotted by a script.", "由脚本绘制。")
    return phrase(f"Plotted by the script {script}.", f"由脚本 {script} 绘制。")
