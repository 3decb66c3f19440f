"""Copying and comparing whatever a model's code keeps.

`copy.deepcopy` would not do. It parts an array from its views, passes over what functions and
classes hold, and recurses through linked objects, as does `pickle`, which then crashes Pyodide.
"""

import copyreg
import io
import threading
import weakref
from collections.abc import Callable, Collection, Iterator, Mapping
from enum import Enum
from functools import partial
from hashlib import blake2b
from types import CodeType, FunctionType, GeneratorType, MethodType, ModuleType
from typing import Any, cast

import numpy as np

from lifelab.rules.model.attributes import Attributes
from lifelab.rules.model.variables import Holder, Variables, is_users, variables_of

_ATOMS = {type(None), bool, int, float, complex, str, bytes, range, *np.sctypeDict.values()}
_SHARED = (
    *(Holder, CodeType, Enum, np.ufunc, np.dtype),
    *(type(threading.Lock()), type(threading.RLock())),
)
_WRAPPED = ("__func__", "__wrapped__", "fget", "fset", "func")
"""Where decorators keep the function that they were given."""
_OBJECT_BYTES, _ITEM_BYTES = 80, 40


class UncopyableError(Exception):
    def __init__(self, thing: object) -> None:
        self.kind = type(thing).__name__
        self.is_set = isinstance(thing, set | frozenset)
        frame = thing.gi_frame if isinstance(thing, GeneratorType) else None
        self.line = frame.f_lineno if frame else None
        self.expression = bool(frame and frame.f_code.co_name == "<genexpr>")


class Copier:
    """Makes copies that refer to each other as their originals do."""

    def __init__(
        self,
        shared: Collection[int] = (),
        read: Callable[[Holder], Variables] = variables_of,
        sets: bool = True,
        lenient: bool = False,
    ) -> None:
        """`shared` has the ids of things to leave uncopied. So are the uncopyable, if `lenient`.

        A copy of a set may list its members in another order, so `sets` can be refused.
        """
        self.variables: dict[Holder, Variables] = {}
        """A copy of what each of the user's functions and classes holds, for those it has met."""
        self.nbytes = 0
        self._shared, self._read, self._sets, self._lenient = shared, read, sets, lenient
        self._copies: dict[int, tuple[object, Any]] = {}
        self._unfilled: list[Callable[[], object]] = []
        self._attributes, self._met = Attributes(), set[type]()

    def whole(self, thing: Any) -> Any:
        waiting, copy = len(self._unfilled), self._begun(thing)
        while len(self._unfilled) > waiting:
            self._unfilled.pop()()
        return copy

    @property
    def originals(self) -> list[object]:
        """All that it has met, apart from numbers, text and tuples."""
        return [thing for thing, _ in self._copies.values()]

    def _begun(self, thing: Any) -> Any:
        """A copy that may be filled later, so that a long chain of objects is no deep recursion."""
        kind = type(thing)
        if kind in _ATOMS:
            return thing
        if kind is tuple:
            return thing if _plain(thing) else tuple([self._begun(each) for each in thing])
        if known := self._copies.get(id(thing)):
            return known[1]
        self.nbytes += _OBJECT_BYTES
        if kind is list or kind is dict:
            self.nbytes += _ITEM_BYTES * len(thing)
            copy = self._noted(thing, thing.copy())
            if not (_plain(thing) and (kind is list or _plain(thing.values()))):
                self._unfilled.append(partial(self._fill, copy, thing))
            return copy
        if id(thing) in self._shared:
            return thing
        if kind in self._met and (named := self._attributes.of(thing)) and _plain(named.values()):
            copy = self._noted(thing, object.__new__(kind))  # The short way, for a crowd.
            self._restore(copy, named, [], [])
            return copy
        if _is_shared(thing):
            self._unfilled.append(partial(self._visit, self._noted(thing, thing)))
            return thing
        return self._noted(thing, self._array(thing) if kind is np.ndarray else self._other(thing))

    def _noted(self, thing: object, copy: Any) -> Any:
        self._copies[id(thing)] = thing, copy  # The original is kept, lest its id be used again.
        return copy

    def _fill(self, copy: Any, thing: Any) -> None:
        copy.clear()
        if type(copy) is list:
            copy += [self._begun(each) for each in thing]
        else:
            copy |= {self._begun(key): self._begun(value) for key, value in thing.items()}

    def _visit(self, thing: Any) -> None:
        if isinstance(thing, Holder) and is_users(thing):
            self.variables[thing] = {key: self._begun(v) for key, v in self._read(thing).items()}
        for inner in _code_within(thing):
            self._begun(inner)

    def _array(self, array: Any) -> Any:
        base = array.base
        if type(base) is np.ndarray and base.flags.forc and array.size and not base.dtype.hasobject:
            offset = array.__array_interface__["data"][0] - base.__array_interface__["data"][0]
            memory = self._begun(base).ravel("K")
            copy = np.ndarray(array.shape, array.dtype, memory, offset, array.strides)
        else:
            copy = self._noted(array, array.copy("K"))
            self.nbytes += copy.nbytes
            for index in np.ndindex(copy.shape) if copy.dtype == object else ():
                copy[index] = self._begun(array[index])
        copy.flags.writeable &= array.flags.writeable
        return copy

    def _other(self, thing: Any) -> Any:
        """By the protocol that `copy` and `pickle` use."""
        try:
            make, arguments, state, items, pairs = (
                (object.__new__, (type(thing),), named, [], [])
                if (named := self._attributes.of(thing))
                else _parts(thing, self._sets)
            )
        except UncopyableError:
            if self._lenient:
                return thing
            raise
        copy = self._noted(thing, make(*self.whole(arguments)))
        self._met.add(self._begun(type(thing)))
        fill = partial(self._restore, copy, state, items, pairs)
        hashing: object = type(thing).__hash__
        if hashing is None or hashing is object.__hash__:
            self._unfilled.append(fill)
        else:  # It may be about to be a key.
            fill()
        return copy

    def _restore(self, copy: Any, state: Any, items: list[Any], pairs: list[Any]) -> None:
        if state is not None and hasattr(type(copy), "__setstate__"):
            copy.__setstate__(self.whole(state))
        elif state is not None:
            for named in filter(None, state if isinstance(state, tuple) else (state,)):
                self.nbytes += _ITEM_BYTES * len(named)
                for name, value in named.items():
                    object.__setattr__(copy, name, self._begun(value))
        for item in items:
            copy.append(self._begun(item))
        for key, value in pairs:
            copy[self._begun(key)] = self._begun(value)
        self.nbytes += _ITEM_BYTES * (len(items) + len(pairs))


def description(
    root: object,
    variables: Mapping[Holder, Variables],
    ignored: Callable[[str], bool],
    shared: Collection[int] = (),
) -> Iterator[object]:
    """Plain values that are equal for equal states, even if their code was loaded twice."""
    waiting: list[Any] = [root]
    seen: dict[int, tuple[int, object]] = {}
    while waiting:
        thing = waiting.pop()
        kind = type(thing)
        if kind in _ATOMS:
            yield thing
        elif kind is np.ndarray and thing.dtype != object:
            yield thing.shape, thing.dtype.str, blake2b(thing.tobytes()).digest()
        elif id(thing) in shared:  # As for a `Copier`.
            yield kind.__name__
        elif id(thing) in seen:
            yield "again", seen[id(thing)][0]
        else:
            if kind is not tuple:
                seen[id(thing)] = len(seen), thing
            if kind in (tuple, list, dict):
                name, parts = kind.__name__, list(thing.items() if kind is dict else thing)
            elif kind in (set, frozenset):
                name, parts = kind.__name__, sorted(thing, key=repr)
            elif _is_shared(thing):
                name = getattr(thing, "__code__", getattr(thing, "__qualname__", repr(thing)))
                held = variables.get(thing, {}) if isinstance(thing, Holder) else {}
                parts = [*_code_within(thing)]
                parts += sorted(pair for pair in held.items() if not ignored(pair[0][1]))
            else:
                name, parts = kind.__qualname__, [kind, *_parts(thing, True)[1:]]
            yield name, len(parts)
            waiting += parts


def is_constant(thing: object) -> bool:
    """Whether nothing within it can change."""
    if type(thing) in (tuple, set, frozenset):
        return all(map(is_constant, cast(Collection[object], thing)))
    return type(thing) in _ATOMS or isinstance(thing, Enum)


def _plain(things: Any) -> bool:
    return _ATOMS.issuperset(map(type, things))


def _is_shared(thing: object) -> bool:
    """Code, constants, and what lies outside the model, such as a file that it writes."""
    kind = type(thing)
    if isinstance(thing, io.IOBase) and kind not in (io.StringIO, io.BytesIO):
        return thing.closed or not thing.readable()
    if kind is type(len):
        return isinstance(getattr(thing, "__self__", None), ModuleType | type | None)
    decorated = hasattr(kind, "__get__") and kind not in (MethodType, partial)
    constant = kind.__module__.startswith(("lifelab.", "typing"))
    return isinstance(thing, _SHARED) or decorated or constant


def _code_within(thing: object) -> list[object]:
    if isinstance(thing, type):
        return [*thing.__bases__, *(type.__subclasses__(thing) if is_users(thing) else ())]
    if isinstance(thing, Enum):
        return [type(thing)]
    inner = () if isinstance(thing, ModuleType) else (getattr(thing, n, None) for n in _WRAPPED)
    return [each for each in inner if isinstance(each, FunctionType)]


def _parts(thing: Any, sets: bool) -> tuple[Any, tuple[Any, ...], Any, list[Any], list[Any]]:
    """What makes it, from which arguments; and its attributes, items and keyed items."""
    if isinstance(thing, MethodType):
        return MethodType, (thing.__func__, thing.__self__), None, [], []
    if isinstance(thing, weakref.ref) or (isinstance(thing, set | frozenset) and not sets):
        raise UncopyableError(thing)
    if type(thing).__module__ == "itertools":  # Only older Pythons can, and with a warning.
        raise UncopyableError(thing)
    try:
        special = copyreg.dispatch_table.get(type(thing))
        parts: Any = special(thing) if special else thing.__reduce_ex__(4)
    except TypeError:
        raise UncopyableError(thing) from None
    if isinstance(parts, str):  # It is the only one of its kind.
        return lambda: thing, (), None, [], []
    padded: list[Any] = [*parts, None, None, None]
    make, arguments, state, items, pairs = padded[:5]
    return make, arguments, state, list(items or ()), list(pairs or ())
