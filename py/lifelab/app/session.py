"""The run on the board, with its undo history, its charts' samples and its what-if twin."""

from dataclasses import replace
from typing import NamedTuple

from lifelab.core.blocks import EMPTY, Blocks
from lifelab.core.pattern import Pattern
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape
from lifelab.engine.world import World
from lifelab.lab.chronicle import Chronicle, Sample
from lifelab.lab.events import Edit, Event, Fill
from lifelab.lab.replay import Replay
from lifelab.lab.run import Run
from lifelab.lab.timeline import Timeline
from lifelab.rules.grid import Grid
from lifelab.rules.parse import LIFE
from lifelab.work import Work, finish, part

DEFAULT_GRID = Grid("torus", 64, 64)
_UNDO_DEPTH = 200
_UNDO_BYTES = 2**28
_SAMPLES = 400
_LEAP = 2**17
_LARGEST_COMPARED_BYTES = 2**22


class Moment(NamedTuple):
    run: Run
    generation: int


class Session:
    def __init__(self) -> None:
        self.timeline = Timeline(finish(Replay.start(Run(Pattern(), LIFE.on(DEFAULT_GRID)))))
        self.twin: Timeline | None = None
        """The same run without the event whose id is `spared`."""
        self.spared = 0
        self.chronicle = Chronicle()
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self.revision = 0
        self.reached = 0
        self.seen = False
        self.grid_chosen = False
        """Whether the user picked the size or edges, which opening a pattern then respects."""

    @property
    def run(self) -> Run:
        return self.timeline.run

    @property
    def world(self) -> World:
        return self.timeline.world

    @property
    def generation(self) -> int:
        return self.world.generation

    @property
    def timelines(self) -> list[Timeline]:
        return [self.timeline, self.twin] if self.twin else [self.timeline]

    def seek(self, target: int, hurry: bool = True, samples: int = _SAMPLES) -> Work[None]:
        """Go to a generation, twin and all, sampling new ground for the charts on the way."""
        start = self.generation
        length = max(target - start, 1)
        leap = length >= _LEAP and not self.world.rule.grid.bounded
        stops = self.chronicle.stops(min(start, target), target, samples, leap) if samples else ()
        for stop in stops:
            shares = max(self.generation - start, 0) / length, max(stop - start, 0) / length
            yield from part(self._sample(stop, hurry, leap), *shares)
            yield shares[1]
        done = max(self.generation - start, 0) / length
        yield from part(self._move(target, hurry), done, 1)

    def begin(self, run: Run, generation: int | None = None) -> Work[None]:
        """Put a run on the board, at its start unless told otherwise. It can be undone."""
        moment = Moment(run, run.first_generation if generation is None else generation)
        return self._switch(moment, self.past, forget=self.future)

    def open(self, run: Run, generation: int | None = None) -> Work[None]:
        """Like `begin`, but Undo never leads to a run that nobody has seen."""
        try:
            yield from self.begin(run, generation)
        finally:
            if not self.seen:
                self.past.clear()

    def revise(self, run: Run) -> Work[None]:
        """Change the run and stay at this generation. It can be undone."""
        return self.begin(run, self.generation)

    def undo(self) -> Work[None]:
        return self._recall(self.past, self.future)

    def redo(self) -> Work[None]:
        return self._recall(self.future, self.past)

    def edit(
        self, erased: Blocks | Rect = EMPTY, written: Shape = EMPTY, continued: bool = False
    ) -> Work[None]:
        """Erase and then write cells now. A `continued` edit is undone with the one before."""
        struck = self.timeline.now.struck
        last = self.run.events[struck - 1] if struck else None
        merged = None
        if isinstance(last, Edit) and last.generation == self.generation:
            merged = last.then(erased, written)
        edit = merged or Edit(
            generation=self.generation, id=self.run.next_id, erased=erased, written=written
        )
        run = self._without_later_edits().with_event(edit)
        history = [] if continued else self.past
        moment = Moment(run, self.generation)
        return self._switch(moment, history, forget=self.future, amended=merged is not None)

    def strike(self, event: Event) -> Work[None]:
        """Let an event happen now, under a fresh id."""
        event = replace(event, generation=self.generation, id=self.run.next_id)
        return self.revise(self._without_later_edits().with_event(event))

    def compare(self, event_id: int) -> Work[None]:
        """Give the run a twin that is spared this event; 0 for no twin."""
        generation = self.generation
        spared = next((event for event in self.run.events if event.id == event_id), None)
        twin = None
        if spared:
            parting = min(spared.generation, generation)
            twin = Timeline(
                (yield from self.timeline.recall(self.run.without_event(event_id), parting))
            )
            self.chronicle.forget_from(parting)
            yield from self.timeline.seek(parting)
        self.twin, self.spared = twin, event_id if twin else 0
        self.revision += 1
        yield from self.seek(generation)

    def _without_later_edits(self) -> Run:
        """Changing the past by hand starts a new future, as typing does after Undo."""
        now, by_hand = self.generation, (Edit, Fill)
        kept = [e for e in self.run.events if e.generation <= now or not isinstance(e, by_hand)]
        return replace(self.run, events=tuple(kept))

    def _recall(self, source: list[Moment], history: list[Moment]) -> Work[None]:
        if source:
            revision = self.revision
            try:
                yield from self._switch(source[-1], history)
            finally:  # A cancelled switch may or may not have happened.
                if self.revision != revision:
                    source.pop()

    def _switch(
        self,
        moment: Moment,
        history: list[Moment],
        forget: list[Moment] | None = None,
        amended: bool = False,
    ) -> Work[None]:
        """Go to a moment of another run, and note in `history` the one that is left."""
        run, left = moment.run, Moment(self.run, self.generation)
        parting = left.run.agrees_until(run)
        twin = self.twin if parting != -1 and any(e.id == self.spared for e in run.events) else None
        # Going back to where the runs part redraws the charts from there.
        back = moment.generation if parting in (None, -1) else min(parting, moment.generation)
        if amended:
            self.timeline.amend(run)
            if twin:
                twin.amend(run.without_event(self.spared))
        else:
            yield from self.timeline.follow(run, back)
        _remember(left, history)
        if forget:
            forget.clear()
        self.revision += 1
        self.twin = None
        if parting is not None:
            self.chronicle.forget_from(parting)
            self.reached = self.generation
        if twin and not amended:
            yield from twin.follow(run.without_event(self.spared), back)
        self.twin, self.spared = twin, self.spared if twin else 0
        yield from self.seek(moment.generation)

    def _move(self, generation: int, hurry: bool) -> Work[None]:
        timelines = self.timelines
        try:
            for index, timeline in enumerate(timelines):
                shares = index / len(timelines), (index + 1) / len(timelines)
                yield from part(timeline.seek(generation, hurry), *shares)
        finally:
            self.reached = max(self.reached, self.generation)

    def _sample(self, generation: int, hurry: bool, leap: bool) -> Work[None]:
        births = deaths = twin_population = damage = None
        # One step more and a comparison are cheap, except in a huge world or after a leap.
        if generation > self.generation and not leap and _comparable(self.world):
            yield from self._move(generation - 1, hurry)
            before = self.world.copy()
            yield from self._move(generation, hurry)
            births, deaths = self.world.differences(before)
        yield from self._move(generation, hurry)
        if self.twin:
            twin_population = self.twin.world.population
            damage = sum(self.world.differences(self.twin.world))
        population = self.world.population
        self.chronicle.record(
            Sample(generation, population, births, deaths, twin_population, damage)
        )


def _remember(moment: Moment, history: list[Moment]) -> None:
    """Add to the undo or redo history, forgetting its far end when it is too long or too heavy."""
    history.append(moment)
    del history[:-_UNDO_DEPTH]
    weighed, weight = set(), 0
    for age, (run, _) in enumerate(reversed(history)):
        if isinstance(run.start, Pattern) and id(run.start) not in weighed:
            weighed.add(id(run.start))
            weight += run.start.shape.nbytes
        if age and weight > _UNDO_BYTES:
            del history[:-age]
            return


def _comparable(world: World) -> bool:
    return world.engine != "hashlife" and world.nbytes <= _LARGEST_COMPARED_BYTES
