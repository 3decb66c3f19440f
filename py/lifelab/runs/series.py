"""A run's numbers at every generation, replayed apart from any board."""

from lifelab.runs.replay import Replay
from lifelab.runs.time_series import by_column, sample_of
from lifelab.work import Work, part

MOST_ROWS = 100_000


def series(
    replay: Replay, twin: Replay | None, stops: list[int]
) -> Work[dict[str, list[float | None]]]:
    """Column by column. The replays are moved on to the last of these generations."""
    rows = []
    for done, generation in enumerate(stops):
        share = done / len(stops)
        yield from part(replay.advance(max(0, generation - 1 - replay.generation)), share, share)
        before = replay.world.copy()
        for each in filter(None, (replay, twin)):
            yield from part(each.advance(generation - each.generation), share, share)
        rows.append(sample_of(replay.world, before, twin.world if twin else None))
        yield share
    return by_column(rows)
