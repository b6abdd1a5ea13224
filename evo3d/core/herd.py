"""Keeping a world's `bodies` and `lives`, which match row for row. A dead body has no energy."""

import numpy as np

from evo3d.core.grid import NOTHING
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import ALIVE
from evo3d.core.world import State


@inlined
def call_roll(bodies: np.ndarray, roll: np.ndarray) -> int:
    """Start `roll` with those of its rows that are alive, and count them."""
    living = 0
    for row in roll:
        roll[living] = row
        living += bodies[row].energy > 0
    return living


@inlined
def row_of(bodies: np.ndarray, animal: int) -> int:
    """The row of a living animal, or NOTHING. `bodies` is in order of id."""
    low, count = 0, len(bodies)
    while count > 1:
        half = count // 2
        low += half * (bodies[low + half].id <= animal)
        count -= half
    return low if bodies[low].id == animal and bodies[low].energy > 0 else NOTHING


@kernel
def total_energy(things: np.ndarray) -> float:
    """Summed in order: numpy's sum rounds differently from one processor to another."""
    total = 0.0
    for thing in things:
        total += thing.energy
    return total


def remove_dead(state: State, living: np.ndarray) -> np.ndarray:
    """Keep the rows `living`, and return the lives that ended, in order of death."""
    lives = state["lives"]
    if len(living) == len(lives):
        return lives[:0]
    dead = np.flatnonzero(lives["died"] != ALIVE)
    state["lives"], state["bodies"] = lives.take(living), state["bodies"].take(living)
    return lives.take(dead[lives["died"][dead].argsort(kind="stable")])
