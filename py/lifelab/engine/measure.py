"""One of a model's numbers at one generation."""

from typing import NamedTuple


class Measure(NamedTuple):
    value: float
    colour: str | None = None
    """A count of cells or of agents has one, and is 0 at a generation that lacks it."""
    layer: str | None = None
    """The one whose cells it counts."""
