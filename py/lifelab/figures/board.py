"""What goes with a picture of the board: its caption, and the counts of each of its panes."""

from collections.abc import Sequence

from lifelab.engine.world import World
from lifelab.errors import Phrase
from lifelab.figures.captions import caption_of, columns_of, settings_of, twin_settings
from lifelab.figures.drawing import Axis, Drawing, Series, joined, phrase
from lifelab.figures.run_chart import CELLS, GENERATION, charted
from lifelab.figures.twins import twin_names
from lifelab.rules.model.words import in_both
from lifelab.runs.run import Run
from lifelab.runs.time_series import column_of

Counts = dict[str | None, float]
"""A model's measures by name, or else the population under None."""


def counts_in(world: World) -> Counts:
    if world.rule.has_population:
        return {None: world.population}
    return {name: one.value for name, one in world.measures().items()}


def _label(measure: str | None, twin: Phrase | None) -> Phrase:
    if measure is None:
        return twin or CELLS
    return joined(in_both(measure), " – ", twin) if twin else joined(in_both(measure))


def board_drawing(run: Run, spared: int, seen: dict[int, Sequence[Counts]]) -> Drawing:
    """For each pictured generation, `seen` has the run's and then any twin's."""
    settings = settings_of(run) | twin_settings(run, spared)
    *others, last = (f"{generation:,}" for generation in seen)
    comma = "; " if "," in "".join([*others, last]) else ", "
    en = f"generations {comma.join(others)} and {last}" if others else f"generation {last}"
    zh = f"第 {'、'.join([*others, last])} 代"
    twins, series = twin_names(run, spared), list[Series]()
    for name in dict.fromkeys(name for panes in seen.values() for one in panes for name in one):
        for pane, twin in enumerate(twins or [None]):
            known = {at: panes[pane][name] for at, panes in seen.items() if name in panes[pane]}
            column = "population" if name is None else column_of(name)
            series.append(
                Series(
                    column="twin_" * pane + column,
                    label=_label(name, twin),
                    style="dots",
                    x=list(map(charted, known)),
                    y=list(map(charted, known.values())),
                )
            )
    return Drawing(
        name="board",
        title=phrase(f"The board at {en}", f"{zh}的棋盘"),
        x=GENERATION,
        y=Axis(column="population", title=CELLS, whole=True),
        series=series,
        caption=joined(caption_of(settings), phrase(f" Seen at {en}.", f"所示为{zh}。")),
        settings=columns_of(settings),
    )
