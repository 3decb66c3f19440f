"""The examples of docs/programs.md do what it says."""

import pytest

from lifelab import read_model, simulate, step
from lifelab.rules.programs.advice import advice_for
from tools.manual import FOLDERS, pages


@pytest.mark.parametrize("language", FOLDERS)
def test_the_examples(language, tmp_path):
    files = {block.file: block.text for one in pages(language)["programs"] for block in one.blocks}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert step([[1, 0, 0]], 1, read_model(tmp_path / "drift.py")).tolist() == [[0, 1, 0]]
    textbook = read_model(files["pycx_growth.py"])
    assert textbook.parameters == {"p": 0.3}
    before, after = simulate(textbook).series(1)["1"]
    assert before < after
    assert files["outline.py"].replace("\n\n\n", "\n\n") == advice_for("tkinter")["lines"][language]
