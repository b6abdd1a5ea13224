"""What panels are drawn on: cards, which float over the habitat, and menus, which drop down."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.focus import Layer
from evo3d.ui.theme import CARD_ROUNDING, MARGIN, PADDING, VEIL

_Flag = imgui.WindowFlags_
_STILL = (
    _Flag.no_title_bar.value
    | _Flag.no_resize.value
    | _Flag.no_move.value
    | _Flag.no_saved_settings.value
    | _Flag.no_nav.value
)
_CARD = _STILL | _Flag.no_focus_on_appearing.value
_DIALOG = "card:dialog"
_DIALOG_PADDING = 20
_MENU_SHADOW = 3  # layers
_REACH = 6  # from a button to its menu
_NO_SCROLL = _Flag.no_scrollbar.value | _Flag.no_scroll_with_mouse.value


@contextmanager
def card(
    canvas: Canvas, name: str, box: Box, rounding: float = CARD_ROUNDING, scrolls: bool = False
) -> Iterator[None]:
    rounding = _prepare(canvas, box, rounding)
    imgui.begin(name, flags=_CARD if scrolls else _CARD | _NO_SCROLL)
    imgui.pop_style_var(2)
    try:
        _enter(canvas, name, box, rounding)
        yield
    finally:
        imgui.end()


@contextmanager
def tall_card(canvas: Canvas, name: str, room: Box) -> Iterator[Stack]:
    """A card as tall as its contents, which scrolls if `room` is less."""
    box, scrolls = _fitted(canvas, name, room)
    with card(canvas, name, box, scrolls=scrolls), _stacked(canvas, name, box, PADDING) as stack:
        yield stack


@contextmanager
def menu(
    canvas: Canvas, name: str, under: Box, width: float, asked: bool, padding: float = PADDING
) -> Iterator[Stack | None]:
    """A menu beside a button, opened or closed when `asked`. It yields None while closed."""
    was_open = imgui.is_popup_open(name)
    if not (asked or was_open):
        yield None
        return
    if not was_open:
        imgui.open_popup(name)
    window, behind = imgui.get_io().display_size, canvas.draw
    x = max(MARGIN, min(under.x, window.x / canvas.scale - width - MARGIN))
    above, below = (
        under.y - _REACH - MARGIN,
        window.y / canvas.scale - under.bottom - _REACH - MARGIN,
    )
    box, scrolls = _fitted(canvas, name, Box(x, under.bottom + _REACH, width, max(above, below)))
    if above > below:
        box = box._replace(y=under.y - _REACH - box.height)
    rounding = _prepare(canvas, box, CARD_ROUNDING)
    shown = imgui.begin_popup(name, _STILL if scrolls else _STILL | _NO_SCROLL)
    imgui.pop_style_var(2)
    if not shown:
        yield None
        return
    try:
        _enter(canvas, name, box, rounding, _MENU_SHADOW)
        with _stacked(canvas, name, box, padding) as stack, _layer(canvas, "menu"):
            yield stack
        if (asked and was_open) or imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
    finally:
        imgui.end_popup()
        canvas.draw = behind


@contextmanager
def dialog_card(canvas: Canvas, room: Box, dims: bool = True) -> Iterator[Stack]:
    """A card halfway down `room`. Nothing else takes input until `close_dialog_card`."""
    box, scrolls = _fitted(canvas, _DIALOG, room)
    box = room.middle(box.height)
    if not imgui.is_popup_open(_DIALOG):
        imgui.open_popup(_DIALOG)
    rounding = _prepare(canvas, box, CARD_ROUNDING)
    imgui.push_style_color(imgui.Col_.modal_window_dim_bg, VEIL if dims else 0)
    imgui.begin_popup_modal(_DIALOG, None, _STILL if scrolls else _STILL | _NO_SCROLL)
    imgui.pop_style_color()
    imgui.pop_style_var(2)
    try:
        _enter(canvas, _DIALOG, box, rounding, _MENU_SHADOW)
        with _stacked(canvas, _DIALOG, box, _DIALOG_PADDING) as stack, _layer(canvas, "dialog"):
            yield stack
    finally:
        imgui.end_popup()


def close_dialog_card() -> None:
    if imgui.is_popup_open(_DIALOG):
        imgui.internal.close_popup_to_level(0, True)


@contextmanager
def _layer(canvas: Canvas, layer: Layer) -> Iterator[None]:
    """The keyboard stays among the controls that are drawn inside."""
    behind, canvas.focus.layer = canvas.focus.layer, layer
    try:
        yield
    finally:
        canvas.focus.layer = behind


def _fitted(canvas: Canvas, name: str, room: Box) -> tuple[Box, bool]:
    wanted = canvas.heights.get(name, room.height)
    return room._replace(height=min(wanted, room.height)), wanted > room.height


@contextmanager
def _stacked(canvas: Canvas, name: str, box: Box, padding: float) -> Iterator[Stack]:
    top = box.y - imgui.get_scroll_y() / canvas.scale
    stack = Stack(box.x + padding, top + padding, box.width - 2 * padding)
    yield stack
    imgui.dummy(canvas.place(stack.row(padding)))  # tells ImGui how far it can scroll
    canvas.heights[name] = round(stack.y - top)


def _prepare(canvas: Canvas, box: Box, rounding: float) -> float:
    rounding = 0 if canvas.software else rounding
    low, high = canvas.corners(box)
    imgui.set_next_window_pos(low)
    imgui.set_next_window_size(high - low)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, rounding * canvas.scale)
    imgui.push_style_var(imgui.StyleVar_.popup_rounding, rounding * canvas.scale)
    return rounding


def _enter(canvas: Canvas, name: str, box: Box, rounding: float, shadow: int = 1) -> None:
    """Start drawing in the present window, with a hairline and a slight shadow around it."""
    canvas.draw = imgui.get_window_draw_list()
    canvas.controls[name] = box
    canvas.draw.push_clip_rect_full_screen()
    for layer in range(0 if canvas.software else shadow):
        reach = 2 + layer  # each layer is wider than the last, so together they fade outward
        around = box.inset(-reach)
        canvas.outline(around, canvas.palette.shadow, rounding and rounding + reach, 2 * reach - 1)
    canvas.outline(box.inset(-1), canvas.palette.edge, rounding and rounding + 1)
    canvas.draw.pop_clip_rect()
