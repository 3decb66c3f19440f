"""A copy of a crowd of objects, against `copy.deepcopy`."""

from copy import deepcopy
from dataclasses import dataclass

from hypothesis import given
from hypothesis import strategies as st

from lifelab.rules.model.copying import Copier


class Plain:
    pass


class WithDefault:
    ill = False


class Slotted(Plain):
    __slots__ = ("x",)


class Listed(list):
    pass


class Obliging:
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return False


class Forgetful:
    def __getstate__(self):
        return {"forgot": True}


@dataclass(frozen=True)
class Frozen:
    pass


NAMES = ("x", "ill", "dead")
ATTRIBUTES = st.dictionaries(st.sampled_from(NAMES), st.booleans() | st.lists(st.integers(0, 1)))


@given(
    st.sampled_from([Plain, WithDefault, Slotted, Listed, Obliging, Forgetful, Frozen]),
    st.lists(ATTRIBUTES, min_size=2, max_size=6),
)
def test_objects_of_one_class_may_each_hold_other_things(kind, crowd):
    things = [kind() for _ in crowd]
    for thing, attributes in zip(things, crowd, strict=True):
        for name, value in attributes.items():
            object.__setattr__(thing, name, value)
    copies = Copier().whole(things)
    for thing, ours, theirs in zip(things, copies, deepcopy(things), strict=True):
        assert (type(ours), vars(ours)) == (kind, vars(theirs))
        for name in NAMES:
            value = getattr(ours, name, None)
            assert value == getattr(theirs, name, None)
            assert not isinstance(value, list) or value is not getattr(thing, name)


def test_a_class_attribute_is_not_taken_for_another_of_the_same_value():
    first, second = WithDefault(), WithDefault()
    first.ill = second.dead = False
    for crowd in ([first, second], [second, first]):
        assert sorted(name for one in Copier().whole(crowd) for name in vars(one)) == [
            "dead",
            "ill",
        ]
