"""A run being played: its world, and how many of its events have struck."""

from dataclasses import replace

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.core.randomness import bands, chance_rows, key_of
from lifelab.core.rect import Rect
from lifelab.core.shape import Words
from lifelab.engine.create import begin_world, create_world, is_board
from lifelab.engine.world import World
from lifelab.runs.events import Lasting, Noise, OutOfStep, sow
from lifelab.runs.run import GivenStart, OwnStart, Resumed, Run, Soup, soup_key
from lifelab.work import Work, finish, part


class Replay:
    """`world` may be another object after any advance, since events can replace it."""

    def __init__(self, run: Run, world: World, struck: int = 0) -> None:
        self.run = run
        self.world = world
        self.struck = struck

    @classmethod
    def start(cls, run: Run) -> Work["Replay"]:
        """The run at its first generation, with that generation's events."""
        if isinstance(run.start, Soup):
            world = create_world(run.rule, seed=run.seed)
            yield from sow(world, run.start.area, run.start.density, soup_key(run.seed))
        elif isinstance(run.start, OwnStart):
            world = begin_world(run.rule, run.seed)
        elif isinstance(run.start, GivenStart):
            world = begin_world(run.rule, run.seed, run.start.world)
        elif isinstance(run.start, Resumed):
            world = (yield from _left_by(run.start)).resumed(run.rule, run.seed)
        else:
            world = create_world(run.rule, run.start.shape, run.start.generation, run.seed)
        replay = cls(run, world)
        yield from replay.advance(0)
        return replay

    @classmethod
    def resume(cls, run: Run, known: "Replay | None") -> Work["Replay"]:
        """A replay of its own from one that leads to this run, or else from the start."""
        return cls(run, known.world.copy(), known.struck) if known else (yield from cls.start(run))

    @property
    def generation(self) -> int:
        return self.world.generation

    def copy(self) -> "Replay":
        return Replay(self.run, self.world.copy(), self.struck)

    def leads_to(self, run: Run) -> bool:
        """Whether all that has happened so far happens in another run too, and nothing else."""
        ours, done = self.run, self.struck
        return run is ours or (
            (ours.start, ours.rule, ours.seed) == (run.start, run.rule, run.seed)
            and ours.events[:done] == run.events[:done]
            and all(event.generation >= self.generation for event in run.events[done : done + 1])
        )

    def advance(self, generations: int, full_speed: bool = True) -> Work[None]:
        """Go this much further, events and all. Cancelling leaves it able to go on."""
        start, events = self.generation, self.run.events
        end = start + generations
        while True:
            now = self.generation
            done = (now - start) / max(generations, 1)
            upcoming = events[self.struck] if self.struck < len(events) else None
            if upcoming and upcoming.generation <= now:
                striking = upcoming.strike(self.world, self.run.seed)
                self.world = yield from part(striking, done, done)
                self.struck += 1
                yield done
            elif now == end:
                return
            elif lasting := self._lasting():
                yield from part(self._disturbed_step(lasting, full_speed), done, done)
            else:
                stop = min(end, upcoming.generation) if upcoming else end
                stepping = self.world.advance(stop - now, full_speed)
                yield from part(stepping, done, (stop - start) / generations)

    def _lasting(self) -> list[Lasting]:
        if not is_board(self.world.rule.grid):
            return []
        struck = self.run.events[: self.struck]
        return [e for e in struck if isinstance(e, Lasting) and e.disturbs(self.generation)]

    def _disturbed_step(self, lasting: list[Lasting], full_speed: bool) -> Work[None]:
        board = self.world
        updating: Words | None = None
        flips = []
        for event in lasting:
            if isinstance(event, Noise):
                flips.append((event, (yield from self._mask(event, event.rate))))
            elif isinstance(event, OutOfStep):
                event.check(board.has_agents)
                mask = yield from self._mask(event, event.share)
                updating = mask if updating is None else updating & mask
        before = board.generation
        try:
            if updating is None:
                yield from board.advance(1, full_speed)
            else:
                yield from board.step_where(updating, full_speed)
        finally:  # Even when cancelled, a step that was completed gets its noise.
            for noise, mask in flips if board.generation > before else ():
                noise.flip(board, mask)

    def _mask(self, event: Lasting, chance: float) -> Work[Words]:
        grid = self.world.rule.grid
        key = key_of(self.run.seed, event.id, self.generation)
        rows = []
        for band in bands(Rect(0, 0, grid.width, grid.height)):
            rows.append(chance_rows(key, chance, grid.width, range(band.y, band.bottom)))
            yield 0
        return np.concatenate(rows)


_resumed: list[tuple[Resumed, World]] = []
"""The latest, since all the trials of an experiment begin from it."""


def _left_by(start: Resumed) -> Work[World]:
    if not any(known is start for known, _ in _resumed):
        replay = yield from Replay.start(start.run)
        yield from replay.advance(start.generation - replay.generation)
        _resumed[:] = [(start, replay.world)]
    return _resumed[0][1]


def start_alike(run: Run, parameter: str, values: tuple[object, ...]) -> bool:
    """Whether its given start has replaced all that these values of a parameter would decide."""
    runs = (Run(run.start, run.rule.with_setting(parameter, value)) for value in values)
    worlds = (finish(Replay.start(each)).world for each in runs)
    return all(map(next(worlds).same_cells, worlds))


def named_start(run: Run, generation: int) -> CorePattern:
    """The start, while its name and comments still hold: until something else happens to it."""
    changed = any(event.generation <= generation for event in run.events[:1])
    return run.start if isinstance(run.start, CorePattern) and not changed else CorePattern()


def pattern_of(run: Run, world: World) -> CorePattern:
    """A generation of a run, to be saved."""
    start = named_start(run, world.generation)
    return replace(start, shape=world.exact(), rule=world.rule, generation=world.generation)
