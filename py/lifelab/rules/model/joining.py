"""A model's files as one tree, for the analyses that go by the spelling of names."""

import ast
from collections.abc import Collection, Sequence


def joined(trees: Sequence[ast.Module], modules: Collection[str]) -> ast.Module:
    """As if all were written in one file. The trees are changed."""
    whole = ast.Module([statement for tree in trees for statement in tree.body], [])
    imports = (node for node in ast.walk(whole) if isinstance(node, ast.Import))
    called = {a.asname or a.name for node in imports for a in node.names if a.name in modules}
    _Joiner(modules, called).visit(whole)
    return ast.fix_missing_locations(whole)


class _Joiner(ast.NodeTransformer):
    def __init__(self, modules: Collection[str], called: Collection[str]) -> None:
        self._modules, self._called = modules, called

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt | list[ast.Assign]:
        """`from helper import a as b` is `b = a`."""
        if node.module not in self._modules:
            return node
        renamed = ((each.asname, ast.Name(each.name, ast.Load())) for each in node.names)
        given = (ast.Assign([ast.Name(new, ast.Store())], old) for new, old in renamed if new)
        return [ast.copy_location(each, node) for each in given] or ast.Pass()

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        """`helper.a` is `a`."""
        self.generic_visit(node)
        if isinstance(node.value, ast.Name) and node.value.id in self._called:
            return ast.copy_location(ast.Name(node.attr, node.ctx), node)
        return node
