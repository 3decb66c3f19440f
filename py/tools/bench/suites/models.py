"""What the lab costs a model: the forest fire in the page and in trials, against its bare step."""

from __future__ import annotations

import importlib
from collections import deque
from collections.abc import Iterable

import numpy as np

from lifelab.app.commands import board, models
from lifelab.app.rpc.context import Context
from lifelab.app.views.replies import View
from lifelab.engine.memory import CHECKPOINT_BYTES
from lifelab.experiments.design import experiment_from
from lifelab.experiments.study import Row as Trial
from lifelab.library import gallery
from lifelab.rules.model.luck import generator, key_for
from lifelab.rules.model.model import allow
from lifelab.work import finish
from tools.bench import Bench, Question, Row
from tools.bench.soups import in_turns
from tools.bench.suites.page import watch

_TRIALS = 12
# The gallery's fire is out within a few frames, so here a few cells are planted and lit each time.
_FOR_EVER = """
del finished
burn = next_generation

def next_generation(world, rng):
    world.flat[rng.integers(world.size, size=64)] = TREE
    world[0, 0] = BURNING
    return burn(world)
"""
_TIMES_ITSELF = """
import time
from lifelab.rules.model.luck import generator

def rate():
    rng = generator(1)
    world, began = start(SHAPE, rng).astype(np.int32), time.perf_counter()
    for _ in range(2500):
        world = next_generation(world, rng)[0]
    return 2500 / (time.perf_counter() - began)

print(max(rate() for _ in range(3)))
"""


def _endless_fire() -> str:
    return str(gallery.load("forest-fire").code) + _FOR_EVER


def trial_seconds() -> list[float]:
    """Of some trials, and of a bare loop over the model's own functions, on the same forests."""
    fire, rows = gallery.load("forest-fire"), dict[int, list[Trial]]()
    experiment = experiment_from({"rule": fire, "values": [0.6], "trials": _TRIALS})
    names, seeds = fire.program.load(1).names, [experiment.run(n).seed for n in range(_TRIALS)]

    def trials() -> None:
        finish(experiment.perform(deque(range(_TRIALS)), rows.__setitem__))

    def bare() -> None:
        for seed in seeds:
            world = names["start"]((128, 128), generator(key_for(seed, None))).astype(np.int32)
            while not names["finished"](world):
                world = names["next_generation"](world)[0]

    return in_turns(trials, bare)


def heap_growth() -> int:
    module, context = importlib.import_module("pyodide_js")._module, Context()
    allow(source := _endless_fire())
    finish(models.run(context, source))
    idle = module.HEAPU8.length
    while context.session.generation < 100_000:
        finish(board.play(context, View(area=["-64", "-64", "128", "128"])))
    return int(module.HEAPU8.length - idle)


def _in_the_page(bench: Bench) -> Row:
    page = bench.page("speed=max")
    for name in ("Learn", "Python"):
        page.get_by_role("tab", name=name).click()
    page.locator(".cm-content").fill(_endless_fire() + _TIMES_ITSELF)
    page.keyboard.press("Control+Enter")
    bare = float(page.locator(".printed:visible").inner_text())
    page.locator("#dock canvas").wait_for()
    rate = watch(page)[0]
    what = "128² forest fire in the page, with curves and timeline / its bare function"
    measured = f"{rate:,.0f} against {bare:,.0f} generations a second"
    return Row(Question.OTHER_RULES, what, measured, rate / bare, "≥ 0.6×", rate >= 0.6 * bare)


def run(bench: Bench) -> Iterable[Row]:
    yield _in_the_page(bench)
    bench.close()
    trials, bare = bench.python(__name__, "trial_seconds")
    what = "128² forest fire in an experiment / its bare function"
    measured = f"{_TRIALS} trials in {trials:.2f} s against {bare:.2f} s"
    yield Row(Question.OTHER_RULES, what, measured, bare / trials, "≥ 0.8×", bare >= 0.8 * trials)
    bench.close()
    grown = bench.python(__name__, "heap_growth")
    what = "128² forest fire for 100,000 generations: heap growth"
    budget = f"≤ {CHECKPOINT_BYTES >> 20} MB"
    yield Row(Question.MEMORY, what, f"{grown >> 20} MB", None, budget, grown <= CHECKPOINT_BYTES)
