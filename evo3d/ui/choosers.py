"""Choosing one of a list: from a menu, or by turning pages."""

from collections.abc import Sequence

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, dropdown
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import CONTROL, GAP, SMALL_STRONG, STRONG

_COLUMN = 154  # the least, in a menu
_MOST_ROWS = 7  # before a menu has another column
_MOST_COLUMNS = 3
_DROPDOWN = 38  # wider than its label
_TURN = 0.26  # of a pager, for each arrow


def choice_width(canvas: Canvas, label: str) -> float:
    return canvas.width(label, STRONG) + _DROPDOWN


def choice(
    canvas: Canvas, name: str, box: Box, options: Sequence[Option], chosen: int, tip: str
) -> int:
    asked = dropdown(canvas, name, box, options[chosen].label, tip)
    return _listed(canvas, name, box, options, chosen, asked)


def pager(canvas: Canvas, what: str, box: Box, titles: Sequence[str], page: int, tip: str) -> int:
    """Back, a menu of every page, and on. `tip` is for the last."""
    back, rest = box.cut_left(box.width * _TURN)
    on, middle = rest.cut_right(box.width * _TURN)
    page -= button(canvas, f"last-{what}", back, icons.ICON_FA_ANGLE_LEFT, "Back one", "link")
    label = f"{page % len(titles) + 1}/{len(titles)}"
    asked = button(
        canvas, f"{what}-list", middle, label, "Choose from a list", "link", SMALL_STRONG
    )
    page += button(canvas, f"next-{what}", on, icons.ICON_FA_ANGLE_RIGHT, tip, "link")
    options = [Option(str(index), title) for index, title in enumerate(titles)]
    return _listed(canvas, f"{what}-list", box, options, page % len(titles), asked)


def entry(canvas: Canvas, stack: Stack, option: Option, chosen: bool) -> bool:
    box = stack.row(CONTROL - 2, 2)
    return button(
        canvas, option.name, box, option.label, option.tip, "chosen" if chosen else "bare"
    )


def _listed(
    canvas: Canvas, name: str, under: Box, options: Sequence[Option], chosen: int, asked: bool
) -> int:
    width = max(_COLUMN, *(canvas.width(option.label, STRONG) + 2 * GAP for option in options))
    room = int((imgui.get_io().display_size.x / canvas.scale - 5 * GAP) // width)
    across = max(1, min(-(-len(options) // _MOST_ROWS), _MOST_COLUMNS, room))
    with menu(canvas, f"menu:{name}", under, across * width + 2 * GAP, asked, GAP) as stack:
        if stack:
            columns = [Stack(box.x, box.y, box.width) for box in stack.row(0).columns(across)]
            for index, option in enumerate(options):
                column = columns[index // -(-len(options) // across)]
                named = option._replace(name=f"{name}:{option.name}")
                if entry(canvas, column, named, index == chosen):
                    chosen = index
                    imgui.close_current_popup()
            stack.y = columns[0].y
    return chosen
