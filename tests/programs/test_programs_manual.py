"""The examples of docs/programs.md do what it says."""

import re
from pathlib import Path

from lifelab import read_model, simulate, step
from lifelab.rules.programs.advice import advice_for


def test_the_examples():
    page = (Path(__file__).parents[2] / "docs" / "programs.md").read_text(encoding="utf-8")
    several, textbook, lines = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert step([[1, 0, 0]], 1, read_model(several)).tolist() == [[0, 1, 0]]
    assert read_model(textbook).parameters == {"p": 0.3}
    before, after = simulate(read_model(textbook)).series(1)["1"]
    assert before < after
    assert lines.replace("\n\n\n", "\n\n") == advice_for("tkinter")["lines"]["en"]
