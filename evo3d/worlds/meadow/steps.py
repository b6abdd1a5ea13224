"""The kernel that runs the steps of a season."""

from typing import Any

import numpy as np

from evo3d.core.chance import stream
from evo3d.core.crowds import GLOBAL_SHUFFLE, LOOK_AHEAD, turn_order
from evo3d.core.grid import fill
from evo3d.core.herd import call_roll
from evo3d.core.inheritance import end_life
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.core.prefetch import prefetch
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import Herd, Pasture, Rules
from evo3d.worlds.meadow.behaviour import graze, hunt, pay_upkeep, wander
from evo3d.worlds.meadow.food import add_food, map_food, unsettle


@kernel
def live(
    books: np.ndarray, herd: Herd, pasture: Pasture, rules: Rules, now: int, steps: int
) -> tuple[int, int]:
    """Run `steps` steps, or until nobody is left. Returns the steps run and the animals left.

    The dead keep their rows; `herd.roll` ends up starting with the rows of the living.
    """
    book, roll = books[0], herd.roll
    hunting = list_kind(herd, roll, c.PREDATOR) > 0
    map_food(pasture)
    mapped = book.food
    for step in range(now + 1, now + steps + 1):
        if hunting:
            fill(herd.grid, herd.bodies, herd.order[: list_kind(herd, roll, c.GRAZER)])
        turn_order(stream(book.seed, c.TURN_ORDER, step), roll, herd.order)
        if _take_turns(book, herd, herd.order[: len(roll)], pasture, rules, step):
            roll = roll[: call_roll(herd.bodies, roll)]
        grew = rules.continuous and add_food(book, pasture, rules, step)
        if grew:
            unsettle(herd, roll, pasture, step)
        if grew or 4 * book.food < 3 * mapped:  # eaten pieces slow the search
            map_food(pasture)
            mapped = book.food
        if len(roll) == 0:
            return step - now, 0
    return steps, len(roll)


@inlined
def list_kind(herd: Herd, roll: np.ndarray, kind: int) -> int:
    """Start `herd.order` with the rows of one kind, and count them."""
    count = 0
    for row in roll:
        herd.order[count] = row
        count += herd.bodies[row].kind == kind
    return count


@inlined
def _take_turns(
    book: Any, herd: Herd, order: np.ndarray, pasture: Pasture, rules: Rules, step: int
) -> bool:
    """Every living animal acts once. Says whether any died."""
    turns = stream(book.seed, c.WANDERING_TURNS, step)
    spent, any_died = 0.0, False
    fetching = len(order) - LOOK_AHEAD if len(order) > GLOBAL_SHUFFLE else 0
    for turn, row in enumerate(order):
        if turn < fetching:
            prefetch(herd.bodies, order[turn + LOOK_AHEAD])
            prefetch(pasture.food, herd.bodies[order[turn + LOOK_AHEAD // 2]].target_row)
        body = herd.bodies[row]
        if body.energy <= 0:  # caught earlier in this step
            continue
        if body.kind == c.GRAZER:
            busy = graze(book, body, pasture, rules.side, step)
        else:
            busy = hunt(book, body, herd, rules.side, step)
            any_died |= busy and body.activity == c.CATCHING
        if not busy:
            wander(body, turns, rules.side)
        spent += pay_upkeep(body, rules.energy_cost)
        if body.energy <= 0:
            end_life(herd.lives[herd.life_rows[row]], step, c.STARVED, NOBODY)
            any_died = True
    book.energy_spent += spent
    return any_died
