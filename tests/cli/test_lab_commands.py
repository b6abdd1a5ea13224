import json

import pandas as pd
import pytest

import evo3d
from tests.cli.commands import evo3d_command


def result(*arguments, cwd):
    done = evo3d_command(*arguments, "--json", cwd=cwd)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_save_continue_branch_and_explain(tmp_path):
    start = ("run", "meadow", "-e", "open-range", "--prediction", "more")
    result(*start, "--steps", 437, "--save", "a.evo3d", cwd=tmp_path)
    continued = result("run", "a.evo3d", "--steps", 563, "--show", "notes", cwd=tmp_path)
    run = evo3d.start("meadow", "open-range")
    run.step(1000)
    assert (continued["digest"], continued["notes"]["prediction"]) == (run.digest(), "more")

    branching = ("--at", 150, "--set", "food=10", "--steps", 300, "--show", "baseline")
    branched = result("run", "a.evo3d", *branching, cwd=tmp_path)
    branch = run.branch(150)
    branch.change({"food": 10})
    branch.step(300)
    assert branched["digest"] == branch.digest()
    assert branched["baseline"]["differences"] == ["Food: changed to 10 at step 150 in this run"]

    explained = result("explain", "a.evo3d", "--trait", "size", "--since", 20, cwd=tmp_path)
    assert list(explained["traits"]) == ["size", "marker"]
    assert explained["traits"]["size"]["shares"] == run.explain("size", start=20, end=437)


def test_another_notebooks_notes_are_not_overwritten_unasked(tmp_path):
    mine = ("run", "meadow", "--steps", 1, "--save", "a.evo3d")
    for _ in range(2):
        result(*mine, "--prediction", "mine", cwd=tmp_path)
    refused = evo3d_command(*mine, cwd=tmp_path)
    assert (refused.returncode, evo3d.load(tmp_path / "a.evo3d").notes.prediction) == (2, "mine")
    assert "--overwrite" in refused.stderr
    result("run", "a.evo3d", "--prediction", "new", "--save", "a.evo3d", cwd=tmp_path)
    result(*mine, "--overwrite", cwd=tmp_path)
    with pytest.raises(evo3d.InputError, match="notebook's name"):
        evo3d.start("meadow").export_history(tmp_path / "a.evo3d")
    assert evo3d.load(tmp_path / "a.evo3d").notes.prediction == ""


def test_compare_gives_the_verdict_and_every_run(tmp_path):
    arguments = ("compare", "meadow", "-e", "scarcity", "--seeds", 5, "--seasons", 5)
    found = result(*arguments, "--csv", "runs.csv", cwd=tmp_path)
    assert found["findings"]["grazers"]["verdict"] == "lower"
    assert pd.read_csv(tmp_path / "runs.csv")["grazers"].tolist() == found["runs"]["grazers"]
    assert "Lower than the baseline: grazers" in evo3d_command(*arguments).stdout


def test_everything_can_be_shown_as_text():
    shown = [f"--show={name}" for name in ("reports", "events", "families", "baseline", "notes")]
    text = evo3d_command("run", "meadow", "-e", "predator-prey", "--seasons", 9, *shown).stdout
    assert all(part in text for part in ("Season 1.", "The last grazer died", "0 of 36 founders"))


def test_csv_bytes_do_not_depend_on_the_locale(tmp_path):
    for name in ("C", "de_DE.UTF-8"):
        arguments = ("run", "meadow", "--seasons", 2, "--csv", tmp_path / f"{name}.csv")
        assert evo3d_command(*arguments, LC_ALL=name).returncode == 0
    assert (tmp_path / "C.csv").read_bytes() == (tmp_path / "de_DE.UTF-8.csv").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("run missing.evo3d", "No such file"),
        ("missing.evo3d", "No such file"),
        ("run scarcity --steps 1", "meadow -e scarcity"),
        ("run a.evo3d --seed 3", "its own experiment and seed"),
        ("run a.evo3d --at 99", "from 0 to 0"),
        ("run a.evo3d --set grazers=5", "set when a run starts"),
        ("run a.evo3d --csv a.evo3d", ".csv"),
        ("run a.evo3d --csv b.csv --individuals b.csv", "same file"),
        ("run meadow --at 3 --steps 1", "must be one"),
        ("run notes.docx --steps 1", "not a world, a notebook"),
        ("compare meadow --seeds 1 --steps 1", "from 2 to 10000"),
        ("compare meadow -e scarcity", "--seasons N"),
        ("explain a.evo3d --trait sped", "Did you mean 'speed'"),
    ],
)
def test_bad_input_exits_2_and_writes_nothing(arguments, says, tmp_path):
    evo3d.start("meadow").save(tmp_path / "a.evo3d")
    before = (tmp_path / "a.evo3d").read_bytes()
    done = evo3d_command(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]


def test_an_experiment_may_say_how_long_to_compare_for(tmp_path):
    path = tmp_path / "short.toml"
    path.write_text('world = "meadow"\nseasons = "2"\n[change]\nfood = 30\n')
    result("compare", path, "--seeds", 5, "--save", "a.evo3d", cwd=tmp_path)
    saved = evo3d.load(tmp_path / "a.evo3d")
    assert saved.setup.experiment.seasons == 2
    assert saved.pages.comparison.steps == 2 * saved.world.steps_per_season
    path.write_text('world = "meadow"\nseasons = 0\n')
    assert "line 2: seasons must be" in evo3d_command("compare", path).stderr
