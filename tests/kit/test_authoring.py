"""Mistakes point to the user's line, and only the user's own word loads code."""

import pytest

import evo3d
from tests.cli.commands import evo3d_command
from tests.kit.test_examples import RACERS

TINY = """import numpy as np
from evo3d import kit

@kit.kernel
def live(herd, rules, marks):
    while kit.next_step(herd):
        for row in kit.shuffled(herd):
            act(herd, row, rules, marks)

@kit.kernel
def act(herd, row, rules, marks):
    marks[0] += rules.pace

class Tiny(kit.AnimalWorld):
    name = "tiny"
    steps_per_season = 5
    live = staticmethod(live)
    kinds = (kit.Kind("ant", "ants"),)
    settings = (kit.Setting(name="pace", default=1, limits=(0, 9)),)

    def field(self, settings):
        return 5, 5

    def found(self, start, settings):
        start.add(0, start.uniform(0, 5, 3), 1, energy=1)
        return {"marks": np.zeros(3)}
"""


MEASURED_BY_NAME = """    measures = (kit.Measure("marks", "Marks", ""),)
    def measured(self, now, marks):
        return {"marks": marks[0]}
    def field("""


def written(folder, old="", new=""):
    assert old in TINY
    (folder / "my world.py").write_text(TINY.replace(old, new, 1))
    return folder / "my world.py"


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("def field(self, settings):", "def field(self, settings)", "line 21: SyntaxError"),
        ("import numpy as np", "import numbpy as np", "line 1: ModuleNotFoundError"),
        ("default=1,", "default=10,", "line 19: pace must be a whole number from 0 to 9"),
        ('"ants"),)', '"ants"))', "line 14: `kinds` must be a tuple"),
        ('"ants")', '"ants", "ant")', "line 14: The model of ant must be one of: fox, rabbit"),
        ('name = "tiny"', 'name = "meadow"', "belongs to one of evo3d's worlds"),
        ("def field(", "def feld(", "line 14: TypeError.*abstract method.*field"),
        ("class Tiny(kit.AnimalWorld)", "class Tiny", "one world class, but has: none"),
        ("return 5, 5", "return 5, settings['side']", "line 22: KeyError"),
        ("(0, 5, 3)", "(6, 9, 3)", "line 25: An animal is outside the field"),
        ("rules.pace", "rules.pase", "line 12: AttributeError.*pase"),
        ("marks[0]", "marks[kit.now(herd)]", "line 12: IndexError: index 3 is out of bounds"),
        ("marks[0] += rules.pace", "kit.die(herd, row, 7)", "line 12: IndexError"),
        ("rules.pace", "np.ones(3).sum()", "line 1[12]: A kernel cannot do this"),
        ("marks[0] += rules.pace", "herd.animals[row].x += 1", "line 6:.*Move it with kit.move"),
        ("rules.pace", "herd.animals[kit.NOBODY].energy", "line 12: IndexError"),
        ("    def field(", MEASURED_BY_NAME, "a list of plain numbers"),
        ("while kit.next_step", "if kit.next_step", "must do all its work inside"),
    ],
)
def test_a_mistake_points_to_the_users_line(tmp_path, old, new, says):
    with pytest.raises(evo3d.InputError, match=says):
        evo3d.start(written(tmp_path, old, new)).step(5)


def test_the_checker_finds_what_would_break_rewinding(tmp_path):
    path = written(tmp_path, "rules.pace", "np.random.random()")
    done = evo3d_command("check", path)
    assert done.returncode == 1
    assert "FAIL  The same seed gives the same run" in done.stdout
    assert "ok    At every step the books close" in done.stdout


def test_a_choice_reads_as_its_text(tmp_path):
    path = written(tmp_path, "rules.pace", '2 if rules.pace == "very fast" else 1')
    choice = 'default="slow", choices=("slow", "very fast")'
    path.write_text(path.read_text().replace("default=1, limits=(0, 9)", choice))
    run = evo3d.start(path)
    run.step(1)
    run.change({"pace": "very fast"})
    run.step(1)
    assert run.snapshot().state["marks"][0] == 3 + 6


def test_a_notebook_opens_after_an_edit_only_if_the_rules_are_the_same(tmp_path):
    run = evo3d.start(written(tmp_path))
    run.step(7)
    run.save(tmp_path / "a.evo3d")
    assert evo3d.load(tmp_path / "a.evo3d", written(tmp_path, '"ants"', '"ants", "fox"')).steps == 7
    with pytest.raises(evo3d.InputError, match="made by other rules"):
        evo3d.load(tmp_path / "a.evo3d", written(tmp_path, "rules.pace", "2"))


def test_an_edited_file_is_run_anew(tmp_path):
    for amount in (1, 2):
        run = evo3d.start(written(tmp_path, "+= rules.pace", f"+= {amount}"))
        run.step(1)
        assert run.snapshot().state["marks"][0] == 3 * amount


def test_a_notebook_asks_for_its_world_and_never_loads_it(tmp_path):
    source = RACERS.read_text() + "\nopen('it ran', 'w').close()\n"
    (tmp_path / "racers.py").write_text(source)
    made = evo3d_command("run", "racers.py", "--steps", 20, "--save", "a.evo3d", cwd=tmp_path)
    assert made.returncode == 0, made.stderr
    (tmp_path / "it ran").unlink()
    # Not from beside the notebook, and not as an installed package either.
    about = tmp_path / "racers-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Name: racers\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text("[evo3d.worlds]\nracers = racers:Racers\nbad = no:No\n")
    refused = evo3d_command("run", "a.evo3d", cwd=tmp_path)
    assert (refused.returncode, (tmp_path / "it ran").exists()) == (2, False)
    assert "needs the world 'racers'" in refused.stderr

    listed = evo3d_command("list", cwd=tmp_path)
    assert "racers" in listed.stdout and "'bad' did not load" in listed.stderr
    for world in ("racers.py", "racers"):
        done = evo3d_command("run", "a.evo3d", "--world", world, "--steps", 30, cwd=tmp_path)
        assert "Alive at step 50" in done.stdout, done.stderr
