"""The lifespan of runs with events, against remembering every generation."""

from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from fate_scenes import BLINKER, BLOCK, DIEHARD, GLIDER, R_PENTOMINO, at, counts_of, summary
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.rules.grid import OPEN, Grid
from lifelab.rules.parse import parse_rule
from lifelab.runs.ending import ending_of_run
from lifelab.runs.events import Edit, Flip, GridChange, Meteor, Noise, OutOfStep, Plague, RuleChange
from lifelab.runs.replay import Replay
from lifelab.runs.run import Run, Soup
from lifelab.runs.timeline import Timeline
from lifelab.work import finish
from soups import settled

FROZEN = parse_rule("B/S012345678")
HIGHLIFE = parse_rule("B36/S23")


def run_of(start, *events, rule="B3/S23"):
    start = CorePattern(at(start, -1, -1)) if isinstance(start, str) else start
    ordered = sorted(events, key=lambda event: event.generation)
    numbered = (replace(event, id=number) for number, event in enumerate(ordered, 1))
    return Run(start, parse_rule(rule), events=tuple(numbered))


def outcome_of(run, limit=100_000):
    return finish(ending_of_run(run, limit)).outcome


def every_generation(run):
    """Each as a set of (x, y, state)."""
    replay = finish(Replay.start(run))
    while True:
        blocks = replay.world.shape().blocks()
        cells = zip(blocks.cells().tolist(), blocks.states().tolist(), strict=True)
        yield frozenset((x, y, state) for (x, y), state in cells)
        finish(replay.advance(1))


def by_remembering(run):
    """The lifespan and population, if the board comes back exactly soon after the last event."""
    generations = every_generation(run)
    seen, since_calm = list(islice(generations, run.calm_from)), {}
    while (cells := next(generations)) not in since_calm:
        assume(len(since_calm) < 400)
        since_calm[cells] = len(seen)
        seen.append(cells)
    lifespan, period = since_calm[cells], len(seen) - since_calm[cells]
    while lifespan and seen[lifespan - 1] == seen[lifespan - 1 + period]:
        lifespan -= 1
    return lifespan, len(seen[lifespan])


times, places = st.integers(0, 90), st.integers(-3, 2)
durations = st.integers(1, 30)
rules = st.sampled_from(["B36/S23", "B3/S238", "B3/S23", "B/S012345678", "B/S", "23/3/3"])
events = st.one_of(
    st.builds(Meteor, generation=times, x=places, y=places, radius=st.integers(0, 2)),
    st.builds(Flip, generation=times, x=places, y=places),
    st.builds(Plague, generation=times, share=st.sampled_from([0, 0.05, 1])),
    st.builds(RuleChange, generation=times, rule=rules.map(parse_rule)),
    st.builds(Noise, generation=times, duration=durations, rate=st.sampled_from([0, 0.002])),
    st.builds(OutOfStep, generation=times, duration=durations, share=st.sampled_from([0, 0.9, 1])),
    st.builds(GridChange, generation=times, grid=st.just(Grid("torus", 12, 12))),
)
starts = st.sampled_from([BLOCK, BLINKER, GLIDER, "beacon", R_PENTOMINO]) | st.builds(
    Soup, st.sampled_from([0.2, 0.3, 0.4, 0.5]), st.just(Rect(-3, -3, 6, 6))
)
runs = st.builds(
    lambda start, some, rule: run_of(start, *some, rule=rule),
    starts,
    st.lists(events, min_size=1, max_size=3),
    st.sampled_from(["B3/S23:T8,8", "B3/S23:P9,8", "B36/S23:T6,6", "B3/S23:T12,12"]),
)


@settings(max_examples=3 * settings().max_examples)
@given(runs)
def test_the_lifespan_is_the_first_generation_of_the_final_cycle(run):
    expected, outcome = by_remembering(run), outcome_of(run)
    assert (outcome.lifespan, outcome.population) == expected


@given(runs)
def test_lanes_and_the_watcher_find_the_same_outcome(run):
    expected = outcome_of(run, 1000)
    assume(expected.period and expected.period < 100)
    assert settled([run] * 5, 1000) == [expected] * 5
    timeline = Timeline(finish(Replay.start(run)))
    while not timeline.outcome and timeline.now.generation < 3000:
        finish(timeline.seek(timeline.now.generation + 6))
        finish(timeline.watch(eager=True))
    assert timeline.outcome == expected


def far_meteor(generation):
    return Meteor(generation=generation, x=500, y=-7000, radius=3)


@pytest.mark.parametrize("when", [0, 60, 130, 131, 500, 1103, 1104, 5000])
@pytest.mark.parametrize("start", [DIEHARD, R_PENTOMINO, GLIDER])
def test_an_event_that_touches_nothing_changes_nothing(start, when):
    outcome = outcome_of(run_of(start, far_meteor(when), far_meteor(when // 2)))
    assert outcome == outcome_of(run_of(start))
    assert outcome.recovery(when) == max(outcome.lifespan - when, 0)


@pytest.mark.parametrize(
    "event", [far_meteor(10**12), RuleChange(generation=10**12, rule=parse_rule("B3/S238"))]
)
def test_however_late_it_comes(event):
    assert summary(outcome_of(run_of(R_PENTOMINO, event), 10**13)) == ("escapes", 1103, 4, 116)


def test_a_cycle_that_is_put_out_of_phase_or_broken_off_begins_anew():
    turned = Edit(generation=50, erased=Rect(-5, -5, 10, 10), written=at(BLINKER, 0, -2, turns=1))
    assert outcome_of(run_of(BLINKER, turned)).lifespan == 50
    assert outcome_of(run_of(BLINKER, replace(turned, generation=51))).lifespan == 0
    spark = Flip(generation=50, x=20, y=20)
    assert outcome_of(run_of(BLINKER, spark, far_meteor(90))).lifespan == 51
    assert outcome_of(run_of(BLINKER, spark, spark)).lifespan == 0


def test_escaping_ash_begins_anew_when_a_glider_is_shot_down():
    pair = CorePattern(Blocks.union([at(GLIDER, 10, 10), at(GLIDER, -10, -10, turns=2), at(BLOCK)]))
    shot = Meteor(generation=40, x=21, y=21, radius=4)
    outcome = outcome_of(run_of(pair, shot, far_meteor(200)))
    assert (*summary(outcome), outcome.leaving) == ("escapes", 40, 4, 9, 1)


@pytest.mark.parametrize("when", [5, 18, 21, 40, 400])
def test_a_spark_between_passing_spaceships_counts_before_an_event_too(when):
    ships = CorePattern(Blocks.union([at("hwss"), at("mwss", -12, -2, turns=2)]))
    assert outcome_of(run_of(ships, far_meteor(when))).lifespan == 22


def test_the_census_is_taken_under_the_rule_that_it_ends_with():
    ending = finish(ending_of_run(run_of("o!", RuleChange(generation=3, rule=HIGHLIFE))))
    assert summary(ending.outcome) == ("dies", 1, 1, 0)
    run = replace(run_of(BLOCK, RuleChange(generation=9, rule=FROZEN)), rule=parse_rule("B/S3"))
    ending = finish(ending_of_run(run))
    assert (ending.outcome.lifespan, ending.world.rule) == (0, FROZEN)
    assert counts_of(ending.world) == {"xs4_33": 1}


def test_a_glider_travels_since_it_last_crossed_an_edge_that_is_gone():
    opened = run_of(GLIDER, GridChange(generation=200, grid=OPEN), rule="B3/S23:T16,16")
    seen = list(islice(every_generation(opened), 210))
    moved = [{(x + 1, y + 1, state) for x, y, state in cells} for cells in seen]
    expected = 1 + max(g for g in range(200) if moved[g] != seen[g + 4])
    assert summary(outcome_of(opened)) == ("moves", expected, 4, 5)
    assert 130 < expected < 200


def test_a_glider_too_far_out_to_list_is_not_the_one_that_replaces_it():
    far = 2**68
    gone = Edit(generation=4 * far, erased=Rect(far - 9, far - 9, 20, 20), written=at(GLIDER))
    assert outcome_of(run_of(GLIDER, gone), 8 * far).lifespan == 4 * far
