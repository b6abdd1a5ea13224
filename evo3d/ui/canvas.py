"""Shapes, text and touch. Callers work at 100% scale; only this file multiplies by the scale."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from imgui_bundle import imgui

from evo3d.render.view import Rect
from evo3d.ui import theme
from evo3d.ui.box import Box, Stack
from evo3d.ui.focus import Focus, Role, Stop
from evo3d.ui.theme import BODY, ROUNDING, Palette, Type

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

_LEADING = 2  # between wrapped lines
_TIP_WIDTH = 270
_FOCUS_TIP_SECONDS = 0.9
_FOCUS_ROOM = 12  # kept in sight around the focus, so that a list draws its next row
_KEY_SCROLL = 40
_TIP_DELAY = imgui.HoveredFlags_.for_tooltip.value


class Canvas:
    """Text goes through the draw list, which gives `%` and `##` no meaning."""

    draw: imgui.ImDrawList  # of the window being drawn

    def __init__(self, software: bool) -> None:
        self.software = software  # large rounded shapes are slow there
        self.palette, self.scale = theme.LIGHT, 0.0
        self.controls: dict[str, Box] = {}  # where each was drawn in this frame
        self.words: list[tuple[str, Box]] = []  # likewise, each piece of text
        self.heights: dict[str, float] = {}  # of each card's contents, when last drawn
        self.drafts: dict[str, str] = {}  # what is being typed in each field
        self.focus = Focus()
        self.habitat = Box(0, 0, 0, 0)  # what the panels leave free
        self.overfull: set[str] = set()  # boxes whose last edit was too long to take
        self._faces = theme.load_fonts()
        # Nearly every frame asks for the same positions and strings as the one before.
        self.point = lru_cache(maxsize=4096)(self._point)
        self.corners = lru_cache(maxsize=2048)(self._corners)
        self.width = lru_cache(maxsize=2048)(self._width)
        self._lines = lru_cache(maxsize=128)(self._wrap)
        self._placed = lru_cache(maxsize=2048)(self._place)

    def begin(self, palette: Palette, scale: float) -> None:
        self.controls, self.words = {}, []
        if palette is not self.palette or scale != self.scale:
            self.palette, self.scale = palette, scale
            theme.apply(palette, scale)
            for remembered in (self.point, self.corners, self.width, self._lines, self._placed):
                remembered.cache_clear()

    def rect(self, box: Box) -> Rect:
        """The same rectangle in the window's points."""
        return Rect(*(length * self.scale for length in box))

    def mouse(self) -> tuple[float, float]:
        position = imgui.get_mouse_pos()
        return position.x / self.scale, position.y / self.scale

    def fill(self, box: Box, colour: int, rounding: float = ROUNDING) -> None:
        low, high = self.corners(box)
        self.draw.add_rect_filled(low, high, colour, rounding * self.scale)

    def outline(
        self, box: Box, colour: int, rounding: float = ROUNDING, thickness: float = 1
    ) -> None:
        low, high = self.corners(box)
        self.draw.add_rect(
            low, high, colour, rounding * self.scale, thickness=thickness * self.scale
        )

    def disc(self, x: float, y: float, radius: float, colour: int, sides: int = 0) -> None:
        self.draw.add_circle_filled(self.point(x, y), radius * self.scale, colour, sides)

    def polygon(self, points: Sequence[imgui.ImVec2], colour: int) -> None:
        """A convex polygon, clockwise, from `point`s."""
        self.draw.add_convex_poly_filled(list(points), colour)

    def gradient(self, box: Box, colours: Sequence[int]) -> None:
        """Evenly spaced colours, from left to right."""
        steps = box.columns(len(colours) - 1)
        for step, left, right in zip(steps, colours, colours[1:], strict=False):
            self.draw.add_rect_filled_multi_color(*self.corners(step), left, right, right, left)

    def text(
        self, box: Box, text: str, style: Type = BODY, colour: int = 0, align: float = LEFT
    ) -> Box:
        """One line, cut short with an ellipsis if it must be. Returns the space that it took."""
        shown, taken, corner = self._placed(box, text, style, align)
        face, size = self._faces[style.strong], style.size * self.scale
        self.draw.add_text(face, size, corner, colour or self.palette.text, shown)
        self.words.append((shown, taken))
        return taken

    def wrapped(self, box: Box, text: str, style: Type = BODY, colour: int = 0) -> None:
        face, size = self._faces[style.strong], style.size * self.scale
        for number, line in enumerate(self._lines(text, style, box.width)):
            row = Box(box.x, box.y + number * (style.size + _LEADING), box.width, style.size)
            self.draw.add_text(face, size, self.corners(row)[0], colour or self.palette.text, line)
        self.words.append((text, box))

    def height(self, text: str, style: Type, width: float) -> float:
        """How tall text is when wrapped to a width."""
        return self.line_count(text, style, width) * (style.size + _LEADING) - _LEADING

    def line_count(self, text: str, style: Type, width: float) -> int:
        return len(self._lines(text, style, width))

    def paragraph(
        self, stack: Stack, text: str, style: Type = BODY, colour: int = 0, gap: float = 0
    ) -> None:
        self.wrapped(stack.row(self.height(text, style, stack.width), gap), text, style, colour)

    def push_font(self, style: Type) -> None:
        imgui.push_font(self._faces[style.strong], style.size * self.scale)

    def place(self, box: Box) -> imgui.ImVec2:
        """Put ImGui's cursor at a box, and return the box's size for the item to come."""
        low, high = self.corners(box)
        imgui.set_cursor_screen_pos(low)
        return imgui.ImVec2(max(high.x - low.x, 1), max(high.y - low.y, 1))

    def touch(
        self, name: str, box: Box, tip: str = "", role: Role | None = "button"
    ) -> tuple[bool, bool]:
        """Make a box a control. Returns whether it was clicked, and whether it is hovered.

        Enter or Space on it counts as a click. With no `role`, the keyboard passes it by.
        """
        clicked = imgui.invisible_button(name, self.place(box))
        self.controls[name] = box
        hovered = imgui.is_item_hovered()
        if hovered and tip:
            self.explain(tip)
        if role and self.stop(name, box, tip, role):
            clicked |= self.focus.acted
        return clicked, hovered

    def stop(self, name: str, box: Box, tip: str = "", role: Role = "button") -> bool:
        """Let the keyboard stop at a box. Returns whether it is there now."""
        focus = self.focus
        focus.stops.append(Stop(name, box, role, focus.layer, self.draw, focus.listing))
        if not focus.holds(name):
            return False
        if focus.arrived:
            around = imgui.internal.ImRect(*self.corners(box.inset(0, -_FOCUS_ROOM)))
            imgui.internal.scroll_to_rect(imgui.internal.get_current_window(), around)
        if focus.scroll:
            imgui.set_scroll_y(imgui.get_scroll_y() + focus.scroll * _KEY_SCROLL * self.scale)
        self._ring(box)
        if tip and role != "text" and imgui.get_time() - focus.since > _FOCUS_TIP_SECONDS:
            self.tooltip(tip, box)
        return True

    def takes_keyboard(self, name: str, box: Box) -> bool:
        """For a box to type in: whether the keyboard has just come to it."""
        return self.stop(name, box, role="text") and (self.focus.arrived or self.focus.acted)

    def explain(self, tip: str) -> None:
        """Show a tooltip once the mouse has rested on the last item."""
        if imgui.is_item_hovered(_TIP_DELAY) and not imgui.is_item_active():
            self.tooltip(tip)

    def tooltip(self, tip: str, beside: Box | None = None) -> None:
        """At the mouse, or else `beside` a box, on the side that has more room."""
        if beside:
            size, (x, y) = imgui.get_io().display_size, beside.centre
            right, low = x * self.scale > size.x / 2, y * self.scale > size.y / 2
            edge = beside.inset(0, -ROUNDING)
            corner = self.point(edge.right if right else edge.x, edge.y if low else edge.bottom)
            imgui.set_next_window_pos(corner, imgui.Cond_.always.value, imgui.ImVec2(right, low))
        imgui.push_style_var(imgui.StyleVar_.window_padding, self.point(10, 7))
        imgui.push_style_var(imgui.StyleVar_.window_rounding, ROUNDING * self.scale)
        imgui.push_style_color(imgui.Col_.popup_bg, self.palette.tip)
        imgui.push_style_color(imgui.Col_.text, self.palette.tip_text)
        if imgui.begin_tooltip():
            self.push_font(BODY)
            imgui.push_text_wrap_pos(_TIP_WIDTH * self.scale)
            imgui.text_unformatted(tip)
            imgui.pop_text_wrap_pos()
            imgui.pop_font()
            self.words.append((tip, Box(*self.mouse(), 0, 0)))
            imgui.end_tooltip()
        imgui.pop_style_color(2)
        imgui.pop_style_var(2)

    def _ring(self, box: Box) -> None:
        """Over everything, since a control paints itself after it has signed in."""
        own, self.draw = self.draw, imgui.get_foreground_draw_list()
        self.draw.push_clip_rect(own.get_clip_rect_min(), own.get_clip_rect_max())
        self.outline(box, self.palette.card, thickness=2)
        self.outline(box.inset(-1.5), self.palette.text, ROUNDING + 1.5, 2)
        self.draw.pop_clip_rect()
        self.draw = own

    def _point(self, x: float, y: float) -> imgui.ImVec2:
        return imgui.ImVec2(x * self.scale, y * self.scale)

    def _corners(self, box: Box) -> tuple[imgui.ImVec2, imgui.ImVec2]:
        """On whole points, so that edges are crisp."""
        x, y, width, height = (length * self.scale for length in box)
        return imgui.ImVec2(round(x), round(y)), imgui.ImVec2(round(x + width), round(y + height))

    def _width(self, text: str, style: Type = BODY) -> float:
        self.push_font(style)
        size = imgui.calc_text_size(text)
        imgui.pop_font()
        return size.x / self.scale

    def _wrap(self, text: str, style: Type, width: float) -> list[str]:
        """ImGui can wrap text, but only with no space between the lines."""
        lines = [""]
        for word in text.split():
            joined = f"{lines[-1]} {word}".lstrip()
            if lines[-1] and self._width(joined, style) > width:
                lines.append(word)
            else:
                lines[-1] = joined
            while len(last := lines[-1]) > 1 and self._width(last, style) > width:
                kept = max(1, len(self._fitting(last, style, width)))
                lines[-1:] = last[:kept], last[kept:]
        return lines

    def _fitting(self, text: str, style: Type, width: float) -> str:
        """The longest start of `text` that is no wider than `width`."""
        lengths = range(1, len(text) + 1)
        return text[: bisect_right(lengths, width, key=lambda n: self._width(text[:n], style))]

    def _place(
        self, box: Box, text: str, style: Type, align: float
    ) -> tuple[str, Box, imgui.ImVec2]:
        shown = text
        if self.width(text, style) > box.width + 0.5:
            shown = self._fitting(text, style, box.width - self.width("…", style)).rstrip() + "…"
        width = self.width(shown, style)
        band = box.middle(style.size)
        taken = Box(box.x + (box.width - width) * align, band.y, width, band.height)
        return shown, taken, self.corners(taken)[0]
