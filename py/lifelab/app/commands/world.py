"""The board's size and edges, and filling it at random."""

from lifelab.app.rpc.context import Context
from lifelab.app.session.opening import ONE_CELL, soup_area
from lifelab.app.session.rule_changes import change_rule
from lifelab.app.views.changes import reported
from lifelab.app.views.replies import Changed
from lifelab.app.views.scene import extent_of
from lifelab.core.pattern import CorePattern
from lifelab.engine.world import LARGEST_SIDE
from lifelab.fields import choice, real, whole
from lifelab.rules.grid import LETTERS, OPEN, parse_grid
from lifelab.runs.run import OwnStart, Run, Soup
from lifelab.work import Work


def reshape(
    context: Context, edges: str, width: str = "", height: str = "", confirmed: bool = False
) -> Work[Changed]:
    session, grid = context.session, OPEN
    rule = session.world.rule
    if choice(edges, "edges", ("open", *LETTERS)) != "open":
        across = whole(width, "width", rule.smallest_side, LARGEST_SIDE)
        down = 1 if rule.line else across
        if edges != "sphere" and not rule.line:
            down = whole(height, "height", rule.smallest_side, LARGEST_SIDE)
        grid = parse_grid(f"{LETTERS[edges]}{across},{down}")
    return reported(session, change_rule(session, rule.on(grid), confirmed))


def fill(context: Context, density: str, seed: str) -> Work[Changed]:
    """Start a new run from a random soup, or from a model's own start under another seed."""
    session = context.session
    rule = session.world.rule
    start = (
        OwnStart() if rule.starts_itself else Soup(real(density, "density"), soup_area(rule.grid))
    )
    yield from session.begin(Run(start, rule, whole(seed, "seed", 0)))
    return {} if rule.grid.bounded else {"fit": extent_of(session)}


def one_cell(context: Context) -> Work[None]:
    session = context.session
    return session.begin(Run(CorePattern(ONE_CELL), session.world.rule, session.run.seed))
