"""Finding a pygame program's array, its step, and what makes its start."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lifelab.rules.programs.pygame_form.cells import arrays_in, cells_of
from lifelab.rules.programs.pygame_form.effects import Definition, Effects, assigned_in
from lifelab.rules.programs.pygame_form.pruning import Pruner, without_input

_IMPORTS = ast.Import, ast.ImportFrom


class UnclearError(Exception):
    """The program is not plainly of the form that can be converted."""


class Parts(NamedTuple):
    array: str
    step: str
    whole: bool
    """Whether its cells are states."""
    top: list[ast.stmt]
    """Imports, constants and helpers, which stay at the top level."""
    start: list[ast.stmt]


def parts_of(tree: ast.Module, effects: Effects) -> Parts:
    *setup, loop = _up_to_the_loop(tree.body, effects)
    if not isinstance(loop, ast.While):
        raise UnclearError
    setup += [each for each in effects.defined.values() if each not in setup]
    pruner = Pruner(effects)
    statements = [each for each in setup if not isinstance(each, (*_IMPORTS, Definition))]
    each_frame = _each_frame(loop, statements, effects)
    drawn = effects.reach(loop, *filter(_is_made_up, each_frame))
    pruner.rescue_functions()
    array, step = _step_in(each_frame, drawn, arrays_in(tree), effects)
    first = list(_called_first(loop, statements))
    needed = _needed_for(step, [*statements, *first], pruner, effects)
    code = effects.reach(step, *needed.values())
    if (cells := cells_of(array, code)) == "no numbers":
        raise UnclearError
    _check_the_loop(step, each_frame, effects.reach(*first), tree, effects)

    moved = _moved(list(needed.values()), effects.changes(step), effects)
    changed_later = effects.changes(*drawn, *moved).union(effects.window, effects.always_global)
    gone = changed_later - effects.changes(*code)
    top = list[ast.stmt]()
    for each in setup:
        if isinstance(each, Definition):
            kept = effects.defined[each.name]
            if kept in code or (kept is each and not effects.reads(each) & gone):
                top.append(kept)
        elif each in needed:
            top += [] if needed[each] in moved else [needed[each]]
        elif isinstance(each, _IMPORTS) or (
            each in tree.body and _is_constant(each) and not effects.named(each) & changed_later
        ):
            top.append(each)
    if array not in effects.changes(*moved):
        raise UnclearError
    return Parts(array, step.name, cells == "states", top, moved)


def _up_to_the_loop(body: Sequence[ast.stmt], effects: Effects) -> Iterator[ast.stmt]:
    """What runs first, also under `if __name__` and in a `main()`. The main loop comes last."""
    for statement in body:
        inner: Sequence[ast.stmt] = ()
        match statement:
            case ast.While() if effects.is_window(statement):
                yield statement
                return
            case ast.If(ast.Compare(ast.Name("__name__")), inner):
                pass
            case ast.Try(inner) if _has_a_loop(statement, effects):
                pass
            case ast.Expr(ast.Call(ast.Name(name), [], [])) if name in effects.defined:
                if _has_a_loop(effects.defined[name], effects):
                    inner = effects.defined[name].body
        for each in _up_to_the_loop(inner, effects) if inner else [statement]:
            if not isinstance(each, ast.Global):
                yield each
            if isinstance(each, ast.While) and effects.is_window(each):
                return


def _has_a_loop(node: ast.AST, effects: Effects) -> bool:
    return any(isinstance(n, ast.While) and effects.is_window(n) for n in ast.walk(node))


def _each_frame(loop: ast.While, setup: list[ast.stmt], effects: Effects) -> list[ast.stmt]:
    """The simple statements that the loop leads to with no key pressed, and tables of functions."""
    found, seen = list(without_input(loop)), set[str]()
    tables = [s for s in setup if isinstance(s, ast.Assign) and isinstance(s.value, ast.Dict)]
    for statement in found:
        spelt = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        for name in sorted(spelt - seen):
            seen.add(name)
            found += without_input(effects.defined[name]) if name in effects.defined else ()
            found += [ast.Expr(t.value) for t in tables if ast.unparse(t.targets[0]) == name]
    return found


def _step_in(
    each_frame: list[ast.stmt], drawn: list[ast.AST], arrays: set[str], effects: Effects
) -> tuple[str, ast.FunctionDef]:
    def is_a_step(function: Definition) -> bool:
        bare = isinstance(function, ast.FunctionDef) and not ast.unparse(function.args)
        changed = effects.changes(function) & arrays
        return bare and any(effects.looks_at(function, each) for each in changed)

    steps = [
        function
        for name, function in effects.defined.items()
        if isinstance(function, ast.FunctionDef) and name not in effects.window
        if is_a_step(function) and any(name in effects.named(each) for each in drawn)
    ]
    steps = [s for s in steps if any(s.name in effects.named(each) for each in each_frame)] or steps
    steps = [each for each in steps if not _only_passes_on(each, steps, arrays, effects)]
    steps = [s for s in steps if not any(s in effects.reach(other)[1:] for other in steps)]
    if len(steps) != 1:
        raise UnclearError
    step = steps[0]
    within = {getattr(each, "name", None) for each in effects.reach(step)}
    others = [each for each in drawn if getattr(each, "name", "") not in within]
    loads = (n for each in others for n in ast.walk(each) if isinstance(n, ast.Name))
    shown = {node.id for node in loads if isinstance(node.ctx, ast.Load)}
    changed = effects.changes(step) & arrays
    if len(boards := changed & shown or changed) != 1:
        raise UnclearError
    return boards.pop(), step


def _only_passes_on(
    function: ast.FunctionDef, steps: list[ast.FunctionDef], arrays: set[str], effects: Effects
) -> bool:
    """Such as one that calls the step unless the game is paused."""
    changing = [each for each in without_input(function) if effects.changes(each) & arrays]
    calls = [step for step in steps if [*map(ast.unparse, changing)] == [f"{step.name}()"]]
    return bool(calls) and not effects.changes_itself(function) & effects.reads(*calls)


def _called_first(loop: ast.While, setup: list[ast.stmt]) -> Iterator[ast.stmt]:
    """In `state = actions[state]()`, the function of the first state."""
    given = {ast.unparse(s.targets[0]): s.value for s in setup if isinstance(s, ast.Assign)}
    for node in ast.walk(loop):
        match node:
            case ast.Call(ast.Subscript(ast.Name(table), ast.Name(state))) if state in given:
                actions = given.get(table)
                if isinstance(actions, ast.Dict):
                    for key, action in zip(actions.keys, actions.values, strict=True):
                        if key and ast.dump(key) == ast.dump(given[state]):
                            yield ast.Expr(ast.Call(action, [], []))


def _needed_for(
    step: ast.FunctionDef, setup: list[ast.stmt], pruner: Pruner, effects: Effects
) -> dict[ast.stmt, ast.stmt]:
    """The statements that the step depends on, in order, each with what is left of it."""
    left = {each: kept for each in setup if (kept := pruner.pruned(each))}
    names, found = effects.reads(step), list[ast.stmt]()
    while more := [
        each
        for each, kept in left.items()
        if each not in found and (effects.changes(kept) & names or _seeds(kept))
    ]:
        found += more
        names |= effects.reads(*(left[each] for each in more))
    needed = {each: kept for each, kept in left.items() if each in found}
    for each, kept in list(needed.items()):
        # The first state of a game that begins paused, or running, only handles the window.
        if _is_made_up(each) and effects.is_window(kept) and _waits(kept, effects):
            del needed[each]
    names = effects.reads(step, *needed.values())
    spelt = {n.id for each in needed.values() for n in ast.walk(each) if isinstance(n, ast.Name)}
    local_to_main = assigned_in(*setup).keys() - effects.changes_itself(ast.Module(setup, []))
    if names & effects.window or (spelt - assigned_in(*needed.values()).keys()) & local_to_main:
        raise UnclearError
    return needed


def _is_made_up(statement: ast.stmt) -> bool:
    return not hasattr(statement, "lineno")


def _waits(call: ast.stmt, effects: Effects) -> bool:
    nodes = (node for each in effects.reach(call) for node in ast.walk(each))
    return any(getattr(node, "attr", None) == "event" for node in nodes)


def _seeds(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and "seed(" in ast.unparse(statement)


def _check_the_loop(
    step: ast.FunctionDef,
    each_frame: list[ast.stmt],
    first: list[ast.AST],
    tree: ast.Module,
    effects: Effects,
) -> None:
    """Nothing else may change what the step reads, and no switch of the window's may hold it up."""
    read, accounted_for = effects.reads(step), [*effects.reach(step)]
    accounted_for += [each for each in first[1:] if not effects.is_window(each)]
    theirs = {id(node) for each in accounted_for for node in ast.walk(each)}
    by_hand = [each for each in effects.defined.values() if _uses_the_mouse(each)]
    theirs |= {id(node) for each in by_hand for node in ast.walk(each)}
    if any(id(s) not in theirs and effects.changes_itself(s) & read for s in each_frame):
        raise UnclearError
    switches = [
        target.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and _is_a_switch(node.value)
        for target in node.targets
        if isinstance(target, ast.Name) and target.id in effects.named(node)
    ]
    if any(switches.count(name) > 1 for name in read - effects.changes(step)):
        raise UnclearError


def _uses_the_mouse(function: Definition) -> bool:
    asks = any(isinstance(s, ast.Assign) and "mouse." in ast.unparse(s) for s in function.body)
    return asks and not any(isinstance(each, ast.While) for each in function.body)


def _is_a_switch(value: ast.expr) -> bool:
    match value:
        case ast.Constant(bool()) | ast.UnaryOp(ast.Not()):
            return True
    return False


def _moved(needed: list[ast.stmt], changing: set[str], effects: Effects) -> list[ast.stmt]:
    """What goes into `start`: all that has to do with what changes, or with chance."""

    def is_random(statement: ast.stmt) -> bool:
        return "rand" in " ".join(map(ast.unparse, effects.reach(statement)))

    moved = [each for each in needed if is_random(each)]
    given_twice = [name for each in needed for name in effects.changes(each)]
    changing = changing | {name for name in given_twice if given_twice.count(name) > 1}
    while True:
        changing |= effects.changes(*moved)
        touching = (s for s in needed if (effects.reads(s) | effects.changes(s)) & changing)
        if not (more := [each for each in touching if each not in moved]):
            return [each for each in needed if each in moved]
        moved += more


def _is_constant(statement: ast.stmt) -> bool:
    """A docstring counts too."""
    plain = not any(isinstance(node, ast.Call | ast.Attribute) for node in ast.walk(statement))
    return plain and isinstance(statement, ast.Assign | ast.Expr)
