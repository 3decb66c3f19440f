"""Plain globals for what a program keeps in pygame, and other names for those that models use."""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import NamedTuple

from lifelab.rules.programs.kinds import at_the_top

_THE_LABS = {
    *("next_generation", "start", "finished", "picture", "agents"),
    *("SHAPE", "STATES", "RANGES", "GRID"),
}


class Renamed(NamedTuple):
    text: str
    formerly: dict[str, str]
    """What each new name stands for."""

    @property
    def from_pygame(self) -> set[str]:
        """These are global wherever they stand."""
        return {new for new, old in self.formerly.items() if "." in old}


def renamed(text: str, tree: ast.Module) -> Renamed:
    nodes = list(ast.walk(tree))
    pygame = {n.asname or n.name for n in nodes if isinstance(n, ast.alias) and n.name == "pygame"}
    kept_in_it = {
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if getattr(node.value, "id", None) in pygame
    }
    given = {name for node in at_the_top(tree) for name in _given_by(node)}
    given |= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    words = {
        getattr(node, field, "") for node in nodes for field in ("id", "arg", "name", "asname")
    }
    taken, names = words | _THE_LABS | vars(builtins).keys(), dict[str, str]()
    for old in sorted(kept_in_it | (given & _THE_LABS)):
        new = "step" if old == "next_generation" else old.rpartition(".")[2]
        while new in taken:
            new = f"my_{new}"
        taken.add(names.setdefault(old, new))
    wanted = names | dict(_constants_of_sprites(nodes))
    lines = [line.encode() for line in text.split("\n")]  # Columns are counted in bytes.
    for row, first, end, new in sorted(_edits(nodes, lines, wanted), reverse=True):
        lines[row] = lines[row][:first] + new.encode() + lines[row][end:]
    return Renamed(b"\n".join(lines).decode(), {new: old for old, new in names.items()})


def _given_by(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id


def _constants_of_sprites(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """`Cell.size` may size the board, though the class goes with the window."""
    changed = {n.attr for n in nodes if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store}
    for sprite in nodes:
        if isinstance(sprite, ast.ClassDef) and "Sprite" in "".join(map(ast.unparse, sprite.bases)):
            for statement in sprite.body:
                match statement:
                    case ast.Assign([ast.Name(name)], ast.Constant(int() as number)):
                        yield from (
                            () if name in changed else [(f"{sprite.name}.{name}", f"{number}")]
                        )


def _edits(
    nodes: list[ast.AST], lines: list[bytes], names: dict[str, str]
) -> Iterator[tuple[int, int, int, str]]:
    for node in nodes:
        match node:
            case ast.Name(old) | ast.arg(old) | ast.FunctionDef(old) | ast.ClassDef(old):
                olds = [old]
            case ast.Attribute(ast.Name(holder), attribute):
                olds = [f"{holder}.{attribute}"]
            case ast.Global():
                olds = node.names
            case _:
                continue
        for old in names.keys() & olds:
            word = re.compile(rb"\b%b\b" % re.escape(old.encode()))
            if found := word.search(lines[node.lineno - 1], node.col_offset):
                yield node.lineno - 1, *found.span(), names[old]
