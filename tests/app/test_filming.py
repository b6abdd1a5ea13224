"""Screenshots and recordings from the window."""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from evo3d.app.offscreen import Offscreen
from evo3d.lab.setups import set_up
from evo3d.storage.footage import GIF
from evo3d.ui import filing, filming
from tests.app.desktop import PATIENCE, Desktop, xvfb


def until(app, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        app.frame()
        time.sleep(0.05)


def begin(app, path, **choices):
    bench = app.panels.bench
    filming.open_form(bench)
    app.frame()
    take, bench.dialog = bench.dialog, None
    take.shot, take.path, bench.recording = replace(take.shot, **choices), path, take
    return take


@pytest.fixture
def flat():
    with Offscreen(set_up("meadow"), (640, 400), gl=False, playing=False) as app:
        app.simulation.wait()
        app.frame()
        yield app


def test_a_picture_is_of_the_past_moment_and_camera_on_show(gl, tmp_path):
    with Offscreen(set_up("meadow"), (480, 270), gl=gl, playing=False) as app:
        app.simulation.skip(2)
        app.simulation.wait()
        app.simulation.seek(250)
        app.simulation.wait()
        app.view.quality, app.view.colour_mode = "high", "family"
        app.view.selected = int(app.simulation.status.frame.scene.lives["id"][-1])
        app.preferences.theme = "dark"
        app.frame()
        app.app.shows_panels = False
        app.app.habitat.look_from({"zoom": 2.5, "yaw": 0.4, "pitch": 0.6}, at_once=True)
        app.frame(60)
        on_show, digest = (
            np.asarray(app.image(), int),
            app.simulation.copy_of_run().result().digest(),
        )
        begin(app, tmp_path / "a.png", size=(480, 270))
        until(app, lambda: app.desk.message)
        assert app.desk.message.text == "Wrote a.png."
        assert app.simulation.copy_of_run().result().digest() == digest
    assert np.abs(np.asarray(Image.open(tmp_path / "a.png")) - on_show).mean() < 1


def test_quitting_asks_first_and_leaves_nothing_behind(tmp_path):
    with Offscreen(set_up("meadow"), (640, 400), gl=False, playing=False) as app:
        app.simulation.wait()
        app.frame()
        take = begin(app, tmp_path / "a.gif", format=GIF, size=(640, 360), seconds=60, fps=20)
        until(app, lambda: take.done or app.desk.message)
        filing.leave(app.panels.bench)
        assert not app.panels.bench.leaving and "a.gif" in app.panels.bench.dialog.text
    assert not list(tmp_path.iterdir())


def test_a_file_that_cannot_be_written_is_reported(flat, tmp_path):
    begin(flat, tmp_path / "gone" / "a.png")
    until(flat, lambda: flat.desk.message)
    assert flat.desk.message.problem and "Could not write" in flat.desk.message.text
    assert flat.panels.bench.recording is None


def test_in_the_real_window_and_with_no_egl(x_tools, glx, low_quality, tmp_path):
    def record(name):
        app.until(lambda s: "answer:0" in s.widgets)
        app.key("Return")
        app.name_file(str(tmp_path / name))

    (tmp_path / "old.mp4").write_bytes(b"old")
    no_egl = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    with xvfb(glx=glx) as display, Desktop(display, **no_egl) as app:
        app.alive()
        app.key("F12")
        state = app.until(lambda s: s.message)
        [path] = Path(os.environ["EVO3D_PICTURES"]).iterdir()
        assert path.name in state.message and str(path.parent) in state.message
        with Image.open(path) as screenshot:
            assert list(screenshot.size) == state.size
            assert len(screenshot.getcolors(10**6)) > 200

        app.click("dismiss:message")
        app.until(lambda s: not s.message)
        app.key("ctrl+p")
        app.click("film:size:1280×720")
        record("a.png")
        state = app.until(lambda s: s.message)
        assert state.message == "Wrote a.png." and state.playing  # no word of falling back to 2D
        assert Image.open(tmp_path / "a.png").size == (1280, 720)

        app.key("ctrl+p")
        app.click("film:kind:MP4 video")
        app.click("film:size:640×360")
        app.click("film:length:5 min")
        record("old.mp4")
        app.click("answer:1")  # Replace
        app.until(lambda s: any(w.endswith(" of 9000") for w in s.words))
        app.click("play")
        app.until(lambda s: not s.playing)
        app.click("film:cancel")
        app.until(lambda s: "Cancelled" in (s.message or ""))
        assert not app.errors
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "old.mp4"]
    assert (tmp_path / "old.mp4").read_bytes() == b"old"
