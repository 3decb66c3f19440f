"""Ants follow a scent, and roads appear"""
import numpy as np

from lifelab import neighbours

SHAPE = (96, 96)
RANGES = {"scent": (0, 3), "ants": (10, 2000), "fading": (0, 0.5)}
WAYS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def start(shape, rng, ants=500):
    places = rng.integers([*shape, 8], size=(ants, 3)).tolist()
    agents = [dict(y=y, x=x, way=way, colour="white") for y, x, way in places]
    return {"scent": np.zeros(shape), "agents": agents}


def next_generation(world, rng, fading=0.05):
    scent = world["scent"]
    rows, columns = scent.shape
    smell = scent + 0.3 * rng.random(scent.shape)  # no nose is perfect
    for ant in world["agents"]:
        steps = []
        for turn in (-1, 0, 1):  # Try this: (0, 1) never turns left.
            way = (ant["way"] + turn) % 8
            y, x = (ant["y"] + WAYS[way][0]) % rows, (ant["x"] + WAYS[way][1]) % columns
            steps.append((smell[y, x], y, x, way))
        _, ant["y"], ant["x"], ant["way"] = max(steps)
        scent[ant["y"], ant["x"]] += 1
    world["scent"] = (1 - fading) * (0.8 * scent + 0.2 * neighbours(scent) / 8)
    return world, {"on_roads": (scent > 1).sum()}
