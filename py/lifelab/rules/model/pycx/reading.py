"""What a PyCX program's source shows: its parameters, its names for states, and its randomness."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping
from itertools import takewhile
from typing import Any

import numpy as np

from lifelab.rules.model.names import Names, name_of
from lifelab.rules.model.parameters import is_number
from lifelab.rules.model.pycx.canvas import IMAGES
from lifelab.rules.programs.bundles import SIMULATOR, modules_in

_STATE_CODES = range(-1, 16)
_BORDER = 2
_LIMITS = re.compile(r"[\w.]*(axis|[xy]lim)\(")


def without_its_loop(tree: ast.Module) -> ast.Module:
    """A program that has no window runs itself below its functions. The lab does that now."""
    if SIMULATOR in modules_in(tree):
        return tree
    defined = [each for each in tree.body if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    stepping = {"update"}
    while more := {each.name for each in defined if _names_in(each) & stepping} - stepping:
        stepping |= more
    before = [*takewhile(lambda s: s in defined or not _names_in(s) & stepping, tree.body)]
    return ast.Module([each for each in tree.body if each in before or each in defined], [])


def without_its_window(tree: ast.Module) -> ast.Module:
    """As it is to be analysed. It names pylab's randomness, and the functions that may be run."""
    drawing = {*np.random.__all__} & _names_in(tree) - Names(tree).values.keys() | {"random"}
    body, handed_over = list[ast.stmt](), {"observe", "update"}
    for statement in tree.body:
        match statement:
            case ast.ImportFrom("pylab", [ast.alias("*")]):
                body.append(ast.ImportFrom("numpy.random", [*map(ast.alias, sorted(drawing))], 0))
            case ast.Import(names):
                body.append(ast.Import([each for each in names if each.name != SIMULATOR]))
            case ast.Expr() | ast.If(body=[ast.Expr()]) if SIMULATOR in _names_in(statement):
                handed_over |= _names_in(statement) - {SIMULATOR, "initialize"}
            case _:
                body.append(statement)
    body += [ast.Expr(ast.Name(name, ast.Load())) for name in sorted(handed_over)]
    return ast.fix_missing_locations(ast.Module(body, []))


def is_only_drawn(name: str, names: Names) -> bool:
    """Whether that array is filled and shown, and nothing else reads it."""

    def fills_or_shows(use: ast.AST) -> bool:
        match parent := names.parents[use]:
            case ast.Subscript(array, ctx=ast.Store()) | ast.Attribute(array, "fill"):
                return array is use
            case ast.Subscript(array) | ast.Attribute(array, "T"):
                return array is use and fills_or_shows(parent)
            case ast.Call(function):
                return name_of(function) in IMAGES
        return False

    uses = names.uses.get(name, ())
    # In `a[x, y] += 1` a cell is read too.
    adds = (node.target for node in names.nodes if isinstance(node, ast.AugAssign))
    added_to = {name_of(node) for target in adds for node in ast.walk(target)}
    return bool(uses) and all(map(fills_or_shows, uses)) and name not in added_to


class Constants:
    """The numbers that the main file sets at its top level."""

    def __init__(self, main: ast.Module, names: Names, values: Mapping[str, Any]) -> None:
        self._names = names
        at_the_top = (name for each in main.body for name in _assigned_by(each))
        self._values = {name: values[name] for name in at_the_top if is_number(values.get(name))}

    def parameters(self, sides: Collection[int], setters: Collection[str]) -> dict[str, Any]:
        """Those that can be changed while the program runs, and leave nothing out of date."""
        return {
            name: value
            for name, value in self._values.items()
            if len(self._names.values[name]) == 1
            and self._names.uses[name]
            and all(map(self._function_of, self._names.uses[name]))
            and not self._may_size_the_board(name, sides)
            and name not in {"rng", "generation", *setters, *self._codes()}
        }

    def state_names(self, states: range) -> list[str]:
        """Its own, as in `empty, tree, fire = range(3)`, where it has just one for a state."""
        codes = self._codes().items()
        called = ([name for name, code in codes if code == state] for state in states)
        return [n[0] if len(n) == 1 else str(s) for n, s in zip(called, states, strict=True)]

    def only_starts(self, parameter: str, start: str) -> bool:
        """Whether nothing but that function reads this constant, or what this setter sets."""
        setter = self._names.function(parameter)
        globals_set = (
            n.names for n in (setter.body if setter else ()) if isinstance(n, ast.Global)
        )
        read = [name for names in globals_set for name in names] or [parameter]
        uses = (use for name in read for use in self._names.uses[name])
        return {*map(self._function_of, uses)} - {parameter, None} == {start}

    def _may_size_the_board(self, name: str, sides: Collection[int]) -> bool:
        value, uses = self._values[name], self._names.uses[name]
        if any(_LIMITS.match(ast.unparse(self._names.statement_of(use))) for use in uses):
            return True
        like_a_side = type(value) is int and any(abs(value - side) <= _BORDER for side in sides)
        return like_a_side and not all(
            isinstance(self._names.parents[u], ast.Compare) for u in uses
        )

    def _codes(self) -> dict[str, int]:
        return {
            name: value
            for name, value in self._values.items()
            if type(value) is int and value in _STATE_CODES and len(self._names.values[name]) == 1
            if (uses := self._names.uses[name]) and all(map(self._is_used_as_a_code, uses))
        }

    def _is_used_as_a_code(self, use: ast.expr) -> bool:
        match self._names.parents[use]:
            case ast.Compare(ops=[ast.Eq() | ast.NotEq()]) | ast.Assign() | ast.Return():
                return True
            case ast.IfExp(test):
                return use is not test
            case ast.Call(function):
                return name_of(function) in ("full", "fill", "where", "count")
            case ast.keyword("vmin" | "vmax") | ast.List() | ast.Tuple():
                return not isinstance(self._names.parents[self._names.parents[use]], ast.Subscript)
        return False

    def _function_of(self, node: ast.AST) -> str | None:
        """The outermost one whose body it is in."""
        found = None
        while parent := self._names.parents.get(node):
            if isinstance(parent, ast.FunctionDef) and isinstance(node, ast.stmt):
                found = parent.name
            node = parent
        return found


def _assigned_by(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            yield name
        case ast.Assign([ast.Tuple(targets)]):
            yield from (each.id for each in targets if isinstance(each, ast.Name))


def _names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
