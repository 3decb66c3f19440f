"""The matplotlib and the window that a PyCX program is given, in the page and on the desktop.

The board is its picture, so any call is accepted, and those that show data are noted.
"""

import builtins
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from lifelab.rules.programs.bundles import SIMULATOR

DRAWING = {"matplotlib", "mpl_toolkits", "pylab", "IPython"}

_PYPLOT = frozenset(
    """annotate arrow autoscale axes axhline axhspan axis axvline axvspan bar barh box boxplot cla
    clabel clf clim close cm colorbar colormaps contour contourf draw errorbar figlegend figtext
    figure fill fill_between gca gcf get_cmap get_current_fig_manager gray grid hexbin hist hist2d
    hlines hot imread imsave imshow ioff ion jet legend loglog margins matplotlib matshow mpl pause
    pcolor pcolormesh pie plot plt pyplot quiver rc rcParams savefig sca scatter semilogx semilogy
    set_cmap setp show spy stackplot stem step streamplot style subplot subplot2grid subplots
    subplots_adjust suptitle text tick_params tight_layout title twinx twiny vlines xlabel xlim
    xscale xticks ylabel ylim yscale yticks Circle Line2D Normalize Polygon
    Rectangle""".split()  # noqa: SIM905
)
_NUMERIC = ("numpy.linalg", "numpy.random", "numpy.fft", "numpy")
"""Where pylab's other names come from. The first that has a name gives it."""
_MODULES = {"np": "numpy", "time": "time", "sys": "sys", "datetime": "datetime"}
_SCIPY_HAD = sorted({*np.__all__} - {"fft", "linalg"})
_STAY_BUILT_IN = {"abs", "bool", "bytes", "max", "min", "pow", "round"}
IMAGES = {
    *("imshow", "matshow", "pcolor", "pcolormesh", "contour", "contourf", "spy"),
    *("plot_surface", "plot_wireframe", "set_data", "set_array"),
}
_LETTERS = {
    "b": "blue", "g": "green", "r": "red", "c": "cyan", "m": "magenta", "y": "yellow",
    "k": "black", "w": "white",
}  # fmt: skip


class Image(NamedTuple):
    panel: object
    shown: Any
    """The very object that the program passed."""
    options: dict[str, Any]

    @property
    def colour_map(self) -> object:
        """Its name, or a list of colours."""
        given = self.options.get("cmap")
        return given.stands_for if isinstance(given, Mute) else given


class Marks(NamedTuple):
    panel: object
    xs: Any
    ys: Any
    colour: object
    label: str | None


@dataclass
class Sketch:
    """What one call of `observe` drew."""

    images: list[Image] = field(default_factory=list)
    points: list[Marks] = field(default_factory=list)
    curves: list[Marks] = field(default_factory=list)
    limits: dict[tuple[object, str], Sequence[float]] = field(default_factory=dict)
    """By panel, and "x" or "y"."""
    panel: object = None
    """The one that pylab's functions draw in."""


class Canvas:
    def __init__(self, used: Collection[str]) -> None:
        """`from pylab import *` gives those of its names that are `used`, which is far quicker."""
        self.sketch, self._used = Sketch(), used
        self.functions: Sequence[Callable[[], object]] = ()
        self.setters: Sequence[Callable[..., object]] = ()
        """What the program handed to its window."""

    def importing(self, name: str, *rest: Any) -> Any:
        """In place of `__import__`."""
        package, asks_for_names = name.partition(".")[0], rest[2]
        if package == SIMULATOR:
            return SimpleNamespace(GUI=self._window)
        if package in DRAWING:
            return Mute(self, name.rpartition(".")[2] if asks_for_names else package)
        if name == "scipy":
            return _OldSciPy(name)
        return builtins.__import__(name, *rest)

    def names_in(self, module: str) -> list[str]:
        numeric = {name for name in self._used if module == "pylab" and _numeric(name) is not None}
        return sorted(numeric | _PYPLOT.intersection(self._used))

    def note(self, call: str, panel: object, given: Sequence[Any], options: dict[str, Any]) -> None:
        sketch = self.sketch
        panel = sketch.panel if panel is None else panel
        label, colour = options.get("label"), options.get("color", options.get("c"))
        if call in IMAGES and (tables := [each for each in given if _is_table(each)]):
            sketch.images.append(Image(panel, tables[-1], options))
        elif call == "scatter" and len(places := [*given, *map(options.get, "xy")]) > 1:
            sketch.points.append(Marks(panel, places[0], places[1], _colour(colour), label))
        elif call in ("plot", "semilogy", "semilogx", "loglog"):
            for *data, style in _lines_in(given):
                letter = next((each for each in style if each in _LETTERS), None)
                marks = Marks(panel, data[0], data[-1], _colour(colour or letter), label)
                are_points = len(data) == 2 and _is_unjoined(style, options)
                (sketch.points if are_points else sketch.curves).append(marks)
        elif call == "axis" and given and np.shape(given[0]) == (4,):
            sketch.limits |= {(panel, "x"): given[0][:2], (panel, "y"): given[0][2:]}
        elif re.fullmatch("(set_)?[xy]lim", call) and np.size(given) == 2:
            sketch.limits[panel, call[-4]] = np.ravel(given).tolist()

    def _window(self, *given: Any, **options: Any) -> object:
        self.setters = options.get("parameterSetters", given[3] if given[3:] else ())
        return SimpleNamespace(start=self._start)

    def _start(self, func: Sequence[Callable[[], object]] = ()) -> None:
        self.functions = func


class _OldSciPy(ModuleType):
    """PyCX's first programs say `scipy.zeros`, from when SciPy had all of NumPy's names."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in _SCIPY_HAD if _numeric(each) is not None]
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(np if name in _SCIPY_HAD else import_module("scipy"), name)


class Mute:
    """Any module, function or object of matplotlib's."""

    def __init__(self, canvas: Canvas, name: str, panel: object = None) -> None:
        self._canvas, self._name, self._panel = canvas, name, panel
        self.stands_for: object = name
        """If it is used as a colour map."""

    def __repr__(self) -> str:
        return f"<matplotlib's {self._name}>"

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return self._canvas.names_in(self._name)
        if name.startswith("_"):
            raise AttributeError(name)
        if name == "imread":  # It gives numbers, so it cannot be mute.
            from lifelab.standins.matplotlib.image import imread

            return imread
        found = _numeric(name) if self._name == "pylab" else None
        return Mute(self._canvas, name, self._panel) if found is None else found

    def __call__(self, *given: Any, **options: Any) -> Any:
        canvas, panel = self._canvas, self._panel
        canvas.note(self._name, panel, given, options)
        if self._name == "subplots":
            return Mute(canvas, "figure"), self._axes(*given, **options)
        if self._name in ("subplot", "add_subplot", "subplot2grid", "figure"):
            panel = canvas.sketch.panel = repr(given)
        made = Mute(canvas, "artist", panel)
        if given and self._name in ("ListedColormap", "get_cmap"):
            made.stands_for = list(given[0]) if isinstance(given[0], tuple) else given[0]
        several = {"plot": 1, "hist": 3}.get(self._name)
        return [made] * several if several else made

    def __getitem__(self, key: object) -> "Mute":
        return Mute(self._canvas, str(key) if self._name == "colormaps" else "item", self._panel)

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __iter__(self) -> Any:
        return iter(())

    def _axes(self, nrows: int = 1, ncols: int = 1, **options: object) -> Any:
        axes = np.empty((nrows, ncols), object)
        for place in np.ndindex(axes.shape):
            axes[place] = Mute(self._canvas, "axes", place)
        return axes.squeeze()[()] if options.get("squeeze", True) else axes


def _numeric(name: str) -> Any:
    if name in _MODULES:
        return import_module(_MODULES[name])
    if name in _STAY_BUILT_IN or name.startswith("_") or name in ("test", "f2py"):
        return None
    modules = map(import_module, _NUMERIC)
    return next((getattr(each, name) for each in modules if name in each.__all__), None)


def _is_table(thing: object) -> bool:
    if isinstance(thing, list | tuple):
        return bool(thing) and isinstance(thing[0], list | tuple | np.ndarray)
    return isinstance(thing, np.ndarray) and thing.ndim > 1


def _lines_in(given: Sequence[Any]) -> list[list[Any]]:
    """`plot` takes any number of lines: perhaps x, then y, and perhaps a style."""
    lines, rest = [], list(given)
    while rest:
        count = 2 if rest[1:] and not isinstance(rest[1], str) else 1
        data, rest = rest[:count], rest[count:]
        lines.append([*data, rest.pop(0) if rest and isinstance(rest[0], str) else ""])
    return lines


def _is_unjoined(style: str, options: dict[str, Any]) -> bool:
    if (line := options.get("linestyle", options.get("ls"))) is not None:
        return str(line).lower().strip() in ("", "none")
    return bool(re.search(r"[.,ov^<>sp*hH+xDd]", style)) and not re.search("[-:]", style)


def _colour(given: object) -> object:
    return _LETTERS.get(given, given) if isinstance(given, str) else None
