import pytest

from evo3d.lab.experiments import experiments_of
from evo3d.lab.frame import PACES
from evo3d.render.colours import colour_modes
from evo3d.ui.keys import pace_label
from tests.ui.driver import Key


def test_play_and_pause(ui):
    ui.click("play")
    assert ui.simulation.status.playing
    ui.click("play")
    assert not ui.simulation.status.playing


def test_step_skip_and_restart_move_the_clock(ui):
    ui.click("step", "step")
    assert ui.frame.step == 2 and ui.says("Season 1")
    ui.click("skip")
    assert ui.frame.step == 2 + 5 * ui.frame.world.steps_per_season and ui.says("Season 6")
    ui.click("restart")
    assert ui.frame.step == 0 and ui.says("Season 1")


def test_each_pace(ui):
    for pace in PACES:
        ui.click(f"pace:{pace_label(pace)}")
        assert ui.simulation.status.pace == pace


def test_each_experiment_is_offered_with_its_question_and_opens(ui):
    for experiment in experiments_of(ui.frame.world):
        ui.click("experiment")
        assert experiment.title in ui.words and experiment.question in ui.words
        ui.click(f"experiment:{experiment.name}")
        assert ui.frame.setup.experiment == experiment
        assert "menu:experiment" not in ui.widgets


def test_choosing_a_world_opens_its_first_experiment(ui):
    ui.click("world", "world:meadow")
    assert ui.frame.setup.experiment == experiments_of(ui.frame.world)[0]


@pytest.mark.parametrize("seed", ["7", "042", "", "100%s ## Ж"])
def test_a_typed_seed_restarts_with_exactly_that_text(ui, seed):
    ui.run(1)
    ui.type("seed", seed)
    assert (ui.frame.setup.seed, ui.frame.step) == (seed, 0)


def test_visiting_the_seed_field_or_escaping_from_it_keeps_the_run(ui):
    ui.run(1)
    run = ui.frame.run_number
    ui.click("seed")
    ui.press(Key.enter)
    ui.type("seed", "9", then=Key.escape)
    assert ui.frame.run_number == run


def test_the_dice_pick_new_seeds(ui):
    seeds = set()
    for _ in range(4):
        ui.click("new-seed")
        seeds.add(ui.frame.setup.seed)
    assert len(seeds) > 1


def test_the_view_menu_sets_the_view_and_the_preferences(ui):
    ui.click("view", "view:2d", "theme:dark", "reduced-motion")
    assert (ui.view.mode, ui.view.dark, ui.view.reduced_motion) == ("2d", True, True)
    saved = ui.preferences
    assert (saved.view, saved.theme, saved.reduced_motion) == ("2d", "dark", True)
    for mode in colour_modes(ui.frame.world):
        ui.click(f"colour:{mode.name}")
        assert ui.view.colour_mode == saved.colour_mode == mode.name
    ui.click("show:settings")
    assert "card:settings" not in ui.widgets


def test_scale_runs_from_100_to_250_percent(ui):
    height = ui.widgets["play"].height
    ui.click("view", *["scale:up"] * 8)
    assert ui.preferences.scale == 2.5 and ui.widgets["play"].height == 2.5 * height
    ui.click(*["scale:down"] * 8)
    assert ui.preferences.scale == 1 and ui.widgets["play"].height == height


def test_a_scale_that_the_window_has_no_room_for_is_explained(drive):
    ui = drive(size=(1024, 640), scale=2.5)
    ui.click("view")
    assert ui.says("This window has room for 160%")


def test_with_no_3d_the_menu_says_why_and_stays_in_2d(drive):
    ui = drive(no_3d_reason="No OpenGL here.")
    ui.view.mode = "2d"
    assert ui.says("No OpenGL here.")
    ui.click("dismiss:no-3d")
    assert not ui.says("No OpenGL here.")
    ui.click("view", "view:3d")
    assert ui.view.mode == "2d" and ui.says("No OpenGL here.")


def test_a_menu_closes_on_its_own_button(ui):
    ui.click("view", "view")
    assert "menu:view" not in ui.widgets
