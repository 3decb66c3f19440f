"""Which globals are arrays, and what their cells hold. Names go by their spelling."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from lifelab.rules.programs.pygame_form.effects import base_of

Cells = Literal["states", "fractions", "no numbers"]

_GIVE_WHOLE = {
    *("int", "bool", "len", "range", "round", "zeros", "ones", "eye", "zeros_like", "ones_like"),
    *("randint", "randrange", "integers", "getrandbits", "binomial", "count_nonzero", "any", "all"),
    *("logical_and", "logical_or", "logical_not", "logical_xor", "isin", "empty", "empty_like"),
}
_PASS_ON_THE_FIRST = {"array", "asarray", "copy", "deepcopy", "list", "roll", "pad", "choice"}
_PASS_ON_THE_LATER = {"where", "full", "full_like"}
_PASS_ON_ALL = {"sum", "min", "max", "abs", "clip", "enumerate", "zip", "convolve2d", "convolve"}
_PASS_ON_THEIR_OWNER = {"copy", "reshape", "tolist", "sum", "min", "max", "clip"}


def arrays_in(tree: ast.Module) -> set[str]:
    """Those that are indexed twice, or made with two sides."""
    found, dictionaries = set[str](), set[str]()
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(name))):
                found.add(name)
            case ast.Subscript(ast.Name(name), ast.Tuple([_, _])):
                found.add(name)
            case ast.Assign([ast.Name(name)], value):
                if isinstance(value, ast.Dict | ast.DictComp) or _called(value).endswith("dict"):
                    dictionaries.add(name)
                elif any(map(_has_two_sides, ast.walk(value))):
                    found.add(name)
    return found - dictionaries


def cells_of(array: str, code: Iterable[ast.AST]) -> Cells:
    """What may come from an unknown function is taken for fractions, which lose nothing."""
    nodes = [node for each in code for node in ast.walk(each)]
    defined = {n.name: n for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    values = defaultdict[str, list[ast.expr]](list)
    for node in nodes:
        for name, value in _flows_in(node, defined):
            values[name].append(value)
    found: Cells = "states"
    for node in (waiting := values.pop(array, [])):
        match node:
            case ast.Constant(str()) | ast.Tuple([ast.Constant(), ast.Constant(), _]):
                return "no numbers"  # A symbol, or a colour.
            case ast.Call(ast.Name(name)) if isinstance(defined.get(name), ast.ClassDef):
                return "no numbers"
            case ast.Name(name) | ast.Call(ast.Name(name)) if name in values or name in defined:
                waiting += values.pop(name, [])
            case ast.Constant(float() as number) if number % 1:
                found = "fractions"
            case ast.BinOp(op=ast.Div()):
                found = "fractions"
            case _:
                sources = _sources_of(node)
                found = "fractions" if sources is None else found
                waiting += sources or []
    return found


def _flows_in(
    node: ast.AST, defined: dict[str, ast.FunctionDef | ast.ClassDef]
) -> Iterator[tuple[str, ast.expr]]:
    pairs: Iterable[tuple[ast.AST, ast.expr]] = ()
    match node:
        case ast.Assign([ast.Tuple(several)], ast.Tuple(values)):
            pairs = zip(several, values, strict=False)
        case ast.Assign(targets, value):
            pairs = ((target, value) for target in targets)
        case ast.AugAssign(op=ast.Div()):
            pairs = [(node.target, ast.Constant(0.5))]
        case ast.AugAssign() | ast.AnnAssign() if node.value:
            pairs = [(node.target, node.value)]
        case ast.For() | ast.comprehension():
            pairs = [(node.target, node.iter)]
        case ast.Call(ast.Attribute(owner, "append" | "extend" | "fill"), [value]):
            pairs = [(owner, value)]
        case ast.Call(ast.Name(name), given) if isinstance(f := defined.get(name), ast.FunctionDef):
            pairs = zip((ast.Name(each.arg) for each in f.args.args), given, strict=False)
        case ast.FunctionDef(name):
            returns = (each for each in ast.walk(node) if isinstance(each, ast.Return))
            pairs = ((ast.Name(name), each.value) for each in returns if each.value)
    for target, value in pairs:
        for each in target.elts if isinstance(target, ast.Tuple) else [target]:
            if base := base_of(each):
                yield base.id, value


def _sources_of(node: ast.expr) -> list[ast.expr] | None:
    """The parts whose values it passes on. None if that is not known."""
    match node:
        case ast.Compare() | ast.BinOp(op=ast.FloorDiv()):
            return []
        case ast.IfExp(_, one, other):
            return [one, other]
        case ast.Subscript(inner) | ast.ListComp(inner) | ast.GeneratorExp(inner):
            return [inner]
        case ast.Call(ast.Attribute(owner, "astype"), [kind]):
            return [owner] if "float" in ast.unparse(kind) else []
        case ast.Call(ast.Attribute(owner, method), given) if method in _PASS_ON_THEIR_OWNER:
            return [owner, *given]
        case ast.Call(_, given) if (name := _called(node)) not in _GIVE_WHOLE:
            passed = dict.fromkeys(_PASS_ON_THE_FIRST, given[:1])
            passed |= dict.fromkeys(_PASS_ON_THE_LATER, given[1:])
            return given if name in _PASS_ON_ALL else passed.get(name)
        case ast.Call():
            return []
    return [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]


def _called(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _has_two_sides(node: ast.AST) -> bool:
    match node:
        case ast.ListComp(ast.ListComp() | ast.BinOp(ast.List())):
            return True
        case ast.Call(ast.Attribute(), given, named):
            shapes = [*given, *(each.value for each in named)]
            pair = any(isinstance(s, ast.Tuple | ast.List) and len(s.elts) == 2 for s in shapes)
            return pair or (_called(node) == "rand" and len(given) == 2)
    return False
