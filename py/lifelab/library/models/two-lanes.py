import numpy as np

STATES = {"vehicle": {"road": "#33363f", "car": "#5cd6ff", "lorry": "#ffd166",
                      "roadworks": "#ff2a2a"}}
ROAD, CAR, LORRY, ROADWORKS = range(4)
TOP_SPEEDS = np.array([0, 5, 2, 0])  # of each of those
SHAPE = (2, 120)
RANGES = {"speed": (0, 5), "overtaking": (0, 1)}


def start(shape, rng, density=0.12, lorries=0.1):
    vehicle = np.where(rng.random(shape) < lorries, LORRY, CAR)
    vehicle[rng.random(shape) >= density] = ROAD
    return {"vehicle": vehicle, "speed": np.zeros(shape, int)}


def gaps(vehicle, way):
    """The free cells ahead (1) of each cell or behind it (-1), up to five."""
    free, count = True, 0
    for far in range(1, TOP_SPEEDS.max() + 1):
        free = free & (np.roll(vehicle, -way * far, axis=1) == ROAD)
        count = count + free
    return count


def moved(layer, leaving, down, right):
    """The layer after some of its cells have moved so far."""
    y, x = np.nonzero(leaving)
    new = np.where(leaving, 0, layer)
    new[y + down, (x + right) % layer.shape[1]] = layer[y, x]
    return new


def next_generation(world, rng, generation, overtaking=1.0, dawdle=0.25):
    vehicle = world["vehicle"]
    speed = np.minimum(world["speed"] + 1, TOP_SPEEDS[vehicle])  # speed up,
    # Moves up and down take turns, so that no two meet in a middle lane.
    side = 1 if generation % 2 else -1
    beside = np.clip(np.arange(len(vehicle)) + side, 0, len(vehicle) - 1)
    ahead, behind = gaps(vehicle, 1), gaps(vehicle, -1)
    better = (ahead < speed) & (ahead[beside] > ahead)
    safe = (vehicle[beside] == ROAD) & (behind[beside] == TOP_SPEEDS.max())
    changing = better & safe & (rng.random(speed.shape) < overtaking)
    vehicle = moved(vehicle, changing, side, 0)  # change lanes,
    speed = moved(speed, changing, side, 0)
    speed = np.minimum(speed, gaps(vehicle, 1))  # brake,
    speed -= (speed > 0) & (rng.random(speed.shape) < dawdle)  # dawdle,
    driving = speed > 0
    world["vehicle"] = moved(vehicle, driving, 0, speed[driving])  # and drive
    world["speed"] = moved(speed, driving, 0, speed[driving])
    return world, {"lane_changes": changing.sum(), "flow": speed.mean()}
