"""Importing a bundle's files. Each importer has modules of its own, which no other source sees."""

import builtins
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import CodeType, ModuleType
from typing import Any

from lifelab.rules.programs.bundles import check_name


@dataclass(eq=False)
class Importer:
    """Code whose `__builtins__` are these `builtins` can import the `files`."""

    files: Mapping[str, str]
    """Their texts, by names such as "helper.py". A file is looked for only as it is imported."""
    compiled: Callable[[str, str], CodeType]
    """From a file's name and text."""
    otherwise: Callable[..., Any] = builtins.__import__
    """What imports all else."""
    modules: dict[str, Any] = field(default_factory=dict)
    """Those that have been loaded, by the same names."""

    def __post_init__(self) -> None:
        self.builtins = vars(builtins) | {"__import__": self._import}

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> Any:
        if level or (file := f"{name}.py") not in self.files:
            return self.otherwise(name, globals, locals, fromlist, level)
        if file not in self.modules:
            self._load(name, file)
        return self.modules[file]

    def _load(self, name: str, file: str) -> None:
        check_name(name)
        module = ModuleType(name)
        vars(module).update(__builtins__=self.builtins, __file__=file)
        self.modules[file] = module  # Already now, for files that import each other.
        try:
            with _listed(module):
                exec(self.compiled(file, self.files[file]), vars(module))
        except BaseException:
            del self.modules[file]
            raise


@contextmanager
def _listed(module: ModuleType) -> Iterator[None]:
    """A dataclass looks its module up as it is made."""
    other, sys.modules[module.__name__] = sys.modules.get(module.__name__), module
    try:
        yield
    finally:
        del sys.modules[module.__name__]
        if other:
            sys.modules[module.__name__] = other
