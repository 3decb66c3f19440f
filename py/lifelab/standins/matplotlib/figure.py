"""`Figure`: some subplots, and their way out to the page."""

import os
from pathlib import PurePath
from typing import Any

import numpy as np

from lifelab.errors import Problem
from lifelab.standins import output
from lifelab.standins.matplotlib._artists import Shaded
from lifelab.standins.matplotlib._panel import Colorbar
from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib._style import Ornament, Part, unheeded
from lifelab.standins.matplotlib._thinning import MOST_PANELS, PANELS, TOO_MUCH, thinned
from lifelab.standins.matplotlib.axes import Axes
from lifelab.standins.matplotlib.gridspec import GridSpec
from lifelab.standins.refusals import one_of, refusal

__all__ = ["Figure"]

OTHER_FORMAT = Problem(
    "standin_format",
    "The page's stand-in for matplotlib saves PNG and SVG, so “{name}” is offered as “{given}”.",
    "网页里的 matplotlib 简易替身只能保存 PNG 和 SVG，因此“{name}”改存为“{given}”。",
)


class Figure(Part):
    def __init__(self, figsize: Any = None, dpi: Any = None, **options: Any) -> None:
        unheeded("figure", {"dpi": dpi, **options})
        self.set_size_inches(rcParams["figure.figsize"] if figsize is None else figsize)
        self.is_due = False
        """It would be on the screen by now, so it is shown even if it is closed."""
        self._sent: output.Json | None = None
        self.clear()

    def __getattr__(self, name: str) -> Any:
        if name in ("tight_layout", "align_labels"):  # It always is so.
            return lambda *arguments, **options: None
        if name in ("canvas", "patch", "subplots_adjust", "autofmt_xdate"):
            return Ornament(name)
        return super().__getattr__(name)

    def clear(self) -> None:
        self.axes: list[Axes] = []
        self.current: Axes | None = None
        self._title = ""

    def clf(self) -> None:
        self.clear()

    def set_size_inches(self, w: Any, h: Any = None, forward: bool = True) -> None:
        width, height = map(float, w if h is None else (w, h))
        if not (0 < width < np.inf and 0 < height < np.inf):
            raise ValueError(f"figure size must be positive finite not {width, height}")
        self._size = [width, height]

    def suptitle(self, t: object, **style: Any) -> None:
        self._title = str(t)
        output.pass_over(*style)

    def adopt(self, axes: Axes) -> Axes:
        if output.is_watched():
            if len(self.axes) >= MOST_PANELS:
                raise TOO_MUCH(most=MOST_PANELS, things=PANELS)
            self.axes.append(axes)
        self.current = axes
        return axes

    def delaxes(self, ax: Axes) -> None:
        self.axes = [axes for axes in self.axes if axes is not ax]

    def gca(self) -> Axes:
        return self.current or self.add_subplot()

    def add_gridspec(self, nrows: int = 1, ncols: int = 1, **options: Any) -> GridSpec:
        return GridSpec(nrows, ncols, **options)

    def add_subplot(
        self, *where: Any, sharex: Any = None, sharey: Any = None, projection: Any = None,
        polar: bool = False, **settings: Any,
    ) -> Axes:  # fmt: skip
        one_of("subplot", "projection", "polar" if polar else projection, None, "rectilinear")
        axes = self.adopt(Axes(self, place_of(where), sharex, sharey))
        axes.set(**settings)
        return axes

    def subplots(
        self, nrows: int = 1, ncols: int = 1, *, sharex: Any = False, sharey: Any = False,
        squeeze: bool = True, width_ratios: Any = None, height_ratios: Any = None,
        subplot_kw: Any = None, gridspec_kw: Any = None,
    ) -> Any:  # fmt: skip
        ratios = {"width_ratios": width_ratios, "height_ratios": height_ratios}
        grid = GridSpec(nrows, ncols, **ratios | (gridspec_kw or {}))
        made = np.full((nrows, ncols), None)
        for row, column in np.ndindex(nrows, ncols):
            first = {True: made[0, 0], "all": made[0, 0], "row": made[row, 0]}
            first |= {"col": made[0, column], False: None, "none": None}
            made[row, column] = self.add_subplot(
                grid[row, column], sharex=first[sharex], sharey=first[sharey], **subplot_kw or {}
            )
        return (made.item() if made.size == 1 else made.squeeze()) if squeeze else made

    def colorbar(
        self, mappable: Shaded, cax: Any = None, ax: Any = None, *, label: object = "",
        ticks: Any = None, **style: Any,
    ) -> Colorbar:  # fmt: skip
        """It stands to the right of its subplot, or of the last of several."""
        for name in {"boundaries", "values"} & {*style}:
            raise refusal("colorbar", name)
        output.pass_over(*(f"colorbar({name})" for name in style))
        bar = Colorbar(mappable)
        bar.set_label(label)
        if ticks is not None:
            bar.set_ticks(ticks)
        (mappable.axes if ax is None else np.ravel(ax)[-1]).colour_bar = bar
        return bar

    def legend(self, *given: Any, **options: Any) -> Ornament:
        if not given and not {"handles", "labels"} & {*options}:
            options["handles"] = [h for a in self.axes for h in a.get_legend_handles_labels()[0]]
        return (self.axes or [self.gca()])[0].legend(*given, **options)

    def savefig(self, fname: Any, *, format: str | None = None, **style: Any) -> None:
        if not isinstance(fname, str | os.PathLike):
            raise refusal("savefig", f"fname={type(fname).__name__}")
        output.pass_over(*(f"savefig({name})" for name in style if name != "bbox_inches"))
        path = PurePath(os.fspath(fname).replace("\\", "/"))
        if not path.suffix[1:].isalpha():  # As in "density_0.5".
            path = PurePath(f"{path.name}.{format or 'png'}")
        asked = (format or path.suffix[1:]).lower()
        kind = "svg" if asked in ("svg", "pdf", "eps", "ps") else "png"
        name = path.name if path.suffix.lower() == f".{kind}" else f"{path.stem}.{kind}"
        if kind != asked:
            output.note(OTHER_FORMAT(name=path.name, given=name).phrase)
        self.send(name)

    def show(self) -> None:
        self.send()

    def send(self, file: str | None = None) -> None:
        """Show it, unless it is empty or the page has it as it is."""
        if not output.is_watched() or not (self.axes or file):
            return
        plot = self.value()
        again, self._sent = plot == self._sent, plot
        if file or not again:
            output.send({"plot": plot, "file": file, "again": again})

    def value(self) -> output.Json:
        artists = [a for axes in self.axes for a in axes.artists if a.style.get("visible", True)]
        kept, had = thinned(artists)
        panels = [axes.value(kept) for axes in self.axes]
        plot = {"version": 1, "title": self._title, "size": self._size, "panels": panels}
        return {**plot, "thinned": had}


def place_of(where: tuple[Any, ...]) -> Any:
    """From `subplot`'s arguments: 211, or 2, 1, 1, or a place in a `GridSpec`."""
    if len(where) == 1 and isinstance(where[0], tuple):
        return where[0]
    rows, columns, number = map(int, str(where[0])) if len(where) == 1 else where or (1, 1, 1)
    first, last = number if isinstance(number, tuple) else (number, number)
    if not 1 <= first <= last <= rows * columns:
        raise ValueError(f"num must be an integer with 1 <= num <= {rows * columns}, not {number}")
    return GridSpec(rows, columns)[first - 1 : last]
