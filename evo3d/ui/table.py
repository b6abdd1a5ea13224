"""A table of text that scrolls under its headings, and whose rows may be clicked."""

from collections.abc import Callable, Sequence
from typing import Any

from evo3d.ui.box import Box
from evo3d.ui.canvas import LEFT, RIGHT, Canvas
from evo3d.ui.scrolling import SCROLLBAR, scrolled
from evo3d.ui.theme import SMALL, SMALL_STRONG

ROW = 19

Cells = Sequence[str]


class LazyRows(Sequence[list[str]]):
    """Rows that are each worded only when they come into sight."""

    def __init__(self, length: int, row: Callable[[int], list[str]], newest_first: bool) -> None:
        self._length, self._row, self._newest_first = length, row, newest_first

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, line: Any) -> Any:
        return self._row(len(self) - 1 - line if self._newest_first else line)


def column_widths(canvas: Canvas, headings: Cells, rows: Sequence[Cells]) -> list[float]:
    """The least that each column needs."""
    longest = (max(column, key=len) for column in zip(*rows, strict=True))
    return [
        max(canvas.width(heading, SMALL_STRONG), canvas.width(cell, SMALL)) + 4
        for heading, cell in zip(headings, longest, strict=True)
    ]


def table(
    canvas: Canvas,
    name: str,
    box: Box,
    headings: Cells,
    rows: Sequence[Cells],
    tip: str = "",
    worded: int = 1,
    widest: Sequence[Cells] | None = None,
) -> int | None:
    """The first `worded` columns are words. With a `tip`, it returns the row that was clicked.

    `widest` are the rows to size the columns by, where reading every row would be slow.
    """
    palette, picked = canvas.palette, None
    head, body = box.cut_top(ROW)
    canvas.controls[f"table:{name}"] = head if tip else body  # else its rows are the controls
    needs = column_widths(canvas, headings, widest or rows)
    width = box.width - SCROLLBAR - 6
    spare = (width - sum(needs)) / len(needs)

    def write(row: Box, cells: Cells, heading: bool = False) -> None:
        rest = row._replace(x=row.x + 4, width=width)
        style, ink = (SMALL_STRONG, palette.muted) if heading else (SMALL, palette.text)
        for column, (cell, need) in enumerate(zip(cells, needs, strict=True)):
            part, rest = rest.cut_left(need + spare)
            canvas.text(part, cell, style, ink, LEFT if column < worded else RIGHT)

    write(head, headings, heading=True)
    with scrolled(canvas, f"scroll:{name}", body, len(rows) * ROW, rows=True) as whole:
        first = max(0, int((body.y - whole.y) // ROW))
        for index in range(first, min(len(rows), first + int(body.height // ROW) + 2)):
            row = whole._replace(y=whole.y + index * ROW, height=ROW)
            clicked, hovered = canvas.touch(f"{name}:{index}", row, tip) if tip else (False, False)
            if hovered or index % 2 == 0:
                canvas.fill(row, palette.accent_wash if hovered else palette.well, 0)
            write(row, rows[index])
            picked = index if clicked else picked
    return picked
