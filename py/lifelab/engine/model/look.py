"""What the eye is given of a model's world: one of its layers, or its `picture`, and its agents."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lifelab.errors import Problem
from lifelab.rules.layer import Layer, State, layer_named
from lifelab.rules.model.agents import NOBODY, Agents, Kinds
from lifelab.rules.model.colours import is_colour
from lifelab.rules.model.layout import Layout
from lifelab.rules.model.palettes import bad_colour
from lifelab.rules.model.program import Program
from lifelab.rules.model.returned import Values
from lifelab.rules.model.words import in_both

NOT_A_PICTURE = Problem(
    "not_a_picture",
    "picture must return an array of shape {board}, perhaps with a last axis of red, green and "
    "blue, but it returned one of shape {returned}. The first layer is shown instead.",
    "picture 必须返回形状为 {board} 的数组（最后可以多一个红、绿、蓝的轴），"
    "返回的形状却是 {returned}。现在显示的是第一层。",
)


class Look(NamedTuple):
    numbers: Values
    """Indexed [y, x], and then perhaps by red, green and blue."""
    layer: Layer
    agents: Agents = NOBODY
    """Each of their looks has a colour."""


def picture_look(
    drawn: object, program: Program, layout: Layout, arrays: Mapping[str, Values]
) -> Look | None:
    """`drawn` is what `ModelState.picture` gave. Anything but an array is the user's own affair."""
    declared, layers = program.declared, layout.layers
    if isinstance(drawn, str) and drawn in arrays and arrays[drawn].ndim == 2:
        return Look(arrays[drawn], layer_named(layers, drawn))
    numbers = arrays.get(drawn) if isinstance(drawn, str) else drawn
    if isinstance(numbers, list):
        with suppress(ValueError):  # Its rows differ in length.
            numbers = np.array(numbers)
    if not isinstance(numbers, np.ndarray) or numbers.dtype.kind not in "biuf":
        return None
    board = (1, *layout.board)[-2:]
    numbers = numbers[None] if len(layout.board) == 1 and not isinstance(drawn, str) else numbers
    if numbers.shape[:2] != board or numbers.shape[2:] not in ((), (3,), (4,)):
        error = NOT_A_PICTURE(board=layout.board, returned=np.shape(numbers))
        program.note(error, declared.functions["picture"].line)
        return None
    layer = Layer(ends=declared.scales.get("picture"), whole=numbers.dtype.kind != "f")
    if palette := declared.palettes.get("picture"):
        states = [State(in_both(name), colour) for name, colour in palette.colours.items()]
        layer = Layer(states=states, values=palette.values)
    elif layer.whole and not layer.ends and layers and layers[0].named and layers[0].states:
        layer = layers[0]
    return Look(numbers.copy(), layer)


def coloured(agents: Agents, program: Program, kinds: Kinds) -> Agents:
    """One without a colour of its own gets that of its kind."""
    looks = []
    kinds.add_from(agents)
    for kind, colour in agents.looks:
        looks.append((kind, colour if is_colour(colour) else kinds.colours[kind]))
        if colour and not is_colour(colour):
            program.note(
                bad_colour(colour), program.source.line_of(None, colour) if program.source else None
            )
    return replace(agents, looks=tuple(looks))
