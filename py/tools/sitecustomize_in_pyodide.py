"""Shipped as `sitecustomize`, which Pyodide's Python runs before anything else.

It makes Python start sooner, and lets NumPy take 64-bit integers where it does on the desktop.
"""

import gc
import site
import sys
from collections import UserString
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

# Starting makes many objects and hardly any garbage, and so does HashLife.
gc.set_threshold(50_000)


def _postpone(name: str, *functions: str, **stand_ins: object) -> None:
    """Stand in for a module until it is used. Its `functions` can be imported meanwhile."""
    package, _, child = name.rpartition(".")

    def load(attribute: str) -> Any:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        __import__(name)
        return getattr(sys.modules[name], attribute)

    def look_up(attribute: str) -> object:
        if attribute == "__path__" and functions:
            return [f"{folder}/{child}" for folder in sys.modules[package].__path__]
        if attribute not in functions:
            return load(attribute)
        # An import binds a module to its package; NumPy's lazy `np.linalg` loops for ever without.
        vars(sys.modules[package]).setdefault(child, stand_in)
        return lambda *args, **options: load(attribute)(*args, **options)

    stand_in = sys.modules[name] = ModuleType(name)
    vars(stand_in).update(stand_ins, __getattr__=look_up, __file__=None)


# Pyodide sets up an event loop, some sixty modules, and no command ever awaits anything.
_postpone("asyncio")
_postpone("pyodide.webloop", _initialize_event_loop=lambda: None, __path__=None)
# Its package loader brings in every kind of archive, and no package is ever loaded.
_postpone(
    "pyodide._package_loader",
    SITE_PACKAGES=UserString(site.getsitepackages()[0]),  # Pyodide calls their `__str__`.
    DSO_DIR=UserString("/usr/lib"),
    init_loaded_packages=lambda: None,
    __path__=None,
)
# Only the fused loop needs it, and NumPy imports it just in case.
_postpone("ctypes")
# Tracebacks import colour themes, which are slow to define.
_postpone("_colorize")
# NumPy links LAPACK for the sake of its matrices and polynomials.
_postpone("numpy.linalg", "matrix_power", "eigvals", "inv", "lstsq")


def _narrowed(value: Any) -> Any:
    """An array of 64-bit integers in 32 bits, if that changes no value."""
    if getattr(value, "ndim", 0) and value.dtype == "int64":
        narrow = value.astype("int32")
        if (narrow == value).all():
            return narrow
    return value


def _narrowing(function: Callable[..., Any], position: int, name: str) -> Callable[..., Any]:
    """The same function, with one argument narrowed, whether given by position or by name."""

    @wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        if position < len(args):
            args = (*args[:position], _narrowed(args[position]), *args[position + 1 :])
        elif name in options:
            options[name] = _narrowed(options[name])
        return function(*args, **options)

    return call


def _mend_numpy(numpy: Any) -> None:
    numpy.putmask = _narrowing(numpy.putmask, 2, "values")
    numpy.place = _narrowing(numpy.place, 2, "vals")
    for ufunc in {value for value in vars(numpy).values() if type(value) is numpy.ufunc}:
        if ufunc.nin == 2:
            ufunc.reduceat = _narrowing(ufunc.reduceat, 1, "indices")


def _mend_random(mtrand: Any) -> None:
    """The rest of `numpy.random` takes these two names from here."""
    mtrand.binomial = _narrowing(mtrand.binomial, 0, "n")
    mtrand.binomial.__qualname__ = "binomial"  # By this name pickle finds it.
    stock = mtrand.RandomState  # It is written in C, so its methods cannot be replaced.
    members = {"binomial": _narrowing(stock.binomial, 1, "n"), "__module__": stock.__module__}
    mtrand.RandomState = type(stock.__name__, (stock,), members)


_MENDS = {"numpy": _mend_numpy, "numpy.random.mtrand": _mend_random}


class _Mender:
    """`neighbours` gives 64-bit integers everywhere, and on wasm32 a few functions refuse them.

    Their module is mended as it is imported: no sooner, and before any name is taken from it.
    """

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _MENDS or not (spec := PathFinder.find_spec(name, path)):
            return None
        loader: Any = spec.loader
        execute = loader.exec_module

        def execute_and_mend(module: ModuleType) -> None:
            execute(module)
            _MENDS[name](module)

        loader.exec_module = execute_and_mend
        return spec


sys.meta_path.insert(0, _Mender())
