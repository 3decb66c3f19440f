"""`python build.py lint` holds the package's imports to their order."""

import shutil

import pytest

from tools.checks import import_order
from tools.project import PY
from tools.structure import faults


def test_an_import_against_the_order_fails(tmp_path, capfd):
    package = tmp_path / "lifelab"
    shutil.copytree(PY / "lifelab", package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "analysis/stray.py").write_text("def late():\n    import lifelab.runs.run\n")
    (package / "analysis/census/stray.py").write_text("import lifelab.analysis.fate.outcome\n")
    assert import_order(tmp_path)
    said = capfd.readouterr().out
    assert "lifelab.analysis.stray -> lifelab.runs.run" in said
    assert "lifelab.analysis.census.stray -> lifelab.analysis.fate.outcome" in said


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("isinstance(rule, Model)", "stray:1 asks a rule what it is"),
        ("isinstance(rule, (int, model.Model))", "stray:1 asks"),
        ("type(rule) is Elementary", "stray:1 asks"),
        ("match rule:\n    case RuleTable(): pass", "stray:2 asks"),
        ("rule.spelling[0] == 'W'", "stray:1 asks"),
        ("def late():\n    from lifelab.runs import other", "import each other"),
    ],
)
def test_asking_a_rule_its_class_fails_and_so_does_a_circle_of_files(tmp_path, code, said):
    package = tmp_path / "lifelab"
    shutil.copytree(PY / "lifelab/rules", package / "rules", ignore=shutil.ignore_patterns("*.pyc"))
    (package / "runs").mkdir()
    (package / "runs/other.py").write_text("import lifelab.runs.stray\nisinstance(1, Rule)")
    assert not faults(tmp_path)
    (package / "runs/stray.py").write_text(code)
    (fault,) = faults(tmp_path)
    assert said in fault
