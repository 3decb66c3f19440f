"""Shipped as `sitecustomize`, which Pyodide's Python runs before anything else, to start sooner."""

import gc
import sys
from types import ModuleType

# Starting makes many objects and hardly any garbage, and so does HashLife.
gc.set_threshold(50_000)


def _postpone(name: str, *functions: str, **stand_ins: object) -> None:
    """Stand in for a module until it is used. Its `functions` can be imported meanwhile."""

    def load(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        __import__(name)
        return getattr(sys.modules[name], attribute)

    def forward(function: str) -> object:
        return lambda *args, **options: load(function)(*args, **options)  # type: ignore[operator]

    stand_in = sys.modules[name] = ModuleType(name)
    vars(stand_in).update({function: forward(function) for function in functions}, **stand_ins)
    vars(stand_in).update(__getattr__=load, __file__=None)


# Pyodide sets up an event loop, some sixty modules, and no command ever awaits anything.
_postpone("asyncio")
_postpone("pyodide.webloop", _initialize_event_loop=lambda: None, __path__=None)
# NumPy links LAPACK for the sake of its matrices and polynomials.
_postpone("numpy.linalg", "matrix_power", "eigvals", "inv", "lstsq", __path__=None)
