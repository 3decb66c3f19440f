"""The fate of a run. Events come first: nothing is settled while one is still to strike."""

from lifelab.lab.fate.outcome import DEFAULT_LIMIT
from lifelab.lab.fate.search import Ending, find_ending, unsettled
from lifelab.lab.replay import Replay
from lifelab.lab.run import Run
from lifelab.work import Work, part


def ending_of_run(run: Run, limit: int = DEFAULT_LIMIT) -> Work[Ending]:
    """The limit counts from the run's first generation."""
    replay = yield from part(Replay.start(run), 0, 0)
    eventful = limit + 1 if run.calm_from is None else run.calm_from - run.first_generation
    if eventful > limit:
        yield from replay.advance(limit)
        return unsettled(replay.world)
    share = eventful / (limit or 1)
    yield from part(replay.advance(eventful), 0, share)
    return (yield from part(find_ending(replay.world, limit - eventful), share, 1))
