"""蚂蚁循着气味走，道路便出现了"""
import numpy as np

from lifelab import neighbours

SHAPE = (96, 96)
RANGES = {"scent": (0, 4), "ants": (10, 2000), "reach": (1, 12)}
WAYS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def start(shape, rng, ants=600):
    spots = rng.integers([*shape, 8], size=(ants, 3)).tolist()
    agents = [{"y": y, "x": x, "way": n, "colour": "cyan"} for y, x, n in spots]
    return {"scent": np.zeros(shape), "agents": agents}


def next_generation(world, rng, reach=5, fading=0.1):
    scent = world["scent"]
    smell = np.minimum(scent, 0.8) + rng.random(scent.shape) / 4  # 嗅觉不太灵
    ahead = [np.roll(smell, -reach * np.array(way), (0, 1)) for way in WAYS]
    for ant in world["agents"]:
        y, x = ant["y"], ant["x"]
        ways = [(ant["way"] + turn) % 8 for turn in (-1, 0, 1)]
        # 试一试：把 max 改成 min，蚂蚁就会躲开气味。
        ant["way"] = max(ways, key=lambda way: ahead[way][y, x])
        down, right = WAYS[ant["way"]]
        ant["y"], ant["x"] = (y + down) % len(scent), (x + right) % len(scent[0])
        scent[y, x] += 1
    world["scent"] = (1 - fading) * (0.8 * scent + 0.2 * neighbours(scent) / 8)
    return world, {"roads": (scent > 1).mean()}
