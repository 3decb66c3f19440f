"""How much of each artist is kept, so that a figure stays small enough to paint and to store."""

import math
from typing import Any

import numpy as np

from lifelab.errors import Problem
from lifelab.standins.matplotlib._artists import Artist, AxesImage

MOST_PANELS, MOST_ARTISTS, MOST_POINTS, MOST_CELLS = 256, 5000, 100_000, 2**20

TOO_MUCH = Problem(
    "standin_too_much",
    "The page's stand-in for matplotlib draws at most {most:,} {things} in one figure.",
    "网页里的 matplotlib 简易替身在一幅图里最多画 {most:,} 个{things}。",
)
PANELS = {"en": "subplots", "zh": "子图"}
ARTISTS = {"en": "curves, pictures and texts", "zh": "曲线、图像或文字"}
_BARS = {"en": "bars", "zh": "柱"}


def thinned(artists: list[Artist]) -> tuple[dict[Artist, Any], dict[str, int]]:
    """What to keep of each, and how many `points` or `cells` there were if some are left out."""
    images = [artist for artist in artists if isinstance(artist, AxesImage)]
    others = [artist for artist in artists if artist not in images]
    if _points([artist for artist in others if artist.kind == "bars"]) > MOST_POINTS // 2:
        raise TOO_MUCH(most=MOST_POINTS // 2, things=_BARS)
    shapes, every = np.reshape([image.cells.shape[:2] for image in images], (-1, 2)), 1
    while np.ceil(shapes / every).prod(axis=1).sum() > MOST_CELLS:
        every += 1
    kept: dict[Artist, Any] = {**dict.fromkeys(images, every), **dict.fromkeys(others, slice(None))}
    had = {"cells": int(shapes.prod(axis=1).sum())} if every > 1 else {}
    if _points(others) > MOST_POINTS:
        had["points"] = _points(others)
        share = _share([artist for artist in others if artist.kind != "bars"], had["points"])
        for artist in others:
            if artist.kind != "bars" and _points([artist]) > share:
                kept[artist] = _some(artist, share)
    return kept, had


def _points(artists: list[Artist]) -> int:
    return sum(len(artist.columns["x"]) for artist in artists)


def _share(artists: list[Artist], points: int) -> int:
    """The most points that any of them may keep. The short ones lose none."""
    room = MOST_POINTS - (points - _points(artists))
    lengths = sorted(_points([artist]) for artist in artists)
    while lengths[0] * len(lengths) <= room:
        room -= lengths.pop(0)
    return room // len(lengths)


def _some(artist: Artist, count: int) -> Any:
    """Dots at even steps. Of a curve, the ends and each stretch's lowest and highest point."""
    y = artist.columns["y"]
    if artist.kind == "dots":
        return slice(None, None, math.ceil(len(y) / count))
    length = math.ceil(len(y) / (count // 2 - 1))
    stretches = np.pad(y, (0, -len(y) % length), "edge").reshape(-1, length)
    starts = np.arange(len(stretches)) * length
    # A NaN counts as the lowest, which keeps the gap that it makes.
    highest = np.nan_to_num(stretches, nan=-np.inf).argmax(axis=1)
    return np.unique([0, *(starts + stretches.argmin(axis=1)), *(starts + highest), len(y) - 1])
