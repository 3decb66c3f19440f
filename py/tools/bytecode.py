"""Compiling Python ahead of time, which takes two thirds off the page's start-up.

Bytecode belongs to one version of Python, so Pyodide itself compiles it, under Node.
"""

import base64
import functools
import json
from pathlib import Path
from typing import Literal

from tools.cache import cached_bytes, digest, entry
from tools.project import JS
from tools.toolchain import node, run

PYODIDE = JS / "node_modules" / "pyodide"
_COMPILER = JS / "tools" / "compile.js"

Form = Literal["bytecode", "bare bytecode", "bare source"]
"""What is bare has lost its docstrings and comments."""


def pyodide_version() -> str:
    node()
    return str(json.loads((PYODIDE / "package.json").read_bytes())["version"])


@functools.cache
def compiler_version() -> str:
    return digest(pyodide_version(), _COMPILER.read_bytes())


def compile_sources(
    sources: dict[str, bytes], form: Form, stdlib: Path | None = None
) -> dict[str, bytes]:
    """Each named source in that form. A compiled `stdlib` starts the compiler sooner."""
    keys = {n: digest(compiler_version(), form, n, s) for n, s in sources.items()}
    missing = [name for name, key in keys.items() if not entry("bytecode", key).exists()]
    compiled: dict[str, str] = {}
    if missing:
        request = {
            "sources": {name: base64.b64encode(sources[name]).decode() for name in missing},
            "form": form,
        }
        command = (node(), _COMPILER, stdlib or PYODIDE / "python_stdlib.zip")
        failure = "The Python sources did not compile."
        compiled = json.loads(run(*command, feed=json.dumps(request).encode(), failure=failure))

    def fetch(name: str) -> bytes:
        return cached_bytes("bytecode", keys[name], lambda: base64.b64decode(compiled[name]))

    return {name: fetch(name) for name in sources}
