"""The names and signatures that the editor offers, read from the page's own Python by the build.

The result is {scope: {name: entry}}, where a scope is a module or a class. An entry has the
`parameters` of what can be called, and `gives` the scope of the value, or of what a call returns.
"""

import inspect
import json
import keyword
import re
import sys
import warnings
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypedDict

import numpy as np

import lifelab
from lifelab import standins

_MODULES = (
    *("builtins", "math", "random", "lifelab", "matplotlib.pyplot"),
    *("numpy", "numpy.fft", "numpy.linalg", "numpy.random"),
)


class Entry(TypedDict, total=False):
    parameters: list[str]
    gives: str


def names() -> str:
    warnings.simplefilter("ignore")
    standins.install()
    # The page leaves out this file of NumPy's, which gives its C functions their signatures.
    exec(Path(sys.argv[1], "numpy/_core/_add_newdocs.py").read_text(encoding="utf-8"), {})
    run = inspect.signature(lifelab.simulate).return_annotation
    classes = (np.ndarray, np.random.Generator, lifelab.Pattern, run, dict, list, set, str)
    owners = {name: import_module(name) for name in _MODULES} | {c.__name__: c for c in classes}
    scopes = {name: _members(owner, set(owners)) for name, owner in owners.items()}
    scopes["builtins"] |= {word: {} for word in keyword.kwlist}
    scopes["numpy.random"]["default_rng"]["gives"] = type(np.random.default_rng()).__name__
    return json.dumps(scopes, separators=(",", ":"))


def _members(owner: object, scopes: set[str]) -> dict[str, Entry]:
    members: dict[str, Entry] = {}
    for name in getattr(owner, "__all__", None) or dir(owner):
        try:
            value = getattr(owner, name)
        except (AttributeError, ImportError):  # The page leaves some of NumPy out.
            continue
        if isinstance(value, ModuleType):
            if value.__name__ in scopes:
                members[name] = {"gives": value.__name__}
        elif not name.startswith("_"):
            members[name] = _described(value, scopes) if callable(value) else {}
    return members


def _described(function: object, scopes: set[str]) -> Entry:
    try:
        signature = inspect.signature(function)  # type: ignore[arg-type]
    except (TypeError, ValueError, NameError):
        return {}
    entry: Entry = {"parameters": []}
    starred = False
    for parameter in signature.parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not starred:
            entry["parameters"].append("*")
        starred = parameter.kind >= parameter.VAR_POSITIONAL
        if parameter.name != "self":
            bare = str(parameter.replace(annotation=parameter.empty))
            entry["parameters"].append(re.sub("<.*>", "…", re.sub("<class '(.*)'>", r"\1", bare)))
    made = function if isinstance(function, type) else signature.return_annotation
    if (gives := getattr(made, "__name__", None)) in scopes:
        entry["gives"] = gives
    return entry
