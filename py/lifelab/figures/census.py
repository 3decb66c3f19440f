"""The census as a bar for each kind of object."""

from collections import Counter
from collections.abc import Sequence

from lifelab.analysis.census.kinds import Kind
from lifelab.errors import Phrase
from lifelab.figures.captions import caption_of, columns_of, settings_of
from lifelab.figures.drawing import Axis, Detail, Drawing, Series, Words, joined, phrase
from lifelab.runs.run import Run

MOST_CHARTED = 15
_LONGEST_CODE = 24
_UNNAMED = {
    "xs": phrase("still life", "静物"),
    "xp": phrase("oscillator", "振荡器"),
    "xq": phrase("spaceship", "飞船"),
    "gu": phrase("gun", "枪"),
}


def sort_of(kind: Kind) -> Phrase:
    """What an object is called if it has no name."""
    return _UNNAMED.get(kind.apgcode[:2], phrase("object", "物体"))


def census_drawing(run: Run, generation: int, kinds: Sequence[Kind]) -> Drawing:
    """Its axis ends after the commonest kinds, and its CSV file has them all."""
    settings, shown = settings_of(run), min(len(kinds), MOST_CHARTED)
    when = phrase(f" Counted at generation {generation:,}.", f"在第 {generation:,} 代清点。")
    rest = phrase(
        f"These are the {shown} commonest of {len(kinds):,} kinds.",
        f"这是 {len(kinds):,} 种物体中最常见的 {shown} 种。",
    )
    bars = Series(
        column="count",
        label=phrase("How many", "个数"),
        style="bars",
        x=list(range(len(kinds))),
        y=[kind.count for kind in kinds],
        details=[Detail(column="apgcode", title="apgcode", values=[k.apgcode for k in kinds])],
    )
    objects = phrase("Object", "物体")
    return Drawing(
        name="census",
        title=phrase("What is left (census)", "留下了什么（普查）"),
        x=Axis(column="name", title=objects, categories=_names(kinds), most=shown - 1),
        y=Axis(column="count", title=bars["label"], whole=True),
        series=[bars],
        sideways=True,
        notes=[rest] * (shown < len(kinds)),
        caption=joined(caption_of(settings), when),
        settings={"generation": str(generation), **columns_of(settings)},
    )


def _names(kinds: Sequence[Kind]) -> list[Words]:
    names: list[Words] = []
    seen = Counter[str]()
    for kind in kinds:
        name = kind.name or joined(sort_of(kind), " ", kind.apgcode[:_LONGEST_CODE])
        seen[name["en"]] += 1
        names.append(joined(name, f" ({seen[name['en']]})") if seen[name["en"]] > 1 else name)
    return names
