"""The whole app with no window, worked through ImGui's input queue."""

import math
import time

import moderngl
import numpy as np
import pytest
from imgui_bundle import imgui

import evo3d
from evo3d.app.offscreen import Offscreen
from evo3d.lab.frame import MAX_PACE
from evo3d.lab.setups import opening_setup, set_up

LONE = set_up("meadow", settings={"grazers": 1, "food": 0})
SIZE = (1024, 640)


@pytest.fixture(params=["gl", "software"])
def graphics(request):
    return request.getfixturevalue("gl") if request.param == "gl" else False


def frames(app, count=3, seconds=1 / 60):
    app.simulation.wait()
    for _ in range(count):
        app.frame(seconds)


def press(app, x, y, *, button=0, times=1):
    """Down and up before a frame is drawn."""
    app.io.add_mouse_pos_event(x, y)
    for down in (True, False) * times:
        app.io.add_mouse_button_event(button, down)
    frames(app, 2 * times + 1)


def drag(app, start, by, button=0):
    app.io.add_mouse_pos_event(*start)
    app.io.add_mouse_button_event(button, True)
    app.io.add_mouse_pos_event(start[0] + by[0], start[1] + by[1])
    app.io.add_mouse_button_event(button, False)
    frames(app, 5)


def middle_of(mask, ratio):
    rows, columns = np.nonzero(mask)
    return (np.median(columns) + 0.5) / ratio, (np.median(rows) + 0.5) / ratio


def changed_by(app, change):
    """The pixels that a change repaints."""
    before = np.asarray(app.image()).astype(int)
    change()
    frames(app, 2)
    return np.abs(np.asarray(app.image()) - before).max(axis=2) > 4


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_clicks_hit_what_is_drawn_on_scaled_displays(graphics, ratio):
    with Offscreen(LONE, SIZE, ratio, graphics, playing=False) as app:
        frames(app, seconds=10)
        assert app.image().size == (SIZE[0] * ratio, SIZE[1] * ratio)
        # Only the rabbit's coat changes in the middle of the window when the colour mode does.
        coat = changed_by(app, lambda: setattr(app.view, "colour_mode", "energy"))
        coat[round(app.panels.widgets["card:legend"].y * ratio) - 10 :] = False
        press(app, *middle_of(coat, ratio))
        assert app.view.selected == 0

        # The button nearest the bottom right corner lights up under the pointer.
        button = app.panels.widgets["fold:charts"]
        lit = changed_by(app, lambda: app.io.add_mouse_pos_event(*button.centre))
        drawn_centre = middle_of(lit, ratio)
        assert math.dist(drawn_centre, button.centre) < 2
        app.io.add_mouse_pos_event(0, 0)
        frames(app)
        was_open = app.panels.bench.folds.is_open("charts")
        press(app, *drawn_centre)
        assert app.panels.bench.folds.is_open("charts") != was_open


def test_click_selects_double_click_looks_closely_and_grass_deselects(graphics):
    with Offscreen(LONE, SIZE, gl=graphics, playing=False) as app:
        frames(app, seconds=10)
        x, y = app.app.habitat.locate(0)
        press(app, x, y, button=1)
        assert app.view.selected is None
        press(app, x, y)
        assert (app.view.selected, app.view.close_look) == (0, False)
        press(app, x + 60, y)
        assert app.view.selected is None
        press(app, x, y, times=2)
        assert (app.view.selected, app.view.close_look) == (0, True)


def test_dragging_steers_and_never_selects_but_not_from_a_panel(graphics):
    with Offscreen(LONE, SIZE, gl=graphics, playing=False) as app:
        frames(app, seconds=10)
        start = app.app.habitat.locate(0)
        x, y, *_ = app.panels.widgets["card:ecosystem"]
        drag(app, (x + 4, y + 40), (-300, 20))
        app.io.add_mouse_pos_event(x + 4, y + 40)
        app.io.add_mouse_wheel_event(0, 3)
        frames(app, seconds=10)
        assert app.app.habitat.locate(0) == pytest.approx(start, abs=0.01)
        for button in (0, 1):
            start = app.app.habitat.locate(0)
            drag(app, start, (50, 10), button)
            frames(app, seconds=10)
            assert math.dist(app.app.habitat.locate(0), start) > 3
            assert app.view.selected is None


@pytest.mark.parametrize("key", ["left_arrow", "up_arrow", "equal", "minus"])
def test_the_quickest_tap_of_a_key_moves_the_camera(graphics, key):
    with Offscreen(LONE, SIZE, gl=graphics, playing=False) as app:
        frames(app, seconds=10)
        start = app.app.habitat.locate(0)
        app.io.add_key_event(imgui.Key[key], True)
        app.io.add_key_event(imgui.Key[key], False)
        frames(app, 4, seconds=0.2)
        assert math.dist(app.app.habitat.locate(0), start) > 0.5


def test_a_fraction_of_a_notch_zooms(graphics):
    with Offscreen(LONE, SIZE, gl=graphics, playing=False) as app:
        frames(app, seconds=10)
        x, y = app.app.habitat.locate(0)
        app.io.add_mouse_pos_event(x + 80, y)
        app.io.add_mouse_wheel_event(0, 0.3)
        frames(app, seconds=10)
        assert app.app.habitat.locate(0)[0] < x - 1


def test_minimising_and_restoring_while_playing(graphics):
    with Offscreen(opening_setup(), SIZE, gl=graphics) as app:
        frames(app)
        app.view.close_look = True
        for app.size in [(0, 0), (1, 1), (0, 300), (300, 1), (2, 640), (200, 150), SIZE]:
            frames(app)
        frames(app, seconds=10)
        assert app.simulation.status.playing and app.simulation.status.error is None
        x, y = app.app.habitat.locate(app.view.selected)
        assert 0 < x < SIZE[0] and 0 < y < SIZE[1]
        assert len(app.image().getcolors(10**6)) > 100


def test_switching_experiment_and_view_in_close_look(graphics):
    with Offscreen(opening_setup(), SIZE, gl=graphics) as app:
        frames(app)
        app.view.close_look = True
        for experiment, mode in [("scarcity", "2d"), ("predator-prey", "3d"), ("open-range", "2d")]:
            app.simulation.open(set_up("meadow", experiment))
            app.panels.bench.set_view(mode)
            frames(app, seconds=10)
            app.simulation.pause()
            frames(app, seconds=10)
            assert app.view.mode == (mode if graphics else "2d")
            assert app.view.close_look
            x, y = app.app.habitat.locate(app.view.selected)
            assert abs(x - SIZE[0] / 2) < 150 and abs(y - SIZE[1] / 2) < 150
            app.simulation.play()


@pytest.mark.parametrize("rate", [5, 144])
def test_the_digest_is_the_same_with_panels_at_any_frame_rate(graphics, rate):
    with Offscreen(opening_setup(), SIZE, gl=graphics) as app:
        app.simulation.set_pace(10)
        app.view.close_look = True
        frames(app)
        for tab in range(3):
            app.panels.bench.show_tab(tab)
            app.panels.bench.next_colour_mode()
            goal = app.simulation.status.frame.step + 75  # past a season's end, in all
            while app.simulation.status.frame.step < goal:
                app.frame(1 / rate)
                time.sleep(1 / rate)
        app.simulation.pause()
        frames(app)
        watched = app.simulation._player.run
        headless = evo3d.start("meadow", experiment="open-range")
        headless.step(watched.steps)
        assert watched.digest() == headless.digest()


def test_pause_at_top_pace_and_the_limit_acts_after_one_burst(monkeypatch):
    crowded = set_up("meadow", settings={"grazers": 160, "food": 180, "energy_cost": 0.4})
    with Offscreen(crowded, SIZE, gl=False) as app:
        simulation, bursts, asked_after = app.simulation, [], []
        advance, pause = simulation._player.advance, simulation.pause
        monkeypatch.setattr(simulation._player, "advance", lambda: (advance(), bursts.append(1)))
        monkeypatch.setattr(simulation, "pause", lambda: (pause(), asked_after.append(len(bursts))))
        simulation.set_pace(MAX_PACE)
        while len(bursts) < 3:
            frames(app, 1)
        assert simulation.status.frame.chronicle.seasons["count"].max() == 160
        app.io.add_key_event(imgui.Key.space, True)
        app.frame()
        assert asked_after, "the very next frame must send the command"
        simulation.wait()
        assert not simulation.status.playing
        assert len(bursts) - asked_after[0] <= 1


def test_a_driver_that_refuses_the_3d_shaders_gets_the_2d_view(gl, monkeypatch):
    def refuse(*_):
        raise moderngl.Error("GLSL Compiler failed\n\nno such thing")

    monkeypatch.setattr("evo3d.render.habitat3d.Habitat3D", refuse)
    with Offscreen(LONE, SIZE, gl=gl) as app:
        frames(app)
        assert app.view.mode == "2d" and app.app.habitat.locate(0)
        assert "GLSL Compiler failed no such thing" in app.panels.bench.no_3d_reason
