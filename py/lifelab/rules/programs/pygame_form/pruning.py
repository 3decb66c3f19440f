"""Taking the drawing out of a function that also changes the world."""

import ast
import re
from collections.abc import Iterator
from copy import copy

from lifelab.rules.programs.pygame_form.effects import Effects, assigned_in

_INPUT = re.compile(r"event|mouse|key|keys|get_pressed|K_\w+|KEYDOWN|MOUSEBUTTONDOWN")
_BLOCKS = ("body", "orelse")


class Pruner:
    """It changes its `Effects`, whose functions are then those that are left."""

    def __init__(self, effects: Effects) -> None:
        self._effects = effects

    def rescue_functions(self) -> None:
        effects = self._effects
        while found := next(self._rescued(), None):
            effects.defined[found.name] = found
            effects.window.remove(found.name)

    def pruned(self, statement: ast.stmt) -> ast.stmt | None:
        """Without what only draws. It may still need the window."""
        effects = self._effects
        if not effects.is_window(statement):
            return statement
        if isinstance(statement, ast.Expr | ast.Assign):
            return statement if effects.changes(statement) - effects.window else None
        if isinstance(statement, ast.If | ast.For | ast.FunctionDef):
            return self._with_blocks_pruned(statement)
        return statement

    def _with_blocks_pruned(self, statement: ast.If | ast.For | ast.FunctionDef) -> ast.stmt | None:
        left = copy(statement)
        blocks = {
            name: [*filter(None, map(self.pruned, getattr(left, name, ())))] for name in _BLOCKS
        }
        if not any(blocks.values()):
            return None
        vars(left).update(blocks, body=blocks["body"] or [ast.Pass()])
        return left

    def _rescued(self) -> Iterator[ast.FunctionDef]:
        effects = self._effects
        for name in sorted(effects.window & effects.defined.keys()):
            left = self.pruned(whole := effects.defined[name])
            if not isinstance(left, ast.FunctionDef) or effects.is_window(left):
                continue
            if effects.changes(left) and not _uses_what_was_dropped(left, whole):
                yield left


def without_input(node: ast.AST) -> Iterator[ast.stmt]:
    """The simple statements within it that do not wait for a key or the mouse."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt):
            continue
        if not hasattr(child, "body"):
            yield child
        elif not _handles_input(child):
            yield from without_input(child)


def _handles_input(statement: ast.stmt) -> bool:
    parts = [getattr(statement, name, None) for name in ("test", "iter")]
    if isinstance(statement, ast.If):
        parts += [each for each in statement.body if isinstance(each, ast.Assign)]
    nodes = (node for part in parts if part for node in ast.walk(part))
    return any(_INPUT.fullmatch(getattr(n, "id", "") or getattr(n, "attr", "")) for n in nodes)


def _uses_what_was_dropped(left: ast.AST, whole: ast.AST) -> bool:
    lost = (assigned_in(whole) - assigned_in(left)).keys()
    loads = (n for n in ast.walk(left) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load))
    return any(each.id in lost - _loop_variables(left) for each in loads)


def _loop_variables(node: ast.AST) -> set[str]:
    loops = (each for each in ast.walk(node) if isinstance(each, ast.For | ast.comprehension))
    return {n.id for loop in loops for n in ast.walk(loop.target) if isinstance(n, ast.Name)}
