"""The inspector's kinds of row: a fact, a link to an animal, and a bar."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import button, fact, meter
from evo3d.ui.theme import BODY, GAP, SMALL, SMALL_STRONG, STRONG

ROW = 20
BAR_LABEL = 54  # the least

_BAR_VALUE, _BAR = 32, 6


def told(canvas: Canvas, stack: Stack, name: str, label: str, value: str, tip: str) -> None:
    row = stack.row(ROW)
    canvas.touch(name, row, tip)
    fact(canvas, row, label, value)


def linked(
    canvas: Canvas, bench: Bench, stack: Stack, name: str, label: str, other: int, noun: str = ""
) -> None:
    text = f"{noun} #{other}  {icons.ICON_FA_ANGLE_RIGHT}".lstrip()
    link, words = stack.row(ROW).cut_right(canvas.width(text, STRONG) + GAP)
    if noun and canvas.width(label) > words.width:
        stack.skip(-ROW)
        linked(canvas, bench, stack, name, label, other)
        return
    canvas.text(words, label, BODY, canvas.palette.muted)
    if button(canvas, name, link._replace(x=link.x + GAP / 2), text, f"Inspect #{other}", "link"):
        bench.select(other)


def bar(
    canvas: Canvas,
    row: Box,
    label: str,
    value: str,
    share: float,
    paint: int,
    label_width: float = BAR_LABEL,
) -> Box:
    """A row that is lower than usual has smaller type. Returns the bar's track."""
    plain, strong = (BODY, STRONG) if row.height >= ROW else (SMALL, SMALL_STRONG)
    words, rest = row.cut_left(label_width, 4)
    least = _BAR_VALUE * strong.size / STRONG.size
    figure, track = rest.cut_right(max(least, canvas.width(value, strong)), 6)
    canvas.text(words, label, plain, canvas.palette.muted)
    canvas.text(figure, value, strong, align=RIGHT)
    meter(canvas, track.middle(_BAR), share, paint)
    return track
