import logging
import signal
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import evo3d
from evo3d.app import picture as module
from evo3d.app.picture import pictures, write_shot
from evo3d.lab.reel import Moment
from evo3d.render.view import View
from evo3d.storage.footage import FORMATS, GIF
from evo3d.ui.shot import Shot

FLAT = Shot(GIF, (160, 120), seconds=0.5, fps=10, view=View("2d"))


@pytest.fixture(scope="module")
def run():
    run = evo3d.start("meadow", experiment="open-range")
    run.step(50)
    return run


@pytest.fixture
def no_gl(monkeypatch):
    def refuse():
        raise RuntimeError("not available") from OSError("libEGL.so.1 not loaded")

    monkeypatch.setattr(module, "headless_context", refuse)


def frames(run, shot):
    moment = Moment.of(run, lead_seconds=shot.lead_seconds)
    return [np.asarray(picture, int) for picture in pictures(moment, shot)]


@pytest.mark.parametrize("mode", ["3d", "2d"])
def test_each_option_changes_the_picture_and_none_the_run(gl, run, mode):
    def still(view=(), **options):
        [picture] = frames(run, Shot(size=(640, 400), view=View(mode, **dict(view)), **options))
        return picture

    digest, first = run.digest(), still()
    assert first.shape == (400, 640, 3)
    assert (first == still()).all()
    changed = [still({"close_look": True}), still({"dark": True}), still(panels=True)]
    changed.append(still(viewpoint={"zoom": 3.0, "x": 0.3, "y": 0.3}))
    assert all(np.abs(other - first).mean() > 5 for other in changed)
    assert (still({"colour_mode": "family"}) != first).any()
    assert run.digest() == digest


def test_a_still_has_the_trails_that_led_up_to_it(no_gl, run):
    shot = Shot(size=(640, 400), view=View("2d", trails=True))
    [bare], [trailed] = (
        list(pictures(Moment.of(run, lead_seconds=shot.lead_seconds), replace(shot, view=view)))
        for view in (View("2d"), shot.view)
    )
    assert (np.asarray(bare) != np.asarray(trailed)).any(axis=-1).mean() > 0.005


@pytest.mark.parametrize("size", [(64, 64), (4096, 64), (1921, 1083)])
def test_the_size_is_exact(no_gl, run, size):
    [picture] = frames(run, Shot(size=size, view=View("2d"), panels=True))
    assert picture.shape[1::-1] == size


def test_with_no_opengl_3d_becomes_2d_and_says_why(no_gl, run, caplog):
    with caplog.at_level(logging.WARNING, "evo3d"):
        flat = frames(run, FLAT)
        assert not caplog.messages
        assert np.array_equal(frames(run, replace(FLAT, view=View("3d"))), flat)
    [message] = caplog.messages
    assert "libEGL.so.1 not loaded" in message and "2D view" in message


@pytest.mark.parametrize("panels", [False, True])
def test_the_frames_do_not_depend_on_the_speed_of_the_machine(gl, run, monkeypatch, panels):
    shot = replace(FLAT, size=(400, 240), fps=20, seconds=0.3, panels=panels)
    shot = replace(shot, view=View(close_look=True))
    quick, ticks = frames(run, shot), iter(range(10**9))
    monkeypatch.setattr("time.perf_counter", lambda: 7.0 * next(ticks))
    assert np.array_equal(frames(run, shot), quick)
    assert len(quick) == 6
    assert all((one != other).any() for one, other in pairwise(quick))  # between steps too


@pytest.mark.parametrize("kind", FORMATS, ids=lambda kind: kind.name)
@pytest.mark.parametrize("at_the_end", [False, True])
def test_ctrl_c_keeps_the_old_file_and_leaves_no_other(no_gl, run, tmp_path, kind, at_the_end):
    shot, path = replace(FLAT, format=kind), tmp_path / f"old{kind.suffix}"
    path.write_bytes(b"old")

    def interrupt(done):
        if done == (shot.frames - 1 if at_the_end else 0) and not sent:
            sent.append(signal.raise_signal(signal.SIGINT))

    sent = []
    with pytest.raises(KeyboardInterrupt):
        write_shot(Moment.of(run), shot, path, interrupt)
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"
