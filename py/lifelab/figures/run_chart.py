"""The chart of a run: its cells, a model's curves, observations, or the damage to its twin."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from lifelab.engine.measure import Measure, mean_name
from lifelab.experiments.observations import POPULATION, Observations, curve_title
from lifelab.fields import whole
from lifelab.figures.background import background_of
from lifelab.figures.captions import (
    Setting,
    caption_of,
    columns_of,
    observed_settings,
    settings_of,
    twin_settings,
)
from lifelab.figures.drawing import Axis, Drawing, Marker, Series, Words, joined, phrase
from lifelab.figures.twins import event_name, spared_event, twin_names
from lifelab.library.gallery import opening_of
from lifelab.rules.model.words import in_both
from lifelab.runs.run import Run
from lifelab.runs.time_series import MOST_SAMPLES, Sample, column_of, measures_in

GENERATION = Axis(column="generation", title=phrase("Generation", "代数"), whole=True)
CELLS = phrase("Cells", "细胞数")
_NAMES = {
    "agents": phrase("Agents", "个体"),
    "states": phrase("States", "状态"),
    "numbers": phrase("Numbers", "数值"),
    "population": phrase("Population", "细胞数"),
    "damage": phrase("Damage", "损伤"),
    "observed": phrase("Observations", "观测值"),
}
_UNITS = {
    "agents": phrase("Agents", "个体数"),
    "numbers": phrase("Value", "数值"),
    "damage": phrase("Cells that differ (damage)", "不同的细胞数（损伤）"),
}
_FEWEST_GENERATIONS = 10
_MOST_MARKS = 200
_MOST_CURVES = 10
"""Of those that are shown at first. More cannot be told apart."""
_LARGEST = 1e300
"""A chart needs no more digits than a float has."""


@dataclass(frozen=True)
class RunChart:
    run: Run
    spared: int
    """The id of the event that the twin is spared, or 0."""
    samples: Sequence[Sample]
    layer: str | None
    """The one on the board, whose states are charted if it has any."""
    observed: Observations | None = None
    error: float | None = None
    """Against those, if it is to be said."""

    @cached_property
    def measures(self) -> dict[str, Words]:
        """Those that it can show, with their names."""
        offered = ["observed"] * bool(self.observed) + ([*self._curves] or ["population"])
        return {name: _NAMES[name] for name in offered + ["damage"] * bool(self._twins)}

    @property
    def liveliest(self) -> str:
        """The first measure in which something moves, unless there are observations."""
        told = opening_of(self.run.rule.source).curve
        for measure, curves in () if self.observed else self._curves.items():
            if told in curves:
                return measure
        for measure, curves in () if self.observed else self._curves.items():
            if any(len(set(self._values(name, one))) > 1 for name, one in curves.items()):
                return measure
        return next(iter(self.measures))

    def drawing(self, measure: str, last: int, shown: Mapping[str, object]) -> Drawing:
        """Its axis goes on to the generation `last`, if the samples end sooner.

        `shown` says of some columns whether they are, whatever they would be at first.
        """
        run, first = self.run, self.run.first_generation
        ends = [one.generation for one in (*self.samples[:1], *self.samples[-1:])] or [first] * 2
        last = max(last, ends[1], first + _FEWEST_GENERATIONS)
        span = phrase(
            f" Generations {ends[0]:,} to {ends[1]:,}.", f"第 {ends[0]:,} 至 {ends[1]:,} 代。"
        )
        settings = settings_of(run) | twin_settings(run, self.spared)
        series = list(self._series(measure))
        y = Axis(column=measure, title=_UNITS.get(measure, CELLS), whole=measure != "numbers")
        observed = self.observed
        if observed and (measure == "observed" or observed.curve in (s["column"] for s in series)):
            margin = 1 + (observed.last - first) // 50  # The axis's end would cut a dot in half.
            last = max(last, observed.last + margin)
            settings |= observed_settings(observed)
            series.append(_dots(observed))
            if self.error is not None:
                settings["error"] = Setting(
                    phrase("error (RMS)", "误差（均方根）"), float(f"{self.error:.4g}")
                )
            if measure == "observed":
                y = Axis(column="value", title=curve_title(observed.curve))
        hidden = False
        for one in series:
            if "twin" not in one:
                hidden = not shown.get(one["column"], not one.get("hidden"))
            one["hidden"] = hidden
        return Drawing(
            name=measure,
            title=_NAMES[measure],
            x={**GENERATION, "least": charted(first), "most": charted(last)},
            y=y,
            series=series,
            marks=[
                Marker(x=charted(event.generation), label=phrase(*event.name))
                for event in run.sudden_events[-_MOST_MARKS:]
            ],
            caption=joined(caption_of(settings), span),
            settings=columns_of(settings),
        )

    @cached_property
    def _twins(self) -> Sequence[Words]:
        return twin_names(self.run, self.spared)

    @cached_property
    def _curves(self) -> dict[str, dict[str, Measure]]:
        """A model's, by the measure that they belong to."""
        found = measures_in(self.samples)
        counted = [one.layer for one in found.values() if one.layer is not None]
        layer = self.layer if self.layer in counted else next(iter(counted), None)
        curves: dict[str, dict[str, Measure]] = {"agents": {}, "states": {}, "numbers": {}}
        for name, one in found.items():
            if one.layer in (None, layer):
                sort = "numbers" if not one.colour else "agents" if one.layer is None else "states"
                curves[sort][name] = one
        return {sort: some for sort, some in curves.items() if some}

    def _series(self, measure: str) -> Iterator[Series]:
        event = spared_event(self.run, self.spared)
        if self.observed and measure == "observed":
            for curve in self._compared(self.observed.curve):
                yield {**curve, "reference": True}  # A report's rows are the observations'.
        elif event and measure == "damage":
            name = event_name(self.run, event)
            label = phrase(f"Damage from {name['en']}", f"{name['zh']}造成的损伤")
            yield self._curve("damage", label)
        elif event and measure == "population":
            yield from map(self._curve, ("population", "twin_population"), self._twins)
        elif measure == "population":
            yield self._curve("population", phrase("Population", "总数"))
            yield {**self._curve("births", phrase("Births", "诞生")), "style": "thin"}
            yield {**self._curve("deaths", phrase("Deaths", "死亡")), "style": "thin"}
        else:
            curves = self._curves[measure]
            yield from self._of_model(curves, self._hidden_at_first(measure, curves))

    def _hidden_at_first(self, measure: str, curves: Mapping[str, Measure]) -> set[str]:
        """Those that would bury what the model is about. Some curve is always left."""
        rule, hidden = self.run.rule, set[str]()
        if (told := opening_of(rule.source).curve) in curves:
            hidden = curves.keys() - {told}
        elif measure == "states":
            start = self.samples[0].measures
            ground = background_of({name: start[name] for name in curves if name in start})
            hidden = {ground} if ground else hidden
        elif measure == "numbers" and curves.keys() - (means := {*map(mean_name, rule.layers)}):
            hidden = means  # The lab made them, and the model has numbers of its own.
        if len(rest := [name for name in curves if name not in hidden]) > _MOST_CURVES:
            rest.sort(key=lambda name: -max(abs(y or 0) for y in self._values(name, curves[name])))
            hidden.update(rest[_MOST_CURVES:])
        compared = self.observed and self.observed.curve
        return {name for name in hidden if column_of(name) != compared}

    def _compared(self, column: str) -> Iterator[Series]:
        """One curve, with its twin's."""
        if column == POPULATION:
            return (one for one in self._series(POPULATION) if POPULATION in one["column"])
        found = measures_in(self.samples).items()
        return self._of_model({name: one for name, one in found if column_of(name) == column})

    def _of_model(
        self, curves: Mapping[str, Measure], hidden: Container[str] = ()
    ) -> Iterator[Series]:
        """The hidden come last, so that the others have the first choice of colours and dashes."""
        event = spared_event(self.run, self.spared)
        for name, one in sorted(curves.items(), key=lambda item: item[0] in hidden):
            column, title = column_of(name), in_both(name)
            own = self._curve(column, title, self._values(name, one))
            own["hidden"] = name in hidden
            if one.colour:
                own["colour"] = one.colour
            yield {**own, "dashes": 0} if event else own
            if event:
                what = event_name(self.run, event)
                label = joined(title, phrase(f", without {what['en']}", f"（没有{what['zh']}）"))
                twin = self._curve(f"twin_{column}", label, self._values(name, one, twin=True))
                key = phrase(f"without {what['en']}", f"没有{what['zh']}")
                yield {**twin, "twin": key, "style": "thin", "dashes": 1}

    def _values(self, name: str, like: Measure, twin: bool = False) -> list[float | None]:
        """A model's, for each sample. A count is 0 where it is missing."""
        missing = 0 if like.colour else None
        found = ((one.twin_measures if twin else one.measures).get(name) for one in self.samples)
        return [one.value if one else missing for one in found]

    def _curve(self, column: str, label: Words, values: list[float | None] | None = None) -> Series:
        """Without `values` it is one of a sample's own columns."""
        points = zip(self.samples, values or map(attrgetter(column), self.samples), strict=True)
        known = [(sample.generation, y) for sample, y in points if y is not None]
        return Series(
            column=column,
            label=label,
            style="line",
            x=_all_charted([x for x, _ in known]),
            y=_all_charted([y for _, y in known]),
        )


def _dots(observed: Observations) -> Series:
    return Series(
        column=observed.column,
        label=phrase(f"Observed ({observed.name})", f"观测值（{observed.name}）"),
        style="dots",
        x=list(observed.generations),
        y=list(observed.values),
        colour=3,
    )


def charted(number: float) -> float:
    return min(number, _LARGEST)


def _all_charted(numbers: list[float]) -> list[float]:
    return numbers if max(numbers, default=0) <= _LARGEST else list(map(charted, numbers))


def spell_generations(generations: Iterable[int]) -> str:
    """Rising generations, short enough for a link: each gap, or `gap*times` where it repeats."""
    gaps = (later - earlier for earlier, later in pairwise([0, *generations]))
    runs = ((gap, len(list(same))) for gap, same in groupby(gaps))
    return " ".join(f"{gap}*{times}" if times > 1 else str(gap) for gap, times in runs)


def read_generations(text: object) -> list[int]:
    gaps: list[int] = []
    for word in str(text).split():
        gap, _, times = word.partition("*")
        count = whole(times or 1, "generations", 1, MOST_SAMPLES - len(gaps))
        gaps += [whole(gap, "generations", 0)] * count
    return sorted(set(accumulate(gaps)))
