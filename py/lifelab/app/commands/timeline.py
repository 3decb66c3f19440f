"""The run's story: its end, and a census of what is left."""

from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from lifelab.analysis.guns import census_with_guns
from lifelab.app.rpc.context import Context
from lifelab.app.views.replies import Changed, Picture
from lifelab.app.views.scene import extent_of
from lifelab.core.blocks import Blocks
from lifelab.errors import Phrase
from lifelab.fields import whole
from lifelab.figures.census import census_drawing, sort_of
from lifelab.figures.drawing import Drawing
from lifelab.work import Work, part

_MOST_KINDS = 200
_MOST_LIT = 200_000


class CensusRow(TypedDict):
    apgcode: str
    name: Phrase | None
    sort: Phrase
    count: int
    picture: Picture


class Census(TypedDict):
    revision: int
    generation: str
    rows: list[CensusRow]
    uncounted: int
    drawing: Drawing


class Places(TypedDict):
    x: str
    y: str
    offsets: NDArray[np.float64]
    """Pairs, from the cell at x, y."""


class _LatestCensus(dict[str, Blocks]):
    """The cells of each kind of object, by apgcode."""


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
    session = context.session
    run, world, revision = session.run, session.world.copy(), session.revision
    kinds = yield from census_with_guns(world)
    latest = context.instance(_LatestCensus)
    latest.clear()
    latest.update({kind.apgcode: kind.cells for kind in kinds[:_MOST_KINDS]})
    rows: list[CensusRow] = [
        {
            "apgcode": kind.apgcode,
            "name": kind.name,
            "sort": sort_of(kind),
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
        revision=revision,
        generation=str(world.generation),
        rows=rows,
        uncounted=uncounted,
        drawing=census_drawing(run, world.generation, kinds[:_MOST_KINDS]),
    )


def cells_of(context: Context, apgcode: str) -> Places:
    """Where the latest census found this kind."""
    cells = context.instance(_LatestCensus)[apgcode].cells()[:_MOST_LIT]
    x, y = cells[0].tolist()
    return {"x": str(x), "y": str(y), "offsets": (cells - cells[0]).astype(np.float64)}
