"""Fitting the screen, and turning SDL's events into ImGui's, with no screen."""

import subprocess
import sys
from itertools import cycle
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from imgui_bundle import imgui

from evo3d.app import display
from evo3d.app.events import Events, sdl2
from evo3d.app.keys import imgui_key
from tests.app.desktop import environment


@given(st.integers(320, 8000), st.integers(240, 5000))
def test_the_window_and_its_title_bar_fit_any_screen(width, height):
    fitted = display.fitted_size((width, height))
    assert width * 0.7 < fitted[0] < width and height * 0.7 < fitted[1] <= height - 30


@pytest.mark.parametrize(
    ("dpi", "screen", "scale"),
    [
        (96, (1920, 1080), 1),
        (109, (2560, 1440), 1),
        (144, (2560, 1440), 1.5),
        (192, (3840, 2160), 2),
        (192, (1920, 1080), 1.5),
        (600, (1280, 720), 1),
    ],
)
def test_the_scale_follows_the_density_but_leaves_room(dpi, screen, scale):
    assert display.scale_for(dpi, screen) == scale


@pytest.mark.parametrize(("text", "scale"), [("2", 2), ("0", None), ("nan", None), ("big", None)])
def test_a_stated_scale_is_used_only_if_it_makes_sense(monkeypatch, text, scale):
    monkeypatch.delenv("QT_SCALE_FACTOR", raising=False)
    monkeypatch.setenv("GDK_SCALE", text)
    assert display.stated_scale() == scale


def test_keys_go_by_their_letter_or_else_by_their_place():
    assert imgui_key(sdl2.SDLK_a, sdl2.SDL_SCANCODE_Q) == imgui.Key.a  # French
    assert imgui_key(sdl2.SDLK_AMPERSAND, sdl2.SDL_SCANCODE_1) == imgui.Key._1  # French
    assert imgui_key(0x0441, sdl2.SDL_SCANCODE_C) == imgui.Key.c  # Russian
    assert imgui_key(sdl2.SDLK_MUTE, sdl2.SDL_SCANCODE_MUTE) is None


@pytest.fixture
def events():
    context = imgui.create_context()
    imgui.set_current_context(context)
    io = imgui.get_io()
    io.set_ini_filename(None)
    io.display_size = (100, 100)
    io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
    io.config_mac_osx_behaviors = False
    yield Events(SimpleNamespace(units_a_point=1), io)
    imgui.destroy_context(context)


def test_a_trackpad_keeps_its_fractions(events):
    event = sdl2.SDL_Event(type=sdl2.SDL_MOUSEWHEEL)
    event.wheel.preciseY = 0.25
    events._handle(event)
    imgui.new_frame()
    assert events.io.mouse_wheel == 0.25


def test_cmd_is_ctrl_on_a_mac(events):
    events.io.config_mac_osx_behaviors = True
    event = sdl2.SDL_Event(type=sdl2.SDL_KEYDOWN)
    event.key.state, event.key.keysym.sym = sdl2.SDL_PRESSED, sdl2.SDLK_r
    event.key.keysym.mod = sdl2.KMOD_LGUI
    events._handle(event)
    imgui.new_frame()
    assert imgui.is_key_chord_pressed(imgui.Key.mod_ctrl.value | imgui.Key.r.value)


@given(st.lists(st.booleans(), min_size=1, max_size=4), st.lists(st.booleans(), min_size=1))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_a_key_keeps_its_modifiers_wherever_the_frames_fall(events, with_ctrl, frames):
    def frame():
        imgui.new_frame()
        if imgui.is_key_pressed(imgui.Key.s, False):
            seen.append(events.io.key_ctrl)
        imgui.end_frame()

    s, ctrl, held, seen = sdl2.SDLK_s, sdl2.SDLK_LCTRL, sdl2.KMOD_LCTRL, []
    chord, plain = [(ctrl, 1, held), (s, 1, held), (ctrl, 0, 0), (s, 0, 0)], [(s, 1, 0), (s, 0, 0)]
    falls = cycle(frames)
    for modified in with_ctrl:
        for symbol, down, modifiers in chord if modified else plain:
            event = sdl2.SDL_Event(type=sdl2.SDL_KEYDOWN if down else sdl2.SDL_KEYUP)
            event.key.state, event.key.keysym.sym, event.key.keysym.mod = down, symbol, modifiers
            events._handle(event)
            if next(falls):
                frame()
    while events.waiting:
        frame()
    assert seen == with_ctrl


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_noticed_quietly_and_without_numba():
    script = """
import sys
from evo3d.app.launch import NoDisplay, display_driver, open_window
from evo3d.lab.setups import opening_setup
try:
    open_window(opening_setup())
except NoDisplay:
    print(display_driver(), "numba" in sys.modules)
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment(), capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("None False\n", "")
