import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.errors import LifeError
from lifelab.rules.neighbourhood import MOORE, hensel_letters, with_count
from lifelab.rules.parse import LIFE, parse_rule
from lifelab.rules.presets import PRESETS

LIFE_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        *[(t, "B3/S23") for t in ("b3s23", "23/3", "S32/B3", "s23b3", "Life", "Ｂ３／Ｓ２３")],
        *[(t, "B3/S23") for t in (" B3 / S23 ", "B3/23", "23/B3", "3/S23", "B3/S23:T0,0")],
        *[(t, "345/2/4") for t in ("B2/S345/4", "B2/S345/C4", "g4b2s345", "star wars")],
        ("B234", "B234/S"),
        ("/2/3", "/2/3"),
        ("b2/s34h", "B2/S34H"),
        ("34/2/3H", "34/2/3H"),
        ("b13s012v", "B13/S012V"),
        ("B2cekin_S12", "B2-a/S12"),
        ("B3/S4ceaiknj", "B3/S4aceijkn"),
        ("B3/S23:t8", "B3/S23:T8,8"),
        ("B3/S23:T8+10,6", "B3/S23:T8+2,6"),
        ("B3/S23:K8,6", "B3/S23:K8,6*"),
        ("B3/S23:K8*+3,6", "B3/S23:K8*+1,6"),
        ("B3/S23:S8", "B3/S23:S8"),
        (LIFE_MAP + "==", LIFE_MAP),
    ],
)
def test_spellings(text, spelling):
    assert str(parse_rule(text)) == spelling


@pytest.mark.parametrize(
    "text",
    ["WireWorld", "W110", "R5,C0,M1,S34..58,B34..45,NM", "B39/S23", "B5/S1V", "B1a/S", "B2a/S2H",
     "2/2/257", "2/2/1", "2/02/3", "MAPxyz", "23", ""],
)  # fmt: skip
def test_a_bad_rule_is_refused_by_name(text):
    with pytest.raises(LifeError) as refusal:
        parse_rule(text)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert all(f"“{text}”" in message for message in copy.phrase.values())


@pytest.mark.parametrize("suffix", ["X8", "T8+1,6+1", "P8+1,6", "K0,6", "S8,6", "T8*,6", "T0+1,5"])
def test_a_bad_grid_is_refused_by_name(suffix):
    with pytest.raises(LifeError) as refusal:
        parse_rule(f"B3/S23:{suffix}")
    assert suffix in str(refusal.value)


def test_life_as_a_map_is_life():
    assert parse_rule(LIFE_MAP).table == LIFE.table
    assert parse_rule(LIFE_MAP).counts == ({3}, {2, 3})
    assert parse_rule("B2-a/S12").counts is None


@pytest.mark.parametrize("count", range(1, 8))
def test_hensel_letters_share_out_every_arrangement(count):
    named = [a for arrangements in hensel_letters(count).values() for a in arrangements]
    assert sorted(named) == sorted(with_count(count, MOORE))


TERMS = [f"{count}{letter}" for count in range(1, 8) for letter in hensel_letters(count)]


@given(st.sets(st.sampled_from(TERMS)), st.sets(st.sampled_from(TERMS)))
def test_the_canonical_spelling_reads_back(birth, survival):
    rule = parse_rule(f"B{''.join(birth)}/S{''.join(survival)}")
    assert parse_rule(str(rule)) == rule


def test_presets_go_by_both_names():
    for preset in PRESETS:
        assert str(parse_rule(preset.en)) == str(parse_rule(preset.zh)) == preset.spelling
