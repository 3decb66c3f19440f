"""`rcParams`. Those listed here are heeded, and any other is passed over as style."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from lifelab.standins import output

_HEEDED = {
    "axes.grid": False,
    "axes.xmargin": 0.05,
    "axes.ymargin": 0.05,
    "figure.figsize": (6.4, 4.8),
    "hist.bins": 10,
    "image.aspect": "equal",
    "image.cmap": "viridis",
    "image.origin": "upper",
    "lines.linewidth": 1.5,
    "lines.markersize": 6.0,
}
# Scripts set these to get Chinese labels, which need nothing here.
_NEEDLESS = {"font.family": ["sans-serif"], "font.sans-serif": [], "axes.unicode_minus": True}


class _Settings(ChainMap[str, Any]):
    def __setitem__(self, name: str, value: Any) -> None:
        if name not in _HEEDED and name not in _NEEDLESS:
            output.pass_over(f"rcParams[{name!r}]")
        super().__setitem__(name, value)


rcParams = _Settings(output.settings, {**_HEEDED, **_NEEDLESS})


def rc(group: str, **values: Any) -> None:
    rcParams.update({f"{group}.{name}": value for name, value in values.items()})


def rcdefaults() -> None:
    rcParams.clear()


@contextmanager
def rc_context(rc: Mapping[str, Any] | None = None) -> Iterator[None]:
    before = dict(output.settings)
    rcParams.update(rc or {})
    try:
        yield
    finally:
        rcdefaults()
        output.settings.update(before)
