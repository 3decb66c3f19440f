"""One layer of a model's world, for the pencil, events and patterns, which know only cells."""

from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from lifelab.core.field import Field
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States
from lifelab.engine.array import ArrayWorld
from lifelab.engine.model.cells import Pen, fit_a_byte
from lifelab.rules.layer import Layer
from lifelab.rules.model.returned import Values


class Layered(Protocol):
    generation: int

    @property
    def arrays(self) -> dict[str, Values]: ...
    def assign(self, layer: Layer, where: NDArray[np.bool_], numbers: Values) -> None: ...
    def copy(self) -> Self: ...


class OneLayer(ArrayWorld):
    """A layer as cells. What is written to it goes to its world."""

    def __init__(self, world: Layered, pen: Pen) -> None:
        self.rule, self.generation, self.engine = pen.model, world.generation, "numpy"
        self._world, self._pen, self._area = world, pen, Rect.of(pen.model.grid)

    @property
    def cells(self) -> States:
        return self._pen.states(self._pen.layer.within(self._world.arrays))

    @property
    def state_count(self) -> int:
        layer = self._pen.layer
        return len(layer.states) if layer.states and (layer.named or layer.key) else 256

    def exact(self) -> Shape:
        numbers = self._pen.layer.within(self._world.arrays).copy()
        return (
            self.shape()
            if fit_a_byte(numbers) or self._pen.layer.values
            else Field(numbers, self.cells, self._area)
        )

    def write(self, shape: Shape) -> None:
        """A field of the whole board gives its very numbers."""
        if isinstance(shape, Field) and shape.area == self._area and shape.values.ndim == 2:
            self._world.assign(self._pen.layer, np.ones(shape.values.shape, bool), shape.values)
        else:
            super().write(shape)

    def copy(self) -> Self:
        return type(self)(self._world.copy(), self._pen)

    def _put(self, where: NDArray[Any], states: States | int) -> None:
        layer, where = self._pen.layer, where != 0
        given = np.where(where, states, 0).astype(np.uint8)
        self._world.assign(layer, where, self._pen.numbers(given, layer.within(self._world.arrays)))
