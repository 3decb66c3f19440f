"""The colours of a picture, as "#rrggbb", and the states that they most likely show."""

import colorsys
import re
from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from lifelab.rules.layer import Layer

TRANSPARENT = "transparent"

_CSS = """
aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc
bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a
burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50
cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b
darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkkhaki#bdb76b darkmagenta#8b008b
darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000 darksalmon#e9967a
darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f darkturquoise#00ced1
darkviolet#9400d3 deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dodgerblue#1e90ff
firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc
ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f
honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 khaki#f0e68c
lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd lightblue#add8e6
lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 lightgray#d3d3d3 lightgreen#90ee90
lightpink#ffb6c1 lightsalmon#ffa07a lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899
lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 magenta#ff00ff
maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 mediumpurple#9370db
mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a mediumturquoise#48d1cc
mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5
navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500
orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee
palevioletred#db7093 papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd
powderblue#b0e0e6 purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1
saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d
silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 snow#fffafa springgreen#00ff7f
steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 turquoise#40e0d0 violet#ee82ee
wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 yellowgreen#9acd32
"""
_BY_NAME: dict[str, str] = dict(re.findall(r"(\w+)(#\w+)", _CSS))
_SPELT = re.compile("#[0-9a-f]{6}")
_NEAR = 60
_SHADE = 45
"""Colours that are closer than this may be meant as one."""
_COMMON_SHADE = 30
"""The same, for a colour that covers a twentieth of the picture."""
_DARKEST_GREYS = 32
_BLACK_AND_WHITE = {"#000000", "#ffffff"}


def spelt(colour: str) -> str:
    """A colour of CSS as "#rrggbb". Any other text stays as it is."""
    word = colour.strip().lower().replace("grey", "gray")
    if re.fullmatch("#[0-9a-f]{3,4}", word):
        return "#" + "".join(2 * digit for digit in word[1:4])
    if re.fullmatch("#?[0-9a-f]{6}(?:[0-9a-f]{2})?", word):
        return "#" + word.lstrip("#")[:6]
    parts = [float(part) for part in re.findall(r"[0-9]++(?:\.[0-9]++)?", word)[:3]]
    if word.startswith("hsl") and len(parts) == 3:
        shares = colorsys.hls_to_rgb(parts[0] / 360 % 1, parts[2] / 100, parts[1] / 100)
        parts, word = [255 * share for share in shares], "rgb"
    if word.startswith(("rgb", "(")) and len(parts) == 3:
        return "#" + bytes(min(max(round(part), 0), 255) for part in parts).hex()
    return _BY_NAME.get(word, colour)


def paints(counts: Mapping[str, int], named: Collection[str]) -> dict[str, str]:
    """For each shade of an unevenly painted picture, its paint: the commonest colour near it.

    A `named` colour is a paint. A gradient has none, as its shades run into each other.
    """
    shades = sorted(counts.keys() - {TRANSPARENT}, key=lambda s: (s not in named, -counts[s], s))
    gaps, chosen = _gaps(shades, shades), list[int]()
    cells = np.array([counts[shade] for shade in shades])
    apart = np.where(20 * cells > cells.sum(), _COMMON_SHADE, _SHADE)
    for index, shade in enumerate(shades):
        if shade in named or (gaps[index, chosen] >= apart[index]).all():
            chosen.append(index)
    gaps = gaps[:, chosen]
    between = (gaps < 3 * gaps.min(axis=1, keepdims=True)).sum(axis=1) > 1
    if len(chosen) < 2 or 4 * cells[between].sum() > cells.sum():
        return {}
    return {shade: shades[chosen[i]] for shade, i in zip(shades, gaps.argmin(axis=1), strict=True)}


def meant_by(said: str, among: Collection[str]) -> str:
    """The colour of which `said` is a shade; else `said` itself."""
    colour, shown = spelt(said), sorted(set(among) - {TRANSPARENT})
    if not _SPELT.fullmatch(colour):
        return said
    gaps = _gaps([colour], shown)[0]
    return shown[gaps.argmin()] if gaps.min() < _SHADE else said


def are_colours(symbols: Collection[str]) -> bool:
    return all(symbol == TRANSPARENT or _SPELT.fullmatch(symbol) for symbol in symbols)


def exact_key(symbols: Collection[str], layer: Layer) -> dict[str, int] | None:
    """The key, if the picture is drawn in the states' own colours, or in their numbers as greys."""
    known = {TRANSPARENT: 0} | {colour: state for state, colour in _palette(layer)[::-1]}
    greys = range(min(len(layer.states) or 256, _DARKEST_GREYS))
    for key in (known, {f"#{f'{state:02x}' * 3}": state for state in greys}):
        found = {symbol: key[symbol] for symbol in symbols if symbol in key}
        if len(found) == len(symbols) and any(found.values()):
            return found
    return None


def likely_key(symbols: Collection[str], layer: Layer) -> dict[str, int]:
    shown = sorted(set(symbols) - {TRANSPARENT})
    key = dict.fromkeys(symbols, 0)
    if not shown:
        return key
    palette = _palette(layer) if layer.named else []
    light = _channels(shown) @ (0.299, 0.587, 0.114)
    if palette and set(shown) - _BLACK_AND_WHITE:
        gaps = _gaps(shown, [colour for _, colour in palette])
        matches = gaps.min(axis=1).max() < _NEAR and len(set(gaps.argmin(axis=1))) > 1
        if matches or min(len(palette), len(symbols)) > 2:
            nearest = gaps.argmin(axis=1).tolist() if matches else _each_its_own(gaps)
            return key | {colour: palette[i][0] for colour, i in zip(shown, nearest, strict=True)}
    if len(shown) == 1:  # on a clear ground, or all that there is
        return key | {shown[0]: int(TRANSPARENT in key or light[0] < 128)}
    count, first = len(layer.states) or 256, int(TRANSPARENT in key)
    if len(shown) + first <= count:  # from the lightest to the darkest
        return key | {shown[i]: first + n for n, i in enumerate(np.argsort(-light, kind="stable"))}
    darkness = (light.max() - light) / (np.ptp(light) or 1)
    return key | dict(zip(shown, np.rint(darkness * (count - 1)).astype(int).tolist(), strict=True))


def _palette(layer: Layer) -> list[tuple[int, str]]:
    colours = enumerate(spelt(state.colour) for state in layer.states)
    return [(state, colour) for state, colour in colours if _SPELT.fullmatch(colour)]


def _channels(colours: list[str]) -> NDArray[np.float64]:
    return np.array([list(bytes.fromhex(colour[1:])) for colour in colours], np.float64)


def _gaps(these: list[str], those: list[str]) -> NDArray[np.float64]:
    gaps: NDArray[np.float64] = np.linalg.norm(_channels(these)[:, None] - _channels(those), axis=2)
    return gaps


def _each_its_own(gaps: NDArray[np.float64]) -> list[int]:
    """The nearest state to each colour. If there are enough, no two colours share one."""
    nearest: list[int] = gaps.argmin(axis=1).tolist()
    gaps = gaps.copy()
    for _ in range(len(gaps) if len(gaps) <= gaps.shape[1] else 0):
        colour, state = divmod(int(gaps.argmin()), gaps.shape[1])
        nearest[colour], gaps[colour], gaps[:, state] = state, np.inf, np.inf
    return nearest
