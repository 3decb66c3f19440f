"""A map that is opened under a model: it becomes the start of the layer that is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from lifelab.app.session.opening import room_for
from lifelab.core.field import Field
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.errors import LifeError, Phrase
from lifelab.formats.maps.key import MEASUREMENTS
from lifelab.formats.maps.numbers import numbers_in
from lifelab.formats.read import reading
from lifelab.rules.grid import Grid
from lifelab.rules.layer import Layer, State
from lifelab.rules.model.outline import Outline
from lifelab.rules.rule import Rule
from lifelab.runs.events import Edit, Name
from lifelab.runs.placing import centred, fits, under
from lifelab.runs.run import OwnStart, Run
from lifelab.work import Work


class _OfOneLayer(Outline):
    """What the readers are told is the rule in force."""

    @property
    def palette(self) -> Sequence[State]:
        return self.layers[0].states or super().palette


def may_be_numbers(error: LifeError) -> bool:
    """Whether a sound map was refused just because its cells are no states."""
    return error.code == "needs_key" or error.arguments.get("why") is MEASUREMENTS


def reading_for(
    layer: Layer, name: str, data: bytes, member: str | None, swapped: bool, key: Mapping[str, str]
) -> Work[CorePattern]:
    """A layer that has no named states takes the file's own numbers. `name` is the model's."""
    rule = _OfOneLayer(layer.name or name, layers=[layer])
    try:
        pattern = yield from reading(data, member, swapped=swapped, rule=rule, key=key)
    except LifeError as error:
        has_states = layer.named and layer.states
        if has_states or not may_be_numbers(error) or not (found := _numbers(data, layer)):
            raise
        return found
    return (pattern.frame and not layer.states and not key and _numbers(data, layer)) or pattern


def _numbers(data: bytes, layer: Layer) -> CorePattern | None:
    """Nothing for a picture in colour, or for fractions where the layer holds whole numbers."""
    notices: list[Phrase] = []
    try:
        values = numbers_in(data, None, notices.append)
    except LifeError:
        return None
    values = np.where(np.isnan(values), 0, values)
    if values.ndim != 2 or (layer.whole and (values % 1).any()):
        return None
    area = Rect(0, 0, *values.shape[::-1])
    field = Field(values, (values != 0).astype(np.uint8), area)
    return CorePattern(field, notices=tuple(notices), frame=area)


def run_on(pattern: CorePattern, model: Rule, layer: Layer, before: Run) -> tuple[Run, CorePattern]:
    """The board takes a map's size. Also gives the pattern as it lies there.

    If that is the size that it had, the other layers keep their maps and drawings.
    """
    grid = model.grid
    if frame := pattern.frame:
        width, height = frame.width, frame.height
    elif fits(centred(pattern.shape, grid), grid):
        width, height = grid.width, grid.height
    else:
        width, height = room_for(pattern)
    model = model.on(Grid(grid.edges, width, 1 if model.line else height))
    pattern = under(model, pattern)
    start, edits = _start_of(before) if model.grid == before.rule.grid else (OwnStart(), [])
    edits = [edit for edit in edits if model.layer(edit.layer).name != layer.name]
    if layer.key == model.layers[0].key and layer.channel is None:
        start = pattern
    else:
        board, name = Rect.of(model.grid), Name(layer.name)
        edits.append(Edit(generation=0, erased=board, written=pattern.shape, layer=name))
    run = Run(start, model, before.seed)
    for number, edit in enumerate(edits, start=1):
        run = run.with_event(replace(edit, generation=run.first_generation, id=number))
    return run, pattern


def _start_of(run: Run) -> tuple[CorePattern | OwnStart, list[Edit]]:
    """What a model was given at its first generation."""
    first = run.first_generation
    edits = [event for event in run.events if isinstance(event, Edit) and event.generation == first]
    return run.start if isinstance(run.start, CorePattern) else OwnStart(), edits
