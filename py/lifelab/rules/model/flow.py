"""What a model's source shows without being run: which of its values can decide anything.

Whatever is unclear matters.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator

from lifelab.rules.model.guards import FUNCTIONS
from lifelab.rules.model.names import CHANGES_A_SET, Names, name_of

_READ_BY_THE_LAB = {"next_generation", "finished", "agents", "x", "y", "kind"}
_SEE_EVERYTHING = {"globals", "locals", "vars", "getattr", "eval", "exec", "__dict__"}
CLOCKS = {
    *("time", "time_ns", "perf_counter", "perf_counter_ns", "monotonic", "monotonic_ns"),
    *("process_time", "default_timer", "localtime", "now", "today", "getpid"),
    *("urandom", "uuid4", "SystemRandom", "randbelow", "randbits"),
}
_ADDS = {"append", "appendleft", "extend", "insert", "add", "update", "clear", "write"}
_MAKES = {"list", "dict", "set", "deque", "Counter", "defaultdict", "zeros", "full", "open"}
_CAPTIONS = {"title", "set_title", "suptitle"}
_EVERYTHING = "*"


class Flow:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._mattering = self._find_mattering()

    def matters(self, name: str) -> bool:
        """A log or a counter that is only written or printed does not."""
        return name in self._mattering or not _SEE_EVERYTHING.isdisjoint(self._mattering)

    @property
    def clock(self) -> int | None:
        """A line on which the time, or randomness that takes no seed, has a say."""
        calls = (node for node in self._names.nodes if isinstance(node, ast.Call))
        for call in filter(self._is_clock, calls):
            if any(map(self.matters, self._reached_by(call))) and not self._only_printed(call):
                return call.lineno
        return None

    def _find_mattering(self) -> set[str]:
        sources = defaultdict[str, set[str]](set)
        for name, uses in list(self._names.uses.items()):
            for reached in {each for use in uses for each in self._reached_by(use)}:
                sources[reached].add(name)
        found, waiting = set[str](), [_EVERYTHING, *_READ_BY_THE_LAB, *self._names.defined]
        while waiting:
            found.add(name := waiting.pop())
            waiting += sources[name] - found
        return found | (_SEE_EVERYTHING & self._names.uses.keys())

    def _reached_by(self, node: ast.AST) -> Iterator[str]:
        """The names that this value can change."""
        return self._changed_by(self._names.statement_of(node))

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
            case ast.AugAssign(ast.Subscript(box)) if self._may_hold_others(name_of(box) or ""):
                yield _EVERYTHING
            case ast.Assign(targets=[target]) | ast.AugAssign(target=target):
                yield self._altered(target)
            case ast.Expr(ast.Call(ast.Attribute(target, method))) if method in _ADDS:
                yield self._altered(target)
            case ast.Expr(ast.Call(ast.Name("print"))) | ast.Pass() | ast.Global():
                pass
            case ast.Expr(ast.Call(function)) if name_of(function) in _CAPTIONS:
                pass
            case _:
                yield _EVERYTHING

    def _harmless(self, call: ast.Call, statement: ast.stmt) -> bool:
        """Whether it only gives a value, or is a statement that `_changed_by` judges."""
        name, parent = name_of(call.func), self._names.parents[call]
        if name in self._names.defined or name in self._names.values or not name:
            return False
        changes = name in {*_ADDS, *CHANGES_A_SET, "pop", "popleft", "setdefault", "next"}
        return isinstance(parent, ast.Expr) or not (changes or "random" in ast.unparse(call.func))

    def _altered(self, target: ast.expr) -> str:
        """A change in place reaches one name only if no other can stand for the same thing."""
        name = name_of(target.value if isinstance(target, ast.Subscript) else target) or ""
        values = self._names.values.get(name, [None])
        return name if all(map(_is_new, values)) else _EVERYTHING

    def _may_hold_others(self, name: str) -> bool:
        """Whether an item of it may have a name of its own, which `+=` would change too."""
        items: list[ast.expr | None] = []
        for value in self._names.values.get(name, ()):
            for node in ast.walk(value) if value else ():
                items += [*getattr(node, "elts", ()), *getattr(node, "values", ())]
            if isinstance(value, ast.Call) and name_of(value.func) in ("list", "dict", "deque"):
                items += [*value.args, *(keyword.value for keyword in value.keywords)]
        for use in self._names.uses.get(name, ()):
            match self._names.parents[self._names.parents[use]]:
                case ast.Assign([ast.Subscript(box)], value) if box is use:
                    items.append(value)
                case ast.Call(ast.Attribute(box, method), given) if box is use and method in _ADDS:
                    items += given
        return not all(map(_is_new, items))

    def _only_printed(self, node: ast.AST) -> bool:
        """Whether its function is called only to print, such as a timing of the rest."""
        while not isinstance(parent := self._names.parents[node], ast.Module):
            node = parent
        if not isinstance(node, ast.FunctionDef) or node.name in FUNCTIONS:
            return False
        sets_globals = any(isinstance(each, ast.Global) for each in ast.walk(node))
        statements = map(self._names.statement_of, self._names.uses.get(node.name, ()))
        return not sets_globals and all(ast.unparse(s).startswith("print(") for s in statements)

    def _is_clock(self, call: ast.Call) -> bool:
        first, *rest = ast.unparse(call.func).split(".")
        return first in self._names.aliases and (rest or [self._names.aliases[first]])[-1] in CLOCKS


def _is_new(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Call):
        return name_of(value.func) in _MAKES | CLOCKS
    return isinstance(value, ast.Constant | ast.List | ast.Dict | ast.Set | ast.BinOp | ast.UnaryOp)
