"""A chart of rows of dots, one dot for each seed, with a bar that sums each row up."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evo3d.lab.charts.ticks import Axis

_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True)
class Strip:
    label: str
    colour: str  # as #rrggbb
    values: np.ndarray  # one for each seed; NaN where there is none
    centre: float
    low: float  # the ends of its bar; NaN if there are too few values for one
    high: float


@dataclass(frozen=True)
class Strips:
    title: str
    unit: str  # says what the dots and the bar are
    x_label: str
    seeds: tuple[str, ...]
    strips: tuple[Strip, ...]  # from the top down
    x_axis: Axis
    summary: tuple[str, str, str]  # what centre, low and high are called
    show: Callable[[float], str]
    zero: str | None = None  # what a line at 0 means, if there is one

    @cached_property
    def scatter(self) -> np.ndarray:
        """For each seed, from 0 to 1: how far to move its dot aside, so that equal ones show."""
        return (0.5 + np.arange(len(self.seeds)) * _GOLDEN) % 1

    @property
    def headings(self) -> list[str]:
        return ["Seed", *(strip.label for strip in self.strips)]

    @cached_property
    def table(self) -> list[list[str]]:
        """The summary, then every seed."""
        columns = [(s.centre, s.low, s.high, *s.values.tolist()) for s in self.strips]
        rows = zip((*self.summary, *self.seeds), *columns, strict=True)
        return [[name, *map(self.show, values)] for name, *values in rows]
