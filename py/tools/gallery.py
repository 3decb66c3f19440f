"""The gallery's cards with their pictures, which the product itself computes at build time."""

import base64
import io
import json
import pkgutil
import tomllib
from typing import Any
from urllib.parse import parse_qsl

import numpy as np
import png
from numpy.typing import NDArray

from lifelab.app.session.opening import Address
from lifelab.app.session.session import Session
from lifelab.app.views.replies import Frame
from lifelab.app.views.scene import extent_of, frame_of, reading_of
from lifelab.formats.maps.colours import spelt
from lifelab.library.gallery import entries
from lifelab.rules.presets import PRESETS
from lifelab.work import finish

Pixels = NDArray[np.uint8]

_WIDTH, _HEIGHT = 320, 240
_SMALLEST_DISC = 5
"""In pixels of a cell. A smaller agent fills its cell."""
_HEXAGONS_ROW = 3**0.5 / 2


def _channels(colours: list[str]) -> Pixels:
    return np.array([list(bytes.fromhex(spelt(colour)[1:])) for colour in colours], np.uint8)


def _painted(frame: Frame, colours: list[str], hexagonal: bool) -> Pixels:
    """The middle of the board, filling the picture. A flat board lies across it on black."""
    height, width = frame["height"], frame["width"]
    ground = _channels(frame.get("colours", colours))[frame["panes"][0]]
    crowd = ground.copy()
    for agents in frame.get("agents", []):
        x, y, worn = agents["spots"].T
        crowd[y - int(frame["y"]), x - int(frame["x"])] = _channels(agents["colours"])[worn]
    side = max(-(-_WIDTH // width), min(-(-_HEIGHT // height), 8))
    down, across = np.mgrid[:_HEIGHT, :_WIDTH] + 0.5
    down = (down - _HEIGHT / 2) / side / (_HEXAGONS_ROW if hexagonal else 1) + height / 2
    across = (across - _WIDTH / 2) / side + width / 2
    if hexagonal:
        across += (np.floor(down) - height // 2) / 2
    cell = np.floor(down).astype(int) % height, np.floor(across).astype(int) % width
    in_disc = (np.hypot(down % 1 - 0.5, across % 1 - 0.5) < 0.48) | (side < _SMALLEST_DISC)
    on_board = (down >= 0) & (down < height)
    pixels: Pixels = np.where(in_disc[..., None], crowd[cell], ground[cell]) * on_board[..., None]
    return pixels


def _as_png(pixels: Pixels) -> str:
    file = io.BytesIO()
    writer = png.Writer(_WIDTH, _HEIGHT, greyscale=False, compression=9)
    writer.write(file, pixels.reshape(_HEIGHT, -1))
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def card_of(listed: dict[str, Any], shared: dict[str, Any]) -> dict[str, Any]:
    start, session = dict(parse_qsl(listed["start"])), Session()
    address = Address(start)
    if address.problems:
        raise address.problems[0]
    finish(session.begin(address.run(), listed["pictured"]))
    reading, area = reading_of(session), extent_of(session)
    frame = frame_of(session, {"area": [area["x"], area["y"], area["width"], area["height"]]})
    rule, picture = reading["rule"], _painted(frame, reading["colours"], reading["hexagonal"])
    card = {"start": start, "speed": listed["speed"], "picture": _as_png(picture)}
    if entry := next((one for one in entries() if one["id"] == rule), None):
        keywords = [rule, entry["about"], entry["reference"], shared["keywords"].get(rule, "")]
        return card | {"name": entry["name"], "question": entry["question"], "keywords": keywords}
    (name,) = ({"en": one.en, "zh": one.zh} for one in PRESETS if one.spelling == rule)
    question, family = listed["question"], shared["families"][listed["family"]]
    return card | {"name": name, "question": question, "family": family, "keywords": [rule]}


def listing() -> dict[str, Any]:
    return tomllib.loads((pkgutil.get_data("lifelab.library", "cards.toml") or b"").decode())


def gallery() -> str:
    listed = listing()
    groups = [
        group | {"cards": [card_of(card, listed) for card in group["cards"]]}
        for group in listed["groups"]
    ]
    return json.dumps(groups, ensure_ascii=False, separators=(",", ":"))
