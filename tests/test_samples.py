"""Every frozen sample is opened by some test."""

import ast
from pathlib import Path

TESTS = Path(__file__).parent


def texts_that_tests_reach(sources):
    """The strings in tests, and in the constants and helpers that those use."""
    tests, defined = [], {}
    for statement in (one for source in sources for one in ast.parse(source).body):
        targets = [getattr(one, "id", "") for one in getattr(statement, "targets", [])]
        for name in targets or [getattr(statement, "name", "")]:
            if name.startswith("test_"):
                tests.append(statement)
            else:
                defined.setdefault(name, []).append(statement)
    texts = set()
    while tests:
        for node in ast.walk(tests.pop()):
            if isinstance(node, ast.Constant):
                texts.add(node.value)
            elif isinstance(node, ast.Name):
                tests += defined.pop(node.id, [])
    return texts


def test_no_frozen_sample_lies_unopened():
    sources = [file.read_text(encoding="utf-8") for file in TESTS.rglob("*.py")]
    samples = {file.name for file in (TESTS / "samples").iterdir() if file.name[0] != "."}
    assert samples
    assert samples - texts_that_tests_reach(sources) == set()


def test_a_sample_that_only_a_leftover_names_is_not_reached():
    source = "A = 'used'\nB = 'left over'\ndef read(): return A\ndef test_it(): read()"
    assert texts_that_tests_reach([source]) == {"used"}
