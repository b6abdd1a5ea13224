"""A part of a card that scrolls, and long lists of which only the rows in sight are drawn."""

from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas

SCROLLBAR = 12  # with the space beside it


@contextmanager
def scrolled(
    canvas: Canvas, name: str, box: Box, height: float, rows: bool = False
) -> Iterator[Box]:
    """Yields where contents of this height now lie; they get the whole box if it is taller.

    Tab passes a list of `rows` at once, and the arrows go through it.
    """
    if height <= box.height:
        yield box
        return
    outer, words, controls = canvas.draw, canvas.words, canvas.controls
    imgui.set_next_window_content_size(canvas.point(0, height))
    imgui.begin_child(name, canvas.place(box), window_flags=imgui.WindowFlags_.no_nav.value)
    stops, canvas.focus.listing = len(canvas.focus.stops), name if rows else None
    canvas.draw, canvas.words, canvas.controls = imgui.get_window_draw_list(), [], {}
    try:
        yield Box(box.x, box.y - imgui.get_scroll_y() / canvas.scale, box.width - SCROLLBAR, height)
    finally:
        canvas.focus.listing = None
        if len(canvas.focus.stops) == stops:  # with only words in it, the arrows scroll it
            canvas.stop(name, box.inset(3))
        imgui.end_child()

        def in_sight(inner: Box) -> bool:
            return box.y - 1 <= inner.y and inner.bottom <= box.bottom + 1

        words += [(text, at) for text, at in canvas.words if in_sight(at) or not at.height]
        controls |= {control: at for control, at in canvas.controls.items() if in_sight(at)}
        canvas.draw, canvas.words, canvas.controls = outer, words, controls


class NewestFirst:
    """A list that grows at the top. Once scrolled, it holds still while rows are added."""

    def __init__(self, name: str, row_height: float) -> None:
        self._name, self._height, self._count = name, row_height, 0

    @contextmanager
    def rows(self, canvas: Canvas, box: Box, count: int) -> Iterator[list[tuple[int, Box]]]:
        """Yields each row in sight, with its index counted from the oldest."""
        added, self._count, height = count - self._count, count, self._height
        with scrolled(canvas, self._name, box, count * height, rows=True) as whole:
            if added > 0 and whole.y < box.y:
                imgui.set_scroll_y(imgui.get_scroll_y() + added * height * canvas.scale)
                whole = whole._replace(y=whole.y - added * height)
            first = int((box.y - whole.y) // height)
            lines = range(first, min(count, first + int(box.height // height) + 2))
            yield [
                (
                    count - 1 - line,
                    Box(box.x, whole.y + line * height, box.width - SCROLLBAR, height),
                )
                for line in lines
            ]
