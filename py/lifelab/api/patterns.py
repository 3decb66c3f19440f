"""The public `Pattern`, and the ways to get one.

Its methods need the engine, which lies above `core.pattern`. Each imports what it needs, so that a
program that only reads files starts quickly.
"""

import warnings
from collections.abc import Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifelab import library
from lifelab.api.arrays import OTHER_GRID, Array, as_numbers, as_states
from lifelab.api.rules import RuleLike, as_rule
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect, clip
from lifelab.errors import Phrase, Problem
from lifelab.fields import whole
from lifelab.formats import read, write
from lifelab.formats.problems import MOST_BYTES
from lifelab.work import finish

if TYPE_CHECKING:
    from lifelab.api.outcome import Outcome

_LARGEST_ARRAY = 2**30

TOO_WIDE = Problem(
    "too_wide_for_array",
    "The pattern spans {width:,} × {height:,} cells, and an array of it may have {most:,}.",
    "图案的范围是 {width:,} × {height:,} 格，而转成数组时最多 {most:,} 格。",
)


class Pattern(CorePattern):
    """Cells and the rule that they live by. It never changes: its methods return new values."""

    @classmethod
    def from_array(cls, array: ArrayLike, rule: RuleLike = "B3/S23") -> Self:
        """The cells of an array, with [0, 0] at the origin; or centred, if the rule has a grid."""
        rule = as_rule(rule)
        cells, grid = as_states(as_numbers(array), rule), rule.grid
        height, width = cells.shape
        x, y = -(width // 2) if grid.width else 0, -(height // 2) if grid.height else 0
        if cells.size and clip(box := Rect(x, y, width, height), grid) != box:
            raise OTHER_GRID(
                shape=cells.shape, rule=str(rule), rows=grid.height, columns=grid.width
            )
        return cls(Blocks.from_array(cells, x, y), rule, names_rule=True)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        """The states within the bounding box, indexed [y, x]."""
        if copy is False:
            raise ValueError("A pattern holds no array, so one cannot be had without a copy.")
        box = self.shape.bounds or Rect(0, 0, 0, 0)
        if box.area > _LARGEST_ARRAY:
            raise TOO_WIDE(width=box.width, height=box.height, most=_LARGEST_ARRAY)
        return np.ascontiguousarray(self.shape.blocks().to_array(box), dtype)

    def after(self, generations: int) -> "Pattern":
        """The pattern so much later, on the open plane unless its rule has a grid."""
        from lifelab.runs.ending import world_after
        from lifelab.runs.replay import pattern_of
        from lifelab.runs.run import Run

        run = Run(self, self.rule)
        world = finish(world_after(run, whole(generations, "generations", 0)))
        return public(pattern_of(run, world))

    def outcome(self, limit: int = 100_000) -> "Outcome":
        """Its fate, lifespan, period, population and census, sought for `limit` generations."""
        from lifelab.api.outcome import with_census
        from lifelab.runs.ending import ending_of_run
        from lifelab.runs.run import Run

        ending = finish(ending_of_run(Run(self, self.rule), whole(limit, "limit", 0)))
        return finish(with_census(ending, warnings.warn))

    def to_rle(self) -> str:
        """The text of an RLE file, which Golly and the page open."""
        return write.to_rle(self)

    def _repr_svg_(self) -> str:
        from lifelab.api.picture import svg_of

        return svg_of(self)


def public(found: CorePattern) -> Pattern:
    return Pattern(**{name: getattr(found, name) for name in found.__dataclass_fields__})


def read_pattern(
    data: bytes | str,
    *,
    rule: RuleLike | None = None,
    key: Mapping[str, int | str] | Mapping[int, int | str] | None = None,
) -> Pattern:
    """The pattern in a file's contents, whatever its format. Bad input raises `LifeError`.

    `rule` is for a file that names none. `key` gives the state of a map's symbols or colours, as
    in {"#": 3, "#ff0000": 1}. Where the file leaves something open, a warning says how it was read.
    """
    from lifelab.runs.placing import under

    given = None if rule is None else as_rule(rule)
    symbols = {str(symbol): state for symbol, state in (key or {}).items()}
    found = finish(read.reading(data, rule=given, key=symbols))
    if given and not found.names_rule and given.grid != found.rule.grid:
        found = under(given, found)
    guessed = [found.guess["notice"]] if found.guess else []
    for notice in found.notices if given or found.key else guessed:
        warnings.warn(notice["en"], stacklevel=2)
    return public(found)


def read_array(file: str | PathLike[str] | bytes, *, missing: float | None = None) -> Array:
    """The numbers of a table, array, raster or picture, given by its name or its contents.

    Rows come first, and a picture's colour is a last axis. A table's title and header are left out.
    `missing` fills gaps. Without it they are NaN in a table with named columns, and 0 in a map.
    """
    from lifelab.formats.maps.numbers import numbers_in

    if not isinstance(file, bytes | bytearray | memoryview):
        with open(fspath(file), "rb") as opened:  # noqa: PTH123 - as the user's own `open` would
            file = opened.read(MOST_BYTES + 1)
    notices: list[Phrase] = []
    array = numbers_in(bytes(file), missing, notices.append)
    for notice in notices:
        warnings.warn(notice["en"], stacklevel=2)
    return array


def pattern(name: str) -> Pattern:
    """A pattern of the library, such as "glider", "acorn" or "Gosper glider gun"."""
    return public(library.load(str(name)))
