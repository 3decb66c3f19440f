"""The quadtree against plain dictionaries of cells."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab.core.blocks import Blocks
from lifelab.core.macrocells import Branch, Leaf, nodes_of_tree, tree_from_nodes
from lifelab.core.nodes import DEEPEST
from lifelab.core.quadtree import Quadtree
from lifelab.core.rect import Rect
from lifelab.errors import LifeError
from lifelab.work import finish
from reference import contains

quick = settings(max_examples=30, derandomize=True, deadline=None, database=None)
near = st.integers(-70, 70)
anywhere = near | st.integers(-(2**40), 2**40)
cell_maps = st.dictionaries(st.tuples(anywhere, anywhere), st.sampled_from([1, 1, 2, 5, 255]))
near_maps = st.dictionaries(st.tuples(near, near), st.integers(1, 3), min_size=5)
rects = st.builds(Rect, near, near, st.integers(0, 150), st.integers(0, 150))


def blocks_of(cells):
    return Blocks.from_cells(list(cells), list(cells.values()))


def tree_of(cells):
    return Quadtree.from_blocks(blocks_of(cells))


def carpet(level):
    """A file's nodes for a square of 2**level cells, with one cell alive in each 8×8."""
    return [Leaf((1,))] + [Branch(k, *[k - 3] * 4) for k in range(4, level + 1)]


@quick
@given(cell_maps)
def test_a_tree_holds_the_cells_it_was_given(cells):
    blocks, tree = blocks_of(cells), tree_of(cells)
    assert (tree.blocks(), tree.population, tree.bounds) == (blocks, len(cells), blocks.bounds)
    assert finish(tree_from_nodes(finish(nodes_of_tree(tree)))).blocks() == blocks


def test_a_soup_of_many_slices_comes_back_whole():
    blocks = Blocks.from_array(np.random.default_rng(1).integers(0, 3, (1100, 1200)), -77, 5)
    assert Quadtree.from_blocks(blocks).moved(3, -9).blocks() == blocks.moved(3, -9)


@quick
@given(cell_maps, anywhere, anywhere)
def test_moving_and_coming_back_from_far_away(cells, dx, dy):
    moved = tree_of(cells).moved(dx + 10**40, dy).moved(-(10**40), 0)
    assert moved.blocks() == blocks_of({(x + dx, y + dy): s for (x, y), s in cells.items()})


@quick
@given(near_maps, near_maps, rects)
def test_cropping_and_merging(first, second, rect):
    mine, theirs = tree_of(first), tree_of(second)
    kept = {cell: state for cell, state in first.items() if contains(rect, *cell)}
    assert mine.cropped(rect).blocks() == blocks_of(kept)
    assert mine.without(Quadtree.filled(rect)).population == len(first) - len(kept)
    assert mine.under(theirs).blocks() == blocks_of(first | second)
    assert mine.under(theirs).without(mine).population == len(second.keys() - first.keys())
    changed = sum(first.get(cell) != second.get(cell) for cell in first | second)
    assert mine.differences(theirs).population == changed


@quick
@given(near_maps, rects, st.integers(0, 8), st.sampled_from([0, -(2**80)]))
def test_pictures_at_every_zoom_and_distance(cells, pixels, shrink, far):
    expected = np.zeros((pixels.height, pixels.width), np.uint8)
    for (x, y), state in cells.items():
        if contains(pixels, x >> shrink, y >> shrink):
            expected[(y >> shrink) - pixels.y, (x >> shrink) - pixels.x] = 1 if shrink else state
    rect = Rect(*(measure << shrink for measure in pixels)).moved(far, far)
    assert np.array_equal(tree_of(cells).moved(far, far).picture(rect, shrink), expected)


@pytest.mark.parametrize("level", [3, 4, 5, 6, 7])
def test_a_files_root_sits_one_row_below_the_middle(level):
    half = 2 ** (level - 1)
    cells = [(x, y + 1) for x in range(-half, half, 8) for y in range(-half, half, 8)]
    assert finish(tree_from_nodes(carpet(level))).blocks() == Blocks.from_cells(cells)


def test_a_tree_survives_pickling():
    sent = pickle.loads(pickle.dumps(tree_of({(500, 70): 1, (503, 71): 2})))
    assert sent.bounds == Rect(500, 70, 4, 2)


def test_a_vast_tree_is_measured_without_being_expanded():
    tree, half = finish(tree_from_nodes(carpet(DEEPEST))), 2 ** (DEEPEST - 1)
    assert tree.population == 4 ** (DEEPEST - 3)
    assert tree.bounds == Rect(-half, 1 - half, 2 * half - 7, 2 * half - 7)
    assert tree.cropped(Rect(2**500, 0, 80, 2**90)).population == 10 * 2**87
    assert tree.picture(Rect(-half, -half, 2 * half, 2 * half), DEEPEST - 6).all()
    assert tree.nbytes < 2_000_000


@pytest.mark.parametrize(
    ("level", "code"), [(20, "too_many_cells"), (64, "too_far"), (DEEPEST + 1, "too_deep")]
)
def test_limits_are_named(level, code):
    with pytest.raises(LifeError) as caught:
        finish(tree_from_nodes(carpet(level))).blocks()
    assert caught.value.code == code
