"""The one interface of everything that advances cells. Users pick edges, never an algorithm."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, Self

from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States, Words
from lifelab.engine.measure import Measure
from lifelab.errors import Problem
from lifelab.rules.layer import Layer
from lifelab.rules.rule import Rule
from lifelab.work import Work

if TYPE_CHECKING:  # The first screen needs no models.
    from lifelab.engine.model.look import Look
    from lifelab.engine.model.sight import Snapshot

Engine = Literal["numpy", "fused", "hashlife"]

LARGEST_SIDE = 16_384
"""Of a board, which is a grid whose every cell is held."""

NEEDS_A_BOARD = Problem(
    "needs_a_board",
    "Lasting noise and out-of-step updating need a bounded board, of side up to {side:,}.",
    "持续噪声和异步更新只能用于有边界且边长不超过 {side:,} 的棋盘。",
)
NO_OWN_START = Problem(
    "no_own_start",
    "The run begins from its model's start, but has no model with a function “start”.",
    "该运行要从模型的 start 开始，但它没有带“start”函数的模型。",
)


class World(ABC):
    """Cells on `rule.grid` at some generation. Places are Golly's: the origin is in the middle.

    Under a B0 rule a bounded board holds the cells as they literally are; an endless world holds,
    as Golly does, those that differ from the background.
    """

    rule: Rule
    generation: int
    engine: Engine
    """What did the latest advancing."""
    seed = 1
    """Keys the randomness of a rule that has any."""

    @abstractmethod
    def advance(self, generations: int, full_speed: bool = True) -> Work[None]:
        """Go exactly this much further. Without `full_speed`, NumPy steps where it is able to.

        Between slices the world can be read and copied, and shows a whole generation. Closing the
        work leaves it at that generation. Nothing may write to it until the work is closed.
        """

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
        """About how much memory a copy takes."""

    @abstractmethod
    def window(self, rect: Rect, shrink: int = 0) -> States:
        """A picture of any rectangle, dead wherever it is off the grid.

        With `shrink`, a pixel stands for a square of 2**shrink cells a side, and is 0 only if all
        of them are dead; all four numbers of the rectangle are then multiples of that side.
        """

    @abstractmethod
    def shape(self) -> Shape:
        """All the cells as they are now."""

    def exact(self) -> Shape:
        """Like `shape`, but with any real numbers that the states only round."""
        return self.shape()

    @property
    def empty(self) -> bool:
        """Whether nothing at all is left, in any layer."""
        return not self.population

    @property
    def layers(self) -> Sequence[Layer]:
        return self.rule.layers

    def layer(self, name: str | None, amount: float | None = None) -> World:
        """One of its layers as cells, to be read and written. State 1 may stand for an `amount`."""
        return self

    @property
    def has_agents(self) -> bool:
        return False

    def remove_agents(self, cells: Blocks) -> None:  # noqa: B027 - most worlds have none
        """Those that stand on these cells."""

    def look(self, layer: str | None) -> Look | None:
        """A model's layer with its agents; without a name, its picture. Others show their cells."""
        return None

    def snapshot(self) -> Snapshot | None:
        """What a save holds of a model's state."""
        return None

    def as_python(self) -> Any:
        """A copy of a model's array or dictionary."""
        return None

    def measures(self) -> dict[str, Measure]:
        """What a model counts and returns at this generation, by name."""
        return {}

    @property
    def finished(self) -> bool:
        """Whether a model says that nothing more is to be seen."""
        return False

    def retune(self, rule: Rule) -> None:
        """Go on under the same rule with other parameters."""
        self.rule = rule

    def resumed(self, rule: Rule, seed: int) -> World:
        """A model's world as generation 0 of a run with other parameters and other randomness."""
        raise NO_OWN_START()

    @property
    def partial(self) -> bool:
        """Whether it shows a save, and the rest of its state has yet to be replayed."""
        return False

    def wake(self) -> Work[None]:
        """Do now whatever it must before its next step."""
        yield from ()

    def fingerprint(self) -> int | None:
        """A number that equal states share, if its cells do not show all of its state."""
        return None

    @abstractmethod
    def write(self, shape: Shape) -> None:
        """Give these cells their states and leave the rest; those off the grid are dropped.

        So are those in a state that the rule lacks.
        """

    @abstractmethod
    def erase(self, cells: Blocks | Rect) -> None:
        """Kill these cells."""

    def paint(self, cells: Blocks, state: int) -> None:
        """Give all these cells one state."""
        if state:
            self.write(cells.in_state(state))
        else:
            self.erase(cells)

    def flip(self, mask: Words) -> None:
        """Give the masked cells state 1 if they are dead, and kill them if they are not.

        Only a bounded board takes masks. Bit b of `mask[row, k]` is the cell in that row and in
        column 64k + b, counted from the top left; bits past the last column are ignored. Stored
        runs draw their noise in this order, so it can never change.
        """
        raise NEEDS_A_BOARD(side=LARGEST_SIDE)

    def step_where(self, mask: Words, full_speed: bool = True) -> Work[None]:
        """One generation, in which only the masked cells follow the rule and the rest wait."""
        raise NEEDS_A_BOARD(side=LARGEST_SIDE)

    @abstractmethod
    def copy(self) -> Self:
        """A world of its own with the same cells, without scratch space until it advances."""

    def afterimage(self) -> Self:
        """A copy whose cells are only to be compared, which may be cheaper."""
        return self.copy()

    def same_cells(self, other: World) -> bool:
        """Whether every cell has the same state in both."""
        if self.population != other.population:
            return False
        return self.shape().blocks() == other.shape().blocks()

    def differences(self, other: World) -> tuple[int, int]:
        """How many cells are dead there but not here, and how many here but not there."""
        here, there = self.shape().blocks(), other.shape().blocks()
        either = Blocks.union([here, there]).population
        return either - there.population, either - here.population

    def damage(self, twin: World) -> int:
        """How many cells differ. Dying states count as alive; states with meanings count apart."""
        return sum(self.differences(twin))
