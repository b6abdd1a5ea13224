"""A chart as plain data: what to plot, and the same numbers as the rows of a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evo3d.lab.charts.ticks import Axis

# On either theme. A kind's own colour comes from its world.
BIRTH_COLOUR = "#3d8fe0"
DEATH_COLOURS = ("#d19a14", "#b04a86", "#a3a8b0", "#8a6420")


@dataclass(frozen=True)
class Series:
    label: str
    colour: str  # as #rrggbb
    values: np.ndarray  # one for each of the chart's `xs`; NaN where there is none
    dashed: bool = False  # it belongs to the baseline
    runs: np.ndarray | None = None  # (runs, xs): what `values` sums up, drawn faintly behind it


@dataclass(frozen=True)
class Chart:
    title: str
    unit: str  # of the series
    x_label: str
    xs: np.ndarray
    series: tuple[Series, ...]
    x_axis: Axis
    y_axis: Axis
    name_row: Callable[[int], str]  # what a row's x is called in the table and in tooltips
    bar_width: float | None = None  # the series are stacked bars; otherwise they are lines
    shaded: bool = False
    newest_first: bool = False  # in the table
    when_empty: str = "Nothing is recorded yet."
    stacked: bool = False  # the series are bands, each on top of the one before
    dots: tuple[np.ndarray, np.ndarray] | None = None  # x and y, behind the one series
    places: int | None = None  # decimals in the table, where the axis would suggest others

    def row(self, index: int) -> list[str]:
        values = (series.values[index] for series in self.series)
        return [self.name_row(index), *map(self._show, values)]

    def _show(self, value: float) -> str:
        places = 3 if not self.y_axis.whole else 1 if value % 1 else 0  # a median may be a half
        return "–" if np.isnan(value) else f"{value:,.{self.places or places}f}"

    @cached_property
    def last_of_run(self) -> int:
        """The last row that has a value which is not the baseline's."""
        own = self.heights[[not series.dashed for series in self.series]]
        return int(np.flatnonzero(~np.isnan(own).all(axis=0)).max(initial=0))

    @cached_property
    def heights(self) -> np.ndarray:
        """(series, xs): how high each series is drawn."""
        values = np.array([series.values for series in self.series], float)
        return values.cumsum(axis=0) if self.bar_width or self.stacked else values
