"""The manual says the same in both languages, and its examples do what it says."""

import runpy
import sys
import warnings

import matplotlib.pyplot as plt
import numpy as np
import pytest

import lifelab
from lifelab.rules.programs.kinds import kind_of
from tools.manual import FOLDERS, pages

MANUAL = {language: pages(language) for language in FOLDERS}
EXAMPLES = [
    pytest.param(section, block, id=f"{language}-{name}-{block.file}")
    for language in MANUAL
    for name, page in MANUAL[language].items()
    for section in page
    for block in section.blocks
    if block.file.endswith(".py")
]


@pytest.mark.parametrize("name", MANUAL["en"])
def test_both_languages_have_the_same_sections_and_examples(name):
    en, zh = (
        [(one.level, [(block.language, block.file) for block in one.blocks]) for one in page[name]]
        for page in MANUAL.values()
    )
    assert en == zh


@pytest.fixture
def beside_its_files(section, example, tmp_path, monkeypatch):
    files = section.files_of(example)
    for block in example, *files:
        (tmp_path / block.file).write_text(block.text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    board = lifelab.simulate("B3/S23", np.random.default_rng(1).random((64, 64)) < 0.3)
    monkeypatch.setattr(lifelab, "current_run", lambda: board)
    plt.switch_backend("agg")
    warnings.filterwarnings("ignore", ".*non-interactive")
    yield tmp_path / example.file
    plt.close("all")
    for block in files:
        sys.modules.pop(block.file.removesuffix(".py"), None)


@pytest.mark.parametrize(("section", "example"), EXAMPLES)
def test_an_example_runs_and_prints_what_follows_it(section, example, beside_its_files, capsys):
    if kind_of(example.text) == "model":
        run = lifelab.simulate(lifelab.read_model(beside_its_files))
        assert len(run.series(5)["generation"]) > 1
        return
    runpy.run_path(str(beside_its_files), run_name="__main__")
    following = section.blocks[section.blocks.index(example) + 1 :][:1]
    for block in following:
        if block.language == "output":
            assert capsys.readouterr().out == block.text
