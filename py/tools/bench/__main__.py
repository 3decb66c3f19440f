"""Run the suites named on the command line, or all, and print their rows as a Markdown table."""

import contextlib
import functools
import importlib
import os
import pkgutil
import platform
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

from tools.bench import Bench, Row, suites
from tools.bench.row import HEADER
from tools.bytecode import pyodide_version
from tools.chromium import launch_chromium
from tools.harness import build_harness
from tools.project import BuildError, choose, exit_with
from tools.serve import Server, serving
from tools.site import build_site


def _hardware() -> str:
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text() if details.exists() else "")
    processor = model[1] if model else platform.processor() or platform.machine()
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}"


def _when_needed(
    build: Callable[[Path], Path], stack: contextlib.ExitStack
) -> Callable[[], Server]:
    @functools.cache
    def server() -> Server:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        return stack.enter_context(serving(build(folder)))

    return server


def _run_suite(name: str, bench: Bench) -> bool:
    """Print a suite's rows as they come, and tell whether it met every target."""
    met = True
    try:
        for row in importlib.import_module(f"{suites.__name__}.{name}").run(bench):
            print(row, flush=True)
            met &= row.met is None or bool(row.met)
    except BuildError as error:
        print(Row(name, f"not measured: {error}", met=False), flush=True)
        met = False
    finally:
        bench.close()
    return met


def main(names: list[str]) -> bool:
    names = choose(names, [module.name for module in pkgutil.iter_modules(suites.__path__)])
    with contextlib.ExitStack() as stack:
        browser = stack.enter_context(launch_chromium())
        site, harness = (_when_needed(build, stack) for build in (build_site, build_harness))
        print(f"{_hardware()}; Chromium {browser.version}, Pyodide {pyodide_version()}\n\n{HEADER}")
        results = [_run_suite(name, Bench(browser, site, harness)) for name in names]
    return all(results)


if __name__ == "__main__":
    exit_with(main)
