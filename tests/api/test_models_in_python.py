"""Models from a program: `simulate`, a run's worlds and series, `step`, and their mistakes."""

import numpy as np
import pytest

import lifelab
from keepers import KEEPERS, plain_loop
from lifelab import LifeError, history, read_model, simulate, step
from lifelab.rules.model import guards
from lifelab.rules.model.faults import CodeError
from lifelab.rules.model.program import Program
from lifelab.rules.model.state import ModelState

pytestmark = pytest.mark.filterwarnings("ignore:Line", "error:This")


def layers_of(world):
    arrays = world.values() if isinstance(world, dict) else [world]
    return [array.tolist() for array in arrays if isinstance(array, np.ndarray)]


@pytest.mark.parametrize("way", KEEPERS)
def test_two_runs_asked_in_turns_and_in_any_order_are_plain_loops(way):
    runs = {seed: simulate(read_model(KEEPERS[way]), seed=seed) for seed in (1, 2)}
    for generation in (0, 5, 6, 2, 9, 9):
        for seed, run in runs.items():
            world = run.world(generation)
            assert layers_of(world) == plain_loop(KEEPERS[way], seed, generation)[0]
            (world["kind"] if isinstance(world, dict) else world)[...] = 0  # It is a copy.


def test_worlds_asked_in_order_cost_one_step_each(monkeypatch):
    run, made, make = simulate(read_model(KEEPERS["closure"])), [], ModelState.step
    monkeypatch.setattr(ModelState, "step", lambda *given: made.append(given[1]) or make(*given))
    for generation in range(50):
        run.world(generation)
    assert made == list(range(49))


def test_a_rule_runs_from_an_array_or_a_pattern():
    soup = np.random.default_rng(1).integers(2, size=(6, 9))
    run = simulate("B3/S23", soup)
    assert np.array_equal(run.world(), soup)
    assert np.array_equal(run.world(2), step(soup, 2))
    assert run.series(2)["population"].tolist() == history(soup, 2).sum(axis=(1, 2)).tolist()
    assert simulate("B3/S23", lifelab.pattern("diehard")).series(130)["population"][
        -2:
    ].tolist() == [2, 0]
    assert simulate("W90", [0, 0, 1, 0, 0]).world(1).tolist() == [0, 1, 0, 1, 0]
    with pytest.raises(LifeError, match="give it a start"):
        simulate("B3/S23")


def test_a_given_start_replaces_what_it_has_and_start_makes_the_rest():
    model = read_model(KEEPERS["layers and generation"])
    ones = np.ones((2, 3), int)
    for start in (ones, {"kind": ones}):
        world = simulate(model, start).world(1)
        assert (world["debt"] == -100).all() and world["debt"].shape == (2, 3) and ones.all()
    assert simulate(lambda w: w / 2, np.array([-1.0, 3])).world(1).tolist() == [-0.5, 1.5]
    assert (
        simulate(lambda w: {"a": w["a"] + w["k"], "k": 2}, {"a": ones, "k": 5}).world(2)["a"][0, 0]
        == 8
    )


@pytest.mark.parametrize("shape", [(1, 1), (2, 200), (7, 1), (1, 5), (1,)])
def test_any_side_from_1_and_whole_numbers_past_a_byte(shape):
    source = f"import numpy as np\nSHAPE = {shape}\ndef start(shape): return np.full(shape, -3)\n"
    world = simulate(read_model(source + "def next_generation(world): return world * -10")).world(3)
    assert (world.shape, world.dtype, world.max()) == (shape, np.int32, 3000)


def test_layers_keep_their_dtypes_unless_they_have_states():
    world = simulate(
        read_model("""
import numpy as np
SHAPE = (2, 3)
STATES = {"land": {"sea": "navy", "rock": "grey"}, "people": ["none", "some"]}
def start(shape):
    return {"land": np.ones(shape, bool), "people": np.zeros(shape, bool),
            "wet": np.ones(shape, bool),
            "far": np.full((*shape, 2), np.inf, np.float32), "odd": np.zeros(5)}
def next_generation(world): return world
""")
    ).world(1)
    assert [array.dtype.name for array in world.values()] == [
        "int32",
        "int32",
        "bool",
        "float32",
        "float64",
    ]


@pytest.mark.parametrize(
    ("states", "cells", "counts"),
    [
        ('{1: "red", 0: "black"}', [1, 0, 0], {"0": 2, "1": 1}),
        ('{-1: "blue", 1: "red"}', [-1, 1, 1], {"-1": 1, "1": 2}),
        ('{5: "ill", 0: "well"}', [5, 0, 0], {"well": 2, "ill": 1}),
        ('["well", "ill"]', [1, 0, 0], {"well": 2, "ill": 1}),
        ('{"S": "susceptible", "I": "infected"}', [1, 0, 0], {"S": 2, "I": 1}),
        ('{"well": 0, "ill": 1}', [1, 0, 0], {}),
    ],
)
def test_states_in_each_form(states, cells, counts):
    source = f"SHAPE = (3,)\nSTATES = {states}\ndef start(shape): return {cells}\n"
    source += "def next_generation(w): return w"
    series = simulate(read_model(source)).series()
    assert {name: series[name][0] for name in list(series)[4:]} == counts


def test_without_a_seed_each_call_has_fresh_randomness():
    def turn(world, rng):
        return world | (rng.random(world.shape) < 0.1)

    world = np.zeros((40, 40), int)
    for _ in range(30):
        world = step(world, 1, turn)
    assert abs(world.sum() - 1600 * (1 - 0.9**30)) < 60
    assert np.array_equal(*(step(world * 0, 3, turn, seed=7) for _ in "12"))
    assert not np.array_equal(*(history(world * 0, 1, turn) for _ in "12"))


def test_a_models_variables_live_on_between_calls_of_step_and_no_run_shares_them():
    source = (
        "n = 0\ndef next_generation(world):\n    global n\n    n += 1\n    return world * 0 + n"
    )
    model = read_model(source)
    assert [step([0], 2, model)[0] for _ in "123"] == [2, 4, 6]
    assert step([0], 2, read_model(source))[0] == simulate(model, [0]).world(2)[0] == 2


def test_step_takes_a_dictionary_and_leaves_it_alone():
    model = read_model(KEEPERS["layers and generation"])
    start = simulate(model).world()
    before = layers_of(start)
    assert layers_of(step(start, 4, model)) == layers_of(simulate(model).world(4))
    assert layers_of(start) == before


def test_a_long_chain_of_linked_objects_is_copied():
    run = simulate(
        read_model("""
SHAPE = (1,)
class Cell:
    def __init__(self, last): self.near, self.n = [last], 0
head = None
for _ in range(800): head = Cell(head)
def start(shape): return [0]
def next_generation(world):
    head.near[0].n += 1
    return [head.near[0].n]
""")
    )
    assert [run.world(generation)[0] for generation in (5, 2)] == [5, 2]
    assert not run._saved.run.rule.cautions


def test_the_clock_is_named_with_its_line():
    model = read_model(
        "import time\ndef next_generation(w):\n    t = time.time()\n    return w + (t < 0)"
    )
    with pytest.warns(UserWarning, match="Line 3: The clock"):
        simulate(model, [0])


HEAD = "import itertools, numpy as np\nSHAPE = (4, 4)\n"
STEP = "def next_generation(world):\n    "
LAYERS = "def start(shape): return {'a': np.zeros(shape, int)}\n"


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (STEP + "if world.any():\n        return world\n    return world[1:]", 6, "shape (3, 4)"),
        (STEP + "if world.any():\n        return world", 3, "End it with “return”"),
        ("def start(shape):\n    return np.zeros(9)\n" + STEP + "pass", 4, "SHAPE says"),
        (
            "def start(shape):\n    return {'a': np.zeros((9, 9))}\n" + STEP + "pass",
            4,
            "SHAPE says",
        ),
        (LAYERS + STEP + "return world['a']", 5, "must return that dictionary"),
        (LAYERS + STEP + "return {'b': 1}", 5, "“a” must stay an array"),
        (
            "STATES = {\n'a': 'black',\n'b': 'purpel'}\n" + STEP + "return world",
            5,
            "such as “purple”",
        ),
        ("STATES = {'a': 'black', 'b': '#12345'}\n" + STEP + "return world", 3, "not a CSS colour"),
        (
            "STATES = {'b': ['x', 'y']}\n" + LAYERS + STEP + "return world",
            3,
            "“b”, which is no layer",
        ),
        (
            "STATES = {'a': 'black', 'b': 'red'}\n" + STEP + "return world + 2",
            5,
            "add it to STATES",
        ),
        ("x = 1\ndef next_generation(world, rate):\n    return world", 4, "needs a default"),
        (
            "RANGES = {'mode': ['a', 'b']}\ndef next_generation(w, mode='c'): pass",
            3,
            "list of choices",
        ),
        (STEP + "return world, 3", 4, "{'count': count}"),
        ("def start(shape): return np.zeros(shape), np.ones(shape)\n" + STEP + "pass", 3, "dict"),
        ("n = 0\n" + STEP + "n += 1", 5, "“global”"),
        (STEP + "for n in itertools.count():\n        pass", 4, "ever end"),
        (STEP + "todo = [0]\n    for n in todo: todo.append(n)", 5, "ever end"),
        (STEP + "for n in range(10**12): pass", 4, "range too long"),
        (STEP + "return [0 for n in range(10**12) if n < 0]", 4, "range too long"),
        (STEP + "return world + sum(range(10**12))", 4, "range is so long"),
    ],
)
def test_a_mistake_has_its_line_and_its_advice(source, line, words, monkeypatch):
    monkeypatch.setattr(guards, "FOR_SECONDS", 0.01)
    with pytest.raises(CodeError) as caught:
        if "range(" not in source and "for " not in source:
            read_model(HEAD + source)
        state = ModelState(Program(HEAD + source), 1)  # as in the page, where loops have a limit
        state.begin((4, 4), {})
        state.step(0, 0, {})
    assert caught.value.fault["line"] == line
    assert words in caught.value.fault["message"]["en"]


IDIOMS = {
    "class A: pass\nclass B(A): all = []":
        "A.__subclasses__()[0].all.append(0) or len(A.__subclasses__()[0].all)",
    "from dataclasses import dataclass, field\n@dataclass\nclass A:\n    seen: list[int] = "
    "field(default_factory=list)\n    def add(self) -> int: return len(self.seen)\nkept = A()":
        "kept.seen.append(0) or kept.add()",
    "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\n"
    "class A:\n    n: int\nkept = [A(0)]": "kept.append(A(kept[-1].n + 1)) or kept[-1].n",
    "from typing import NamedTuple\nclass A(NamedTuple):\n    n: int\nkept = [A(0)]":
        "kept.append(A(kept[-1].n + 1)) or kept[-1].n",
    "import typing as t\nT = t.TypeVar('T')\nclass A(t.Generic[T]):\n    all: t.ClassVar = []\n"
    "Row = list[int] | None": "A[Row]().all.append(0) or len(A.all)",
    "import abc, functools\nclass A(abc.ABC):\n    @functools.cached_property\n"
    "    def all(self): return []\nkept = A()": "kept.all.append(0) or len(kept.all)",
    "import logging, pathlib, re\nkept = [logging.getLogger(), pathlib.Path(), re.compile('a')]":
        "kept.append(0) or len(kept) - 3",
    "from decimal import Decimal\nfrom fractions import Fraction\nkept = [Decimal(0), Fraction(0)]":
        "kept.append(kept[-1] + 1) or int(kept[-1])",
    "from numpy.random import binomial, RandomState, default_rng\nkept = [RandomState(1), "
    "default_rng(1)]": "kept.append(0) or len(kept) - 2 + binomial(0, 1) + kept[1].binomial(0, 1)",
    "import numpy as np\nkept = []\nsize = np.vectorize(lambda _: len(kept))":
        "kept.append(0) or int(size(0))",
}  # fmt: skip


@pytest.mark.parametrize(("head", "count"), IDIOMS.items())
def test_everyday_python_is_copied_without_a_caution(head, count):
    model = read_model(f"{head}\ndef next_generation(world): return world * 0 + ({count})")
    run = simulate(model, [0])
    assert [run.world(generation)[0] for generation in (3, 1, 4)] == [3, 1, 4]
    assert not model.cautions


GRAZING = """
import numpy as np
SHAPE = (1, 4)
STATES = {"bare": "black", "grass": "green"}
class Sheep:
    def __init__(self, land): self.x, self.y, self.land = 0, 0, land
def start(shape):
    land = np.ones(4, DTYPE).reshape(shape)
    return {"land": land, "agents": [Sheep(land[:])]}
def next_generation(world):
    for sheep in world["agents"]:
        sheep.land[0, sheep.x] = 0
        sheep.x += 1
    return world
"""


@pytest.mark.parametrize("dtype", ["int", "bool", "float"])
@pytest.mark.parametrize("given", [None, [[1, 1, 1, 0]]])
def test_a_layer_stays_the_array_that_an_agent_holds(dtype, given):
    run = simulate(read_model(GRAZING.replace("DTYPE", dtype)), given)
    assert run.series(2)["grass"].tolist() == ([3, 2, 1] if given else [4, 3, 2])
    assert np.asarray(run.at(1)).tolist() == [[1, 1] if given else [1, 1, 1]]


def test_booleans_that_must_become_more_states_are_named_if_they_are_held():
    source = GRAZING.replace("DTYPE", "bool").replace('"green"', '"green", "rock": "grey"')
    with pytest.warns(UserWarning, match="Line 7: “land” is true and false"):
        simulate(read_model(source))


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"knid": np.ones((5, 6), int)}, "“knid” is no layer"),
        ({"kind": np.ones((5, 6), int), "debt": np.ones((2, 2))}, "“debt” has the shape"),
    ],
)
def test_a_given_layer_that_would_go_unheeded_is_refused(given, words):
    with pytest.raises(LifeError, match=words):
        simulate(read_model(KEEPERS["layers and generation"]), given)


def test_a_start_that_needs_room_still_sets_its_variables_for_a_small_given_board():
    source = "def start(shape):\n    global gain\n    (w := np.zeros(shape, int))[40, 40] = 1\n"
    source += "    gain = 2\n    return w\ndef next_generation(world): return world + gain"
    assert simulate(read_model("import numpy as np\n" + source), [[0]]).world(3)[0, 0] == 6


def test_only_variables_live_on_between_calls_of_step():
    wolves = lifelab.model("wolves-and-sheep")
    for side, share in [(10, 0.1), (10, 0.5), (12, 0.25), (10, 0.1)]:
        given = {"sheep": share, "wolves": 0}
        world = step(np.ones((side, side)), 0, wolves, parameters=given)
        assert len(world["agents"]) == share * side**2
    model = read_model("def next_generation(world, born=[3]): return born")
    assert [step([0], 1, model, parameters={"born": [n]})[0] for n in (4, 5)] == [4, 5]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("STATES = ['a', 'b']\n" + STEP + "return world + 2", 3, "add it to STATES"),
        (STEP + "return world\ndef finished(world): world.any()", 5, "has no “return”"),
        ("def start(shape): return {'a': [[0] * 4] * 4}\n" + STEP + "return world", 3, "np.array"),
    ],
)
def test_what_is_probably_a_mistake_has_its_line_and_still_plays(source, line, words):
    model = read_model(HEAD + source)
    simulate(model, None if model.starts_itself else np.zeros((4, 4), int)).world(2)
    (caution,) = model.cautions
    assert caution["line"] == line and words in caution["message"]["en"]


@pytest.mark.parametrize("draw", ["np.random.default_rng().random()", "np.random.rand()"])
def test_the_seed_reaches_a_module_that_the_model_imports(draw, tmp_path, monkeypatch):
    name = f"weather{len(draw)}"
    (tmp_path / f"{name}.py").write_text(f"import numpy as np\ndef rain(): return {draw}")
    monkeypatch.syspath_prepend(tmp_path)
    model = lifelab.read_model(
        f"from {name} import rain\ndef next_generation(world): return world + rain()"
    )
    one, again, other = (
        lifelab.simulate(model, np.zeros((2, 2)), seed=seed).world(3)[0, 0] for seed in (1, 1, 2)
    )
    assert one == again != other
