"""Colony, in a real window."""

import pytest

from tests.app.desktop import Desktop, xvfb

pytestmark = pytest.mark.usefixtures("x_tools")


def test_inspect_a_cell_change_the_model_and_rewind(glx):
    with xvfb(glx=glx) as display, Desktop(display, "open", "colony") as app:
        app.alive()
        app.key("s", "s", "s")
        app.until(lambda s: s.step >= 300)
        app.key("space")
        app.until(lambda s: not s.playing)
        app.click("pick")
        square = app.until(lambda s: "neighbour:0:1" in s.widgets).selected
        app.click("neighbour:0:1")
        app.until(lambda s: s.selected == square + 96)
        app.click("choices:model")
        app.click("choice:model:pAA,rAA")
        app.until(lambda s: s.settings["model"] == "pAA,rAA")
        app.click("tab:alleles")
        app.until(lambda s: "chart:alleles:0" in s.widgets)
        app.key("r")
        assert app.until(lambda s: s.in_past).settings["model"] == "pAB,rCC"
        assert app.errors == ""
