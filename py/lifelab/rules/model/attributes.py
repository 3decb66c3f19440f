"""Reading plain objects, such as agents, without asking for each one's `__dict__`.

Python makes that dictionary only when it is asked for, and is slower at setting the object's
attributes ever after. One checkpoint would cost a flock a quarter of its speed.
"""

import copyreg
import gc

_OWN_WAYS = {
    *("__reduce__", "__reduce_ex__", "__getstate__", "__getnewargs__", "__getnewargs_ex__"),
    *("__new__", "__slots__", "__getattr__", "__getattribute__"),
}
_ABSENT = object()


class Attributes:
    """The first object of a class tells the names, and the others are checked against them."""

    def __init__(self) -> None:
        self._names: dict[type, list[str]] = {}

    def of(self, thing: object) -> dict[str, object] | None:
        """None unless these are sure to be all that it holds."""
        kind = type(thing)
        if (names := self._names.get(kind)) is None:
            names = self._names[kind] = _names_of(thing)
        if not names:
            return None
        found = {name: getattr(thing, name, _ABSENT) for name in names}
        held = sorted(map(id, gc.get_referents(thing)))
        return found if held == sorted(map(id, [kind, *found.values()])) else None


def _names_of(thing: object) -> list[str]:
    kind = type(thing)
    inherited = {name for base in kind.__mro__[:-1] for name in vars(base)}
    if inherited & _OWN_WAYS or kind in copyreg.dispatch_table:
        return []
    names = list(getattr(thing, "__dict__", ()))
    return [] if inherited.intersection(names) else names
