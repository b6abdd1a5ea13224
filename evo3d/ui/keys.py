"""Every key. One table drives the shortcuts, the list under `?` and the hints in tooltips."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from imgui_bundle import imgui

from evo3d.lab.frame import MAX_PACE, PACES, Frame
from evo3d.lab.span import Span
from evo3d.ui import bookmark_commands, filing, filming
from evo3d.ui.bench import SKIP_SEASONS, Bench, Command
from evo3d.ui.compare_commands import pin, show_part
from evo3d.ui.timeline_commands import branch, move, return_or_let_go, rewind_or_return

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
    while_typing: bool = False


def pace_label(pace: float) -> str:
    return "Max" if pace == MAX_PACE else f"{pace:g}×"


def _letter(name: str, letter: str, does: str, command: Command, repeats: bool = False) -> Shortcut:
    return Shortcut(name, letter, does, (getattr(Key, letter.lower()).value,), command, repeats)


def _ctrl(name: str, shown: str, key: Key, does: str, command: Command) -> Shortcut:
    return Shortcut(name, f"{_CTRL} {shown}", does, (Key.mod_ctrl.value | key.value,), command)


def _file(name: str, keys: str, does: str, command: Command) -> Shortcut:
    """`keys` go with Ctrl. They work while typing too, since that is when people save."""
    *shift, last = keys.split()
    key = getattr(Key, f"_{last}" if last.isdigit() else last.lower())
    chord = Key.mod_ctrl.value | (Key.mod_shift.value if shift else 0) | key.value
    return Shortcut(name, f"{_CTRL} {keys}", does, (chord,), command, while_typing=True)


def _pace(number: int, pace: float) -> Shortcut:
    label, chord = pace_label(pace), getattr(Key, f"_{number}").value
    return Shortcut(
        f"pace:{label}",
        str(number),
        f"Pace {label}",
        (chord,),
        lambda b: b.simulation.set_pace(pace),
    )


def _mark(
    name: str, shown: str, key: Key, does: str, marking: Callable[[Span, Frame], Span]
) -> Shortcut:
    return Shortcut(name, shown, does, (key.value,), lambda b: b.mark(marking))


def _shift(name: str, letter: str, does: str, command: Command) -> Shortcut:
    chord = Key.mod_shift.value | getattr(Key, letter.lower()).value
    return Shortcut(name, f"Shift {letter}", does, (chord,), command)


def _page(name: str, shown: str, key: Key, does: str, by: int) -> Shortcut:
    return Shortcut(name, shown, does, (key.value,), partial(bookmark_commands.step, by=by))


_DIGITS = tuple(getattr(Key, f"_{digit}") for digit in range(1, 10))
_SHIFTED_DIGITS = tuple(Key.mod_shift.value | key.value for key in _DIGITS)
_PRESENT = Key.f5.value, Key.mod_shift.value | Key.f5.value  # a clicker's button sends either


def _show_next(bench: Bench) -> None:
    bench.talk.directing.show_next([imgui.is_key_pressed(key) for key in _DIGITS].index(True))


def _show_champion(bench: Bench) -> None:
    bench.talk.directing.show_champion(bench.status.frame)


def _present(bench: Bench) -> None:
    bench.talk.toggle_presenting()


def _other_view(bench: Bench) -> None:
    bench.set_view("2d" if bench.view.mode == "3d" else "3d")


_back, _on = partial(move, seasons=-1), partial(move, seasons=1)

SHORTCUTS: dict[str, tuple[Shortcut, ...]] = {
    "Run": (
        Shortcut("play", "Space", "Play or pause", (Key.space.value,), Bench.play_or_pause),
        _letter("step", "N", "One step", lambda b: b.simulation.step(), repeats=True),
        _letter("skip", "S", f"Skip {SKIP_SEASONS} seasons", Bench.skip),
        _ctrl("restart", "R", Key.r, "Restart", Bench.restart),
        *(_pace(number, pace) for number, pace in enumerate(PACES)),
        _letter("rewind", "R", "Rewind, or return", rewind_or_return),
        Shortcut("season-back", ",", "Back a season", (Key.comma.value,), _back, repeats=True),
        Shortcut("season-on", ".", "On a season", (Key.period.value,), _on, repeats=True),
        _letter("branch", "B", "Branch from here", branch),
        _shift("tool", "E", "Next tool", lambda b: b.hand.take_next()),
        _letter("experiment", "E", "Experiments", lambda b: b.ask_for("experiment")),
        Shortcut("quit", f"{_CTRL} Q", "Quit"),
    ),
    "Look": (
        _letter("overview", "O", "Overview", lambda b: b.view.overview()),
        _letter("close-look", "C", "Close look", Bench.close_look),
        _letter("next-animal", "A", "Next animal", Bench.select_next, repeats=True),
        Shortcut("let-go", "Esc", "Back, or deselect", (Key.escape.value,), return_or_let_go),
        Shortcut("orbit", "Arrows", "Turn the camera"),
        Shortcut("pan", "Shift", "With arrows: pan"),
        Shortcut("zoom", "+  −", "Zoom in and out"),
        _letter("colours", "M", "Next colour mode", Bench.next_colour_mode),
        _letter("view", "V", "3D or 2D", _other_view),
        _letter("theme", "T", "Next theme", Bench.next_theme),
        _letter("reduced-motion", "U", "Reduced motion", Bench.toggle_reduced_motion),
        _shift("trails", "T", "Trails", Bench.toggle_trails),
        _shift("quality", "Q", "Next quality", Bench.next_quality),
    ),
    "Panels": (
        _letter("settings", "L", "Settings", lambda b: b.folds.toggle("settings")),
        _letter("ecosystem", "I", "Ecosystem", lambda b: b.folds.toggle("ecosystem")),
        _letter("charts", "G", "Charts", lambda b: b.folds.toggle("charts")),
        _letter("hide", "H", "Fold or unfold all", lambda b: b.folds.toggle_all()),
        _letter("next-tab", "K", "Next tab of charts", Bench.next_tab),
        _letter("pin", "P", "Pin as baseline", pin),
        _letter("repeat", "Y", "Other seeds", lambda b: show_part(b, "repeat")),
        _letter("tables", "D", "Charts or tables", Bench.toggle_tables),
        _mark("span-from", "[", Key.left_bracket, "Why? From here", Span.starting_at),
        _mark("span-to", "]", Key.right_bracket, "Why? To here", Span.ending_at),
        _letter("enlarge", "X", "Larger panels", Bench.enlarge),
        _letter("shrink", "Z", "Smaller panels", Bench.shrink),
        Shortcut("full-screen", "F11", "Full screen"),
        Shortcut("focus", "Tab", "Next control"),
        Shortcut("act", "Enter", "Use that control"),
        Shortcut("tour", "F2", "Tour", (Key.f2.value,), Bench.begin_tour),
        Shortcut("field-guide", "F3", "Guide to animals", (Key.f3.value,), Bench.show_guide),
        Shortcut("help", "?  F1", "This list", (Key.f1.value,), lambda b: b.ask_for("help")),
    ),
    "Notebook": (
        _letter("write", "W", "Write your notes", Bench.write),
        _letter("file", "F", "File menu", lambda b: b.ask_for("file")),
        _file("new-page", "N", "New page", filing.new_page),
        _file("open", "O", "Open", filing.choose_and_open),
        _file("save", "S", "Save", filing.save),
        _file("save-as", "Shift S", "Save as", filing.save_as),
        _file("resume", "Shift O", "Resume", filing.choose_autosave),
        _file("save-experiment", "T", "Save experiment", filing.describe_experiment),
        _file("export-report", "E", "Lab report", filing.export_report),
        _file("export-seasons", "1", "Seasons CSV", filing.export_seasons),
        _file("export-individuals", "2", "Individuals CSV", filing.export_individuals),
        _file("export-runs", "3", "Runs CSV", filing.export_runs),
        _file("export-frequencies", "4", "Frequencies CSV", filing.export_frequencies),
        _file("film", "P", "Picture or video", filming.open_form),
        Shortcut("screenshot", "F12", "Screenshot", (Key.f12.value,), filming.screenshot),
    ),
    "Present": (
        Shortcut("present", "F5", "Present mode", _PRESENT, _present, while_typing=True),
        _letter("show-me", "Q", "Show me", lambda b: b.ask_for("show-me")),
        Shortcut("next-event", "Shift 1–9", "The next event", _SHIFTED_DIGITS, _show_next),
        _shift("champion", "C", "Notable animals", _show_champion),
        _shift("automatic", "A", "Automatic", lambda b: b.talk.directing.toggle_automatic()),
        _shift("side-by-side", "B", "Side by side", lambda b: b.talk.pairing.toggle()),
        _letter("bookmarks", "J", "Bookmarks", lambda b: b.ask_for("bookmarks")),
        _ctrl("add-bookmark", "B", Key.b, "Add a bookmark", bookmark_commands.add),
        _page("next-bookmark", "PgDn", Key.page_down, "Next bookmark", 1),
        _page("last-bookmark", "PgUp", Key.page_up, "Previous bookmark", -1),
        Shortcut("start", "Home", "First bookmark", (Key.home.value,), bookmark_commands.first),
    ),
}
# While presenting, some keys do something else, and those of absent panels do nothing.
_ABSENT = "settings ecosystem hide experiment repeat span-from span-to write file tour"
_PRESENTING: dict[str, Command] = {
    **dict.fromkeys(_ABSENT.split(), lambda _: None),
    "let-go": _present,
    "charts": lambda b: b.talk.toggle_chart(),
    "next-tab": lambda b: b.talk.next_chart(),
}

_NAMED = {shortcut.name: shortcut for group in SHORTCUTS.values() for shortcut in group}
_BINDINGS: list[tuple[int, int, str, Command, bool]] = [
    (chord, imgui.InputFlags_.repeat.value if s.repeats else 0, s.name, s.command, s.while_typing)
    for s in _NAMED.values()
    for chord in s.chords
    if s.command
]
_ANYWHERE = imgui.InputFlags_.route_always.value
_ANY_MENU = imgui.PopupFlags_.any_popup.value


def named(name: str) -> Shortcut:
    return _NAMED[name]


@cache
def hint(tip: str, name: str) -> str:
    """A tooltip, with the key that does the same."""
    return f"{tip} ({_NAMED[name].keys})"


def obey_keys(bench: Bench) -> None:
    bench.menu_request = None
    if bench.dialog:
        return
    if imgui.is_key_pressed(Key.escape) and imgui.is_popup_open("", _ANY_MENU):
        return  # it only closes the menu
    typing = imgui.get_io().want_text_input
    if bench.hand.tool and not typing and imgui.is_key_pressed(Key.escape, False):
        bench.hand.tool = None
        return
    # By the character, since each layout of keyboard has it on another key.
    if not typing and ord("?") in imgui.get_io().input_queue_characters:
        bench.ask_for("help")
    for chord, flags, name, command, while_typing in _BINDINGS:
        if (while_typing or not typing) and imgui.shortcut(chord, flags | _ANYWHERE):
            (_PRESENTING.get(name, command) if bench.talk.presenting else command)(bench)
