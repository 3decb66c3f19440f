import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.engine.create import create_world
from lifelab.engine.tiles import tiles
from lifelab.engine.tiles.plane import Plane
from lifelab.engine.unbounded.framed_plane import FramedPlane
from lifelab.errors import LifeError
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.work import finish
from reference import formula_step
from soups import filled_world, random_states, rule_names, seeds

GLIDER = Blocks.from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLINKER = Blocks.from_cells([(-1, 0), (0, 0), (1, 0)])
R_PENTOMINO = Blocks.from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])
places = st.integers(-70, 70)


def plane_of(*shapes, rule=LIFE, generation=0):
    plane = Plane(rule, generation)
    for shape in shapes:
        plane.write(shape)
    return plane


@settings(max_examples=settings().max_examples // 2)
@given(rule_names(), places, places, st.integers(0, 1), seeds)
@example("B03/S23", 60, -5, 1, 0)
@example("B0123478/S01234678", 0, 0, 0, 0)
@example("B1/S", 20, 20, 0, 0)
def test_the_plane_follows_the_formula(engine, name, x, y, start, seed):
    rule = parse_rule(name)
    soup, generations = random_states(seed, 12, 12, rule.states), 66
    plane = plane_of(Blocks.from_array(soup, x, y), rule=rule, generation=start)
    finish(plane.advance(generations, full_speed=engine == "fused"))

    # Run the rule literally, on a torus too big to notice, against a background that may be alive.
    torus = parse_rule(f"{name}:T9")
    background = np.uint8(rule.b0 and (rule.lives(511) or start))
    states = np.pad(soup, generations + 1) ^ background
    for _ in range(generations):
        states = formula_step(states, torus)
    corner = x - generations - 1, y - generations - 1
    assert plane.shape() == Blocks.from_array(states ^ states[0, 0], *corner)
    assert plane.generation == start + generations


edits = st.tuples(st.sampled_from([1, 2, 27, 28, 29, 30, 31, 59, 60]), places, places, seeds)


@given(st.sampled_from(["B3/S23", "B2/S", "B1/S012345678"]), st.lists(edits, max_size=4))
def test_an_edit_at_any_moment_wakes_all_that_it_must(engine, name, edits):
    ash = Blocks.union([BLINKER.moved(x, y) for x in (-64, -1, 33) for y in (-33, 0, 63)])
    plane = plane_of(*[ash] * (name == "B3/S23"), rule=parse_rule(name))
    board = create_world(parse_rule(f"{name}:T800"), plane.shape())
    for wait, x, y, seed in edits:
        for world in (plane, board):
            finish(world.advance(wait, full_speed=engine == "fused"))
            if seed % 3:
                world.write(Blocks.from_array(random_states(seed, 5, 5), x, y))
            else:
                world.erase(Rect(x, y, 64, 64))
    for world in (plane, board):
        finish(world.advance(65, full_speed=engine == "fused"))
    assert plane.shape() == board.shape()
    assert plane.population == board.population


def test_the_r_pentomino_ends_with_116_cells_and_leaves_no_trail_of_tiles(engine):
    plane = plane_of(R_PENTOMINO)
    finish(plane.advance(1103, full_speed=engine == "fused"))
    assert (plane.population, plane.engine) == (116, engine)
    finish(plane.advance(5000, full_speed=engine == "fused"))
    assert plane.population == 116
    assert len(plane._awake) <= 6 * 9 and plane._tiles.size <= 150


def test_distance_is_free(engine):
    far = [(0, 0), (10**9, -(10**9)), (-(2**61), 2**61)]
    plane = plane_of(*(GLIDER.moved(*place) for place in far))
    finish(plane.advance(400, full_speed=engine == "fused"))
    assert plane.shape() == Blocks.union([GLIDER.moved(x + 100, y + 100) for x, y in far])
    assert plane.nbytes < 100_000
    assert plane.window(Rect(-(2**80), -(2**80), 2**81, 2**81), 80).tolist() == [[0, 1], [1, 1]]


def test_ash_sleeps_and_keeps_its_phase():
    plane = plane_of(BLINKER)
    finish(plane.advance(10**30 + 1))
    assert len(plane._awake) == 0 and plane.generation == 10**30 + 1
    assert plane.bounds == Rect(0, -1, 1, 3)


def test_the_plane_can_be_stopped_and_copied_between_any_two_slices(engine, tiny_slices):
    soup = Blocks.from_array(random_states(1, 70, 70), -3, -3)
    plane, board = plane_of(soup), create_world(parse_rule("B3/S23:T256"), soup)
    slices = 0
    while plane.generation < 64:
        work = plane.advance(2, full_speed=engine == "fused")
        slices = slices % 23 + 1
        for _ in zip(range(slices), work, strict=False):
            pass
        work.close()
        plane = plane.copy()
        finish(board.advance(plane.generation - board.generation))
        assert plane.shape() == board.shape()


def test_too_many_tiles_are_refused_and_nothing_is_lost(monkeypatch):
    monkeypatch.setattr(tiles, "MEMORY_LIMIT", 20 * 1024)
    plane = plane_of(GLIDER)
    with pytest.raises(LifeError, match="more than 20 squares"):
        plane.write(Blocks.from_cells([(1000 * i, 500) for i in range(8)]))
    finish(plane.advance(4))
    assert plane.shape() == GLIDER.moved(1, 1)


@pytest.mark.parametrize(
    "grid", ["T9,7", "T1,2", "P9,7", "T9+2,7", "T9,7-3", "K8*+1,7", "K70,7*", "C9,7", "S67"]
)
def test_a_framed_plane_joins_edges_as_a_board_does(grid):
    board, _, _ = filled_world(f"1357/1357/3:{grid}")
    framed = FramedPlane(board.rule)
    framed.write(board.shape())
    for world in (board, framed):
        finish(world.advance(5))
    assert framed.shape() == board.shape()


@pytest.mark.parametrize(
    ("endless", "bounded"), [("T0,9", "T99,9"), ("T9,0", "T9,99"), ("P0,9", "P99,9")]
)
def test_a_tube_or_strip_is_like_a_long_board(endless, bounded):
    soup = Blocks.from_array(random_states(3, 12, 12), -6, -6)
    worlds = [create_world(parse_rule(f"B13/S23:{grid}"), soup) for grid in (endless, bounded)]
    for world in worlds:
        finish(world.advance(35))
    assert worlds[0].shape() == worlds[1].shape()
    assert worlds[0].population > 50


def test_a_glider_crosses_the_corner_of_a_vast_torus():
    side = 2_000_000_000
    world = create_world(parse_rule(f"B3/S23:T{side}"), GLIDER.moved(side // 2 - 3, side // 2 - 3))
    finish(world.advance(12))
    assert world.shape() == GLIDER.moved(-side // 2, -side // 2)


def test_b0_on_a_vast_grid_is_refused():
    with pytest.raises(LifeError, match="16,384"):
        create_world(parse_rule("B0/S:T20000,5"))


def test_an_empty_tube_costs_nothing():
    world = create_world(parse_rule("B3/S23:T0,9"), Blocks.from_cells([(0, 0)]))
    finish(world.advance(10**30))
    assert (world.population, world.generation) == (0, 10**30)


@pytest.mark.parametrize("wait", range(26, 32))
def test_a_cell_redrawn_around_a_review_is_not_taken_for_ash(wait):
    plane = plane_of(BLINKER.moved(500, 0))
    finish(plane.advance(wait))
    for pause in (2, 60):
        plane.write(Blocks.from_cells([(0, 0)]))
        finish(plane.advance(pause))
    assert plane.population == 3


@pytest.mark.parametrize("start", [0, 31, 32, 63])
@pytest.mark.parametrize("wait", [0, 28, 29, 30])
def test_nothing_outruns_the_tiles(start, wait):
    """A MAP rule that copies the north-west neighbour moves a cell at the speed of light."""
    plane = plane_of(Blocks.from_cells([(900, 0)]), rule=LifeLike("drift", 2**512 - 2**256))
    finish(plane.advance(wait))
    plane.write(Blocks.from_cells([(start, start)]))
    finish(plane.advance(131))
    assert plane.shape() == Blocks.from_cells([(start + 131,) * 2, (1031 + wait, 131 + wait)])
