"""A run's numbers at every generation, replayed apart from any board."""

from collections.abc import Container

from lifelab.runs.replay import Replay
from lifelab.runs.time_series import Sample, by_column, sample_of
from lifelab.work import Work, part

MOST_ROWS = 100_000


def series(
    replay: Replay, twin: Replay | None, stops: list[int]
) -> Work[dict[str, list[float | None]]]:
    """Column by column. The replays are moved on to the last of these generations."""
    return by_column((yield from samples_at(replay, twin, stops)))


def samples_at(
    replay: Replay, twin: Replay | None, stops: list[int], without_births: Container[int] = ()
) -> Work[list[Sample]]:
    rows = []
    for done, generation in enumerate(stops):
        share, before = done / len(stops), None
        if generation not in without_births:
            steps = max(0, generation - 1 - replay.generation)
            yield from part(replay.advance(steps), share, share)
            before = replay.world.copy()
        for each in filter(None, (replay, twin)):
            yield from part(each.advance(generation - each.generation), share, share)
        rows.append(sample_of(replay.world, before, twin.world if twin else None))
        yield share
    return rows
