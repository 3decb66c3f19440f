"""The start that a program gives: an array, a dictionary or a `Pattern`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lifelab.api.arrays import OTHER_GRID, WRONG_SHAPE, as_numbers
from lifelab.api.patterns import Pattern
from lifelab.errors import Problem
from lifelab.rules.grid import OPEN, Grid
from lifelab.rules.model.copying import Copier
from lifelab.rules.model.model import Model, keeps_state
from lifelab.rules.rule import Rule
from lifelab.runs.placing import under
from lifelab.runs.run import GivenStart, OwnStart, Run

_USUAL_GRID = Grid("torus", 64, 64)

NO_START = Problem(
    "no_start",
    "“{rule}” has no function “start”, so give it a start: an array or a Pattern.",
    "“{rule}”没有“start”函数，请给它一个开局：数组或 Pattern。",
)
ONLY_FOR_MODELS = Problem(
    "dictionary_start",
    "Only a model's world can be a dictionary. Give “{rule}” an array.",
    "只有模型的世界才能是字典。请给“{rule}”一个数组。",
)


def run_from(start: Any, rule: Rule, walls: bool = False) -> Run:
    """An array is a whole board. A pattern keeps its grid, unless the rule names another."""
    if start is None:
        if not rule.starts_itself:
            raise NO_START(rule=rule.spelling)
        return Run(OwnStart(), rule.on(_named(rule) or _USUAL_GRID))
    if isinstance(start, Pattern):
        own = start.rule.grid if start.rule.grid != OPEN else None
        rule = rule.on(_named(rule, own) or (_USUAL_GRID if rule.keeps_state else OPEN))
        return Run(start if rule.grid == start.rule.grid else under(rule, start), rule)
    if keeps_state(rule):
        given = as_world(start)
        rows, columns = (1, *board_in(given, rule))[-2:]
        return Run(GivenStart(given), rule.on(Grid("torus", columns, rows)))
    if isinstance(start, Mapping):
        raise ONLY_FOR_MODELS(rule=rule.spelling)
    cells = np.atleast_2d(as_numbers(start))
    grid = _named(rule) or Grid("walls" if walls else "torus", cells.shape[-1], cells.shape[0])
    if grid.bounded and (grid.height, grid.width) != cells.shape[:2]:
        raise OTHER_GRID(shape=cells.shape, rule=str(rule), rows=grid.height, columns=grid.width)
    return Run(Pattern.from_array(cells, rule.on(grid)), rule.on(grid))


def as_world(given: Any) -> Any:
    """A copy, which its owner has no hold on."""
    if isinstance(given, Mapping):
        return Copier(read=lambda _: {}, lenient=True).whole(dict(given))
    if not (array := as_numbers(given)).size or not array.ndim:
        raise WRONG_SHAPE(shape=array.shape)
    return array.copy()


def board_in(world: Any, model: Model) -> tuple[int, ...]:
    """The shape of its first array, or of the first that is one of the model's layers."""
    if isinstance(world, dict):
        arrays = {key: value for key, value in world.items() if isinstance(value, np.ndarray)}
        layers = [arrays[layer.key] for layer in model.layers if layer.key in arrays]
        if not (found := layers or (not model.starts_itself and list(arrays.values()))):
            return model.declared.shape or (_USUAL_GRID.height, _USUAL_GRID.width)
        world = found[0]
    shape: tuple[int, ...] = world.shape
    channels = model.line and model.layers and model.layers[0].channel is not None
    return shape[: 1 if channels else 2]


def _named(rule: Rule, otherwise: Grid | None = None) -> Grid | None:
    return rule.grid if rule.grid != OPEN else otherwise or rule.own_grid
