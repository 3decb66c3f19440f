"""All that the page shows of a rule: its explanation, its states, and a model's sliders."""

from __future__ import annotations

from typing import TypedDict

from lifelab.app.session.showing import Showing
from lifelab.engine.world import World
from lifelab.errors import Phrase
from lifelab.rules.explanation import Explanation
from lifelab.rules.layer import Layer
from lifelab.rules.model.model import Model, keeps_state


class Parameter(TypedDict):
    name: str
    title: Phrase
    value: str
    slider: tuple[float, float, float] | None
    """Its ends and its step."""
    menu: list[tuple[str, Phrase]]
    switch: bool
    """Whether it is a boolean. Its menu is then "False" and "True"."""
    restarts: bool
    """Whether only `start` takes it."""


class ModelView(TypedDict):
    source: str
    title: Phrase
    about: str
    """What a user's docstring says after its first line, which is the title."""
    parameters: list[Parameter]
    ownStart: bool
    picture: bool
    layers: list[tuple[str, Phrase]]
    drawnOn: str
    numeric: bool
    """Whether that layer has no states, so that the pencil and events write an amount."""
    counts: list[str]
    """The measure that counts each of its states, if they are counted."""


class RuleView(Explanation):
    key: str
    lifeLike: bool
    """Whether the census and HashLife serve it."""
    states: list[Phrase]
    """Their names, if there is more to choose from than dead and alive."""
    pencilState: int
    model: ModelView | None


def key_of(world: World, showing: Showing) -> str:
    return f"{world.rule.key} {showing.shown(world) or ''}".strip()


def view_of(world: World, showing: Showing) -> RuleView:
    rule, layer = world.rule, showing.drawn_on(world)
    return {
        **rule.explain(),
        "key": key_of(world, showing),
        "lifeLike": rule.has_truth_table and not rule.line,
        "states": [state.name for state in layer.states]
        if rule.keeps_state or rule.states > 2
        else [],
        "pencilState": rule.pencil_state,
        "model": _model_view(rule, world, layer) if keeps_state(rule) else None,
    }


def _model_view(model: Model, world: World, layer: Layer) -> ModelView:
    from lifelab.library.titles import heading_of
    from lifelab.rules.model.words import in_both

    values, heading, parameters = model.parameters, heading_of(model), []
    for name, each in model.declared.parameters.items():
        slider, menu = (None, (False, True)) if each.is_switch else (each.slider, each.menu)
        if slider or menu:
            parameters.append(
                Parameter(
                    name=name,
                    title=in_both(name),
                    value=f"{values[name]:.15g}" if slider else str(values[name]),
                    slider=slider,
                    menu=[(str(choice), in_both(str(choice))) for choice in menu],
                    switch=each.is_switch,
                    restarts=each.restarts,
                )
            )
    return {
        "source": model.source,
        "title": heading.title,
        "about": heading.about,
        "parameters": parameters,
        "ownStart": model.starts_itself,
        "picture": model.has_picture,
        "layers": [(one.name, in_both(one.name or "world")) for one in world.layers],
        "drawnOn": layer.name,
        "numeric": bool(world.layers) and not layer.states,
        "counts": [name for name, each in world.measures().items() if each.layer == layer.name],
    }
