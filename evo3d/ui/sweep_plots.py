"""A sweep's line chart and heat map. Each returns the cell that the mouse is on."""

from itertools import pairwise

import numpy as np

from evo3d.lab.charts.compare import ARM_COLOURS
from evo3d.lab.charts.sweep import SweepChart, heat, heat_scale
from evo3d.lab.charts.ticks import Axis, ticks
from evo3d.lab.sweeps.plan import Varied
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.chart_view import READ_BY_KEYS
from evo3d.ui.theme import GAP, SMALL, SMALL_STRONG, colour, faded

_TEXT = SMALL.size + 2
_TICK_ROOM = 30  # the least between labels up an axis
_KEY = 12  # the width of the colour scale
_MOST_DOTS = 300
_DOT, _MEAN, _BAR = 1.8, 4, 2.5
_FAINT = 0.35


def line_chart(canvas: Canvas, box: Box, chart: SweepChart) -> int | None:
    palette, found, paint = canvas.palette, chart.found, colour(ARM_COLOURS["experiment"])
    marks, labels = ticks(chart.axis, int(box.height / _TICK_ROOM))
    margin, box = box.cut_top(SMALL.size / 2)[1].cut_left(_widest(canvas, labels), GAP)
    foot, plot = box.cut_bottom(2 * _TEXT, 2)
    xs = plot.x + plot.width * _shares(chart.x_axis, chart.xs)

    def height(values: object) -> np.ndarray:
        return plot.bottom - plot.height * _shares(chart.axis, values)

    def join(x1: float, y1: float, x2: float, y2: float, weight: float) -> None:
        if not np.isnan(y1 + y2):
            canvas.draw.add_line(canvas.point(x1, y1), canvas.point(x2, y2), paint, weight)

    for y, label in zip(height(marks), labels, strict=True):
        canvas.fill(Box(plot.x, y, plot.width, 1), palette.rule, 0)
        canvas.text(margin._replace(y=y, height=0), label, SMALL, palette.muted, RIGHT)
    _name_across(canvas, foot, chart.across, xs)
    cell = int(abs(xs - canvas.mouse()[0]).argmin()) if _touched(canvas, plot) else None
    if cell is not None:
        band = Box(xs[cell] - GAP, plot.y, 2 * GAP, plot.height)
        canvas.fill(band, faded(palette.accent, _FAINT / 2))
    dots = height(chart.values[:, : max(1, _MOST_DOTS // len(xs))])
    for across, seed in np.argwhere(~np.isnan(dots)):
        canvas.disc(xs[across], dots[across, seed], _DOT, faded(palette.muted, _FAINT), 8)
    means, lows, highs = (height(part) for part in (found.mean, found.low, found.high))
    for at, (x, mean, low, high) in enumerate(zip(xs, means, lows, highs, strict=True)):
        join(x, low, x, high, _BAR * canvas.scale)
        for end in (low, high):
            join(x - _MEAN, end, x + _MEAN, end, canvas.scale)
        if at and not chart.across.setting.choices:  # nothing lies between two choices
            join(xs[at - 1], means[at - 1], x, mean, palette.line_weight * canvas.scale)
        if not np.isnan(mean):
            canvas.disc(x, mean, _MEAN, paint)
    return cell


def heat_map(canvas: Canvas, box: Box, chart: SweepChart, up: Varied) -> int | None:
    palette, (rows, columns) = canvas.palette, chart.cells.shape
    caption, box = box.cut_top(_TEXT, 2)
    canvas.text(caption, up.label, SMALL, palette.muted)
    marks, labels = ticks(chart.axis, int(box.height / _TICK_ROOM))
    key, box = box.cut_right(_KEY + 4 + _widest(canvas, labels), 2 * GAP)
    margin, box = box.cut_left(_widest(canvas, up.shown), GAP)
    foot, plot = box.cut_bottom(2 * _TEXT, 2)
    _key(canvas, key._replace(height=plot.height), _shares(chart.axis, marks), labels)
    width, height = plot.width / columns, plot.height / rows
    _name_across(canvas, foot, chart.across, plot.x + width * (np.arange(columns) + 0.5))
    for row, label in list(enumerate(up.shown))[:: int(np.ceil(SMALL.size / height))]:
        line = margin._replace(y=plot.bottom - (row + 0.5) * height, height=0)
        canvas.text(line, label, SMALL, palette.muted, RIGHT)

    def place(row: int, column: int) -> Box:
        return Box(plot.x + column * width, plot.bottom - (row + 1) * height, width - 1, height - 1)

    means = chart.found.mean[chart.cells]
    shown = [chart.quantity.show(mean) for mean in means.flat] if height > SMALL.size else []
    worded = shown and _widest(canvas, shown) + 4 < width
    for (row, column), mean in np.ndenumerate(means):
        empty = np.isnan(mean)
        back, ink = (palette.well, palette.muted) if empty else map(colour, heat(chart.share(mean)))
        canvas.fill(place(row, column), back, 0)
        if worded:
            words = shown[row * columns + column]
            canvas.text(place(row, column), words, SMALL_STRONG, ink, CENTRE)
    if not _touched(canvas, plot):
        return None
    x, y = canvas.mouse()
    row = int(np.clip((plot.bottom - y) // height, 0, rows - 1))
    column = int(np.clip((x - plot.x) // width, 0, columns - 1))
    canvas.outline(place(row, column), palette.card, 0, 4)
    canvas.outline(place(row, column), palette.text, 0, 2)
    return int(chart.cells[row, column])


def _touched(canvas: Canvas, plot: Box) -> bool:
    canvas.stop("chart:sweep", plot, READ_BY_KEYS)
    return canvas.touch("chart:sweep", plot, role=None)[1]


def _key(canvas: Canvas, box: Box, shares: np.ndarray, labels: list[str]) -> None:
    bar, words = box.cut_left(_KEY, 4)
    paints = [colour(code) for code in reversed(heat_scale())]
    height = bar.height / (len(paints) - 1)
    for index, (top, bottom) in enumerate(pairwise(paints)):
        corners = canvas.corners(bar._replace(y=bar.y + index * height, height=height))
        canvas.draw.add_rect_filled_multi_color(*corners, top, top, bottom, bottom)
    for share, label in zip(shares, labels, strict=True):
        line = words._replace(y=bar.bottom - share * bar.height, height=0)
        canvas.text(line, label, SMALL, canvas.palette.muted)


def _name_across(canvas: Canvas, foot: Box, varied: Varied, xs: np.ndarray) -> None:
    """Each value that there is room for, and then the setting."""
    values, caption = foot.cut_top(_TEXT)
    canvas.text(caption, varied.label, SMALL, canvas.palette.muted, CENTRE)
    free = foot.x - GAP
    for x, label in zip(xs.tolist(), varied.shown, strict=True):
        width = canvas.width(label, SMALL)
        if free <= (left := x - width / 2) and left + width <= foot.right + GAP:
            canvas.text(values._replace(x=left, width=width), label, SMALL, canvas.palette.muted)
            canvas.fill(Box(x, values.y - 3, 1, 4), canvas.palette.muted, 0)
            free = left + width + GAP


def _shares(axis: Axis, values: object) -> np.ndarray:
    return ((np.asarray(values, float) - axis.low) / (axis.high - axis.low)).clip(0, 1)


def _widest(canvas: Canvas, labels: list[str]) -> float:
    return max(canvas.width(label, SMALL) for label in labels)
