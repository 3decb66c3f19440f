"""Making the kind of world that suits a rule and its grid."""

from lifelab.core.blocks import EMPTY
from lifelab.core.shape import Shape
from lifelab.engine import array
from lifelab.engine.bitboard.board import Board
from lifelab.engine.world import LARGEST_SIDE, NO_OWN_START, World
from lifelab.errors import Problem
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.rule import LifeLike, has_truth_table
from lifelab.rules.model.model import Model, keeps_state
from lifelab.rules.rule import LocalRule, Rule, is_local

NEEDS_BOUNDS = Problem(
    "needs_bounds",
    "The rule “{rule}” needs a bounded board, of side up to {side:,}.",
    "规则“{rule}”需要有边界且边长不超过 {side:,} 的棋盘。",
)


def is_board(grid: Grid) -> bool:
    """Whether every cell of the grid is held, rather than only those near life."""
    return grid.bounded and max(grid.width, grid.height) <= LARGEST_SIDE


def create_world(
    rule: Rule, shape: Shape = EMPTY, generation: int = 0, seed: int = 1, after: World | None = None
) -> World:
    """A world on `rule.grid` that holds those of the cells that are on it.

    A model gets the rest of its state from its start, or else from the world that it comes `after`.
    """
    check_can_run(rule)
    world: World
    if has_truth_table(rule):
        world = _accelerated(rule, generation)
    elif is_local(rule):
        world = _local(rule, generation, seed)
    elif keeps_state(rule):
        return _of_model(rule, shape, generation, seed, after)
    else:
        world = array.ArrayWorld(rule, generation, seed)
    world.write(shape)
    return world


def begin_world(rule: Rule, seed: int, given: object = None) -> World:
    """A model's world from its own start, or from an array or a dictionary that is given."""
    from lifelab.engine.model.world import ModelWorld

    check_can_run(rule)
    if not keeps_state(rule) or (given is None and not rule.starts_itself):
        raise NO_OWN_START()
    return ModelWorld.begun(rule, 0, seed, given)


def check_can_run(rule: Rule) -> None:
    """Refuse a rule for which no world can be made on its grid."""
    rule.check_grid()
    grid, local = rule.grid, is_local(rule)
    side = LARGEST_SIDE if local else array.LARGEST_WHOLE_STEP_SIDE
    held = grid.bounded and max(grid.width, grid.height) <= side
    if not (held or rule.has_truth_table or (local and grid.edges == "open")):
        raise NEEDS_BOUNDS(rule=rule.spelling, side=side)


def _of_model(model: Model, shape: Shape, generation: int, seed: int, after: World | None) -> World:
    from lifelab.engine.model.world import ModelWorld

    world = ModelWorld.begun(model, generation, seed)
    world.clear()
    world.write(shape)
    if isinstance(after, ModelWorld) and after.rule.code == model.code and not model.starts_itself:
        world.go_on_from(after)
    return world


def _accelerated(rule: LifeLike, generation: int) -> World:
    if is_board(rule.grid):
        return Board(rule, generation)
    # The first screen needs only a board, and start-up time counts.
    if rule.grid.edges == "open":
        from lifelab.engine.unbounded.open_world import OpenWorld

        return OpenWorld(rule, generation)
    from lifelab.engine.unbounded.framed_plane import FramedPlane

    return FramedPlane(rule, generation)


def _local(rule: LocalRule, generation: int, seed: int) -> World:
    from lifelab.engine.box import BoxWorld
    from lifelab.engine.hashlife.hashlife import HashLife
    from lifelab.rules.table.rule import has_transitions

    if has_transitions(rule) and rule.grid.edges == "open":
        return HashLife(rule, generation)
    return BoxWorld(rule, generation, seed)
