"""Draws a Plane: as dots and trails, or as the table of the same numbers."""

import numpy as np
from imgui_bundle import imgui, implot

from evo3d.lab.charts.pairs import Group, Plane, arrows
from evo3d.ui.badges import arrowhead, marker
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_view import READ_BY_KEYS, begin_plot, dot_style, is_pointed_at, plot_style
from evo3d.ui.table import LazyRows, table
from evo3d.ui.theme import BODY, SMALL, colour, faded

_SHAPES = (implot.Marker_.circle, implot.Marker_.diamond, implot.Marker_.right)  # as in the key
_DOT, _DOT_INK = 2.6, 0.55
_FADES, _FAINTEST = 8, 0.25  # a trail is drawn in this many parts
_FAINTEST_PATH = 0.6  # a directed path is the whole run, whose start matters as much as its end
_ARROWS = 7
_REACH = 9  # from the mouse to a dot


def plane_view(canvas: Canvas, bench: Bench, name: str, box: Box, plane: Plane) -> None:
    """A click on a dot selects its animal, and one on a directed path does nothing."""
    if not plane.length:
        canvas.fill(box, canvas.palette.well)
        canvas.text(box, "Nobody is alive.", BODY, canvas.palette.muted, CENTRE)
    elif bench.tables:
        rows = LazyRows(plane.length, plane.row, newest_first=plane.directed)
        table(canvas, name, box, plane.headings, rows, widest=[rows[0], rows[len(rows) - 1]])
    else:
        _plot(canvas, bench, name, box, plane)


def _plot(canvas: Canvas, bench: Bench, name: str, box: Box, plane: Plane) -> None:
    caption, box = box.cut_bottom(SMALL.size - 1)
    canvas.text(caption, plane.x_label, SMALL, canvas.palette.muted, CENTRE)
    canvas.push_font(SMALL)
    if begin_plot(canvas, name, box, plane.x_axis, plane.y_axis):
        for index, group in enumerate(plane.groups):
            _cloud(canvas, group, index)
        for group in plane.groups:
            _trail(canvas, group, plane.directed)
        low, size = implot.get_plot_pos(), implot.get_plot_size()
        area = Box(*(length / canvas.scale for length in (low.x, low.y, size.x, size.y)))
        pointed = is_pointed_at(canvas, area)
        implot.end_plot()
        _marks(canvas, bench, area, plane)
        if pointed:
            _point(canvas, bench, area, plane)
    imgui.pop_font()
    canvas.controls[f"chart:{name}"] = box
    canvas.stop(f"chart:{name}", box, f"{plane.caption} {READ_BY_KEYS}")


def _cloud(canvas: Canvas, group: Group, index: int) -> None:
    if len(group.dots):
        radius = (_DOT + bool(index)) * canvas.scale  # shapes with corners look smaller
        style = dot_style(colour(group.colour, _DOT_INK), radius, _SHAPES[index % len(_SHAPES)])
        implot.plot_scatter("", *np.ascontiguousarray(group.dots.T), **style)


def _trail(canvas: Canvas, group: Group, directed: bool) -> None:
    """An edge sets it off from dots of its own colour. A directed path has no dots."""
    edged = not directed
    weight = canvas.palette.line_weight * canvas.scale
    strokes = [(canvas.palette.text, 2 * weight)] * edged + [(colour(group.colour), weight)]
    ends = np.linspace(0, len(group.trail) - 1, _FADES + 1).astype(int)
    inks = np.linspace(_FAINTEST_PATH if directed else _FAINTEST, 1, _FADES)
    for paint, width in strokes:
        for first, last, ink in zip(ends, ends[1:], inks, strict=False):
            style = plot_style(faded(paint, ink if width == weight else ink**3 / 2), width)
            implot.plot_line("", *np.ascontiguousarray(group.trail[first : last + 1].T), **style)


def _marks(canvas: Canvas, bench: Bench, area: Box, plane: Plane) -> None:
    palette = canvas.palette
    for move in arrows(plane, _ARROWS) if plane.directed else []:
        start, end = (complex(*point) for point in _placed(area, plane, np.array(move)))
        arrowhead(canvas, (start + end) / 2, end - start, palette.text, 9)
    for index, group in enumerate(plane.groups):
        x, y = _placed(area, plane, group.trail[-1])
        if not np.isnan(x):
            marker(canvas, x, y, index, palette.text, 1.65)
            marker(canvas, x, y, index, colour(group.colour), 1.25)
        for x, y in _placed(area, plane, group.dots[group.ids == bench.view.selected]):
            _ring(canvas, x, y, palette.accent)


def _point(canvas: Canvas, bench: Bench, area: Box, plane: Plane) -> None:
    """Name whatever is nearest to the mouse."""
    groups = plane.groups
    points = groups[0].trail if plane.directed else np.concatenate([g.dots for g in groups])
    places = _placed(area, plane, points)
    gaps = np.hypot(*(places - canvas.mouse()).T)
    if gaps[row := int(gaps.argmin())] > _REACH:
        canvas.explain(plane.caption)
        return
    _ring(canvas, places[row, 0], places[row, 1], canvas.palette.text)
    if not plane.directed:
        ids = np.concatenate([group.ids for group in groups])
        if imgui.is_mouse_clicked(0):
            bench.select(int(ids[row]))
        row = int((ids < ids[row]).sum())  # the table is in order of id
    cells = zip(plane.headings, plane.row(row), strict=True)
    canvas.tooltip("\n".join(f"{heading}: {cell}" for heading, cell in cells))


def _placed(area: Box, plane: Plane, points: np.ndarray) -> np.ndarray:
    x, y = plane.x_axis, plane.y_axis
    shares = (points - (x.low, y.low)) / (x.high - x.low, y.high - y.low)
    return shares * (area.width, -area.height) + (area.x, area.bottom)


def _ring(canvas: Canvas, x: float, y: float, paint: int) -> None:
    canvas.draw.add_circle(canvas.point(x, y), 7 * canvas.scale, paint, thickness=2 * canvas.scale)
