"""Broken lines, which ImPlot does not draw by itself."""

import numpy as np

_DASH, _GAP = 6, 4  # in points
_MOST_DASHES = 2000  # a line that zigzags more than this gets longer ones


def dashes(
    xs: np.ndarray, ys: np.ndarray, x_scale: float, y_scale: float
) -> tuple[np.ndarray, np.ndarray]:
    """The same line with a NaN in each gap. The scales are points to a unit of the plot."""
    known = ~np.isnan(ys)
    xs, ys = xs[known], ys[known]
    if len(xs) < 2:
        return xs, ys
    along = np.append(0, np.hypot(np.diff(xs) * x_scale, np.diff(ys) * y_scale).cumsum())
    period = max(_DASH + _GAP, along[-1] / _MOST_DASHES)
    starts = np.arange(0, along[-1], period)
    ends = np.minimum(starts + period - _GAP, along[-1])
    corners = along[along % period < period - _GAP]
    gaps = starts + period - _GAP / 2
    at = np.concatenate([starts, ends, corners, gaps])
    order = at.argsort()
    drawn = np.interp(at, along, ys)
    drawn[-len(gaps) :] = np.nan
    return np.interp(at, along, xs)[order], drawn[order]


def as_one_line(xs: np.ndarray, lines: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Many lines (lines, xs) with a NaN between them, so that one call draws them all."""
    ends = np.full((len(lines), 1), np.nan)
    return np.tile(np.append(xs, xs[-1]), len(lines)), np.hstack([lines, ends]).ravel()
