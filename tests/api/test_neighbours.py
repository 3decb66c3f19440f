"""`neighbours`, against a loop over the cells, and what NumPy makes of its sums in the page."""

import copy
import pickle
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy import putmask
from numpy.random import RandomState, binomial

from lifelab import LifeError, neighbors, neighbours, step

# ruff: noqa: NPY002
# Students use the old generator, and it is the one that refuses 64 bits.

many = settings(max_examples=max(150, settings().max_examples))
EDGES = ["torus", "walls", "mirror"]
WITHIN = {
    "moore": lambda y, x, radius: True,
    "von_neumann": lambda y, x, radius: abs(y) + abs(x) <= radius,
    "hexagonal": lambda y, x, radius: abs(y - x) <= radius,
}
DTYPES = st.sampled_from(["?", "u1", "i1", ">i2", "i4", "u4"])
LINES = array_shapes(max_dims=1, max_side=12)
BOARDS = st.tuples(st.integers(1, 7), st.integers(1, 7) | st.sampled_from([8, 16]))
WITH_CHANNELS = st.tuples(st.integers(1, 4), st.integers(1, 4), st.integers(1, 3))
SOUP = np.arange(12 * 17).reshape(12, 17) ** 2 % 11 < 4


def seen(index, side, edges):
    """The place on the board that shows at this one, or None beyond a wall."""
    if edges == "torus":
        return index % side
    while edges == "mirror" and not 0 <= index < side:
        index = -1 - index if index < 0 else 2 * side - 1 - index
    return index if 0 <= index < side else None


def by_loop(world, weights, edges="torus"):
    weights = np.asarray(weights)
    if world.ndim == 1:
        return by_loop(world[None], weights[None], edges)[0]
    if world.ndim == 3:
        return np.dstack([by_loop(layer, weights, edges) for layer in np.moveaxis(world, 2, 0)])
    cells, (height, width) = world.tolist(), world.shape
    sums = [[0] * width for _ in cells]
    for (down, across), weight in np.ndenumerate(weights.astype(object)):
        for y, x in np.ndindex(height, width):
            row = seen(y + down - weights.shape[0] // 2, height, edges)
            column = seen(x + across - weights.shape[1] // 2, width, edges)
            if row is not None and column is not None:
                sums[y][x] += weight * cells[row][column]
    return np.array(sums)


def footprint(kind, radius):
    reach, within = range(-radius, radius + 1), WITHIN[kind]
    return np.array([[(y, x) != (0, 0) and within(y, x, radius) for x in reach] for y in reach])


@many
@given(
    arrays(DTYPES, BOARDS | WITH_CHANNELS, fill=st.nothing()),
    st.sampled_from(list(WITHIN)),
    st.integers(1, 9),
    st.sampled_from(EDGES),
)
def test_each_kind_is_the_plain_sum(world, kind, radius, edges):
    world.flags.writeable = False
    sums = neighbours(world, kind, radius, edges)
    assert sums.dtype == np.int64 and sums.flags.writeable
    assert np.array_equal(sums, by_loop(world, footprint(kind, radius), edges))


@given(
    arrays(DTYPES, LINES, fill=st.nothing()),
    st.sampled_from(["moore", "von_neumann"]),
    st.integers(1, 30),
    st.sampled_from(EDGES),
)
def test_a_line_has_neighbours_on_both_sides(line, kind, radius, edges):
    expected = by_loop(line, [1] * radius + [0] + [1] * radius, edges)
    assert np.array_equal(neighbours(line.tolist(), kind, radius, edges), expected)


@many
@given(
    arrays(DTYPES, LINES | BOARDS | WITH_CHANNELS, fill=st.nothing()),
    st.sampled_from([1, 5000, 0.25]),
    st.sampled_from(EDGES),
    st.data(),
)
def test_weights_are_laid_over_each_cell(world, scale, edges, data):
    axes = min(world.ndim, 2)
    shapes = array_shapes(min_dims=axes, max_dims=axes, max_side=10)
    weights = scale * data.draw(arrays("i4", shapes, elements=st.integers(-3, 3)))
    world.flags.writeable = weights.flags.writeable = False
    sums = neighbours(world, weights, edges=edges)
    assert sums.dtype == (np.float64 if (weights % 1).any() else np.int64)
    assert np.array_equal(sums, by_loop(world, weights, edges))
    assert np.array_equal(sums, neighbours(world, weights=weights.tolist(), edges=edges))


@pytest.mark.parametrize("edges", EDGES)
@pytest.mark.parametrize("kind", WITHIN)
def test_a_board_wider_than_the_neighbourhood_in_any_memory_order(kind, edges):
    weights, turned = footprint(kind, 2), np.asfortranarray(SOUP)
    expected = by_loop(SOUP, weights, edges)
    assert np.array_equal(neighbours(turned, kind, 2, edges), expected)
    assert np.array_equal(neighbours(turned, weights, edges=edges), expected)


def test_weights_and_mirrors_are_as_in_scipy():
    """The figures are those of `scipy.ndimage.correlate`."""
    line, weights = [1, 2, 3], [1000, 100, 10, 1]
    assert neighbours(line, weights).tolist() == [2312, 3123, 1231]
    assert neighbours(line, weights, edges="walls").tolist() == [12, 123, 1230]
    assert neighbours(line, weights, edges="mirror").tolist() == [2112, 1123, 1233]


def test_hexagons_are_those_of_the_hexagonal_rules():
    count = neighbors(SOUP, "hexagonal")
    assert np.array_equal(
        np.where(SOUP, np.isin(count, [3, 4]), count == 2), step(SOUP, 1, "B2/S34H")
    )


@pytest.mark.parametrize("edges", ["torus", "mirror"])
def test_large_counts_do_not_overflow(edges):
    full = np.ones((2, 3), bool)
    assert (neighbours(full, radius=10_000, edges=edges) == 20_001**2 - 1).all()
    assert (neighbours(full, "hexagonal", 150, edges) == 3 * 150 * 151).all()
    assert (neighbours(full, [[2**14, 2**14]], edges=edges) == 2**15).all()


@pytest.mark.parametrize(
    ("dtype", "weights", "expected"),
    [
        ("?", np.ones(3), np.int64),
        ("?", [True, True], np.int64),
        ("?", [2**40, 1], np.int64),
        ("?", [1e30, 1], np.float64),
        ("i4", np.float16([0.5, 1]), np.float64),
        ("u8", [1, 1], np.uint64),
        ("u8", [1, -2], np.int64),
        ("f2", [1, 1], np.float32),
        ("f4", [0.5, 1], np.float32),
        ("f8", [1, 1], np.float64),
        ("c16", [0.5, 1], np.complex128),
    ],
)
def test_the_type_of_weighted_sums(dtype, weights, expected):
    sums = neighbours(np.ones(4, dtype), weights)
    assert sums.dtype == expected and (sums == sum(weights)).all()


def test_a_weight_of_0_hides_even_infinity():
    assert neighbours([np.inf, 1, 2], [1, 0, 0]).tolist() == [2, np.inf, 1]


@pytest.mark.parametrize("kind", WITHIN)
def test_floats_lose_nothing_beside_a_huge_value(kind):
    world = np.zeros((20, 20), np.float32)
    world[5, 5], world[5, 6] = 1e30, 0.25
    sums = neighbours(world, kind, 3)
    assert (sums.dtype, sums[5, 5], sums[5, 9], sums[5, 10]) == (np.float32, 0.25, 0.25, 0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: neighbours(5), r"\(\)"),
        (lambda: neighbours([0, np.nan]), r"NaN at \[1\]"),
        (lambda: neighbours(SOUP, "hex"), "von_neumann, hexagonal"),
        (lambda: neighbours(SOUP, radius=0), "radius"),
        (lambda: neighbours(SOUP, [[1]], edges="reflect"), "torus, walls, mirror"),
        (lambda: neighbours([0, 1], "hexagonal"), r"line of shape \(2,\)"),
        (lambda: neighbours(SOUP, 2), "radius=2"),
        (lambda: neighbours(SOUP, [[1]], 1), "Leave “radius” out"),
        (lambda: neighbours(SOUP, [[1]], "walls"), "edges="),
        (lambda: neighbours(SOUP, "moore", weights=[[1]]), "not both"),
        (lambda: neighbours(SOUP, [[1, 1], [1]]), "weights.*equally long"),
        (lambda: neighbours(SOUP, [[np.nan]]), "weights.*finite"),
        (lambda: neighbours(SOUP, [[np.inf]]), "weights.*finite"),
        (lambda: neighbours(SOUP, [[1j]]), "weights.*real"),
        (lambda: neighbours(SOUP, weights="moore"), "weights.*numbers"),
        (lambda: neighbours(SOUP, [[]]), r"\(1, 0\)"),
        (lambda: neighbours(SOUP, [1, 0, 1]), r"\(3,\).*like \[\[0, 1, 0\]"),
        (lambda: neighbours([0, 1], [[1]]), r"\(1, 1\).*like \[1, 0, 1\]"),
        (lambda: neighbours(np.ones((3, 3, 3)), np.ones((3, 3, 2))), r"\(3, 3, 2\)"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(LifeError, match=message) as caught:
        call()
    assert not caught.value.phrase["zh"].replace("“", "").replace("”", "").isascii()


def counts():
    return neighbours([[1, 0, 2], [0, 5, 0]], "von_neumann", edges="walls")


def test_powers_of_the_sums_have_64_bits():
    sums = neighbours(np.full((3, 3), 5, np.int32))
    assert (sums**7).tolist() == [[40**7] * 3] * 3 and int(sums[1, 1] ** 7) == 40**7


@pytest.mark.parametrize(
    ("draw", "on_the_desktop"),
    [
        (lambda n: np.random.binomial(n, 0.4), [[0, 4, 0], [2, 0, 1]]),
        (lambda n: binomial(p=0.4, n=n * 1000), [[0, 3290, 0], [2408, 0, 2806]]),
        (lambda n: RandomState(2).binomial(n, 0.4), [[0, 1, 0], [2, 0, 2]]),
        (lambda n: copy.deepcopy(RandomState(2)).binomial(n=n, p=0.4), [[0, 1, 0], [2, 0, 2]]),
        (
            lambda n: pickle.loads(pickle.dumps(RandomState(2))).binomial(n, 0.4),
            [[0, 1, 0], [2, 0, 2]],
        ),
        (lambda n: np.random.binomial(n[0, 1], [[0.2, 0.8]]), [[1, 6]]),
        (lambda n: np.random.default_rng(1).binomial(n, 0.4), [[0, 3, 0], [4, 0, 1]]),
        (lambda n: np.random.poisson(n), [[0, 2, 0], [3, 0, 7]]),
        (lambda n: np.random.randint(n + 1), [[0, 5, 0], [3, 0, 4]]),
        (lambda n: np.random.negative_binomial(n + 1, 0.4), [[1, 8, 2], [8, 1, 10]]),
        (lambda n: np.random.hypergeometric(n, 9, n + 1), [[0, 3, 0], [3, 0, 4]]),
    ],
)
def test_the_sums_give_the_same_draws_everywhere(draw, on_the_desktop):
    np.random.seed(1)
    assert draw(counts()).tolist() == on_the_desktop


@pytest.mark.parametrize(
    "use",
    [
        lambda n, world: np.bincount(n.ravel()),
        lambda n, world: np.take(np.arange(9) ** 2, n),
        lambda n, world: np.arange(9)[::-1].take(n),
        lambda n, world: np.arange(9)[::-1][n],
        lambda n, world: np.choose(n, range(10, 19)),
        lambda n, world: np.repeat(np.arange(6), n.ravel()),
        lambda n, world: np.roll(np.arange(9), n[0, 1]),
        lambda n, world: np.add(world, n, out=world),
        lambda n, world: np.add.reduceat(np.arange(9), n[0]),
        lambda n, world: np.maximum.reduceat(np.arange(9), indices=n[1]),
        lambda n, world: putmask(world, n > 6, n),
        lambda n, world: np.place(world, n > 6, vals=n[1]),
    ],
)
def test_the_sums_go_wherever_numpys_own_integers_go(use):
    world, expected = np.ones((2, 3), int), np.ones((2, 3), int)
    np.testing.assert_equal(use(counts(), world), use(counts().astype(int), expected))
    assert np.array_equal(world, expected)


def test_large_numbers_are_never_cut_to_32_bits():
    large, world = counts() + 2**32, np.zeros((2, 3), np.int64)
    np.putmask(world, world == 0, large)
    assert np.array_equal(world, large)
    if sys.platform == "emscripten":
        with pytest.raises(TypeError, match="int64"):
            np.random.binomial(large, 0.5)
