import pytest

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
