import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.core.seeds import seed_number, seed_text
from evo3d.core.settings import show_value
from evo3d.worlds import find_world

MEADOW = find_world("meadow")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("mutation", "0,5", 0.5),
        ("mutation", " .5 ", 0.5),
        ("mutation", "0,125", 0.125),
        ("Energy Cost", "1.500", 1.5),
        ("energy-cost", 1, 1.0),
        ("Cost of living", "2", 2.0),
        ("FOOD", "1e3", 1000),
        ("food", 30.0, 30),
        ("renewal", " Continuous", "continuous"),
    ],
)
def test_values_as_people_type_them(name, typed, value):
    parsed = MEADOW.setting(name).parse(typed)
    assert (parsed, type(parsed)) == (value, type(value))


@pytest.mark.parametrize(
    ("name", "typed", "says"),
    [
        ("food", "1,500", "two ways"),
        ("food", "1.000", "two ways"),
        ("energy_cost", "1,500", "two ways"),
        ("food", 2.5, "whole number from 0 to 5000000"),
        ("food", 10**400, "whole number"),
        ("food", True, "whole number"),
        ("mutation", "nan", "from 0 to 1"),
        ("mutation", None, "from 0 to 1"),
        ("renewal", "seasnal", "Did you mean 'seasonal'"),
        ("fod", 1, "Did you mean 'food'"),
    ],
)
def test_refusals_name_the_cause(name, typed, says):
    with pytest.raises(evo3d.InputError, match=says):
        MEADOW.setting(name).parse(typed)


@given(st.sampled_from(MEADOW.settings), st.one_of(st.text(), st.floats(), st.integers()))
def test_anything_is_refused_or_reads_back_as_it_is_shown(setting, typed):
    try:
        value = setting.parse(typed)
    except evo3d.InputError:
        return
    assert setting.parse(show_value(value)) == pytest.approx(value)


def test_seven_spellings_are_seven_runs():
    spellings = ["", "0", "42", "042", "1000", "1e3", "4294967296"]
    assert len({evo3d.start("meadow", seed=seed).creatures["x"][0] for seed in spellings}) == 7


def test_a_plain_number_is_itself_however_it_is_given():
    assert [seed_number(seed_text(seed)) for seed in (0, "42", 4294967295)] == [0, 42, 4294967295]


def test_an_accent_is_the_same_seed_however_it_is_composed():
    assert seed_text("e\u0301") == seed_text("\u00e9")


@pytest.mark.parametrize("seed", [1.5, True, "x" * 201, "a\nb", "\udc80"])
def test_unusable_seeds_are_refused(seed):
    with pytest.raises(evo3d.InputError, match="seed"):
        seed_text(seed)
