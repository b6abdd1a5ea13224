"""The founders' families, taking over or dying out."""

from collections.abc import Callable

import numpy as np

from evo3d.lab.charts.chart import Chart, Series
from evo3d.lab.charts.run import thinned
from evo3d.lab.charts.ticks import Axis
from evo3d.lab.families import Fortunes

OTHERS_COLOUR = "#a9adb5"


def family_chart(found: Fortunes, steps_per_season: int, paint: Callable[[int], str]) -> Chart:
    """A band for each of `found.founders`, then one for the rest. `paint` colours a founder."""
    rows = thinned(found.steps)
    counts = np.vstack([found.counts[:, rows], found.others[rows]])
    shares = 100 * counts / counts.sum(axis=0).clip(1)
    names = [(f"#{founder}", paint(founder)) for founder in found.founders.tolist()]
    names.append(("Others", OTHERS_COLOUR))
    seasons = found.steps[rows] / steps_per_season
    return Chart(
        title="Families",
        unit="% of the living",
        x_label="Seasons",
        xs=seasons if seasons[-1] else seasons[:0],
        series=tuple(Series(*name, share) for name, share in zip(names, shares, strict=True)),
        x_axis=Axis(0, seasons[-1] or 1),
        y_axis=Axis(0, 100, whole=True),
        name_row=lambda row: f"{seasons[row]:,.2f}",
        newest_first=True,
        when_empty="Each founder begins a family.",
        stacked=True,
    )
