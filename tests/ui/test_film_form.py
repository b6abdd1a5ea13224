import sys

from evo3d.storage.footage import GIF, MP4
from tests.ui.driver import Key


def test_the_form_keeps_the_moment_and_view_that_it_was_opened_on(ui):
    ui.run(2)
    ui.simulation.seek(123)
    ui.select(int(ui.frame.scene.lives["id"][0]))
    ui.press(Key.t)
    ui.click("file", "file:film")
    take, selected = ui.bench.dialog, ui.view.selected
    ui.view.selected = None
    assert (take.step, take.shot.view.selected, take.shot.view.dark) == (123, selected, True)
    assert ui.says("step 123")


def test_it_can_be_filled_in_by_keys_alone(ui):
    ui.press(Key.mod_ctrl, Key.p)
    for key in (Key.k, Key.s, Key.l, Key.p, Key.i):
        ui.press(key)
    shot = ui.bench.dialog.shot
    assert (shot.format, shot.size, shot.seconds, shot.pace) == (GIF, (960, 540), 10, 3)
    assert shot.panels and ui.frame.step == 0
    ui.press(Key.enter)
    assert ui.bench.dialog.name.endswith(" step 0.gif")


def test_whatever_it_offers_is_within_the_limits(ui):
    ui.press(Key.mod_ctrl, Key.p)
    for kind in ("GIF", "MP4 video", "Picture"):
        ui.click(f"film:kind:{kind}")
        for row in ("size", "length"):
            ui.click(*[name for name in ui.widgets if name.startswith(f"film:{row}:")][-1:])
        assert "answer:0" in ui.widgets


def test_without_the_extra_it_says_what_to_install(ui, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    ui.press(Key.mod_ctrl, Key.p)
    ui.click("film:kind:MP4 video")
    assert ui.bench.dialog.shot.format is MP4
    assert ui.says("pip install") and "answer:0" not in ui.widgets
