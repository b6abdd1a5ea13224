"""Keeping a large population in the processor's cache, by having neighbours act together.

Up to GLOBAL_SHUFFLE animals act in one uniformly random order. In a larger population, each animal
is given a plot as a season ends. The animals are lined up by plot and shuffled within stretches of
that line, which is walked from either end at random. Of any two, each is still first half the time.
"""

import math

import numpy as np

from evo3d.core.chance import below, shuffle, subkey
from evo3d.core.jit import kernel

GLOBAL_SHUFFLE = 2048
LOOK_AHEAD = 16  # turns; about how long memory takes to arrive
_STRETCH = 512
_TO_A_PLOT = 64
_MOST_PLOTS = 256  # along a side


def plots_of(things: np.ndarray, side: float) -> np.ndarray:
    """A number for each, from where it is. All are 0 in a small population."""
    if len(things) <= GLOBAL_SHUFFLE:
        return np.zeros(len(things), np.uint16)
    plots = min(math.isqrt(len(things) // _TO_A_PLOT), _MOST_PLOTS)
    column, line = ((things[axis] * (plots / side)).astype(int).clip(0, plots - 1) for axis in "xy")
    return (line * plots + column).astype(np.uint16)


def line_up(plots: np.ndarray) -> np.ndarray:
    """Rows in order of plot, and within a plot as they were."""
    return plots.argsort(kind="stable").astype(np.uint32)


@kernel
def turn_order(key: np.uint64, roll: np.ndarray, order: np.ndarray) -> None:
    """Start `order` with the rows of `roll` in this step's order."""
    count = len(roll)
    if count <= GLOBAL_SHUFFLE:
        shuffle(key, roll, order)
        return
    backward = below(key, 0, 2) == 1
    for edge in range(-below(key, 1, _STRETCH), count, _STRETCH):
        first, last = max(edge, 0), min(edge + _STRETCH, count)
        shuffle(
            subkey(key, 2 + first), roll[first:last], order[count - last if backward else first :]
        )
