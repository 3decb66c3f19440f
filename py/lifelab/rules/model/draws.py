"""Whether code may draw from `random` or `np.random`, and not only from its `rng`."""

import ast
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FunctionType, ModuleType

from lifelab.rules.model.flow import CLOCKS
from lifelab.rules.model.names import Names
from lifelab.rules.model.variables import is_users

_RANDOM_MODULES = ("random", "secrets")
_KNOWN_PACKAGES = {*sys.stdlib_module_names, "numpy", "lifelab", "matplotlib"}
_NEVER_DRAW = ("scipy.signal", "scipy.ndimage")


def imports_randomness(names: Names) -> bool:
    return bool(_random_names(names)) or any(map(_is_numpys, names.nodes))


def draws_after_start(names: Names, starter: str = "start") -> bool:
    """A call in `start` is over by then, but any other mention may hand the module on."""
    random_names, start = _random_names(names), names.function(starter)
    early = set(ast.walk(start)) if start and not names.uses.get(starter) else set()
    for node in names.nodes:
        if _is_numpys(node) or (isinstance(node, ast.Name) and node.id in random_names):
            whole = node
            while isinstance(names.parents[whole], ast.Attribute):
                whole = names.parents[whole]
            if not (
                node in early and names.is_called(whole) and not _is_nested(node, names, start)
            ):
                return True
    return "*" in random_names


def may_draw(things: Iterable[object]) -> bool:
    """For a bare function, which has no source: by all that it refers to. The clock counts too."""
    for thing in things:
        if isinstance(thing, FunctionType) and is_users(thing):
            if any("rand" in n or n in CLOCKS for n in _names_in(thing.__code__)):
                return True
        elif isinstance(thing, ModuleType):
            package = thing.__name__.partition(".")[0]
            if package not in _KNOWN_PACKAGES or thing.__name__.endswith(_RANDOM_MODULES):
                return True
        elif callable(thing) and not (isinstance(thing, type) and is_users(thing)):
            origin = str(getattr(thing, "__module__", None) or "numpy")
            if "random" in origin + repr(thing).lower() or origin in ("time", "secrets"):
                return True
            if origin.partition(".")[0] not in _KNOWN_PACKAGES:
                return True
    return False


def _random_names(names: Names) -> set[str]:
    found = set[str]()
    for node in names.nodes:
        if isinstance(node, ast.alias):
            path = f"{getattr(names.parents[node], 'module', '')}.{node.name}".lstrip(".")
            bound = path if node.asname or "." not in node.name else ""  # Else all of SciPy is.
            known = path.partition(".")[0] in _KNOWN_PACKAGES or bound.startswith(_NEVER_DRAW)
            if not known or node.name == "*" or any(module in path for module in _RANDOM_MODULES):
                plain = node.asname or node.name.partition(".")[0]
                found.add("random" if plain == "numpy" else plain)
    return found


def _is_numpys(node: ast.AST) -> bool:
    named = isinstance(node, ast.Attribute) and node.attr == "random"
    return named and ast.unparse(node) != "rng.random"


def _is_nested(node: ast.AST, names: Names, start: ast.AST | None) -> bool:
    """Whether it is in something within `start` that may be called later."""
    while not isinstance(node, ast.FunctionDef | ast.Lambda | ast.GeneratorExp):
        node = names.parents[node]
    return node is not start


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)
