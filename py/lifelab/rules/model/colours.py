"""The colours that a model may name, and those that it gets if it names none."""

import colorsys
import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from lifelab.rules.layer import State

_NAMES = """
aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet
brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue
darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange
darkorchid darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise
darkviolet deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen
fuchsia gainsboro ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred
indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen magenta
maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue
mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin
navajowhite navy oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen
paleturquoise palevioletred papayawhip peachpuff peru pink plum powderblue purple rebeccapurple red
rosybrown royalblue saddlebrown salmon sandybrown seagreen seashell sienna silver skyblue slateblue
slategray slategrey snow springgreen steelblue tan teal thistle tomato transparent turquoise violet
wheat white whitesmoke yellow yellowgreen
"""
CSS_NAMES = _NAMES.split()

_SPELT = re.compile(
    r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|(rgba?|hsla?|hwb|(ok)?l(ab|ch))\([-\w ,.%/]{5,60}\)"
)
# Ever lighter, so that it reads in grey and with any colour vision.
_MAP = np.array(
    [[0, 0, 4], [66, 10, 104], [147, 38, 103], [221, 81, 58], [252, 165, 10], [252, 255, 164]]
)
_GOLDEN_TURN = 0.381966
_OF_AGENTS = ("#ffffff", "#22d3ee", "#ff5fd2", "#a3e635", "#ffd166", "#a78bfa")


def is_colour(text: object) -> bool:
    return isinstance(text, str) and (
        text.lower() in CSS_NAMES or bool(_SPELT.fullmatch(text.lower()))
    )


@cache
def numbered(count: int = 256) -> Sequence[State]:
    """Black, red, and then hues that each lie far from the last."""
    hues = (colorsys.hsv_to_rgb(n * _GOLDEN_TURN % 1, 0.835, 1) for n in range(count - 1))
    colours = ["#000000", *(as_css(np.multiply(hue, 255)) for hue in hues)]
    return [State({"en": f"state {n}", "zh": f"状态 {n}"}, c) for n, c in enumerate(colours)]


@cache
def colour_map() -> list[str]:
    """A scale's 256 colours, from its bottom to its top."""
    heights, stops = np.linspace(0, 1, 256), np.linspace(0, 1, len(_MAP))
    return [*map(as_css, np.stack([np.interp(heights, stops, part) for part in _MAP.T], axis=1))]


def of_kind(number: int) -> str:
    """For agents, which must stand out on states and on a scale alike."""
    return _OF_AGENTS[number % len(_OF_AGENTS)]


def as_css(colour: np.ndarray) -> str:
    return "#" + bytes(np.rint(colour).astype(np.uint8)).hex()
