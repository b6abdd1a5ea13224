import threading

import numpy as np
import pytest

from evo3d.lab.comparison import CONFOUNDED, NOT_REPLAYED
from evo3d.lab.comparison_words import FROM_THE_START
from evo3d.lab.replicates import Study
from evo3d.ui.dashes import dashes
from tests.ui.driver import Key
from tests.ui.test_layout import check

PARTS = ("baseline", "repeat", "verdict", "selection", "runs")


@pytest.fixture
def ui(drive):
    return drive("scarcity")


def repeat(ui, seasons=5):
    ui.press(Key.y)
    ui.click("seeds:5", f"seasons:{seasons}", "repeat")
    ui.desk.wait()
    ui.settle()
    return ui.desk.pages.comparison


def test_a_baseline_is_replaced_or_dropped_only_after_asking(ui):
    ui.run(2)
    ui.click("tab:compare", "pin")
    first = ui.desk.pages.baseline
    ui.run(1)
    ui.click("pin", "answer:cancel", "unpin", "answer:cancel")
    assert ui.desk.pages.baseline is first
    ui.click("pin", "answer:0")
    assert ui.desk.pages.baseline.step == ui.frame.step
    ui.click("unpin", "answer:0")
    assert ui.desk.pages.baseline is None and ui.says("Pin this run")


def test_the_two_stand_side_by_side_at_the_same_season_and_can_swap(ui):
    ui.run(4)
    theirs = ui.frame.chronicle.seasons[2]["count"][0]
    ui.press(Key.p)
    ui.type("value:food", "90")
    ui.click("restart")
    ui.run(2)
    assert ui.says("Food: 90 (baseline 30)") and ui.says("season 4 is unmatched")
    ours = ui.frame.chronicle.now["count"][0]
    cells = ["Grazers", f"{theirs}", f"{ours}", f"{ours - theirs:+}"]
    row = ui.words.index("Difference") + 1
    assert ui.words[row : row + 4] == cells
    ui.click("swap")
    assert ui.frame.settings["food"] == 30 and ui.says("Food: 30 (baseline 90)")


@pytest.mark.parametrize("tab", ["population", "traits"])
def test_the_baseline_is_in_the_key_and_the_table_until_unpinned(ui, tab):
    ui.run(2)
    ui.press(Key.p)
    ui.click(f"tab:{tab}")
    assert "Baseline" in ui.words
    ui.click("tables")
    assert "Grazers (baseline)" in ui.words
    ui.desk.unpin()
    ui.settle()
    assert "Grazers (baseline)" not in ui.words


def test_the_form_says_what_will_be_compared(ui):
    ui.press(Key.y)
    assert ui.says("the experiment’s own baseline") and ui.says("Food: 30 (baseline 110)")
    ui.desk.pin()
    ui.type("value:food", "50")
    assert ui.says("with the pinned baseline") and ui.says("Food: 50 (baseline 30)")
    ui.click("against:own")
    assert ui.says("Food: 50 (baseline 110)") and not ui.says(NOT_REPLAYED)
    ui.run(1)
    ui.type("value:food", "70")
    assert ui.says(NOT_REPLAYED) and ui.says("Food: 50 (baseline 110)")


def test_a_leftover_baseline_is_not_the_default_and_is_warned_of(ui):
    ui.press(Key.p)
    ui.click("experiment", "experiment:predator-prey", "compare:repeat")
    assert not ui.says("with the pinned baseline") and not ui.says(CONFOUNDED)
    ui.click("against:pinned")
    assert ui.says("with the pinned baseline") and ui.says(CONFOUNDED)
    ui.click("restart")  # the choice was for that run
    assert not ui.says(CONFOUNDED)


def test_one_click_tests_a_branchs_change_from_the_start(ui):
    ui.run(1)
    ui.simulation.change({"mutation": 0.5})  # both futures have this one
    ui.run(2)
    ui.press(Key.r)
    ui.type("value:food", "90")
    ui.click("branch")
    assert ui.says("in force from the start, with the settings before")
    ui.click("repeat")
    ui.desk.wait()
    ui.settle()
    comparison = ui.desk.pages.comparison
    assert comparison.differing_settings == ["Food: 90 (baseline 30)"]
    assert comparison.baseline.setup.settings["mutation"] == 0.5
    assert ui.says("Grazers: higher than the baseline") and ui.says(FROM_THE_START)
    assert not ui.says("another set-up") and not ui.says(NOT_REPLAYED)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1920, 1080)], ids=str)
def test_no_page_moves_the_tabs_or_covers_the_conclusion(drive, size):
    ui = drive("scarcity", size=size)
    ui.run(1)
    repeat(ui)
    ui.click("page:notes")
    tabs = {name: rect for name, rect in ui.widgets.items() if name.startswith("tab:")}
    for name in tabs:
        ui.click(name, "note:conclusion")
        assert ui.panels.canvas.focus.typing == "note:conclusion"
        assert {each: ui.widgets[each] for each in tabs} == tabs


@pytest.mark.parametrize("typed", ["4", "201", "many", "7.5"])
def test_a_bad_number_of_seeds_is_refused(ui, typed):
    ui.press(Key.y)
    ui.type("seeds", typed)
    assert ui.says("from 5 to 200") and ui.says("the same 20 seeds")


def test_results_lead_with_the_verdict_and_leave_the_run_alone(ui):
    ui.run(1)
    before = ui.frame
    comparison = repeat(ui)
    assert ui.frame is before and len(comparison.seeds) == 5
    assert ui.says("Grazers: lower than the baseline") and ui.says("0 ended in extinction")
    assert {"chart:difference", "chart:ends", "chart:curves"} <= set(ui.widgets)
    ui.click("quantity", "quantity:births")
    assert ui.says(comparison.findings["births"].sentence)
    ui.click("compare:selection")
    assert all(ui.says(finding.sentence) for finding in comparison.selection.values())
    assert not ui.says("another set-up")
    ui.click("experiment", "experiment:meadow")
    assert ui.says("For “Scarcity”") and ui.says("another set-up")


def test_cancel_keeps_the_earlier_results(ui, monkeypatch):
    earlier, gate, replicate = repeat(ui), threading.Event(), Study._replicate
    monkeypatch.setattr(Study, "_replicate", lambda *given: gate.wait() and replicate(*given))
    try:
        ui.click("compare:repeat")
        ui.type("seasons", "37")
        ui.click("repeat")
        assert ui.says("Making 10 runs") and ui.says("0%")
        assert ui.desk.study.plan.steps == 37 * ui.frame.world.steps_per_season
        ui.click("cancel-repeat")
    finally:
        gate.set()
    assert ui.desk.pages.comparison is earlier and "repeat" in ui.widgets


def test_watching_a_run_asks_first_and_then_shows_that_very_run(ui):
    ui.run(1)
    comparison = repeat(ui)
    ui.click("compare:runs", "run:4", "answer:cancel")
    assert ui.frame.setup.seed == "42"
    ui.click("run:4", "answer:0")
    assert ui.desk.pages.baseline.setup.seed == "42" and ui.frame.setup.seed == "42#3"
    ui.simulation.pause()
    ui.run(5)
    assert ui.frame.chronicle.seasons[5].tobytes() == comparison.baseline.finals[2].tobytes()


def test_extinct_runs_are_named_and_have_no_trait_means(drive):
    ui = drive("no-food")
    repeat(ui)
    assert ui.says("Of 5 runs, 5 ended in extinction")
    ui.click("quantity", "quantity:grazer_speed")
    assert ui.says("cannot tell") and ui.says("no survivors")
    ui.click("compare:selection", "compare:runs")
    assert ui.says("Extinct in season")


@pytest.mark.parametrize("scale", [1, 1.25, 2.5])
@pytest.mark.parametrize("size", [(1024, 640), (1280, 720), (1920, 1080)], ids=str)
def test_nothing_is_clipped_or_overlapping(drive, size, scale):
    ui = drive("open-range", size=size, scale=scale)
    ui.run(6)
    ui.desk.pin()
    ui.desk.repeat(5, 3, "own")
    ui.desk.wait()
    ui.press(Key.r)
    check(ui)
    ui.click("tab:compare")
    for _ in range(2):
        for part in PARTS:
            ui.click(f"compare:{part}")
            check(ui)
        for tab in ("population", "traits", "compare"):
            ui.click(f"tab:{tab}")
            check(ui)
        ui.press(Key.d)


def test_dashes_lie_on_the_line_and_leave_gaps():
    xs, ys = dashes(np.array([0.0, 30.0]), np.array([0.0, 40.0]), 1, 1)
    drawn = ~np.isnan(ys)
    assert (~drawn).sum() == 5 and np.allclose(ys[drawn], xs[drawn] * 4 / 3)


def test_other_seeds_offers_the_experiments_own_length(drive):
    ui = drive("open-range")
    ui.press(Key.y)
    ui.click("seeds:5", "repeat")
    assert ui.desk.study.plan.steps == 50 * ui.frame.world.steps_per_season
    ui.desk.cancel_repeat()
