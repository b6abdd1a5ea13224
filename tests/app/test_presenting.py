"""The director and side by side in the whole app, and present mode in the real window."""

import subprocess
import sys

import numpy as np
import pytest

import evo3d
from evo3d.app.offscreen import Offscreen
from evo3d.lab.foresight import events_of_world
from evo3d.lab.setups import opening_setup, set_up
from tests.app.clockwork import clockwork
from tests.app.desktop import Desktop, environment, xvfb
from tests.app.test_offscreen import drag, frames, graphics  # noqa: F401

SIZE, FEW_PIXELS = (1024, 640), 0.25
HUNTS, FRAME = 20, 1 / 10


def test_both_animals_are_in_sight_at_the_catch(graphics):  # noqa: F811
    with clockwork(opening_setup(), SIZE, FEW_PIXELS, graphics) as (app, frame):
        directing, seen = app.panels.bench.talk.directing, 0
        app.view.quality, app.panels.bench.talk.presenting = "low", True
        for _ in range(HUNTS):
            app.view.overview()  # so that each shot has the whole way to fly
            frame(2)
            directing.show_next(events_of_world(opening_setup().world).index("hunt"))
            frame(FRAME)
            cue, places = directing.director.cue, [None]
            while app.simulation.status.frame.step < cue.step:
                places = [app.app.habitat.locate(animal) for animal in (cue.animal, cue.other)]
                frame(FRAME)
            seen += all(place and app.app.free.contains(*place) for place in places)
            assert app.simulation.status.frame.life(cue.other)["killer"] == cue.animal
    print(f"Both in sight in {seen} of {HUNTS} hunts")
    assert seen >= HUNTS - 1


def test_the_digest_is_the_same_with_the_director_on_and_off():
    digests, shots = [], set()
    for directed in (False, True):
        with clockwork(opening_setup(), SIZE, FEW_PIXELS, False) as (app, frame):
            talk = app.panels.bench.talk
            if directed:
                talk.directing.show_next(0)
                for _ in range(30):
                    frame(0.25)
                talk.directing.toggle_automatic()
                app.desk.pin()
                talk.pairing.toggle()
                for _ in range(200):
                    frame(0.25)
                    shots.add(talk.caption)
            app.simulation.go_to(1200)
            copy = frame(0.25) or app.simulation.copy_of_run()
            frame(0.25)
            digests.append(copy.result().digest())
    plain = evo3d.start("meadow", "open-range")
    plain.step(1200)
    assert digests == [plain.digest()] * 2 and len(shots) > 3


def test_moving_the_camera_takes_over_from_the_director():
    with Offscreen(opening_setup(), SIZE, gl=False) as app:
        directing = app.panels.bench.talk.directing
        directing.toggle_automatic()
        frames(app)
        assert directing.director.automatic
        drag(app, app.app.free.centre, (40, 0))
        assert not directing.director.busy


def test_two_runs_share_one_camera(graphics):  # noqa: F811
    with Offscreen(set_up("meadow", "scarcity"), SIZE, gl=graphics, playing=False) as app:
        talk = app.panels.bench.talk
        talk.presenting = talk.pairing.wanted = True
        frames(app)
        frames(app)
        app.io.add_mouse_pos_event(200, 350)
        app.io.add_mouse_wheel_event(0, 3)
        drag(app, (200, 350), (40, 10))
        frames(app, 5, 1)
        free, twin = app.app.free, app.app.twin.habitats[app.view.mode]
        assert app.app.habitat.viewpoint()["zoom"] > 1.2
        ours, theirs = app.app.habitat.locate(0), twin.locate(0)  # the same founder
        assert np.subtract(ours, theirs) == pytest.approx((free.width, 0), abs=1)


def test_the_inspector_has_a_live_portrait(graphics):  # noqa: F811
    def portrait():
        frames(app)
        x, y, width, height = app.panels.widgets["portrait"]
        return np.asarray(app.image().crop((x, y, x + width, y + height)), int)

    with Offscreen(opening_setup(), SIZE, gl=graphics, playing=False) as app:
        app.view.selected = 0
        by_age = portrait()
        app.view.colour_mode = "energy"
        assert np.abs(portrait() - by_age).mean() > 2


@pytest.mark.usefixtures("x_tools")
def test_a_talk(glx, low_quality):
    arguments = "open", "meadow", "-e", "open-range", "--display", "1", "--auto"
    with xvfb(glx=glx) as display, Desktop(display, *arguments) as app:
        state = app.alive()
        assert state.full_screen and "card:counts" in state.widgets
        # There is no window manager here to do as the window asks.
        app.xdotool(
            "windowmove", app.window, 0, 0, "windowsize", app.window, *map(round, state.size)
        )
        assert state.automatic and "card:bar" not in state.widgets
        app.until(lambda s: "card:strip" not in s.widgets)
        app.key("0", "shift+c")
        # The director takes close looks of its own, so one is no sign that the keys have arrived.
        app.until(lambda s: s.pace == 0.1 and not s.automatic)
        app.until(lambda s: s.close_look and "card:followed" in s.widgets)

        app.click("play", stirring=(400, 300))
        app.key("o")
        app.until(lambda s: not s.playing and not s.close_look)
        app.settled()  # a zoom stops the glide, wherever this machine has got to with it
        app.key("plus")
        app.point_at(420, 300)
        app.xdotool("click", "--repeat", 3, 4)
        app.after_frames(2)
        marked = app.settled()
        assert marked.viewpoint["zoom"] > 1.2
        app.key("ctrl+b")
        app.type("Before")
        app.key("Return")
        app.until(lambda s: not s.typing and "menu:bookmarks" not in s.widgets)
        app.key("o", "s", "g")
        app.until(lambda s: s.step > marked.step + 500 and "card:chart" in s.widgets)
        app.key("g", "Prior")
        app.until(lambda s: s.step == marked.step and "Before" in s.words)
        # Not the animals' places: how far each has stepped aside depends on the frames drawn.
        app.until(lambda s: s.viewpoint == pytest.approx(marked.viewpoint, abs=1e-3))

        app.key("Escape")
        app.until(lambda s: "card:bar" in s.widgets and not s.full_screen)
        app.click("present")
        app.until(lambda s: s.full_screen)
        assert app.errors == ""


@pytest.mark.usefixtures("x_tools")
def test_a_display_that_is_not_there_is_refused():
    with xvfb() as display:
        command = [sys.executable, "-m", "evo3d", "open", "--display", "3"]
        done = subprocess.run(command, env=environment(display), capture_output=True, text=True)
    assert done.returncode == 2 and "There is no display 3" in done.stderr
