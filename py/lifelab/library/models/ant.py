from collections import Counter

import numpy as np

# States 0 and 1 are the ground. An ant adds 2, 4, 6 or 8 to it, by its heading.
STATES = {"dark": "black", "light": "#c9c9d4"}
for heading in "↑→↓←":
    STATES[f"{heading} dark"] = "#ff2a2a"
    STATES[f"{heading} light"] = "#ff9a3c"
SHAPE = (128, 128)
RANGES = {"ants": (1, 10)}
STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def start(shape, rng, ants=1):
    world = np.zeros(shape, int)
    world[shape[0] // 2, shape[1] // 2] = 2
    while np.count_nonzero(world) < min(ants, world.size):
        world[rng.integers(shape[0]), rng.integers(shape[1])] = 2
    return world


def next_generation(world):
    rows, columns = world.shape
    headings, goals = {}, {}
    for y, x in np.argwhere(world >= 2).tolist():
        heading, on_light = divmod(world[y, x] - 2, 2)
        headings[y, x] = (heading + (-1 if on_light else 1)) % 4
        down, right = STEPS[headings[y, x]]
        goals[y, x] = (y + down) % rows, (x + right) % columns
    # Ants that want one cell turn on the spot, which may hold up others.
    while len(wanted := Counter(goals.values())) < len(goals):
        for here, there in goals.items():
            if wanted[there] > 1:
                goals[here] = here
    new = (world % 2) ^ (world >= 2)  # an ant flips the cell it stood on
    for here, there in goals.items():
        new[there] += 2 + 2 * headings[here]
    return new
