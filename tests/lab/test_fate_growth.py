"""`grows` is said of guns and puffers, and never of one that something will yet stop."""

import pytest
from fate_scenes import BLOCK, GLIDER, LWSS, at, fate_of, world_of

from open_patterns import advanced

GUN = "gosper-glider-gun"  # Fires to the lower right.


@pytest.mark.parametrize(
    ("name", "period", "speed"),
    [
        (GUN, 30, 0),
        ("new-gun", 46, 0),
        ("space-rake", 20, 10),
        ("blinker-puffer", 8, 4),
        ("puffer-1", 128, 64),
        ("ten-cell-growth", 288, 24),
    ],
)
def test_guns_puffers_rakes_and_switch_engines(name, period, speed):
    outcome = fate_of(name, limit=2000)
    assert (outcome.fate, outcome.lifespan, outcome.period) == ("grows", None, period)
    assert max(map(abs, outcome.displacement)) == speed
    assert outcome.population == advanced(world_of(name), outcome.generation).population


def test_a_gun_amid_ash_and_spaceships():
    scene = at(GUN), at("pulsar", -40, 0), at(GLIDER, -20, -20, turns=2), at(LWSS, 60, -20)
    assert fate_of(*scene, limit=100).fate == "grows"


@pytest.mark.parametrize(
    "threat",
    [
        at(BLOCK, 30_023, 30_009),
        at(GLIDER, -30_000, -30_015),
        at(LWSS, -90_000, 3),
        at(LWSS, -30_000, 40_000),
    ],
    ids=["block in the lane", "glider at the gun", "ship at the gun", "ship across the lane"],
)
def test_a_gun_with_trouble_ahead_is_not_proven(threat):
    assert fate_of(at(GUN), threat, limit=100).fate == "unsettled"


def test_a_puffer_that_will_hit_a_block_is_not_proven():
    assert fate_of(at("blinker-puffer"), at(BLOCK, -500, 5), limit=100).fate == "unsettled"


def test_a_gun_whose_gliders_are_eaten_oscillates():
    scenes = ([at(GUN), at("2o$obo$2bo$2b2o!", 40 + lane, 26)] for lane in range(-2, 3))
    outcomes = [fate_of(*scene, limit=300) for scene in scenes]
    assert ("oscillates", 30) in [(outcome.fate, outcome.period) for outcome in outcomes]


def test_faster_growth_is_unsettled():
    assert fate_of("spacefiller", limit=100).fate == "unsettled"
