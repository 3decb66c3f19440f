"""`matplotlib.pyplot`: the current figure and its current axes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lifelab.standins import output
from lifelab.standins.matplotlib import cm, style
from lifelab.standins.matplotlib._artists import AxesImage, Line2D, Shaded
from lifelab.standins.matplotlib._panel import Colorbar
from lifelab.standins.matplotlib._settings import rc, rc_context, rcdefaults, rcParams
from lifelab.standins.matplotlib.axes import Axes
from lifelab.standins.matplotlib.cm import colormaps, get_cmap
from lifelab.standins.matplotlib.colors import Normalize
from lifelab.standins.matplotlib.figure import Figure, place_of
from lifelab.standins.matplotlib.gridspec import GridSpec
from lifelab.standins.matplotlib.image import imread
from lifelab.standins.matplotlib.ticker import MaxNLocator, MultipleLocator
from lifelab.standins.output import open_figures
from lifelab.standins.refusals import refusal

_OF_THE_AXES = [
    "annotate", "axhline", "axhspan", "axis", "axvline", "axvspan", "bar", "bar_label", "barh",
    "cla", "errorbar", "fill_between", "grid", "hist", "hlines", "imshow", "legend",
    "locator_params", "loglog", "margins", "minorticks_off", "minorticks_on", "pcolor",
    "pcolormesh", "plot", "scatter", "semilogx", "semilogy", "stackplot", "step", "text",
    "tick_params", "ticklabel_format", "twinx", "vlines",
]  # fmt: skip
_SET_ON_THE_AXES = ["title", "xlabel", "xscale", "ylabel", "yscale"]
_OF_THE_FIGURE = ["clf", "gca", "savefig", "subplots_adjust", "suptitle", "tight_layout"]

__all__ = [
    "Axes", "Figure", "GridSpec", "Line2D", "MaxNLocator", "MultipleLocator", "Normalize", "axes",
    "box", "clim", "close", "cm", "colorbar", "colormaps", "draw", "figure", "gcf", "get_cmap",
    "gray", "imread", "ioff", "ion", "matshow", "pause", "rc", "rcParams", "rc_context",
    "rcdefaults", "sca", "set_cmap", "setp", "show", "style", "subplot", "subplots",
    "switch_backend", "xlim", "xticks", "ylim", "yticks",
]  # fmt: skip
__all__ += [*_OF_THE_AXES, *_SET_ON_THE_AXES, *_OF_THE_FIGURE]


def _method(owner: Callable[[], object], name: str) -> Callable[..., Any]:
    return lambda *arguments, **options: getattr(owner(), name)(*arguments, **options)


def figure(
    num: Any = None, figsize: Any = None, dpi: Any = None, *, clear: bool = False, **options: Any
) -> Figure:
    if isinstance(num, Figure):
        num = next((key for key, one in open_figures.items() if one is num), None)
    if num is None:
        num = max((key for key in open_figures if isinstance(key, int)), default=0) + 1
    chosen: Figure = open_figures.pop(num, None) or Figure(figsize, dpi, **options)
    if clear:
        chosen.clear()
    if not output.is_watched():
        open_figures.clear()
    open_figures[num] = chosen
    return chosen


def gcf() -> Figure:
    return next(reversed(open_figures.values()), None) or figure()


def _gca() -> Axes:
    return gcf().gca()


globals().update({name: _method(_gca, name) for name in _OF_THE_AXES})
globals().update({name: _method(_gca, f"set_{name}") for name in _SET_ON_THE_AXES})
globals().update({name: _method(gcf, name) for name in _OF_THE_FIGURE})
box = output.only_style("box")


def setp(obj: Any, **values: Any) -> None:
    for one in np.ravel(obj) if isinstance(obj, list | tuple | np.ndarray) else [obj]:
        one.set(**values)


def sca(ax: Axes) -> None:
    figure(ax.figure).current = ax


def axes(arg: Any = None, **settings: Any) -> Axes:
    if arg is not None:
        raise refusal("axes", "[left, bottom, width, height]")
    return gcf().add_subplot(**settings)


def subplot(*where: Any, **settings: Any) -> Axes:
    place = place_of(where)
    there = next((one for one in gcf().axes if one.place == place and not settings), None)
    gcf().current = chosen = there or gcf().add_subplot(place, **settings)
    return chosen


def subplots(nrows: int = 1, ncols: int = 1, **options: Any) -> tuple[Figure, Any]:
    of_grid = {
        name: options.pop(name) for name in Figure.subplots.__kwdefaults__ or () if name in options
    }
    made = figure(**options)
    return made, made.subplots(nrows, ncols, **of_grid)


def matshow(A: Any, fignum: Any = None, **options: Any) -> AxesImage:
    return (gcf() if fignum == 0 else figure(fignum)).gca().matshow(A, **options)


def _shaded() -> Shaded:
    for one in (_gca(), *reversed(gcf().axes)):
        if one.shaded:
            return one.shaded
    raise RuntimeError("No mappable was found. First use imshow, or scatter with c=.")


def colorbar(mappable: Any = None, cax: Any = None, ax: Any = None, **options: Any) -> Colorbar:
    return gcf().colorbar(mappable or _shaded(), cax, ax, **options)


def clim(vmin: Any = None, vmax: Any = None) -> None:
    _shaded().set_clim(vmin, vmax)


def set_cmap(cmap: Any) -> None:
    rcParams["image.cmap"] = get_cmap(cmap)
    if open_figures and (current := gcf().current) and current.shaded:
        current.shaded.set_cmap(cmap)


def gray() -> None:
    set_cmap("gray")


def xlim(*ends: Any, **named: Any) -> tuple[float, float]:
    return _gca().set_xlim(*ends, **named) if ends or named else _gca().xaxis.limits()


def ylim(*ends: Any, **named: Any) -> tuple[float, float]:
    return _gca().set_ylim(*ends, **named) if ends or named else _gca().yaxis.limits()


def xticks(ticks: Any = None, labels: Any = None, **options: Any) -> None:
    _ticks(_gca().xaxis, ticks, labels, options)


def yticks(ticks: Any = None, labels: Any = None, **options: Any) -> None:
    _ticks(_gca().yaxis, ticks, labels, options)


def _ticks(axis: Any, ticks: Any, labels: Any, options: dict[str, Any]) -> None:
    if ticks is None and (labels is not None or not options):
        raise refusal(f"{axis.name}ticks", "ticks=None")
    if ticks is None:
        output.pass_over(*options)
    else:
        axis.set_ticks(ticks, labels, **options)


def show(block: bool | None = None) -> None:
    """A window that does not block is still being drawn on, so it is shown as it ends up."""
    if block is False or (block is None and rcParams.get("interactive")):
        pause(0)
        return
    for number in output.open_numbers():
        open_figures.pop(number).send()


def pause(interval: float) -> None:
    for one in open_figures.values():
        one.is_due = True
    if open_figures and gcf().axes:
        output.offer_frame(gcf().value)


def close(fig: Any = None) -> None:
    for number, one in list(open_figures.items()):
        if fig in ("all", number, one) or (fig is None and one is gcf()):
            del open_figures[number]
            if one.is_due or rcParams.get("interactive"):
                one.send()


def ion() -> None:
    output.settings["interactive"] = True


def ioff() -> None:
    output.settings["interactive"] = False


def draw() -> None:
    if rcParams.get("interactive"):
        pause(0)


def switch_backend(newbackend: str) -> None:
    """There is no window to choose."""
