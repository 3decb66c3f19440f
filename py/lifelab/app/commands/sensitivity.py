"""The sensitivity map of the run on the board. Its trials are done like any study's."""

from typing import TypedDict

from lifelab.app.rpc.context import Context
from lifelab.app.views.replies import Area, Changed
from lifelab.app.views.scene import area_data, extent_of
from lifelab.app.views.wording import fate_sentence
from lifelab.core.pattern import CorePattern
from lifelab.core.shape import States
from lifelab.errors import Phrase
from lifelab.experiments.recipes import Recipe, recipe_of, run_text, study_of
from lifelab.experiments.sensitivity import MEASURES, Sensitivity, area_to_map, limit_for
from lifelab.experiments.settling import fate_of
from lifelab.experiments.study import Row
from lifelab.experiments.words import FATES
from lifelab.fields import choice
from lifelab.figures.drawing import Drawing
from lifelab.figures.sensitivity_map import MapStep, map_drawing, steps_of
from lifelab.figures.studies import shared_settings
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run
from lifelab.work import Work


class Survey(TypedDict):
    recipe: Recipe
    fit: Area


class MappedStart(TypedDict):
    area: Area
    alive: States
    sentence: Phrase
    steps: dict[str, dict[str, MapStep]]
    """The scale of each measure."""
    fates: dict[str, Phrase]


def survey(context: Context) -> Work[Survey]:
    """Go back to the start, and give the recipe for a map of it."""
    session, run = context.session, context.session.run
    area = yield from area_to_map(run)
    unflipped = yield from fate_of(run, limit_for(run))
    recipe = yield from recipe_of(Sensitivity(run, area, unflipped))
    if session.twin:
        yield from session.compare(0)
    yield from session.seek(run.first_generation)
    return {"recipe": recipe, "fit": area_data(area)}


def describe(context: Context, recipe: Recipe) -> Work[MappedStart]:
    """What a map is of, whatever is on the board now."""
    study = _map_of(recipe)
    start = (yield from Replay.start(study.run)).world
    return {
        "area": area_data(study.area),
        "alive": start.window(study.area),
        "sentence": fate_sentence(study.unflipped),
        "fates": FATES,
        "steps": {measure: steps_of(study, measure) for measure in MEASURES},
    }


def draw(context: Context, recipe: Recipe, rows: list[Row], measure: str) -> Work[Drawing]:
    """The map as a figure, from the rows of the trials that are done."""
    study = _map_of(recipe)
    alive = (yield from Replay.start(study.run)).world.window(study.area)
    settings = shared_settings(recipe, len(rows))
    return map_drawing(study, alive, rows, choice(measure, "measure", MEASURES), settings)


def on_board(context: Context, recipe: Recipe) -> Work[int | None]:
    """The board's revision, if it holds the run that was mapped."""
    run, revision, mapped = context.session.run, context.session.revision, _map_of(recipe).run
    if mapped.files.references.items() <= run.files.references.items():
        run = run.with_files(mapped.files)  # A file may have been dropped since.
    # Spelling a run takes a while, and the board's can be vast.
    if _outline(run) == _outline(mapped) and (yield from run_text(run)) == (
        yield from run_text(mapped)
    ):
        return revision
    return None


def open_twin(context: Context, recipe: Recipe, number: int) -> Work[Changed]:
    study = _map_of(recipe)
    yield from context.session.begin((yield from study.run_of(number)))
    yield from context.session.compare(study.flip(number).id)
    return {"fit": extent_of(context.session)}


def restore(context: Context, recipe: Recipe) -> Work[Changed]:
    """Put the start that was mapped back on the board."""
    study = _map_of(recipe)
    yield from context.session.begin(study.run)
    return {"fit": area_data(study.area)}


def _outline(run: Run) -> object:
    return (
        run.rule,
        len(run.events),
        run.start.population if isinstance(run.start, CorePattern) else run.start,
    )


def _map_of(recipe: Recipe) -> Sensitivity:
    study = study_of(recipe)
    assert isinstance(study, Sensitivity)
    return study
