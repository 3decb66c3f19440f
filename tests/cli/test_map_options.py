"""Maps by command: --rule is the rule in force, and --key says which symbol is which state."""

import json
from pathlib import Path

import numpy as np
import pytest

import lifelab
from lifelab.cli import main

WIRE = "2,1,3,3,3\n0,0,0,0,3\n"
STILL = 'STATES = ["bare", "tree", "fire", "ash"]\ndef next_generation(world):\n    return world'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the status, the cells that were saved or else the result, and what went to stderr."""
    monkeypatch.chdir(tmp_path)
    Path("still.py").write_text(STILL)

    def answer(text, *options):
        Path("map.txt").write_text(text)
        status = main(["run", "map.txt", "--json", *options])
        printed, told = capsys.readouterr()
        if "--out" in options:
            return (
                status,
                np.array(lifelab.read_pattern(Path("end.rle").read_text())).tolist(),
                told,
            )
        return status, json.loads(printed or "null"), told

    return answer


def test_a_table_runs_under_the_given_rule(run):
    found = run(WIRE, "--rule", "WireWorld", "--generations", "1", "--out", "end.rle")
    assert found == (0, [[3, 2, 1, 3, 3], [0, 0, 0, 0, 3]], "")


def test_without_a_rule_its_states_are_not_flattened(run):
    status, result, told = run(WIRE)
    assert (status, result) == (2, None) and "“2” is no state" in told and "--rule" in told


def test_a_guessed_key_is_told_and_a_given_one_heeded(run):
    picture, options = "~@###\n....#\n", ("--rule", "WireWorld", "--out", "end.rle")
    assert "“~” as state 2" in run(picture, *options)[2]
    found = run(picture, *options, "--key", "#=wire, @=2", "--key", "~=1")
    assert found == (0, [[1, 2, 3, 3, 3], [0, 0, 0, 0, 3]], "")
    assert run("=##=.\n.=#..\n", *options, "--key", "==1,#=2")[1] == [[1, 2, 2, 1], [0, 1, 2, 0]]


@pytest.mark.parametrize("key", ["#", "#=", "#=9", "#=lava"])
def test_a_bad_key_is_refused(run, key):
    status, _, told = run("~@###\n....#\n", "--rule", "WireWorld", "--key", key)
    assert status == 2 and "key" in told


def test_a_model_gets_a_board_that_holds_the_map(run):
    small, large = (run(WIRE * times, "--rule", "still.py") for times in (1, 40))
    assert (small[1]["population"], small[1]["rule"]) == (6, "model:T64,64")
    assert (large[1]["population"], large[1]["rule"], large[2]) == (240, "model:T5,80", "")
