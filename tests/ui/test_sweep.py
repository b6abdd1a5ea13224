import pandas as pd
import pytest

import evo3d
from tests.lab.sweeping import until


@pytest.fixture
def ui(drive):
    ui = drive(size=(1280, 720))
    ui.click("tab:sweep")
    for name, text in (("values1", "30,90"), ("seeds", "3"), ("seasons", "2")):
        ui.type(f"sweep:{name}", text)
    return ui


def finish(ui):
    ui.click("sweep:start")
    ui.desk.sweep.join()
    ui.settle()
    return ui.desk.sweep.result


def click_chart(ui, along):
    ui.point("chart:sweep", along)
    ui.button(True)
    ui.button(False)
    ui.settle()


def test_a_line_gives_the_same_numbers_as_python_and_opens_a_run(ui):
    finish(ui)
    ui.click("sweep:quantity", "sweep:quantity:grazers")
    expected = evo3d.sweep("meadow", {"food": [30, 90]}, 3, seasons=2, experiment="open-range")
    mean, runs = expected.summary["grazers_mean"][1], pd.DataFrame(expected.runs)[3:]
    ui.point("chart:sweep", 0.9)
    assert ui.says("food=90") and ui.says(f"Mean: {int(mean)}")
    click_chart(ui, 0.9)
    assert ui.frame.settings["food"] == 90
    assert ui.frame.setup.seed == runs.seed[(runs.grazers - mean).abs().idxmin()]


def test_a_map_asks_before_replacing_a_run_and_has_a_table(ui):
    ui.run(1)
    ui.click("sweep:setting2", "sweep:setting2:mutation")
    ui.type("sweep:values2", "0;0,25;0,5")
    assert finish(ui).plan.shape == (2, 3)
    click_chart(ui, 0.2)
    assert ui.says("It takes the place") and ui.frame.step == 200
    ui.click("answer:1")
    assert (ui.frame.settings["food"], ui.frame.settings["mutation"]) == (30, 0.25)
    ui.click("tables", "sweep:row:5")
    if ui.bench.dialog:
        ui.click("answer:1")
    assert (ui.frame.settings["food"], ui.frame.settings["mutation"]) == (90, 0.5)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("values1", "1:9", "FROM:TO:STEP"),
        ("values1", "1:99:1", "40 values at most"),
        ("seeds", "many", "whole numbers"),
    ],
)
def test_a_slip_is_explained(ui, name, text, words):
    ui.type(f"sweep:{name}", text)
    assert ui.says(words) and "sweep:start" not in ui.widgets


def test_cancel_keeps_the_finished_runs_and_it_carries_on(ui):
    ui.type("sweep:seeds", "10000")
    ui.click("sweep:start")
    result = ui.desk.sweep.result
    until(lambda: result.finished)
    ui.click("sweep:cancel")
    ui.desk.sweep.join()
    ui.settle()
    assert ui.says(f"Only {result.finished:,} of the 20,000") and ui.says("Carry on")
    before = result.finished
    ui.click("sweep:start")
    until(lambda: result.finished > before)


def test_an_export_is_a_folder_that_the_command_would_resume(ui, tmp_path):
    finish(ui)
    ui.click("sweep:export")
    request, ui.bench.dialog = ui.bench.dialog, None
    ui.bench.take_file(request, tmp_path / "mine")
    ui.settle()
    assert len(pd.read_csv(tmp_path / "mine" / "runs.csv")) == 6
    asked = {"seasons": 2, "experiment": "open-range", "charts": "grazers"}
    assert evo3d.sweep("meadow", {"food": [30, 90]}, 3, out=tmp_path / "mine", **asked).resumed == 6
