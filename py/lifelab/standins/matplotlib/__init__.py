"""The stand-in for matplotlib. It gathers what a script plots, and draws nothing itself."""

from lifelab.standins.matplotlib._settings import rc, rc_context, rcdefaults, rcParams
from lifelab.standins.matplotlib.cm import colormaps

__all__ = [
    "__version__", "colormaps", "get_backend", "rc", "rcParams", "rc_context", "rcdefaults", "use",
]  # fmt: skip
__version__ = "0+standin"


def use(backend: str, *, force: bool = True) -> None:
    """There is no window to choose."""


def get_backend() -> str:
    return "standin"
