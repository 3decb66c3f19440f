"""The one place where a `rule` argument, whatever its kind, becomes a `Rule`."""

import os
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from lifelab.api.files import Code, GivenFiles, as_files
from lifelab.api.sources import source_of
from lifelab.errors import Problem
from lifelab.formats.intake.tables import table_in
from lifelab.formats.text import decode_text
from lifelab.library import gallery
from lifelab.rules.model.model import UNNAMED, Model, allow, keeps_state
from lifelab.rules.model.program import Program
from lifelab.rules.parse import parse_rule
from lifelab.rules.rule import Rule

RuleLike = str | Rule | Callable[..., Any]
Parameters = Mapping[str, object] | None

NOT_A_RULE = Problem(
    "not_a_rule",
    "“rule” must be a rule, such as “B3/S23”, not this {kind}.",
    "“rule”必须是规则，例如“B3/S23”，而不是这个 {kind}。",
)


def read_rule(text: str | bytes, name: str = "") -> Rule:
    """The rule that a text spells or names, such as "B36/S23" or "HighLife".

    It may also be the contents of a .rule, .table or .tree file. Pattern files can then name that
    table. The last two do not say what they are called, so give their `name`.
    """
    if not isinstance(text, str | bytes):
        raise NOT_A_RULE(kind=type(text).__name__)
    return table_in(text := decode_text(text), name) or parse_rule(text)


def read_model(source: str | bytes | os.PathLike[str], files: GivenFiles = None) -> Model:
    """The model that this Python source or file defines. It runs the source, so read it first.

    What it imports from beside it or from the working directory becomes part of its source.
    Its code finds the `files`, or those of the run whose `code` this is. Without any it finds the
    working directory's.
    """
    if not isinstance(source, str | bytes | os.PathLike):
        raise NOT_A_RULE(kind=type(source).__name__)
    allow(text := str(source) if isinstance(source, Code) else source_of(source))
    own = source.files if files is None and isinstance(source, Code) else as_files(files)
    found = gallery.model_of(text).with_files(own)
    if not own and found.spelling == UNNAMED:
        found = replace(found, reading=os.urandom(8))
    found.check()
    return found


def model(name: str) -> Model:
    """A model of the gallery, such as "forest-fire" or "epidemic"."""
    return gallery.load(str(name))


def as_rule(rule: RuleLike, parameters: Parameters = None) -> Rule:
    if isinstance(rule, Rule):
        found = rule
    else:
        found = (
            Model(UNNAMED, Program(rule, contained=False)) if callable(rule) else read_rule(rule)
        )
    return found.with_parameters(parameters) if parameters else found


def warn_of(rule: Rule) -> None:
    """Say what a model's user should know, at the line that called the public function."""
    for caution in rule.cautions if keeps_state(rule) else ():
        warnings.warn(caution["message"]["en"], stacklevel=3)
