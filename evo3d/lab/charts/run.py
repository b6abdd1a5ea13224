"""The charts of a run."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from evo3d.core.world import Trait, World
from evo3d.lab.charts.chart import BIRTH_COLOUR, DEATH_COLOURS, Chart, Series
from evo3d.lab.charts.ticks import Axis, covering, round_step
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded

TURNOVER = "Births and deaths"
MANY_TRAITS = 7  # from this many on, a page cannot give each its full room

_MOST_POINTS = 600  # on a line; a longer record is thinned evenly in time
_LEAST_TRAIT_SPAN = 0.1  # of its limits, so that a small wobble looks small
_BINS = 16  # at most
_TIME = "Seasons"


def population(frame: Frame) -> list[Chart]:
    seasons, curve = _curve(frame)
    counts = curve["count"]
    alive = Chart(
        title="Population",
        unit=worded(frame.world, "animals"),
        x_label=_TIME,
        xs=seasons,
        series=_by_kind(frame.world, counts.T),
        x_axis=_time_axis(frame),
        y_axis=covering(0, counts.max(), whole=True),
        name_row=lambda row: f"{seasons[row]:,.2f}",
        shaded=True,
        newest_first=True,
    )
    return [alive, turnover(frame)]


def trait_means(frame: Frame) -> list[Chart]:
    seasons, curve = _curve(frame)
    traits, charts = frame.world.traits, []
    for column, trait in enumerate(traits):
        means = curve["mean"][:, :, column]
        # Like traits share a scale, so that drift in a neutral one can be compared with the rest.
        alike = curve["mean"][:, :, [other.limits == trait.limits for other in traits]]
        known = alike[~np.isnan(alike)]
        low, high = (known.min(), known.max()) if len(known) else trait.limits
        slack = max(0, _LEAST_TRAIT_SPAN * (trait.limits[1] - trait.limits[0]) - (high - low)) / 2
        chart = Chart(
            title=trait_label(trait),
            unit="mean, neutral" if trait.neutral else "mean",
            x_label=_TIME,
            xs=seasons,
            series=_by_kind(frame.world, means.T),
            x_axis=_time_axis(frame),
            y_axis=covering(low - slack, high + slack),
            name_row=lambda row: f"{seasons[row]:,.2f}",
            newest_first=True,
        )
        charts.append(chart)
    return charts


def trait_histograms(frame: Frame) -> list[Chart]:
    return [_histogram(frame, column, trait) for column, trait in enumerate(frame.world.traits)]


def trait_label(trait: Trait) -> str:
    return trait.name.replace("_", " ").capitalize()


def turnover(frame: Frame, longer: np.ndarray | None = None) -> Chart:
    world, history = frame.world, frame.chronicle.history
    series = [Series("Births", BIRTH_COLOUR, history["births"])]
    for index, death in enumerate(world.deaths):
        paint = DEATH_COLOURS[index % len(DEATH_COLOURS)]
        series.append(Series(death.name.capitalize(), paint, history[death.name]))
    return by_season(frame, TURNOVER, worded(world, "animals"), series, longer)


def by_season(
    frame: Frame, title: str, unit: str, columns: list[Series], longer: np.ndarray | None
) -> Chart:
    """Given the steps at which a `longer` run's seasons end, it is thinned as that run is."""
    history = frame.chronicle.history
    ends = history["step"] if longer is None else longer
    rows = thinned(ends[1:]) + 1  # row 0 is the start, which is not a season
    rows = rows[rows < len(history["step"])]
    seasons, partial = history["season"][rows], history["partial"][rows]
    series = tuple(replace(column, values=column.values[rows]) for column in columns)
    values = np.concatenate([each.values for each in series])
    whole, values = values.dtype.kind == "i", values[np.isfinite(values)]
    return Chart(
        title=title,
        unit=unit,
        x_label="Season",
        xs=seasons.astype(float),
        series=series,
        x_axis=_time_axis(frame),
        y_axis=covering(values.min(initial=0), values.max(initial=0), whole),
        name_row=lambda row: f"{seasons[row]:,}{' (partial)' if partial[row] else ''}",
        when_empty="Counted when the first season ends.",
        newest_first=True,
    )


def _histogram(frame: Frame, column: int, trait: Trait) -> Chart:
    lives, kinds = frame.scene.lives, len(frame.world.kinds)
    low, high = trait.limits
    width = round_step((high - low) / _BINS)
    bins = math.ceil((high - low) / width - 1e-9)
    places = ((lives["traits"][:, column] - low) / width).astype(int).clip(0, bins - 1)
    counts = np.bincount(lives["kind"] * bins + places, minlength=kinds * bins).reshape(kinds, bins)
    edges = low + width * np.arange(bins + 1)
    return Chart(
        title=trait_label(trait),
        unit=worded(frame.world, "animals"),
        x_label=trait_label(trait),
        xs=edges[:-1] + width / 2,
        series=_by_kind(frame.world, counts),
        x_axis=Axis(low, edges[-1]),
        y_axis=covering(0, counts.sum(axis=0).max(), whole=True),
        name_row=lambda row: f"{edges[row]:.3g}–{edges[row + 1]:.3g}",
        bar_width=width,
    )


def _by_kind(world: World, values: Iterable[np.ndarray]) -> tuple[Series, ...]:
    pairs = zip(world.kinds, values, strict=True)
    return tuple(Series(kind.plural.capitalize(), kind.colour, each) for kind, each in pairs)


def _curve(frame: Frame) -> tuple[np.ndarray, np.ndarray]:
    """Times in seasons, and the samples at those times."""
    curve = frame.chronicle.curve
    curve = curve[thinned(curve["step"])]
    return curve["step"] / frame.world.steps_per_season, curve


def thinned(steps: np.ndarray) -> np.ndarray:
    """Which rows to draw. The same ones stay as the record grows, so a line does not shimmer."""
    if len(steps) <= _MOST_POINTS:
        return np.arange(len(steps))
    stride = 2 ** math.ceil(math.log2(steps[-1] / (_MOST_POINTS - 2)))
    firsts = np.flatnonzero(np.diff(steps // stride, prepend=-1))
    return np.union1d(firsts, [len(steps) - 1])


def _time_axis(frame: Frame) -> Axis:
    return covering(0, frame.step / frame.world.steps_per_season, whole=True)
