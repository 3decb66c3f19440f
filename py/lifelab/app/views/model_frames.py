"""A frame of a model's board, or of any line's diagram."""

from collections.abc import Sequence

import numpy as np

from lifelab.app.views.diagram import latest_rows
from lifelab.app.views.painting import Scale, crowd_in, painted
from lifelab.app.views.replies import Painted
from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.engine.array import window_on
from lifelab.engine.model.look import Look
from lifelab.runs.timeline import Timeline


def board_panes(
    timelines: Sequence[Timeline], area: Rect, shrink: int, layer: str | None, scale: Scale | None
) -> tuple[list[States], Painted]:
    """A twin whose rule is no longer a model is shown in the colours of the one that is."""
    worlds = [timeline.world for timeline in timelines]
    boards, found = [Rect.of(world.rule.grid) for world in worlds], [w.look(layer) for w in worlds]
    usual = next(filter(None, found)).layer
    looks = [
        one or Look(w.window(b), usual) for one, w, b in zip(found, worlds, boards, strict=True)
    ]
    panes, more = _painted([[look] for look in looks], boards, scale)
    return [window_on(pane, b, area, shrink) for pane, b in zip(panes, boards, strict=True)], more


def diagram_panes(
    timelines: Sequence[Timeline], count: int, layer: str | None, scale: Scale | None
) -> tuple[list[States], Painted]:
    """Each with up to so many rows, of which the present is the last."""
    rows = [latest_rows(timeline, count, layer) for timeline in timelines]
    if not timelines[0].world.rule.keeps_state:
        return [np.concatenate([row.numbers for row in each]) for each in rows], {}
    return _painted(rows, [Rect.of(each.world.rule.grid) for each in timelines], scale)


def _painted(
    rows: list[list[Look]], boards: list[Rect], scale: Scale | None
) -> tuple[list[States], Painted]:
    alike = [[row for row in each if row.numbers.ndim == each[-1].numbers.ndim] for each in rows]
    whole = [each[-1]._replace(numbers=np.concatenate([r.numbers for r in each])) for each in alike]
    painting = painted(whole, scale)
    more: Painted = {"colours": painting.colours}
    if painting.scale:
        more["scale"] = painting.scale
    if any(len(row.agents) for each in rows for row in each):
        more["agents"] = [crowd_in(each, board) for each, board in zip(rows, boards, strict=True)]
    return painting.panes, more
