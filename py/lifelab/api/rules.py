"""The one place where a `rule` argument, whatever its kind, becomes a `Rule`."""

from collections.abc import Callable, Mapping
from typing import Any

from lifelab.errors import Problem
from lifelab.formats.intake.tables import table_in
from lifelab.formats.text import decode_source, decode_text
from lifelab.library import gallery
from lifelab.rules.model.model import UNNAMED, Model, allow
from lifelab.rules.parse import parse_rule
from lifelab.rules.rule import Rule

RuleLike = str | Rule | Callable[..., Any]
Parameters = Mapping[str, object] | None

NOT_A_RULE = Problem(
    "not_a_rule",
    "“rule” must be a rule, such as “B3/S23”, not this {kind}.",
    "“rule”必须是规则，例如“B3/S23”，而不是这个 {kind}。",
)
NO_PARAMETERS = Problem(
    "no_parameters",
    "The rule “{rule}” has no parameters, so it cannot take “{name}”.",
    "规则“{rule}”没有参数，不能接受“{name}”。",
)


def read_rule(text: str | bytes) -> Rule:
    """The rule that a text spells or names, such as "B36/S23" or "HighLife".

    It may also be a .rule file's contents. Pattern files can then name that table.
    """
    if not isinstance(text, str | bytes):
        raise NOT_A_RULE(kind=type(text).__name__)
    return table_in(text := decode_text(text)) or parse_rule(text)


def read_model(source: str | bytes) -> Model:
    """The model that this Python source defines. It runs the source, so read it first."""
    if not isinstance(source, str | bytes):
        raise NOT_A_RULE(kind=type(source).__name__)
    allow(text := decode_source(source))
    found = gallery.model_of(text)
    found.declared  # noqa: B018 - a fault in it is to be raised now
    return found


def model(name: str) -> Model:
    """A model of the gallery, such as "forest-fire" or "epidemic"."""
    return gallery.load(str(name))


def as_rule(rule: RuleLike, parameters: Parameters = None) -> Rule:
    if isinstance(rule, Rule):
        found = rule
    else:
        found = Model(UNNAMED, rule) if callable(rule) else read_rule(rule)
    if not parameters:
        return found
    if not isinstance(found, Model):
        raise NO_PARAMETERS(rule=found.spelling, name=next(iter(parameters)))
    return found.with_parameters(parameters)
