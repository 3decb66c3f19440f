import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.core.blocks import EMPTY, Blocks
from lifelab.core.rect import Rect
from lifelab.errors import LifeError
from reference import contains

places = st.integers(-30, 30)
cell_maps = st.dictionaries(st.tuples(places, places), st.sampled_from([1, 1, 2, 5, 255]))
rects = st.builds(Rect, places, places, st.integers(0, 40), st.integers(0, 40))


def blocks_of(cells):
    return Blocks.from_cells(list(cells), list(cells.values()))


def cells_of(blocks):
    return dict(zip(map(tuple, blocks.cells().tolist()), blocks.states().tolist(), strict=True))


@given(cell_maps)
def test_cells_come_back(cells):
    blocks = blocks_of(cells)
    assert cells_of(blocks) == cells
    assert blocks.population == len(cells)
    if cells:
        xs, ys = zip(*cells, strict=True)
        assert blocks.bounds == Rect.between(min(xs), min(ys), max(xs) + 1, max(ys) + 1)


@given(cell_maps, st.integers(-(2**60), 2**60), places)
def test_moving(cells, dx, dy):
    moved = {(x + dx, y + dy): state for (x, y), state in cells.items()}
    assert blocks_of(cells).moved(dx, dy) == blocks_of(moved)


@given(cell_maps, rects)
def test_cropping_and_pictures(cells, rect):
    inside = {place: state for place, state in cells.items() if contains(rect, *place)}
    picture = np.zeros((rect.height, rect.width), np.uint8)
    for (x, y), state in inside.items():
        picture[y - rect.y, x - rect.x] = state
    assert blocks_of(cells).cropped(rect) == blocks_of(inside)
    assert np.array_equal(blocks_of(cells).to_array(rect), picture)
    assert Blocks.from_array(picture, rect.x, rect.y) == blocks_of(inside)


def test_union_joins_shapes_of_different_depth():
    parts = [blocks_of({(0, 0): 1}), EMPTY, blocks_of({(1, 0): 6, (99, -9): 1})]
    assert cells_of(Blocks.union(parts)) == {(0, 0): 1, (1, 0): 6, (99, -9): 1}


def test_moving_out_of_reach_is_refused():
    with pytest.raises(LifeError, match="2\\^62"):
        blocks_of({(0, 0): 1}).moved(2**70, 0)
