"""Bit lanes against the formula. These also run in Pyodide, where the lanes are fused."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifelab import read_pattern
from lifelab.core.randomness import scatter
from lifelab.core.rect import Rect
from lifelab.engine.bitboard.lanes import STRIDE, Lanes
from lifelab.engine.formula import next_generation
from lifelab.experiments.settling import fate_of
from lifelab.rules.parse import parse_rule
from lifelab.runs.events import Flip, Meteor, Noise, RuleChange
from lifelab.runs.run import Run, Soup, soup_key
from lifelab.work import finish
from reference import formula_step
from soups import settled


def soups(rule, count, density=0.4, events=()):
    rule = parse_rule(rule)
    return [Run(Soup(density, Rect.of(rule.grid)), rule, seed, events) for seed in range(count)]


def by_formula(run):
    """Lifespan, period and population, by remembering every generation."""
    world, seen = scatter(soup_key(run.seed), run.start.density, run.start.area), {}
    while world.tobytes() not in seen:
        seen[world.tobytes()] = len(seen)
        world = next_generation(world)
    lifespan = seen[world.tobytes()]
    return lifespan, len(seen) - lifespan, int(world.sum())


@settings(derandomize=True, max_examples=20, deadline=None)
@given(
    st.sampled_from(["B3/S23", "B36/S23", "B2/S34H", "B013/S2V", "B2-a/S12", "B0/S8"]),
    st.sampled_from("TP"),
    st.integers(3, 20),
    st.integers(3, 20),
)
def test_each_lane_follows_the_formula(spelling, edges, width, height):
    rule = parse_rule(f"{spelling}:{edges}{width},{height}")
    lanes = Lanes(rule)
    chosen = (0, 9, lanes.count - 1)
    pictures = {lane: scatter(lane, 0.4, Rect.of(rule.grid)) for lane in chosen}
    for lane, picture in pictures.items():
        lanes.load(lane, picture)
    finish(lanes.advance())
    for lane, picture in pictures.items():
        for _ in range(STRIDE):
            picture = formula_step(picture, rule)
        assert np.array_equal(lanes.picture(lane) > 0, picture)


def test_lifespans_and_periods_are_those_of_the_formula():
    runs = soups("B3/S23:T13,11", 60) + soups("B3/S23:T13,11", 140, density=0.15)
    outcomes = settled(runs)
    assert {"dies", "still", "oscillates", "moves"} == {outcome.fate for outcome in outcomes}
    for run, outcome in zip(runs, outcomes, strict=True):
        lifespan, period, population = by_formula(run)
        assert (outcome.lifespan, outcome.population) == (lifespan, population)
        # A lone glider is back in shape after 4 generations, and in its place much later.
        assert (outcome.period, period) == (
            (4, 4 * 13 * 11) if outcome.fate == "moves" else (period,) * 2
        )


@pytest.mark.parametrize(
    ("runs", "limit"),
    [
        (soups("B3/S23:T32,32", 20), 100_000),
        (soups("B3/S23:P16,16", 30), 100_000),
        (soups("B3/S23:T16,16", 30), 96),
        (soups("B3/S23:T8,8", 10, density=0.05), 0),
        (soups("B3/S23:T4,4", 100), 100),
        (soups("B2/S:T4,6", 60, density=0.2), 100),
        (soups("B0123478/S01234678:T12,12", 20, density=0.6), 2000),
        (soups("B3/S23:T16,16", 12, events=(Meteor(generation=200, x=0, y=0, radius=3),)), 150),
        (soups("B3/S23:T16,16", 8, events=(Noise(generation=5, duration=9, rate=0.01),)), 5000),
        (
            soups(
                "B3/S23:T16,16", 8, events=(RuleChange(generation=9, rule=parse_rule("B36/S23")),)
            ),
            999,
        ),
        (soups("B3/S23:T9,9", 9) + soups("/2/3:T9,9", 2) + soups("B3/S23:T10,10", 9), 999),
    ],
)
def test_lanes_agree_with_find_fate(runs, limit):
    assert settled(runs, limit) == [finish(fate_of(run, limit)) for run in runs]


def test_runs_that_share_a_start_keep_their_own_events():
    (soup,) = soups("B3/S23:T12,12", 1)
    drawn = soup.with_event(Flip(generation=0, x=0, y=0))
    runs = [drawn.with_event(Flip(id=2, generation=x % 3, x=x, y=1)) for x in range(-6, 6)]
    runs += [soup.with_event(Flip(generation=0, x=1, y=1)), drawn]
    assert settled(runs) == [finish(fate_of(run, 100_000)) for run in runs]


def test_a_glider_that_circles_past_ash_gives_the_whole_period():
    rule = parse_rule("B3/S23:T32,32")
    start = read_pattern("#CXRLE Pos=-8,-8\nx = 0, y = 0\nbo12b2o$2bo11b2o$3o!")
    spark = Flip(generation=0, x=10, y=-15)
    for outcome in settled([Run(start, rule, events=(spark,))] * 8):
        assert (outcome.fate, outcome.lifespan, outcome.period) == ("oscillates", 1, 128)
