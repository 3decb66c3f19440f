"""A lesson's tasks: the board that each sets up, and what it asks for."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from lifelab import library
from lifelab.analysis.fate.outcome import DEFAULT_LIMIT, Fate
from lifelab.core.blocks import Blocks
from lifelab.core.pattern import CorePattern
from lifelab.core.rect import Rect
from lifelab.course.field_reader import FieldReader, Range
from lifelab.errors import Phrase, Problem
from lifelab.fields import choice, real, whole
from lifelab.formats.read import read_pattern
from lifelab.library import gallery
from lifelab.rules.grid import OPEN, Grid
from lifelab.rules.parse import parse_rule
from lifelab.runs.event_data import MISSING_FIELD
from lifelab.runs.placing import centred, fits
from lifelab.runs.run import OwnStart, Run, Soup
from lifelab.runs.run_file import read_run_file
from lifelab.work import finish

KINDS = ("predict", "measure", "build", "soup", "event", "code", "choice", "write")
SUDDEN_EVENTS = ("flip", "meteor", "seeding", "invasion", "plague")
LARGEST_TASK_SIDE = 256
LARGEST_PREDICTION = 8
MOST_EVENTS = 20
MOST_OPTIONS = 10
FATE_WORDS = {
    "dies": ("灭绝", "死亡", "消亡", "消失"),
    "still": ("静止", "静物"),
    "oscillates": ("振荡", "震荡", "振荡器", "循环", "循环往复"),
    "moves": ("移动", "不断移动", "飞船"),
    "escapes": ("飞船飞离",),
    "grows": ("永远增长", "增长", "无限增长"),
    "unsettled": ("未稳定",),
}
"""What a fate may be called in Chinese, the usual word first."""
_ANY_BOARD = ("measure", "code", "choice", "write")
"""The kinds whose answer is no part of the run, so that it may be any at all."""
_HUGE = 10**15
_USUAL_LIMIT = 10_000
_STARTER = "import numpy as np\n\n\ndef next_generation(world):\n    "
_OF_THE_END = ("lifespan", "period", "population")
_GOALS = {
    "build": ("cells", *_OF_THE_END),
    "soup": ("density", *_OF_THE_END),
    "event": ("events", "radius", "recovery", *_OF_THE_END),
}

DOES_NOT_FIT = Problem(
    "does_not_fit",
    "The cells in “{field}” do not fit on a board of {side} × {side}.",
    "“{field}”的细胞放不进 {side} × {side} 的棋盘。",
)
GRID_IN_RULE = Problem(
    "grid_in_rule",
    "“rule” must not name a grid; give “size” and “edges” instead.",
    "“rule”里不能带网格，请改用“size”和“edges”。",
)
TWO_STATES = Problem(
    "two_states_only",
    "“rule” must be Life-like, with two states, in a task of this kind; code needs a “solution”.",
    "这类题目的“rule”必须是两种状态的类生命规则；代码题则需要给出“solution”。",
)
NEEDS_ROOM = Problem(
    "needs_open_plane",
    'The fate “{fate}” occurs only on the open plane (edges = "open").',
    '结局“{fate}”只会出现在无限平面上（edges = "open"）。',
)
OPTION_COUNT = Problem(
    "option_count",
    f"“options” must list from 2 to {MOST_OPTIONS} answers to choose from.",
    f"“options”必须列出 2 到 {MOST_OPTIONS} 个选项。",
)
ONE_SOURCE = Problem(
    "one_source",
    "Give only one of “at”, “experiment” and “answer”.",
    "“at”“experiment”和“answer”只能给出一个。",
)
PLAIN_RUN = Problem(
    "plain_run",
    "A task of this kind takes a board with no events and no model; for a soup, a bounded one.",
    "这类题目的棋盘不能带事件或模型；随机汤题还要求棋盘有边界。",
)
NO_GOAL = Problem(
    "no_goal",
    "It needs a goal: “fate”, or one of {goals}.",
    "缺少目标：请给出“fate”，或 {goals} 之一。",
)


@dataclass(frozen=True)
class Measure:
    """Where a `measure` task's number comes from, if not from the run's end."""

    at: int | None = None
    experiment: Mapping[str, Any] = field(default_factory=dict)
    answer: float | None = None
    tolerance: float = 0
    found: list[float | None] = field(default_factory=list, compare=False)
    """The number, once it has been worked out. A whole class is marked by it."""


@dataclass(frozen=True)
class Task:
    kind: str
    text: Phrase
    hint: Phrase | None
    explanation: Phrase | None
    """Shown once the task is passed."""
    run: Run
    limit: int = _USUAL_LIMIT
    asks: str = ""
    fates: tuple[str, ...] = ()
    goals: Mapping[str, Range] = field(default_factory=dict)
    allowed: tuple[str, ...] = ()
    starter: str = ""
    solution: str = ""
    """The teacher's own function, which a `code` task's answer must agree with."""
    states: int = 2
    """Of the worlds that it is tried on, if it does not say itself."""
    options: tuple[Phrase, ...] = ()
    right_options: frozenset[int] = frozenset()
    """Counted from 1."""
    measure: Measure | None = None

    @property
    def drawn(self) -> bool:
        """Whether it is answered on the board."""
        return self.kind in ("build", "event")


def listed(value: object) -> list[Any]:
    """A field that is a list, or several things with commas between them."""
    return value if isinstance(value, list) else re.split("[,，、]", str(value))


def read_task(table: FieldReader) -> Task:
    kind = table.choice("kind", KINDS)
    hint, explanation = table.optional_phrase("hint"), table.optional_phrase("explanation")
    task = Task(kind, table.phrase("text"), hint, explanation, _board(table, kind))
    by_the_rule = kind == "predict" or (kind == "code" and not table.has("solution"))
    rule = task.run.rule
    if by_the_rule and (not rule.has_truth_table or rule.states > 2 or rule.line):
        raise TWO_STATES(field="rule")
    if kind == "code":
        states = table.whole("states", 2, 256, 2 if rule.keeps_state else rule.states)
        starter, solution = table.text("starter", _STARTER), table.text("solution", "")
        task = replace(task, states=states, starter=starter, solution=solution)
    elif kind == "choice":
        task = _with_options(task, table)
    elif kind not in ("predict", "write"):
        task = replace(task, limit=table.whole("limit", 1, DEFAULT_LIMIT, default=_USUAL_LIMIT))
    if kind == "measure":
        task = _with_measure(task, table)
    if kind in _GOALS:
        task = _with_goals(task, table)
    table.refuse_the_rest()
    if kind in _GOALS and not task.fates and not task.goals.keys() - {"events"}:
        raise NO_GOAL(field="fate", goals=", ".join(_GOALS[kind]))
    own = task.measure and (task.measure.experiment or task.measure.answer is not None)
    if (
        kind in ("predict", "measure", "event")
        and task.run.blank
        and not own
        and not table.has("pattern")
    ):
        raise MISSING_FIELD(field="pattern")
    return task


def _with_options(task: Task, table: FieldReader) -> Task:
    options, given = table.phrases("options"), table.get("answer")
    if not 2 <= len(options) <= MOST_OPTIONS:
        raise OPTION_COUNT(field="options")
    right = frozenset(whole(number, "answer", 1, len(options)) for number in listed(given) or [""])
    return replace(task, options=options, right_options=right)


def _with_measure(task: Task, table: FieldReader) -> Task:
    measure = Measure(
        table.whole("at", 0, DEFAULT_LIMIT) if table.has("at") else None,
        table.settings("experiment"),
        real(table.get("answer"), "answer", -_HUGE, _HUGE) if table.has("answer") else None,
        real(table.get("tolerance", 0), "tolerance", 0, _HUGE),
    )
    if (measure.at is not None) + bool(measure.experiment) + (measure.answer is not None) > 1:
        raise ONE_SOURCE(field="at")
    if measure.answer is not None:
        return replace(task, measure=measure, asks=table.text("ask", ""))
    named = measure.at is not None or measure.experiment
    return replace(
        task,
        measure=measure,
        asks=table.text("ask").strip() if named else table.choice("ask", _OF_THE_END),
    )


def _with_goals(task: Task, table: FieldReader) -> Task:
    greatest = {"density": 1, "events": MOST_EVENTS}
    named = filter(table.has, _GOALS[task.kind])
    goals = {name: table.range(name, greatest.get(name, 10**9)) for name in named}
    task = replace(task, fates=tuple(map(_fate, listed(table.get("fate", [])))), goals=goals)
    if task.fates and task.run.rule.grid.bounded and {*task.fates} <= {"grows", "escapes"}:
        raise NEEDS_ROOM(field="fate", fate=task.fates[0])
    if task.kind != "event":
        return task
    allowed = table.choices("allow", SUDDEN_EVENTS) or ("flip",)
    return replace(task, allowed=allowed, goals={"events": Range(1, 1), **goals})


def _fate(word: object) -> str:
    chinese = str(word).strip().removeprefix("最终")
    named = next((fate for fate, words in FATE_WORDS.items() if chinese in words), word)
    return choice(named, "fate", get_args(Fate))


def _board(table: FieldReader, kind: str) -> Run:
    """The same settings as in the page's address, with a pattern always in the middle."""
    if table.has("run"):
        return _within_bounds(
            table.parsed("run", lambda text: finish(read_run_file(text)).run), kind
        )
    if kind in _ANY_BOARD and table.has("model"):
        model = table.parsed("model", gallery.load).with_parameters(table.settings("parameters"))
        grid = model.own_grid or OPEN
        if table.has("size"):
            side = table.whole("size", model.smallest_side, LARGEST_TASK_SIDE)
            grid = Grid("torus", side, 1 if model.line else side)
        return Run(OwnStart(), model.on(grid), table.whole("seed", 0, None, 1))
    largest, usual = (LARGEST_PREDICTION, 5) if kind == "predict" else (LARGEST_TASK_SIDE, 32)
    side = table.whole("size", 3, largest, default=usual)
    bounded = kind in ("predict", "soup", "code")
    edges = table.choice("edges", ("torus", "walls", *(() if bounded else ("open",))), "torus")
    square = Grid("walls" if edges == "walls" else "torus", side, side)
    pattern = table.parsed("pattern", _pattern) if table.has("pattern") else CorePattern()
    rule = table.parsed("rule", parse_rule, pattern.rule.spelling)
    if rule.grid != OPEN:
        raise GRID_IN_RULE(field="rule")
    if edges != "open" and rule.on(line := replace(square, height=1)).line:
        square = line
        pattern = (
            pattern
            if table.has("pattern") or kind == "build"
            else CorePattern(Blocks.from_cells([(0, 0)]))
        )
    rule, seed = rule.on(OPEN if edges == "open" else square), table.whole("seed", 0, None, 1)
    if table.has("soup"):
        return Run(Soup(real(table.get("soup"), "soup"), Rect.of(square)), rule, seed)
    room = Grid("walls", LARGEST_TASK_SIDE, LARGEST_TASK_SIDE) if edges == "open" else square
    if not fits(shape := centred(pattern.shape, room), room):
        raise DOES_NOT_FIT(field="pattern", side=room.width)
    return Run(CorePattern(shape, rule), rule, seed)


def _within_bounds(run: Run, kind: str) -> Run:
    """A run file can say anything, and most kinds of task can take only some runs."""
    grid, side = run.rule.grid, LARGEST_PREDICTION if kind == "predict" else LARGEST_TASK_SIDE
    if grid.width * grid.height > side * side or (
        kind == "predict" and not 0 < grid.width == grid.height
    ):
        raise DOES_NOT_FIT(field="run", side=side)
    plain = not run.events and not run.first_generation and not run.rule.keeps_state
    if kind not in _ANY_BOARD and not (plain and (grid.bounded or kind != "soup")):
        raise PLAIN_RUN(field="run")
    return run


def _pattern(text: str) -> CorePattern:
    """A name from the library, or the text of a pattern file."""
    drawn = re.search(r"[\n!$.*]|^[Oo]*$", text.strip())
    return read_pattern(text) if drawn else library.load(text)
