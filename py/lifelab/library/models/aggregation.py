import numpy as np

from lifelab import neighbours

STATES = {"cluster": {"empty": "black", "stuck": "white"}}
SHAPE = (151, 151)
RANGES = {"walkers": (1, 20), "stickiness": (0.01, 1)}
STEPS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])
LONGEST_WALK = 2000  # by then it has drifted off


def start(shape):
    cluster = np.zeros(shape, int)
    cluster[shape[0] // 2, shape[1] // 2] = 1
    return {"cluster": cluster, "arrival": np.zeros(shape, int)}


def next_generation(world, rng, generation, walkers=5, stickiness=1.0):
    cluster = world["cluster"]
    middle = np.array(cluster.shape) // 2
    for _ in range(walkers):  # one after another
        # It sets out from a circle round the cluster.
        reach = np.hypot(*(np.argwhere(cluster) - middle).T).max(initial=0)
        angle = rng.random() * 2 * np.pi
        first = middle + (reach + 3) * np.array([np.sin(angle), np.cos(angle)])
        steps = STEPS[rng.integers(4, size=LONGEST_WALK)]
        path = first.round().astype(int) + steps.cumsum(axis=0)
        y, x = (path % cluster.shape).T
        # Wherever its path comes beside the cluster, it may stick.
        beside = (neighbours(cluster > 0, "von_neumann") > 0) & (cluster == 0)
        sticks = beside[y, x] & (rng.random(LONGEST_WALK) < stickiness)
        if sticks.any():
            cell = y[sticks][0], x[sticks][0]
            cluster[cell], world["arrival"][cell] = 1, generation
    cells = np.argwhere(cluster)
    radius = np.sqrt(cells.var(axis=0).sum()) if len(cells) else 0
    return world, {"radius": radius}


def finished(world):
    """When it touches an edge."""
    return world["cluster"][1:-1, 1:-1].sum() < world["cluster"].sum()


def picture(world):
    """Red, green and blue: the first to stick are blue, and the last gold."""
    late = world["arrival"] / max(world["arrival"].max(), 1)
    red = np.interp(late, [0, 0.5, 1], [0.2, 1, 1])
    green = np.interp(late, [0, 0.5, 1], [0.6, 0.35, 0.9])
    blue = np.interp(late, [0, 0.5, 1], [1, 0.7, 0.3])
    return np.stack([red, green, blue], axis=-1) * world["cluster"][..., None]
