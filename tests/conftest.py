import signal

import pytest
from hypothesis import settings

from tests.needs import need

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test touches the user's own preferences, autosaves or pictures."""
    monkeypatch.setenv("EVO3D_PICTURES", str(tmp_path_factory.mktemp("pictures")))
    monkeypatch.setenv("EVO3D_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def gl():
    from evo3d.render.context import headless_context

    try:
        context = headless_context()
    except Exception as error:
        need(False, f"no OpenGL 3.3 without a display ({error}); on Debian, install Mesa's EGL")
    yield context
    context.release()


@pytest.fixture(scope="session", autouse=True)
def _ctrl_c_is_heard():
    """A shell's background job ignores it, and so would every process that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
