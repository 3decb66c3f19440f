"""The past of a line: its generations as the rows of a picture."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

from lifelab.engine.world import World
from lifelab.runs.replay import Replay
from lifelab.runs.timeline import Timeline
from lifelab.work import finish

MOST_ROWS = 2048
"""How far back the diagram reaches."""
Row = TypeVar("Row")


class SpaceTime(Generic[Row]):
    """Follows a timeline with a replay of its own, so a frame costs only its new rows."""

    def __init__(self, row_of: Callable[[World], Row]) -> None:
        self._row_of = row_of
        self._replay: Replay | None = None
        self._rows: deque[Row] = deque(maxlen=MOST_ROWS)

    def rows(self, timeline: Timeline, count: int) -> list[Row]:
        """Up to so many of the latest generations, the present one last."""
        run, now = timeline.run, timeline.now.generation
        if timeline.world.partial:  # Its past is being replayed, where that can be cancelled.
            return [self._row_of(timeline.world)]
        first = max(now + 1 - min(count, MOST_ROWS), run.first_generation)
        replay, rows = self._replay, self._rows
        if not (
            replay
            and replay.leads_to(run)
            and replay.generation - len(rows) < first <= replay.generation + 1
        ):
            replay = finish(timeline.recall(run, first))
            rows.clear()
        elif rows:
            rows.pop()  # An event may since have been added at that generation.
        self._replay, replay.run = None, run  # until the rows are whole again
        finish(replay.advance(0))
        rows.append(self._row_of(replay.world))
        while replay.generation < now:
            finish(replay.advance(1))
            rows.append(self._row_of(replay.world))
        self._replay = replay
        end = len(rows) - (replay.generation - now)
        return list(rows)[max(0, end - (now + 1 - first)) : end]
