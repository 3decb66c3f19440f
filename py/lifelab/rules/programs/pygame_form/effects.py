"""Which globals a piece of a program reads and changes, and whether it needs the window."""

import ast
import builtins
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from lifelab.rules.programs.kinds import at_the_top

OF_THE_WINDOW = ("pygame", "time", "sys")
"""Such a program needs the last two only to pace its loop and to leave it."""

_CHANGE_THEIR_OWNER = {"fill", "append", "extend", "insert", "pop", "remove", "clear", "reverse"}
_CHANGE_THEIR_ARGUMENT = {"copyto", "shuffle", "put", "place", "putmask", "fill_diagonal"}

Definition = ast.FunctionDef | ast.ClassDef


class Effects:
    def __init__(self, tree: ast.Module, always_global: Collection[str]) -> None:
        self.always_global = always_global
        self.defined = {n.name: n for n in at_the_top(tree) if isinstance(n, Definition)}
        self._local = {
            id(node)
            for function in ast.walk(tree)
            if isinstance(function, ast.FunctionDef)
            for node in self._locals_in(function)
        }
        classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
        own = (node for each in classes for node in at_the_top(each) if isinstance(node, ast.Name))
        self._local |= {id(node) for node in own if isinstance(node.ctx, ast.Store)}
        self._views = dict(_views_in(tree))
        self.window = self._imported_for_the_window(tree)
        """The names of all that cannot exist without it."""
        while more := set(self._more_of_the_window(tree)) - self.window:
            self.window |= more

    def named(self, node: ast.AST) -> set[str]:
        """The globals that stand in it."""
        names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
        return {each.id for each in names if id(each) not in self._local}

    def reach(self, *nodes: ast.AST) -> list[ast.AST]:
        """These, and the functions and classes that they lead to."""
        found = list(nodes)
        for node in found:
            led_to = (self.defined[name] for name in sorted(self.named(node) & self.defined.keys()))
            found += [each for each in led_to if each not in found]
        return found

    def reads(self, *nodes: ast.AST) -> set[str]:
        return {name for each in self.reach(*nodes) for name in self.named(each)}

    def changes(self, *nodes: ast.AST) -> set[str]:
        """A table of functions only names them."""
        calling = (node for node in nodes if any(isinstance(n, ast.Call) for n in ast.walk(node)))
        run = [*nodes, *self.reach(*calling)]
        return {name for each in run for name in self.changes_itself(each)}

    def changes_itself(self, node: ast.AST) -> set[str]:
        changed = list(self._changed_in(node))
        viewed = {self._views[each] for each in changed if each in self._views}
        return {each.id for each in changed if id(each) not in self._local} | viewed

    def looks_at(self, function: ast.AST, array: str) -> bool:
        """Whether it reads the array's cells, as a step does and a reset does not."""
        for node in self.reach(function):
            blind = {id(base_of(each)) for each in ast.walk(node) if _ignores_cells(each)}
            loads = (n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id == array)
            if any(id(n) not in blind and id(n) not in self._local for n in loads):
                return True
        return False

    def is_window(self, node: ast.AST) -> bool:
        return not self.window.isdisjoint(self.named(node))

    def _changed_in(self, whole: ast.AST) -> Iterator[ast.Name]:
        for node in _outside_comprehension_targets(whole):
            changed: Iterable[ast.expr] = ()
            match node:
                case ast.Name(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                    changed = [node]
                case ast.Attribute(owner, ctx=ast.Store()):
                    changed = [owner]
                case ast.Call(ast.Attribute(owner, method)) if method in _CHANGE_THEIR_OWNER:
                    changed = [owner]
                case ast.Call(ast.Attribute(attr=method), given):
                    changed = given[:1] if method in _CHANGE_THEIR_ARGUMENT else ()
                case ast.Call(ast.Name(name), given) if name in self.defined:
                    changed = given if self._changes_an_argument(name) else ()
                case ast.For(target, rows) if _is_written_through(target, node):
                    changed = rows.args if isinstance(rows, ast.Call) else [rows]
            yield from filter(None, map(base_of, changed))

    def _changes_an_argument(self, name: str) -> bool:
        reached = (n for n in self.reach(self.defined[name]) if isinstance(n, ast.FunctionDef))
        return any(_is_written_through(function.args, function) for function in reached)

    def _locals_in(self, function: ast.FunctionDef) -> Iterator[ast.Name]:
        nodes = list(ast.walk(function))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        own = {node.arg for node in nodes if isinstance(node, ast.arg)}
        own |= {node.id for node in names if isinstance(node.ctx, ast.Store)}
        own -= {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
        return (node for node in names if node.id in own and node.id not in self.always_global)

    def _imported_for_the_window(self, tree: ast.Module) -> set[str]:
        found, given = set[str](), {*vars(builtins), *self.defined, *self.changes_itself(tree)}
        for node in ast.walk(tree):
            for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
                name = alias.asname or alias.name.partition(".")[0]
                (found if is_for_the_window(node, alias) else given).add(name)
        if "*" in found:  # Such as QUIT, K_r and Rect.
            found |= {name for name in self.named(tree) - given if name[0].isupper()}
        return found

    def _more_of_the_window(self, tree: ast.Module) -> Iterator[str]:
        yield from (name for name, each in self.defined.items() if self.is_window(each))
        # The main loop's `x, y = mouse.get_pos()` says nothing of an earlier `for x in`.
        for node in _outside_loops(tree):
            if isinstance(node, ast.Assign) and self.is_window(node.value):
                for target in node.targets:
                    yield from () if isinstance(target, ast.Subscript) else self.named(target)


def is_for_the_window(statement: ast.AST, alias: ast.alias) -> bool:
    return (getattr(statement, "module", None) or alias.name).partition(".")[0] in OF_THE_WINDOW


def assigned_in(*code: ast.AST) -> Counter[str]:
    """How often each name is given a value."""
    names = (node for each in code for node in ast.walk(each) if isinstance(node, ast.Name))
    return Counter(node.id for node in names if isinstance(node.ctx, ast.Store))


def base_of(node: ast.AST) -> ast.Name | None:
    """The `grid` of `grid[y][x]`, `grid.shape`, `grid.fill(0)` and `len(grid)`."""
    match node:
        case ast.Call(ast.Name("len"), [inner]):
            return base_of(inner)
        case ast.Subscript(inner) | ast.Attribute(inner):
            return base_of(inner)
    return node if isinstance(node, ast.Name) else None


def _views_in(tree: ast.Module) -> Iterator[tuple[ast.Name, str]]:
    """Each `row` that stands for part of `grid`, in `row = grid[2]` and then `row[0] = 1`."""
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    mains = [each for each in functions if any(isinstance(n, ast.While) for n in each.body)]
    for body in (tree.body, *(each.body for each in mains)):
        nodes = list(at_the_top(ast.Module(body, [])))
        items = [n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)]
        targets = [*items, *(node.target for node in nodes if isinstance(node, ast.AugAssign))]
        written = {base.id for base in map(base_of, targets) if base}
        for statement in body:
            match statement:
                case ast.Assign([ast.Name(name)], ast.Name() | ast.Subscript() as value):
                    if name in written and (base := base_of(value)):
                        own = (n for n in nodes if isinstance(n, ast.Name) and n.id == name)
                        yield from ((node, base.id) for node in own)


def _ignores_cells(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr="shape" | "fill" | "append") | ast.Call(ast.Name("len")):
            return True
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _is_written_through(names: ast.AST, within: ast.AST) -> bool:
    """Whether an item of one of these arguments or loop variables is given a value."""
    own = {getattr(n, "id", None) or getattr(n, "arg", None) for n in ast.walk(names)}
    items = (n for n in ast.walk(within) if isinstance(n, ast.Subscript))
    bases = (base_of(each) for each in items if isinstance(each.ctx, ast.Store))
    return any(base and base.id in own for base in bases)


def _outside_loops(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.While | ast.For):
            yield child
            yield from _outside_loops(child)


def _outside_comprehension_targets(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield from _outside_comprehension_targets(child)
