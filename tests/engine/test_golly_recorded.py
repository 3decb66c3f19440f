"""Every world against what bgolly made of the same soups: see docs/developers/golly.md."""

import json
from pathlib import Path

import pytest

from tools.golly_cases import Case, digest, our_results

RECORDED = json.loads(Path(__file__).with_name("golly_recorded.json").read_text())


@pytest.mark.parametrize("row", RECORDED, ids=lambda row: row["rule"][-40:])
def test_the_cells_and_the_spelling_are_gollys(row):
    case = Case(row["rule"], row["seed"], row["generations"], row.get("table", ""))
    assert "same_as" in row or str(case.parsed) == row["spelling"]
    for world, cells in our_results(case):
        assert (cells.population, digest(cells)) == (row["population"], row["digest"]), world
