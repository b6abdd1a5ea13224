import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab.setups import set_up

CLEAN = """world = "meadow"
title = "Disette à l’école"
question = "Où sont passés les lapins ?"
seed = "été"

[settings]
renewal = "continuous"

[change]
mutation = 0.5
"""


def opened(tmp_path, data, name="mon essai.toml"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    setup = set_up(tmp_path / name)
    experiment = setup.experiment
    return setup.seed, setup.settings, experiment.title, experiment.question, experiment.change


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r").replace("= ", "=\u00a0"),
        CLEAN.replace("0.5", '"0,5"').replace("meadow", "Meadow").replace("renewal", "RENEWAL"),
        CLEAN.replace("[change]", "[Change]").replace("title", "Title").rstrip(),
    ],
)
def test_a_file_as_people_save_it_equals_a_clean_one(tmp_path, data):
    assert opened(tmp_path, data, "a.TOML.txt") == opened(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("0.5", "0,5", "line 10.*decimal with a point"),
        ("0.5", "5", "line 10.*from 0 to 1"),
        ("mutation", "mutaton", "line 10.*Did you mean 'mutation'"),
        ("question", "qestion", "line 3.*Did you mean 'question'"),
        ('"continuous"', "“continuous”", "line 7.*straight quotes"),
        ('"continuous"', "continuous", "line 7.*in quotes"),
        ('"meadow"', '"medow"', "line 1.*Did you mean 'meadow'"),
        ('"été"', "1.5", "line 4"),
        ("[change]", "[change]\nseed = 3", "line 10.*top of the file"),
        ("[change]", "[change]\nMutation = 1", "given twice"),
        ("[settings]", "food = 3\n[settings]", r"line 6.*under \[settings\]"),
        ("mutation = 0.5", "grazers = 900", "max_population"),
        ('world = "meadow"', "", "which world"),
        ("world", "{\\rtf1 world", "rich text"),
        ("seed", "#" * 100_000, "too large"),
    ],
)
def test_a_mistake_names_its_line_and_cause(tmp_path, old, new, says):
    with pytest.raises(evo3d.InputError, match=says):
        opened(tmp_path, CLEAN.replace(old, new))


@given(st.integers(0, len(CLEAN)), st.one_of(st.binary(max_size=4), st.sampled_from([b"[", b"="])))
def test_any_slip_gives_a_run_or_a_message(tmp_path_factory, place, slip):
    data = CLEAN.encode()
    try:
        _, settings, *_ = opened(tmp_path_factory.getbasetemp(), data[:place] + slip + data[place:])
    except evo3d.InputError as error:
        assert "mon essai.toml" in str(error)
    else:
        assert settings["renewal"] == "continuous"


def test_a_saved_set_up_comes_back_with_the_teachers_alteration_as_its_change(tmp_path):
    run = evo3d.start("meadow", "open-range", seed="042")
    run.change({"food": 100})
    run.save_experiment(tmp_path / "a.toml", question='Is "less" more?\nWhy \\ not?')
    handed_out = evo3d.start(tmp_path / "a.toml")
    assert (handed_out.seed, handed_out.settings) == ("042", run.settings)
    assert handed_out.setup.experiment.question == 'Is "less" more?\nWhy \\ not?'
    assert handed_out.compare(2, 1).differing_settings == ["Food: 100 (baseline 220)"]
