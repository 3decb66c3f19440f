"""`Axes`: the ways to plot. Arguments have matplotlib's names, order and meaning."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from lifelab.standins.matplotlib._artists import (
    AxesImage,
    BarContainer,
    Filled,
    Line2D,
    PathCollection,
    Text,
)
from lifelab.standins.matplotlib._axis import Numbers, floats, listed
from lifelab.standins.matplotlib._histogram import counted, datasets
from lifelab.standins.matplotlib._panel import Panel
from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib._style import from_format, heeded
from lifelab.standins.matplotlib.cm import get_cmap
from lifelab.standins.matplotlib.colors import is_color_like, to_rgba
from lifelab.standins.output import pass_over
from lifelab.standins.refusals import one_of, refusal

__all__ = ["Axes"]


class Axes(Panel):
    def plot(self, *arguments: Any, **options: Any) -> list[Line2D]:
        style, lines = heeded("plot", options), []
        for *data, form in _groups(arguments):
            y = np.atleast_1d(self.yaxis.numbers(data[-1]))
            x = np.atleast_1d(self.xaxis.numbers(data[0] if data[1:] else range(len(y))))
            if len(x) != len(y) or max(x.ndim, y.ndim) > 2:
                raise ValueError(
                    "x and y must have same first dimension and at most two, "
                    f"but have shapes {x.shape} and {y.shape}"
                )
            xs, ys = np.broadcast_arrays(np.atleast_2d(x.T), np.atleast_2d(y.T))
            labels = _for_each(style.get("label", ""), len(ys))
            for across, up, label in zip(xs, ys, labels, strict=True):
                own = self.coloured({**from_format(form), **style, "label": label}, "lines")
                lines.append(self.add(Line2D(across, up, **own)))
        return lines

    def step(self, *arguments: Any, where: str = "pre", **options: Any) -> list[Line2D]:
        return self.plot(*arguments, drawstyle=f"steps-{where}", **options)

    def semilogx(self, *arguments: Any, base: float = 10, **options: Any) -> list[Line2D]:
        self.xaxis.set_scale("log", base)
        return self.plot(*arguments, **options)

    def semilogy(self, *arguments: Any, base: float = 10, **options: Any) -> list[Line2D]:
        self.yaxis.set_scale("log", base)
        return self.plot(*arguments, **options)

    def loglog(self, *arguments: Any, base: float = 10, **options: Any) -> list[Line2D]:
        self.xaxis.set_scale("log", base)
        return self.semilogy(*arguments, base=base, **options)

    def errorbar(
        self, x: Any, y: Any, yerr: Any = None, xerr: Any = None, fmt: str = "", **options: Any
    ) -> Line2D:
        options.pop("capsize", None)  # The bars always have caps.
        if fmt.lower() == "none":
            bare = heeded("errorbar", {"linestyle": "none", "color": options.pop("ecolor", None)})
        else:
            bare = from_format(fmt)
        (line,) = self.plot(x, y, **bare | heeded("errorbar", options))
        line.comes_last = True
        line.columns |= _errors("x", line.get_xdata(), xerr) | _errors("y", line.get_ydata(), yerr)
        return line

    def scatter(
        self, x: Any, y: Any, s: Any = None, c: Any = None, marker: Any = None, cmap: Any = None,
        norm: Any = None, vmin: Any = None, vmax: Any = None, **options: Any,
    ) -> PathCollection:  # fmt: skip
        x, y = self.xaxis.numbers(x).ravel(), self.yaxis.numbers(y).ravel()
        if len(x) != len(y):
            raise ValueError("x and y must be the same size")
        style, c = heeded("scatter", {"marker": marker or "o", **options}), listed(c)
        valued = np.asarray(c).dtype.kind in "biuf" and np.size(c) == len(x)
        if c is not None:
            style["color"] = "C0" if valued else c
        colours = _colours_in(style)
        if colours and len(colours) not in (1, len(x)):
            raise ValueError(f"'c' has {len(colours)} elements, but x and y have {len(x)}")
        dots = self.add(PathCollection(x, y, self.coloured(style, "areas")))
        dots.colours = colours
        if np.size(s := listed(s)) != 1:
            dots.columns["size"] = np.broadcast_to(floats(s).ravel(), x.shape)
        elif s is not None:
            dots.style["markersize"] = np.sqrt(floats(s).item())
        if valued:
            dots.columns["value"], self.shaded = floats(c).ravel(), dots
            dots.shade(dots.columns["value"], cmap, norm, vmin, vmax)
        return dots

    def bar(
        self, x: Any, height: Any, width: Any = 0.8, bottom: Any = None, **options: Any
    ) -> BarContainer:
        return self._bars("xy", x, height, width, bottom, **options)

    def barh(
        self, y: Any, width: Any, height: Any = 0.8, left: Any = None, **options: Any
    ) -> BarContainer:
        return self._bars("yx", y, width, height, left, **options)

    def _bars(
        self, axes: str, at: Any, size: Any, breadth: Any, base: Any, /, align: str = "center",
        log: bool = False, tick_label: Any = None, xerr: Any = None, yerr: Any = None,
        **options: Any,
    ) -> BarContainer:  # fmt: skip
        """They stand along the first of the `axes`, and rise along the second."""
        along, up = (getattr(self, f"{name}axis") for name in axes)
        given = (
            along.numbers(at),
            up.numbers(size),
            floats(breadth),
            floats(0 if base is None else base),
        )
        at, size, breadth, base = np.broadcast_arrays(*map(np.atleast_1d, given))
        start = (
            at if one_of("bar", "align", align, "center", "edge") == "edge" else at - breadth / 2
        )
        options.pop("capsize", None)
        style = heeded("bar", options)
        if np.ndim(style.get("label", "")):
            raise refusal("bar", "label=[…]")
        colours, middle = _colours_in(style), start + breadth / 2
        bars = BarContainer(
            *((at, size) if axes == "xy" else (size, at)), self.coloured(style, "areas")
        )
        bars.along, bars.up, bars.colours = along.name, up.name, colours
        bars.comes_last = True
        bars.columns |= {
            f"{along.name}_from": start,
            f"{along.name}_to": start + breadth,
            f"{up.name}_base": base,
        }
        for name, errors in (("x", xerr), ("y", yerr)):
            bars.columns |= _errors(name, middle if name == along.name else base + size, errors)
        if log:
            up.set_scale("log")
        self.add(bars)
        if tick_label is not None:
            along.set_ticks(at, np.broadcast_to(listed(tick_label), at.shape))
        return bars

    def bar_label(
        self, container: BarContainer, labels: Any = None, *, fmt: str = "%g", **options: Any
    ) -> None:
        pass_over(*options)
        upright = container.up == "y"
        for index, bar in enumerate(container):
            width, height = bar.get_width(), bar.get_height()
            size = height if upright else width
            text = fmt % size if "%" in fmt and "{" not in fmt else fmt.format(size)
            x = bar.get_x() + (width / 2 if upright else width)
            y = bar.get_y() + (height if upright else height / 2)
            style = {"ha": "center"} if upright else {"va": "center"}
            self.text(x, y, text if labels is None else labels[index], **style)

    def hist(
        self, x: Any, bins: Any = None, range: Any = None, density: bool = False,
        weights: Any = None, cumulative: float = False, *, histtype: str = "bar",
        align: str = "mid", orientation: str = "vertical", rwidth: float | None = None,
        log: bool = False, color: Any = None, label: Any = None, stacked: bool = False,
        **options: Any,
    ) -> tuple[Any, Numbers, Any]:  # fmt: skip
        one_of("hist", "histtype", histtype, "bar", "barstacked", "step", "stepfilled")
        one_of("hist", "orientation", orientation, "vertical", "horizontal")
        shift = {"left": -0.5, "mid": 0, "right": 0.5}
        one_of("hist", "align", align, *shift)
        style, stacked = heeded("hist", options), stacked or histtype == "barstacked"
        axes, along = ("xy", self.xaxis) if orientation == "vertical" else ("yx", self.yaxis)
        sets = [one if one.dtype.kind in "biuf" else along.numbers(one) for one in datasets(x)]
        bins = rcParams["hist.bins"] if bins is None else bins
        weights = None if weights is None else datasets(weights)
        tops, edges = counted(sets, bins, range, weights, density, cumulative, stacked)

        abreast = len(sets) if histtype == "bar" and not stacked else 1
        share = (0.8 if abreast > 1 else 1) if rwidth is None else np.clip(rwidth, 0, 1)
        widths = np.diff(edges)
        breadth = widths * (share if "bar" in histtype else 1) / abreast
        colours = [color] * len(sets) if color is None or is_color_like(color) else color
        labels = [*np.atleast_1d("" if label is None else label), *[""] * len(sets)]
        drawn = []
        for index, top in enumerate(tops):
            base = tops[index - 1] if stacked and index else 0
            aside = breadth * (index % abreast - (abreast - 1) / 2)
            middles = edges[:-1] + widths * (0.5 + shift[align]) + aside
            own = heeded("hist", {"color": colours[index], "label": labels[index]})
            own = self.coloured({"fill": histtype != "step", **own, **style}, "lines")
            bars = self._bars(axes, middles, top - base, breadth, base, log=log, **own)
            bars.is_histogram, bars.outlined = True, "step" in histtype
            bars.comes_last = not (bars.outlined or bars.get_label())
            drawn.append(bars)
        return (tops[0], edges, drawn[0]) if len(sets) == 1 else (tops, edges, drawn)

    def fill_between(
        self, x: Any, y1: Any, y2: Any = 0, where: Any = None, **options: Any
    ) -> Filled:
        x, y1, y2 = np.broadcast_arrays(self.xaxis.numbers(x), floats(y1), floats(y2))
        y1 = np.where((True if where is None else where) & np.isfinite(y2), y1, np.nan)
        band = Filled(x, y1, self.coloured(heeded("fill_between", options), "areas"))
        band.columns["y_base"] = y2
        return self.add(band)

    def stackplot(
        self, x: Any, *ys: Any, labels: Any = (), colors: Any = None, **options: Any
    ) -> list[Filled]:
        tops = np.vstack([floats(y) for y in ys]).cumsum(axis=0)
        style, names, bands = heeded("stackplot", options), iter(labels), []
        for index, top in enumerate(tops):
            own = {} if colors is None else {"color": colors[index % len(colors)]}
            own = self.coloured({**style, **own, "label": next(names, "")}, "lines")
            bands.append(self.fill_between(x, top, tops[index - 1] if index else 0, **own))
            bands[0].stops = "y", [0]
        return bands

    def axhline(self, y: Any = 0, xmin: float = 0, xmax: float = 1, **options: Any) -> Line2D:
        line = Line2D([xmin, xmax], self.yaxis.numbers([y, y]), **heeded("axhline", options))
        line.relative = "x"
        return self.add(line)

    def axvline(self, x: Any = 0, ymin: float = 0, ymax: float = 1, **options: Any) -> Line2D:
        line = Line2D(self.xaxis.numbers([x, x]), [ymin, ymax], **heeded("axvline", options))
        line.relative = "y"
        return self.add(line)

    def axhspan(self, ymin: Any, ymax: Any, **options: Any) -> Filled:
        band = Filled([0, 1], self.yaxis.numbers([ymax] * 2), heeded("axhspan", options), "x")
        band.columns["y_base"] = self.yaxis.numbers([ymin] * 2)
        return self.add(band)

    def axvspan(self, xmin: Any, xmax: Any, **options: Any) -> Filled:
        band = Filled(self.xaxis.numbers([xmin, xmax]), [1, 1], heeded("axvspan", options), "y")
        band.columns["y_base"] = np.zeros(2)
        return self.add(band)

    def hlines(self, y: Any, xmin: Any, xmax: Any, colors: Any = None, **options: Any) -> Line2D:
        return self._segments(xmin, xmax, y, y, heeded("hlines", {"color": colors, **options}))

    def vlines(self, x: Any, ymin: Any, ymax: Any, colors: Any = None, **options: Any) -> Line2D:
        return self._segments(x, x, ymin, ymax, heeded("vlines", {"color": colors, **options}))

    def _segments(self, x0: Any, x1: Any, y0: Any, y1: Any, style: dict[str, Any]) -> Line2D:
        xs, ys = map(self.xaxis.numbers, (x0, x1)), map(self.yaxis.numbers, (y0, y1))
        ends = np.broadcast_arrays(*xs, np.array(np.nan), *ys, np.array(np.nan))
        return self.add(Line2D(np.stack(ends[:3], -1), np.stack(ends[3:], -1), **style))

    def text(self, x: Any, y: Any, s: object, *, transform: Any = "", **options: Any) -> Text:
        one_of("text", "transform", transform, self.transAxes, self.transData)
        style = {"color": "k", **heeded("text", options), "label": s}
        return self.add(Text(self.xaxis.numbers(x), self.yaxis.numbers(y), style, transform))

    def annotate(
        self, text: object, xy: Any, xytext: Any = None, xycoords: str = "data",
        textcoords: str | None = None, arrowprops: Any = None, **options: Any,
    ) -> Text:  # fmt: skip
        systems = {"data": self.transData, "axes fraction": self.transAxes}
        system = systems[one_of("annotate", "xycoords", xycoords, *systems)]
        one_of("annotate", "textcoords", textcoords, None, xycoords, "offset points")
        aside = xytext is not None and textcoords != "offset points"
        x, y = xytext if aside else xy
        note = self.text(x, y, text, transform=system, **options)
        if not aside and xytext is not None:
            note.offset = xytext
        if arrowprops is not None:
            pass_over("arrowprops")
            if aside:  # A plain line does the pointing.
                note.columns["x_to"] = self.xaxis.numbers([xy[0]])
                note.columns["y_to"] = self.yaxis.numbers([xy[1]])
        return note

    def imshow(
        self, X: Any, cmap: Any = None, norm: Any = None, *, aspect: Any = None, vmin: Any = None,
        vmax: Any = None, origin: str | None = None, extent: Any = None, **options: Any,
    ) -> AxesImage:  # fmt: skip
        origin = one_of("imshow", "origin", origin or rcParams["image.origin"], "upper", "lower")
        if options.get("interpolation") in ("nearest", "none"):  # So it is drawn.
            del options["interpolation"]
        if np.ndim(options.get("alpha", 1)):
            raise refusal("imshow", "alpha=[…]")
        image = AxesImage([], [], heeded("imshow", options))
        image.set_data(X)
        image.cmap = get_cmap(cmap)
        if image.cells.ndim == 2:
            image.shade(image.cells, cmap, norm, vmin, vmax)
        rows, columns = image.cells.shape[:2]
        order = -1 if origin == "upper" else 1
        usual = -0.5, columns - 0.5, *(-0.5, rows - 0.5)[::order]
        left, right, bottom, top = floats(usual if extent is None else extent)
        image.columns = {"x": floats([left, right]), "y": floats([bottom, top][::order])}
        for axis, backwards in ((self.xaxis, left > right), (self.yaxis, bottom > top)):
            if not axis.scale.limits:
                axis.scale.backwards = bool(backwards)
        self.set_aspect(aspect or rcParams["image.aspect"])
        # A loop that shows each generation would otherwise pile them all up.
        self.artists[:] = [artist for artist in self.artists if not image.hides(artist)]
        self.shaded = image
        return self.add(image)

    def matshow(self, Z: Any, **options: Any) -> AxesImage:
        return self.imshow(Z, **{"origin": "upper", **options})

    def pcolormesh(self, *arguments: Any, shading: str = "auto", **options: Any) -> AxesImage:
        one_of("pcolormesh", "shading", shading, "auto", "flat", "nearest")
        *places, cells = arguments
        rows, columns = np.shape(cells)
        x, y = map(floats, places or (range(columns + 1), range(rows + 1)))
        extent = [*_outer_edges(x, columns), *_outer_edges(y.T, rows)]
        return self.imshow(cells, origin="lower", extent=extent, aspect="auto", **options)

    pcolor = pcolormesh


def _groups(arguments: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
    """Each x, y and format of `plot`. The x may be missing, and the format empty."""
    while arguments:
        length = 3 if arguments[2:] and isinstance(arguments[2], str) else 2
        group, arguments = arguments[:length], arguments[length:]
        yield group if group[1:] and isinstance(group[-1], str) else (*group, "")


def _for_each(label: Any, count: int) -> list[Any]:
    labels = list(label) if np.ndim(label) else [label] * count
    if len(labels) != count:
        raise ValueError("label must be scalar or have the same length as the input data")
    return labels


def _errors(axis: str, middles: Numbers, errors: Any) -> dict[str, Numbers]:
    if errors is None:
        return {}
    if (floats(errors) < 0).any():
        raise ValueError(f"'{axis}err' must not contain negative values")
    below, above = np.broadcast_to(floats(errors), (2, len(middles)))
    return {f"{axis}_low": middles - below, f"{axis}_high": middles + above}


def _colours_in(style: dict[str, Any]) -> list[Any] | None:
    """If the style has a colour for each point. It is left with the first of them."""
    name = "facecolor" if "facecolor" in style else "color"
    given = listed(style.get(name))
    if given is None or is_color_like(given):
        return None
    colours = [to_rgba(given)] if isinstance(given, str) else [*map(to_rgba, given)]
    style[name] = colours[0] if colours else "C0"
    return colours


def _outer_edges(places: Numbers, cells: int) -> tuple[float, float]:
    """From the edges of so many cells, or from their middles."""
    line = np.atleast_2d(places)[0]
    step = (line[-1] - line[0]) / max(len(line) - 1, 1)
    even = line[0] + step * np.arange(len(line))
    if len(line) not in (cells, cells + 1) or (abs(places - even) > abs(step) * 1e-6).any():
        raise refusal("pcolormesh", "X, Y")
    beyond = step / 2 if len(line) == cells else 0
    return line[0] - beyond, line[-1] + beyond
