"""Quick versions of the classics, all with seed 1. `python build.py classics` runs them in full.

Where a quick version has too few trials for the full tolerance, it gets its own, of about three
standard errors.
"""

import numpy as np
import pytest

from lifelab.core.randomness import scatter
from lifelab.engine.formula import next_generation
from lifelab.experiments.avalanches import Avalanches, fit_power_law
from lifelab.experiments.classics import CLASSICS
from lifelab.experiments.classics.of_models import exact_flow, onsager
from lifelab.experiments.design import experiment_from
from lifelab.experiments.executors import run_trials
from lifelab.experiments.leftovers import Leftovers
from lifelab.runs.run import soup_key
from lifelab.work import finish
from tools.classics import summary_of


def test_ash_density():
    study = experiment_from({"values": "0.25, 0.5", "size": 128, "trials": 32})
    assert CLASSICS["ash"].measure(summary_of(study)) == pytest.approx([0.0287], abs=0.001)


def test_what_soups_leave():
    summary = summary_of(Leftovers(soups=60, seed=1))
    assert summary["unsettled"] == 0
    for share, published in zip(summary["shares"], CLASSICS["leftovers"].published, strict=True):
        assert abs(share["mean"] - published) <= 1.5 * share["margin"] < 0.07


def test_avalanche_exponent():
    summary = summary_of(Avalanches(size=64, boards=16, flips=50, seed=1))
    assert CLASSICS["avalanches"].measure(summary) == pytest.approx([1.377], abs=0.1)


def test_out_of_step_transition():
    study = experiment_from(
        {"vary": "strength", "event": "out_of_step", "density": 0.5, "trials": 3, "limit": 1000}
        | {"values": [part / 64 for part in (48, 50, 52, 54, 56, 57, 62)]}
    )
    summary = summary_of(study)
    assert CLASSICS["out_of_step"].measure(summary) == pytest.approx([0.908], abs=0.02)
    assert summary["points"][-1]["final_density"]["mean"] < 0.06


@pytest.mark.parametrize("name", ["fire", "traffic", "sandpile", "magnet", "cooperation"])
def test_the_pages_quick_classics_of_models_meet_the_full_tolerance(name):
    classic = CLASSICS[name]
    measured = classic.measure(summary_of(classic.study(1, False)))
    assert measured == pytest.approx(classic.published, abs=classic.tolerance)


def test_the_exact_curves_are_the_published_ones():
    assert [exact_flow(0.2), exact_flow(0.5)] == pytest.approx([0.1394, 0.25], abs=1e-4)
    assert [onsager(1.8), onsager(2), onsager(2.3)] == pytest.approx([0.957, 0.911, 0], abs=1e-3)


def test_the_fit_recovers_a_known_law():
    times = np.geomspace(10, 3000, 20)
    shares = times**-0.6 * np.exp(-times / 900)
    fit = fit_power_law(times, shares, 1000 * shares)
    assert (fit["exponent"], fit["cutoff"]) == pytest.approx((1.6, 900))


def test_avalanches_replay_under_the_formula():
    study = Avalanches(size=32, boards=1, flips=12, seed=1)
    rows, run = finish(run_trials(study)), finish(study.run_of(0))
    flips = {flip.generation: (flip.y + 16, flip.x + 16) for flip in run.events}
    world, activity = scatter(soup_key(run.seed), 0.5, run.start.area), []
    for generation in range(rows[-1][3] + rows[-1][-1] + 40):
        if place := flips.get(generation):
            assert np.roll(world, (1 - place[0], 1 - place[1]), (0, 1))[:3, :3].any()
            world[place] ^= 1
        world, before = next_generation(world), world
        activity.append(int((world != before).sum()))

    def repeats_from(start):
        stretch = activity[start : start + 24]
        return any(stretch == activity[start + p : start + p + 24] for p in range(1, 13))

    assert len(rows) == 12
    for _, _, _, generation, _, _, _, duration in rows:
        assert repeats_from(generation + duration)
        assert not any(repeats_from(generation + earlier) for earlier in range(duration))
