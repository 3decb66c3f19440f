"""Comparing a student's function with the true rule, and naming the usual mistakes.

It takes two steps, so that code cannot mark itself: `try_out` runs beside the code and only
collects what it returns, and `judge` runs elsewhere.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NotRequired, TypedDict

import numpy as np

from lifelab.core.randomness import key_of, scatter
from lifelab.core.rect import Rect
from lifelab.core.shape import States
from lifelab.course.solutions import Results
from lifelab.course.verdict import Verdict, failed, passed, wrong_cell
from lifelab.rules.grid import Grid
from lifelab.rules.lifelike.neighbourhood import CENTRE, OFFSETS
from lifelab.rules.model.faults import CodeError, Fault
from lifelab.rules.model.program import Program
from lifelab.rules.model.state import stepped_once
from lifelab.rules.rule import Rule

_SQUARES_A_ROW = 23
_TORUS, _WALLS = Grid("torus"), Grid("walls")

RIGHT = passed(
    "Right on all 512 neighbourhoods, and on the edges.", "全部 512 种邻域和边界都正确。"
)
COUNTS_ITSELF = failed(
    "counts_itself",
    "You are counting the cell itself. Only the eight cells around it are its neighbours.",
    "你把细胞自己也数进去了。只有周围的八个才是它的邻居。",
)
IN_PLACE = failed(
    "in_place",
    "You are updating in place: later cells see neighbours that have already changed. "
    "Read from world, and write into a new array.",
    "你在原地更新：后面的细胞看到的是已经改变的邻居。请从 world 读取，写入一个新数组。",
)
ADDS_BOOLEANS = failed(
    "adds_booleans",
    "You are adding boolean arrays, and in NumPy True + True is True, not 2. "
    "Turn them into numbers first, with .astype(int).",
    "你在把布尔数组相加，而在 NumPy 里 True + True 等于 True，不是 2。"
    "请先用 .astype(int) 转成数字。",
)
LOOKS_FURTHER = failed(
    "looks_further",
    "The same neighbourhood gets different answers. A cell's future depends on its 3 × 3 square "
    "alone.",
    "同一种邻域得到了不同的结果。细胞的下一代只取决于它所在的 3 × 3 方块。",
)
DEAD_EDGES = failed(
    "dead_edges",
    "The edges are wrong: you treat what lies beyond them as dead. The board should wrap round, "
    "so that the top row touches the bottom one, and the left column the right one.",
    "边界不对：你把边界之外当成了死细胞。棋盘应当首尾相接：最上一行紧挨最下一行，"
    "最左一列紧挨最右一列。",
)
WRONG_EDGES = failed(
    "wrong_edges",
    "The edges are wrong, though the middle is right. The board should wrap round on all four "
    "sides, corners included.",
    "中间都对，但边界不对。棋盘的四条边都应当首尾相接，四个角也一样。",
)
ONLY_SQUARES = failed(
    "only_squares",
    "It is right on a square board only. Take both sides from world.shape: (height, width).",
    "只在正方形棋盘上正确。请从 world.shape 取得两条边长：(高, 宽)。",
)
NO_RESULTS = failed("no_results", "The code gave no results.", "代码没有给出结果。")


class Trial(TypedDict):
    results: list[bytes]
    """What the function made of each of `trial_worlds()`, up to its first fault."""
    fault: NotRequired[Fault]
    alters_world: NotRequired[bool]
    adds_booleans: NotRequired[bool]
    compared: NotRequired[tuple[Results, Results]]
    """Instead, for a task with a solution: what the answer did, and what the solution did."""


@cache
def trial_worlds() -> Sequence[States]:
    """All 512 squares side by side within a dead border; then soups, the last ones oblong."""
    gallery = np.zeros((3 * _SQUARES_A_ROW + 2,) * 2, dtype=np.uint8)
    for (y, x), square in _gallery_places().items():
        for bit, (dx, dy) in OFFSETS.items():
            gallery[y + dy, x + dx] = bool(square & bit)
    sides = [(8, 8)] * 12 + [(11, 6), (6, 11)]
    soups = [scatter(key_of(seed), 0.35, Rect(0, 0, *side)) for seed, side in enumerate(sides)]
    return [gallery, *soups]


def try_out(program: Program) -> Trial:
    trial: Trial = {"results": []}
    try:
        for states in trial_worlds():
            world = states.astype(np.int32)
            cells = stepped_once(program, world)
            fit = np.isin(cells, range(255))
            trial["results"].append(np.where(fit, cells, 255).astype(np.uint8).tobytes())
            trial.setdefault("alters_world", not np.array_equal(world, states))
    except CodeError as error:
        trial["fault"] = error.fault
    else:
        trial["adds_booleans"] = _adds_booleans(program)
    return trial


def judge(trial: Trial, rule: Rule) -> Verdict:
    rule = rule.on(_TORUS)
    for index, world in enumerate(trial_worlds()):
        oblong = world.shape[0] != world.shape[1]
        if index >= len(trial["results"]) or len(trial["results"][index]) != world.size:
            return _unfinished(trial.get("fault"), oblong)
        result = np.frombuffer(trial["results"][index], np.uint8).reshape(world.shape)
        right = rule.step(world)
        wrong = [(int(y), int(x)) for y, x in np.argwhere(result != right)]
        if not index:  # The gallery's border is left to the soups, which show edges better.
            misjudged = [cell for cell in _gallery_places() if result[cell] != right[cell]]
            wrong = misjudged or [cell for cell in wrong if _inside(cell, world)]
            if wrong:
                otherwise = _wrong_rule(len(misjudged)) if misjudged else LOOKS_FURTHER
                why = _rule_mistake(trial, world, result, rule) or otherwise
                return wrong_cell(why, world, wrong[0], result, rule)
        elif wrong:
            mistake = ONLY_SQUARES if oblong else _edge_mistake(world, result, wrong, rule)
            return wrong_cell(mistake, world, wrong[0], result, rule)
    return RIGHT


def squares_that_differ(trial: Trial, rule: Rule) -> int:
    """Of the 512, in a trial that got as far as them."""
    right = rule.on(_TORUS).step(trial_worlds()[0])
    result = np.frombuffer(trial["results"][0], np.uint8).reshape(right.shape)
    return sum(int(result[cell] != right[cell]) for cell in _gallery_places())


def _wrong_rule(count: int) -> Verdict:
    en, zh = f"Wrong on {count} of the 512 neighbourhoods.", f"512 种邻域中有 {count} 种不对。"
    return failed("wrong_rule", en, zh)


@cache
def _gallery_places() -> dict[tuple[int, int], int]:
    """Each square by the (y, x) of its middle. The emptiest come first, being easiest to read."""
    places = (divmod(index, _SQUARES_A_ROW) for index in range(512))
    squares = sorted(range(512), key=int.bit_count)
    return {(3 * y + 2, 3 * x + 2): square for (y, x), square in zip(places, squares, strict=True)}


def _inside(cell: tuple[int, int], world: States) -> bool:
    return all(0 < place < side - 1 for place, side in zip(cell, world.shape, strict=True))


def _unfinished(fault: Fault | None, oblong: bool) -> Verdict:
    verdict = (ONLY_SQUARES if oblong else NO_RESULTS).copy()
    if fault:
        verdict["detail" if oblong else "message"] = fault["message"]
        verdict["line"] = None if "file" in fault else fault["line"]
    return verdict


def _edge_mistake(
    world: States, result: States, wrong: list[tuple[int, int]], rule: Rule
) -> Verdict:
    if any(_inside(cell, world) for cell in wrong):
        return LOOKS_FURTHER
    walled = np.array_equal(result, rule.on(_WALLS).step(world))
    return DEAD_EDGES if walled else WRONG_EDGES


def _rule_mistake(trial: Trial, world: States, result: States, rule: Rule) -> Verdict | None:
    """The usual mistake that would give this result, if one would."""
    places = _gallery_places()
    if counts := rule.explain()["counts"]:
        listed = counts["birth"], counts["survival"]
        with_itself = [
            str(square.bit_count()) in listed[bool(square & CENTRE)] for square in places.values()
        ]
        if [result[cell] == 1 for cell in places] == with_itself:
            return COUNTS_ITSELF
    if trial.get("adds_booleans"):
        return ADDS_BOOLEANS
    # Whatever is done at the edges changes a few cells more, so a near match is enough.
    misses = np.count_nonzero(result != rule.step(world))
    sweeps = _swept(world, rule), _swept(world.T, rule).T
    if any(np.count_nonzero(result != swept) < misses / 4 for swept in sweeps):
        return IN_PLACE
    return IN_PLACE if trial.get("alters_world") and misses > world.size / 8 else None


def _swept(world: States, rule: Rule) -> States:
    """The world after updating it in place, row by row."""
    height, width = world.shape
    cells, gallery = world.tolist(), rule.step(trial_worlds()[0])
    after = {square: int(gallery[place]) for place, square in _gallery_places().items()}
    for y, x in np.ndindex(height, width):
        around = OFFSETS.items()
        square = sum(bit * cells[(y + dy) % height][(x + dx) % width] for bit, (dx, dy) in around)
        cells[y][x] = int(after[square] == 1)
    return np.array(cells, dtype=np.uint8)


def _adds_booleans(program: Program) -> bool:
    """Run the function on an array that notices when True is added to True."""
    noticed = []

    class Watched(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: Any, *inputs: Any, **options: Any) -> Any:
            arrays = [np.asarray(value) for value in inputs]
            if ufunc is np.add and method == "__call__" and all(a.dtype == bool for a in arrays):
                noticed.append(bool(np.any(arrays[0] & arrays[1])))
            if "out" in options:
                options["out"] = tuple(map(np.asarray, options["out"]))
            result = getattr(ufunc, method)(*arrays, **options)
            return result.view(Watched) if isinstance(result, np.ndarray) else result

    printed = program.printed.take()
    try:
        stepped_once(program, trial_worlds()[1].astype(np.int32).view(Watched))
    except CodeError:
        noticed.clear()
    program.printed.take()
    program.printed.write(printed)
    return any(noticed)
