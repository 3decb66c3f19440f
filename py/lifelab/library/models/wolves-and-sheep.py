from dataclasses import dataclass, replace

STATES = {"grass": {"bare": "#1f1a12", "grass": "#27592f"}}
SHAPE = (60, 60)
RANGES = {"sheep": (0, 0.5), "wolves": (0, 0.1), "regrowth": (0, 0.1)}
COLOURS = {"sheep": "white", "wolf": "#ff6b3d"}
FULL = {"sheep": 20, "wolf": 40}  # with this much energy one gives birth


@dataclass
class Animal:
    kind: str
    colour: str
    y: int
    x: int
    energy: float


def start(shape, rng, sheep=0.1, wolves=0.02):
    animals = []
    for kind, share in ("sheep", sheep), ("wolf", wolves):
        for _ in range(round(share * shape[0] * shape[1])):
            y, x = rng.integers(shape).tolist()
            energy = int(rng.integers(1, FULL[kind]))
            animals.append(Animal(kind, COLOURS[kind], y, x, energy))
    return {"grass": rng.random(shape) < 0.5, "agents": animals}


def next_generation(world, rng, regrowth=0.05, grass_gain=5, sheep_gain=22):
    grass, animals = world["grass"], world["agents"]
    rows, columns = grass.shape
    grass[rng.random(grass.shape) < regrowth] = 1
    rng.shuffle(animals)  # so that nobody always eats first
    steps = rng.integers(-1, 2, (len(animals), 2)).tolist()
    prey = {}  # a sheep for each cell that has any
    for animal, (down, right) in zip(animals, steps, strict=True):
        animal.y = (animal.y + down) % rows
        animal.x = (animal.x + right) % columns
        animal.energy -= 1
        if animal.kind == "sheep":
            prey[animal.y, animal.x] = animal
            if grass[animal.y, animal.x]:
                grass[animal.y, animal.x] = 0
                animal.energy += grass_gain
    for animal in animals:
        if animal.kind == "wolf" and (animal.y, animal.x) in prey:
            prey.pop((animal.y, animal.x)).energy = 0
            animal.energy += sheep_gain
    for animal in animals.copy():
        if animal.energy >= FULL[animal.kind]:
            animal.energy /= 2
            animals.append(replace(animal))  # a copy, with the other half
    world["agents"] = [each for each in animals if each.energy > 0]
    return world
