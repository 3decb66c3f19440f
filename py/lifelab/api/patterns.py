"""The public `Pattern`, and the ways to get one.

Its methods need the engine, which lies above `core.pattern`. Each imports what it needs, so that a
program that only reads files starts quickly.
"""

import warnings
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lifelab import library
from lifelab.api.arrays import OTHER_GRID, Array, as_numbers, as_states
from lifelab.api.rules import RuleLike, as_rule
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect, clip
from lifelab.errors import Problem
from lifelab.fields import whole
from lifelab.formats import read, write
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


def read_pattern(data: bytes | str) -> Pattern:
    """The pattern in a file's contents, whatever its format. Bad input raises `LifeError`.

    Where the file leaves open which cells are live, a warning says how it was read.
    """
    found = read.read_pattern(data)
    if found.guess:
        warnings.warn(found.guess["notice"]["en"], stacklevel=2)
    return public(found)


def pattern(name: str) -> Pattern:
    """A pattern of the library, such as "glider", "acorn" or "Gosper glider gun"."""
    return public(library.load(str(name)))
