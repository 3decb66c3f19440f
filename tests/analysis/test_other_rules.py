"""Each analysis serves the rules that it says it does, and refuses the others by name."""

from collections import deque
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from fate_scenes import BLOCK, at, board_of, summary
from lifelab import LifeError, Pattern
from lifelab.analysis.census import take_census
from lifelab.analysis.fate.ash import find_ash
from lifelab.analysis.fate.growth import find_growth
from lifelab.analysis.guns import census_with_guns
from lifelab.core.rect import Rect
from lifelab.engine.create import create_world
from lifelab.experiments.design import experiment_from
from lifelab.experiments.sensitivity import Sensitivity, area_to_map
from lifelab.experiments.settling import fate_of
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.rule import fading_palette
from lifelab.rules.parse import LIFE
from lifelab.rules.rule import LocalRule, Rule
from lifelab.runs.checkpoints import Checkpoints
from lifelab.runs.ending import ending_of_run, first_at_edge, world_after
from lifelab.runs.events import RuleChange
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.runs.watcher import Watcher
from lifelab.work import finish
from open_patterns import advanced

TORUS = Grid("torus", 12, 12)


class Wind(LocalRule):
    """Everything moves two cells to the right."""

    palette, reach = fading_palette(2), 2

    def step_inside(self, cells):
        return cells[2:-2, :-4].copy()


class Excitable(LocalRule):
    """Greenberg and Hastings's medium, in which two excited neighbours excite a cell."""

    palette = fading_palette(3)

    def step_inside(self, cells):
        squares = np.lib.stride_tricks.sliding_window_view(cells == 1, (3, 3))
        own = cells[1:-1, 1:-1]
        return np.where(own, (own + 1) % 3, squares.sum(axis=(2, 3)) >= 2).astype(np.uint8)


class Cliff(Rule):
    """Cells move right and fall off the last column, so one shift says nothing of the next."""

    palette = fading_palette(2)

    def step(self, cells, generation=0, seed=1):
        return np.pad(cells, ((0, 0), (1, 0)))[:, :-1]


@dataclass(frozen=True, repr=False)
class Decay(Rule):
    """A cell dies with a chance, so that the board often repeats by chance."""

    death: float = 0.02
    birth: float = 0
    palette, deterministic = fading_palette(2), False

    @property
    def b0(self):
        return self.birth > 0

    def step(self, cells, generation=0, seed=1):
        draws = np.random.default_rng([seed, generation]).random(cells.shape)
        return np.where(cells, draws >= self.death, draws < self.birth).astype(np.uint8)


def block_under(rule, *events, seed=1, grid=TORUS):
    return Run(Pattern(at(BLOCK)), rule.on(grid), seed, events)


def boards(run, count):
    replay = finish(Replay.start(run))
    for _ in range(count):
        yield board_of(replay.world)
        finish(replay.advance(1))


@pytest.mark.parametrize(
    ("analyse", "name"),
    [
        (take_census, "The census"),
        (census_with_guns, "The census"),
        (lambda world: find_ash(world, 4), "The proof of ash"),
        (lambda world: find_growth(world, 30, 1000), "The proof of growth"),
    ],
)
@pytest.mark.parametrize("cells", [at(BLOCK), Pattern().shape])
def test_what_serves_life_like_rules_refuses_others_by_name(analyse, name, cells):
    with pytest.raises(LifeError, match=f"{name} is only for Life-like rules, and “Wind”"):
        finish(analyse(create_world(Wind("Wind").on(TORUS), cells)))


@given(st.integers(0, 999), st.sampled_from([0.05, 0.15, 0.4]))
def test_a_lifespan_is_the_first_generation_that_comes_again(seed, density):
    grid = Grid("walls", 9, 8)
    run = Run(Soup(density, Rect.of(grid)), Excitable("Excitable").on(grid), seed)
    seen = [board.tobytes() for board in boards(run, 60)]
    assume(again := [now for now, board in enumerate(seen) if board in seen[:now]])
    first = seen.index(seen[again[0]])
    outcome = finish(fate_of(run, 200))
    assert (outcome.lifespan, outcome.period) == (first, again[0] - first)


def test_a_rule_of_greater_reach_has_faster_spaceships():
    run = block_under(Wind("Wind"), grid=Grid("torus", 31, 31))
    outcome = finish(fate_of(run, 100))
    assert (*summary(outcome), outcome.displacement) == ("moves", 0, 1, 4, (2, 0))
    far = finish(world_after(run, 31 * 10**9 + 3))
    assert (board_of(far) == list(boards(run, 4))[3]).all()


def test_a_rule_of_greater_reach_meets_the_edge_sooner():
    run = block_under(Wind("Wind"), grid=Grid("walls", 31, 31))
    expected = next(now for now, board in enumerate(boards(run, 20)) if board[:, -2:].any())
    assert finish(first_at_edge(run, finish(fate_of(run, 100)))) == expected


def test_a_shift_proves_nothing_unless_the_rule_is_the_same_everywhere():
    run = block_under(Cliff("Cliff"))
    assert finish(fate_of(run, 2)).fate == "unsettled"
    assert summary(finish(fate_of(run, 100))) == ("dies", 6, 1, 0)


@pytest.mark.parametrize("seed", [2, 3])
def test_a_random_rule_ends_only_by_dying_out(seed):
    run = block_under(Decay("Decay"), seed=seed)
    end = next(now for now, board in enumerate(boards(run, 999)) if not board.any())
    assert finish(fate_of(run, end - 1)).fate == "unsettled"
    assert summary(finish(fate_of(run, 999, Checkpoints(budget=0)))) == ("dies", end, 1, 0)
    world = finish(Replay.start(run)).world
    watcher = Watcher(world)
    while not (outcome := finish(watcher.look(world))):
        advanced(world, 1)
    assert (outcome.lifespan, world.generation) == (end, end)


def test_an_empty_board_has_not_died_if_chance_can_fill_it():
    run = Run(Pattern(), Decay("Rare", 1, 1e-9).on(TORUS))
    assert summary(finish(fate_of(run, 300))) == ("unsettled", None, None, 0)


def test_a_cycle_reaches_back_into_a_random_rule_only_as_far_as_randomness_held():
    change = RuleChange(generation=200, rule=LIFE)
    for seed in range(5):
        run = Run(Pattern(), Decay("Sparks", 1, 0.0005).on(TORUS), seed, (change,))
        last = max(now for now, board in enumerate(boards(run, 210)) if board.any())
        assert finish(ending_of_run(run, 300)).outcome.lifespan == last + 1


def test_experiments_and_maps_serve_any_rule():
    settings = {"rule": Decay("Decay", 0.5), "size": 8, "values": [0.5], "trials": 6, "limit": 99}
    experiment, rows = experiment_from(settings), {}
    finish(experiment.perform(deque(range(6)), rows.__setitem__))
    for number, ((_, _, _, fate, lifespan, *_),) in sorted(rows.items()):
        alive = sum(board.any() for board in boards(experiment.run(number), 99))
        assert (fate, lifespan) == ("dies", alive)
    assert len(rows) == 6

    assert finish(area_to_map(block_under(Wind("Wind")))) == Rect(-4, -4, 10, 10)
    run = block_under(Cliff("Cliff"))
    study = Sensitivity(run, finish(area_to_map(run)), finish(fate_of(run, 99)))
    finish(study.perform(deque(range(12)), rows.__setitem__))
    assert [rows[x][0][3] for x in range(12)] == [max(12 - x, 6) for x in range(12)]
