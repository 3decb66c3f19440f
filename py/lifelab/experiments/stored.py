"""Stored results. The trials of one study must all come from one source and one method."""

import zlib
from collections.abc import Iterator, Sequence

from lifelab.experiments.experiment import Experiment
from lifelab.experiments.measuring import Summed
from lifelab.experiments.recipes import Recipe, study_of
from lifelab.experiments.study import Row
from lifelab.rules.model.model import keeps_state
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work

Trial = tuple[int, list[Row]]


def source_of(recipe: Recipe) -> int | None:
    """A checksum of its model's source. A classic only names that, and it may be mended."""
    source = _example(recipe).rule.source
    return None if source is None else zlib.crc32(source.encode())


def may_go_on(recipe: Recipe) -> bool:
    """Whether new trials would be of a kind with those that were stored with this recipe."""
    return recipe.get("source") == source_of(recipe)


def upgraded(recipe: Recipe, trials: Sequence[Trial]) -> Work[list[Trial]]:
    """In version 1 a model's rows had three columns for each curve of its first step."""
    study = study_of(recipe)
    if "source" in recipe or not isinstance(study, Experiment) or not study.of_model:
        return list(trials)
    names, fixed = (yield from _curves_in_version_1(study.runs[0])), len(study.columns)

    def curves(cells: Row) -> Iterator[tuple[str, Summed]]:
        for index in range(len(cells) // 3):
            final, peak, mean = cells[3 * index : 3 * index + 3]
            yield names[index] if names[index:] else str(index), Summed(final, peak, mean, False)

    return [(n, [(*row[:fixed], dict(curves(row[fixed:]))) for row in rows]) for n, rows in trials]


def _example(recipe: Recipe) -> Run:
    return study_of(recipe).examples()[0]


def _curves_in_version_1(run: Run) -> Work[list[str]]:
    replay = yield from Replay.start(Run(run.start, run.rule))
    yield from replay.advance(1)
    world, snapshot = replay.world, replay.world.snapshot()
    coloured = keeps_state(run.rule) and run.rule.probe.sample.layout.bound  # Lists were ignored.
    own = [layer.name or "value" for layer in world.layers if not layer.whole]
    own += [name for name, each in world.measures().items() if each.layer is not None and coloured]
    return list(dict.fromkeys([*own, *(snapshot.sight.numbers if snapshot else ())]))
