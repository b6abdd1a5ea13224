"""A pinned baseline, laid over the charts of a run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from evo3d.lab.baseline import Baseline
from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.measures import charted, measure_chart
from evo3d.lab.charts.run import TURNOVER, thinned, turnover
from evo3d.lab.charts.ticks import Axis
from evo3d.lab.frame import Frame

BySeason = Callable[[Frame, np.ndarray], Chart]

_LEAST_AHEAD = 10  # seasons of a longer baseline that are shown beyond the run


def overlaid(
    build: Callable[[Frame], list[Chart]], frame: Frame, baseline: Baseline | None
) -> list[Chart]:
    """What `build` makes, with the baseline dashed on each chart that runs through time."""
    if baseline is None or baseline.setup.world is not frame.world:
        return build(frame)
    season = frame.world.steps_per_season
    # A baseline that is far longer would squeeze the run into a corner.
    reach = max(2 * frame.step, frame.step + _LEAST_AHEAD * season)
    curves = _aligned(frame.chronicle.curve, baseline.curve[baseline.curve["step"] <= reach])
    ours, theirs = (_with_curve(frame, curve) for curve in curves)
    times = curves[0]["step"] / season

    seasonal: dict[str, BySeason] = {TURNOVER: turnover}
    seasonal |= {each.label: partial(measure_chart, each) for each in charted(frame.world)}

    def with_baseline(run: Chart, other: Chart) -> Chart:
        if chart := seasonal.get(run.title):
            return _by_season(chart, frame, baseline.seasons[baseline.seasons["step"] <= reach])
        return _merged(run, other) if np.array_equal(run.xs, times) else run

    return list(map(with_baseline, build(ours), build(theirs)))


def _by_season(chart: BySeason, frame: Frame, seasons: np.ndarray) -> Chart:
    chronicle = replace(frame.chronicle, seasons=seasons)
    theirs = replace(frame, step=int(seasons["step"][-1]), chronicle=chronicle)
    longer = max(frame.chronicle.seasons, seasons, key=len)["step"]
    return _merged(chart(frame, longer), chart(theirs, longer))


def _aligned(ours: np.ndarray, theirs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Both at the same steps while both last, so that a table's row holds only what was counted."""
    ours, theirs = _to_next_sample(ours, theirs), _to_next_sample(theirs, ours)
    either = np.union1d(ours["step"], theirs["step"])
    both = np.isin(either, ours["step"]) & np.isin(either, theirs["step"])
    steps = either[both | (either > min(ours["step"][-1], theirs["step"][-1]))]
    steps = steps[thinned(steps)]
    return ours[np.isin(ours["step"], steps)], theirs[np.isin(theirs["step"], steps)]


def _to_next_sample(curve: np.ndarray, other: np.ndarray) -> np.ndarray:
    """An extinction falls between samples. Nobody is alive at the other's next one, either."""
    later = other["step"][other["step"] >= curve["step"][-1]]
    if len(later) and not curve["count"][-1].any():
        curve = curve.copy()
        curve["step"][-1] = later[0]
    return curve


def _with_curve(frame: Frame, curve: np.ndarray) -> Frame:
    chronicle = replace(frame.chronicle, samples=curve, now=frame.chronicle.seasons[0])
    return replace(frame, step=int(curve["step"][-1]), chronicle=chronicle)


def _merged(run: Chart, other: Chart) -> Chart:
    longer = max(run, other, key=lambda chart: len(chart.xs))

    def padded(values: np.ndarray) -> np.ndarray:
        return np.append(values, np.full(len(longer.xs) - len(values), np.nan))

    ours = [replace(s, values=padded(s.values)) for s in run.series]
    theirs = [
        replace(s, label=f"{s.label} (baseline)", values=padded(s.values), dashed=True)
        for s in other.series
        if np.nan_to_num(s.values).any()
    ]
    a, b = run.y_axis, other.y_axis
    y_axis = Axis(min(a.low, b.low), max(a.high, b.high), a.whole)
    # Newest first, the table of a run that is behind would open on rows that it has not reached.
    return replace(longer, series=(*ours, *theirs), y_axis=y_axis, newest_first=longer is run)
