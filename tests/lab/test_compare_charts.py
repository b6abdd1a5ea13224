import numpy as np
import pytest

import evo3d
from evo3d.lab.baseline import Baseline
from evo3d.lab.charts import compare
from evo3d.lab.charts.compare_overlay import overlaid
from evo3d.lab.charts.run import population
from evo3d.lab.quantities import find_quantity


def after(experiment, steps):
    run = evo3d.start("meadow", experiment=experiment)
    run.step(steps)
    return run


@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (437, 1203), (1203, 437), (9001, 16_000)])
def test_an_overlay_holds_only_counts_that_were_recorded(ours, theirs):
    run, other = after("scarcity", ours).frame(), after("meadow", theirs).frame()
    chart = overlaid(population, run, Baseline.of(other))[0]
    steps = np.round(chart.xs * run.world.steps_per_season)
    dashed = next(series for series in chart.series if series.dashed)
    for series, frame in ((chart.series[0], run), (dashed, other)):
        curve, known = frame.chronicle.curve, ~np.isnan(series.values)
        recorded = dict(zip(curve["step"], curve["count"][:, 0], strict=True))
        assert [recorded[step] for step in steps[known]] == series.values[known].tolist()
        assert known[: known.sum()].all() and steps[known][-1] >= 0.95 * frame.step
        assert series.values[known].max() <= chart.y_axis.high


def test_an_extinction_reaches_zero_without_breaking_the_other_line():
    chart = overlaid(
        population, after("meadow", 1000).frame(), Baseline.of(after("no-food", 1000).frame())
    )[0]
    theirs = chart.series[-1].values
    assert theirs[~np.isnan(theirs)][-1] == 0 and not np.isnan(chart.series[0].values).any()


def test_the_charts_of_a_comparison_agree_with_its_runs():
    comparison = after("scarcity", 0).compare(seeds=5, seasons=3)
    grazers = find_quantity(comparison.world, "grazers")
    theirs, ours = comparison.runs["grazers"].reshape(2, 5)
    ends, curves = compare.run_ends(comparison, grazers), compare.run_curves(comparison, grazers)
    for strip, series, values in zip(ends.strips, curves.series, (theirs, ours), strict=True):
        assert strip.values.tolist() == series.runs[:, -1].tolist() == values.tolist()
        assert strip.centre == series.values[-1] == np.median(values)
        assert (strip.low, strip.high) == (values.min(), values.max())
    difference = compare.paired_difference(comparison, grazers)
    assert difference.strips[0].values.tolist() == (ours - theirs).tolist()
    assert difference.x_axis.low < difference.strips[0].low and difference.x_axis.high > 0
    assert difference.table[3] == ["42", f"{ours[0] - theirs[0]:+}"]
    drift = compare.selection(comparison, 0)
    assert [strip.label for strip in drift.strips] == ["Speed", "Size", "Sensing"]
    assert all(strip.centre == pytest.approx(strip.values.mean()) for strip in drift.strips)


@pytest.mark.parametrize("steps", [0, 450, 1400])
def test_births_have_the_baselines_beside_them_season_by_season(steps):
    run, other = after("meadow", steps).frame(), after("scarcity", 1000).frame()
    series = {s.label: s.values for s in overlaid(population, run, Baseline.of(other))[1].series}
    for label, frame in (("Births", run), ("Births (baseline)", other)):
        drawn = series[label][~np.isnan(series[label])]
        assert drawn.tolist() == frame.chronicle.history["births"][1:].tolist()
