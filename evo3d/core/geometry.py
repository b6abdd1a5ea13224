"""Plane geometry from + − × ÷ alone, which every processor rounds alike. Library sines differ."""

import math
from typing import Any

from evo3d.core.jit import inlined

_HALVINGS = 4  # brings ±π within the range of `turned`


@inlined
def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@inlined
def squared_gap(one: Any, other: Any) -> float:
    dx, dy = one.x - other.x, one.y - other.y
    return dx * dx + dy * dy


@inlined
def turned(dx: float, dy: float, angle: float) -> tuple[float, float]:
    """A vector rotated by a small angle: right to 1e-13 within ±0.3 rad."""
    a2 = angle * angle
    sin = angle * (1 + a2 * (-1 / 6 + a2 * (1 / 120 + a2 * (-1 / 5040 + a2 * (1 / 362880)))))
    cos = 1 + a2 * (-1 / 2 + a2 * (1 / 24 + a2 * (-1 / 720 + a2 * (1 / 40320 - a2 / 3628800))))
    return dx * cos - dy * sin, dx * sin + dy * cos


@inlined
def direction(turns: float) -> tuple[float, float]:
    """The unit vector at `turns` of a full circle, for `turns` within ±0.5."""
    dx, dy = turned(1.0, 0.0, turns * (2 * math.pi / 2**_HALVINGS))
    for _ in range(_HALVINGS):
        dx, dy = dx * dx - dy * dy, 2 * dx * dy
    return dx, dy
