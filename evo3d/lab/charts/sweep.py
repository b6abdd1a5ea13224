"""A sweep's charts as plain data: a line for one setting, and heat maps for more."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from evo3d.core.resources import resource
from evo3d.lab.charts.ticks import Axis, covering
from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.quantities import Quantity
from evo3d.lab.sweeps.plan import SweepPlan, Varied
from evo3d.lab.sweeps.result import SweepResult
from evo3d.lab.verdict import Intervals, mean_intervals

_MARGIN = 0.06  # of the span of a line's values, at each end
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
_GAMMA, _MID_GREY = 2.2, 0.18  # black and white have equal contrast against that


@dataclass(frozen=True)
class SweepChart:
    plan: SweepPlan
    quantity: Quantity
    title: str
    cells: np.ndarray  # (up, across): the cell at each place. A line has one row.
    values: np.ndarray  # (all cells, seeds)
    found: Intervals  # of all cells
    axis: Axis  # of the quantity: up a line chart, or along a heat map's colours

    @property
    def across(self) -> Varied:
        return self.plan.varied[0]

    @property
    def up(self) -> Varied | None:
        return self.plan.varied[1] if len(self.plan.varied) > 1 else None

    @property
    def unit(self) -> str:
        what = "mean" if self.up else "mean and 95% interval"
        return f"{what}, after {self.plan.length}"

    @property
    def xs(self) -> np.ndarray:
        """Along a line. Choices are evenly spaced."""
        setting, values = self.across
        return np.array(range(len(values)) if setting.choices else values, float)

    @property
    def x_axis(self) -> Axis:
        low, high = self.xs[[0, -1]].tolist()
        margin = 0.5 if self.across.setting.choices or low == high else _MARGIN * (high - low)
        return Axis(low - margin, high + margin, self.across.setting.whole)

    @property
    def headings(self) -> list[str]:
        settings = (each.setting.label for each in self.plan.varied[:2])
        return [*settings, "Mean", "95% interval", "Runs"]

    def cell_in_row(self, row: int) -> int:
        return int(self.cells.T.flat[row])

    def row(self, row: int) -> list[str]:
        across, up = divmod(row, len(self.cells))
        values = [self.across.shown[across], *([self.up.shown[up]] if self.up else [])]
        return [*values, *figures(self.quantity, self.found, self.cell_in_row(row))]

    def share(self, value: float) -> float:
        return (value - self.axis.low) / (self.axis.high - self.axis.low)


def figures(quantity: Quantity, found: Intervals, cell: int) -> list[str]:
    """A cell's mean, its interval, and the number of runs that they are from."""
    mean, low, high = (quantity.show(part[cell]) for part in (found.mean, found.low, found.high))
    return [mean, low if np.isnan(found.low[cell]) else f"{low} to {high}", str(found.runs[cell])]


def sweep_charts(result: SweepResult, quantity: Quantity) -> Iterator[SweepChart]:
    """One for each combination of the settings after the second, all on one scale."""
    plan, values = result.plan, result.values(quantity.name)
    found = mean_intervals(values)
    is_line = len(plan.varied) == 1
    drawn = np.concatenate([values.ravel(), found.low, found.high]) if is_line else found.mean
    known = drawn[~np.isnan(drawn)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    counts = quantity.trait is None and bool((np.nan_to_num(values) % 1 == 0).all())
    if counts and is_line and not (values < 0).any():
        low = 0  # an interval may reach below it, but a count cannot
    axis = covering(low, high, counts)
    slices = np.arange(plan.cells).reshape(plan.shape[0], 1 if is_line else plan.shape[1], -1).T
    for cells in slices:
        rest = plan.name_cell(cells[0, 0]).split(", ", 2)[2:]
        title = ": ".join([sentence_case(quantity.label), *rest])
        yield SweepChart(plan, quantity, title, cells, values, found, axis)


@cache
def heat_scale() -> list[str]:
    """The habitat's colours for amounts, which rise evenly in lightness."""
    return tomllib.loads(resource("assets", "palettes", "habitat.toml").read_text("utf-8"))["scale"]


def heat(share: float) -> tuple[str, str]:
    """The colour that far along the scale, and an ink that can be read on it."""
    return _heat(round(255 * share))


@cache
def _heat(level: int) -> tuple[str, str]:
    stops = np.array([list(bytes.fromhex(code[1:])) for code in heat_scale()])
    along = np.linspace(0, 255, len(stops))
    rgb = np.array([np.interp(level, along, channel) for channel in stops.T]).round()
    pale = (rgb / 255) ** _GAMMA @ _LUMINANCE > _MID_GREY
    return f"#{rgb.astype(np.uint8).tobytes().hex()}", "#000000" if pale else "#ffffff"
