"""The shape of Meadow's state, and of what its kernels are handed."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from evo3d.core.grid import Grid

# What changes from step to step, row for row with the state's "lives".
BODY = np.dtype(
    [
        ("x", "f8"),
        ("y", "f8"),
        ("energy", "f8"),
        ("id", "i8"),
        ("dx", "f8"),  # heading, as a unit vector
        ("dy", "f8"),
        ("odometer", "f8"),
        ("last_meal", "i8"),
        # Worked out from its traits at birth.
        ("stride", "f8"),
        ("sight", "f8"),
        ("reach", "f8"),
        ("capacity", "f8"),
        ("upkeep", "f8"),
        ("wall_gap", "f8"),
        ("target", "i8"),  # the id of a piece of food, or of a grazer
        ("target_row", "i4"),  # where in the food that is; with none, the searches to skip
        ("activity", "i2"),
        ("kind", "i1"),
        ("settled", "i1"),  # whether no piece has grown near it since it searched
    ],
    align=True,
)

# A row with no energy is free for a new piece.
FOOD = np.dtype([("id", "i8"), ("x", "f8"), ("y", "f8"), ("energy", "f8")], align=True)

ISLAND = np.dtype([("x", "f8"), ("y", "f8")], align=True)

# One row: the random seed, the counters and the energy ledger.
BOOKS = np.dtype(
    [
        ("seed", "u8"),
        ("next_animal", "i8"),
        ("next_piece", "i8"),
        ("food", "i8"),  # pieces in the field
        ("blocked_births", "i8"),
        ("founders_energy", "f8"),
        ("food_offered", "f8"),  # in the latest season, leftovers included
        ("food_grown", "f8"),
        ("food_eaten", "f8"),
        ("food_cleared", "f8"),
        ("prey_eaten", "f8"),
        ("prey_wasted", "f8"),
        ("energy_spent", "f8"),
        ("energy_to_young", "f8"),
    ],
    align=True,
)


class Rules(NamedTuple):
    """The settings, as kernels read them."""

    side: float
    food: int
    clustering: float
    continuous: bool
    energy_cost: float
    mutation: float
    territory: float
    max_population: int


class Pasture(NamedTuple):
    """The food, with the working space to search it."""

    food: np.ndarray
    islands: np.ndarray
    rows: np.ndarray  # room for a list of rows of `food`
    grid: "Grid"
    stirred: np.ndarray  # for each cell, the last step at which food grew within sight of it


class Herd(NamedTuple):
    """The animals, with the working space to order and search them."""

    bodies: np.ndarray
    lives: np.ndarray
    life_rows: np.ndarray  # for each body, since those of a crowd are lined up by plot
    roll: np.ndarray  # the rows of the living bodies
    order: np.ndarray  # room for a list of rows
    grid: "Grid"
