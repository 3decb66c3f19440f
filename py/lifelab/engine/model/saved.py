"""A model's world from a save, which shows at once and gets the rest of its state by replay."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lifelab.engine.model.sight import Snapshot
from lifelab.engine.model.stage import Origin
from lifelab.engine.model.world import ModelWorld, board_of
from lifelab.engine.world import World
from lifelab.rules.model.agents import NOBODY
from lifelab.rules.model.model import Model
from lifelab.rules.model.state import ModelState
from lifelab.work import Work


def fits(model: Model, snapshot: Snapshot) -> bool:
    """Whether these are the arrays that the model has on its board."""
    layout, grid = model.probe.sample.layout, model.grid
    channels = {key: shape[len(layout.board) :] for key, shape in layout.shapes.items()}
    stored = {key: array.shape for key, array in snapshot.sight.arrays.items()}
    if stored != {key: (grid.height, grid.width, *rest) for key, rest in channels.items()}:
        return False
    bound = ((snapshot.sight.arrays[key], layer) for key, layer in layout.bound.items())
    return all(np.isin(a, layer.values or range(len(layer.states))).all() for a, layer in bound)


def saved_world(
    model: Model,
    seed: int,
    snapshot: Snapshot,
    replay: Callable[[], Work[World]],
    on_miss: Callable[[], object],
) -> ModelWorld:
    """`replay` gives the run at the snapshot's generation. If it differs, the layers stay."""
    if snapshot.whole:
        return ModelWorld.saved(
            model, seed, snapshot, Origin(partial(_of_layers, model, seed, snapshot))
        )
    origin = Origin()
    world = ModelWorld.saved(model, seed, snapshot, origin)
    first = world.stage

    def find() -> Work[None]:
        replayed = (yield from replay()).copy()
        assert isinstance(replayed, ModelWorld)
        if not origin.find:  # Other work has got there meanwhile.
            return
        # A file of version 2 knew of no agents.
        seen = (
            replayed.sight if len(snapshot.sight.agents) else replace(replayed.sight, agents=NOBODY)
        )
        if seen.checksum != snapshot.sight.checksum:
            on_miss()
            everywhere = np.ones((model.grid.height, model.grid.width), bool)
            for layer in replayed.layers:
                replayed.assign(layer, everywhere, layer.within(snapshot.sight.arrays))
        first.before, origin.find = replayed.stage, None

    origin.find = find
    return world


def _of_layers(model: Model, seed: int, snapshot: Snapshot) -> ModelState:
    state, board = ModelState(model.program, seed), board_of(model)
    arrays = {key: a.reshape(*board, *a.shape[2:]) for key, a in snapshot.sight.arrays.items()}
    state.take(arrays.get("", arrays), board, None)
    state.numbers = snapshot.sight.numbers
    return state
