"""Where a source gives and uses each name. Names go by their spelling, whatever their scope."""

import ast
from collections import defaultdict

CHANGES_A_SET = {"add", "discard", "remove", "clear", "update", "difference_update"}


class Names:
    def __init__(self, tree: ast.Module) -> None:
        self._top = tree.body
        self.nodes = nodes = list(ast.walk(tree))
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.defined = {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        self.aliases = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}
        self.uses = defaultdict[str, list[ast.expr]](list)
        self.values = defaultdict[str, list[ast.expr | None]](list)
        """What each is given. None stands for a value that the source does not show."""
        for node in nodes:
            self._note(node)

    def function(self, name: str) -> ast.FunctionDef | None:
        found = [n for n in self._top if isinstance(n, ast.FunctionDef) and n.name == name]
        return found[-1] if found else None

    def statement_of(self, node: ast.AST) -> ast.stmt:
        while not isinstance(node, ast.stmt):
            node = self.parents[node]
        return node

    def is_called(self, node: ast.AST) -> bool:
        return getattr(self.parents[node], "func", None) is node

    def _note(self, node: ast.AST) -> None:
        parent = self.parents.get(node)
        if isinstance(node, ast.arg) and isinstance(parent, ast.arguments):
            pairs = zip(reversed(parent.args), reversed(parent.defaults), strict=False)
            self.values[node.arg].append(dict(pairs).get(node))
        elif isinstance(node, ast.Name | ast.Attribute) and (name := name_of(node)):
            if isinstance(node.ctx, ast.Load):
                self.uses[name].append(node)
            elif isinstance(parent, ast.AugAssign):  # It changes, but into nothing else's alias.
                self.values[name].append(ast.Constant(0) if self.values[name] else None)
            else:
                assigned = isinstance(parent, ast.Assign | ast.AnnAssign)
                alone = assigned and len(getattr(parent, "targets", ())) < 2
                self.values[name].append(getattr(parent, "value", None) if alone else None)


def name_of(node: ast.AST) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)
