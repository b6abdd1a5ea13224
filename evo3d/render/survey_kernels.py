"""The passes over every animal and plant that make a survey. Importing this loads numba."""

from typing import Any

import numpy as np

from evo3d.core.jit import inlined, kernel

_GOLDEN = 0.6180339887498949  # consecutive ids times this fall evenly between 0 and 1


@inlined
def _cell(x: float, y: float, per_unit: float, shape: Any) -> tuple[int, int]:
    row = min(max(int(y * per_unit), 0), shape[0] - 1)
    return row, min(max(int(x * per_unit), 0), shape[1] - 1)


@inlined
def _luck(thing_id: int) -> float:
    spread = thing_id * _GOLDEN
    return spread - int(spread)


@kernel
def count_cells(x: np.ndarray, y: np.ndarray, per_unit: float, counts: np.ndarray) -> None:
    for row in range(len(x)):
        counts[_cell(x[row], y[row], per_unit, counts.shape)] += 1


@kernel
def sort_animals(
    animals: np.ndarray,
    earlier: np.ndarray,
    amounts: np.ndarray,
    coats: np.ndarray,
    commonness: np.ndarray,
    longest: float,
    per_unit: float,
    places: np.ndarray,
    dots: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Fill `dots` from each cell's first place on, and add each coat (kind, level, 3) to `sums`."""
    before, top = 0, coats.shape[1] - 1
    for row in range(len(animals)):
        animal = animals[row]
        down, across = _cell(animal.x, animal.y, per_unit, places.shape)
        dot = dots[places[down, across]]
        places[down, across] += 1
        dot.id, dot.size = animal.id, animal.radius
        dot.x = dot.from_x = animal.x
        dot.y = dot.from_y = animal.y
        dot.luck = _luck(animal.id) * commonness[animal.kind]
        while before < len(earlier) and earlier[before].id < animal.id:
            before += 1
        if before < len(earlier) and earlier[before].id == animal.id:
            was = earlier[before]
            if abs(was.x - animal.x) < longest and abs(was.y - animal.y) < longest:
                dot.from_x, dot.from_y = was.x, was.y
        level = min(max(int(amounts[row] * top + 0.5), 0), top)
        for channel in range(3):
            dot.colour[channel] = coats[animal.kind, level, channel]
            sums[down, across, channel] += coats[animal.kind, level, channel]


@kernel
def sort_plants(
    plants: np.ndarray, per_unit: float, places: np.ndarray, sprigs: np.ndarray
) -> None:
    """Fill `sprigs` from each cell's first place on."""
    for row in range(len(plants)):
        plant = plants[row]
        down, across = _cell(plant.x, plant.y, per_unit, places.shape)
        sprig = sprigs[places[down, across]]
        places[down, across] += 1
        sprig.id, sprig.x, sprig.y, sprig.left = plant.id, plant.x, plant.y, plant.left
        sprig.luck = _luck(plant.id)
