"""The run's story: its charts, its end, and a census of what is left."""

from typing import Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.guns import census_with_guns
from lifelab.app.rpc.context import Context
from lifelab.app.session.chart_replay import ChartReplay
from lifelab.app.views.replies import Changed, Picture
from lifelab.app.views.scene import extent_of
from lifelab.core.blocks import Blocks
from lifelab.errors import Phrase
from lifelab.fields import whole
from lifelab.rules.model.words import in_both
from lifelab.runs.time_series import by_column, column_of, measures_in
from lifelab.work import Work, part

_MOST_KINDS = 200
_MOST_LIT = 200_000


class CensusRow(TypedDict):
    apgcode: str
    name: Phrase | None
    count: int
    picture: Picture


class Census(TypedDict):
    revision: int
    generation: str
    rows: list[CensusRow]
    uncounted: int


class Curve(TypedDict):
    """One of a model's."""

    column: str
    title: Phrase
    colour: str | None
    view: Literal["agents", "states", "numbers"]


class Samples(TypedDict):
    columns: dict[str, list[float | None]]
    curves: list[Curve]


class Places(TypedDict):
    x: str
    y: str
    offsets: NDArray[np.float64]
    """Pairs, from the cell at x, y."""


class _LatestCensus(dict[str, Blocks]):
    """The cells of each kind of object, by apgcode."""


def samples(context: Context) -> Work[Samples]:
    """The time series, column by column. A chart needs no more digits than a float has."""
    session = context.session
    yield from context.instance(ChartReplay).complete(session)
    rows = session.time_series.samples
    columns = {
        name: [value and min(value, 1e300) for value in column]
        for name, column in by_column(rows).items()
    }
    shown = session.showing.drawn_on(session.world).name
    measures = measures_in(rows)
    counted = [one.layer for one in measures.values() if one.layer is not None]
    layer = shown if shown in counted else next(iter(counted), None)
    curves = [
        Curve(
            column=column_of(name),
            title=in_both(name),
            colour=one.colour,
            view="numbers" if not one.colour else "agents" if one.layer is None else "states",
        )
        for name, one in measures.items()
        if one.layer in (None, layer)
    ]
    return {"columns": columns, "curves": curves}


def run_to_the_end(context: Context, limit: str) -> Work[Changed]:
    """Find the fate, and the twin's, within so many more generations, and go there."""
    session = context.session
    timelines, ends, most = session.timelines, [], whole(limit, "limit", 1)
    for index, timeline in enumerate(timelines):
        shares = (step / len(timelines) * 0.7 for step in (index, index + 1))
        ends.append((yield from part(timeline.conclude(most), *shares)).generation)
    yield from part(session.seek(max(ends)), 0.7, 1)
    return {} if session.world.rule.grid.bounded else {"fit": extent_of(session)}


def census(context: Context) -> Work[Census]:
    world, revision = context.session.world.copy(), context.session.revision
    kinds = yield from census_with_guns(world)
    latest = context.instance(_LatestCensus)
    latest.clear()
    latest.update({kind.apgcode: kind.cells for kind in kinds[:_MOST_KINDS]})
    rows: list[CensusRow] = [
        {
            "apgcode": kind.apgcode,
            "name": kind.name,
            "count": kind.count,
            "picture": {
                "width": kind.picture.shape[1],
                "height": kind.picture.shape[0],
                "shrink": 0,
                "cells": kind.picture,
            },
        }
        for kind in kinds[:_MOST_KINDS]
    ]
    uncounted = world.population - sum(cells.population for cells in latest.values())
    return Census(
        revision=revision, generation=str(world.generation), rows=rows, uncounted=uncounted
    )


def cells_of(context: Context, apgcode: str) -> Places:
    """Where the latest census found this kind."""
    cells = context.instance(_LatestCensus)[apgcode].cells()[:_MOST_LIT]
    x, y = cells[0].tolist()
    return {"x": str(x), "y": str(y), "offsets": (cells - cells[0]).astype(np.float64)}
