"""Which parts of a model's world are layers. Its start decides that, and its steps must keep it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeGuard

import numpy as np

from lifelab.errors import Problem
from lifelab.rules.layer import Layer, State
from lifelab.rules.model.colours import numbered
from lifelab.rules.model.declarations import Declarations
from lifelab.rules.model.returned import (
    NO_RETURN,
    Values,
    as_array,
    as_floats,
    as_whole,
    check_states,
)
from lifelab.rules.model.words import in_both

ONLY_ARRAY = "world"
"""What RANGES calls a world that is one array."""

_MOST_CHANNELS = 16
_NO_AND_YES = (
    State({"en": "no", "zh": "否"}, "#000000"),
    State({"en": "yes", "zh": "是"}, "#ff2a2a"),
)

WRONG_START = Problem(
    "wrong_start",
    "start was given the shape {given}, but returned an array of shape {returned}. "
    "SHAPE says which board the model wants.",
    "start 收到的形状是 {given}，返回的数组形状却是 {returned}。棋盘的大小请写在 SHAPE 里。",
)
WRONG_SHAPE = Problem(
    "wrong_shape",
    "{function} was given an array of shape {given}, but returned one of shape {returned}.",
    "{function} 收到的数组形状是 {given}，返回的却是 {returned}。",
)
NOT_A_DICTIONARY = Problem(
    "not_a_dictionary",
    "The world is a dictionary, so {function} must return that dictionary, not this {kind}.",
    "世界是一个字典，因此 {function} 必须返回这个字典，而不是这个 {kind}。",
)
WRONG_LAYER = Problem(
    "wrong_layer",
    "The layer “{name}” must stay an array of shape {given}, but {function} left {found}.",
    "“{name}”层必须始终是形状为 {given} 的数字数组，但 {function} 留下的是{found}。",
)


@dataclass(frozen=True)
class Layout:
    board: tuple[int, ...]
    """Rows and columns, or a line's length."""
    layers: tuple[Layer, ...]
    shapes: dict[str, tuple[int, ...]]
    """Of each array, by its key. That of a world of one array is empty."""
    bound: dict[str, Layer]
    """The arrays that may hold nothing but their STATES."""
    dtype: np.dtype | None
    """Of a world that is one array."""

    @classmethod
    def of(cls, world: object, board: tuple[int, ...], declared: Declarations) -> "Layout":
        arrays = _layers_in(world, board)
        layers, bound, dtype = list[Layer](), {}, None
        for key, array in arrays.items():
            palette = declared.palettes.get(key or ONLY_ARRAY) or (
                None if layers else declared.palettes.get("")
            )
            channels, kind = array.shape[len(board) :], array.dtype.kind
            if palette and not palette.complete and (channels or kind == "f"):
                palette = None
            layer = Layer(
                key, whole=kind != "f", ends=declared.scales.get(key or ONLY_ARRAY), key=key
            )
            if palette:
                states = [State(in_both(name), colour) for name, colour in palette.colours.items()]
                layer = replace(layer, states=states, values=palette.values, whole=True)
                if palette.complete:
                    bound[key] = layer
            elif not key and (channels or kind == "f"):
                layer = replace(layer, whole=False)
            elif not layer.ends and (kind == "b" or not key):
                layer = replace(layer, states=_NO_AND_YES if key else numbered(), named=False)
            if not key:
                floats = np.float32 if array.dtype == np.float32 else np.float64
                dtype = np.dtype(np.int32 if layer.whole else floats)
                if channels and palette:
                    raise WRONG_START(given=board, returned=array.shape)
            layers += _channels_of(layer, sum(channels)) if channels else [layer]
        shapes = {key: array.shape for key, array in arrays.items()}
        return cls(board, tuple(layers), shapes, bound, dtype)

    def checked(self, world: Any, function: str) -> Any:
        """The world as the code is to get it next. A dictionary and its arrays stay its own."""
        if self.dtype is None:
            return self._checked_dictionary(world, function)
        cells = as_array(world, function)
        if cells.shape != self.shapes[""]:
            raise WRONG_SHAPE(function=function, given=self.shapes[""], returned=cells.shape)
        if self.bound:
            check_states(cells, self.bound[""], function)
            return cells.astype(np.int32, order="C")
        if self.dtype.kind == "f":
            return as_floats(cells, self.dtype, function)
        return as_whole(cells, function)

    def arrays(self, world: Any) -> dict[str, Values]:
        """Views of its layers, in which a line is one row."""
        found = {"": world} if self.dtype is not None else {key: world[key] for key in self.shapes}
        return {key: a[None] for key, a in found.items()} if len(self.board) == 1 else found

    def _checked_dictionary(self, world: Any, function: str) -> dict[str, Any]:
        if world is None:
            raise NO_RETURN(function=function)
        if not isinstance(world, dict):
            raise NOT_A_DICTIONARY(function=function, kind=type(world).__name__)
        for key, shape in self.shapes.items():
            array = world.get(key)
            if isinstance(array, list):
                array = world[key] = as_array(array, function)
            if not _is_numbers(array) or array.shape != shape:
                raise WRONG_LAYER(name=key, given=shape, function=function, found=_told(array))
            if key in self.bound:
                check_states(array, self.bound[key], function)
            layer = next(one for one in self.layers if one.key == key)
            if layer.named and layer.states and array.dtype.kind in "bf":
                world[key] = as_whole(array, function)
        return world


def _layers_in(world: object, board: tuple[int, ...]) -> dict[str, Values]:
    if not isinstance(world, Mapping):
        if not _fits(array := as_array(world, "start"), board):
            raise WRONG_START(given=board, returned=array.shape)
        return {"": array}
    arrays = {key: value for key, value in world.items() if isinstance(key, str) and key}
    arrays = {key: value for key, value in arrays.items() if _is_numbers(value)}
    fitting = {key: array for key, array in arrays.items() if _fits(array, board)}
    for array in () if fitting else arrays.values():
        if array.ndim >= len(board) and "agents" not in world:
            raise WRONG_START(given=board, returned=array.shape)
    return fitting


def _is_numbers(value: object) -> TypeGuard[Values]:
    return isinstance(value, np.ndarray) and value.dtype.kind in "biuf"


def _fits(array: Values, board: tuple[int, ...]) -> bool:
    channels = array.shape[len(board) :]
    few = not channels or (len(channels) == 1 and 1 <= channels[0] <= _MOST_CHANNELS)
    return array.shape[: len(board)] == board and few


def _channels_of(layer: Layer, count: int) -> Iterator[Layer]:
    for channel in range(count):
        yield replace(layer, name=f"{layer.key or 'channel'} {channel}", channel=channel)


def _told(found: object) -> dict[str, str]:
    if found is None:
        return {"en": "none", "zh": "空缺"}
    if _is_numbers(found):
        return {"en": f"one of shape {found.shape}", "zh": f"形状为 {found.shape} 的数组"}
    return {"en": f"this {type(found).__name__}", "zh": f"这个 {type(found).__name__}"}
