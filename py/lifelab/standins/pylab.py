"""`pylab`: NumPy, its random numbers and pyplot under one name."""

import builtins
import datetime
import sys
import time
from importlib import import_module

import numpy as np

from lifelab.standins import matplotlib
from lifelab.standins.matplotlib import pyplot

_names = {
    name: getattr(module, name)
    for module in (pyplot, np, import_module("numpy.fft"), np.random, import_module("numpy.linalg"))
    for name in module.__all__
    if not name.startswith("_") and name not in ("char", "core", "ctypeslib", "f2py", "testing")
}
# As in the real one, these stay Python's own.
_names |= {name: getattr(builtins, name) for name in ("abs", "bool", "bytes", "max", "min")}
_names |= {"pow": pow, "round": round, "datetime": datetime, "sys": sys, "time": time, "np": np}
_names |= {"plt": pyplot, "pyplot": pyplot, "mpl": matplotlib, "matplotlib": matplotlib}

globals().update(_names)
__all__ = list(_names)
