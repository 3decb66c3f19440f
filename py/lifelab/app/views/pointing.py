"""What one cell holds, in words."""

from collections import Counter

from lifelab.core.rect import Rect
from lifelab.engine.world import World
from lifelab.errors import Phrase
from lifelab.rules.layer import Layer
from lifelab.rules.model.words import in_both


def held_in(world: World, cell: Rect) -> Phrase:
    if not (look := world.look("")):
        return world.rule.palette[world.window(cell).item()].name
    board, parts = Rect.of(world.rule.grid), []
    y, x = cell.y - board.y, cell.x - board.x
    for layer in world.layers:
        number = (world.look(layer.name) or look).numbers[y, x].item()
        name, value = in_both(layer.name), _value(layer, number)
        parts.append([f"{name[one]} = {value[one]}".removeprefix(" = ") for one in ("en", "zh")])
    here = look.agents.wears[look.agents.cells == y * board.width + x]
    for kind, count in Counter(look.agents.looks[worn][0] for worn in here.tolist()).items():
        parts.append([f"{kind} × {count}", f"{in_both(kind)['zh']} × {count}"])
    return {
        "en": " · ".join(en for en, _ in parts) or "–",
        "zh": " · ".join(zh for _, zh in parts) or "–",
    }


def _value(layer: Layer, number: float) -> Phrase:
    values = layer.values or range(len(layer.states) if layer.named or layer.key else 0)
    if number in values:
        return layer.states[values.index(int(number))].name
    text = f"{number:.4g}" if isinstance(number, float) else str(number)
    return {"en": text, "zh": text}
