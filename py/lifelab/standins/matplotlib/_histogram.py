"""The numbers of `hist`."""

from typing import Any

import numpy as np

from lifelab.standins.matplotlib._axis import Numbers, listed


def datasets(given: Any) -> list[Any]:
    """The columns of an array, or the items of a list of lists, or else the one list."""
    given = listed(given)
    if isinstance(given, np.ndarray) and given.ndim > 2:
        raise ValueError("x must have 2 or fewer dimensions")
    if isinstance(given, np.ndarray) and given.ndim == 2 and given.size:
        return list(given.T if np.ma.isMaskedArray(given) else np.asarray(given).T)
    if isinstance(given, list | tuple) and given and np.ndim(given[0]):
        return [np.asanyarray(one) for one in given]
    return [np.asanyarray(given).ravel()]


def counted(
    sets: list[Any],
    bins: Any,
    span: Any,
    weights: list[Any] | None,
    density: bool,
    cumulative: float,
    stacked: bool,
) -> tuple[Numbers, Numbers]:
    """A row of heights for each dataset, and the edges of the bins that they share."""
    if weights and [len(one) for one in weights] != [len(one) for one in sets]:
        raise ValueError("weights should have the same shape as x")
    sets = [one.astype(np.uint8) if one.dtype == bool else one for one in sets]
    filled = [one for one in sets if len(one)]
    if span is None and not np.ndim(bins) and filled:
        span = min(map(np.nanmin, filled)), max(map(np.nanmax, filled))
    every_weight = np.concatenate(weights) if weights else None
    if len(sets) > 1:
        bins = np.histogram_bin_edges(np.concatenate(sets), bins, span, every_weight)
    rows = []
    for values, own in zip(sets, weights or [None] * len(sets), strict=True):
        heights, bins = np.histogram(values, bins, span, density and not stacked, own)
        rows.append(heights)
    tops, edges = np.array(rows, float), np.array(bins, float)
    if stacked:
        tops = tops.cumsum(axis=0)
        tops = tops / np.diff(edges) / tops[-1].sum() if density else tops
    if cumulative:
        order = -1 if cumulative < 0 else 1
        tops = (tops * np.diff(edges) if density else tops)[:, ::order].cumsum(axis=1)[:, ::order]
    return tops, edges
