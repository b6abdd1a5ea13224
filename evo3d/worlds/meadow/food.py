"""Kernels that grow food."""

import math
from typing import Any

import numpy as np

from evo3d.core.chance import below, stream, subkey, uniform
from evo3d.core.geometry import direction
from evo3d.core.grid import cell_along, cell_of, fill
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import Herd, Pasture, Rules

# A piece's random numbers.
_CLUSTERED, _X, _Y, _ISLAND, _DISTANCE, _BEARING = range(6)


@kernel
def place_islands(books: np.ndarray, islands: np.ndarray, side: float) -> None:
    edge = c.FOOD_MARGIN + c.ISLAND_RADIUS
    for index in range(len(islands)):
        key = subkey(stream(books[0].seed, c.ISLANDS, 0), index)
        islands[index].x = uniform(key, _X, edge, side - edge)
        islands[index].y = uniform(key, _Y, edge, side - edge)


@kernel
def replace_food(
    books: np.ndarray, food: np.ndarray, islands: np.ndarray, rules: Rules, step: int
) -> None:
    """Clear the leftovers and grow a season's food."""
    book = books[0]
    book.food = 0
    for row in range(len(food)):
        book.food_cleared += food[row].energy
        food[row].energy = 0.0
        if row < rules.food:
            _grow(book, food[row], islands, rules, subkey(stream(book.seed, c.SOWING, step), row))


@inlined
def add_food(book: Any, pasture: Pasture, rules: Rules, step: int) -> bool:
    """Grow this step's even share of a season's food. Says whether any grew."""
    due = step * rules.food // c.STEPS_PER_SEASON - (step - 1) * rules.food // c.STEPS_PER_SEASON
    due = min(due, rules.food - book.food)
    key, grown = stream(book.seed, c.SOWING, step), 0
    for piece in pasture.food:
        if grown >= due:
            break
        if piece.energy <= 0:
            _grow(book, piece, pasture.islands, rules, subkey(key, grown))
            _stir(pasture, piece, step)
            book.food_offered += c.FOOD_ENERGY
            grown += 1
    return grown > 0


@inlined
def unsettle(herd: Herd, roll: np.ndarray, pasture: Pasture, step: int) -> None:
    """Animals that might see a piece grown in this step must look around again."""
    for row in roll:
        body = herd.bodies[row]
        body.settled &= pasture.stirred[cell_of(pasture.grid, body.x, body.y)] != step


@kernel
def map_food(pasture: Pasture) -> None:
    pieces = 0
    for row in range(len(pasture.food)):
        pasture.rows[pieces] = row
        pieces += pasture.food[row].energy > 0
    fill(pasture.grid, pasture.food, pasture.rows[:pieces])


@inlined
def _grow(book: Any, piece: Any, islands: np.ndarray, rules: Rules, key: np.uint64) -> None:
    if uniform(key, _CLUSTERED, 0.0, 1.0) < rules.clustering:
        island = islands[below(key, _ISLAND, len(islands))]
        distance = c.ISLAND_RADIUS * math.sqrt(uniform(key, _DISTANCE, 0.0, 1.0))
        dx, dy = direction(uniform(key, _BEARING, -0.5, 0.5))
        piece.x, piece.y = island.x + distance * dx, island.y + distance * dy
    else:
        piece.x = uniform(key, _X, c.FOOD_MARGIN, rules.side - c.FOOD_MARGIN)
        piece.y = uniform(key, _Y, c.FOOD_MARGIN, rules.side - c.FOOD_MARGIN)
    piece.energy, piece.id = c.FOOD_ENERGY, book.next_piece
    book.next_piece += 1
    book.food += 1
    book.food_grown += c.FOOD_ENERGY


@inlined
def _stir(pasture: Pasture, piece: Any, step: int) -> None:
    grid, far = pasture.grid, c.LONGEST_SIGHT + c.STRIDES_BEYOND_SIGHT * c.LONGEST_STRIDE
    for line in range(cell_along(grid, piece.y - far), cell_along(grid, piece.y + far) + 1):
        for column in range(cell_along(grid, piece.x - far), cell_along(grid, piece.x + far) + 1):
            pasture.stirred[line * grid.cells + column] = step
