"""Random rules and cells for the engine's tests."""

import binascii
from collections import deque

import numpy as np
from hypothesis import strategies as st

from lifelab.core.blocks import Blocks
from lifelab.core.rect import Rect
from lifelab.engine.create import create_world
from lifelab.experiments.settling import fate_of, settle_in_lanes
from lifelab.rules.lifelike.neighbourhood import hensel_letters
from lifelab.rules.parse import parse_rule
from lifelab.work import finish

seeds = st.integers(0, 2**32 - 1)


@st.composite
def rule_names(draw):
    """Totalistic rules of every neighbourhood, Hensel and MAP rules; some B0, some Generations."""
    random = np.random.default_rng(draw(seeds))
    family = draw(st.sampled_from(["", "", "H", "V", "Hensel", "MAP"]))
    states = draw(st.sampled_from([2, 2, 2, 2, 3, 4, 5, 7, 24, 256]))
    suffix = f"/{states}" if states > 2 else ""
    if family == "MAP":
        table = random.random(512) < 0.4
        table[0] &= states == 2
        code = binascii.b2a_base64(np.packbits(table).tobytes()).decode()[:86]
        return f"MAP{code}{suffix}"

    def half(least):
        terms = [str(count) for count in range(least, {"H": 7, "V": 5}.get(family, 9))]
        if family == "Hensel":
            terms = [n + letter for n in terms for letter in hensel_letters(int(n)) or [""]]
        return "".join(term for term in terms if random.random() < 0.4)

    return f"B{half(int(states > 2))}/S{half(0)}{suffix}{family if len(family) == 1 else ''}"


def random_states(seed, height, width, states=2):
    """About 40% live cells, and some in each dying state."""
    random = np.random.default_rng(seed)
    dying = random.integers(0, states, (height, width)) * (random.random((height, width)) < 0.3)
    return np.where(random.random((height, width)) < 0.3, 1, dying).astype(np.uint8)


def filled_world(rule_name, seed=0):
    """A bounded world full of soup, its area, and the soup."""
    rule = parse_rule(rule_name)
    area = Rect.of(rule.grid)
    states = random_states(seed, area.height, area.width, rule.states)
    return create_world(rule, Blocks.from_array(states, area.x, area.y)), area, states


def settled(runs, limit=100_000):
    outcomes, waiting = {}, deque(range(len(runs)))
    while waiting:
        first = waiting[0]
        finish(settle_in_lanes(waiting, runs.__getitem__, limit, outcomes.__setitem__))
        if first not in outcomes:  # No lane takes it.
            outcomes[waiting.popleft()] = finish(fate_of(runs[first], limit))
    return [outcomes[number] for number in range(len(runs))]
