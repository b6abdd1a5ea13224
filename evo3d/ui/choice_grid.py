"""A setting with too many choices to lie in the panel: a menu that has them in a square."""

import math

from imgui_bundle import imgui

from evo3d.core.settings import Setting
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Look, button, dropdown
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import CONTROL, GAP, MARGIN, PADDING, SMALL, SMALL_STRONG

MANY_CHOICES = 9  # from this many on

_BETWEEN = 3
_LEAST_MENU = 240


def choice_grid(canvas: Canvas, box: Box, setting: Setting, chosen: str, tip: str) -> str:
    name, choices = setting.name, setting.choices
    asked = dropdown(canvas, f"choices:{name}", box, chosen, tip)
    each = max(canvas.width(choice, SMALL_STRONG) for choice in choices) + 2 * GAP + _BETWEEN
    room = imgui.get_io().display_size.x / canvas.scale - 2 * (MARGIN + PADDING)
    across = max(1, min(math.ceil(math.sqrt(len(choices))), int(room // each)))
    width = min(max(across * each, _LEAST_MENU), room) + 2 * PADDING
    with menu(canvas, f"menu:choice:{name}", box, width, asked) as stack:
        if not stack:
            return chosen
        canvas.paragraph(stack, setting.help, SMALL, canvas.palette.muted, GAP)
        for first in range(0, len(choices), across):
            boxes = stack.row(CONTROL - 4, _BETWEEN).columns(across, _BETWEEN)
            for choice, cell in zip(choices[first:], boxes, strict=False):
                control, current = f"choice:{name}:{choice}", choice == chosen
                look: Look = "chosen" if current else "quiet"
                if button(canvas, control, cell, choice, "", look, SMALL_STRONG):
                    chosen = choice
                    imgui.close_current_popup()
        stack.skip(-_BETWEEN)
    return chosen
