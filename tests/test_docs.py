"""The manual's links lead somewhere, and its examples do what it says."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from lifelab import history, model, read_model, simulate
from tools.manual import sections_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def lifelab(*arguments, given):
    command = [sys.executable, "-m", "lifelab", *arguments]
    options = {"cwd": ROOT / "py", "capture_output": True, "text": True, "check": True}
    return subprocess.run(command, input=given, **options).stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for path, anchor in links:
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            sections = sections_of(target.read_text(encoding="utf-8"))
            assert anchor in [section.anchor for section in sections], path


def test_the_readme_lists_every_page():
    """But for those of the manual, which has contents of its own."""
    readme = PAGES[0].read_text(encoding="utf-8")
    others = [page for page in PAGES[1:] if not (ROOT / "docs" / "zh" / page.name).exists()]
    assert not [page for page in others if page.relative_to(ROOT).as_posix() not in readme]


def test_the_model_example():
    (example,) = blocks(ROOT / "docs" / "models.md", "python sir.py")
    worlds = [
        history([[0, 0, 1, 0, 0]], 9, rule, seed=1)
        for rule in (read_model(example), model("epidemic"))
    ]
    assert worlds[0].tolist() == worlds[1].tolist()


def test_the_example_of_layers_and_agents():
    (example,) = blocks(ROOT / "docs" / "models.md", "python grazing.py")
    series = simulate(read_model(example)).series(12)
    assert [series[name][-1] for name in ("sheep", "eaten", "bare")] == [5, 5 * 12, 5 * 10]


def test_the_command_examples():
    examples = [block for page in PAGES for block in blocks(page, "console")]
    assert examples
    for example in examples:
        line, printed = example.split("\n", 1)
        prompt, echo, given, pipe, program, *arguments = shlex.split(line)
        assert (prompt, echo, pipe, program) == ("$", "echo", "|", "lifelab")
        assert lifelab(*arguments, given=given) == printed


def test_the_run_file_example():
    (example,) = blocks(ROOT / "docs" / "lab.md", "json meteor.json")
    result = json.loads(lifelab("run", "-", "--json", given=example))
    assert (result["generation"], result["rule"]) == (200, "B3/S23:T64,64")


def test_the_tutorials_two_ways_agree_and_find_herd_immunity():
    (lines,), (whole,) = (
        blocks(ROOT / "docs" / "tutorial.md", name) for name in ("python", "python vaccination.py")
    )
    gallery = (ROOT / "py/lifelab/library/models/epidemic.py").read_text(encoding="utf-8")
    edited = re.sub(r"def start.*\n.*\n", lines, gallery)
    for share, least, most in (0.4, 0.9, 1), (0.6, 0, 0.25):
        one, other = (
            simulate(read_model(source), parameters={"vaccinated": share}).series(600)["cases"][-1]
            for source in (edited, whole)
        )
        assert one == other
        assert least < one / (128**2 * (1 - share)) < most
