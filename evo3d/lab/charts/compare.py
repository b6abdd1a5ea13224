"""The charts of runs repeated with other seeds."""

from functools import partial

import numpy as np

from evo3d.lab.charts.chart import Chart, Series
from evo3d.lab.charts.compare_strips import Strip, Strips
from evo3d.lab.charts.ticks import Axis, covering
from evo3d.lab.comparison import Arm, Comparison, Finding
from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.quantities import Quantity

ARM_COLOURS = {"baseline": "#3d8fe0", "experiment": "#e8741a"}
DIFFERENCE_COLOUR = "#b04a86"
_INTERVAL = ("Mean", "95% from", "95% to")
_MARGIN = 0.04  # of the span of the dots, so that none is cut by the edge


def run_curves(comparison: Comparison, quantity: Quantity) -> Chart | None:
    """Every run over time, with each arm's median. None for a total, which has no curve."""
    if quantity.total:
        return None
    seasons = comparison.experiment.curves["step"][0] / comparison.world.steps_per_season
    series = []
    for arm in comparison.arms:
        runs = quantity.read(arm.curves).astype(float)
        median = np.ma.median(np.ma.masked_invalid(runs), axis=0).filled(np.nan)
        dashed = arm is comparison.baseline
        series.append(Series(_name(arm), ARM_COLOURS[arm.name], median, dashed, runs))
    counts = quantity.trait is None
    low, high = _extent(*(each.runs for each in series if each.runs is not None))
    y_axis = covering(0 if counts else low, high, whole=counts)
    if counts:  # runs that died out lie along 0, where the edge would hide them
        y_axis = y_axis._replace(low=-_MARGIN * y_axis.high)
    return Chart(
        title=sentence_case(quantity.label),
        unit="each run, and median",
        x_label="Seasons",
        xs=seasons,
        series=tuple(series),
        x_axis=Axis(0, seasons[-1], whole=seasons[-1] >= 1),
        y_axis=y_axis,
        name_row=lambda row: f"{seasons[row]:,.6g}",
    )


def run_ends(comparison: Comparison, quantity: Quantity) -> Strips:
    strips = []
    for arm in comparison.arms:
        values, spread = quantity.read(arm.finals).astype(float), arm.spread(quantity)
        colour = ARM_COLOURS[arm.name]
        strips.append(Strip(_name(arm), colour, values, spread.median, spread.low, spread.high))
    return Strips(
        title="At the end",
        unit="median and range",
        x_label=f"{sentence_case(quantity.label)} after {comparison.length}",
        seeds=comparison.seeds,
        strips=tuple(strips),
        x_axis=_axis(strips, quantity),
        summary=("Median", "Lowest", "Highest"),
        show=quantity.show,
    )


def paired_difference(comparison: Comparison, quantity: Quantity) -> Strips | None:
    """Experiment minus baseline, seed by seed. None without a baseline."""
    if (finding := comparison.findings.get(quantity.name)) is None:
        return None
    strips = [_interval("Experiment − baseline", DIFFERENCE_COLOUR, finding)]
    return Strips(
        title="Difference",
        unit="mean and 95% interval",
        x_label=f"Difference in {quantity.label}",
        seeds=comparison.seeds,
        strips=tuple(strips),
        x_axis=_axis(strips, quantity, 0),
        summary=_INTERVAL,
        show=partial(quantity.show, sign="+"),
        zero="no difference",
    )


def selection(comparison: Comparison, kind: int) -> Strips | None:
    """Each trait's change beyond the marker's, in one kind. None if there is no such finding."""
    world = comparison.world
    strips, quantity = [], None
    for finding in comparison.selection.values():
        if finding.quantity.kind == kind and (trait := finding.quantity.trait) is not None:
            quantity, label = finding.quantity, sentence_case(world.traits[trait].name)
            strips.append(_interval(label, world.kinds[kind].colour, finding))
    if quantity is None:
        return None
    return Strips(
        title=f"Traits of {world.kinds[kind].plural}",
        unit="mean and 95% interval",
        x_label="Change in the mean, beyond the marker’s change",
        seeds=comparison.seeds,
        strips=tuple(strips),
        x_axis=_axis(strips, quantity, 0),
        summary=_INTERVAL,
        show=partial(quantity.show, sign="+"),
        zero="drift alone",
    )


def _name(arm: Arm) -> str:
    return arm.name.capitalize()


def _interval(label: str, colour: str, finding: Finding) -> Strip:
    found = finding.difference
    return Strip(label, colour, finding.each, found.mean, found.low, found.high)


def _extent(*arrays: np.ndarray) -> tuple[float, float]:
    values = np.concatenate([array.ravel() for array in arrays])
    known = values[~np.isnan(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0, 1)


def _axis(strips: list[Strip], quantity: Quantity, *including: float) -> Axis:
    low, high = _extent(*(np.r_[s.values, s.low, s.high, including] for s in strips))
    margin = (high - low) * _MARGIN if high > low else 1
    return Axis(low - margin, high + margin, whole=quantity.trait is None)
