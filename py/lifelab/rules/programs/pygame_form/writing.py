"""The model's text: the student's own lines with their comments, and two short functions."""

import ast
import re
from collections.abc import Collection, Iterable
from copy import copy
from itertools import takewhile
from textwrap import dedent, indent
from typing import NamedTuple

from lifelab.errors import Phrase
from lifelab.rules.programs.pasted import parsed, tidy
from lifelab.rules.programs.pygame_form.effects import Effects, is_for_the_window
from lifelab.rules.programs.pygame_form.parts import Parts, UnclearError, parts_of
from lifelab.rules.programs.pygame_form.renaming import renamed

_MODEL = '''{top}


def start():
    """{begins}"""
    global {globals}
{start}
    return np.array({array}, {kind})


def next_generation({cells}):
    """{steps}"""
    for {row}, {values} in zip({array}, {cells}.tolist()):
        {row}[:] = {values}
    {step}()
    return {array}


SHAPE = start().shape
'''
_WORDS = {
    "en": {
        "begins": "What the program did before its loop.",
        "steps": "The board goes into the program's array first, with whatever was drawn on it.",
    },
    "zh": {
        "begins": "原程序在主循环之前所做的事。",
        "steps": "先把棋盘（连同画上去的细胞）写入原程序的数组。",
    },
}
_INDENT = "    "


class Conversion(NamedTuple):
    model: Phrase
    """Its text, with the lab's own comments in each language."""
    step: str
    array: str
    """As the program calls them."""


def convert(text: str) -> Conversion | None:
    """None unless the program is plainly of the form."""
    if not (tree := parsed(text := tidy(text))):
        return None
    plain = renamed(text, tree)
    if not (tree := parsed(plain.text)):
        return None
    try:
        parts = parts_of(tree, Effects(tree, plain.from_pygame))
    except (UnclearError, RecursionError):
        return None
    en, zh = (_model(parts, plain.text, plain.from_pygame, _WORDS[each]) for each in ("en", "zh"))
    step, array = (plain.formerly.get(name, name) for name in (parts.step, parts.array))
    return Conversion({"en": en, "zh": zh}, step, array)


def _model(parts: Parts, text: str, always_global: Collection[str], words: dict[str, str]) -> str:
    lines = text.split("\n")
    heading = list(takewhile(_is_no_code, lines))
    top = ["\n".join(heading)]
    lines[: len(heading)] = ["..."] * len(heading)  # So that it is not taken a second time.
    for statement in parts.top:
        if left := _without_the_window(statement):
            top.append(_written(_declaring(left, always_global), lines))
    if not any(re.search(r"\bnumpy as np\b", ast.unparse(each)) for each in parts.top):
        top.insert(1 + bool(parts.top and isinstance(parts.top[0], ast.Expr)), "import numpy as np")
    margin = "\t" if "\n\t" in text else _INDENT
    start = (_written(_unannotated(each), lines, margin) for each in parts.start)
    own = {name: f"{name}_" if name == parts.array else name for name in ("cells", "row", "values")}
    return _MODEL.replace(_INDENT, margin).format(
        top=re.sub(r"\n{4,}", "\n\n\n", "\n".join(top)).strip(),
        globals=", ".join(_given_in(parts.start) or [parts.array]),
        start="\n".join(start).lstrip("\n"),
        kind="int" if parts.whole else "float",
        array=parts.array,
        step=parts.step,
        **own,
        **words,
    )


def _written(statement: ast.stmt, lines: list[str], margin: str = "") -> str:
    """Its own lines and the comments above them, unless those would now mean something else."""
    plain = indent(ast.unparse(statement), margin)
    if not getattr(statement, "end_lineno", None):
        return plain
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())]) - 1
    above = first
    while above and _is_no_code(lines[above - 1]):
        above -= 1
    comments = "".join(indent(line.strip(), margin) + "\n" for line in lines[above:first])
    own = indent(dedent("\n".join(_lines_of(statement, lines, first))), margin)
    return comments + (own if _meaning(own) == _meaning(plain) else plain)


def _lines_of(statement: ast.stmt, lines: list[str], first: int) -> list[str]:
    """Without those of the statements that it has lost, and with a `global` that it has gained."""
    inner = [node for node in ast.walk(statement) if isinstance(node, ast.stmt)]
    added = [node for node in inner if isinstance(node, ast.Global) and not node.end_lineno]
    rows = range(first, statement.end_lineno or first)
    whole = parsed("if 1:\n" + indent("\n".join(lines[row] for row in rows), " "))
    kept = {node.lineno for node in inner if getattr(node, "end_lineno", None)}
    lost = set[int]()
    for node in ast.walk(whole.body[0]) if whole else ():
        if isinstance(node, ast.stmt) and node.lineno > 1 and first + node.lineno - 1 not in kept:
            begins, end = first + node.lineno - 2, first + (node.end_lineno or 0) - 1
            while lines[begins - 1].lstrip().startswith("#"):
                begins -= 1
            lost.update(range(begins, end))
    found = {row: lines[row] for row in rows if row not in lost}
    for declaration in added:
        body: list[ast.stmt] = vars(statement)["body"]
        following = body[body.index(declaration) + 1]
        row = getattr(following, "lineno", first + 1) - 1
        margin = lines[row][: following.col_offset]
        found[row] = f"{margin}{ast.unparse(declaration)}\n{found.get(row, '')}"
    return list(found.values())


def _is_no_code(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _meaning(text: str) -> str | None:
    tree = parsed(f"if 1:\n{text}" if text[:1].isspace() else text)
    return ast.dump(tree) if tree else None


def _without_the_window(statement: ast.stmt) -> ast.stmt | None:
    if not isinstance(statement, ast.Import | ast.ImportFrom):
        return statement
    left = copy(statement)
    left.names = [alias for alias in statement.names if not is_for_the_window(statement, alias)]
    return left if left.names else None


def _declaring(statement: ast.stmt, always_global: Collection[str]) -> ast.stmt:
    """What was `pygame.world = …` now needs `global world`."""
    if not isinstance(statement, ast.FunctionDef):
        return statement
    if names := [name for name in _given_in(statement.body) if name in always_global]:
        statement, place = copy(statement), int(ast.get_docstring(statement) is not None)
        statement.body = [*statement.body[:place], ast.Global(names), *statement.body[place:]]
    return statement


def _unannotated(statement: ast.stmt) -> ast.stmt:
    """A global cannot be annotated within a function."""
    if isinstance(statement, ast.AnnAssign) and statement.value:
        return ast.copy_location(ast.Assign([statement.target], statement.value), statement)
    return statement


def _given_in(statements: Iterable[ast.stmt]) -> list[str]:
    nodes = [node for each in statements for node in ast.walk(each)]
    loops = (node.target for node in nodes if isinstance(node, ast.comprehension))
    own = {id(node) for target in loops for node in ast.walk(target)}
    names = (node for node in nodes if isinstance(node, ast.Name) and id(node) not in own)
    return list(dict.fromkeys(node.id for node in names if isinstance(node.ctx, ast.Store)))
