"""Stepping a plain array."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lifelab.api.arrays import EDGES, OTHER_GRID, WRONG_SHAPE, Array, as_numbers, as_states
from lifelab.api.rules import Parameters, RuleLike, as_rule
from lifelab.api.starts import as_world, board_in
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.create import is_board
from lifelab.errors import Problem
from lifelab.fields import choice, whole
from lifelab.rules.grid import Grid
from lifelab.rules.layer import Layer
from lifelab.rules.model.model import Model, keeps_state
from lifelab.rules.model.seeding import Entropy
from lifelab.rules.model.state import ModelState
from lifelab.rules.rule import Rule
from lifelab.runs.ending import world_after
from lifelab.runs.run import Run
from lifelab.work import finish

_WORTH_PACKING = 2**19
"""Cells times generations. Less is done sooner by the rule itself than by making a bit board."""
_LEAST_CELLS = 2**12
"""A smaller board is no quicker to step."""
_LARGEST_HISTORY = 2**32

OTHER_EDGES = Problem(
    "other_edges",
    "“edges” asks for walls, but the rule {rule} has other edges. Leave one of them out.",
    "“edges”要求围墙，但规则 {rule} 自带别的边界。请去掉其中之一。",
)
OWN_EDGES = Problem(
    "own_edges",
    "A model's edges are up to its code, as in neighbours(world, edges=…). Leave “edges” out.",
    "模型的边界由它的代码决定，例如 neighbours(world, edges=…)。请去掉“edges”。",
)
LONG_HISTORY = Problem(
    "long_history",
    "This history would take more than {gigabytes} GB. Call step in a loop, or pass booleans.",
    "这段历史将占用超过 {gigabytes} GB 内存。请在循环中调用 step，或传入布尔数组。",
)


def step(
    world: Any,
    generations: int = 1,
    rule: RuleLike = "B3/S23",
    edges: str = "torus",
    *,
    seed: int | None = None,
    parameters: Parameters = None,
) -> Any:
    """The world so many generations later, as a new array of the same shape and dtype.

    `world` is indexed [y, x], and `edges` is "torus" or "walls". A model's may be a dictionary.
    Its code is called as Python would call it, and without a seed its randomness is fresh.
    """
    generations, rule = whole(generations, "generations", 0), as_rule(rule, parameters)
    if keeps_state(rule):
        (last,) = deque(_model_worlds(world, generations, rule, edges, seed), maxlen=1)
        return last()
    cells, rule, dtype, shape = _prepared(world, rule, edges)
    grid, effort, seed = rule.grid, generations * max(cells.size, _LEAST_CELLS), _seed(seed)
    if effort > _WORTH_PACKING and rule.has_truth_table and is_board(grid):
        run = Run(CorePattern(Blocks.from_array(cells, grid.left, grid.top), rule), rule, seed)
        cells = finish(world_after(run, generations)).window(Rect.of(grid))
    else:
        for generation in range(generations):
            cells = rule.step(cells, generation, seed)
    return cells.reshape(shape).astype(dtype, copy=False)


def history(
    world: Any,
    generations: int,
    rule: RuleLike = "B3/S23",
    edges: str = "torus",
    *,
    seed: int | None = None,
    parameters: Parameters = None,
) -> Any:
    """The world and each of its next generations, indexed [generation, y, x]. See `step`.

    For a dictionary it is a list of dictionaries.
    """
    generations, rule = whole(generations, "generations", 0), as_rule(rule, parameters)
    arrays = world.values() if isinstance(world, Mapping) else [as_numbers(world)]
    if (generations + 1) * sum(getattr(each, "nbytes", 0) for each in arrays) > _LARGEST_HISTORY:
        raise LONG_HISTORY(gigabytes=_LARGEST_HISTORY >> 30)
    if keeps_state(rule):
        found = [copy() for copy in _model_worlds(world, generations, rule, edges, seed)]
        return found if isinstance(found[0], dict) else np.stack(found)
    (cells, rule, dtype, shape), seed = _prepared(world, rule, edges), _seed(seed)
    worlds = np.empty((generations + 1, *cells.shape), dtype)
    worlds[0] = cells
    for generation in range(generations):
        worlds[generation + 1] = cells = rule.step(cells, generation, seed)
    return worlds.reshape(-1, *shape)


def _seed(seed: int | None) -> int:
    return 1 if seed is None else whole(seed, "seed", 0)


def _model_worlds(
    world: Any, generations: int, model: Model, edges: str, seed: int | None
) -> Iterator[Callable[[], Any]]:
    """At each generation, from the given one on, a way to get a copy of the world."""
    if choice(edges, "edges", EDGES) == "walls":
        raise OWN_EDGES()
    given, whole_seed = as_world(world), None if seed is None else _seed(seed)
    board, program = board_in(given, model), model.program
    last = model.called[0] if model.called else None
    scope = (
        last.scope if last else program.load(Entropy.bits() if whole_seed is None else whole_seed)
    )
    state = ModelState(program, whole_seed, scope)
    if last and _goes_on(last, given, board):
        state.take(given, board, last.world)
    else:
        state.begin(board, model.given, given)
    model.called[:] = [state]

    def copy() -> Any:
        if isinstance(state.world, dict):
            return state.copy_of_world()
        return state.world.astype(_holding(given.dtype, state.world, state.layout.layers[0]))

    yield copy
    for generation in range(generations):
        state.step(generation, generation, model.given)
        yield copy


def _goes_on(last: ModelState, given: object, board: tuple[int, ...]) -> bool:
    """Whether it could be what the last call gave. If not, `start` must make the rest anew."""
    keys = [{*world} if isinstance(world, dict) else {""} for world in (given, last.world)]
    return last.layout.board == board and keys[0] >= keys[1]


def _holding(dtype: np.dtype, cells: Array, layer: Layer) -> np.dtype:
    """The dtype that was given, or a wider one if that cannot hold the states or these cells."""
    if dtype.kind in "fc" or cells.dtype.kind == "f":
        return dtype if dtype.kind in "fc" else cells.dtype
    states = layer.values or range(len(layer.states) if layer.named else 0)
    least, most = min(*states, cells.min().item(), 0), max(*states, cells.max().item(), 0)
    ends = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
    if ends[0] <= least and most <= ends[1]:
        return dtype
    return np.promote_types(dtype, np.uint8 if least >= 0 and most < 256 else np.int32)


def _prepared(
    world: ArrayLike, rule: Rule, edges: str
) -> tuple[Array, Rule, np.dtype, tuple[int, ...]]:
    """The cells, the rule on their grid, a dtype that holds every state, and their shape."""
    array, walls = as_numbers(world), choice(edges, "edges", EDGES) == "walls"
    dtype, shape = array.dtype, array.shape
    if not array.size or not array.ndim:
        raise WRONG_SHAPE(shape=shape)
    line = array.ndim == 1 and rule.on(Grid("torus", array.size, 1)).line
    cells = as_states(array[None] if line else array, rule)
    rule = _fitted(rule, cells.shape, walls)
    rule.check_grid()
    if rule.states > (2 if dtype.kind == "b" else 128):
        dtype = np.promote_types(dtype, np.uint8)
    return cells, rule, dtype, shape


def _fitted(rule: Rule, shape: tuple[int, ...], walls: bool) -> Rule:
    """A rule that names its grid, such as a Klein bottle, keeps it."""
    grid, (height, width) = rule.grid, shape
    if grid.edges == "open":
        return rule.on(Grid("walls" if walls else "torus", width, height))
    if (grid.height, grid.width) != shape:
        raise OTHER_GRID(shape=shape, rule=str(rule), rows=grid.height, columns=grid.width)
    if walls and grid.edges != "walls":
        raise OTHER_EDGES(rule=str(rule))
    return rule
