"""The `?` button, with its list of every key, the tour and the guide."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.core.world import World
from evo3d.lab.nouns import worded
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import Option, button, heading, rule
from evo3d.ui.keys import SHORTCUTS, hint, named
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, MARGIN, PADDING, SMALL_STRONG, STRONG, TITLE

_COLUMN = 228
_KEY_CAP = 52
_OFFERS = (
    Option("tour", f"{icons.ICON_FA_ROUTE}  Take the tour", hint("Each part in turn", "tour")),
    Option(
        "field-guide",
        f"{icons.ICON_FA_PAW}  Guide to the animals",
        hint("Their shapes and colours, and what they inherit", "field-guide"),
    ),
)
_MOUSE = (
    "Click an animal to inspect it, and double-click to follow it. "
    "Drag to turn the camera, right-drag to pan, and scroll to zoom. "
    "After Tab, the arrows move among controls or move a slider, and Esc hands the keys back."
)


def help_button(canvas: Canvas, bench: Bench, box: Box) -> None:
    asked = button(
        canvas, "help", box, icons.ICON_FA_QUESTION, hint("Every key, a tour and a guide", "help")
    )
    room = imgui.get_io().display_size.x / canvas.scale - 2 * (MARGIN + PADDING)
    across = min(len(SHORTCUTS), int(room // _COLUMN))
    width = across * _COLUMN + 2 * PADDING
    with menu(canvas, "menu:help", box, width, asked or bench.menu_request == "help") as stack:
        if stack:
            _top(canvas, bench, stack.row(CONTROL, 4))
            _keys(canvas, stack, across, bench.world)


def _top(canvas: Canvas, bench: Bench, row: Box) -> None:
    canvas.text(row, "Keys", TITLE)
    offers = [offer._replace(label=worded(bench.world, offer.label)) for offer in _OFFERS]
    widths = [canvas.width(offer.label, STRONG) + 2 * PADDING for offer in offers]
    row = row.cut_right(sum(widths) + GAP)[0]
    for (name, label, tip), width in zip(offers, widths, strict=True):
        box, row = row.cut_left(width, GAP)
        if button(canvas, name, box, label, tip, "chosen") and (command := named(name).command):
            imgui.close_current_popup()
            command(bench)


def _keys(canvas: Canvas, stack: Stack, across: int, world: World) -> None:
    palette = canvas.palette
    columns = [Stack(box.x, box.y, box.width) for box in stack.row(0).columns(across, GAP)]
    for title, shortcuts in SHORTCUTS.items():
        column = min(columns, key=lambda shortest: shortest.y)
        heading(canvas, column.row(LINE, 2), title)
        caps = [max(_KEY_CAP, canvas.width(s.keys, SMALL_STRONG) + GAP) for s in shortcuts]
        if max(caps) + 6 + max(canvas.width(s.does) for s in shortcuts) <= column.width:
            caps = [max(caps)] * len(caps)  # so that the words line up
        for shortcut, cap_width in zip(shortcuts, caps, strict=True):
            cap, words = column.row(LINE - 1, 3).cut_left(cap_width, 6)
            canvas.fill(cap, palette.well, 5)
            canvas.text(cap, shortcut.keys, SMALL_STRONG, align=CENTRE)
            canvas.text(words, worded(world, shortcut.does))
        stack.y = max(stack.y, column.y)
    rule(canvas, stack)
    canvas.paragraph(stack, worded(world, _MOUSE), BODY, palette.muted)
