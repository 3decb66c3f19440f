"""Stand-ins for matplotlib and SciPy, which have no wheels for the page's Python.

The folders here are named after the packages that they stand in for. Nothing that is stored depends
on them: a plot leaves as the JSON that `lifelab.figures.plots` reads.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

from lifelab.standins.output import plotting
from lifelab.standins.refusals import NoSuchModuleError, NoSuchNameError

__all__ = ["PACKAGES", "install", "plotting"]

PACKAGES = ("IPython", "matplotlib", "mpl_toolkits", "pylab", "scipy")
_OLDER_NAMES = {
    "matplotlib.pylab": "pylab",
    "scipy.ndimage.filters": "scipy.ndimage",
    "scipy.ndimage.measurements": "scipy.ndimage",
    "scipy.ndimage.morphology": "scipy.ndimage",
}


def install() -> None:
    """Let `import` find the stand-ins. Each is loaded when a user's code first asks for it."""
    if _FINDER not in sys.meta_path:
        sys.meta_path.insert(0, _FINDER)


class _Finder:
    """Each module is made a package, so that `from scipy.signal import lacking` comes here too."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in PACKAGES:
            return None
        if not _exists(name):
            raise NoSuchModuleError.of(name)
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        ours = import_module(_ours(module.__name__))

        def look_up(name: str) -> object:
            path = f"{module.__name__}.{name}"
            if name.isidentifier() and _exists(path):
                return import_module(path)
            if not hasattr(ours, name):
                raise NoSuchNameError.of(path)
            return getattr(ours, name)

        vars(module).update({name: getattr(ours, name) for name in ours.__all__})
        vars(module).update(__all__=ours.__all__, __getattr__=look_up)


def _ours(name: str) -> str:
    return f"{__name__}.{_OLDER_NAMES.get(name, name)}"


def _exists(name: str) -> bool:
    try:
        return not name.endswith("__") and bool(find_spec(_ours(name)))
    except ModuleNotFoundError:  # What would hold it is no package.
        return False


_FINDER = _Finder()
