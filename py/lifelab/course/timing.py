"""A race on one soup: the student's function, plain loops, the formula and the engine."""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.core.randomness import key_of, scatter
from lifelab.core.rect import Rect
from lifelab.engine.create import create_world
from lifelab.engine.formula import next_generation
from lifelab.rules.grid import Grid
from lifelab.rules.model.program import Program
from lifelab.rules.model.state import stepped_once
from lifelab.rules.parse import LIFE
from lifelab.work import finish

SIDE = 128
_LEAST_SECONDS = 0.1


def plain_loops(world: list[list[int]]) -> list[list[int]]:
    """Life on a torus, as one would write it without NumPy."""
    height, width = len(world), len(world[0])
    new = [[0] * width for _ in range(height)]
    for y in range(height):
        for x in range(width):
            neighbours = -world[y][x]
            for down in (-1, 0, 1):
                for right in (-1, 0, 1):
                    neighbours += world[(y + down) % height][(x + right) % width]
            if neighbours == 3 or (neighbours == 2 and world[y][x]):
                new[y][x] = 1
    return new


def race(program: Program) -> dict[str, float]:
    """Each one's generations a second."""
    grid = Grid("torus", SIDE, SIDE)
    soup = scatter(key_of(1), 0.35, Rect.of(grid))
    array, lists = soup.astype(np.int32), soup.tolist()
    board = create_world(LIFE.on(grid), Blocks.from_array(soup, grid.left, grid.top))
    finish(board.advance(1))  # The first step also builds the loop.
    stepped_once(program, array.copy())  # A wrong return value must not win.
    scope, required = program.fresh(1), program.declared.functions["next_generation"].required
    given = {"rng": np.random.default_rng(1), "generation": 1}
    with program.running(scope):
        function = partial(
            scope.names["next_generation"], **{n: given[n] for n in required if n in given}
        )
        yours = _rate(_repeating(lambda: function(array.copy())))
    return {
        "yours": yours,
        "loops": _rate(_repeating(lambda: plain_loops(lists))),
        "formula": _rate(_repeating(lambda: next_generation(array.copy()))),
        "engine": _rate(lambda generations: finish(board.advance(generations))),
    }


def _repeating(step: Callable[[], object]) -> Callable[[int], None]:
    def advance(generations: int) -> None:
        for _ in range(generations):
            step()

    return advance


def _rate(advance: Callable[[int], None]) -> float:
    """Browsers blur their clocks, so the stretch is doubled until it is long enough to time."""
    generations = 1
    while True:
        began = time.perf_counter()
        advance(generations)
        if (took := time.perf_counter() - began) >= _LEAST_SECONDS:
            return generations / took
        generations *= 2
