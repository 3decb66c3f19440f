"""A model's background state, whose curve starts hidden, since it would flatten the others."""

from collections.abc import Mapping

from lifelab.engine.measure import Measure

_BLANK = {"black", "white", "transparent", "#000", "#000000", "#fff", "#ffffff"}
_NOTHING = {"empty", "nothing", "none", "vacant", "background", "空", "空地", "空白", "背景"}
_GROUND = {"dead", "bare", "floor", "ground", "road", "air", "死", "死亡", "地面", "道路"}
"""These are nothing only as the first state: the dead of an epidemic are its outcome."""
_MOST_OF_THE_BOARD = 0.75


def background_of(states: Mapping[str, Measure]) -> str | None:
    """The state on which the others are drawn, from a layer's counts at the start of its run.

    It is the one that is called empty. Or else it is the first, which the eraser writes, if that
    looks blank, is named as ground, or fills most of the board. Two rivals have no background.
    """
    if len(states) < 2:
        return None
    for name in states:
        if name.lower() in _NOTHING:
            return name
    name, first = next(iter(states.items()))
    fills = first.value >= _MOST_OF_THE_BOARD * sum(one.value for one in states.values())
    return name if fills or name.lower() in _GROUND or str(first.colour).lower() in _BLANK else None
