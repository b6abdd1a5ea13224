"""What tells a chart's series apart without colour: a shape on lines and bars, a name on bands."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from imgui_bundle import implot

from evo3d.lab.charts.chart import Chart
from evo3d.ui.badges import marker
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.theme import SMALL, colour

_ALONG = np.array([0.33, 0.66])  # where else a line has its shape, since ends may coincide
_STAGGER = 0.05
_LEAST_BAR = 9  # high; a lower piece has no room for a shape
_SMALL_SHAPE = 0.6


class Spot(NamedTuple):
    series: int
    x: float
    y: float


def cue_spots(canvas: Canvas, chart: Chart, row: int) -> list[Spot]:
    """Call it inside the plot. Each of the run's lines has a shape at `row`."""
    xs, heights, spots = chart.xs, chart.heights, []
    several = sum(bool(np.nan_to_num(series.values).any()) for series in chart.series) > 1
    origin, unit = implot.plot_to_pixels(0, 0), implot.plot_to_pixels(1, 1)
    across, up = (unit.x - origin.x) / canvas.scale, (origin.y - unit.y) / canvas.scale
    for index, series in enumerate(chart.series):
        levels = heights[index]
        rows: Iterable[int]
        if chart.bar_width or chart.stacked:
            levels = levels - series.values / 2
        if chart.bar_width:
            rows = np.flatnonzero(series.values * up >= _LEAST_BAR) if several else []
        elif chart.stacked:
            rows = _room_for_name(canvas, chart, index, across, up)
        elif len(known := np.flatnonzero(~np.isnan(levels))):
            along = (
                (_ALONG + _STAGGER * index) % 1 if several and levels[known].any() else _ALONG[:0]
            )
            rows = [*known[(along * len(known)).astype(int)], known[-1] if series.dashed else row]
        else:
            continue
        for at in rows:
            if not np.isnan(levels[at]):
                point = implot.plot_to_pixels(xs[at], levels[at])
                spots.append(Spot(index, point.x / canvas.scale, point.y / canvas.scale))
    return spots


def draw_cues(canvas: Canvas, chart: Chart, spots: list[Spot]) -> None:
    card = canvas.palette.card
    solid = [series.colour for series in chart.series if not series.dashed]
    for index, x, y in spots:
        series = chart.series[index]
        if chart.stacked:
            width = canvas.width(series.label, SMALL) + 6
            tag = Box(x - width / 2, y - SMALL.size / 2, width, SMALL.size)
            canvas.fill(tag, card, 4)
            canvas.text(tag, series.label, SMALL, align=CENTRE)
        elif chart.bar_width:
            marker(canvas, x, y, index, card, _SMALL_SHAPE)
        else:
            # A baseline has the shape of the run's series that it goes with.
            twin = series.dashed and series.colour in solid
            shape = solid.index(series.colour) if twin else index
            marker(canvas, x, y, shape, colour(series.colour))
            if series.dashed:
                marker(canvas, x, y, shape, card, _SMALL_SHAPE)


def _room_for_name(canvas: Canvas, chart: Chart, index: int, across: float, up: float) -> list[int]:
    """The row where a band is thickest, away from the chart's ends; none if it is too thin."""
    series, xs = chart.series[index], chart.xs
    reach = (canvas.width(series.label, SMALL) / 2 + 6) / max(across, 1e-9)
    inside = (xs >= xs[0] + reach) & (xs <= xs[-1] - reach)
    thickness = np.where(inside, series.values, 0) * up
    return [int(thickness.argmax())] if thickness.max() > 1.5 * SMALL.size else []
