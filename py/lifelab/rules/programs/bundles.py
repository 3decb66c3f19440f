"""A program in several files as one text: the main file, then each that it imports under a marker.

So whatever carries or allows one source carries and allows its imports too.
"""

import ast
import re
import sys
from collections.abc import Iterator, Mapping

from lifelab.errors import Problem
from lifelab.rules.programs.pasted import parsed, tidy

SIMULATOR = "pycxsimulator"
"""PyCX's window, which often lies beside a program. The lab takes its place."""

_MARKER = "\n# ======== imported file: {name} ========\n"
_MARKERS = re.compile(_MARKER.format(name=r"([^\s.]+\.py)"))
_MODULE = re.compile(r"[\w-]+\.py")
_LIBRARIES = {*sys.stdlib_module_names, "lifelab", "numpy", "matplotlib", "pylab", "scipy"}

SHADOWS = Problem(
    "shadowing_file",
    "Your file “{name}.py” has the name of the library “{name}”, so “import {name}” could mean "
    "either. Rename the file, for example to “my_{name}.py”.",
    "你的文件“{name}.py”与库“{name}”同名，因此“import {name}”可能指其中任何一个。"
    "请给文件改名，例如“my_{name}.py”。",
)


def bundle(main: str, files: Mapping[str, str]) -> str:
    """With those of the files that it imports, directly or not. A bundle is complete as it is."""
    if is_bundle(main):
        return main
    found, waiting = dict[str, str](), [main]
    while waiting:
        for module in _imported_by(waiting.pop()):
            if (name := f"{module}.py") not in found and name in files:
                check_name(module)
                found[name], within = split(files[name])
                files = {**files, **within} if within else files
                waiting.append(found[name])
    return main + "".join(_MARKER.format(name=name) + found[name] for name in sorted(found))


def split(source: str) -> tuple[str, dict[str, str]]:
    """The main file's text, and the others by their names."""
    main, *rest = _MARKERS.split(source)
    return main, dict(zip(rest[::2], rest[1::2], strict=True))


def is_bundle(source: str) -> bool:
    return bool(_MARKERS.search(source))


def lines_before(source: str) -> dict[str, int]:
    """How many of the bundle's lines lie before each imported file."""
    return {found[1]: source.count("\n", 0, found.end()) for found in _MARKERS.finditer(source)}


def place_of(line: int, source: str) -> tuple[str | None, int]:
    """The imported file that a line of the bundle is in, if any, and its number there."""
    begun = [(before, name) for name, before in lines_before(source).items() if before < line]
    return (max(begun)[1], line - max(begun)[0]) if begun else (None, line)


def check_name(module: str) -> None:
    if module in _LIBRARIES:
        raise SHADOWS(name=module)


def modules_in(tree: ast.AST) -> Iterator[str]:
    """The first word of each import, wherever it stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]


def _imported_by(text: str) -> set[str]:
    """A file that is named, as in `read_model(Path("fire.py"))`, counts as imported."""
    if not (tree := parsed(tidy(text))):
        return set()
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    given = (getattr(call.args[0], "value", None) for call in calls if call.args)
    named = {one[:-3] for one in given if isinstance(one, str) and _MODULE.fullmatch(one)}
    return {*modules_in(tree), *named} - {SIMULATOR}
