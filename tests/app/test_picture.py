import logging

import numpy as np
import pytest

import evo3d
from evo3d.app import picture as module
from evo3d.app.picture import picture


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


@pytest.mark.parametrize("view", ["3d", "2d"])
def test_each_option_changes_the_picture_and_none_the_run(gl, run, view):
    digest = run.digest()
    options = [{}, {}, {"camera": "close"}, {"panels": True}, {"theme": "dark"}]
    first, again, *others = (
        np.asarray(picture(run, size=(800, 500), view=view, **option), int) for option in options
    )
    assert first.shape == (500, 800, 3)
    assert (first == again).all()
    assert all(np.abs(other - first).mean() > 5 for other in others)
    assert run.digest() == digest


@pytest.mark.parametrize("size", [(64, 64), (4096, 64), (1921, 1083)])
def test_the_size_is_exact(no_gl, run, size):
    assert picture(run, size=size, view="2d", panels=True).size == size


def test_with_no_opengl_3d_becomes_2d_and_says_why(no_gl, run, caplog):
    with caplog.at_level(logging.WARNING, "evo3d"):
        flat = picture(run, size=(320, 200), view="2d")
        assert not caplog.messages
        assert picture(run, size=(320, 200), view="3d").tobytes() == flat.tobytes()
    [message] = caplog.messages
    assert "libEGL.so.1 not loaded" in message and "2D view" in message
