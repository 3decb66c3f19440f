"""A pattern as an SVG picture, in the colours of the page's board."""

import numpy as np

from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.engine.create import create_world

_MOST_CELLS_ACROSS = 256
_PIXELS_ACROSS, _LARGEST_CELL, _SMALLEST_RULED_CELL = 512, 16, 6


def svg_of(pattern: CorePattern) -> str:
    cells = np.pad(_overview(pattern), 1)
    height, width = cells.shape
    scale = min(_LARGEST_CELL, max(2, _PIXELS_ACROSS // max(height, width)))
    colours = [state.colour for state in pattern.rule.palette]
    parts = [f'<rect width="{width}" height="{height}" fill="{colours[0]}"/>']
    for state in np.unique(cells)[1:].tolist():
        squares = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(cells == state).tolist())
        parts.append(f'<path fill="{colours[state]}" d="{squares}"/>')
    if scale >= _SMALLEST_RULED_CELL:
        lines = [f"M{x} 0v{height}" for x in range(1, width)]
        lines += [f"M0 {y}h{width}" for y in range(1, height)]
        parts.append(f'<path stroke="#666" stroke-width="{1 / scale:.3f}" d="{"".join(lines)}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale}" height="{height * scale}"'
        f' viewBox="0 0 {width} {height}" shape-rendering="crispEdges">{"".join(parts)}</svg>'
    )


def _overview(pattern: CorePattern) -> States:
    """The bounding box. If that is large, an entry stands for a square of cells."""
    box, rule = pattern.shape.bounds or Rect(0, 0, 1, 1), pattern.rule
    shrink = ((max(box.width, box.height) - 1) // _MOST_CELLS_ACROSS).bit_length()
    if not shrink:
        return pattern.shape.blocks().to_array(box)
    side = 1 << shrink
    aligned = Rect.between(
        box.x & -side, box.y & -side, box.right + side - 1 & -side, box.bottom + side - 1 & -side
    )
    return create_world(rule, pattern.shape, pattern.generation).window(aligned, shrink)
