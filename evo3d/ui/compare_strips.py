"""Draws rows of dots, one for each seed, or the table of the same numbers."""

from functools import lru_cache

import numpy as np
from imgui_bundle import imgui

from evo3d.lab.charts.compare_strips import Strip, Strips
from evo3d.lab.charts.ticks import ticks
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, LEFT, Canvas
from evo3d.ui.table import table
from evo3d.ui.theme import GAP, SMALL, SMALL_STRONG, STRONG, colour, faded

_DOT, _SMALL_DOT, _CROWD = 3.5, 2.2, 60  # radii, and the number of dots that makes them small
_DOT_SIDES = 8
_REACH = 7  # from the mouse to a dot
_TALLEST_BAND = 44
_TICK_GAP = 26


def strips_view(
    canvas: Canvas, name: str, box: Box, chart: Strips, as_table: bool, tip: str = ""
) -> tuple[int, int] | None:
    """Returns the strip and the seed of a dot that was clicked."""
    palette = canvas.palette
    top, box = box.cut_top(18, 4)
    unit = top.cut_left(canvas.text(top, chart.title, STRONG).width, 6)[1]
    if canvas.width(chart.unit, SMALL) <= unit.width:
        canvas.text(unit, chart.unit, SMALL, palette.muted)
    if as_table:
        table(canvas, name, box, chart.headings, chart.table)
        return None
    caption, box = box.cut_bottom(SMALL.size - 1, 3)
    canvas.text(caption, chart.x_label, SMALL, palette.muted, CENTRE)
    labels, plot = box.cut_bottom(SMALL.size, 3)
    clicked, hovered = canvas.touch(f"chart:{name}", plot)
    plot = _axis(canvas, plot, labels, chart)
    found = None
    for index, strip in enumerate(chart.strips):
        height = plot.height / len(chart.strips)
        lane = plot._replace(y=plot.y + index * height, height=height)
        seed = _strip(canvas, lane, chart, strip, hovered)
        found = found if seed is None else (index, seed)
    if found:
        strip, seed = chart.strips[found[0]], found[1]
        value = chart.show(strip.values[seed])
        canvas.tooltip(f"{strip.label}, seed {chart.seeds[seed]}: {value}\n{tip}".strip())
    return found if clicked else None


def _x(plot: Box, chart: Strips, value: float | np.ndarray) -> np.ndarray:
    low, high, _ = chart.x_axis
    return np.asarray(plot.x + plot.width * (value - low) / (high - low))


def _axis(canvas: Canvas, plot: Box, labels: Box, chart: Strips) -> Box:
    """Grid lines, their numbers and the line at zero. Returns the room left for the strips."""
    palette = canvas.palette

    def place(row: Box, x: float, width: float) -> Box:
        return row._replace(x=min(max(x - width / 2, plot.x), plot.right - width), width=width)

    widest = canvas.width(chart.show(round(chart.x_axis.high, 3)), SMALL) + _TICK_GAP
    sign, plot = plot.cut_top(SMALL.size if chart.zero else 0, 2)
    for value, label in zip(*ticks(chart.x_axis, int(plot.width / widest)), strict=True):
        x = round(float(_x(plot, chart, value)))
        canvas.fill(Box(x, plot.y, 1, plot.height), palette.rule, 0)
        canvas.text(place(labels, x, canvas.width(label, SMALL)), label, SMALL, palette.muted)
    if chart.zero:
        x = round(float(_x(plot, chart, 0)))
        canvas.fill(Box(x - 0.5, plot.y, 2, plot.height), palette.muted, 0)
        where = place(sign, x, canvas.width(chart.zero, SMALL))
        canvas.text(where, chart.zero, SMALL, palette.muted)
    return plot


def _strip(canvas: Canvas, lane: Box, chart: Strips, strip: Strip, hovered: bool) -> int | None:
    """Returns the seed whose dot is under the mouse."""
    palette, paint = canvas.palette, colour(strip.colour)
    label, band = lane.middle(min(lane.height - 4, SMALL.size + _TALLEST_BAND)).cut_top(SMALL.size)
    known = not np.isnan(strip.centre)
    words = f"{strip.label}: {chart.show(strip.centre) if known else 'no survivors'}"
    behind = label.cut_left(min(label.width, canvas.width(words, SMALL_STRONG) + 4))[0]
    canvas.fill(behind, faded(palette.card, 0.85), 0)
    canvas.text(label, words, SMALL_STRONG, align=LEFT)
    xs, ys = _x(lane, chart, strip.values), band.y + 3 + (band.height - 6) * chart.scatter
    radius = (_DOT if len(xs) <= _CROWD else _SMALL_DOT) * canvas.scale
    disc, wash = canvas.draw.add_circle_filled, faded(paint, 0.75)
    for point in _points((np.column_stack([xs, ys]) * canvas.scale).tobytes()):
        disc(point, radius, wash, _DOT_SIDES)
    middle = band.centre[1]
    if not np.isnan(strip.low):
        low, high = _x(lane, chart, np.array([strip.low, strip.high])).tolist()
        canvas.fill(Box(low, middle - 1, high - low, 2), palette.text, 0)
        for end in (low, high):
            canvas.fill(Box(end - 1, middle - 5, 2, 10), palette.text, 0)
    if known:
        centre = float(_x(lane, chart, strip.centre))
        canvas.disc(centre, middle, 6.5, palette.card, 4)
        canvas.disc(centre, middle, 5, palette.text, 4)
    if not (hovered and known):
        return None
    x, y = canvas.mouse()
    distances = np.hypot(xs - x, ys - y)
    nearest = int(np.nanargmin(distances))
    if distances[nearest] > _REACH:
        return None
    canvas.disc(xs[nearest], ys[nearest], GAP - 2, paint)
    return nearest


@lru_cache(maxsize=16)
def _points(packed: bytes) -> list[imgui.ImVec2]:
    """The same dots are drawn in frame after frame."""
    points = np.frombuffer(packed).reshape(-1, 2)
    return [imgui.ImVec2(x, y) for x, y in points[~np.isnan(points[:, 0])].tolist()]
