"""The `?` button, and its list of every key."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import button, heading, rule
from evo3d.ui.keys import SHORTCUTS, hint
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, GAP, LINE, MARGIN, PADDING, SMALL_STRONG, TITLE

_COLUMN = 208
_KEY_CAP = 52
_MOUSE = (
    "Click an animal to inspect it, and double-click to follow it. "
    "Drag to turn the camera, right-drag to pan, and scroll to zoom."
)


def help_button(canvas: Canvas, bench: Bench, box: Box) -> None:
    asked = button(canvas, "help", box, icons.ICON_FA_QUESTION, hint("Every key", "help"))
    room = imgui.get_io().display_size.x / canvas.scale - 2 * (MARGIN + PADDING)
    across = min(len(SHORTCUTS), int(room // _COLUMN))
    width = across * _COLUMN + 2 * PADDING
    with menu(canvas, "menu:help", box, width, asked or bench.menu_request == "help") as stack:
        if stack:
            _keys(canvas, stack, across)


def _keys(canvas: Canvas, stack: Stack, across: int) -> None:
    palette = canvas.palette
    canvas.text(stack.row(LINE, 4), "Keys", TITLE)
    columns = [Stack(box.x, box.y, box.width) for box in stack.row(0).columns(across, GAP)]
    for title, shortcuts in SHORTCUTS.items():
        column = min(columns, key=lambda shortest: shortest.y)
        heading(canvas, column.row(LINE, 2), title)
        for shortcut in shortcuts:
            cap_width = max(_KEY_CAP, canvas.width(shortcut.keys, SMALL_STRONG) + GAP)
            cap, words = column.row(LINE, 4).cut_left(cap_width, 6)
            canvas.fill(cap, palette.well, 5)
            canvas.text(cap, shortcut.keys, SMALL_STRONG, align=CENTRE)
            canvas.text(words, shortcut.does)
        stack.y = max(stack.y, column.y)
    rule(canvas, stack)
    canvas.paragraph(stack, _MOUSE, BODY, palette.muted)
