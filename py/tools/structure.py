"""Two checks that import-linter cannot make: no circle of files, and no asking a rule its class."""

import ast
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TypeGuard

from tools.project import PY

Modules = dict[str, ast.Module]


def faults(source: Path = PY) -> list[str]:
    files = (file for file in (source / "lifelab").rglob("*.py") if file.parent.name != "models")
    modules = {
        ".".join(file.relative_to(source).with_suffix("").parts): ast.parse(file.read_bytes())
        for file in files
    }
    return [*_circles(modules), *_class_questions(modules)]


def _circles(modules: Modules) -> Iterator[str]:
    """An import counts wherever it stands, also inside a function or for types alone."""
    graph = {name: set(_imports(tree)) & modules.keys() for name, tree in modules.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        yield f"These files import each other: {' <- '.join(error.args[1])}"


def _imports(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names))


def _class_questions(modules: Modules) -> Iterator[str]:
    families = _families(modules)
    for name, tree in modules.items():
        for node in () if name.startswith("lifelab.rules.") else ast.walk(tree):
            if _asks(node, families):
                yield f"{name}:{node.lineno} asks a rule what it is. Ask it what it can do."


def _families(modules: Modules) -> set[str]:
    classes = [n for tree in modules.values() for n in tree.body if isinstance(n, ast.ClassDef)]
    found = {"Rule"}
    while more := {c.name for c in classes if found & {*map(ast.unparse, c.bases)}} - found:
        found |= more
    return found - {"Rule"}


def _asks(node: ast.AST, families: set[str]) -> TypeGuard[ast.expr | ast.pattern]:
    match node:
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, asked]) | ast.MatchClass(asked):
            return not families.isdisjoint(_names(asked))
        case ast.Compare():
            return not families.isdisjoint(_names(node))
        case ast.Subscript(ast.Attribute(attr="spelling")):
            return True
        case ast.Attribute(ast.Attribute(attr="spelling"), "startswith" | "endswith"):
            return True
    return False


def _names(node: ast.AST) -> Iterator[str]:
    return (getattr(each, "id", getattr(each, "attr", "")) for each in ast.walk(node))


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
