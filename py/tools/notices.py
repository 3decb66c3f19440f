"""The licence notices of everything in the site, gathered into one text file."""

import json
from collections.abc import Iterable

from tools.project import JS, PY, ROOT, BuildError, read_tree
from tools.toolchain import pyodide_packages


def _section(title: str, text: bytes) -> str:
    body = text.decode(errors="replace").replace("\r\n", "\n").strip()
    return f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{body}\n\n"


def _npm_section(package: str) -> str:
    folder = JS / "node_modules" / package
    version = json.loads((folder / "package.json").read_bytes())["version"]
    files = sorted(p for p in folder.iterdir() if p.name.lower().startswith(("licen", "copying")))
    if not files:
        raise BuildError(f"The npm package {package} is bundled, but has no licence file.")
    return _section(f"{package} {version}", b"\n".join(path.read_bytes() for path in files))


def notices(npm_packages: Iterable[str]) -> bytes:
    # Pyodide's npm package carries no notices, neither its own nor of what it is built from.
    runtime = read_tree(PY / "tools" / "licences")
    (numpy,) = pyodide_packages("pyodide.txt").glob("numpy-*.dist-info")
    sections = [
        _section("Life Lab", (ROOT / "LICENSE").read_bytes()),
        *(_section(name.removesuffix(".txt"), text) for name, text in runtime.items()),
        *(_section(*item) for item in read_tree(numpy / "licenses", f"{numpy.stem}: ").items()),
        *(_npm_section(name) for name in sorted(set(npm_packages) - {"pyodide"})),
    ]
    return "".join(sections).encode()
