"""What kind of program a source is, as far as it shows without being run."""

import ast
import re
from collections.abc import Iterator
from typing import Literal

from lifelab.rules.programs.bundles import SIMULATOR, modules_in, split
from lifelab.rules.programs.pasted import parsed, tidy

Window = Literal["pygame", "tkinter", "FuncAnimation"]
Kind = Literal["model", "script"] | Window

PYCX_FUNCTIONS = ("initialize", "observe", "update")

_DEFINES_A_MODEL = re.compile(rf"^def +next_generation\b|^import {SIMULATOR}", re.MULTILINE)
_SIGNS_OF_A_BOARD = {"imshow", "matshow", "pcolor", "pcolormesh", "agents", "config"}
_WINDOWS: dict[str, Window] = {"pygame": "pygame", "tkinter": "tkinter", "Tkinter": "tkinter"}
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda


def kind_of(source: str) -> Kind:
    """A model, a script, or a program that needs the window which is named."""
    main, files = split(source)
    if not (tree := parsed(main := tidy(main))):  # Running it will name the line.
        return "model" if _DEFINES_A_MODEL.search(main) else "script"
    if is_pycx(tree) and _may_have_a_board(tree):
        return "model"
    if "next_generation" in _names_given(tree):
        return _window_of(list(_sure_to_run(tree))) or "model"
    trees = [tree, *filter(None, (parsed(tidy(text)) for text in files.values()))]
    return _window_of([node for each in trees for node in ast.walk(each)]) or "script"


def is_pycx(tree: ast.Module) -> bool:
    """Whether it is in the form of Sayama's textbook, and no model of the lab's own form."""
    steps = (n for n in at_the_top(tree) if isinstance(n, ast.FunctionDef))
    if any(step.name == "next_generation" and step.args.args for step in steps):
        return False
    given = _names_given(tree)
    if SIMULATOR in modules_in(tree):
        return True
    functions = [n for n in at_the_top(tree) if isinstance(n, ast.FunctionDef)]
    bare = {each.name for each in functions if len(each.args.args) == len(each.args.defaults)}
    windowless = not _window_of(list(ast.walk(tree)))
    return bare >= {*PYCX_FUNCTIONS} and "next_generation" not in given and windowless


def at_the_top(node: ast.AST) -> Iterator[ast.AST]:
    """All that is within no function or class."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES):
            yield from at_the_top(child)


def _may_have_a_board(tree: ast.Module) -> bool:
    """The textbook also has those three functions for equations, with a loop and a plot below."""
    runs_itself = any(_name_of(node) == "update" for node in ast.walk(tree))
    named = set(map(_name_of, ast.walk(tree)))
    return SIMULATOR in modules_in(tree) or not runs_itself or bool(named & _SIGNS_OF_A_BOARD)


def _names_given(tree: ast.Module) -> set[str]:
    """A name that is only imported is not among them: a script may import a model's step."""
    found = {name for n in ast.walk(tree) if isinstance(n, ast.Global) for name in n.names}
    for node in at_the_top(tree):
        if isinstance(node, ast.FunctionDef):
            found.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
    return found


def _sure_to_run(tree: ast.Module) -> Iterator[ast.AST]:
    """A model may keep a window for the desktop in a function, or behind a `try` or an `if`."""
    for statement in tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                yield from _sure_to_run(ast.Module(body, []))
            case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.Expr():
                yield from ast.walk(statement)


def _window_of(nodes: list[ast.AST]) -> Window | None:
    for node in nodes:
        if isinstance(node, ast.Call) and _name_of(node.func) == "FuncAnimation":
            return "FuncAnimation"
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    modules = (module for each in imports for module in modules_in(each))
    return next((_WINDOWS[module] for module in modules if module in _WINDOWS), None)


def _name_of(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)
