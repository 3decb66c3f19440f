from dataclasses import replace

import pytest

from lifelab import LifeError, read_pattern
from lifelab.analysis.fate import Outcome
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.engine.formula import next_generation
from lifelab.experiments.executors import run_trials
from lifelab.experiments.sensitivity import LIMIT, Sensitivity, area_to_map, change
from lifelab.experiments.settling import fate_of
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.runs.events import Noise
from lifelab.runs.run import Run, Soup
from lifelab.work import finish

TORUS = parse_rule("B3/S23:T12,12")


def map_of(run):
    study = Sensitivity(run, finish(area_to_map(run)), finish(fate_of(run, LIMIT)))
    return {row[:2]: row[2:] for row in finish(run_trials(study))}


def test_each_flip_ends_as_the_formula_says():
    start = read_pattern("b2o$2o$bo!")
    cells = map_of(Run(start, TORUS))
    assert len(cells) == 7 * 7
    for (x, y), (_, lifespan, _, population, *_) in cells.items():
        world, seen = start.shape.to_array(Rect.of(TORUS.grid)), {}
        world[y + 6, x + 6] ^= 1
        while world.tobytes() not in seen:
            seen[world.tobytes()] = len(seen)
            world = next_generation(world)
        assert (lifespan, population) == (seen[world.tobytes()], world.sum())


def test_on_the_open_plane_a_block_heals_and_grows_a_corner():
    cells = map_of(Run(read_pattern("2o$2o!"), LIFE))
    left, top = min(cells)
    assert cells[left + 2, top + 2] == ("still", 1, 1, 4, "same", "same")
    assert cells[left, top] == ("still", 1, 1, 4, "same", "same")
    assert any(population != 4 for _, _, _, population, *_ in cells.values())


@pytest.mark.parametrize(("start", "first"), [("bo$2bo$3o!", 0), ("3o!", 0), ("3o!", 5000)])
def test_a_start_that_is_already_settled_has_steps_of_its_own(start, first):
    cells = map_of(Run(replace(read_pattern(start), generation=first), LIFE))
    ranges = {"same": (0, 1), "slightly_more": (2, 9), "more": (10, 99), "far_more": (100, LIMIT)}
    for _, lifespan, _, _, step, _ in cells.values():
        assert ranges[step][0] <= lifespan - first <= ranges[step][1]
    assert len({step for *_, step, _ in cells.values()}) >= 3


def test_a_start_that_dies_has_steps_of_its_own():
    dead = Outcome("dies", 130, 1, 0, 130)
    ends = [replace(dead, population=cells) for cells in (0, 1, 9, 10, 99, 100)]
    assert [change(dead, end, "final_population") for end in ends] == [
        *("same", "slightly_more", "slightly_more", "more", "more", "far_more")
    ]


def test_changes_are_steps_of_ratio():
    before = Outcome("still", 100, 1, 8, 100)
    steps = {
        lifespan: change(before, Outcome("still", lifespan, 1, 8, lifespan), "lifespan")
        for lifespan in (0, 50, 99, 100, 199, 200, 1000)
    }
    assert list(steps.values()) == [
        *("far_less", "less", "slightly_less", "same", "slightly_more", "more", "far_more")
    ]
    gun = Outcome("grows", None, 30, 50, 60)
    assert (change(before, gun, "final_population"), change(gun, gun, "lifespan")) == (
        "far_more",
        "same",
    )
    assert change(before, replace(gun, fate="unsettled"), "lifespan") == "unsettled"


@pytest.mark.parametrize(
    ("run", "code"),
    [
        (Run(CorePattern(), TORUS), "empty_start"),
        (Run(Soup(0.5, Rect(0, 0, 200, 200)), LIFE), "too_many_cells_to_map"),
        (Run(read_pattern("3o!"), TORUS, events=(Noise(generation=5),)), "never_calm"),
    ],
)
def test_what_cannot_be_mapped_is_refused(run, code):
    with pytest.raises(LifeError) as caught:
        finish(area_to_map(run))
    assert caught.value.code == code
