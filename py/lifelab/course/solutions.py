"""Comparing a student's model with the teacher's own, in every layer.

Each runs by itself, apart from the page. The teacher's says what the test worlds are. A test is a
few steps from freshly loaded source, and before each step the layers are the teacher's.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NotRequired, TypedDict

import numpy as np

from lifelab.course.verdict import Verdict, failed, passed
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.program import Program
from lifelab.rules.model.returned import Values
from lifelab.rules.model.state import ModelState

_SHAPES = ((12, 12), (12, 12), (9, 14), (14, 9))
_STEPS = 4
_TOLERANCE = 1e-4

AGREES = passed(
    "It agrees with the teacher's function on every test.", "在所有测试中都与老师的函数一致。"
)
BROKEN_SOLUTION = failed(
    "broken_solution", "The lesson's own function does not run.", "课程自带的函数无法运行。"
)

Layers = dict[str, tuple[str, Any]]
"""Each array's dtype, and its numbers as text in nested lists, since JSON has no NaN."""


class Test(TypedDict):
    board: list[int]
    steps: list[Layers]
    """The world before each."""


class Results(TypedDict):
    worlds: list[Test]
    results: list[Layers]
    """What a function made of each step of each, up to its first fault."""
    fault: NotRequired[Fault]


def reference(program: Program, states: int) -> Results:
    """From its own starts, if any, and from worlds with every state at random."""
    try:
        own = program.declared.shape
        boards = [(3 * rows,) for rows, _ in _SHAPES] if len(own or ()) == 1 else _SHAPES
        try:
            tests = list(_tests(program, states, boards))
        except CodeError:
            if not own:
                raise
            tests = list(_tests(program, states, [own] * 2))  # It may keep arrays of its SHAPE.
    except CodeError as error:
        return {"worlds": [], "results": [], "fault": error.fault}
    return results_on(program, tests)


def _tests(program: Program, states: int, boards: Sequence[tuple[int, ...]]) -> Iterator[Test]:
    for seed, board in enumerate(boards):
        state = ModelState(program, seed)
        state.begin(board, {})
        if not (seed % 2 and "start" in program.declared.functions):
            for layer in state.layout.layers:
                if layer.whole and (not layer.key or (layer.named and layer.states)):
                    count = len(layer.states) if layer.named and layer.states else states
                    drawn = np.random.default_rng(seed).integers(count, size=board).ravel()
                    state.write(
                        layer, np.arange(drawn.size), np.take(layer.values or range(count), drawn)
                    )
        steps = []
        for generation in range(_STEPS):
            steps.append(_layers_of(state))
            state.step(generation, generation, {})
        yield {"board": list(board), "steps": steps}


def results_on(program: Program, worlds: Sequence[Test]) -> Results:
    """Every model has the same randomness, so one that draws as the teacher's does agrees too."""
    found: Results = {"worlds": list(worlds), "results": []}
    try:
        for seed, test in enumerate(worlds):
            state, board = ModelState(program, seed), tuple(test["board"])
            for generation, layers in enumerate(test["steps"]):
                arrays = _arrays_of(layers)
                if not generation:
                    state.begin(board, {}, arrays.get("", arrays))
                _overwrite(state, arrays)
                state.seed = 1
                state.step(None, generation, {})
                found["results"].append(_layers_of(state))
    except CodeError as error:
        found["fault"] = error.fault
    return found


def _overwrite(state: ModelState, arrays: dict[str, Values]) -> None:
    """A solution's only array stands for the first of a student's layers."""
    layers = state.layout.layers
    if "" in arrays and layers:
        arrays = {layers[0].key: arrays[""]}
    for layer in layers:
        if layer.key in arrays:
            numbers = arrays[layer.key]
            numbers = numbers if layer.channel is None else numbers[..., layer.channel]
            state.write(layer, np.arange(numbers.size), numbers.ravel())


def compare(given: Results, right: Results) -> Verdict:
    if "fault" in right or not right["results"]:
        return BROKEN_SOLUTION
    if fault := given.get("fault"):
        line = None if "file" in fault else fault["line"]
        return {**failed("code_fault", **fault["message"]), "line": line}
    before = (layers for test in right["worlds"] for layers in test["steps"])
    for step in zip(before, right["results"], given["results"], strict=True):
        worlds, due, yours = map(_arrays_of, step)
        for key, ours in due.items():
            # A student may keep more layers than a solution that has only one.
            theirs = yours.get(key) if key else next(iter(yours.values()), None)
            if theirs is None or theirs.shape != ours.shape:
                return failed(
                    "differs",
                    f"Not yet. The world needs a layer “{key}”.",
                    f"还不对。世界里需要有“{key}”这一层。",
                )
            alike = (
                np.isclose(theirs, ours, _TOLERANCE, _TOLERANCE, equal_nan=True)
                if ours.dtype.kind == "f"
                else theirs == ours
            )
            if len(wrong := np.argwhere(~alike)):
                return _wrong_at(key, tuple(wrong[0]), worlds[key], ours, theirs)
    return AGREES


def _layers_of(state: ModelState) -> Layers:
    world = state.world if isinstance(state.world, dict) else {"": state.world}
    return {
        key: (world[key].dtype.name, world[key].astype(float).astype(str).tolist())
        for key in state.layout.shapes
    }


def _arrays_of(layers: Layers) -> dict[str, Values]:
    return {key: np.array(numbers, float).astype(dtype) for key, (dtype, numbers) in layers.items()}


def _wrong_at(
    key: str, place: tuple[int, ...], world: Values, right: Values, given: Values
) -> Verdict:
    around = world + 0
    for axis, index in enumerate(place[:2]):
        around = around.take(range(index - 1, index + 2), axis, mode="wrap")
    near, due, yours = around.round(4).tolist(), f"{right[place]:.4g}", f"{given[place]:.4g}"
    where = [int(index) for index in place]
    of, in_layer = (f" of “{key}”", f"“{key}”层的") if key else ("", "")
    return failed(
        "differs",
        f"Not yet. In a test world, cell {where}{of} and those around it are {near}. "
        f"Next it should be {due}, but you have {yours}.",
        f"还不对。在一个测试世界里，{in_layer}细胞 {where} 及其周围是 {near}。"
        f"下一代它应当是 {due}，你的结果却是 {yours}。",
    )
