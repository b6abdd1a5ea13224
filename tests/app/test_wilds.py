"""The Wilds and its tools, in a real window."""

import pytest

from tests.app.desktop import Desktop, xvfb

pytestmark = pytest.mark.usefixtures("x_tools", "low_quality")


def test_release_a_hunter_and_rewind(glx):
    with xvfb(glx=glx) as display, Desktop(display) as app:
        app.alive()
        app.click("world")
        app.click("world:wilds")
        app.until(lambda s: "tool:release-hunter" in s.widgets and s.step == 0)
        app.click("step")
        app.until(lambda s: s.step == 1)
        before = app.settled()
        _, x, y = max(before.animals, key=lambda animal: animal[2])  # clear of the notices
        app.click("tool:release-hunter")
        app.after_frames(2)
        app.click_at(x, y)
        state = app.until(lambda s: s.population == before.population + 1)
        assert state.selected is None
        app.key("Return")  # the ring is still there
        app.until(lambda s: s.population == before.population + 2)
        app.key("Escape")
        app.until(lambda s: "card:tool" not in s.widgets)
        app.key("r")
        past = app.until(lambda s: s.in_past and s.step == 0 and "card:toolbar" not in s.widgets)
        assert past.population == before.population
        app.key("r")
        app.until(lambda s: not s.in_past and s.population == before.population + 2)
        assert app.errors == ""
