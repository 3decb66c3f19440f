"""What kind of program a source is, as far as it shows without being run."""

import ast
import re
from collections.abc import Iterator
from typing import Literal

from lifelab.rules.model.names import name_of
from lifelab.rules.programs.bundles import SIMULATOR, modules_in, split
from lifelab.rules.programs.pasted import parsed, tidy

Window = Literal["pygame", "tkinter", "FuncAnimation"]
Kind = Literal["model", "script"] | Window

PYCX_FUNCTIONS = ("initialize", "observe", "update")

_STEP = "next_generation"
_DEFINES_A_MODEL = re.compile(rf"^def +next_generation\b|^import {SIMULATOR}", re.MULTILINE)
_SIGNS_OF_A_BOARD = {"imshow", "matshow", "pcolor", "pcolormesh", "agents"}
_WINDOWS: dict[str, Window] = {"pygame": "pygame", "tkinter": "tkinter", "Tkinter": "tkinter"}
_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda


def kind_of(source: str) -> Kind:
    """A model, a script, or a program that needs the window which is named."""
    main, files = split(source)
    if not (tree := parsed(main := tidy(main))):  # Running it will name the line.
        return "model" if _DEFINES_A_MODEL.search(main) else "script"
    if is_pycx(tree) and _may_have_a_board(tree):
        return "model"
    if _has_a_step(tree) or (_imports_a_step(tree) and not _uses_the_step(tree)):
        return _window_of(list(_sure_to_run(tree))) or "model"
    trees = [tree, *filter(None, (parsed(tidy(text)) for text in files.values()))]
    return _window_of([node for each in trees for node in _unless_optional(each)]) or "script"


def window_instead_of_a_step(source: str) -> Window | None:
    """What cannot be a model on the desktop either, where a window may be at hand."""
    tree = parsed(tidy(split(source)[0]))
    if not tree or _has_a_step(tree) or _imports_a_step(tree) or is_pycx(tree):
        return None
    return _window_of(list(ast.walk(tree)))


def is_pycx(tree: ast.Module) -> bool:
    """Whether it is in the form of Sayama's textbook, and no model of the lab's own form."""
    if SIMULATOR in modules_in(tree):
        imports = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
        return not _has_a_step(tree) or SIMULATOR in modules_in(ast.Module([*imports], []))
    functions = [n for n in at_the_top(tree) if isinstance(n, ast.FunctionDef)]
    bare = {each.name for each in functions if len(each.args.args) == len(each.args.defaults)}
    windowless = _window_of(list(ast.walk(tree))) in (None, "FuncAnimation")
    return (
        bare >= {*PYCX_FUNCTIONS}
        and windowless
        and not _has_a_step(tree)
        and not _imports_a_step(tree)
    )


def at_the_top(node: ast.AST) -> Iterator[ast.AST]:
    """All that is within no function or class."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, _SCOPES):
            yield from at_the_top(child)


def _may_have_a_board(tree: ast.Module) -> bool:
    """The textbook also has those three functions for equations, with a loop and a plot below."""
    runs_itself = any(name_of(node) == "update" for node in ast.walk(tree))
    named = set(map(name_of, ast.walk(tree)))
    return SIMULATOR in modules_in(tree) or not runs_itself or bool(named & _SIGNS_OF_A_BOARD)


def _has_a_step(tree: ast.Module) -> bool:
    """One that is imported does not count: a script may import a model's step, and use it."""
    for node in at_the_top(tree):
        match node:
            case ast.FunctionDef(name) if name == _STEP and _could_be_a_step(node, tree):
                return True
            case ast.Name(name, ast.Store()) if name == _STEP and not _is_an_array(name, tree):
                return True
    return False


def _could_be_a_step(function: ast.FunctionDef, tree: ast.Module) -> bool:
    """Scripts use the name too, for one that changes a global or needs the board's size."""
    given = function.args
    if not (given.args or given.posonlyargs or given.vararg or function.decorator_list):
        return any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
    required = {each.arg for each in given.args[1 : len(given.args) - len(given.defaults)]}
    others = [n.args for n in at_the_top(tree) if isinstance(n, ast.FunctionDef)]
    shared = {each.arg for a in others for each in a.args[len(a.args) - len(a.defaults) :]}
    shared |= {each.arg for a in others for each in a.kwonlyargs}
    return not _uses_the_step(tree) or required <= {"rng", "generation", *shared}


def _uses_the_step(tree: ast.Module) -> bool:
    return any(name_of(node) == _STEP for node in ast.walk(tree))


def _is_an_array(name: str, tree: ast.Module) -> bool:
    return any(isinstance(n, ast.Subscript) and name_of(n.value) == name for n in ast.walk(tree))


def _imports_a_step(tree: ast.Module) -> bool:
    aliases = (node for node in at_the_top(tree) if isinstance(node, ast.alias))
    return any((each.asname or each.name) == _STEP for each in aliases)


def _sure_to_run(tree: ast.Module) -> Iterator[ast.AST]:
    """A model may keep a window for the desktop in a function, or behind a `try` or an `if`."""
    for statement in tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), body):
                yield from _sure_to_run(ast.Module(body, []))
            case ast.Import() | ast.ImportFrom() | ast.Assign() | ast.Expr():
                yield from ast.walk(statement)


def _unless_optional(node: ast.AST) -> Iterator[ast.AST]:
    """Without the imports that it only tries."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.Try) and isinstance(child, ast.Import | ast.ImportFrom)):
            yield child
            yield from _unless_optional(child)


def _window_of(nodes: list[ast.AST]) -> Window | None:
    for node in nodes:
        if isinstance(node, ast.Call) and name_of(node.func) == "FuncAnimation":
            return "FuncAnimation"
    imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
    modules = (module for each in imports for module in modules_in(each))
    return next((_WINDOWS[module] for module in modules if module in _WINDOWS), None)
