import numpy as np

STATES = {"room": {"floor": "black", "person": "#ffd166", "wall": "#6b7280",
                   "exit": "#2ee66b"}}
FLOOR, PERSON, WALL, EXIT = range(4)
SHAPE = (40, 56)
RANGES = {"doors": ["one wide", "two narrow"], "confusion": (0, 10)}
STEPS = [(y, x) for y in (0, -1, 1) for x in (0, -1, 1)]  # the first stays put


def start(shape, rng, doors="one wide", density=0.25):
    room, middle = np.full(shape, WALL), shape[0] // 2
    room[1:-1, 1:-1] = rng.random(room[1:-1, 1:-1].shape) < density
    if doors == "one wide":
        room[middle - 2 : middle + 2, -1] = EXIT
    else:
        room[middle - 1 : middle + 1, [0, -1]] = EXIT
    return {"room": room, "distance": np.zeros(shape)}


def around(values):
    """Nine arrays: what lies one of the STEPS away from each cell."""
    rows, columns = values.shape
    wider = np.pad(values, 1, constant_values=np.inf)
    return [wider[1 + y :, 1 + x :][:rows, :columns] for y, x in STEPS]


def next_generation(world, rng, confusion=2.0, friction=0.3):
    room = world["room"]
    # The floor field: each cell learns from its neighbours how far the exit
    # is. So the news spreads a cell at a time, also round a wall that you draw.
    known = around(np.where(room == WALL, np.inf, world["distance"]))
    ways = [known[n] + np.hypot(*STEPS[n]) for n in range(1, 9)]
    distance = world["distance"] = np.where(room == EXIT, 0, np.min(ways, 0))
    # Everyone picks the free cell that seems nearest to it, or stays.
    free = (room == FLOOR) | (room == EXIT)
    options = around(np.where(free, distance, np.inf))
    options[0] = distance
    seen = np.array(options)[:, room == PERSON]
    picks = (seen + confusion * rng.random(seen.shape)).argmin(axis=0)
    rivals = {}
    for n, (y, x) in enumerate(np.argwhere(room == PERSON).tolist()):
        down, right = STEPS[picks[n]]
        rivals.setdefault((y + down, x + right), []).append((y, x))
    for goal, people in rivals.items():
        if len(people) > 1 and rng.random() < friction:
            continue  # they push, and nobody gets through
        room[people[rng.integers(len(people))]] = FLOOR
        if room[goal] == FLOOR:
            room[goal] = PERSON
    return world


def finished(world):
    return not (world["room"] == PERSON).any()
