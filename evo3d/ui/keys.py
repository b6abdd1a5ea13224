"""Every key. One table drives the shortcuts, the list under `?` and the hints in tooltips."""

import sys
from functools import cache
from typing import NamedTuple

from imgui_bundle import imgui

from evo3d.lab.frame import MAX_PACE, PACES
from evo3d.ui.bench import SKIP_SEASONS, Bench, Command

Key = imgui.Key

# On a Mac, ImGui reports Cmd as Ctrl.
_CTRL = "Cmd" if sys.platform == "darwin" else "Ctrl"


class Shortcut(NamedTuple):
    name: str
    keys: str  # as the user reads them
    does: str
    chords: tuple[int, ...] = ()  # none for those that the app handles itself
    command: Command | None = None
    repeats: bool = False


def pace_label(pace: float) -> str:
    return "Max" if pace == MAX_PACE else f"{pace:g}×"


def _letter(name: str, letter: str, does: str, command: Command, repeats: bool = False) -> Shortcut:
    return Shortcut(name, letter, does, (getattr(Key, letter.lower()).value,), command, repeats)


def _ctrl(name: str, shown: str, key: Key, does: str, command: Command) -> Shortcut:
    return Shortcut(name, f"{_CTRL} {shown}", does, (Key.mod_ctrl.value | key.value,), command)


def _pace(number: int, pace: float) -> Shortcut:
    label, chord = pace_label(pace), getattr(Key, f"_{number}").value
    return Shortcut(
        f"pace:{label}",
        str(number),
        f"Pace {label}",
        (chord,),
        lambda b: b.simulation.set_pace(pace),
    )


def _other_view(bench: Bench) -> None:
    bench.set_view("2d" if bench.view.mode == "3d" else "3d")


_QUESTION_MARK = (Key.mod_shift.value | Key.slash.value, Key.f1.value)

SHORTCUTS: dict[str, tuple[Shortcut, ...]] = {
    "Run": (
        Shortcut("play", "Space", "Play or pause", (Key.space.value,), Bench.play_or_pause),
        _letter("step", "N", "One step", lambda b: b.simulation.step(), repeats=True),
        _letter("skip", "S", f"Skip {SKIP_SEASONS} seasons", Bench.skip),
        _ctrl("restart", "R", Key.r, "Restart", Bench.restart),
        *(_pace(number, pace) for number, pace in enumerate(PACES, 1)),
        _letter("experiment", "E", "Experiments", lambda b: b.ask_for("experiment")),
        Shortcut("quit", f"{_CTRL} Q", "Quit"),
    ),
    "Look": (
        _letter("overview", "O", "Overview", lambda b: b.view.overview()),
        _letter("close-look", "C", "Close look", Bench.close_look),
        _letter("next-animal", "A", "Next animal", Bench.select_next, repeats=True),
        Shortcut("let-go", "Esc", "Back, or deselect", (Key.escape.value,), Bench.let_go),
        Shortcut("orbit", "Arrows", "Turn the camera"),
        Shortcut("pan", "Shift", "With arrows: pan"),
        Shortcut("zoom", "+  −", "Zoom in and out"),
        _letter("colours", "M", "Next colour mode", Bench.next_colour_mode),
        _letter("view", "V", "3D or 2D", _other_view),
        _letter("theme", "T", "Light or dark", lambda b: b.set_dark(not b.dark)),
        _letter("reduced-motion", "U", "Reduced motion", Bench.toggle_reduced_motion),
    ),
    "Panels": (
        _letter("settings", "L", "Settings", lambda b: b.folds.toggle("settings")),
        _letter("ecosystem", "I", "Ecosystem", lambda b: b.folds.toggle("ecosystem")),
        _letter("charts", "G", "Charts", lambda b: b.folds.toggle("charts")),
        _letter("hide", "H", "Fold or unfold all", lambda b: b.folds.toggle_all()),
        _letter("next-tab", "K", "Next tab of charts", Bench.next_tab),
        _letter("tables", "D", "Charts or tables", Bench.toggle_tables),
        _letter("enlarge", "X", "Larger panels", Bench.enlarge),
        _letter("shrink", "Z", "Smaller panels", Bench.shrink),
        Shortcut("full-screen", "F11", "Full screen"),
        Shortcut("help", "?  F1", "This list", _QUESTION_MARK, lambda b: b.ask_for("help")),
    ),
}

_NAMED = {shortcut.name: shortcut for group in SHORTCUTS.values() for shortcut in group}
_BINDINGS: list[tuple[int, int, Command]] = [
    (chord, imgui.InputFlags_.repeat.value if s.repeats else 0, s.command)
    for s in _NAMED.values()
    for chord in s.chords
    if s.command
]
_ANYWHERE = imgui.InputFlags_.route_always.value
_ANY_MENU = imgui.PopupFlags_.any_popup.value


@cache
def hint(tip: str, name: str) -> str:
    """A tooltip, with the key that does the same."""
    return f"{tip} ({_NAMED[name].keys})"


def obey_keys(bench: Bench) -> None:
    bench.menu_request = None
    if imgui.get_io().want_text_input or bench.dialog:
        return
    if imgui.is_key_pressed(Key.escape) and imgui.is_popup_open("", _ANY_MENU):
        return  # it only closes the menu
    for chord, flags, command in _BINDINGS:
        if imgui.shortcut(chord, flags | _ANYWHERE):
            command(bench)
