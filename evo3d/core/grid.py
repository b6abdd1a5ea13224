"""A spatial grid over things with an `id`, `x`, `y` and `energy`. No energy means it is gone.

The grid only narrows a search. What is found never depends on the size of its cells.
"""

import math
from typing import NamedTuple

import numpy as np

from evo3d.core.jit import inlined, kernel

NOTHING = -1


class Grid(NamedTuple):
    cells: int  # along each side
    scale: float  # cells to a unit of length
    starts: np.ndarray  # cell c holds members[starts[c] : starts[c + 1]]; cells run along x first
    members: np.ndarray  # rows of the array of things


def make_grid(side: float, things: int, to_a_cell: int = 1) -> Grid:
    """An empty grid over a square, with room for `things`."""
    cells = math.isqrt(things // to_a_cell) + 1
    return Grid(cells, cells / side, np.zeros(cells**2 + 2, np.uint32), np.empty(things, np.uint32))


@inlined
def cell_along(grid: Grid, position: float) -> int:
    return min(max(int(position * grid.scale), 0), grid.cells - 1)


@inlined
def cell_of(grid: Grid, x: float, y: float) -> int:
    return cell_along(grid, y) * grid.cells + cell_along(grid, x)


@kernel
def fill(grid: Grid, things: np.ndarray, rows: np.ndarray) -> None:
    """Sort the given rows of `things` into the cells, by counting."""
    starts = grid.starts
    for cell in range(len(starts)):
        starts[cell] = 0
    # Counted two places on, so that filling leaves each start where it belongs.
    for row in rows:
        starts[cell_of(grid, things[row].x, things[row].y) + 2] += 1
    for cell in range(2, len(starts)):
        starts[cell] += starts[cell - 1]
    for row in rows:
        cell = cell_of(grid, things[row].x, things[row].y) + 1
        grid.members[starts[cell]] = row
        starts[cell] += 1


@inlined
def gather(grid: Grid, x: float, y: float, span: float, found: np.ndarray) -> int:
    """Start `found` with every row within `span` of (x, y) and some beyond, in no set order."""
    count, span = 0, span + 1e-9
    left, right = cell_along(grid, x - span), cell_along(grid, x + span)
    for line in range(cell_along(grid, y - span), cell_along(grid, y + span) + 1):
        first = line * grid.cells
        for member in range(grid.starts[first + left], grid.starts[first + right + 1]):
            found[count] = grid.members[member]
            count += 1
    return count


@inlined
def nearest(
    grid: Grid, things: np.ndarray, x: float, y: float, radius: float, drift: float, skip: int
) -> int:
    """The row nearest to (x, y) within `radius`, other than `skip`; the lowest id breaks a tie.

    `drift` is how far a thing may have moved since the grid was filled.
    """
    # Where things are dense, the nearest is close by, so look there first.
    reach = min(radius, 2 / grid.scale)
    while True:
        found = _nearest_within(grid, things, x, y, reach, drift, skip)
        if found != NOTHING or not reach < radius:
            return found
        reach = min(radius, 2 * reach)


@inlined
def _nearest_within(
    grid: Grid, things: np.ndarray, x: float, y: float, radius: float, drift: float, skip: int
) -> int:
    best, best_gap = NOTHING, radius * radius
    span = radius + drift + 1e-9  # so that rounding never hides a cell
    left, right = cell_along(grid, x - span), cell_along(grid, x + span)
    for line in range(cell_along(grid, y - span), cell_along(grid, y + span) + 1):
        first = line * grid.cells
        for member in range(grid.starts[first + left], grid.starts[first + right + 1]):
            row = grid.members[member]
            thing = things[row]
            dx, dy = thing.x - x, thing.y - y
            gap = dx * dx + dy * dy
            if gap > best_gap or thing.energy <= 0 or row == skip:
                continue
            if gap < best_gap or best == NOTHING or thing.id < things[best].id:
                best, best_gap = row, gap
    return best
