"""Outlines part of the way from one shape to another, for the 2D view's blended animals."""

import numpy as np

_POINTS = 120


def between(first: np.ndarray, second: np.ndarray, share: float) -> np.ndarray:
    """Closed outlines are complex numbers. Points pair up so that they travel least."""
    first, second = _evened(first), _evened(second)
    turns = second[(np.arange(_POINTS) + np.arange(_POINTS)[:, None]) % _POINTS]
    nearest = turns[np.argmin(np.var(turns - first, axis=1))]
    return first + (nearest - first) * share


def _evened(points: np.ndarray) -> np.ndarray:
    """Evenly spaced, and always the same way round."""
    clockwise = np.sum((points.conj() * np.roll(points, -1)).imag) < 0
    closed = np.append(points, points[0])[:: -1 if clockwise else 1]
    along = np.append(0, np.cumsum(np.abs(np.diff(closed))))
    return np.interp(np.linspace(0, along[-1], _POINTS, endpoint=False), along, closed)
