"""The open plane as a quadtree that HashLife advances: quick wherever the pattern repeats."""

from typing import Self

from lifelab.core.blocks import Blocks
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape, States
from lifelab.engine.hashlife.memo import Memo
from lifelab.engine.hashlife.methods import method_for
from lifelab.engine.packed.columns import clamp_states
from lifelab.engine.world import World
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.table.rule import RuleTable
from lifelab.work import Work, part


class HashLife(World):
    """A copy shares the tree, which never changes, and holds no memo until it advances."""

    rule: LifeLike | RuleTable

    def __init__(
        self, rule: LifeLike | RuleTable, generation: int = 0, tree: Quadtree | None = None
    ) -> None:
        """The tree must hold only states of the rule; `write` takes any."""
        self.rule = rule
        self.generation = generation
        self.engine = "hashlife"
        self._tree = tree or Quadtree()
        self._memos: dict[int, Memo] = {}  # by the parity of the generation, which B0 needs

    def advance(self, generations: int, full_speed: bool = True) -> Work[None]:
        """In one step, so the generation does not change until the end."""
        if self.rule.b0 and generations % 2:  # Two circuits take turns, so time comes in pairs.
            yield from part(self._step(1), 0, 0)
            generations -= 1
        if generations:
            yield from self._step(generations)

    def _step(self, generations: int) -> Work[None]:
        memo = Memo.shared(method_for(self.rule, self.generation))
        self._memos[self.generation % 2] = memo
        # The answer must have room for cells that spread at the speed of light.
        level = max(self._tree.level, (generations - 1).bit_length() + 1) + 1
        root = yield from memo.future(self._tree.root_at(level + 1).quad, level + 1, generations)
        self._tree = Quadtree(root, level, self.rule.planes)
        self.generation += generations

    @property
    def population(self) -> int:
        return self._tree.population

    @property
    def bounds(self) -> Rect | None:
        return self._tree.bounds

    @property
    def nbytes(self) -> int:
        """Counts the nodes that it shares with other copies too, since it may outlive them."""
        return self._tree.nbytes

    def window(self, rect: Rect, shrink: int = 0) -> States:
        return self._tree.picture(rect, shrink)

    def shape(self) -> Quadtree:
        return self._tree

    def write(self, shape: Shape) -> None:
        tree, states = Quadtree.of(shape), self.rule.states
        if 2**tree.planes > states:
            tree = tree.mapped(
                lambda rows: clamp_states(rows.swapaxes(0, 1), states).swapaxes(0, 1),
                self.rule.planes,
            )
        self._tree = self._tree.under(tree)

    def erase(self, cells: Blocks | Rect) -> None:
        if isinstance(cells, Blocks):
            self._tree = self._tree.without(Quadtree.from_blocks(cells))
        elif self.bounds:
            self._tree = self._tree.without(Quadtree.filled(cells.overlap(self.bounds)))

    def copy(self) -> Self:
        return type(self)(self.rule, self.generation, self._tree)

    def learn_from(self, other: "HashLife") -> None:
        """Keep what another world has worked out, even once that one is gone."""
        self._memos |= other._memos

    def same_cells(self, other: World) -> bool:
        if self.population != other.population:
            return False
        return not self._tree.differences(Quadtree.of(other.shape())).population

    def differences(self, other: World) -> tuple[int, int]:
        theirs = Quadtree.of(other.shape())
        only_here = self._tree.without(theirs).population
        return only_here, theirs.population - self.population + only_here

    def damage(self, twin: World) -> int:
        if self.rule.has_truth_table:
            return super().damage(twin)
        return self._tree.differences(Quadtree.of(twin.shape())).population
