"""Putting the layers that a program gives into the dictionary that a model's start made."""

from typing import Any

import numpy as np

from lifelab.errors import Problem
from lifelab.rules.model.layout import fits, held_elsewhere, is_numbers, layers_in
from lifelab.rules.model.returned import Values

WRONG_GIVEN = Problem(
    "wrong_given_layer",
    "The given “{name}” has the shape {given}, but the board has {board}.",
    "给定的“{name}”形状是 {given}，而棋盘的形状是 {board}。",
)
NOT_A_LAYER = Problem(
    "no_such_layer",
    "The given “{name}” is no layer of this model. It has: {known}.",
    "给定的“{name}”不是这个模型的层。它的层有：{known}。",
)


def merged(rest: dict[Any, Any], given: Any, board: tuple[int, ...]) -> dict[Any, Any]:
    """A start's dictionary, into which a given one is emptied. An array is its first layer."""
    held, layers = held_elsewhere(rest), [*layers_in(rest, board)]
    if not isinstance(given, dict):
        given = {next(iter(layers), None): given}
    for key, value in given.items():
        if key in layers and not fits(np.asarray(value), board):
            raise WRONG_GIVEN(name=key, given=np.shape(value), board=board)
        if key not in rest and is_numbers(value) and not given.keys() >= {*layers}:
            raise NOT_A_LAYER(name=key, known=", ".join(layers))
    while given:
        key, value = next(iter(given)), given.pop(next(iter(given)))
        if key in held and key in layers and _holds(rest[key], np.asarray(value)):
            rest[key][...] = value
        else:
            rest[key] = np.array(value) if key in layers else value
    return rest


def _holds(array: Values, numbers: Values) -> bool:
    fitting = array.flags.writeable and array.shape == numbers.shape
    return fitting and np.array_equal(numbers.astype(array.dtype), numbers, equal_nan=True)
