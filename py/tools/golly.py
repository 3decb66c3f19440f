"""Compares Life Lab with bgolly, cell for cell. docs/developers/golly.md has the method.

python -m tools.golly soups [--each N]    every rule family on every grid
python -m tools.golly patterns            the files that come with Golly
python -m tools.golly families            those of its files that need a table or Larger than Life
python -m tools.golly record              bgolly's answers, for the tests
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from lifelab.core.pattern import CorePattern
from lifelab.core.quadtree import Quadtree
from lifelab.engine.create import create_world
from lifelab.engine.hashlife.hashlife import HashLife
from lifelab.errors import LifeError
from lifelab.formats.intake.tables import look_in
from lifelab.formats.intake.unpack import SEVERAL_PATTERNS
from lifelab.formats.read import read_pattern, reading
from lifelab.rules.lifelike.rule import LifeLike
from lifelab.rules.parse import parse_rule
from lifelab.rules.table.rule import RuleTable
from lifelab.work import finish
from tools.golly_cases import Case, cases, digest, other_cases, our_results
from tools.golly_runner import (
    Answer,
    algorithm_for,
    bgolly,
    find_bgolly,
    patterns_folder,
    rules_folder,
    run_cells,
    run_file,
)
from tools.project import ROOT, BuildError

RECORDING = ROOT / "tests" / "engine" / "golly_recorded.json"

_FOLDERS = ("Life", "Life-Like", "Non-Totalistic", "Generations", "HashLife")
_PATTERN_GENERATIONS = 277
_FEW_GENERATIONS, _MORE_GENERATIONS, _CHEAP_POPULATION = 12, 100, 20_000
_LONG_RUNS = (Case("B3/S23", 1, 1001), Case("B36/S23", 2, 1500), Case("B3/S23:T64,64", 3, 2000))

Verdict = tuple[str, str]
"""The heading to count it under, and what was wrong, if anything."""


def _answer(case: Case) -> Answer:
    if not case.same_as:
        return run_cells(case.start, case.rule, case.parsed, case.generations)
    return run_cells(case.start, case.same_as, parse_rule(case.same_as), case.generations)


def compare_soups(each: int) -> Iterator[Verdict]:
    soups = [(family, case) for family, _, case in cases(each, longest=150)]
    for family, case in (*soups, *other_cases(each, longest=40)):
        answer = _answer(case)
        spelling = str(parse_rule(case.same_as) if case.same_as else case.parsed)
        faults = [name for name, cells in our_results(case) if cells != answer.cells]
        if spelling != answer.spelling:
            faults.append(f"written {spelling}, not {answer.spelling}")
        yield family, f"{case}: {', '.join(faults)}" if faults else ""


def compare_patterns() -> Iterator[Verdict]:
    find_bgolly()  # Its absence is no fault of any one file.
    for folder in _FOLDERS:
        for file in sorted((patterns_folder() / folder).rglob("*.*")):
            if file.suffix in (".zip", ".lua", ".py"):  # bgolly opens none of these
                continue
            try:
                pattern = read_pattern(file.read_bytes())
            except LifeError as error:
                print(f"Not compared: {file.name}: {error}")
                continue
            compare = _compare_tree if isinstance(pattern.shape, Quadtree) else _compare_cells
            try:
                faults = list(compare(file, pattern, _PATTERN_GENERATIONS))
            except BuildError as error:
                print(f"Not compared: {file.name}: {error}")
                continue
            yield folder, f"{file.name}: {', '.join(faults)}" if faults else ""


def compare_families() -> Iterator[Verdict]:
    """Also counts how many of all Golly's files open."""
    find_bgolly()
    look_in(rules_folder())
    files, opened = sorted(path for path in patterns_folder().rglob("*") if path.is_file()), 0
    for file in files:
        try:
            pattern = _read(file)
        except LifeError as error:
            print(f"Does not open: {file.name}: {error}")
            continue
        opened += 1
        if type(pattern.rule) is LifeLike or file.suffix == ".zip":
            continue
        cheap = pattern.population < _CHEAP_POPULATION and pattern.rule.states < 100
        compare = _compare_tree if isinstance(pattern.shape, Quadtree) else _compare_cells
        faults = list(compare(file, pattern, _MORE_GENERATIONS if cheap else _FEW_GENERATIONS))
        yield type(pattern.rule).__name__, f"{file.name}: {', '.join(faults)}" if faults else ""
    print(f"{opened} of the {len(files)} files open.")


def _read(file: Path) -> CorePattern:
    """Of a zip with several patterns, the first."""
    try:
        return read_pattern(file.read_bytes())
    except LifeError as error:
        if error.problem is not SEVERAL_PATTERNS:
            raise
        return finish(reading(file.read_bytes(), cast(list[str], error.arguments["members"])[0]))


def _compare_cells(file: Path, pattern: CorePattern, generations: int) -> Iterator[str]:
    rule, generation = pattern.rule, pattern.generation
    expected = run_file(file, rule, generations).cells
    others = (
        [HashLife(rule, generation)]
        if isinstance(rule, LifeLike) and rule.grid.edges == "open"
        else []
    )
    for world in (create_world(rule, generation=generation), *others):
        world.write(pattern.shape)
        finish(world.advance(generations, full_speed=False))
        if world.shape().blocks() != expected:
            yield type(world).__name__


def _compare_tree(file: Path, pattern: CorePattern, generations: int) -> Iterator[str]:
    """A macrocell file may be too vast to list, so bgolly answers with another."""
    last = pattern.generation + generations
    with TemporaryDirectory() as folder:
        end = Path(folder, "end.mc")
        bgolly(*algorithm_for(pattern.rule, hashing=True), "-q", "-q", "-m", last, "-o", end, file)
        expected = create_world(pattern.rule, read_pattern(end.read_bytes()).shape)
    assert isinstance(pattern.rule, LifeLike | RuleTable)
    world = HashLife(pattern.rule, pattern.generation)
    world.write(pattern.shape)
    finish(world.advance(generations))
    if not world.same_cells(expected):
        yield "HashLife"


def record() -> None:
    lines = []
    others = (case for _, case in other_cases(1, longest=20))
    for case in (*(case for _, _, case in cases(1, longest=50)), *_LONG_RUNS, *others):
        spelling, cells = _answer(case)
        found = {"spelling": spelling, "population": cells.population, "digest": digest(cells)}
        lines.append(json.dumps({k: v for k, v in (case._asdict() | found).items() if v != ""}))
    RECORDING.write_text("[\n" + ",\n".join(lines) + "\n]\n", newline="\n")


def _report(verdicts: Iterator[Verdict]) -> int:
    counted, wrong = Counter[str](), Counter[str]()
    for heading, fault in verdicts:
        counted[heading] += 1
        if fault:
            wrong[heading] += 1
            print(fault, flush=True)
    for heading, count in counted.items():
        print(f"{heading}: {count}, of which {wrong[heading]} differ")
    return 1 if wrong else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.golly")
    parser.add_argument("command", choices=("soups", "patterns", "families", "record"))
    parser.add_argument("--each", type=int, default=10, help="soups for each family and grid")
    options = parser.parse_args()
    if options.command == "record":
        record()
        return 0
    if options.command == "soups":
        return _report(compare_soups(options.each))
    return _report(compare_patterns() if options.command == "patterns" else compare_families())


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BuildError as error:
        sys.exit(str(error))
