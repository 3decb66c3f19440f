"""The half of `Axes` that plots nothing: titles, limits, ticks and the legend."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from lifelab.standins.matplotlib._artists import Artist, Shaded
from lifelab.standins.matplotlib._axis import Axis
from lifelab.standins.matplotlib._settings import rcParams
from lifelab.standins.matplotlib._style import Label, Ornament, Part
from lifelab.standins.matplotlib._thinning import ARTISTS, MOST_ARTISTS, TOO_MUCH
from lifelab.standins.output import Json, is_watched, pass_over
from lifelab.standins.refusals import one_of

Place = tuple[float, float, float, float]
"""Left, top, width and height, as shares of the figure."""
Drawn = TypeVar("Drawn", bound=Artist)

_OF_AN_AXIS = {
    "set_{}label": "set_label_text", "set_{}scale": "set_scale", "get_{}scale": "get_scale",
    "get_{}lim": "limits", "set_{}ticks": "set_ticks", "set_{}ticklabels": "set_ticklabels",
    "invert_{}axis": "invert",
}  # fmt: skip
_ORNAMENTS = (
    *("spines", "patch", "tick_params", "ticklabel_format", "locator_params"),
    *("minorticks_on", "minorticks_off", "label_outer", "get_xticklabels", "get_yticklabels"),
)


class Colorbar(Part):
    def __init__(self, of: Shaded) -> None:
        self.of, self.axis = of, Axis("y", None)
        self.axis.scale.users.clear()
        self.set_label = self.set_ylabel = self.set_title = self.axis.set_label_text
        self.set_ticks = self.set_yticks = self.axis.set_ticks
        self.set_ticklabels = self.set_yticklabels = self.axis.set_ticklabels
        self.ax, self.tick_params = self, Ornament("tick_params")

    def value(self) -> Json | None:
        shading = self.of.shading()
        return shading and {"shading": shading, "axis": self.axis.value()}


class Panel(Part):
    transAxes, transData = "xy", ""

    def __init__(self, figure: Any, place: Place, sharex: Any = None, sharey: Any = None) -> None:
        self.figure, self.place, self.is_twin = figure, place, False
        self._shared = sharex and sharex.xaxis, sharey and sharey.yaxis
        self.clear()

    def clear(self) -> None:
        self.artists: list[Artist] = []
        self.xaxis: Axis = Axis("x", self, self._shared[0])
        self.yaxis: Axis = Axis("y", self, self._shared[1])
        self.shaded: Shaded | None = None
        """The latest that a colour bar could explain."""
        self.colour_bar: Colorbar | None = None
        self.title, self._grid, self._framed = Label(), bool(rcParams["axes.grid"]), True
        self._aspect: float | None = None
        self._keys: list[tuple[Any, object]] = []
        self._legend_title = ""
        self._colours_used = Counter[str]()

    def cla(self) -> None:
        self.clear()

    def __getattr__(self, name: str) -> Any:
        for axis in "xy":
            for pattern, method in _OF_AN_AXIS.items():
                if name == pattern.format(axis):
                    return getattr(getattr(self, f"{axis}axis"), method)
        return Ornament(name) if name in _ORNAMENTS else super().__getattr__(name)

    def add(self, artist: Drawn) -> Drawn:
        artist.axes = self
        if is_watched():
            if sum(len(axes.artists) for axes in self.figure.axes) >= MOST_ARTISTS:
                raise TOO_MUCH(most=MOST_ARTISTS, things=ARTISTS)
            self.artists.append(artist)
        if artist.kind != "text" and not artist.relative:
            self.xaxis.refit()
            self.yaxis.refit()
        return artist

    def coloured(self, style: dict[str, Any], cycle: str) -> dict[str, Any]:
        """With the next colour if it has none. Lines and areas count theirs apart."""
        if "color" in style or "facecolor" in style:
            return {"color": style.get("facecolor"), **style}
        self._colours_used[cycle] += 1
        return {**style, "color": f"C{self._colours_used[cycle] - 1}"}

    def set_title(self, label: object, fontdict: Any = None, **style: Any) -> Label:
        return self.title.set_text(label, fontdict, **style)

    def get_title(self) -> str:
        return self.title.text

    def get_xaxis(self) -> Axis:
        return self.xaxis

    def get_yaxis(self) -> Axis:
        return self.yaxis

    def get_figure(self) -> Any:
        return self.figure

    def set_xlim(
        self, left: Any = None, right: Any = None, *, xmin: Any = None, xmax: Any = None
    ) -> tuple[float, float]:
        return self.xaxis.set_limits(
            left if xmin is None else xmin, right if xmax is None else xmax
        )

    def set_ylim(
        self, bottom: Any = None, top: Any = None, *, ymin: Any = None, ymax: Any = None
    ) -> tuple[float, float]:
        return self.yaxis.set_limits(
            bottom if ymin is None else ymin, top if ymax is None else ymax
        )

    def margins(self, *both: float, x: float | None = None, y: float | None = None) -> None:
        for axis, margin in zip((self.xaxis, self.yaxis), both * 2 or (x, y), strict=False):
            axis.scale.margin = axis.scale.margin if margin is None else margin

    def relim(self) -> None:
        """The limits always follow the data."""

    autoscale_view = relim

    def set_aspect(self, aspect: Any, adjustable: object = None, anchor: object = None) -> None:
        self._aspect = None if aspect == "auto" else 1.0 if aspect == "equal" else float(aspect)

    def set_axis_off(self) -> None:
        self._framed = False

    def axis(self, option: Any = None, /) -> tuple[float, ...]:
        if isinstance(option, str | bool) and option in ("on", "off", True, False):
            self._framed = option in ("on", True)
        elif isinstance(option, str):
            one_of("axis", "option", option, "equal", "scaled", "image", "square", "tight", "auto")
            self.set_aspect("auto" if option in ("tight", "auto") else "equal")
        elif option is not None:
            self.set_xlim(*option[:2])
            self.set_ylim(*option[2:])
        return *self.xaxis.limits(), *self.yaxis.limits()

    def grid(self, visible: Any = None, which: str = "major", axis: str = "", **style: Any) -> None:
        pass_over(*(f"grid({name})" for name in (*style, *["axis"] * (axis in ("x", "y")))))
        if which != "minor":
            self._grid = bool(style or not self._grid if visible is None else visible)

    def twinx(self) -> Self:
        twin = type(self)(self.figure, self.place, sharex=self)
        twin.is_twin = True
        self.figure.adopt(twin)
        return twin

    def remove(self) -> None:
        self.figure.delaxes(self)

    def set_visible(self, visible: bool) -> None:
        if not visible:
            self.remove()

    def get_legend_handles_labels(self) -> tuple[list[Artist], list[str]]:
        named = [artist for artist in self._handles() if artist.get_label()[:1] not in ("", "_")]
        return named, [artist.get_label() for artist in named]

    def _handles(self) -> list[Artist]:
        keyed = (artist for artist in self.artists if artist.kind not in ("text", "picture"))
        return sorted(keyed, key=lambda artist: artist.comes_last)

    def legend(
        self,
        *given: Iterable[Any],
        handles: Any = None,
        labels: Any = None,
        title: object = "",
        **style: Any,
    ) -> Ornament:
        """It stands above the axes, where it hides nothing."""
        pass_over(*(f"legend({name})" for name in style))
        handles, labels = given if given[1:] else (handles, given[0] if given else labels)
        if handles is None and labels is None:
            handles, labels = self.get_legend_handles_labels()
        elif handles is None:
            handles = self._handles()
        handles = [one[0] if isinstance(one, tuple | list) else one for one in handles]
        labels = [one.get_label() for one in handles] if labels is None else labels
        self._keys, self._legend_title = list(zip(handles, labels, strict=False)), str(title or "")
        return Ornament("legend")

    def value(self, kept: Mapping[Artist, Any]) -> Json:
        """Of the artists in `kept`, which says what is left of each."""
        artists = [artist for artist in self.artists if artist in kept]
        artists.sort(key=lambda artist: artist.style.get("zorder", artist.zorder))
        layers = [artist.value(kept[artist]) for artist in artists]
        for artist, label in self._keys:
            if artist in kept and artist.axes is self:
                layers[artists.index(artist)]["label"] = str(label)
        return {
            "place": [*map(float, self.place)],
            "title": self.title.text,
            "x": self.xaxis.value(),
            "y": self.yaxis.value(),
            "layers": layers,
            "keys": [artist.key(label) for artist, label in self._keys],
            "keys_title": self._legend_title,
            "colour_bar": self.colour_bar and self.colour_bar.value(),
            "aspect": self._aspect,
            "grid": self._grid,
            "framed": self._framed,
            "twin": self.is_twin,
        }
