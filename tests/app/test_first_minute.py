"""The tour and the keyboard, in a real window."""

import pytest

from evo3d.storage.preferences import load_preferences
from tests.app.desktop import Desktop, xvfb

pytestmark = pytest.mark.usefixtures("x_tools")


def test_the_tour_is_offered_once_and_the_keyboard_works_the_panels():
    with xvfb(glx=False) as display:
        with Desktop(display) as app:
            app.alive()
            app.click("act:tour")
            app.until(lambda s: "tour:next" in s.widgets and s.playing)
            app.key("Return")
            app.until(lambda s: "2 of 8" in s.words)
            app.key("Escape")
            app.until(lambda s: "tour:next" not in s.widgets)
            app.key("question")
            app.until(lambda s: "menu:help" in s.widgets)
            app.key("Tab", "Right", "Return")
            app.until(lambda s: "guide:close" in s.widgets)
            app.key("ctrl+q")
            assert (app.wait_for_exit(), app.errors) == (0, "")
        assert load_preferences().tour_offered
        with Desktop(display) as app:
            app.alive()
            if "dismiss:offer" in app.ask().widgets:  # to resume, which comes first
                app.click("dismiss:offer")
            assert "card:tour" not in app.after_frames(5).widgets
