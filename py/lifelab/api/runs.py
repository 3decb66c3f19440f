"""A run that was saved or shared from the page, replayed exactly."""

import re
import warnings
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from lifelab.analysis.fate.outcome import DEFAULT_LIMIT
from lifelab.api.arrays import Array
from lifelab.api.files import Code, GivenFiles, as_files
from lifelab.api.patterns import Pattern, public
from lifelab.api.rules import Parameters, RuleLike, as_rule, warn_of
from lifelab.api.starts import run_from
from lifelab.core.rect import Rect
from lifelab.engine.world import World
from lifelab.errors import Problem
from lifelab.fields import whole
from lifelab.formats.text import decode_text
from lifelab.rules.model.model import given_files
from lifelab.runs.ending import world_after
from lifelab.runs.replay import Replay, pattern_of
from lifelab.runs.run_file import RunFile, read_run_file
from lifelab.runs.series import MOST_ROWS, series
from lifelab.runs.share_link import unpack
from lifelab.runs.timeline import Timeline
from lifelab.work import finish

_CODE = re.compile(r"(?:^|[#?&])run=|^\s*+(?=[0-9]+\.[\w-])")

NO_RUN = Problem(
    "no_run",
    "“{text}” is not the text of a run file, a link with “run=” in it, or a pathlib.Path.",
    "“{text}”既不是运行文件的内容，也不是含有“run=”的链接或 pathlib.Path。",
)
MISSED = Problem(
    "missed_checksum",
    "The replay does not give the world that was saved. The model may use the clock, or this "
    "version of NumPy may draw or round differently.",
    "重放得到的世界与保存时的不同。模型可能用到了时钟，"
    "或这个版本的 NumPy 取随机数或舍入的方式不同。",
)


class SavedRun:
    """A start, a rule, a seed and timed events, and how far they had been played."""

    def __init__(self, saved: RunFile) -> None:
        self._saved = saved
        self._timeline: Timeline | None = None

    def __repr__(self) -> str:
        run, generation = self._saved.run, self._saved.generation
        return f"<run of {run.rule} with {len(run.events)} events, saved at {generation}>"

    @property
    def code(self) -> str | None:
        """The source of its model, if any. It runs only once `read_model` has been given it."""
        code = Code(self._saved.run.rule.source or "")
        code.files = self._saved.run.files
        return code or None

    @property
    def files(self) -> Mapping[str, bytes]:
        """Its data files, by name."""
        return self._saved.run.files

    def at(self, generation: int) -> Pattern:
        """The cells at any generation, earlier or later than the saved one."""
        return public(pattern_of(self._saved.run, self._world_at(generation)))

    def world(self, generation: int | None = None) -> Any:
        """A copy of the array, or of a model's dictionary, at the saved generation or at another.

        Asked in order, each costs one step. On an endless grid it is the box round the cells.
        """
        world = self._world_at(self._saved.generation if generation is None else generation)
        grid = world.rule.grid
        if world.rule.keeps_state:
            return world.as_python()
        if not grid.bounded:
            return np.asarray(public(pattern_of(self._saved.run, world)))
        cells = world.window(Rect.of(grid)).copy()
        return cells[0] if world.rule.line else cells

    def series(self, generations: int | None = None) -> dict[str, Array]:
        """The columns of the page's charts, from the first generation to the saved one or another.

        They are generation, population, births and deaths; and twin_population and damage if the
        run has a twin; and a model's counts and numbers.
        A run of over 100,000 generations is sampled at even intervals.
        """
        run, last = self._saved.run, self._saved.generation
        if generations is not None:
            last = whole(generations, "generations", run.first_generation)
        setting = str(self._saved.settings.get("twin"))
        spared = [event.id for event in run.events if str(event.id) == setting]
        replay = finish(Replay.start(run))
        twin = finish(Replay.start(run.without_event(*spared))) if spared else None
        spacing = -((run.first_generation - last) // MOST_ROWS) or 1
        columns = finish(series(replay, twin, [*range(run.first_generation, last, spacing), last]))
        return {
            name: np.array(column, float if None in column else None)
            for name, column in columns.items()
        }

    def _world_at(self, generation: int) -> World:
        saved, run = self._saved, self._saved.run
        generation = whole(generation, "generation", run.first_generation)
        if self._timeline is None:
            self._timeline = Timeline(finish(Replay.start(run)))
        # A board that has settled can skip its cycles.
        if not run.rule.keeps_state and generation - self._timeline.now.generation > DEFAULT_LIMIT:
            return finish(world_after(run, generation - run.first_generation))
        finish(self._timeline.seek(generation))
        if generation == saved.generation and (expected := saved.checksum) is not None:
            found = self._timeline.world.snapshot()
            if found and found.sight.checksum != expected:
                warnings.warn(MISSED().phrase["en"], stacklevel=3)
        return self._timeline.world


def simulate(
    rule: RuleLike,
    start: Any = None,
    *,
    seed: int = 1,
    parameters: Parameters = None,
    files: GivenFiles = None,
) -> SavedRun:
    """A run of a rule or a model, as `read_run` gives one. Nothing is stepped until it is asked.

    `start` is an array, a dictionary or a `Pattern`. A model may have its own. With `files`, its
    code finds those in place of the working directory's.
    """
    found_rule, own = as_rule(rule, parameters), as_files(files)
    run = run_from(start, given_files(found_rule, own) if own else found_rule)
    run = replace(run, seed=whole(seed, "seed", 0), files=own)
    found = SavedRun(RunFile(run, run.first_generation))
    found._world_at(run.first_generation)  # A bare function's variables are taken as they are now.
    warn_of(run.rule)
    return found


def read_run(source: str | bytes | PathLike[str]) -> SavedRun:
    """The run in a share link, or in a run file: its contents, or its `Path`. No code is run."""
    text = decode_text(Path(source).read_bytes() if isinstance(source, PathLike) else source)
    if "{" not in text:
        if not (link := _CODE.search(unquoted := unquote(text))):
            raise NO_RUN(text=text)
        text = unpack(unquoted[link.end() :])
    return SavedRun(finish(read_run_file(text)))
