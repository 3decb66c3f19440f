"""`GridSpec`: where in a figure each subplot lies."""

from typing import Any

import numpy as np

from lifelab.standins.matplotlib._panel import Place
from lifelab.standins.output import pass_over

__all__ = ["GridSpec"]


class GridSpec:
    def __init__(
        self, nrows: int, ncols: int, figure: object = None, *, width_ratios: Any = None,
        height_ratios: Any = None, **spacing: Any,
    ) -> None:  # fmt: skip
        pass_over(*spacing)
        self._rows, self._columns = _edges(nrows, height_ratios), _edges(ncols, width_ratios)
        self._numbers = np.arange(nrows * ncols).reshape(nrows, ncols)

    def __getitem__(self, key: Any) -> Place:
        """The place that holds these cells, given by row and column or by number."""
        cells = np.ravel(self._numbers[key] if isinstance(key, tuple) else self._numbers.flat[key])
        rows, columns = np.divmod(cells, self._numbers.shape[1])
        left, right = self._columns[[columns.min(), columns.max() + 1]]
        top, bottom = self._rows[[rows.min(), rows.max() + 1]]
        return left, top, right - left, bottom - top


def _edges(count: int, ratios: Any) -> Any:
    if count < 1 or (ratios is not None and len(ratios) != count):
        raise ValueError("A grid needs a row and a column, and one ratio for each if it has any")
    edges = np.cumsum([0, *([1] * count if ratios is None else ratios)])
    return edges / edges[-1]
