"""Runs bgolly, the command of Golly, and reads its answers without the product's RLE code."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lifelab.core.blocks import Blocks
from lifelab.rules.larger.rule import LargerThanLife
from lifelab.rules.rule import Rule
from lifelab.rules.table.rule import RuleTable
from tools.project import BuildError

_TAGS = [".", *(prefix + chr(65 + i) for prefix in ("", *"pqrstuvwxy") for i in range(24))]
_STATES = {tag: state for state, tag in enumerate(_TAGS)} | {"b": 0, "o": 1}


class Answer(NamedTuple):
    spelling: str
    cells: Blocks


def patterns_folder() -> Path:
    folder = Path(os.environ.get("LIFELAB_GOLLY_PATTERNS", "/usr/share/golly/Patterns"))
    if not folder.is_dir():
        raise BuildError("Set LIFELAB_GOLLY_PATTERNS to the Patterns folder of Golly.")
    return folder


def rules_folder() -> Path:
    return patterns_folder().parent / "Rules"


def algorithm_for(rule: Rule, hashing: bool = False) -> tuple[str, ...]:
    """bgolly's options for it."""
    if isinstance(rule, RuleTable):
        return "-a", "RuleLoader", "-s", f"{rules_folder()}{os.sep}"
    if isinstance(rule, LargerThanLife):
        return "-a", "Larger than Life"
    return "-a", "Generations" if rule.states > 2 else "HashLife" if hashing else "QuickLife"


def find_bgolly() -> Path:
    if found := shutil.which(os.environ.get("LIFELAB_BGOLLY", "bgolly")):
        return Path(found)
    raise BuildError(
        "bgolly was not found. Install Golly (on Debian: apt-get install golly) and put "
        "bgolly on PATH, or set LIFELAB_BGOLLY to it."
    )


def bgolly(*arguments: object) -> str:
    """What it prints."""
    command = [str(argument) for argument in (find_bgolly(), *arguments)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        complaint = (done.stderr or done.stdout).strip().rpartition("\n")[2]
        raise BuildError(f"{' '.join(command)}: {complaint}")
    return done.stdout


def run_cells(cells: Blocks, spelling: str, rule: Rule, generations: int) -> Answer:
    with TemporaryDirectory() as folder:
        start = Path(folder, "start.rle")
        start.write_text(_rle(cells, spelling, rule.states))
        if isinstance(rule, RuleTable):
            Path(folder, f"{rule.spelling}.rule").write_text(rule.text)
        return run_file(start, rule, generations)


def run_file(start: Path, rule: Rule, generations: int) -> Answer:
    """bgolly's RLE does not say where it lies, so a second run asks for the bounding box."""
    algorithm = algorithm_for(rule)
    if start.with_name(f"{rule.spelling}.rule".replace("/", "")).exists():
        algorithm = (*algorithm[:-1], f"{start.parent}{os.sep}")
    step = generations if rule.grid.edges == "open" else 1
    with TemporaryDirectory() as folder:
        end, script = Path(folder, "end.rle"), Path(folder, "script")
        script.write_text(f"step {step}\n" * (generations // step) + "edges\n")
        printed = bgolly(*algorithm, "--exec", script, start)
        # -m names a generation, and a file may begin at any.
        last = re.findall(r"^([\d,]+): ", printed, re.MULTILINE)[-1].replace(",", "")
        bgolly(*algorithm, "-q", "-q", "-m", last, "-o", end, start)
        header, body = end.read_text().split("\n", 1)
    left, top = printed.split("Bounding box")[1].replace(",", "").split()[:2]
    return Answer(header.split("rule = ")[1], _cells(body, int(left), int(top)))


def _rle(cells: Blocks, spelling: str, states: int) -> str:
    assert cells.bounds
    x, y, width, height = cells.bounds
    tags = _TAGS if states > 2 else ["b", "o"]
    rows = ("".join(tags[state] for state in row) for row in cells.to_array(cells.bounds).tolist())
    header = f"#CXRLE Pos={x},{y}\nx = {width}, y = {height}, rule = {spelling}\n"
    return header + "$\n".join(rows) + "!\n"


def _cells(body: str, left: int, y: int) -> Blocks:
    places: list[tuple[int, int]] = []
    states: list[int] = []
    x = left
    for digits, tag in re.findall(r"(\d*)([p-y]?[A-X]|[.bo$])", body):
        count = int(digits or 1)
        if tag == "$":
            x, y = left, y + count
            continue
        if state := _STATES[tag]:
            places += [(x + i, y) for i in range(count)]
            states += [state] * count
        x += count
    return Blocks.from_cells(places, states)
