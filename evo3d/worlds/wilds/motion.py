"""How an animal moves, and how fast it can."""

import math
from typing import Any

from evo3d.core.geometry import clamp
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country
from evo3d.worlds.wilds.land import obstacle_at

_SLOWEST_TURN = 0.3  # of its pace, so that it does not circle what it is heading for


@inlined
def vigour(body: Any, step: int) -> float:
    """The share of its pace that it can manage: the young, old, hungry and hurt are slower."""
    grown = 0.7 + 0.3 * body.flesh / body.adult_flesh
    fed = 0.6 + 0.4 * min(body.energy / c.TIRED_BELOW, 1.0)
    spry = 0.56 + 0.44 * min((body.dies_at - step) / c.OLD_AGE_STEPS, 1.0)
    return grown * spry * fed * (0.5 + 0.5 * body.health)


@inlined
def top_pace(body: Any) -> float:
    """Its fastest stride at this moment. Out of wind, it can only walk."""
    return (body.sprint if body.wind > 0 else body.stride) * body.vigour


@kernel
def move(body: Any, dx: float, dy: float, stride: float, country: Country, side: float) -> float:
    """Turn toward the offset (dx, dy), and take a stride, but not past it. Returns its length."""
    gap = math.sqrt(dx * dx + dy * dy)
    if gap == 0:
        return 0.0
    stride = min(stride * _turn(body, dx / gap, dy / gap), gap)
    x, y = _around(body, obstacle_at(country.obstacles, side, body.x, body.y), dx, dy, stride)
    body.x = clamp(x, c.FENCE_GAP, side - c.FENCE_GAP)
    body.y = clamp(y, c.FENCE_GAP, side - c.FENCE_GAP)
    if (body.x != x or body.y != y) and body.state == c.FLEE:
        _run_along_fence(body, body.x != x)
    stride = math.sqrt(max(stride * stride - (body.x - x) ** 2 - (body.y - y) ** 2, 0.0))
    body.odometer += stride
    return stride


@inlined
def _turn(body: Any, dx: float, dy: float) -> float:
    """Returns the share of its pace that the turn leaves it."""
    ahead = body.dx * dx + body.dy * dy
    if ahead >= body.turn_cos:
        body.dx, body.dy = dx, dy
        return 1.0
    sin = body.turn_sin if body.dx * dy >= body.dy * dx else -body.turn_sin
    body.dx, body.dy = (
        body.dx * body.turn_cos - body.dy * sin,
        body.dx * sin + body.dy * body.turn_cos,
    )
    return max(ahead, _SLOWEST_TURN)


@inlined
def _around(body: Any, obstacle: Any, dx: float, dy: float, stride: float) -> tuple[float, float]:
    """Where a stride ends. At a pond or a rock it follows the edge, on the side of (dx, dy)."""
    x, y = body.x + stride * body.dx, body.y + stride * body.dy
    clear = obstacle.radius + c.SHORE
    if obstacle.radius == 0 or (x - obstacle.x) ** 2 + (y - obstacle.y) ** 2 >= clear * clear:
        return x, y
    out_x, out_y = body.x - obstacle.x, body.y - obstacle.y
    way = (1.0 if out_x * dy >= out_y * dx else -1.0) / math.sqrt(out_x * out_x + out_y * out_y)
    body.dx, body.dy = -out_y * way, out_x * way
    return body.x + stride * body.dx, body.y + stride * body.dy


@inlined
def _run_along_fence(body: Any, at_a_side: bool) -> None:
    if at_a_side:
        body.dx, body.dy = 0.0, math.copysign(1.0, body.dy)
    else:
        body.dx, body.dy = math.copysign(1.0, body.dx), 0.0
