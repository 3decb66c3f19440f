"""A film is a world's next few generations; its envelope is every cell that they touch."""

from collections.abc import Sequence

import numpy as np

from lifelab.core.blocks import Blocks
from lifelab.engine.world import World
from lifelab.work import Work, part

_FRAMES_AT_ONCE = 8


def later(world: World, generations: int) -> Work[World]:
    """A copy of the world, this much further on."""
    copy = world.copy()
    yield from copy.advance(generations)
    return copy


def roll(world: World, generations: int) -> Work[list[Blocks]]:
    """Advance the world, and give its cells after each generation."""
    frames = []
    for done in range(generations):
        progress = done / generations
        yield from part(world.advance(1), progress, progress)
        frames.append(world.shape().blocks())
        yield progress
    return frames


def envelope_of(frames: Sequence[Blocks]) -> Blocks:
    places = np.concatenate([frame.places for frame in frames])
    return Blocks.gather(places, np.concatenate([frame.occupied for frame in frames])[None])


def sweep_envelope(world: World, generations: int, most: int) -> Work[Blocks | None]:
    """The envelope from now on, without keeping the frames; None if it passes `most` cells."""
    world = world.copy()
    envelope = world.shape().blocks()
    for done in range(0, generations, _FRAMES_AT_ONCE):
        count = min(_FRAMES_AT_ONCE, generations - done)
        frames = yield from part(
            roll(world, count), done / generations, (done + count) / generations
        )
        envelope = envelope_of([envelope, *frames])
        if envelope.population > most:
            return None
    return envelope
