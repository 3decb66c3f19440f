"""Larger than Life and rule tables: a jump in the visible page, against the same in bgolly."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from lifelab import library
from lifelab.core.pattern import CorePattern
from lifelab.engine.create import create_world
from lifelab.formats.intake.tables import look_in
from lifelab.formats.read import read_pattern
from lifelab.formats.write import to_rle
from lifelab.rules.grid import Grid
from lifelab.rules.parse import parse_rule
from lifelab.work import finish
from tools.bench import Bench, Question, Row
from tools.bench.soups import best_seconds, in_turns, soup
from tools.golly_runner import algorithm_for, bgolly, patterns_folder, rules_folder

_ROUNDS = 3
_DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const name in files) dataTransfer.items.add(new File([files[name]], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
_GO = """(box, last) => new Promise((resolve) => {
  const output = document.querySelector("output[name=generation]"), began = performance.now();
  const look = () => output.dataset.value === last && resolve((performance.now() - began) / 1000);
  new MutationObserver(look).observe(output, { attributes: true });
  box.value = last;
  box.form.requestSubmit();
})"""


def _in_the_page(bench: Bench, files: list[Path], cells: int, last: int) -> tuple[float, str]:
    """The seconds from Go until the page shows that generation, and its population."""
    page = bench.page("size=3")
    page.evaluate(_DROP, {file.name: file.read_text() for file in files})
    population = page.locator("output[name=population]")
    population.and_(page.locator(f"[data-value='{cells}']")).wait_for()
    page.get_by_role("tab", name="Board").click()
    page.wait_for_timeout(2000)  # for the browser to finish optimising Python's WebAssembly
    seconds = page.get_by_label("Go to generation").evaluate(_GO, str(last))
    found = seconds, str(population.get_attribute("data-value"))
    bench.close()
    return found


def _against_golly(bench: Bench, what: str, files: list[Path], last: int, most: int) -> Row:
    pattern = read_pattern(files[0].read_bytes())

    def golly(until: int, *options: str) -> str:
        return bgolly(*algorithm_for(pattern.rule), "-m", until, "-i", last, *options, files[0])

    ours, theirs = [], []
    for _ in range(_ROUNDS):
        ours.append(_in_the_page(bench, files, pattern.population, last))
        theirs.append(best_seconds(lambda: golly(last, "-q", "-q"), 1))
    native = min(theirs) - best_seconds(lambda: golly(0, "-q", "-q"), 3)
    seconds, population = min(ours)
    if population != golly(last).split()[-1].replace(",", ""):
        raise RuntimeError(f"bgolly ends {what} with another population.")
    what, ratio = f"{what} to generation {last:,}, time / bgolly's", seconds / native
    measured = f"{seconds:.2f} s against {native:.2f} s"
    return Row(Question.OTHER_RULES, what, measured, ratio, f"≤ {most}×", ratio <= most)


def seconds_with_room() -> list[float]:
    clock = library.load("wire-clock")
    grids = Grid("torus", 100, 100), Grid("torus", 1000, 1000)
    small, large = (create_world(clock.rule.on(grid), clock.shape) for grid in grids)
    return in_turns(lambda: finish(small.advance(499)), lambda: finish(large.advance(499)))


def run(bench: Bench) -> Iterable[Row]:
    with tempfile.TemporaryDirectory() as folder:
        file, bosco = Path(folder, "bosco.rle"), parse_rule("Bosco").on(Grid("torus", 512, 512))
        file.write_text(to_rle(CorePattern(soup(512), bosco)), encoding="utf-8")
        yield _against_golly(bench, "Bosco's rule, a 512² soup on a torus,", [file], 2000, 1)
    look_in(rules_folder())
    loops = [patterns_folder() / "Loops/Langtons-Loops.rle", rules_folder() / "Langtons-Loops.rule"]
    yield _against_golly(bench, "Langton's loops", loops, 5000, 3)
    primes = patterns_folder() / "WireWorld/primes.mc"
    yield _against_golly(bench, "the WireWorld prime computer", [primes], 10_000, 3)

    small, large = bench.python(__name__, "seconds_with_room")
    what = "a WireWorld clock on a 1000² torus, time / that on 100²"
    measured = f"{1000 * large:.0f} ms against {1000 * small:.0f} ms"
    yield Row(Question.OTHER_RULES, what, measured, large / small, "≤ 1.1×", large <= 1.1 * small)
