"""Charts drawn for paper, as SVG. Importing this imports matplotlib, which is slow."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.compare_strips import Strips
from evo3d.lab.charts.pairs import Plane, arrows
from evo3d.lab.charts.ticks import Axis, ticks
from evo3d.lab.charts.why import Waterfall

AnyChart = Chart | Plane | Strips | Waterfall

INK, GRID = "#23272f", "#e3e0d9"
_SIZE, _SMALL = (4.6, 2.7), (3.7, 2.3)  # inches
_ARROWS = 8
_MARKERS = "os^Dv<>"  # so that series differ in black and white too
_MOST_RUNS = 200  # faint curves; more would only darken the page
FONT = 8.5


def svg(chart: AnyChart, small: bool = False) -> bytes:
    figure = Figure(_SMALL if small else _SIZE)
    axes = figure.add_axes((0.13, 0.17, 0.84, 0.72))
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=FONT, colors=INK, length=2)
    axes.set_axisbelow(True)
    match chart:
        case Chart():
            _series(chart, axes)
        case Plane():
            _path(chart, axes)
        case Strips():
            _strips(chart, axes)
        case Waterfall():
            _waterfall(chart, axes)
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _series(chart: Chart, axes: Axes) -> None:
    floor = np.zeros(len(chart.xs))
    for index, (series, top) in enumerate(zip(chart.series, chart.heights, strict=True)):
        paint: dict[str, Any] = {"color": series.colour, "label": series.label}
        if chart.bar_width:
            axes.bar(chart.xs, top - floor, 0.9 * chart.bar_width, bottom=floor, **paint)
        elif chart.stacked:
            axes.fill_between(chart.xs, floor, top, edgecolor="white", linewidth=0.4, **paint)
        elif np.nan_to_num(top).any():
            if series.runs is not None:
                runs = series.runs[:_MOST_RUNS].T
                axes.plot(chart.xs, runs, color=series.colour, alpha=0.2, linewidth=0.6)
            paint |= {"marker": _MARKERS[index % len(_MARKERS)], "markevery": len(top) // 9 + 1}
            axes.plot(chart.xs, top, "--" if series.dashed else "-", ms=3.5, **paint)
        floor = top
    if chart.dots:
        axes.scatter(*chart.dots, s=6, color=chart.series[0].colour, alpha=0.3, linewidths=0)
    along_x(axes, chart.x_axis, chart.x_label)
    along_y(axes, chart.y_axis, chart.unit)
    if labels := axes.get_legend_handles_labels()[1]:
        columns = 2 if max(map(len, labels)) > 14 else 5
        axes.set_position((0.13, 0.17, 0.84, 0.79 - 0.065 * -(-len(labels) // columns)))
        axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=columns, frameon=False,
                    fontsize=FONT - 1, borderaxespad=0, columnspacing=1)  # fmt: skip


def _path(plane: Plane, axes: Axes) -> None:
    path, paint = plane.groups[0].trail, plane.groups[0].colour
    axes.plot(*path.T, color=paint, linewidth=1)
    for start, end in arrows(plane, _ARROWS):
        style = {"arrowstyle": "-|>", "color": INK, "linewidth": 0, "shrinkA": 0, "shrinkB": 0}
        axes.annotate("", tuple(end), tuple(start), arrowprops=style)
    for label, row, fill in (("Start", 0, "white"), ("End", -1, INK)):
        axes.plot(*path[row], "o", color=INK, markerfacecolor=fill, label=label, clip_on=False)
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False,
                fontsize=FONT - 1, borderaxespad=0)  # fmt: skip
    along_x(axes, plane.x_axis, plane.x_label)
    along_y(axes, plane.y_axis, plane.y_label)


def along_y(axes: Axes, axis: Axis, label: str) -> None:
    axes.set_yticks(*ticks(axis, 5))
    axes.set_ylim(axis.low, axis.high)
    axes.set_ylabel(label, size=FONT)
    axes.grid(axis="y", color=GRID)


def _strips(chart: Strips, axes: Axes) -> None:
    for row, strip in enumerate(chart.strips):
        beside = row + 0.1 + 0.25 * chart.scatter
        axes.scatter(strip.values, beside, s=9, color=strip.colour, alpha=0.55, linewidths=0)
        axes.plot([strip.low, strip.high], [row - 0.1] * 2, color=strip.colour, linewidth=3)
        axes.plot(strip.centre, row - 0.1, "D", color=INK, markersize=4.5)
    if chart.zero:
        axes.axvline(0, color=INK, linestyle="--", linewidth=0.8)
        side = "right" if chart.x_axis.high < -chart.x_axis.low else "left"
        axes.text(0, -0.65, chart.zero, size=FONT, ha=side, va="bottom")
    _rows(axes, [strip.label.replace(" − ", " −\n") for strip in chart.strips], 0.2)
    along_x(axes, chart.x_axis, chart.x_label)


def _waterfall(chart: Waterfall, axes: Axes) -> None:
    for row, stage in enumerate(chart.stages):
        if stage.events:
            axes.barh(
                row, stage.ends - stage.begins, 0.6, left=stage.begins, color=chart.colour(stage)
            )
        else:
            axes.plot(stage.ends, row, "o", color=INK, markersize=5)
        if row:
            axes.plot([stage.begins] * 2, [row - 1, row], color=INK, linewidth=0.6)
        axes.text(1.17, row, stage.figure, transform=axes.get_yaxis_transform(), size=FONT,
                  ha="right", va="center")  # fmt: skip
    _rows(axes, [stage.label for stage in chart.stages], 0.29, right=0.88)
    along_x(axes, chart.axis, f"Mean {chart.title.lower()}")


def _rows(axes: Axes, labels: list[str], left: float, right: float = 0.97) -> None:
    axes.set_position((left, 0.17, right - left, 0.74))
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(axis="x", color=GRID)


def along_x(axes: Axes, axis: Axis, label: str) -> None:
    axes.set_xticks(*ticks(axis, 6))
    axes.set_xlim(axis.low, axis.high)
    axes.set_xlabel(label, size=FONT)
