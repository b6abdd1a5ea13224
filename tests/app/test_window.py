"""The real app in a real window, with real clicks and keys: with OpenGL and without."""

import math
import signal
import subprocess
import sys

import pytest

from evo3d.storage.preferences import load_preferences
from tests.app.desktop import Desktop, environment, xvfb

pytestmark = pytest.mark.usefixtures("x_tools")


def loneliest(state):
    """An animal in the open, clear of the others and of every panel."""
    cards = [box for name, box in state.widgets.items() if name.startswith("card:")]

    def room(animal):
        _, x, y = animal
        if any(bx - 5 < x < bx + w + 5 and by - 5 < y < by + h + 5 for bx, by, w, h in cards):
            return 0
        return min(math.dist((x, y), other[1:]) for other in state.animals if other is not animal)

    return max(state.animals, key=room)


def test_a_lesson(glx):
    with xvfb(glx=glx) as display, Desktop(display) as app:
        state = app.alive()
        assert (state.experiment, state.playing) == ("open-range", True)
        if glx:
            assert (state.window, state.mode, state.no_3d_reason) == ("GLWindow", "3d", None)
        else:
            assert (state.window, state.mode) == ("SoftwareWindow", "2d")
            assert "OpenGL 3.3" in state.no_3d_reason and "OpenGL 3.3" in " ".join(state.words)

        app.click("play")
        paused = app.until(lambda s: not s.playing).step
        app.click("step")
        app.until(lambda s: s.step == paused + 1)
        app.key("n")
        app.until(lambda s: s.step == paused + 2)

        animal, x, y = loneliest(app.settled())
        app.click_at(x, y)
        assert not app.until(lambda s: s.selected == animal).close_look
        app.click("close-look")
        app.until(lambda s: s.close_look)
        place = next(at for i, *at in app.settled().animals if i == animal)
        assert math.dist(place, (640, 360)) < 120

        app.key("space")
        app.until(lambda s: s.playing and s.step > paused + 2)
        app.click("experiment")
        app.click("experiment:scarcity")
        state = app.until(lambda s: s.experiment == "scarcity" and s.selected is not None)
        assert (state.settings["food"], state.playing) == (30, False)

        app.click("find-out")
        app.click("page:settings")
        app.click("value:food")
        app.key("ctrl+a", "4", "5", "Return")
        assert app.until(lambda s: s.settings["food"] == 45).pace == 1  # typing is no shortcut
        app.click("slider:mutation")
        app.until(lambda s: abs(s.settings["mutation"] - 0.5) < 0.1)

        app.click("view")
        app.click("theme:dark")
        app.until(lambda s: s.theme == "dark")
        if glx:
            app.click("view:2d")
            assert app.until(lambda s: s.mode == "2d" and s.animals).close_look
        app.key("Escape")
        app.until(lambda s: "theme:dark" not in s.widgets)
        app.key("o")
        app.until(lambda s: not s.close_look)
        if not glx:
            app.key("v")
            assert app.after_frames(5).mode == "2d"

        assert app.ask().error is None
        app.key("ctrl+q")
        assert (app.wait_for_exit(), app.errors) == (0, "")
    saved = load_preferences()
    assert (saved.theme, saved.view) == ("dark", "2d" if glx else "3d")


def test_a_small_screen_resizing_the_clipboard_idling_and_ctrl_c(glx, low_quality):
    with (
        xvfb(glx=glx, screen=(1280, 720)) as display,
        Desktop(display, SETTLING_SECONDS="0.3") as app,
    ):
        app.alive()
        at = app.geometry()
        assert at.x >= 0 and at.y >= 0 and at.x + at.width <= 1280 and at.y + at.height <= 720

        for size in ([1, 1], [700, 450], [1100, 660]):
            app.xdotool("windowsize", app.window, *size)
            app.until(lambda s, size=size: s.size == size)
            app.after_frames(3)
        app.xdotool("windowunmap", "--sync", app.window)
        hidden_at = app.ask().step
        app.until(lambda s: s.step > hidden_at + 2)
        app.xdotool("windowmap", "--sync", app.window)
        app.alive()

        app.click("seed")
        app.key("ctrl+a", "ctrl+c", "End", "ctrl+v", "x", "Return")
        assert app.until(lambda s: s.seed == "4242x").clipboard == "42"

        for full in (True, False):
            app.key("F11")
            app.until(lambda s, full=full: s.full_screen == full)

        app.key("space")
        app.until(lambda s: not s.playing)
        app.rest()
        # Asking takes a turn of the loop, so a loop that drew at every turn would fail this.
        app.until(lambda s: app.ask("times").frames == s.frames, "times")
        app.key("space")
        app.until(lambda s: s.playing)

        app.process.send_signal(signal.SIGINT)
        assert (app.wait_for_exit(), app.errors) == (0, "")
    assert load_preferences().tour_offered  # so they were saved


def test_clicks_on_a_dense_screen_and_a_request_to_quit(glx):
    with (
        xvfb(glx=glx, screen=(1920, 1080)) as display,
        Desktop(display, "open", "meadow", "--view", "2d", QT_SCALE_FACTOR="1.5") as app,
    ):
        state = app.alive()
        assert (state.units_a_point, state.mode) == (1.5, "2d")
        assert app.geometry().width == 1.5 * state.size[0]
        app.click("play")
        app.until(lambda s: not s.playing)
        animal, x, y = loneliest(app.settled())
        app.click_at(x, y)
        app.until(lambda s: s.selected == animal)
        app.process.terminate()
        assert (app.wait_for_exit(), app.errors) == (0, "")
    assert load_preferences().view == "3d"  # an option is not a preference


def test_an_old_driver_gets_the_fallback(gl):
    with xvfb() as display, Desktop(display, MESA_GL_VERSION_OVERRIDE="2.1") as app:
        state = app.alive()
        assert (state.window, state.mode) == ("SoftwareWindow", "2d") and state.animals
        assert len(app.xdotool("search", "--class", "evo3d").split()) == 1


def test_a_forward_compatible_core_profile_is_asked_for_before_the_window_exists(gl):
    script = """
import ctypes
from evo3d.app.window import best_window, sdl2

def spy(*arguments, create=sdl2.SDL_CreateWindow):
    for name in ("MAJOR_VERSION", "MINOR_VERSION", "PROFILE_MASK", "FLAGS"):
        value = ctypes.c_int()
        sdl2.SDL_GL_GetAttribute(getattr(sdl2, "SDL_GL_CONTEXT_" + name), value)
        print(value.value)
    return create(*arguments)

sdl2.SDL_CreateWindow = spy
print(best_window().painter.ctx.info["GL_CONTEXT_PROFILE_MASK"])
"""
    with xvfb() as display:
        done = subprocess.run(
            [sys.executable, "-c", script], env=environment(display), capture_output=True, text=True
        )
    core, forward_compatible = "1", "2"
    assert done.stdout.split() == ["3", "3", core, forward_compatible, core], done.stderr
