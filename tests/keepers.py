"""Models that keep their state in every way that Python offers, and a plain loop to judge them by.

In each, what it keeps feeds back into the cells, so a slip in it shows on the board.
"""

import random
from hashlib import blake2b

import numpy as np

HEAD = """
import random
import numpy as np
SHAPE = (5, 6)
STATES = {"a": "black", "b": "red", "c": "blue"}
"""
START = """
def start(shape, rng):
    return rng.integers(3, size=shape)
"""


def _one_array(keeping, memory):
    step = f"""
def next_generation(world, rng, gain=1):
    return (np.roll(world, 1) + gain * ({memory}) + (rng.random(world.shape) < 0.1)) % 3
"""
    return HEAD + keeping + START + step


KEEPERS = {
    "top-level array": _one_array(
        "days = np.zeros(SHAPE, int)\ndef older(w):\n    days[w == 1] += 1\n    return days // 2",
        "older(world)",
    ),
    "global counter": _one_array(
        "def count(w):\n    global n\n    n = globals().get('n', 0) + int(w.sum())\n    return n",
        "count(world)",
    ),
    "view of an array": _one_array(
        "heat = np.zeros((7, 8), int)\ninner = heat[1:-1, 1:-1]\n"
        "def warm(w):\n    inner[...] += w\n    return heat[:-2, 2:]",
        "warm(world)",
    ),
    "class attribute": _one_array(
        "class Base:\n    total = 0\n    seen = []\n"
        "class Tally(Base):\n    @classmethod\n    def add(cls, w):\n"
        "        cls.total += int(w.sum())\n        cls.seen.append(cls.total)\n"
        "        return sum(cls.seen)",
        "Tally.add(world)",
    ),
    "closure": _one_array(
        "def counter():\n    n = 0\n    def add(w):\n        nonlocal n\n"
        "        n += int(w.sum())\n        return n\n    return add\nadd = counter()",
        "add(world)",
    ),
    "mutable default": _one_array(
        "def recall(w, past=[]):\n    past.append(w.copy())\n    return past[len(past) // 2]",
        "recall(world)",
    ),
    "function attribute": _one_array(
        "def tick(w):\n    tick.n = getattr(tick, 'n', 0) + int(w[0, 0]) + 1\n    return tick.n",
        "tick(world)",
    ),
    "generators of randomness": _one_array(
        "own = np.random.default_rng(5)\ndice = random.Random(6)\nroll = dice.randrange",
        "own.integers(3, size=SHAPE) + roll(3) + random.randrange(3) + np.random.randint(3)",
    ),
    "collections": _one_array(
        "from collections import Counter, defaultdict, deque\n"
        "last, sums, met = deque(maxlen=3), Counter(), defaultdict(list)\n"
        "def note(w):\n    last.append(w.copy())\n    sums[int(w.sum()) % 4] += 1\n"
        "    met[int(w[1, 1])].append(1)\n    return last[0] + sums[1] + len(met[2])",
        "note(world)",
    ),
    "set in its order": _one_array(
        "spots = set()\ndef churn(w):\n"
        "    for k in range(9):\n        spots.add((int(w.sum()) * 7 + k) * 8)\n"
        "    return sum(spots.pop() // 8 for _ in range(len(spots) // 2))",
        "churn(world)",
    ),
    "suspended yield": _one_array(
        "def seasons():\n    n = 0\n    while True:\n        n += 1\n        yield n // 2\n"
        "year = seasons()",
        "next(year)",
    ),
    "layers and generation": HEAD
    + """
def start(shape, rng):
    return {"kind": rng.integers(3, size=shape), "debt": np.zeros(shape, int),
            "dice": rng, "log": []}

def next_generation(world, generation, gain=1):
    world["debt"] -= 100 * world["kind"]
    world["log"].append(world["dice"].integers(9))
    world["kind"] = (world["debt"] // 100 + gain * generation + sum(world["log"])) % 3
    return world, {"owed": world["debt"].sum()}

def picture(world):
    world["log"].append(1)
    world["kind"][...] = 0
    return world["debt"]
""",
    "linked agents": HEAD
    + """
from dataclasses import dataclass
from enum import Enum

class Kind(Enum):
    ant = 1
    bee = 2

@dataclass(eq=False, slots=True)
class Agent:
    x: int
    y: int
    kind: Kind
    friend: object = None

def start(shape, rng):
    agents = [Agent(int(rng.integers(6)), int(rng.integers(5)), Kind(1 + n % 2)) for n in range(8)]
    for agent, friend in zip(agents, agents[1:] + agents):
        agent.friend = friend
    return {"kind": np.zeros(shape, int), "agents": agents}

def next_generation(world, rng, gain=1):
    for agent in world["agents"]:
        agent.x = (agent.friend.x + gain + int(world["kind"][agent.y, agent.x])) % 6
        agent.y = (agent.y + int(rng.integers(2)) + (agent.kind is Kind.bee)) % 5
        world["kind"][agent.y, agent.x] += 1
    world["kind"] %= 3
    return world
""",
    "top-level agents": HEAD
    + """
agents = []

def start(shape, rng):
    global agents
    agents = [{"x": n, "y": int(rng.integers(5)), "born": 0} for n in range(6)]
    return np.zeros(shape, int)

def next_generation(world, gain=1):
    global agents
    agents = [{**a, "x": (a["x"] + gain + int(world[a["y"], a["x"]])) % 6} for a in agents]
    for agent in agents:
        world[agent["y"], agent["x"]] += 1
    return world % 3
""",
}


def _generator(seed, generation):
    """As docs/developers/engine.md says that it is made."""
    key = int.from_bytes(blake2b(f"{seed} {generation}".encode(), digest_size=16).digest())
    random.seed(key)
    np.random.seed([key >> shift & 2**32 - 1 for shift in range(0, 128, 32)])  # noqa: NPY002
    bits = np.random.PCG64()
    bits.state = {**bits.state, "state": {"state": key, "inc": 0x5851F42D4C957F2D14057B7EF767814F}}
    return np.random.Generator(bits)


def _place(agent):
    return (agent["y"], agent["x"]) if isinstance(agent, dict) else (agent.y, agent.x)


def plain_loop(source, seed, generations, happenings=()):
    """The layers and the agents' places. A happening is (generation, what, …)."""
    names, given = {}, {}
    exec(source, names)
    step = names["next_generation"]
    world = names["start"](names["SHAPE"], _generator(seed, None))
    for generation in range(generations + 1):
        cells = world["kind"] if isinstance(world, dict) else world
        agents = (world if isinstance(world, dict) else names).get("agents", [])
        for _, what, *values in (each for each in happenings if each[0] == generation):
            if what == "gain":
                given["gain"] = values[0]
                continue
            x, y, state = values
            disc = [(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0)] if what == "meteor" else [(0, 0)]
            hit = [((y + 2 + dy) % 5, (x + 3 + dx) % 6) for dy, dx in disc]
            for place in hit:
                cells[place] = state
            if what == "meteor" and not state:
                agents[:] = [agent for agent in agents if _place(agent) not in hit]
        if generation < generations:
            offered = {"rng": _generator(seed, generation), "generation": generation + 1}
            wanted = step.__code__.co_varnames[: step.__code__.co_argcount]
            world = step(world, **given, **{n: v for n, v in offered.items() if n in wanted})
            world = world[0] if isinstance(world, tuple) else world
    arrays = (
        [v for v in world.values() if isinstance(v, np.ndarray)]
        if isinstance(world, dict)
        else [world]
    )
    return [array.tolist() for array in arrays], sorted(6 * y + x for y, x in map(_place, agents))
