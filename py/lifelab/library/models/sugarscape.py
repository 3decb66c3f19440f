import numpy as np

SHAPE = (50, 50)
RANGES = {"sugar": (0, 8), "density": (0, 0.5), "sight": (1, 12)}
DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]
POOR = {"kind": "poor", "colour": "#22d3ee"}
RICH = {"kind": "rich", "colour": "white"}


def newcomer(cell, rng, sight):
    def between(least, most):
        return int(rng.integers(least, most + 1))

    return {"y": int(cell[0]), "x": int(cell[1]), **POOR,
            "wealth": between(5, 25), "appetite": between(1, 4),
            "sight": between(1, sight), "years": between(60, 100)}


def start(shape, rng, density=0.1, sight=6):
    y, x = np.indices(shape)
    y, x = (y + 0.5) / shape[0], (x + 0.5) / shape[1]
    far = np.minimum(np.hypot(y - 0.3, x - 0.7), np.hypot(y - 0.7, x - 0.3))
    hills = np.maximum(4 - far // 0.105, 0).astype(int)  # two, each 4 high
    homes = np.argwhere(rng.random(shape) < density)
    people = [newcomer(cell, rng, sight) for cell in homes]
    return {"sugar": hills.copy(), "capacity": hills, "agents": people}


def next_generation(world, rng, sight=6, regrowth=1):
    sugar = np.minimum(world["sugar"] + regrowth, world["capacity"])
    people, (rows, columns) = world["agents"], sugar.shape
    free = np.ones(sugar.shape, bool)
    for one in people:
        free[one["y"], one["x"]] = False
    rng.shuffle(people)
    for one in people:  # Each goes to the most sugar in sight, and takes it.
        y, x = best = one["y"], one["x"]
        directions = rng.permutation(DIRECTIONS).tolist()
        for far in range(1, one["sight"] + 1):
            for down, right in directions:
                cell = (y + far * down) % rows, (x + far * right) % columns
                if sugar[cell] > sugar[best] and free[cell]:
                    best = cell
        one["y"], one["x"] = best
        one["wealth"] += int(sugar[best]) - one["appetite"]
        one["years"] -= 1
        one.update(RICH if one["wealth"] >= 50 else POOR)
        sugar[best], free[y, x] = 0, True
        if one["wealth"] <= 0 or one["years"] == 0:  # a newcomer takes over
            one.update(newcomer(rng.choice(np.argwhere(free)), rng, sight))
        free[one["y"], one["x"]] = False
    world["sugar"] = sugar
    return world, {"inequality": gini([one["wealth"] for one in people])}


def gini(wealths):
    """0 if all own the same, and nearly 1 if one owns everything."""
    ranks = np.arange(1 - len(wealths), len(wealths), 2.0)
    return (ranks * sorted(wealths)).sum() / max(len(wealths) * sum(wealths), 1)
