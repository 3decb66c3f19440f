"""`matplotlib.colors`: colours, colour maps, and the norms that lay numbers along a map."""

import json
import re
from collections.abc import Sequence
from copy import copy
from importlib.resources import files
from typing import Any

import numpy as np

from lifelab.standins.refusals import one_of

__all__ = [
    "BoundaryNorm", "Colormap", "LinearSegmentedColormap", "ListedColormap", "LogNorm",
    "Normalize", "is_color_like", "to_hex", "to_rgb", "to_rgba",
]  # fmt: skip

KNOWN = json.loads(files(__package__).joinpath("colours.json").read_text("utf-8"))
"""Hex digits: the `named` colours, and the stops of the `smooth` and of the `listed` maps."""
Rgba = tuple[float, ...]


def to_rgba(c: Any, alpha: float | None = None) -> Rgba:
    parts = _spelt(c) if isinstance(c, str) else np.ravel(c).tolist()
    if len(parts) not in (3, 4) or not all(not isinstance(p, str) and 0 <= p <= 1 for p in parts):
        raise ValueError(f"Invalid RGBA argument: {c!r}")
    if alpha is not None and not (isinstance(c, str) and c.lower() == "none"):
        parts[3:] = [alpha]
    return tuple(map(float, [*parts, 1][:4]))


def _spelt(text: str) -> list[float]:
    if text.lower() == "none":
        return [0, 0, 0, 0]
    if re.fullmatch(r"[01]?\.\d+|[01]\.?", text):
        return [float(text)] * 3
    if re.fullmatch(r"C\d+", text):
        text = "#" + KNOWN["listed"]["tab10"].split()[int(text[1:]) % 10]
    elif (name := text.lower() if text[1:] else text) in KNOWN["named"]:
        text = "#" + KNOWN["named"][name]
    if re.fullmatch(r"#[0-9a-fA-F]{3,4}", text):
        text = "#" + "".join(digit * 2 for digit in text[1:])
    is_hex = re.fullmatch(r"#([0-9a-fA-F]{2})+", text)
    return [byte / 255 for byte in bytes.fromhex(text[1:])] if is_hex else []


def to_rgb(c: Any) -> Rgba:
    return to_rgba(c)[:3]


def to_hex(c: Any, keep_alpha: bool = False) -> str:
    return "#" + bytes(round(part * 255) for part in to_rgba(c)[: 3 + keep_alpha]).hex()


def is_color_like(c: Any) -> bool:
    try:
        to_rgba(c)
    except (ValueError, TypeError):
        return False
    return True


class Colormap:
    def __init__(self, table: Any, name: str) -> None:
        self.table, self.name, self.N = np.asarray(table, float), name, len(table)
        self.extremes = [self.table[0], self.table[-1], np.zeros(4)]
        """For numbers under its range, for those over it, and for NaN."""

    def __call__(self, X: Any, alpha: float | None = None, bytes: bool = False) -> Any:
        """Floats run from 0 to 1, and whole numbers count the colours."""
        at = np.ma.filled(X, np.nan) if np.asarray(X).dtype.kind == "f" else np.asarray(X, int)
        if at.dtype.kind == "f":
            at = np.where(at == 1, self.N - 1, np.floor(at * self.N))
        index = np.select([at < 0, at >= self.N, np.isnan(at)], self.N + np.arange(3), at)
        colours = np.vstack([self.table, *self.extremes]).take(index.astype(int), axis=0)
        if alpha is not None:
            colours[..., 3] = alpha
        colours = (colours * 255).astype(np.uint8) if bytes else colours
        return colours if np.ndim(X) else tuple(colours)

    def set_under(self, color: Any = "k", alpha: float | None = None) -> None:
        self.extremes[0] = to_rgba(color, alpha)

    def set_over(self, color: Any = "k", alpha: float | None = None) -> None:
        self.extremes[1] = to_rgba(color, alpha)

    def set_bad(self, color: Any = "k", alpha: float | None = None) -> None:
        self.extremes[2] = to_rgba(color, alpha)

    def copy(self) -> "Colormap":
        other = copy(self)
        other.extremes = [*self.extremes]
        return other

    def reversed(self) -> "Colormap":
        return Colormap(self.table[::-1], f"{self.name}_r")

    def resampled(self, lutsize: int) -> "Colormap":
        return Colormap(self(np.linspace(0, 1, lutsize)), self.name)


class ListedColormap(Colormap):
    def __init__(self, colors: Any, name: str = "from_list", N: int | None = None) -> None:
        table = [to_rgba(colour) for colour in colors]
        self.colors = [colour[:3] for colour in table]
        super().__init__(np.resize(table, (N or len(table), 4)), name)


class LinearSegmentedColormap(Colormap):
    @staticmethod
    def from_list(name: str, colors: Sequence[Any], N: int = 256) -> Colormap:
        """From colours that are evenly spaced, or from pairs of a place and a colour."""
        places: Any = np.linspace(0, 1, len(colors))
        if not all(map(is_color_like, colors)):
            places, colors = zip(*colors, strict=True)
        channels = np.transpose([to_rgba(colour) for colour in colors])
        table = [np.interp(np.linspace(0, 1, N), places, channel) for channel in channels]
        return Colormap(np.transpose(table), name)


class Normalize:
    logarithmic = False

    def __init__(self, vmin: Any = None, vmax: Any = None, clip: bool = False) -> None:
        self.vmin, self.vmax, self.clip = vmin, vmax, clip

    def autoscale_None(self, A: Any) -> None:
        """Take from these numbers whichever end is not yet set."""
        if self.vmin is None or self.vmax is None:
            values = np.asarray(A, float)
            values = values[np.isfinite(values) & ((values > 0) | (not self.logarithmic))]
            if values.size:
                self.vmin = float(values.min()) if self.vmin is None else self.vmin
                self.vmax = float(values.max()) if self.vmax is None else self.vmax

    def __call__(self, value: Any) -> Any:
        self.autoscale_None(value)
        along: Any = np.ma.log if self.logarithmic else np.ma.asarray
        least, most = along([self.vmin, self.vmax])
        share = (along(np.asarray(value, float)) - least) / (most - least or np.inf)
        return np.ma.asarray(share.clip(0, 1) if self.clip else share)[()]


class LogNorm(Normalize):
    logarithmic = True


class BoundaryNorm(Normalize):
    """It gives the number of a colour, and not a share of the map."""

    def __init__(
        self, boundaries: Any, ncolors: int, clip: bool = False, *, extend: str = "neither"
    ) -> None:
        one_of("BoundaryNorm", "extend", extend, "neither")
        self.boundaries, self.Ncmap = np.asarray(boundaries, float), ncolors
        if not 1 <= len(self.boundaries) - 1 <= ncolors:
            raise ValueError("There must be 2 boundaries or more, and a colour for each bin")
        super().__init__(self.boundaries[0], self.boundaries[-1], clip)

    def __call__(self, value: Any) -> Any:
        bins, last = np.digitize(value, self.boundaries) - 1, len(self.boundaries) - 2
        spread = (self.Ncmap - 1) / last * bins if last else (self.Ncmap - 1) // 2
        beyond = [0, self.Ncmap - 1] if self.clip else [-1, self.Ncmap]
        return np.select([bins < 0, bins > last], beyond, np.asarray(spread, int))[()]
