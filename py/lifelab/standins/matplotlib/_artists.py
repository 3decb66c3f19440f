"""What lies on a pair of axes. Each becomes one layer of a plot's value."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from lifelab.standins.matplotlib._axis import Numbers, floats
from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib._style import DASHES, MARKERS, Part, heeded
from lifelab.standins.matplotlib.cm import get_cmap
from lifelab.standins.matplotlib.colors import BoundaryNorm, LogNorm, Normalize, to_hex, to_rgba
from lifelab.standins.output import Json, pass_over
from lifelab.standins.refusals import one_of, refusal

_NO_LINE = ("none", "None", "", " ")
_MOST_SHADES = 256


class Artist(Part):
    kind = "line"
    zorder = 2
    comes_last = False
    """In a legend, as matplotlib's containers do. Labels in a list are dealt in that order."""

    def __init__(self, x: Any, y: Any, style: dict[str, Any], relative: str = "") -> None:
        """The coordinates that are `relative` are shares of the panel, as for `axhline`."""
        self.columns: dict[str, Numbers] = {"x": floats(x).ravel(), "y": floats(y).ravel()}
        self.style, self.relative = style, relative
        self.axes: Any = None
        self.pen()  # A bad colour is blamed on the line that gives it.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("set_"):
            return lambda value: self.style.update(heeded(name, {name.removeprefix("set_"): value}))
        return super().__getattr__(name)

    def get_label(self) -> str:
        return str(self.style.get("label", ""))

    def get_color(self) -> Any:
        return self.style.get("color", "C0")

    def remove(self) -> None:
        if self.axes and self in self.axes.artists:
            self.axes.artists.remove(self)

    def reach(self, axis: str) -> tuple[Any, Any]:
        """The numbers that an axis must hold, and those at which its margin stops."""
        if axis in self.relative:
            return [], []
        drawn = np.isfinite(self.columns["x"]) & np.isfinite(self.columns["y"])
        return [values[drawn] for name, values in self.columns.items() if name[0] == axis], []

    def colour(self, *names: str, usual: Any = None) -> str:
        given = next((self.style[name] for name in names if name in self.style), usual)
        given = self.get_color() if given is None else given
        return to_hex(to_rgba(given, self.style.get("alpha")), keep_alpha=True)

    def pen(self) -> Json:
        dashes, marker = self.style.get("linestyle", "-"), self.style.get("marker", "")
        if not isinstance(dashes, str):
            pass_over("dashes")
            dashes = "--"
        one_of("plot", "linestyle", dashes, *DASHES, *DASHES.values(), *_NO_LINE)
        if not isinstance(marker, str) or marker not in (*MARKERS, *_NO_LINE):
            pass_over("marker")
            marker = "o"
        return {
            "colour": self.colour(),
            "fill": self.colour("markerfacecolor"),
            "edge": self.colour("markeredgecolor"),
            "width": float(np.max(self.style.get("linewidth", rcParams["lines.linewidth"]))),
            "dashes": "" if dashes in _NO_LINE else DASHES.get(dashes, dashes),
            "marker": "" if marker in _NO_LINE else marker,
            "size": float(self.style.get("markersize", rcParams["lines.markersize"])),
        }

    def key(self, label: object) -> Json:
        """As a legend shows it."""
        return {"kind": self.kind, "label": str(label), "pen": self.pen()}

    def value(self, kept: Any = slice(None)) -> Json:
        """With those of its points that are `kept`."""
        if len({len(values) for values in self.columns.values()}) > 1:
            raise ValueError("x and y must have same first dimension")
        return {
            **self.key(self.get_label()),
            "relative": self.relative,
            "columns": {name: _for_json(values[kept]) for name, values in self.columns.items()},
        }


def _for_json(values: Numbers) -> Any:
    return np.where(np.isfinite(values), values, np.array(None)).tolist()


class Line2D(Artist):
    """Its columns may also have the ends of error bars: `x_low`, `y_high` and so on."""

    def __init__(self, xdata: Any, ydata: Any, **style: Any) -> None:
        super().__init__(xdata, ydata, heeded("plot", style))
        self._steps()

    def set_data(self, *data: Any) -> None:
        x, y = data[0] if len(data) == 1 else data
        self.columns |= {"x": floats(x).ravel(), "y": floats(y).ravel()}

    def set_xdata(self, x: Any) -> None:
        self.set_data(x, self.get_ydata())

    def set_ydata(self, y: Any) -> None:
        self.set_data(self.get_xdata(), y)

    def get_xdata(self) -> Numbers:
        return self.columns["x"]

    def get_ydata(self) -> Numbers:
        return self.columns["y"]

    def _steps(self) -> str:
        steps = {"default": "", "steps": "pre", **{f"steps-{s}": s for s in ("pre", "mid", "post")}}
        return steps[one_of("plot", "drawstyle", self.style.get("drawstyle", "default"), *steps)]

    def value(self, kept: Any = slice(None)) -> Json:
        return {**super().value(kept), "steps": self._steps()}


class Filled(Artist):
    """Alone, it is the band between `y` and `y_base`, or between `x` and `x_base`."""

    kind = "band"
    zorder = 1
    colours: list[Any] | None = None
    """One for each point, in place of the pen's."""
    stops: tuple[str, list[float]] = ("", [])

    def pen(self) -> Json:
        hollow = not self.style.get("fill", True)
        return {
            **super().pen(),
            "fill": "#00000000" if hollow else self.colour("facecolor"),
            "edge": self.colour("edgecolor", usual=None if hollow else "none"),
            "width": float(np.max(self.style.get("linewidth", 1))),
        }

    def reach(self, axis: str) -> tuple[Any, Any]:
        return super().reach(axis)[0], self.stops[1] if self.stops[0] == axis else []

    def value(self, kept: Any = slice(None)) -> Json:
        if not self.colours:
            return super().value(kept)
        alpha, places = self.style.get("alpha"), np.arange(len(self.columns["x"]))[kept]
        own = (self.colours[place % len(self.colours)] for place in places)
        return {**super().value(kept), "colours": [to_hex(to_rgba(c, alpha), True) for c in own]}


class BarContainer(Filled):
    """Upright, a bar stands at `x`, from `x_from` to `x_to`, and rises by `y` from `y_base`."""

    kind = "bars"
    along, up = "x", "y"
    is_histogram = outlined = False

    def reach(self, axis: str) -> tuple[Any, Any]:
        base = self.columns[f"{self.up}_base"]
        ends = [v for name, v in self.columns.items() if name.startswith(f"{axis}_")]
        return ([*ends, base + self.columns[axis]], base) if axis == self.up else (ends, [])

    def __len__(self) -> int:
        return len(self.columns["x"])

    def __getitem__(self, index: int) -> "Rectangle":
        return Rectangle(self, range(len(self))[index])

    def __iter__(self) -> Iterator["Rectangle"]:
        return (Rectangle(self, index) for index in range(len(self)))

    def value(self, kept: Any = slice(None)) -> Json:
        more = {"histogram": self.is_histogram, "outlined": self.outlined}
        return {**super().value(kept), **more}


class Rectangle(Part):
    """One of the bars."""

    def __init__(self, bars: BarContainer, index: int) -> None:
        own = {name: float(values[index]) for name, values in bars.columns.items()}
        start = own[f"{bars.along}_from"]
        self._corner = {bars.along: start, bars.up: own[f"{bars.up}_base"]}
        self._size = {bars.along: own[f"{bars.along}_to"] - start, bars.up: own[bars.up]}
        self._bars, self._index = bars, index

    def get_x(self) -> float:
        return self._corner["x"]

    def get_y(self) -> float:
        return self._corner["y"]

    def get_width(self) -> float:
        return self._size["x"]

    def get_height(self) -> float:
        return self._size["y"]

    def set_facecolor(self, color: Any) -> None:
        bars = self._bars
        bars.colours = ((bars.colours or [bars.pen()["fill"]]) * len(bars))[: len(bars)]
        bars.colours[self._index] = to_rgba(color)

    set_color = set_facecolor

    def key(self, label: object) -> Json:
        key, colours = self._bars.key(label), self._bars.value([self._index]).get("colours")
        key["pen"]["fill"] = colours[0] if colours else key["pen"]["fill"]
        return key


class Shaded(Filled):
    """Its numbers are shown as colours."""

    norm: Normalize | None = None

    def shade(self, values: Any, cmap: Any, norm: Any, vmin: Any, vmax: Any) -> None:
        if isinstance(norm, Normalize) and (vmin, vmax) != (None, None):
            raise ValueError("Give vmin and vmax to the norm, and not beside it")
        if not isinstance(norm, Normalize):
            one_of("imshow", "norm", norm, None, "linear", "log")
            norm = (LogNorm if norm == "log" else Normalize)(vmin, vmax)
        elif type(norm) not in (Normalize, LogNorm, BoundaryNorm):
            raise refusal("imshow", f"norm={type(norm).__name__}")
        self.cmap, self.norm = get_cmap(cmap), norm
        norm.autoscale_None(values)
        if None not in (norm.vmin, norm.vmax) and norm.vmin > norm.vmax:
            raise ValueError("minvalue must be less than or equal to maxvalue")

    def set_cmap(self, cmap: Any) -> None:
        self.cmap = get_cmap(cmap)

    def set_clim(self, vmin: Any = None, vmax: Any = None) -> None:
        ends = vmin if np.ndim(vmin) else (vmin, vmax)
        for name, end in zip(("vmin", "vmax"), ends, strict=True):
            if self.norm and end is not None:
                setattr(self.norm, name, end)

    def get_clim(self) -> tuple[Any, Any]:
        return (self.norm.vmin, self.norm.vmax) if self.norm else (None, None)

    def value(self, kept: Any = slice(None)) -> Json:
        return {**super().value(kept), "shading": self.shading()}

    def shading(self) -> Json | None:
        if not (norm := self.norm):
            return None
        bounds = [1 if end is None else end for end in self.get_clim()]
        table = self.cmap.table
        if isinstance(norm, BoundaryNorm):
            bounds, table = list(norm.boundaries), self.cmap(norm(norm.boundaries[:-1]))
        elif len(table) > _MOST_SHADES:
            table = self.cmap.resampled(_MOST_SHADES).table
        under, over, missing = self.cmap.extremes
        table = np.array(
            [*table, *((table[0], table[-1]) if norm.clip else (under, over)), missing]
        )
        table[:, 3] *= self.style.get("alpha", 1)
        colours = ["#" + bytes(row).hex() for row in (table * 255).round().astype(np.uint8)]
        return {
            "colours": colours[:-3],
            "extremes": colours[-3:],
            "bounds": [*map(float, bounds)],
            "logarithmic": norm.logarithmic,
        }


class PathCollection(Shaded):
    """Scattered dots. Its columns may have each one's `size`, and the `value` that colours it."""

    kind = "dots"

    def set_offsets(self, offsets: Any) -> None:
        x, y = floats(offsets).reshape(-1, 2).T
        self.columns |= {"x": x, "y": y}


class AxesImage(Shaded):
    """Its `x` are the outer edges of its first and last columns, and its `y` those of its rows."""

    kind = "picture"
    zorder = 0

    def set_data(self, cells: Any) -> None:
        array = np.asanyarray(cells)
        array = array[..., 0] if array.shape[2:] == (1,) else array
        if array.dtype.kind not in "biuf":
            raise TypeError(f"Image data of dtype {array.dtype} cannot be converted to float")
        if array.ndim < 2 or array.shape[2:] not in ((), (3,), (4,)) or not array.size:
            raise TypeError(f"Invalid shape {array.shape} for image data")
        if array.ndim == 3:
            array = array if array.dtype.kind in "iu" else np.nan_to_num(array * 255.0)
            array = array.clip(0, 255).astype(np.uint8)
        self.cells: Any = floats(array) if np.ma.is_masked(array) else np.array(array)

    set_array = set_data

    def get_array(self) -> Any:
        return self.cells

    def reach(self, axis: str) -> tuple[Any, Any]:
        return self.columns[axis], self.columns[axis]

    def hides(self, other: Artist) -> bool:
        same = all(np.array_equal(other.columns[axis], self.columns[axis]) for axis in "xy")
        if not (same and isinstance(other, AxesImage)) or "alpha" in self.style:
            return False
        clear = min(colour[3] for colour in (*self.cmap.table, *self.cmap.extremes[:2])) < 1
        plain = type(self.norm) is not LogNorm and self.cells.shape[2:] != (4,)
        return plain and not clear and bool(np.isfinite(self.cells).all())

    def value(self, kept: Any = 1) -> Json:
        """With one cell in every `kept`, each way."""
        if "log" in (self.axes.get_xscale(), self.axes.get_yscale()):
            raise refusal("imshow", "log")
        cells = self.cells[::kept, ::kept]
        with np.errstate(all="ignore"):
            dtype = next(
                (d for d in ("u1", "<i4", "<f4") if (cells.astype(d) == cells).all()), "<f8"
            )
        packed = zlib.compress(cells.astype(dtype).tobytes(), 6 if cells.size < 2**18 else 1)
        value = super().value()
        value["cells"] = {
            "shape": list(self.cells.shape),
            "every": kept,
            "dtype": dtype,
            "packed": base64.b64encode(packed).decode(),
        }
        if cells.ndim == 3:
            value["pen"]["fill"] = self.colour(usual="white")  # For its alpha.
        return value


class Text(Artist):
    kind = "text"
    zorder = 3
    offset = (0.0, 0.0)
    """In points, to the right and up."""

    def set_text(self, text: object) -> None:
        self.style["label"] = text

    def reach(self, axis: str) -> tuple[Any, Any]:
        return [], []

    def value(self, kept: Any = slice(None)) -> Json:
        size, across = self.style.get("fontsize"), self.style.get("horizontalalignment")
        down = self.style.get("verticalalignment")
        value = super().value()
        value["pen"]["size"] = float(size) if isinstance(size, int | float) else 10.0
        anchor = {"center": 0.5, "right": 1}.get(across or "", 0)
        drop = {"center": 0.5, "center_baseline": 0.5, "top": 1}.get(down or "", 0)
        return {**value, "anchor": [anchor, drop], "offset": [*map(float, self.offset)]}
