"""The panels' own buttons, sliders and fields. Each takes a stable name and the box it fills."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.theme import BODY, GAP, LINE, ROUNDING, SMALL, SMALL_STRONG, STRONG, Type, faded

Look = Literal["quiet", "bare", "accent", "chosen", "link"]

_WHOLE = re.compile(r"\d{1,12}|\d{1,3}([,. ]\d{3}){1,3}", re.ASCII)
_KNOB = 7
_TRACK = 4
_TYPING = imgui.InputTextFlags_.auto_select_all.value


class Option(NamedTuple):
    name: str  # of its control
    label: str
    tip: str = ""


def button(
    canvas: Canvas,
    name: str,
    box: Box,
    label: str,
    tip: str,
    look: Look = "quiet",
    style: Type = STRONG,
    rounding: float = ROUNDING,
) -> bool:
    palette = canvas.palette
    clicked, hovered = canvas.touch(name, box, tip)
    match look:
        case "accent":
            back, ink = palette.accent_hover if hovered else palette.accent, palette.on_accent
        case "chosen":
            back, ink = palette.hover if hovered else palette.accent_wash, palette.accent_text
        case "link":
            back, ink = palette.accent_wash if hovered else 0, palette.accent_text
        case "bare":
            back, ink = (palette.well, palette.text) if hovered else (0, palette.muted)
        case _:
            back, ink = palette.hover if hovered else palette.well, palette.text
    if back:
        canvas.fill(box, back, rounding)
    canvas.text(box, label, style, ink, CENTRE)
    return clicked


def dropdown(canvas: Canvas, name: str, box: Box, label: str, tip: str) -> bool:
    """The button of a menu."""
    palette = canvas.palette
    clicked, hovered = canvas.touch(name, box, tip)
    canvas.fill(box, palette.hover if hovered else palette.well)
    arrow, words = box.inset(10, 0).cut_right(12, 4)
    canvas.text(words, label, STRONG)
    canvas.text(arrow, icons.ICON_FA_ANGLE_DOWN, SMALL, palette.muted, RIGHT)
    return clicked


def segmented(
    canvas: Canvas, box: Box, options: Sequence[Option], chosen: int | None, style: Type = STRONG
) -> int | None:
    """One of a few choices, side by side. Returns the index of the one that was clicked."""
    palette, picked = canvas.palette, None
    canvas.fill(box, palette.well)
    rest = box.inset(2)
    widths = [canvas.width(option.label, style) for option in options]
    spare = (rest.width - sum(widths)) / len(options)
    for index, option in enumerate(options):
        part, rest = rest.cut_left(widths[index] + spare)
        clicked, hovered = canvas.touch(option.name, part, option.tip)
        if index == chosen:
            canvas.fill(part, palette.raised, ROUNDING - 1)
            canvas.outline(part, palette.rule, ROUNDING - 1)
        ink = palette.accent_text if index == chosen else palette.text if hovered else palette.muted
        canvas.text(part, option.label, style, ink, CENTRE)
        if clicked:
            picked = index
    return picked


def slider(
    canvas: Canvas, name: str, box: Box, share: float, tip: str, notch: float = 0.02
) -> float | None:
    """A knob `share` of the way along. Returns where it is being moved to, from 0 to 1.

    An arrow key moves it by a `notch`.
    """
    palette = canvas.palette
    _, hovered = canvas.touch(name, box, tip, "slider")
    travel, dragged = box.inset(_KNOB, 0), None
    if imgui.is_item_active():
        share = dragged = _within((canvas.mouse()[0] - travel.x) / travel.width)
    elif nudge := canvas.focus.nudges(name):
        share = dragged = _within(share + nudge * notch)
    x, y = travel.x + travel.width * _within(share), box.centre[1]
    track = box.middle(_TRACK)
    canvas.fill(track, palette.hover, _TRACK / 2)
    canvas.fill(track.cut_left(x - box.x)[0], palette.accent, _TRACK / 2)
    if hovered or dragged is not None:
        canvas.disc(x, y, _KNOB + 4, faded(palette.accent, 0.22))
    canvas.disc(x, y, _KNOB, palette.accent)
    canvas.disc(x, y, _KNOB - 2.5, palette.knob)
    return dragged


def field(
    canvas: Canvas, name: str, box: Box, text: str, tip: str, wrong: bool = False
) -> str | None:
    """A box to type in. Returns what was typed on Enter or on leaving it; Esc takes it back."""
    palette, drafts = canvas.palette, canvas.drafts
    canvas.fill(box, palette.alarm_wash if wrong else palette.well)
    text = drafts.get(name, text)
    indent = max(6, (box.width - canvas.width(text)) / 2)
    padding = canvas.point(indent, (box.height - BODY.size) / 2)
    imgui.push_style_var(imgui.StyleVar_.frame_padding, padding)
    imgui.set_next_item_width(canvas.place(box).x)
    if canvas.takes_keyboard(name, box):
        imgui.set_keyboard_focus_here()
    changed, text = imgui.input_text(f"##{name}", text, _TYPING)
    imgui.pop_style_var()
    canvas.controls[name] = box
    if changed:
        drafts[name] = text
    if imgui.is_item_active():
        canvas.focus.typing = name
        canvas.outline(box, palette.accent, thickness=1.5)
        return None
    canvas.outline(box, palette.alarm_text if wrong else palette.rule)
    canvas.explain(tip)
    typed = drafts.pop(name, None)
    return None if imgui.is_key_pressed(imgui.Key.escape) else typed


def typed_whole(text: str) -> int | None:
    """What was typed as a whole number, with or without separators; None for anything else."""
    found = _WHOLE.fullmatch(text.strip())
    return int(re.sub(r"\D", "", found[0])) if found else None


def switch(canvas: Canvas, name: str, box: Box, label: str, on: bool, tip: str) -> bool:
    """A labelled on-off switch. Returns whether it was clicked."""
    palette = canvas.palette
    clicked, _ = canvas.touch(name, box, tip)
    track, words = box.middle(18).cut_right(32, GAP)
    canvas.text(words, label)
    canvas.fill(track, palette.accent if on else faded(palette.muted, 0.4), track.height / 2)
    x = track.right - 9 if on else track.x + 9
    canvas.disc(x, track.centre[1], 7, palette.knob)
    return clicked


def meter(canvas: Canvas, box: Box, share: float, colour: int) -> None:
    """A bar that is `share` full."""
    canvas.fill(box, canvas.palette.hover, box.height / 2)
    if share > 0:
        filled, _ = box.cut_left(max(box.height, box.width * _within(share)))
        canvas.fill(filled, colour, box.height / 2)


def heading(canvas: Canvas, box: Box, text: str) -> None:
    canvas.text(box, text.upper(), SMALL_STRONG, canvas.palette.muted)


def fact(canvas: Canvas, box: Box, label: str, value: str) -> None:
    """A label on the left, and its value on the right."""
    taken = canvas.text(box, value, STRONG, align=RIGHT)
    canvas.text(box.cut_right(taken.width, GAP)[1], label, BODY, canvas.palette.muted)


def rule(canvas: Canvas, stack: Stack, gap: float = GAP) -> None:
    stack.skip(gap)
    canvas.fill(stack.row(1, gap), canvas.palette.rule, 0)


def note(canvas: Canvas, stack: Stack, title: str, text: str, alarm: bool = False) -> None:
    """A tinted box for something that should be noticed."""
    palette = canvas.palette
    height = canvas.height(text, SMALL, stack.width - 2 * GAP)
    box = stack.row(height + LINE + 12, 6)
    canvas.fill(box, palette.alarm_wash if alarm else palette.accent_wash)
    top, words = box.inset(GAP, 4).cut_top(LINE)
    canvas.text(top, title, STRONG, palette.alarm_text if alarm else palette.accent_text)
    canvas.wrapped(words, text, SMALL)


def _within(share: float) -> float:
    return min(max(share, 0.0), 1.0)
