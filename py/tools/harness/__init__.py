"""A bare page on the product's runtime, through which the benchmark and tests run any Python.

It has one command that the product lacks, `harness.run`, and it can import `tools`.
"""

from pathlib import Path

from tools.project import JS, PY, read_tree
from tools.site import build_site

_HERE = Path(__file__).parent


def build_harness(out: Path, extra_python: dict[str, bytes] | None = None) -> Path:
    tools = read_tree(PY / "tools", "tools/")
    command = {"lifelab/app/commands/harness.py": (_HERE / "command.py").read_bytes()}
    entry = JS / "tools" / "harness.js"
    files = tools | command | (extra_python or {})
    return build_site(out, template=_HERE / "index.html", entry=entry, extra_python=files)
