import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import evo3d
from tests.cli.commands import evo3d_command


def test_list_names_worlds_then_experiments_and_settings():
    assert "meadow" in evo3d_command("list").stdout
    listing = evo3d_command("list", "meadow").stdout
    assert all(name in listing for name in ("open-range", "single-harvest", "predator_territory"))


def test_run_prints_a_row_for_each_season():
    done = evo3d_command("run", "meadow", "-e", "scarcity", "--seasons", 3)
    run = evo3d.start("meadow", "scarcity")
    run.step(600)
    rows = [line.split() for line in done.stdout.splitlines() if line[:1].isdigit()]
    assert [int(row[1]) for row in rows] == run.history["grazers"][1:].tolist()
    assert (done.returncode, done.stderr) == (0, "")


def test_json_is_strict_and_matches_python_under_a_decimal_comma_locale():
    arguments = ("--seed", "ñ", "--set", "mutation=0,5", "--set", "food=0", "--steps", 999)
    done = evo3d_command("run", "meadow", *arguments, "--json", LC_ALL="de_DE.UTF-8")
    result = json.loads(done.stdout, parse_constant=pytest.fail)
    run = evo3d.start("meadow", seed="ñ", settings={"mutation": 0.5, "food": 0})
    run.step(999)
    assert (result["digest"], result["steps"], result["extinct"]) == (run.digest(), run.steps, True)
    assert result["history"]["grazer_speed"][-1] is None


def test_a_console_that_knows_only_ascii_still_gets_the_table():
    done = evo3d_command("run", "meadow", "--seed", "種", "--steps", 1, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("run medow --steps 1", "Did you mean 'meadow'?"),
        ("list ocean", "Choose from: meadow"),
        ("open meadow -e scarsity", "Did you mean 'scarcity'?"),
        ("run meadow --steps 1 --set fod=3", "Did you mean 'food'?"),
        ("run meadow --steps 1 --set mutation=2", "a number from 0 to 1"),
        ("run meadow --steps 1 --set renewal=weekly", "seasonal, continuous, none"),
        ("run meadow --steps 1 --set grazers=500", "max_population"),
        ("run meadow --steps 1 --set food", "NAME=VALUE"),
        ("run meadow", "--seasons N or --steps N"),
        ("run meadow --steps 1 --seasons 1", "not both"),
        ("run meadow --steps -1", "--steps"),
        ("render meadow -o a.bmp", ".png"),
        ("render meadow -o a.png --size 0x5", "from 64 to 4096"),
        ("render meadow -o nowhere/a.png", "Could not write"),
    ],
)
def test_bad_input_exits_2_and_says_what_would_work(arguments, says, tmp_path):
    done = evo3d_command(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_runs_ten_seasons_and_points_to_render():
    done = evo3d_command()
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (0, "")
    assert "no display" in lines[0]
    assert [line.split()[0] for line in lines if line[:1].isdigit()][-1] == "10"
    assert "evo3d render" in lines[-1]


@pytest.mark.parametrize("options", ["", "--view 2d --panels --theme dark", "--camera close"])
def test_render_writes_a_picture_with_no_display(options, tmp_path):
    path = tmp_path / "a meadow.png"
    arguments = ("meadow", "--steps", 50, "--size", "800x500", *options.split())
    assert evo3d_command("render", *arguments, "-o", path).returncode == 0
    picture = Image.open(path)
    assert picture.size == (800, 500)
    assert len(np.unique(np.asarray(picture).reshape(800 * 500, -1), axis=0)) > 200


def test_doctor_reports_and_advises():
    done = evo3d_command("doctor", MESA_GL_VERSION_OVERRIDE="2.1")
    assert done.returncode == 0
    assert "ledgers close" in done.stdout
    assert "numba" in done.stdout
    assert sys.platform != "linux" or "2D view" in done.stdout


@pytest.mark.parametrize(
    ("module", "unwanted"), [("evo3d.cli.main", "numpy"), ("evo3d.app.launch", "numba")]
)
def test_slow_imports_wait_until_they_are_needed(module, unwanted):
    check = f"import sys, {module}; sys.exit({unwanted!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
