"""Who is where. The field is divided into squares of side 1."""

import math
from typing import Any

import numpy as np

from evo3d.core.chance import subkey
from evo3d.core.jit import inlined, kernel
from evo3d.kit.herd import NOBODY, Herd, helper

WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # (dx, dy)


@inlined
def square(herd: Herd, x: float, y: float) -> tuple[int, int]:
    """The column and row of the square that holds (x, y), or where a move there would end."""
    desk = herd.desk[0]
    return _along(x, desk.width, desk.wraps), _along(y, desk.height, desk.wraps)


@helper
def square_of(herd: Herd, row: int) -> tuple[Any, Any]:
    """The column and row of an animal's square."""
    desk, animal = herd.desk[0], herd.animals[row]
    x, y = np.uint32(int(animal.x)), np.uint32(int(animal.y))
    return min(x, np.uint32(desk.width - 1)), min(y, np.uint32(desk.height - 1))


@inlined
def beside(herd: Herd, row: int) -> tuple[tuple[Any, Any], ...]:
    """The squares one step away in each of WAYS. At a fence, that is the animal's own square."""
    desk = herd.desk[0]
    x, y = square_of(herd, row)
    right, bottom = desk.width - 1, desk.height - 1
    east = x + 1 if x < right else 0 if desk.wraps else x
    south = y + 1 if y < bottom else 0 if desk.wraps else y
    west = x - 1 if x > 0 else right if desk.wraps else x
    north = y - 1 if y > 0 else bottom if desk.wraps else y
    u = np.uint32  # an index that cannot be negative is quicker to use
    return (u(east), y), (x, u(south)), (u(west), y), (x, u(north))


@inlined
def ways_to(herd: Herd, row: int, kind: int) -> int:
    """A bit for each of WAYS in which the next square holds an animal of this kind."""
    ways, first = 0, _first_ring(herd, kind)
    for way, (x, y) in enumerate(beside(herd, row)):
        ring = np.uint32(first + y * herd.desk[0].width + x)
        ways |= (herd.links[ring].next != ring) << way
    return ways


@inlined
def any_at(herd: Herd, kind: int, x: float, y: float) -> bool:
    """Whether an animal of this kind is in the square that holds (x, y)."""
    ring = ring_at(herd, kind, x, y)
    return herd.links[ring].next != ring


@inlined
def one_at(herd: Herd, kind: int, x: float, y: float) -> int:
    """The row of a random animal of this kind in that square, or NOBODY."""
    desk, ring = herd.desk[0], ring_at(herd, kind, x, y)
    desk.draws += 1
    # Each draws a lot by its id, since their order in the ring depends on how a run is batched.
    key, best_lot = subkey(desk.key, desk.draws), np.uint64(0)
    best: Any = NOBODY
    row = herd.links[ring].next
    while row != ring:
        lot = subkey(key, herd.animals[row].id)
        if lot >= best_lot:
            best, best_lot = np.int64(row), lot
        row = herd.links[row].next
    return best


@helper
def nearest(herd: Herd, row: int, kind: int, radius: float) -> tuple[int, float, float]:
    """The nearest other animal of this kind within `radius`, or NOBODY; and how far in x and y."""
    desk, animal = herd.desk[0], herd.animals[row]
    best: Any = NOBODY
    best_gap, best_dx, best_dy = float(radius * radius), 0.0, 0.0
    reach = min(radius, max(desk.width, desk.height))
    for y in range(math.floor(animal.y - reach), math.floor(animal.y + reach) + 1):
        for x in range(math.floor(animal.x - reach), math.floor(animal.x + reach) + 1):
            ring = ring_at(herd, kind, x, y)
            other = np.int64(herd.links[ring].next)
            while other != ring:
                found = herd.animals[other]
                dx = _shortest(found.x - animal.x, desk.width, desk.wraps)
                dy = _shortest(found.y - animal.y, desk.height, desk.wraps)
                gap = dx * dx + dy * dy
                elder = best == NOBODY or found.id < herd.animals[best].id
                if other != row and (gap < best_gap or (gap == best_gap and elder)):
                    best, best_gap, best_dx, best_dy = other, gap, dx, dy
                other = np.int64(herd.links[other].next)
    return best, best_dx, best_dy


@inlined
def inside(position: float, side: int, wraps: int) -> float:
    return position if 0 <= position < side else _brought_in(position, side, wraps)


@inlined
def ring_at(herd: Herd, kind: int, x: float, y: float) -> Any:
    column, line = square(herd, x, y)
    return np.uint32(_first_ring(herd, kind) + line * herd.desk[0].width + column)


@inlined
def _first_ring(herd: Herd, kind: int) -> int:
    desk = herd.desk[0]
    if not 0 <= kind < desk.kinds:
        raise IndexError("there is no such kind")
    return len(herd.animals) + kind * desk.height * desk.width


@inlined
def link(herd: Herd, row: Any) -> None:
    row = np.uint32(row)
    animal = herd.animals[row]
    x, y = square_of(herd, row)
    ring = np.uint32(_first_ring(herd, animal.kind) + y * herd.desk[0].width + x)
    first = herd.links[ring].next
    herd.links[row].next, herd.links[row].previous = first, ring
    herd.links[first].previous = herd.links[ring].next = row


@inlined
def unlink(herd: Herd, row: int) -> None:
    after, before = herd.links[np.uint32(row)].next, herd.links[np.uint32(row)].previous
    herd.links[after].previous, herd.links[before].next = before, after


@inlined
def _along(position: float, side: int, wraps: int) -> int:
    return int(position) if 0 <= position < side else int(_brought_in(position, side, wraps))


@kernel
def _brought_in(position: float, side: int, wraps: int) -> float:
    """Round the edge or against it. It is seldom needed, so it stays out of line."""
    if not math.isfinite(position):
        return 0.0
    if wraps:
        position -= side * math.floor(position / side)
    return min(max(position, 0), side - 1e-9)


@inlined
def _shortest(gap: float, side: int, wraps: int) -> float:
    return gap - side * math.floor(gap / side + 0.5) if wraps else gap
