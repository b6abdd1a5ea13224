"""Round numbers, for axes, bins and sliders."""

import math
from functools import lru_cache
from typing import NamedTuple

_ROUND = (1, 2, 5, 10)


class Axis(NamedTuple):
    low: float
    high: float
    whole: bool = False  # it counts things, so it has no ticks between whole numbers


def round_step(least: float, whole: bool = False) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    if whole and least <= 1:
        return 1
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in _ROUND if power * factor >= least * (1 - 1e-9))


def covering(low: float, high: float, whole: bool = False) -> Axis:
    """An axis with round ends, a little wider than the data, so that it seldom moves."""
    step = round_step((high - low) / 6 or 1, whole)
    return Axis(math.floor(low / step) * step, (math.floor(high / step) + 1) * step, whole)


@lru_cache(maxsize=128)
def ticks(axis: Axis, most: int) -> tuple[list[float], list[str]]:
    """Round values along an axis, about `most` at most but never under two, and their labels."""
    span = axis.high - axis.low
    for wanted in range(max(most, 2), max(most, 2) + 5):
        values, labels = ticks_every(axis, round_step(span / wanted, axis.whole))
        if len(values) > 1:
            break
    return values, labels


def ticks_every(axis: Axis, step: float) -> tuple[list[float], list[str]]:
    first, last = math.ceil(axis.low / step - 1e-6), math.floor(axis.high / step + 1e-6)
    values = [float(count * step) for count in range(first, last + 1)]
    places = max(0, -math.floor(math.log10(step) + 1e-9))
    return values, [f"{value:,.{places}f}" for value in values]
