"""A shape is a fixed set of cells, each with a place and a state, however it is stored."""

from abc import abstractmethod
from typing import Protocol, runtime_checkable

from lifelab.core.blocks import Blocks
from lifelab.core.blocks import Words as Words
from lifelab.core.rect import Rect
from lifelab.rules.edges import Points as Points
from lifelab.rules.edges import States as States


@runtime_checkable
class Shape(Protocol):
    """Immutable. `Blocks` suits most shapes, `Quadtree` the vast and regular ones."""

    @property
    @abstractmethod
    def population(self) -> int:
        """How many cells are not dead."""

    @property
    @abstractmethod
    def bounds(self) -> Rect | None:
        """The smallest rectangle around them, if there are any."""

    @property
    @abstractmethod
    def nbytes(self) -> int:
        """About how much memory this holds."""

    @abstractmethod
    def moved(self, dx: int, dy: int) -> "Shape": ...

    @abstractmethod
    def cropped(self, rect: Rect) -> "Shape":
        """The cells inside the rectangle, in their places."""

    @abstractmethod
    def blocks(self) -> Blocks:
        """The same cells as blocks; a LifeError if they are too many or too far out."""


# Every shape can become blocks, so those lie below this and cannot inherit from it.
Shape.register(Blocks)
