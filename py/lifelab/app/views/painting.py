"""From a model's numbers to the colours of a frame. Twins go together, to share a scale."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

import numpy as np

from lifelab.app.views.replies import Crowd
from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.engine.model.look import Look
from lifelab.rules.model.colours import as_css, colour_map
from lifelab.rules.model.parameters import round_up
from lifelab.rules.model.returned import Values

Scale = tuple[float, float]

_PLACES = np.array([65536, 256, 1], np.int32)


class Painting(NamedTuple):
    panes: list[States]
    colours: list[str]
    scale: Scale | None = None


def painted(looks: Sequence[Look], fixed: Scale | None) -> Painting:
    layer, pictures = looks[0].layer, [look.numbers for look in looks]
    if all(picture.ndim == 3 for picture in pictures):
        return _in_own_colours(pictures)
    pictures = [picture.mean(axis=2) if picture.ndim == 3 else picture for picture in pictures]
    colours = [state.colour for state in layer.states] if layer.named or not fixed else []
    values = layer.values
    if values and all(np.isin(picture, values).all() for picture in pictures):
        order = np.argsort(values).astype(np.uint8)
        return Painting([order[np.searchsorted(sorted(values), one)] for one in pictures], colours)
    if colours and not values and all(_within(picture, len(colours)) for picture in pictures):
        return Painting([picture.astype(np.uint8) for picture in pictures], colours)
    least, most = scale = fixed or layer.ends or _following(pictures)
    heights = (
        np.nan_to_num(one.astype(float), nan=least).clip(least, most) - least for one in pictures
    )
    panes = [(each / (most - least) * 255 + 0.5).astype(np.uint8) for each in heights]
    return Painting(panes, colour_map(), scale)


def crowd_in(rows: Sequence[Look], board: Rect) -> Crowd:
    """The agents of a board, or of a line's generations with the present one last."""
    colours, spots = dict[str | None, int](), []
    for back, (_, _, agents) in enumerate(reversed(rows)):
        worn = np.array(
            [colours.setdefault(colour, len(colours)) for _, colour in agents.looks], int
        )
        y, x = np.divmod(agents.cells, board.width)
        spots.append(
            np.stack([x + board.x, y + board.y - back, worn[agents.wears]], 1)[agents.cells >= 0]
        )
    return {"spots": np.concatenate(spots).astype("<i4"), "colours": [str(one) for one in colours]}


def _within(numbers: Values, count: int) -> bool:
    return numbers.dtype.kind != "f" and 0 <= int(numbers.min()) <= int(numbers.max()) < count


def _following(pictures: Sequence[Values]) -> Scale:
    """Round ends, which seldom change. 0 is one of them, or the middle, unless it is far away."""
    numbers = np.concatenate([picture[np.isfinite(picture)] for picture in pictures])
    least, most = (float(numbers.min()), float(numbers.max())) if numbers.size else (0.0, 0.0)
    near, far = sorted((abs(least), abs(most)))
    if not 1e-300 < far < 1e300:
        return 0, max(far, 1)
    if least < 0 < most:
        return -round_up(far), round_up(far)
    if near <= far / 2 or far - near < far * 1e-9:
        return (0, round_up(far)) if most > 0 else (-round_up(far), 0)
    step = round_up((most - least) / 4)
    return float(f"{floor(least / step) * step:.12g}"), float(f"{ceil(most / step) * step:.12g}")


def _in_own_colours(pictures: Sequence[Values]) -> Painting:
    """Red, green and blue go to 1, or to 255. Past 256 colours, those nearest each other merge."""
    pixels = np.nan_to_num(
        np.concatenate([one[..., :3].reshape(-1, 3) for one in pictures]).astype(float)
    )
    fractions = pictures[0].dtype.kind in "fb" and pixels.max() <= 1
    pixels = np.rint(pixels * (255 if fractions else 1)).clip(0, 255).astype(np.int32)
    exact, codes = np.unique(pixels @ _PLACES, return_inverse=True)
    rgb = exact[:, None] // _PLACES % 256
    for step in (1, 4, 6, 8, 12, 16, 24, 32, 43):
        kept, merged = np.unique(rgb // step @ _PLACES, return_inverse=True)
        if len(kept) <= 256:
            break
    means = (
        np.stack([np.bincount(merged, part) for part in rgb.T], 1) / np.bincount(merged)[:, None]
    )
    ends = np.cumsum([one.shape[0] * one.shape[1] for one in pictures])[:-1]
    panes = np.split(merged[codes].astype(np.uint8), ends)
    return Painting(
        [pane.reshape(one.shape[:2]) for pane, one in zip(panes, pictures, strict=True)],
        [as_css(colour) for colour in means],
    )
