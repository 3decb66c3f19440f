"""One of a model's numbers at one generation."""

from typing import NamedTuple

from lifelab.rules.layer import Layer


class Measure(NamedTuple):
    value: float
    colour: str | None = None
    """A count of cells or of agents has one, and is 0 at a generation that lacks it."""
    layer: str | None = None
    """The one whose cells it counts."""


def mean_name(layer: Layer) -> str:
    """A dictionary's keys are what a student would call the returned numbers, too."""
    return f"{layer.name} average" if layer.key else layer.name or "value"
