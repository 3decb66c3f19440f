"""What a model's source shows without being run: which of its values can decide anything.

Names are followed by their spelling alone, whatever their scope, and whatever is unclear matters.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

_READ_BY_THE_LAB = {"next_generation", "finished", "agents", "x", "y", "kind"}
_SEE_EVERYTHING = {"globals", "locals", "vars", "getattr", "eval", "exec", "__dict__"}
_CLOCKS = {
    *("time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "monotonic_ns"),
    *("process_time", "default_timer", "localtime", "now", "today", "getpid"),
    *("urandom", "uuid4", "SystemRandom", "randbelow", "randbits"),
}
_ADDS = {"append", "appendleft", "extend", "insert", "add", "update", "clear", "write"}
_MAKES = {"list", "dict", "set", "deque", "Counter", "defaultdict", "zeros", "full", "open"}
_CHANGES_A_SET = {"add", "discard", "remove", "clear", "update", "difference_update"}
_IGNORES_ORDER = {"len", "sorted", "bool"}
_EVERYTHING = "*"


class Flow:
    def __init__(self, tree: ast.Module) -> None:
        self._nodes = nodes = list(ast.walk(tree))
        self._parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self._defined = {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
        self._aliases = {n.asname or n.name: n.name for n in nodes if isinstance(n, ast.alias)}
        self._uses = defaultdict[str, list[ast.expr]](list)
        self._values = defaultdict[str, list[ast.expr | None]](list)
        for node in nodes:
            self._note(node)
        self._mattering = self._find_mattering()

    def matters(self, name: str) -> bool:
        """A log or a counter that is only written or printed does not."""
        return name in self._mattering or not _SEE_EVERYTHING.isdisjoint(self._mattering)

    @property
    def clock(self) -> int | None:
        """A line on which the time, or luck that takes no seed, has a say."""
        calls = (node for node in self._nodes if isinstance(node, ast.Call))
        for call in filter(self._is_clock, calls):
            if any(map(self.matters, self._reached_by(call))):
                return call.lineno
        return None

    @property
    def constant_sets(self) -> set[str]:
        return {
            name
            for name, values in self._values.items()
            if len(values) == 1 and _is_set(values[0])
            if isinstance(self._parents[self._parents[values[0] or self._nodes[1]]], ast.Module)
            if not any(self._method(use) in {"pop", *_CHANGES_A_SET} for use in self._uses[name])
        }

    @property
    def ordered_set(self) -> int | None:
        """The line of a set whose members may be gone through in their order."""
        constant = self.constant_sets
        for node in self._nodes:
            factory = isinstance(node, ast.Name) and node.id == "set" and not self._called(node)
            if isinstance(node, ast.expr) and (_is_set(node) or factory):
                parent = self._parents[node]
                name = _name(parent.targets[0]) if isinstance(parent, ast.Assign) else None
                uses = self._uses[name] if name else [node]
                if name not in constant and not all(map(self._ignores_order, uses)):
                    return node.lineno
        return None

    @property
    def ignores_world(self) -> bool:
        """Whether `next_generation` never looks at what it is given."""
        for node in self._nodes:
            if isinstance(node, ast.FunctionDef) and node.name == "next_generation":
                given = [argument.arg for argument in node.args.args[:1]]
                return not any(isinstance(n, ast.Name) and n.id in given for n in ast.walk(node))
        return False

    def _note(self, node: ast.AST) -> None:
        parent = self._parents.get(node)
        if isinstance(node, ast.arg) and isinstance(parent, ast.arguments):
            pairs = zip(reversed(parent.args), reversed(parent.defaults), strict=False)
            self._values[node.arg].append(dict(pairs).get(node))
        elif isinstance(node, ast.Name | ast.Attribute) and (name := _name(node)):
            if isinstance(node.ctx, ast.Load):
                self._uses[name].append(node)
            elif isinstance(parent, ast.AugAssign):  # It changes, but into nothing else's alias.
                self._values[name].append(ast.Constant(0) if self._values[name] else None)
            else:
                assigned = isinstance(parent, ast.Assign | ast.AnnAssign)
                alone = assigned and len(getattr(parent, "targets", ())) < 2
                self._values[name].append(getattr(parent, "value", None) if alone else None)

    def _find_mattering(self) -> set[str]:
        sources = defaultdict[str, set[str]](set)
        for name, uses in list(self._uses.items()):
            for reached in {each for use in uses for each in self._reached_by(use)}:
                sources[reached].add(name)
        found, waiting = set[str](), [_EVERYTHING, *_READ_BY_THE_LAB, *self._defined]
        while waiting:
            found.add(name := waiting.pop())
            waiting += sources[name] - found
        return found | (_SEE_EVERYTHING & self._uses.keys())

    def _reached_by(self, node: ast.AST) -> Iterator[str]:
        """The names that this value can change."""
        while not isinstance(node, ast.stmt):
            node = self._parents[node]
        return self._changed_by(node)

    def _changed_by(self, statement: ast.stmt) -> Iterator[str]:
        for node in ast.walk(statement):
            if isinstance(node, ast.NamedExpr | ast.Yield) or (
                isinstance(node, ast.Call) and not self._harmless(node, statement)
            ):
                yield _EVERYTHING
        match statement:
            case ast.If(body=body, orelse=otherwise):
                for inner in (*body, *otherwise):
                    yield from self._changed_by(inner)
            case ast.Assign(targets=[ast.Name(id=name)]):
                yield name
            case ast.Assign(targets=[target]) | ast.AugAssign(target=target):
                yield self._altered(target)
            case ast.Expr(ast.Call(ast.Attribute(target, method))) if method in _ADDS:
                yield self._altered(target)
            case ast.Expr(ast.Call(ast.Name("print"))) | ast.Pass() | ast.Global():
                pass
            case _:
                yield _EVERYTHING

    def _harmless(self, call: ast.Call, statement: ast.stmt) -> bool:
        """Whether it only gives a value, or is a statement that `_changed_by` judges."""
        name, parent = _name(call.func), self._parents[call]
        if name in self._defined or name in self._values or not name:
            return False
        changes = name in {*_ADDS, *_CHANGES_A_SET, "pop", "popleft", "setdefault", "next"}
        return isinstance(parent, ast.Expr) or not (changes or "random" in ast.unparse(call.func))

    def _altered(self, target: ast.expr) -> str:
        """A change in place reaches one name only if no other can stand for the same thing."""
        name = _name(target.value if isinstance(target, ast.Subscript) else target) or ""
        values = self._values.get(name, [None])
        return name if all(map(_is_new, values)) else _EVERYTHING

    def _is_clock(self, call: ast.Call) -> bool:
        first, *rest = ast.unparse(call.func).split(".")
        return first in self._aliases and (rest or [self._aliases[first]])[-1] in _CLOCKS

    def _called(self, node: ast.expr) -> bool:
        return getattr(self._parents[node], "func", None) is node

    def _method(self, use: ast.expr) -> str | None:
        return getattr(self._parents[use], "attr", None)

    def _ignores_order(self, use: ast.expr) -> bool:
        match self._parents[use]:
            case ast.Compare() | ast.If() | ast.While() | ast.UnaryOp():
                return True
            case ast.Call(ast.Name(function)):
                return function in _IGNORES_ORDER
        return self._method(use) in _CHANGES_A_SET


def _name(node: ast.expr) -> str | None:
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _is_set(node: ast.expr | None) -> bool:
    made = isinstance(node, ast.Call) and _name(node.func) in ("set", "frozenset")
    return made or isinstance(node, ast.Set | ast.SetComp)


def _is_new(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Call):
        return _name(value.func) in _MAKES | _CLOCKS
    return isinstance(value, ast.Constant | ast.List | ast.Dict | ast.Set | ast.BinOp | ast.UnaryOp)
