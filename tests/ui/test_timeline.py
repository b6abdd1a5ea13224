import pytest

from evo3d.lab.events import events_of
from evo3d.ui.controls import typed_whole
from tests.ui.driver import Key


@pytest.fixture
def ui(drive):
    ui = drive("meadow")
    ui.run(10)
    return ui


def season(ui):
    return ui.frame.world.steps_per_season


def test_dragging_shows_the_past_and_leaves_the_present_alone(ui):
    present = ui.frame
    assert "card:past" not in ui.widgets
    ui.drag("timeline", 0.75)
    assert ui.frame.step == pytest.approx(0.75 * present.step, abs=3)
    assert ui.says("The past") and ui.says(f"of {present.step:,}")
    ui.click("to-present")
    assert ui.frame.step == present.step and "card:past" not in ui.widgets
    assert ui.frame.scene.lives.tobytes() == present.scene.lives.tobytes()


def test_dragging_off_either_end_stops_at_it(ui):
    ui.drag("timeline", -0.1)
    assert ui.frame.step == 0
    ui.drag("timeline", 1.1)
    assert ui.frame.step == 10 * season(ui) and not ui.simulation.status.present


def test_keys_move_by_a_season_and_never_beyond_the_present(ui):
    for key, seasons in [
        (Key.r, 9),
        (Key.comma, 8),
        (Key.period, 9),
        (Key.r, 10),
        (Key.period, 10),
    ]:
        ui.press(key)
        assert ui.frame.step == seasons * season(ui)


def test_escape_returns_before_it_deselects(ui):
    ui.click("season-back")
    ui.select(ui.frame.scene.lives["id"][-1])
    ui.press(Key.escape)
    assert not ui.simulation.status.present and ui.view.selected is not None


def test_the_past_takes_a_typed_step_and_the_usual_controls(ui):
    ui.press(Key.r)
    ui.type("past-step", "437")
    ui.click("step")
    assert ui.frame.step == 438
    ui.type("past-step", "soon")
    ui.click("skip")
    assert ui.frame.step == 438 + 5 * season(ui) and ui.simulation.status.present


def test_a_mark_tells_its_event_and_a_click_lands_on_it(ui):
    ui.simulation.change({"food": 50})
    ui.run(10)
    change = next(event for event in events_of(ui.frame) if event.type == "change")
    ui.point("timeline", 0.502)
    assert ui.says(change.text)
    ui.button(True)
    ui.button(False)
    ui.settle()
    assert ui.frame.step == change.step


def test_a_change_in_the_past_waits_for_a_branch_which_pins_the_original(ui):
    original = ui.frame
    ui.drag("timeline", 0.6)
    step = ui.frame.step
    ui.type("value:food", "20")
    assert ui.says("Waits for a branch") and "restart-pending" not in ui.widgets
    ui.click("branch-pending")
    assert ui.desk.pages.baseline.is_record_of(original)
    assert [(c.step, c.name, c.value) for c in ui.frame.changes] == [(step, "food", 20)]
    assert ui.says(f"changed to 20 at step {step:,} in this run")


def test_branching_asks_before_it_replaces_a_baseline(ui):
    ui.press(Key.p)
    pinned = ui.desk.pages.baseline
    ui.run(1)
    ui.press(Key.r)
    ui.press(Key.b)
    ui.press(Key.escape)
    assert ui.desk.pages.baseline is pinned and ui.simulation.status.present
    ui.click("branch", "answer:0")
    assert ui.desk.pages.baseline.step == 11 * season(ui) and not ui.simulation.status.present


@pytest.mark.parametrize(
    ("text", "number"),
    [("7", 7), (" 1,200 ", 1200), ("1.200", 1200), ("2.5", None), ("-1", None), ("", None)],
)
def test_typed_whole_numbers(text, number):
    assert typed_whole(text) == number
