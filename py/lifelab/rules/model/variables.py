"""Where Python code keeps things between calls: in its functions, classes and modules.

A function holds the globals that it names, its closure, its defaults and its attributes. Copies of
a state share these holders, and each puts its own values into them before its code runs.
"""

import dis
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, Literal

from lifelab import standins

Holder = FunctionType | type | ModuleType
Variables = dict[tuple[Literal["global", "cell", "default", "attribute"], str], Any]
"""By its place and its name. One that is not set is absent."""

_LIBRARIES = {*sys.stdlib_module_names, "lifelab", "numpy", *standins.PACKAGES}
_SEE_EVERYTHING = {"globals", "eval", "exec"}


def is_users(holder: Holder) -> bool:
    """Whether it is the user's own code, and not a library's."""
    names: Mapping[str, Any]
    if isinstance(holder, FunctionType):
        names = holder.__globals__
    elif isinstance(holder, ModuleType):
        names = vars(holder)
    else:
        names = getattr(sys.modules.get(holder.__module__), "__dict__", {})
    package, file = str(names.get("__name__")).partition(".")[0], str(names.get("__file__"))
    return package not in _LIBRARIES and "-packages" not in file


def variables_of(holder: Holder) -> Variables:
    found: Variables = {("attribute", name): value for name, value in _attributes(holder).items()}
    if isinstance(holder, FunctionType):
        names, code = holder.__globals__, holder.__code__
        found |= {("global", name): names[name] for name in _globals(holder) if name in names}
        for name, cell in zip(code.co_freevars, holder.__closure__ or (), strict=True):
            with suppress(ValueError):  # It is empty.
                found["cell", name] = cell.cell_contents
        defaults = dict(zip(_optional(holder), holder.__defaults__ or (), strict=True))
        defaults |= holder.__kwdefaults__ or {}
        found |= {("default", name): value for name, value in defaults.items()}
    return found


def assign(holder: Holder, wanted: Variables) -> None:
    """Give it these variables and no others. Python optimises round what is left unchanged."""
    present = variables_of(holder)
    for place, name in present.keys() - wanted.keys():
        if place == "attribute":
            delattr(holder, name)
        elif place == "global" and isinstance(holder, FunctionType):
            del holder.__globals__[name]
    for (place, name), value in wanted.items():
        if present.get((place, name), present) is value:
            continue
        if place == "attribute" or not isinstance(holder, FunctionType):
            setattr(holder, name, value)
        elif place == "global":
            holder.__globals__[name] = value
        elif place == "cell" and holder.__closure__:
            holder.__closure__[holder.__code__.co_freevars.index(name)].cell_contents = value
        elif holder.__kwdefaults__ and name in holder.__kwdefaults__:
            holder.__kwdefaults__[name] = value
        else:
            holder.__defaults__ = tuple(wanted["default", each] for each in _optional(holder))


def _attributes(holder: Holder) -> dict[str, Any]:
    """Without Python's own bookkeeping, which since 3.14 has a function for the annotations."""
    return {
        name: value
        for name, value in vars(holder).items()
        if (isinstance(value, FunctionType) and not name.startswith("__annotate"))
        or not (name[0] == name[-1] == "_" or name == "_abc_impl")
    }


def _optional(function: FunctionType) -> tuple[str, ...]:
    count = function.__code__.co_argcount
    return function.__code__.co_varnames[count - len(function.__defaults__ or ()) : count]


def _globals(function: FunctionType) -> list[str]:
    named = _named_in(function.__code__)
    if _SEE_EVERYTHING.isdisjoint(named):
        return named
    return sorted(name for name in function.__globals__ if not name.startswith("__"))


@lru_cache(maxsize=1024)
def _named_in(code: CodeType) -> list[str]:
    steps = dis.get_instructions(code)
    named = {step.argval for step in steps if step.opname.endswith(("_GLOBAL", "LOAD_NAME"))}
    inner = (_named_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return sorted(named.union(*inner))
