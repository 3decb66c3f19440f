import numpy as np

from lifelab import neighbours

STATES = {
    "health": {
        "susceptible": "#2f6fb3",
        "exposed": "#ffd166",
        "infectious": "#ff2a2a",
        "recovered": "#6b7280",
    },
}
SUSCEPTIBLE, EXPOSED, INFECTIOUS, RECOVERED = range(4)
SHAPE = (128, 128)
RANGES = {"contagion": (0, 0.3), "incubation": (1, 14), "illness": (1, 21),
          "lockdown": (1, 400)}


def start(shape, rng, ill=0.001):
    health = np.where(rng.random(shape) < ill, INFECTIOUS, SUSCEPTIBLE)
    return {"health": health, "days": np.zeros(shape, int)}


def next_generation(world, rng, generation, contagion=0.08, incubation=4,
                    illness=7, lockdown=100, contacts=0.4):
    health, days = world["health"], world["days"] + 1
    if generation >= lockdown:  # a generation is a day
        contagion *= contacts  # the share of them that is left
    # The exposed have caught it, but cannot yet pass it on.
    risk = 1 - (1 - contagion) ** neighbours(health == INFECTIOUS)
    caught = (health == SUSCEPTIBLE) & (rng.random(health.shape) < risk)
    fallen_ill = (health == EXPOSED) & (days >= incubation)
    cured = (health == INFECTIOUS) & (days >= illness)
    moving_on = caught | fallen_ill | cured
    world["health"] = health + moving_on
    # Each stage of the disease counts its days from 0.
    world["days"] = np.where(infected(health) & ~moving_on, days, 0)
    return world, {"new_cases": caught.sum()}


def infected(health):
    return (health == EXPOSED) | (health == INFECTIOUS)


def finished(world):
    return not infected(world["health"]).any()
