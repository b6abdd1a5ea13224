import copy

import pytest

from evo3d.ui.keys import SHORTCUTS
from tests.ui.driver import Key

EVERY = [shortcut for group in SHORTCUTS.values() for shortcut in group]


def keys_of(chord):
    modifiers = [key for key in (Key.mod_ctrl, Key.mod_shift) if chord & key.value]
    return [*modifiers, Key(chord & ~Key.mod_mask_.value)]


def test_no_key_does_two_things():
    chords = [chord for shortcut in EVERY for chord in shortcut.chords]
    assert len(chords) == len(set(chords))


def test_help_lists_every_key_in_full(ui):
    ui.io.add_input_characters_utf8("?")
    ui.settle()
    for shortcut in EVERY:
        assert shortcut.keys in ui.words and shortcut.does in ui.words


def test_the_guide_lists_every_key(pytestconfig):
    guide = (pytestconfig.rootpath / "docs" / "window.md").read_text(encoding="utf-8")
    for shortcut in EVERY:
        keys = " ".join(shortcut.keys.replace("Cmd", "Ctrl").split())
        assert f"| {keys} | {shortcut.does} |" in guide


@pytest.mark.parametrize("shortcut", [s for s in EVERY if s.command], ids=lambda s: s.name)
def test_every_key_has_an_effect(drive, shortcut):
    def seen():
        status = ui.simulation.status
        run = status.playing, status.pace, status.frame.run_number, status.frame.step
        run += (ui.bench.screenshot_in,)
        return run, copy.copy(ui.view), copy.copy(ui.preferences), set(ui.widgets)

    for chord in shortcut.chords:
        ui = drive(scale=1.25)
        ui.simulation.set_pace(2.0)
        ui.select(0)
        if shortcut.name in ("rewind", "season-back", "season-on", "branch"):
            ui.run(2)
            ui.simulation.seek(10)
            ui.settle()
        before = seen()
        ui.press(*keys_of(chord))
        assert seen() != before


def test_keys_are_only_letters_while_typing(ui):
    ui.click("seed")
    ui.press(Key.space)
    ui.press(Key.t)
    assert not ui.simulation.status.playing and ui.preferences.theme == "light"


def test_escape_backs_out_one_thing_at_a_time(ui):
    ui.select(3)
    ui.click("follow", "view")
    ui.press(Key.escape)
    assert "menu:view" not in ui.widgets and ui.view.close_look
    ui.press(Key.escape)
    assert not ui.view.close_look and ui.view.selected == 3
    ui.press(Key.escape)
    assert ui.view.selected is None
