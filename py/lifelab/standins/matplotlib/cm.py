"""`matplotlib.cm`: the colour maps by name. A smooth one is rebuilt from a few of its colours."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib.colors import (
    KNOWN,
    Colormap,
    LinearSegmentedColormap,
    ListedColormap,
)
from lifelab.standins.refusals import NoSuchNameError

__all__ = ["get_cmap"]

_NAMES = [name + end for name in (*KNOWN["smooth"], *KNOWN["listed"]) for end in ("", "_r")]


def get_cmap(name: Any = None, lut: int | None = None) -> Colormap:
    name = rcParams["image.cmap"] if name is None else name
    if isinstance(name, Colormap):
        return name
    return _named(name).resampled(lut) if lut else _named(name).copy()


@cache
def _named(name: str) -> Colormap:
    if name not in _NAMES:
        raise NoSuchNameError.of(f"matplotlib.cm.{name}")
    plain = name.removesuffix("_r")
    stops = [f"#{stop}" for stop in (KNOWN["smooth"] | KNOWN["listed"])[plain].split()]
    stops = stops if plain == name else stops[::-1]
    if plain in KNOWN["listed"]:
        return ListedColormap(stops, name)
    return LinearSegmentedColormap.from_list(name, stops)


def __getattr__(name: str) -> Colormap:
    return _named(name).copy()


class _Registry(Mapping[str, Colormap]):
    def __getitem__(self, name: str) -> Colormap:
        return get_cmap(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES)

    def __len__(self) -> int:
        return len(_NAMES)

    def __contains__(self, name: object) -> bool:
        return name in _NAMES

    get_cmap = staticmethod(get_cmap)


colormaps = _Registry()
