"""`evo3d open` on a file, with no display. The window's side is in tests/app."""

import pytest

import evo3d
from tests.cli.commands import evo3d_command


def test_a_notebook_is_printed_as_it_was_saved(tmp_path):
    run = evo3d.start("meadow")
    run.step(run.world.steps_per_season + 1)
    run.notes.prediction = "Fewer\x1b[2J"
    run.save(tmp_path / "my run.evo3d")
    done = evo3d_command("open", "my run.evo3d", cwd=tmp_path)
    assert done.returncode == 0 and f"{run.steps}: {run.counts['grazer']} grazers" in done.stdout
    assert "Prediction: Fewer [2J" in done.stdout and "render 'my run.evo3d'" in done.stdout


def test_an_experiment_is_run(tmp_path):
    (tmp_path / "winter.toml").write_text('world = "meadow"\n')
    done = evo3d_command("open", "winter.toml", cwd=tmp_path)
    assert done.returncode == 0 and "10 seasons" in done.stdout
    assert "render winter.toml" in done.stdout


@pytest.mark.parametrize("name", ["bad.evo3d", "bad.toml"])
def test_a_bad_file_is_refused_before_any_window(tmp_path, name):
    (tmp_path / name).write_text("not what it seems")
    done = evo3d_command("open", name, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "") and name in done.stderr
