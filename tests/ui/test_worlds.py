"""The panels over worlds that are unlike the Meadow: a lattice, and two that users wrote."""

from pathlib import Path

import pytest

import evo3d
from evo3d import worlds
from evo3d.lab.setups import set_up
from evo3d.ui import filing
from evo3d.ui.tour import STEPS
from tests.ui.driver import Key
from tests.ui.test_layout import check

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
WOLVES, RACERS = EXAMPLES / "wolf_sheep.py", EXAMPLES / "racers.py"
OWN_TABS = {
    "colony": {"genes", "alleles", "measures"},
    WOLVES: {"pairs"},
    RACERS: {"traits", "variation", "why", "families", "measures"},
}
every_world = pytest.mark.parametrize("world", OWN_TABS, ids=lambda world: Path(world).stem)


@pytest.fixture(autouse=True)
def only_our_worlds(monkeypatch):
    ours = {name: world for name, world in worlds._worlds.items() if worlds.is_built_in(world)}
    monkeypatch.setattr(worlds, "_worlds", ours)


def answer_with_file(ui, path):
    request, ui.bench.dialog = ui.bench.dialog, None
    ui.bench.take_file(request, path)
    ui.settle()


@every_world
@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)], ids=str)
def test_every_tab_and_menu_draws(drive, world, size):
    ui = drive(None, size, world=world)
    assert set(ui.bench.tab_names) & set().union(*OWN_TABS.values()) == OWN_TABS[world]
    for seasons in (0, 1):
        if seasons:
            ui.run(seasons)
            ui.press(Key.a)
            ui.desk.pin()
        for name in ui.bench.tab_names:
            ui.click(f"tab:{name}")
            check(ui)
            for _ in range(2):
                ui.press(Key.d)
    for menu in ("world", "experiment", "view", "file", "show-me", "colours", "help"):
        ui.click(menu)
        check(ui)
        assert world == WOLVES or not ui.says("animal")
        ui.press(Key.escape)
    for key in (Key.left_bracket, Key.f3, Key.escape, Key.f2, *[Key.enter] * len(STEPS)):
        ui.press(key)
    assert ui.bench.dialog is None
    ui.press(Key.f5)
    for _ in range(16):
        ui.press(Key.k)
        assert "card:chart" in ui.widgets


@every_world
def test_replicates_side_by_side_automatic_and_the_report(drive, world, tmp_path):
    ui = drive(None, world=world)
    ui.run(1)
    ui.desk.pin()
    ui.press(Key.mod_shift, Key.b)
    assert "card:baseline-label" in ui.widgets
    ui.desk.repeat(3, 1)
    ui.desk.wait()
    ui.click("tab:compare", "compare:verdict", "compare:runs")
    assert "compare:selection" not in ui.widgets
    ui.desk.export(tmp_path / "report.html", lambda run, path: run.export_report(path))
    ui.settle()
    report = (tmp_path / "report.html").read_text("utf-8")
    assert ("Appendix: genes" in report) == (world == "colony")
    assert ("Why did the average" in report) == (world == RACERS)
    ui.press(Key.mod_shift, Key.a)
    looks = set()
    for _ in range(12):
        ui.draw(5)
        ui.simulation.wait()
        looks.add(ui.view.close_look)
    assert world == RACERS or looks == {False, True}


@every_world
def test_a_bookmark_a_branch_and_a_notebook(drive, world, tmp_path):
    ui = drive(None, world=world)
    ui.run(1)
    ui.press(Key.c)
    marked = ui.frame.step, ui.view.selected
    assert ui.bench.talk.bookmarks.add(ui.frame, {})
    ui.run(1)
    ui.press(Key.home)
    assert (ui.frame.step, ui.view.selected) == marked
    ui.press(Key.b)
    ui.press(Key.n)
    ui.desk.save(tmp_path / "run.evo3d")
    ui.settle()
    saved = evo3d.load(tmp_path / "run.evo3d")
    assert (saved.steps, saved.baseline.step) == (ui.frame.step, 2 * marked[0])


def test_changing_world_while_playing_in_close_look(ui):
    for world in (*OWN_TABS, "wilds", "colony", "meadow"):
        ui.bench.show_tab(len(ui.bench.tab_names) - 1)
        ui.press(Key.c)
        ui.bench.open(set_up(world), playing=True)
        ui.settle()
        assert ui.view.close_look and ui.view.selected is not None
        assert ui.simulation.status.error is None and "follow" in ui.widgets


def test_the_inspector_shows_a_cell_and_its_neighbours(drive):
    ui = drive("territories", world="colony")
    ui.run(20)
    ui.click("pick")
    square, layers = ui.view.selected, ui.frame.scene.lattice.layers
    assert ui.beside("Gene Z") == str(layers["Z"].flat[square])
    assert ui.says("Friend") and ui.says("Unseen")
    ui.click("neighbour:0:1")
    assert ui.view.selected == square + 96


def test_the_charts_count_every_cell(drive):
    ui = drive(None, world="colony")
    ui.run(3)
    ui.press(Key.n)
    ui.click("tab:genes", "tab:alleles")
    pages = ui.panels.dock.pages
    assert [c.series[0].values.sum() for c in pages["genes"].charts] == [ui.frame.living] * 5
    for chart in pages["alleles"].charts:
        assert chart.heights[-1] == pytest.approx(100) and chart.xs[-1] == 61 / 20


def test_choosing_a_model_and_exporting_frequencies(drive, tmp_path):
    ui = drive(None, world="colony")
    ui.click("choices:model")
    assert sum(name.startswith("choice:model:") for name in ui.widgets) == 36
    ui.click("choice:model:pBB,rAC", "file", "file:export-frequencies")
    assert ui.frame.settings["model"] == "pBB,rAC"
    answer_with_file(ui, tmp_path / "alleles.csv")
    assert "step,name,value,count" in (tmp_path / "alleles.csv").read_text("utf-8")


def test_without_lineage_a_death_has_no_cause(drive):
    ui = drive(None, world=WOLVES)
    ui.select(0)
    ui.run(2)
    assert ui.frame.scene.row(0) is None
    assert ui.says("has died") and not ui.says("pruned") and not ui.says("Dead: ")


def test_a_world_file_runs_only_when_the_user_says_so(ui):
    filing.open_file(ui.bench, RACERS)
    ui.settle()
    ui.press(Key.enter)
    assert "racers" not in worlds._worlds
    ui.click("answer:0", "world")
    assert ui.frame.world.name == "racers" and "world:racers" in ui.widgets


def test_a_mistake_names_its_line_and_leaves_the_run(ui, tmp_path):
    path = tmp_path / "broken.py"
    before, after = RACERS.read_text("utf-8").split("return 20, 20")
    path.write_text(f"{before}return 20, 1 // 0{after}")
    filing.open_file(ui.bench, path)
    ui.settle()
    ui.click("answer:0", "step")
    assert ui.says(f"broken.py, line {len(before.splitlines())}")
    assert (ui.frame.world.name, ui.frame.step) == ("meadow", 1)


def test_a_mistake_in_a_kernel_stops_the_run_and_not_the_window(ui, tmp_path):
    path = tmp_path / "broken.py"
    path.write_text(RACERS.read_text("utf-8").replace("rules.sprouts", "rules.sprout"))
    ui.bench.open(set_up(path), playing=True)
    ui.run(1)
    assert ui.says("broken.py, line") and not ui.simulation.status.playing
    ui.click("world", "world:colony")
    assert ui.frame.world.name == "colony" and ui.simulation.status.error is None


@pytest.mark.parametrize("autosaved", [False, True])
def test_a_notebook_asks_for_its_world(drive, tmp_path, monkeypatch, autosaved):
    monkeypatch.setenv("EVO3D_HOME", str(tmp_path))
    ui = drive(None, world=RACERS)
    ui.desk.autosave()
    ui.settle()
    evo3d.start(RACERS).save(tmp_path / "race.evo3d")
    ui = drive()
    del worlds._worlds["racers"]
    if autosaved:
        filing.resume(ui.bench, ui.desk.resumable()[0])
    else:
        filing.open_file(ui.bench, tmp_path / "race.evo3d")
    ui.settle()
    assert ui.says("needs the world") and ui.says("racers")
    ui.click("answer:0")
    answer_with_file(ui, RACERS)
    ui.click("answer:0")
    assert ui.frame.world.name == "racers"
