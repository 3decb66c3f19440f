from lifelab import neighbours

# How many grains a cell holds.
STATES = {"0": "black", "1": "#3b5b9c", "2": "#d08a2e", "3": "#ffe9a8"}
SHAPE = (64, 64)


def settle(pile):
    """A cell with four grains gives one to each side, or over the edge."""
    topplings = 0
    while (falling := pile >= 4).any():
        pile += neighbours(falling, "von_neumann", edges="walls") - 4 * falling
        topplings += falling.sum()
    return pile, topplings


def start(shape, rng):
    return settle(rng.integers(3, 7, shape))[0]  # too much sand, left to slide


def next_generation(world, rng):
    rows, columns = world.shape
    world[rng.integers(rows), rng.integers(columns)] += 1  # drop one grain
    world, topplings = settle(world)
    bottom, right = max(3 * rows // 4, 1), max(3 * columns // 4, 1)
    middle = world[rows // 4 : bottom, columns // 4 : right]
    return world, {"avalanche": topplings, "height": middle.mean()}
