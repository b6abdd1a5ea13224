import pytest

from evo3d.storage.preferences import Preferences, save_preferences
from tests.app.desktop import available
from tests.needs import need


@pytest.fixture
def x_tools():
    need(available(), "needs Linux, Xvfb and xdotool")


@pytest.fixture(params=[True, False], ids=["opengl", "fallback"])
def glx(request):
    if request.param:
        request.getfixturevalue("gl")  # skips without a driver
    return request.param


@pytest.fixture
def low_quality():
    """Each click takes a few frames, and without a graphics card the best ones are slow."""
    save_preferences(Preferences(quality="low"))
