"""The linters, the type checkers and the tests. Each returns whether it passed."""

import subprocess

from tools.project import JS, ROOT
from tools.runtime import pyodide_command
from tools.site import build_site
from tools.toolchain import node, pyodide_packages, run_in_development, say

_PORTABLE_TESTS = ["tests/rules", "tests/core", "tests/engine"]
_PYTEST_IN_PYODIDE = """
import sys
sys.path.append(sys.argv[1])
import pytest
from lifelab.app.browser import use_fused_loop
use_fused_loop()
options = ["--capture=sys", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
sys.exit(int(pytest.main(options + sys.argv[2:])))
"""


def _node_tool(script: str, *arguments: str) -> int:
    return subprocess.call([node(), JS / "node_modules" / script, *arguments], cwd=JS)


def lint() -> bool:
    statuses = {
        "ruff check": run_in_development("ruff", "check", "--quiet"),
        "ruff format": run_in_development("ruff", "format", "--check", "--quiet"),
        "mypy": run_in_development("mypy", "--no-error-summary"),
        "eslint": _node_tool("eslint/bin/eslint.js", "--max-warnings=0"),
        "tsc": _node_tool("typescript/bin/tsc"),
        "tsc (no DOM)": _node_tool("typescript/bin/tsc", "--project", "tsconfig.no-dom.json"),
    }
    failed = [name for name, status in statuses.items() if status]
    say(f"Failed: {', '.join(failed)}." if failed else "The linters and type checkers pass.")
    return not failed


def test_on_cpython(arguments: list[str]) -> bool:
    if arguments:
        return run_in_development("pytest", *arguments) == 0
    # Done first, so that pytest's parallel workers do not each do it.
    site = build_site()
    if run_in_development("tools.chromium"):
        return False
    parallel = ["--numprocesses=2", "--dist=worksteal"]
    return run_in_development("pytest", *parallel, LIFELAB_SITE=str(site)) == 0


def test_in_pyodide(arguments: list[str]) -> bool:
    packages = pyodide_packages("pyodide-tests.txt")
    arguments = arguments or [folder for folder in _PORTABLE_TESTS if (ROOT / folder).exists()]
    command = pyodide_command(_PYTEST_IN_PYODIDE, f"mount:{packages}", *arguments)
    return subprocess.call(command, cwd=ROOT) == 0


def test_everything() -> bool:
    results = {"lint": lint(), "CPython": test_on_cpython([]), "Pyodide": test_in_pyodide([])}
    say(", ".join(f"{name}: {'passed' if ok else 'FAILED'}" for name, ok in results.items()))
    return all(results.values())
