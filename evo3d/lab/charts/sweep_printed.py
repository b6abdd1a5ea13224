"""A sweep's charts drawn for paper, as SVG. Importing this imports matplotlib, which is slow."""

import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from evo3d.lab.charts.compare import ARM_COLOURS
from evo3d.lab.charts.printed import FONT, GRID, INK, along_x, along_y
from evo3d.lab.charts.sweep import SweepChart, heat, heat_scale
from evo3d.lab.charts.ticks import ticks
from evo3d.lab.sweeps.plan import Varied

_SIZE = (4.6, 3.1)  # inches
_MOST_DOTS = 2000  # more would only darken the page
_LETTERS_ACROSS, _MOST_UP, _MOST_TURNED = 42, 14, 36  # labels that fit along an axis


def sweep_svg(chart: SweepChart) -> bytes:
    figure = Figure(_SIZE, layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=FONT, colors=INK, length=2)
    axes.set_axisbelow(True)
    if chart.up:
        _heat_map(chart, chart.up, figure, axes)
    else:
        _line(chart, axes)
    file = io.BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _line(chart: SweepChart, axes: Axes) -> None:
    xs, found, paint = chart.xs, chart.found, ARM_COLOURS["experiment"]
    runs = chart.values[:, : max(1, _MOST_DOTS // len(xs))]
    axes.scatter(xs.repeat(runs.shape[1]), runs, s=6, color=INK, alpha=0.25, linewidths=0)
    axes.vlines(xs, found.low, found.high, color=paint, linewidth=2)
    if chart.across.setting.choices:  # nothing lies between two choices
        axes.plot(xs, found.mean, "o", color=paint, ms=4.5, clip_on=False)
        _name_across(chart.across, axes)
        axes.set_xlim(*chart.x_axis[:2])
    else:
        axes.fill_between(xs, found.low, found.high, color=paint, alpha=0.15, linewidth=0)
        axes.plot(xs, found.mean, "o-", color=paint, ms=4.5, clip_on=False)
        along_x(axes, chart.x_axis, chart.across.label)
    along_y(axes, chart.axis, chart.title)


def _heat_map(chart: SweepChart, up: Varied, figure: Figure, axes: Axes) -> None:
    means, (low, high, _) = chart.found.mean[chart.cells], chart.axis
    colours = LinearSegmentedColormap.from_list("amounts", heat_scale()).with_extremes(bad=GRID)
    style: dict[str, Any] = {"origin": "lower", "aspect": "auto", "interpolation": "none"}
    image = axes.imshow(means, colours, vmin=low, vmax=high, **style)
    key = figure.colorbar(image)
    key.set_ticks(ticks(chart.axis, 5)[0], labels=ticks(chart.axis, 5)[1], size=FONT)
    _name_across(chart.across, axes)
    stride = -(-len(up.values) // _MOST_UP)
    axes.set_yticks(range(len(up.values))[::stride], up.shown[::stride])
    axes.set_ylabel(up.label, size=FONT)
    widest = max(len(chart.quantity.show(mean)) for mean in (np.nanmax(means, initial=0), 0.5))
    if stride == 1 and (widest + 1) * means.shape[1] <= _LETTERS_ACROSS:
        for (y, x), mean in np.ndenumerate(means):
            ink = INK if np.isnan(mean) else heat(chart.share(mean))[1]
            words = chart.quantity.show(mean)
            axes.text(x, y, words, size=FONT - 1, color=ink, ha="center", va="center")


def _name_across(varied: Varied, axes: Axes) -> None:
    shown = varied.shown
    turned = (max(map(len, shown)) + 1) * len(shown) > _LETTERS_ACROSS
    stride = -(-len(shown) // _MOST_TURNED)
    style: dict[str, Any] = {"rotation": 90, "size": FONT - 2} if turned else {}
    axes.set_xticks(range(len(shown))[::stride], shown[::stride], parse_math=False, **style)
    axes.set_xlabel(varied.label, size=FONT)
