"""The run on the board, with its undo history, its charts' samples and its what-if twin."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from time import perf_counter
from typing import TYPE_CHECKING

from lifelab.app.session.showing import Showing
from lifelab.app.session.undo import Moment, Notes, remember
from lifelab.core.blocks import EMPTY, Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.core.shape import Shape
from lifelab.data import MOST_BYTES, MOST_FILES
from lifelab.engine.world import World
from lifelab.rules.grid import Grid
from lifelab.rules.model.model import check_allowed
from lifelab.rules.parse import LIFE
from lifelab.runs.events import Edit, Event, Lasting, Meteor, Name, Number, Plague
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.runs.time_series import TimeSeries, sample_of
from lifelab.runs.timeline import Timeline
from lifelab.work import Work, finish, part

if TYPE_CHECKING:
    from lifelab.app.session.held import Selection

DEFAULT_GRID = Grid("torus", 64, 64)
_SAMPLES = 400
_LEAP = 2**17
_LARGEST_COMPARED_BYTES = 2**22


class Session:
    def __init__(self) -> None:
        self.timeline = Timeline(finish(Replay.start(Run(CorePattern(), LIFE.on(DEFAULT_GRID)))))
        self.twin: Timeline | None = None
        """The same run without the event whose id is `spared`."""
        self.spared = 0
        self.time_series = TimeSeries()
        self.notes = Notes()
        self.edits = Counter[int]()
        """How often each numbered run has been edited."""
        self.replaced: dict[int, tuple[Replay, Notes]] = {}
        """The runs that have left the board, by number, until the page has stored them."""
        self.last_number = 0
        self.past: list[Moment] = []
        self.future: list[Moment] = []
        self.revision = 0
        self.reached = 0
        self.seen = False
        self.showing = Showing()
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
    def moment(self) -> Moment:
        return Moment(self.run, self.generation, self.notes._replace(spared=self.spared))

    @property
    def timelines(self) -> list[Timeline]:
        return [self.timeline, self.twin] if self.twin else [self.timeline]

    @property
    def layer(self) -> Name:
        """The one that the pencil and new events write."""
        return Name(self.showing.drawn_on(self.world).name if self.world.rule.keeps_state else "")

    def restore(self) -> Work[None]:
        """Replay whatever of a model's state its save did not hold."""
        for timeline in self.timelines:
            if timeline.world.partial:
                yield from timeline.world.wake()

    def note_miss(self) -> None:
        """From now on it is another piece of work, so that the save is never overwritten."""
        if not self.notes.missed:
            self.notes = self.notes._replace(number=self.new_number(), missed=True)
            self.timeline.outcome = None
            self.revision += 1

    def seek(self, target: int, full_speed: bool = True, samples: int = _SAMPLES) -> Work[None]:
        """Go to a generation, twin and all, sampling new ground for the charts on the way."""
        start = self.generation
        if target != start:
            yield from self.restore()
        length = max(target - start, 1)
        leap = length >= _LEAP and not self.world.rule.grid.bounded
        stops = self.time_series.stops(min(start, target), target, samples, leap) if samples else ()
        strides = self.world.engine == "hashlife" and not self.world.rule.has_truth_table
        due = perf_counter() + _TABLE_SAMPLING_SECONDS
        for stop in stops:
            if strides and not leap and stop != stops[-1] and perf_counter() > due:
                continue
            shares = max(self.generation - start, 0) / length, max(stop - start, 0) / length
            yield from part(self._sample(stop, full_speed, leap), *shares)
            yield shares[1]
        done = max(self.generation - start, 0) / length
        yield from part(self._move(target, full_speed), done, 1)

    def watch(self, eager: bool = True) -> Work[None]:
        """Look whether the run, and its twin, have settled."""
        for timeline in self.timelines:
            yield from timeline.watch(eager)

    def begin(
        self,
        run: Run,
        generation: int | None = None,
        task: str | None = None,
        own_files: bool = False,
    ) -> Work[None]:
        """Replace the run, at its start unless told otherwise. It can be undone.

        The data files stay with the board, unless the run is to have only its `own_files`.
        """
        files = self.run.files | run.files
        if not own_files and files.nbytes <= MOST_BYTES and len(files) <= MOST_FILES:
            run = run.with_files(files)
        notes = Notes(self.new_number(), self.notes.task if task is None else task)
        moment = Moment(run, run.first_generation if generation is None else generation, notes)
        return self._switch(moment, self.past, forget=self.future)

    def open(self, run: Run, generation: int | None = None, task: str = "") -> Work[None]:
        """Like `begin`, but Undo never leads to a run that nobody has seen."""
        earlier = self.past.copy()
        try:
            yield from self.begin(run, generation, task, own_files=True)
        finally:
            if not self.seen:
                self.past[:] = earlier
                self.replaced.clear()

    def stand_in(self, now: Replay, notes: Notes) -> None:
        """The board is another Python's, until a command begins or recalls a run here."""
        timeline = self.timeline
        if not self.notes.sealed:  # Undo may come back to it.
            timeline.checkpoints.add(timeline.now.copy(), timeline.now)
        timeline.now, self.twin, self.notes, self.spared = now, None, notes, notes.spared

    def new_number(self) -> int:
        self.last_number += 1
        return self.last_number

    def revise(self, run: Run, apart: bool = False) -> Work[None]:
        """Edit the run and stay at this generation. It can be undone."""
        notes = self._notes_after_edit(None)
        moment = Moment(run, self.generation, self._apart(notes) if apart else notes)
        return self._switch(moment, self.past, forget=self.future)

    def rewind(self, run: Run) -> Work[None]:
        """Go to the start of a run that begins with what this one changed on its way."""
        first, notes = run.first_generation, self._notes_after_edit(None)
        left = Moment(self.run, first, notes)
        notes = self._apart(notes._replace(selection=None, set_aside=(), rewound=left))
        return self._start_over(Moment(run, first, notes))

    def replay_changes(self) -> Work[None]:
        """Go to the start of the run that `rewind` left."""
        if self.notes.rewound:
            yield from self._start_over(self.notes.rewound)

    def change(
        self,
        run: Run,
        generation: int,
        selection: Selection | None = None,
        continued: bool = False,
        amended: bool = False,
    ) -> Work[None]:
        """Edit the run at a generation and go there, setting the later hand changes aside.

        A `continued` change is undone with the one before. An `amended` one only adds to what the
        latest event did, which spares a replay.
        """
        notes = self._notes_after_edit(selection)
        if later := tuple(e for e in run.events if e.by_hand and e.generation > generation):
            run = replace(run, events=tuple(e for e in run.events if e not in later))
            notes = self._apart(notes._replace(set_aside=later))
        history = [] if continued else self.past
        return self._switch(Moment(run, generation, notes), history, self.future, amended)

    def keep_set_aside(self) -> Work[None]:
        """Put the later hand changes back into the run."""
        run = self.run
        for event in self.notes.set_aside:
            run = run.with_event(event)
        notes = self._notes_after_edit(None)._replace(set_aside=())
        return self._switch(Moment(run, self.generation, notes), self.past, forget=self.future)

    @property
    def next_id(self) -> int:
        """For a new event. Those that were set aside may come back under their own ids."""
        return max(self.run.next_id, 1 + max((e.id for e in self.notes.set_aside), default=0))

    def generation_by_hand(self) -> Work[int]:
        """When a hand change happens: now, or at the start if the board has always been empty."""
        run, first = self.run, self.run.first_generation
        if self.generation == first or self.world.population or self.world.rule.b0:
            return self.generation
        for event in run.events[: self.timeline.now.struck]:
            may_give_life = event.generation > first and not isinstance(event, Meteor | Plague)
            if may_give_life or isinstance(event, Lasting):
                return self.generation
        start = yield from self.timeline.recall(run, first)
        return self.generation if start.world.population else first

    def undo(self) -> Work[None]:
        return self._recall(self.past, self.future)

    def redo(self) -> Work[None]:
        return self._recall(self.future, self.past)

    def edit(
        self,
        erased: Blocks | Rect = EMPTY,
        written: Shape = EMPTY,
        continued: bool = False,
        amount: Number | None = None,
    ) -> Work[None]:
        """Erase and then write cells by hand."""
        generation = yield from self.generation_by_hand()
        last = self.run.last_event(generation)
        edit = Edit(
            generation=generation,
            id=self.next_id,
            erased=erased,
            written=written,
            layer=self.layer,
            amount=amount,
        )
        merged = last.then(edit) if isinstance(last, Edit) else None
        edit = merged or edit
        amended = merged is not None and generation == self.generation
        yield from self.change(self.run.with_event(edit), generation, None, continued, amended)

    def strike(self, event: Event) -> Work[None]:
        """Let an event happen now, under a fresh id."""
        generation = (yield from self.generation_by_hand()) if event.by_hand else self.generation
        event = replace(event, generation=generation, id=self.next_id)
        yield from self.change(self.run.with_event(event), generation)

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
            yield from self.timeline.seek(parting)
            self.time_series.part_from_twin(parting)
        self.twin, self.spared = twin, event_id if twin else 0
        self.revision += 1
        yield from self.seek(generation)

    def pair(self, twin: Replay, event_id: int) -> Work[None]:
        """Take a twin that is at this generation already."""
        self.twin, self.spared = Timeline(twin), event_id
        self.twin.checkpoints.add(twin.copy(), twin)
        self.time_series = TimeSeries()  # The chart replays both worlds' past, when it is shown.
        self.revision += 1
        yield from self.seek(self.generation)

    def _notes_after_edit(self, selection: Selection | None) -> Notes:
        """Any edit but the selection's own puts its cells down."""
        before = self.notes.selection
        selection = selection or (before and before._replace(held=None))
        return self.notes._replace(selection=selection, expected=None, rewound=None)

    def _apart(self, notes: Notes) -> Notes:
        """For an edit that is other work, so that the run as it was stays among the autosaves."""
        self.edits[number := self.new_number()] += 1
        return notes._replace(number=number)

    def _start_over(self, moment: Moment) -> Work[None]:
        """Go to a run with the same sudden events, and keep comparing if there is a twin."""
        spared = self.spared
        yield from self._switch(moment, self.past, forget=self.future)
        if spared and not self.twin:
            yield from self.compare(spared)

    def _recall(self, source: list[Moment], history: list[Moment]) -> Work[None]:
        if source:
            revision, spared = self.revision, source[-1].notes.spared
            try:
                yield from self._switch(source[-1], history)
            finally:  # A cancelled switch may or may not have happened.
                if self.revision != revision:
                    source.pop()
            if spared and not self.twin:
                yield from self.compare(spared)

    def _switch(
        self,
        moment: Moment,
        history: list[Moment],
        forget: list[Moment] | None = None,
        amended: bool = False,
    ) -> Work[None]:
        """Go to a moment of another run, and note in `history` the one that is left."""
        run, left = moment.run, self.moment
        for source in run.sources:
            check_allowed(source)
        same_work = moment.notes.number == left.notes.number
        leaving = None if same_work or left.notes.sealed else self.timeline.now.copy()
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
        remember(left._replace(notes=left.notes._replace(spared=0)) if twin else left, history)
        if forget:
            forget.clear()
        if leaving:
            self.replaced[left.notes.number] = leaving, left.notes
        elif same_work:
            self.edits[left.notes.number] += 1
        if left.run.rule.source != run.rule.source:
            self.showing.scales.clear()
        self.notes = moment.notes
        self.revision += 1
        self.twin = None
        if parting is not None:
            self.time_series.forget_from(parting)
            self.reached = self.generation
        if twin and not amended:
            yield from twin.follow(run.without_event(self.spared), back)
        self.twin, self.spared = twin, self.spared if twin else 0
        yield from self.seek(moment.generation)

    def _move(self, generation: int, full_speed: bool) -> Work[None]:
        timelines = self.timelines
        try:
            for index, timeline in enumerate(timelines):
                shares = index / len(timelines), (index + 1) / len(timelines)
                yield from part(timeline.seek(generation, full_speed), *shares)
        finally:
            self.reached = max(self.reached, self.generation)
        if (expected := self.notes.expected) and expected[0] == generation:
            self.notes, snapshot = self.notes._replace(expected=None), self.world.snapshot()
            if snapshot and snapshot.sight.checksum != expected[1]:
                self.note_miss()

    def _sample(self, generation: int, full_speed: bool, leap: bool) -> Work[None]:
        before = None
        # One step more and a comparison are cheap, except in a huge world or after a leap.
        if generation > self.generation and not leap and _comparable(self.world):
            yield from self._move(generation - 1, full_speed)
            before = self.world.afterimage()
        yield from self._move(generation, full_speed)
        self.time_series.record(
            sample_of(self.world, before, self.twin.world if self.twin else None)
        )


def _comparable(world: World) -> bool:
    return world.engine != "hashlife" and world.nbytes <= _LARGEST_COMPARED_BYTES


_TABLE_SAMPLING_SECONDS = 0.06
"""A rule table on the plane is quick only in long strides, so after this it takes just one."""
