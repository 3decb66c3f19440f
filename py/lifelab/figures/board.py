"""What goes with a picture of the board: its caption, and how many cells each of its panes has."""

from collections.abc import Sequence

from lifelab.figures.captions import caption_of, columns_of, settings_of, twin_settings
from lifelab.figures.drawing import Axis, Drawing, Series, joined, phrase
from lifelab.figures.run_chart import CELLS, GENERATION, charted
from lifelab.figures.twins import twin_names
from lifelab.runs.run import Run


def board_drawing(run: Run, spared: int, populations: dict[int, Sequence[int]]) -> Drawing:
    """For each pictured generation, `populations` has the run's and then any twin's."""
    settings = settings_of(run) | twin_settings(run, spared)
    *others, last = (f"{generation:,}" for generation in populations)
    comma = "; " if "," in "".join([*others, last]) else ", "
    en = f"generations {comma.join(others)} and {last}" if others else f"generation {last}"
    zh = f"第 {'、'.join([*others, last])} 代"
    columns = zip(
        ("population", "twin_population"), twin_names(run, spared) or [CELLS], strict=False
    )
    return Drawing(
        name="board",
        title=phrase(f"The board at {en}", f"{zh}的棋盘"),
        x=GENERATION,
        y=Axis(column="population", title=CELLS, whole=True),
        series=[
            Series(
                column=column,
                label=label,
                style="dots",
                x=list(map(charted, populations)),
                y=[charted(counts[pane]) for counts in populations.values()],
            )
            for pane, (column, label) in enumerate(columns)
        ],
        caption=joined(caption_of(settings), phrase(f" Seen at {en}.", f"所示为{zh}。")),
        settings=columns_of(settings),
    )
