"""Draws any Chart: as a plot, or as the table of the same numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot

from evo3d.lab.charts.chart import Chart, Series
from evo3d.lab.charts.pairs import Group
from evo3d.lab.charts.ticks import Axis, ticks
from evo3d.ui.badges import marker
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_cues import cue_spots, draw_cues
from evo3d.ui.dashes import as_one_line, dashes
from evo3d.ui.table import LazyRows, table
from evo3d.ui.theme import BODY, GAP, SMALL, STRONG, colour, faded, vector

_PLOT = implot.Flags_.canvas_only.value | implot.Flags_.no_inputs.value
_Y_AXIS = implot.AxisFlags_.no_tick_marks.value | implot.AxisFlags_.no_highlight.value
_X_AXIS = _Y_AXIS | implot.AxisFlags_.no_grid_lines.value
_TICK_GAP = 12  # the least between neighbouring labels
_SHADE = 0.13
_FAINT_DOT = 0.3
_BAND_EDGE = "#26292f"
_BAR_FILL = 0.86  # of a bin's width
_MARKER = 13
READ_BY_KEYS = "Table shows this chart’s numbers."
_BASELINE, _DASH_SAMPLE = "Baseline", 20
_RUNS_INK, _FAINTEST_RUN, _BOLDEST_RUN = 5, 0.03, 0.35  # opacity: shared out, then for each


def chart_view(
    canvas: Canvas, name: str, box: Box, chart: Chart, as_table: bool, key: bool
) -> int | None:
    """With `key`, the series are named beside the title. Returns a band that was clicked."""
    top, body = box.cut_top(18, 4)
    if key and not as_table:
        if key_width(canvas, chart) + canvas.width(chart.title, STRONG) <= top.width:
            top = chart_key(canvas, top, chart)
        else:
            under, body = body.cut_top(SMALL.size, 2)
            chart_key(canvas, under, chart)
    title = canvas.text(top, chart.title, STRONG)
    unit = top.cut_left(title.width, 6)[1]
    if canvas.width(chart.unit, SMALL) <= unit.width:
        canvas.text(unit, chart.unit, SMALL, canvas.palette.muted)
    if len(chart.xs) and not as_table:
        return _plot(canvas, name, body, chart)
    if len(chart.xs):
        _table(canvas, name, body, chart)
    else:
        canvas.fill(body, canvas.palette.well)
        canvas.text(body, chart.when_empty, BODY, canvas.palette.muted, CENTRE)
    return None


def key_width(canvas: Canvas, chart: Chart) -> float:
    solid = [series for series in chart.series if not series.dashed]
    width = series_key_width(canvas, solid)
    if len(solid) < len(chart.series):
        width += canvas.width(_BASELINE, SMALL) + _DASH_SAMPLE + GAP
    return width


def chart_key(canvas: Canvas, box: Box, chart: Chart) -> Box:
    """Name the series at the right of a box, and return the rest of it."""
    if dashed := [series for series in chart.series if series.dashed]:
        words, box = box.cut_right(canvas.width(_BASELINE, SMALL), _DASH_SAMPLE + GAP)
        canvas.text(words, _BASELINE, SMALL)
        paint = canvas.palette.muted if dashed[1:] else colour(dashed[0].colour)
        sample = words._replace(x=words.x - _DASH_SAMPLE, width=_DASH_SAMPLE - 4)
        for dash in sample.middle(canvas.palette.line_weight).columns(2, 4):
            canvas.fill(dash, paint, 0)
    return series_key(canvas, box, [series for series in chart.series if not series.dashed])


def series_key_width(canvas: Canvas, named: Sequence[Series | Group]) -> float:
    return sum(canvas.width(each.label, SMALL) + _MARKER + GAP for each in named)


def series_key(canvas: Canvas, box: Box, named: Sequence[Series | Group]) -> Box:
    for index, each in reversed(list(enumerate(named))):
        words, box = box.cut_right(canvas.width(each.label, SMALL), _MARKER + GAP)
        canvas.text(words, each.label, SMALL)
        marker(canvas, words.x - GAP, words.centre[1], index, colour(each.colour))
    return box


def begin_plot(canvas: Canvas, name: str, box: Box, x: Axis, y: Axis) -> bool:
    """With its axes and their ticks. If it returns True, `implot.end_plot` must follow."""
    if not implot.begin_plot(f"##{name}", canvas.place(box), _PLOT):
        return False
    implot.setup_axes("", "", _X_AXIS, _Y_AXIS)
    across, up = canvas.width(f"{x.high:,.1f}", SMALL) + 2 * _TICK_GAP, SMALL.size + _TICK_GAP
    implot.setup_axes_limits(x.low, x.high, y.low, y.high, imgui.Cond_.always.value)
    implot.setup_axis_ticks(implot.ImAxis_.x1.value, *ticks(x, int(box.width / across)))
    implot.setup_axis_ticks(implot.ImAxis_.y1.value, *ticks(y, int(box.height / up)))
    return True


def is_pointed_at(canvas: Canvas, box: Box) -> bool:
    return imgui.is_mouse_hovering_rect(*canvas.corners(box)) and imgui.is_window_hovered()


def _plot(canvas: Canvas, name: str, box: Box, chart: Chart) -> int | None:
    caption, box = box.cut_bottom(SMALL.size - 1)
    canvas.text(caption, chart.x_label, SMALL, canvas.palette.muted, CENTRE)
    canvas.push_font(SMALL)
    spots, band = [], None
    if begin_plot(canvas, name, box, chart.x_axis, chart.y_axis):
        if chart.dots:
            _dots(canvas, chart, *chart.dots)
        if chart.stacked:
            _bands(canvas, chart)
        else:
            _marks(chart, canvas.scale, canvas.palette.line_weight * canvas.scale)
        row = _row_under_mouse(canvas, box, chart)
        # The run ends before the chart does if its baseline went further.
        at = chart.last_of_run if row is None else row
        if chart.stacked:
            band = _clicked_band(chart, row)
        spots = cue_spots(canvas, chart, at)
        implot.end_plot()
    imgui.pop_font()
    draw_cues(canvas, chart, spots)
    canvas.controls[f"chart:{name}"] = box
    canvas.stop(f"chart:{name}", box, READ_BY_KEYS)
    return band


def _bands(canvas: Canvas, chart: Chart) -> None:
    """A line along each keeps neighbours of one colour apart."""
    floors = [np.zeros(len(chart.xs)), *chart.heights]
    for series, floor, top in zip(chart.series, floors, chart.heights, strict=False):
        implot.plot_shaded(series.label, chart.xs, floor, top, **plot_style(colour(series.colour)))
    edge = plot_style(colour(_BAND_EDGE, 0.35), canvas.scale)
    tops = np.where(np.diff(chart.heights, axis=0, prepend=0) > 0, chart.heights, np.nan)
    implot.plot_line("", *as_one_line(chart.xs, tops), **edge)


def _clicked_band(chart: Chart, row: int | None) -> int | None:
    if row is None or not imgui.is_mouse_clicked(0):
        return None
    at = implot.pixels_to_plot(imgui.get_mouse_pos())
    if at.y < 0 or not chart.xs[0] <= at.x <= chart.xs[-1]:
        return None
    tops = [np.interp(at.x, chart.xs, heights) for heights in chart.heights]
    return int(np.searchsorted(tops, at.y))


def _dots(canvas: Canvas, chart: Chart, xs: np.ndarray, ys: np.ndarray) -> None:
    """Faint and grey, with a bold dot on each value of the series."""
    faint, own = faded(canvas.palette.muted, _FAINT_DOT), colour(chart.series[0].colour)
    implot.plot_scatter("", xs, ys, **dot_style(faint, 2 * canvas.scale))
    implot.plot_scatter("", chart.xs, chart.heights[0], **dot_style(own, 4 * canvas.scale))


def dot_style(
    packed: int, radius: float, form: implot.Marker_ = implot.Marker_.circle
) -> dict[str, Any]:
    paint, clear, shape = vector(packed), vector(0), form.value
    if hasattr(implot, "Spec"):
        spec = implot.Spec(
            marker=shape, marker_size=radius, marker_fill_color=paint, marker_line_color=clear
        )
        return {"spec": spec}
    implot.set_next_marker_style(shape, radius, paint, 0, clear)  # type: ignore[attr-defined]
    return {}


def _marks(chart: Chart, scale: float, weight: float) -> None:
    for series in chart.series:
        if series.runs is not None:
            alpha = np.clip(_RUNS_INK / len(series.runs), _FAINTEST_RUN, _BOLDEST_RUN)
            style = plot_style(faded(colour(series.colour), alpha), scale)
            implot.plot_line("", *as_one_line(chart.xs, series.runs), **style)
    # Stacked bars are drawn from the tallest, each over the foot of the one before.
    for series, heights in zip(chart.series[::-1], chart.heights[::-1], strict=True):
        paint = colour(series.colour)
        if chart.bar_width:
            width = chart.bar_width * _BAR_FILL
            implot.plot_bars(series.label, chart.xs, heights, width, **plot_style(paint))
            continue
        if series.dashed:
            _dashed(chart, series, scale, weight)
            continue
        if chart.shaded:
            run = slice(chart.last_of_run + 1)
            style = plot_style(faded(paint, _SHADE))
            implot.plot_shaded(series.label, chart.xs[run], heights[run], **style)
        implot.plot_line(series.label, chart.xs, heights, **plot_style(paint, weight))


def _dashed(chart: Chart, series: Series, scale: float, weight: float) -> None:
    size, x, y = implot.get_plot_size(), chart.x_axis, chart.y_axis
    across, up = size.x / scale / (x.high - x.low), size.y / scale / (y.high - y.low)
    line = dashes(chart.xs, series.values, max(across, 1e-9), up)
    implot.plot_line(series.label, *line, **plot_style(colour(series.colour), weight))


def plot_style(packed: int, weight: float = 0) -> dict[str, Any]:
    """Arguments that style the next item. The ImPlot in imgui-bundle 1.92.5 has no Spec."""
    paint = vector(packed)
    if hasattr(implot, "Spec"):
        spec = implot.Spec(line_color=paint, line_weight=weight, fill_color=paint)
        return {"spec": spec}
    implot.set_next_line_style(paint, weight)  # type: ignore[attr-defined]
    implot.set_next_fill_style(paint)  # type: ignore[attr-defined]
    return {}


def _row_under_mouse(canvas: Canvas, box: Box, chart: Chart) -> int | None:
    """The row nearest to the mouse, with its numbers shown beside it."""
    if not is_pointed_at(canvas, box):
        return None
    row = int(np.abs(chart.xs - implot.pixels_to_plot(imgui.get_mouse_pos()).x).argmin())
    labels = [chart.x_label, *(series.label for series in chart.series)]
    canvas.tooltip("\n".join(f"{a}: {b}" for a, b in zip(labels, chart.row(row), strict=True)))
    return row


def _table(canvas: Canvas, name: str, box: Box, chart: Chart) -> None:
    rows = LazyRows(len(chart.xs), chart.row, chart.newest_first)
    labels = [chart.x_label, *(series.label for series in chart.series)]
    table(canvas, name, box, labels, rows, widest=[rows[0], rows[len(rows) - 1]])
