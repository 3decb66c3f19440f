"""The rule: choosing it, explaining it, and saying why it does what it does to one cell."""

from lifelab.app.rpc.context import Context
from lifelab.app.session.rule_changes import choose_rule
from lifelab.app.views.changes import reported
from lifelab.app.views.lookahead import next_states, with_neighbours
from lifelab.app.views.replies import Changed
from lifelab.app.views.rule_view import RuleView, view_of
from lifelab.core.field import Field
from lifelab.core.rect import Rect, clip
from lifelab.errors import LifeError, Phrase
from lifelab.formats.intake.tables import table_in
from lifelab.rules.explanation import CellExplanation
from lifelab.rules.lifelike.elementary import Elementary
from lifelab.rules.lifelike.explaining import with_tick
from lifelab.rules.lifelike.rule import life_like
from lifelab.rules.parse import parse_rule
from lifelab.rules.presets import PRESETS
from lifelab.work import Work, finish


def explain(context: Context) -> RuleView:
    return view_of(context.session.world.rule)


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


def bring(context: Context, data: bytes) -> str | None:
    """If this is a .rule file, know its table from now on, and give its name."""
    table = table_in(data)
    return table.spelling if table else None


def toggle(context: Context, case: int) -> Work[Changed]:
    """Give one of an elementary rule's eight cases the other result."""
    rule = context.session.world.rule
    assert isinstance(rule, Elementary)
    return choose(context, rule.spelling_with_other(case) + ("" if rule.line else rule.grid.suffix))


def value(context: Context, x: str, y: str, pane: int = 0) -> Phrase | None:
    """What a cell holds: its state's name, or its numbers."""
    timeline, cell = context.session.timelines[pane and -1], Rect(int(x), int(y), 1, 1)
    world, place = timeline.world, f"({x}, {y})"
    if (
        world.rule.line
        and timeline.run.first_generation <= world.generation + cell.y <= world.generation
    ):
        world, cell = (
            finish(timeline.recall(timeline.run, world.generation + cell.y)).world,
            cell._replace(y=0),
        )
        place = f"x = {x}, t = {world.generation}"
    if not clip(cell, world.rule.grid).area:
        return None
    name = world.rule.palette[world.window(cell).item()].name
    if world.scale and isinstance(field := world.exact(), Field):
        numbers = ", ".join(f"{number:.4g}" for number in field.cropped(cell).values.flat)
        name = {"en": numbers, "zh": numbers}
    return {"en": f"{place}: {name['en']}", "zh": f"{place}：{name['zh']}"}


def why(context: Context, x: str, y: str, pane: int = 0) -> CellExplanation | None:
    """A cell's neighbours, and which case of the rule decides its next state."""
    world, cell = context.session.timelines[pane and -1].world, Rect(int(x), int(y), 1, 1)
    if not clip(cell, world.rule.grid).area:
        return None
    told = world.rule.explain_cell(with_neighbours(world, cell), next_states(world, cell).item())
    en, zh = told["summary"]["en"], told["summary"]["zh"]
    return {**told, "summary": {"en": f"({x}, {y}) {en}", "zh": f"({x}, {y}) {zh}"}}
