"""Rules as plain data: a spelling, or an object that holds a table's text or a model's source."""

from collections.abc import Mapping
from dataclasses import replace

from lifelab.errors import Problem
from lifelab.rules.grid import OPEN, parse_grid
from lifelab.rules.parse import parse_rule
from lifelab.rules.rule import Rule

BAD_RULE_DATA = Problem(
    "bad_rule_data",
    "“rule” must be a rule's spelling, or hold a table, or a model's source and parameters.",
    "“rule”必须是规则的写法，或包含规则表，或包含模型的源代码及其参数。",
)


def rule_from(data: object) -> Rule:
    """This never runs a model's code."""
    if isinstance(data, Rule):
        return data
    if not isinstance(data, Mapping):
        return parse_rule(str(data))
    grid = parse_grid(str(data["grid"])) if data.get("grid") else OPEN
    return (_table if "table" in data else _model)(data).on(grid)


def _table(data: Mapping[str, object]) -> Rule:
    from lifelab.rules.table import known
    from lifelab.rules.table.rule import RuleTable

    rule = RuleTable.of(str(data["table"]))
    known.load_from_run(rule.spelling, rule.text)
    return rule


def _model(data: Mapping[str, object]) -> Rule:
    from lifelab.data.contents import files_from
    from lifelab.library.gallery import model_of

    source, settings = data.get("model"), data.get("parameters", {})
    if not isinstance(source, str) or not isinstance(settings, dict):
        raise BAD_RULE_DATA(field="rule")
    if not all(isinstance(value, int | float | str) for value in settings.values()):
        raise BAD_RULE_DATA(field="rule")
    model = model_of(source).with_files(files_from(data.get("files", {})))
    return replace(model, settings=tuple(settings.items()))
