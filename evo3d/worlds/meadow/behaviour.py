"""What one animal does in one step."""

import math
from typing import Any

import numpy as np

from evo3d.core.chance import uniform
from evo3d.core.geometry import clamp, squared_gap, turned
from evo3d.core.grid import NOTHING, nearest
from evo3d.core.inheritance import end_life
from evo3d.core.jit import inlined
from evo3d.core.lives import NOBODY
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import Herd, Pasture


@inlined
def graze(book: Any, body: Any, pasture: Pasture, side: float, step: int) -> bool:
    """Go for the nearest food in sight, and eat if it is in reach. False if there is none."""
    room = body.capacity - body.energy
    if room <= 0:
        body.settled = False
        return False
    if not _choose_food(body, pasture):
        return False
    piece = pasture.food[body.target_row]
    body.activity = c.APPROACHING
    if _approach(body, piece, side):
        meal = min(room, piece.energy)
        body.energy += meal
        piece.energy -= meal
        book.food_eaten += meal
        book.food -= piece.energy <= 0
        body.activity, body.last_meal = c.EATING, step
    return True


@inlined
def hunt(book: Any, body: Any, herd: Herd, side: float, step: int) -> bool:
    """Go for the nearest grazer in sight, and kill it if it is in reach. False if there is none."""
    room = body.capacity - body.energy
    if room <= c.PREDATOR_APPETITE:
        return False
    row = nearest(herd.grid, herd.bodies, body.x, body.y, body.sight, c.LONGEST_STRIDE, NOTHING)
    if row == NOTHING:
        return False
    prey = herd.bodies[row]
    body.target, body.activity = prey.id, c.CHASING
    if _approach(body, prey, side):
        meal = min(room, prey.energy)
        body.energy += meal
        book.prey_eaten += meal
        book.prey_wasted += prey.energy - meal
        prey.energy = 0.0
        end_life(herd.lives[herd.life_rows[row]], step, c.HUNTED, body.id)
        body.activity, body.last_meal = c.CATCHING, step
    return True


@inlined
def wander(body: Any, turns: np.uint64, side: float) -> None:
    """Turn a little and take a full stride, bouncing off the fence."""
    dx, dy = turned(body.dx, body.dy, uniform(turns, body.id, -c.WIDEST_TURN, c.WIDEST_TURN))
    low, high = body.wall_gap, side - body.wall_gap
    body.x, body.dx = _reflect(body.x + body.stride * dx, dx, low, high)
    body.y, body.dy = _reflect(body.y + body.stride * dy, dy, low, high)
    body.odometer += body.stride
    body.target, body.activity = NOBODY, c.WANDERING


@inlined
def pay_upkeep(body: Any, energy_cost: float) -> float:
    """The energy spent, which is never more than it had."""
    cost = min(body.upkeep * energy_cost * c.STEP_SECONDS, body.energy)
    body.energy -= cost
    return cost


@inlined
def _choose_food(body: Any, pasture: Pasture) -> bool:
    """Searching is the main cost, so it is skipped whenever its answer is already known."""
    if body.settled and body.target == NOBODY:
        body.target_row -= 1
        if body.target_row >= 0:
            return False
    elif body.settled:
        # Walking straight at the nearest piece keeps it the nearest, until it goes or more grows.
        piece = pasture.food[body.target_row]
        if piece.energy > 0 and piece.id == body.target:
            return True
    beyond = body.sight + (c.STRIDES_BEYOND_SIGHT + 0.01) * body.stride
    row = nearest(pasture.grid, pasture.food, body.x, body.y, beyond, 0.0, NOTHING)
    gap = beyond * beyond if row == NOTHING else squared_gap(pasture.food[row], body)
    body.settled = True
    if gap <= body.sight * body.sight:
        body.target, body.target_row = pasture.food[row].id, row
        return True
    # No piece can come into sight for this many strides.
    body.target, body.target_row = NOBODY, int((math.sqrt(gap) - body.sight) / body.stride - 1e-6)
    return False


@inlined
def _approach(body: Any, target: Any, side: float) -> bool:
    """Move up to a stride toward it. Says whether it was in reach before the move."""
    in_reach = squared_gap(target, body) <= body.reach * body.reach
    x = clamp(target.x, body.wall_gap, side - body.wall_gap)
    y = clamp(target.y, body.wall_gap, side - body.wall_gap)
    dx, dy = x - body.x, y - body.y
    if dx * dx + dy * dy > 0:
        gap = math.sqrt(dx * dx + dy * dy)
        body.dx, body.dy = dx / gap, dy / gap
        body.odometer += min(gap, body.stride)
        if gap > body.stride:
            x, y = body.x + body.stride * body.dx, body.y + body.stride * body.dy
        body.x, body.y = x, y
    return in_reach


@inlined
def _reflect(position: float, heading: float, low: float, high: float) -> tuple[float, float]:
    if low <= position <= high:
        return position, heading
    return 2 * clamp(position, low, high) - position, -heading
