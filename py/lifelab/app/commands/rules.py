"""The rule: choosing it, explaining it, and saying why it does what it does to one cell."""

from lifelab.analysis.phases import later
from lifelab.app.rpc.context import Context
from lifelab.app.session.rule_changes import choose_rule
from lifelab.app.views.changes import reported
from lifelab.app.views.lookahead import next_states, with_neighbours
from lifelab.app.views.pointing import held_in
from lifelab.app.views.replies import Changed
from lifelab.app.views.rule_view import RuleView, view_of
from lifelab.core.rect import Rect, clip
from lifelab.errors import LifeError, Phrase
from lifelab.rules.explanation import CellExplanation, now_and_next
from lifelab.rules.lifelike.explaining import with_tick
from lifelab.rules.lifelike.rule import life_like
from lifelab.rules.parse import parse_rule
from lifelab.rules.presets import PRESETS
from lifelab.rules.rule import is_local
from lifelab.work import Work


def explain(context: Context) -> RuleView:
    return view_of(context.session.world, context.session.showing)


def presets(context: Context) -> list[tuple[str, Phrase]]:
    return [(spelling, {"en": en, "zh": zh}) for en, zh, spelling in PRESETS]


def tick(context: Context, part: str, count: int, ticked: bool) -> Work[Changed]:
    """Give "birth" or "survival" all the arrangements of so many neighbours, or none of them."""
    rule = life_like(context.session.world.rule, {"en": "Ticking counts", "zh": "勾选邻居数"})
    return choose(context, with_tick(rule, part, count, ticked))


def choose(context: Context, rule: str, confirmed: bool = False) -> Work[Changed]:
    """Change the rule from now on. A grid suffix changes the grid too, as `world.reshape` does."""
    session = context.session
    try:
        chosen = parse_rule(rule)
    except LifeError as error:
        raise error.problem(**error.arguments, field="rule") from None
    return reported(session, choose_rule(session, chosen, confirmed))


def load(context: Context, data: bytes, name: str = "") -> str | None:
    """If this file holds a table or its colours, know that from now on, and give the table's name.

    A .table, .tree or .colors file is for the table that its own `name` says.
    """
    from lifelab.formats.intake.tables import load_file  # Only now, to start sooner.

    return load_file(data, name)


def toggle(context: Context, case: int) -> Work[Changed]:
    """Give one of an elementary rule's eight cases the other result."""
    rule = context.session.world.rule
    return choose(context, rule.with_other_case(case) + ("" if rule.line else rule.grid.suffix))


def value(context: Context, x: str, y: str, pane: int = 0) -> Work[Phrase | None]:
    """What a cell holds: its state's name, or each layer's value and the agents there."""
    timeline, cell = context.session.timelines[pane and -1], Rect(int(x), int(y), 1, 1)
    world, place = timeline.world, f"({x}, {y})"
    past = timeline.run.first_generation <= world.generation + cell.y <= world.generation
    if world.rule.line and past:
        world = (yield from timeline.recall(timeline.run, world.generation + cell.y)).world
        cell, place = cell._replace(y=0), f"x = {x}, t = {world.generation}"
    if not clip(cell, world.rule.grid).area:
        return None
    held = held_in(world, cell)
    return {"en": f"{place}: {held['en']}", "zh": f"{place}：{held['zh']}"}


def why(context: Context, x: str, y: str, pane: int = 0) -> Work[CellExplanation | None]:
    """A cell's neighbours, and which case of the rule decides its next state."""
    world, cell = context.session.timelines[pane and -1].world, Rect(int(x), int(y), 1, 1)
    if not clip(cell, world.rule.grid).area:
        return None
    if is_local(world.rule):
        around, after = with_neighbours(world, cell), next_states(world, cell).item()
        told = world.rule.at(cell.x, cell.y).explain_cell(around, after)
    else:
        now = held_in(world, cell)
        told = now_and_next(now, held_in((yield from later(world, 1)), cell))
    en, zh = told["summary"]["en"], told["summary"]["zh"]
    return {**told, "summary": {"en": f"({x}, {y}) {en}", "zh": f"({x}, {y}) {zh}"}}
