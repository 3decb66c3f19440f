"""Reading STATES, in each of its forms."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from numbers import Integral
from typing import Any, NamedTuple

from lifelab.errors import LifeError, Problem
from lifelab.rules.model.colours import CSS_NAMES, is_colour, numbered

STATE_COUNT = Problem(
    "bad_states",
    "STATES must give 2 to 256 names a CSS colour each, as in {example}.",
    "STATES 必须给出 2 到 256 个名称及其 CSS 颜色，例如 {example}。",
)
BAD_COLOUR = Problem(
    "bad_colour",
    "“{colour}” is not a CSS colour. Write a name such as “{near}”, or a code such as “#2e9e44”.",
    "“{colour}”不是 CSS 颜色。请写“{near}”这样的名称，或“#2e9e44”这样的色码。",
)

Blame = Callable[[LifeError, object], None]
"""Notes a mistake, and the value in the source that is at fault."""


class Palette(NamedTuple):
    colours: dict[str, str]
    """By each state's name."""
    values: tuple[int, ...] = ()
    """The number that stands for each, unless they are 0, 1, 2 and so on."""
    complete: bool = True
    """A list of names may be one that the code keeps for itself, so it binds nothing."""


def palettes_in(declared: object, blame: Blame) -> dict[str, Palette]:
    """By layer, where "" is the first. Whatever has another form is the user's own."""
    if one := _palette(declared, blame):
        return {"": one}
    by_layer = declared.items() if isinstance(declared, Mapping) else ()
    return {str(name): one for name, states in by_layer if (one := _palette(states, blame))}


def bad_colour(colour: object) -> LifeError:
    near = get_close_matches(str(colour).lower(), CSS_NAMES, 1)
    return BAD_COLOUR(colour=str(colour), near=[*near, "orange"][0])


def _palette(declared: Any, blame: Blame) -> Palette | None:
    if isinstance(declared, Palette):  # The lab made it, for a PyCX program.
        return declared
    if isinstance(declared, list | tuple):
        words = all(isinstance(name, str) for name in declared)
        if not words or not 2 <= len(set(declared)) == len(declared) <= 256:
            return None
        own = all(map(is_colour, declared))
        return Palette(
            dict(zip(declared, declared, strict=True)) if own else _chosen(declared), (), False
        )
    if not isinstance(declared, Mapping) or not any(isinstance(v, str) for v in declared.values()):
        return None
    if not 2 <= len(declared) <= 256:
        raise STATE_COUNT(example='{"empty": "black", "tree": "#2e9e44"}')
    keys, values = list(declared), list[int]()
    if all(isinstance(key, Integral) for key in keys):
        keys.sort(key=lambda key: (key != 0, key))  # Events and the eraser write the first.
        values = [] if keys == list(range(len(keys))) else [int(key) for key in keys]
        names = [declared[key] for key in keys]
        if not any(map(is_colour, names)) and len(set(map(str, names))) == len(names):
            return Palette(_chosen(names), tuple(values))
    if not any(map(_looks_like_a_colour, declared.values())):  # They are the user's own labels.
        return Palette(_chosen([_name(key) for key in keys]), tuple(values))
    for colour in declared.values():
        if not is_colour(colour):
            blame(bad_colour(colour), colour)
    colours = {_name(key): declared[key] if is_colour(declared[key]) else "grey" for key in keys}
    return Palette(colours, tuple(values))


def _looks_like_a_colour(value: object) -> bool:
    near = get_close_matches(str(value).lower(), CSS_NAMES, 1, 0.8)
    return is_colour(value) or bool(near) or (str(value)[:1] == "#" and len(str(value)) > 2)


def _chosen(names: Any) -> dict[str, str]:
    return {str(name): state.colour for name, state in zip(names, numbered(), strict=False)}


def _name(key: object) -> str:
    return str(int(key) if isinstance(key, bool) else getattr(key, "name", key))
