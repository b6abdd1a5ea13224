"""Boxes for the user's own words. Every keystroke counts at once, and Esc takes none back."""

from imgui_bundle import imgui

from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.scrolling import SCROLLBAR
from evo3d.ui.theme import BODY, GAP

_INSET = 6  # above and below the text
_MEASURED = 600  # characters; more than fill the tallest box
_WRAPS = imgui.InputTextFlags_.word_wrap.value
_SELECTS = imgui.InputTextFlags_.auto_select_all.value


def area_height(canvas: Canvas, text: str, width: float, least: int, most: int) -> float:
    """A box grows with its text, from `least` lines to `most`, and then scrolls."""
    inside = width - 2 * GAP - SCROLLBAR
    lines = sum(canvas.line_count(part, BODY, inside) for part in text[:_MEASURED].split("\n"))
    return min(max(lines, least), most) * BODY.size + 2 * _INSET + 1


def text_box(
    canvas: Canvas,
    name: str,
    box: Box,
    text: str,
    tip: str,
    *,
    longest: int,
    prompt: str = "",
    lines: bool = True,
    focus: bool = False,
    owner: object = None,
) -> str:
    """Returns the text as it now is. An edit that would make it too long is not made.

    ImGui keeps its own copy of what is being typed, which must not outlive the text's `owner`.
    """
    palette, label = canvas.palette, f"##{name}:{id(owner)}"
    canvas.fill(box, palette.well)
    was_active = _is_active(label)
    if imgui.is_key_pressed(imgui.Key.escape) and was_active:
        imgui.internal.clear_active_id()  # before ImGui can undo all that was typed
    down = _INSET if lines else (box.height - BODY.size) / 2
    imgui.push_style_var(imgui.StyleVar_.frame_padding, canvas.point(GAP, down))
    size = canvas.place(box)
    if canvas.takes_keyboard(name, box) or focus:
        imgui.set_keyboard_focus_here()
    if lines:
        _, typed = imgui.input_text_multiline(label, text, size, _WRAPS)
    else:
        imgui.set_next_item_width(size.x)
        _, typed = imgui.input_text(label, text, _SELECTS)
    imgui.pop_style_var()
    canvas.controls[name] = box
    active = _is_active(label)
    if lines and active and not (was_active or imgui.is_mouse_down(0)):
        # Come to by a key, it carries on from the end.
        imgui.internal.get_input_text_state(imgui.get_id(label)).reload_user_buf_and_move_to_end()
    canvas.outline(box, palette.accent if active else palette.rule, thickness=1.5 if active else 1)
    if not typed and prompt:
        canvas.wrapped(box.inset(GAP, down), prompt, BODY, palette.muted)
    if active:
        canvas.focus.typing = name
    else:
        canvas.explain(tip)
    if len(typed) <= max(longest, len(text)):
        if typed != text:
            canvas.overfull.discard(name)
        return typed
    canvas.overfull.add(name)
    if active:
        imgui.internal.clear_active_id()
    return text


def _is_active(label: str) -> bool:
    return imgui.internal.get_active_id() == imgui.get_id(label)
