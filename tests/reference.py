"""A Life-like rule as plainly as NumPy can say it, apart from all of the product's steps."""

import numpy as np

from lifelab.rules.lifelike.neighbourhood import OFFSETS


def formula_step(states, rule):
    """By looking up each cell's 3×3 square: on a plain torus, else within walls."""
    height, width = states.shape
    alive = np.pad(states == 1, 1, "wrap" if rule.grid.edges == "torus" else "constant")
    squares = sum(
        bit * alive[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
        for bit, (dx, dy) in OFFSETS.items()
    )
    table = np.frombuffer(rule.table.to_bytes(64, "little"), dtype=np.uint8)
    lives = np.unpackbits(table, bitorder="little")[squares] == 1
    older = (states.astype(np.int32) + 1) % rule.states
    return np.where(lives & (states <= 1), 1, np.where(states == 0, 0, older)).astype(np.uint8)


def contains(rect, x, y):
    return rect.x <= x < rect.x + rect.width and rect.y <= y < rect.y + rect.height
