"""`step` and `history`, against sums written out the long way."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from lifelab import LifeError, Pattern, history, pattern, read_rule, step
from lifelab.engine.formula import next_generation

quick = settings(max_examples=100, deadline=None, derandomize=True)
EDGES = st.sampled_from(["torus", "walls"])
SOUP = (np.random.default_rng(1).random((37, 70)) < 0.4).astype(int)


def plain_sums(world, edges):
    padded = np.pad(world.astype(int), 1, "wrap" if edges == "torus" else "constant")
    rows, columns = world.shape
    return sum(padded[y : y + rows, x : x + columns] for y, x in np.ndindex(3, 3)) - world


@quick
@given(
    arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)),
    st.sampled_from([0, 1, 5, 140]),
    EDGES,
)
def test_step_and_history_follow_the_rule(world, generations, edges):
    worlds = [world]
    for _ in range(generations):
        count = plain_sums(worlds[-1], edges=edges)
        worlds.append((count == 3) | np.where(worlds[-1], count == 2, count == 6))
    assert np.array_equal(history(world, generations, "HighLife", edges), worlds)
    assert np.array_equal(step(world, generations, read_rule("B36/S23"), edges), worlds[-1])


@pytest.mark.parametrize("generations", [0, 1, 200])
def test_any_array_is_taken_and_left_as_it_is(generations):
    expected = SOUP
    for _ in range(generations):
        expected = next_generation(expected)
    view = np.repeat(SOUP[::-1], 2, axis=1)[::-1, ::2]
    kinds = (SOUP.astype(dtype) for dtype in ("?", "u1", "i1", ">i4", "f2", "f8"))
    for world in (np.asfortranarray(SOUP), view, *kinds):
        world.flags.writeable = False
        later = step(world, generations)
        assert later.dtype == world.dtype and np.array_equal(later, expected)
        assert later.flags.writeable and not np.shares_memory(later, world)
    assert np.array_equal(step(SOUP.tolist(), np.int64(generations)), expected)


@pytest.mark.parametrize("rule", ["/2/3", "345/2/200", "B0123/S45", "B3/S23:K70*,37", "B2/S34H"])
def test_a_long_call_agrees_with_short_ones(rule):
    worlds = history(SOUP > 0, 201, rule)
    assert worlds.max() == read_rule(rule).states - 1
    assert np.array_equal(step(SOUP > 0, 201, rule), worlds[-1])


def test_a_settled_board_goes_any_distance():
    world = np.pad(pattern("glider"), (0, 5))
    assert np.array_equal(step(world, 32 * 10**20 + 4), np.roll(world, -1, axis=(0, 1)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: step(np.zeros((2, 3, 4))), r"\(2, 3, 4\)"),
        (lambda: step([0, 1, 0]), r"\(3,\)"),
        (lambda: history([[]], 1), r"\(1, 0\)"),
        (lambda: step([[0, 1], [1]]), "equally long"),
        (lambda: step("glider"), "this str"),
        (lambda: step([[0, None]]), "object"),
        (lambda: step([[0, 1], [np.nan, 0]]), r"NaN at \[1, 0\]"),
        (lambda: step([[0, 257]]), r"257 at \[0, 1\].* 0 to 1"),
        (lambda: step([[0.5]]), "0.5"),
        (lambda: step([[np.inf]]), "inf"),
        (lambda: Pattern.from_array([[-1]]), "-1"),
        (lambda: Pattern.from_array(SOUP, "Life:T8,8"), "8 rows"),
        (lambda: step(SOUP, -1), "generations"),
        (lambda: step(SOUP, 1.5), "generations"),
        (lambda: step(SOUP, rule="B9"), "B9"),
        (lambda: step(SOUP, rule=23), "this int"),
        (lambda: step(SOUP, rule="Life:T37,70"), "70 rows"),
        (lambda: step(SOUP, rule="Life:T70,37", edges="walls"), "other edges"),
        (lambda: step(SOUP, edges="open"), "torus, walls"),
        (lambda: step(SOUP, parameters={"heat": 1}), "heat"),
        (lambda: history(SOUP, 10**9), "GB"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(LifeError, match=message):
        call()
