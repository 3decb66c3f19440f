"""A copy of a set may list its members in another order. The source shows whether that matters."""

import ast

from lifelab.rules.model.names import CHANGES_A_SET, Names, name_of

_IGNORE_ORDER = {"len", "sorted", "bool"}
_ONLY_READ = {*_IGNORE_ORDER, "list", "tuple", "enumerate", "zip", "sum", "min", "max"}


def constant_sets(names: Names) -> set[str]:
    """Those of the top level that are only read, and only by their own names."""
    found = set[str]()
    for name, (value, *others) in names.values.items():
        if value and not others and _is_set(value):
            at_the_top = isinstance(names.parents[names.parents[value]], ast.Module)
            if at_the_top and all(_only_reads(names.parents[use]) for use in names.uses[name]):
                found.add(name)
    return found


def ordered_set(names: Names, shared: set[str]) -> int | None:
    """The line of a set, other than the shared ones, that may be gone through in its order."""
    for node in names.nodes:
        factory = isinstance(node, ast.Name) and node.id == "set" and not names.is_called(node)
        if isinstance(node, ast.expr) and (_is_set(node) or factory):
            name, uses = _uses_of(node, names)
            if name not in shared and not all(_ignores_order(names.parents[use]) for use in uses):
                return node.lineno
    return None


def _uses_of(made: ast.expr, names: Names) -> tuple[str | None, list[ast.expr]]:
    match names.parents[made]:
        case ast.Assign([target]) if name := name_of(target):
            return name, names.uses[name]
        case ast.Dict(keys, values) if isinstance(key := keys[values.index(made)], ast.Constant):
            items = (node for node in names.nodes if isinstance(node, ast.Subscript))
            if uses := [item for item in items if ast.dump(item.slice) == ast.dump(key)]:
                return None, [*uses]
    return None, [made]


def _only_reads(user: ast.AST) -> bool:
    if isinstance(user, ast.Call):
        return name_of(user.func) in _ONLY_READ
    return isinstance(user, ast.Compare | ast.For | ast.comprehension | ast.BinOp)


def _ignores_order(user: ast.AST) -> bool:
    match user:
        case ast.Call(ast.Name(function)):
            return function in _IGNORE_ORDER
        case ast.Attribute(attr=method):
            return method in CHANGES_A_SET
    return isinstance(user, ast.Compare | ast.If | ast.While | ast.UnaryOp)


def _is_set(node: ast.expr) -> bool:
    made = isinstance(node, ast.Call) and name_of(node.func) in ("set", "frozenset")
    return made or isinstance(node, ast.Set | ast.SetComp)
