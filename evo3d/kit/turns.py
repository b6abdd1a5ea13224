"""The passing of steps, and the order in which animals act."""

import numba
import numpy as np

from evo3d.core import jit
from evo3d.core.chance import below, stream, subkey
from evo3d.core.lives import ALIVE
from evo3d.kit.herd import Herd, OutOfRows, helper
from evo3d.kit.places import link, ring_at

FOUNDING, LIVING = range(2)  # streams of random numbers


@jit.kernel
def next_step(herd: Herd) -> bool:
    """Finish the step in progress, and begin another if one is wanted and anybody is left."""
    desk, book = herd.desk[0], herd.books[0]
    if desk.begun:
        _finish_step(herd)
    else:
        _link_all(herd)
    desk.begun, desk.adults = True, desk.listed
    if book.step == desk.last_step or desk.living == 0:
        _check_places(herd)
        return False
    book.step += 1
    desk.key, desk.draws = stream(book.seed, LIVING, book.step), 0
    return True


@numba.njit(inline="always")  # a kernel could not hand back part of an array
def shuffled(herd: Herd, kind: int = -1) -> np.ndarray:
    """The rows of the living of one kind, or of all, in random order. Not this step's newborn."""
    return herd.order[: _shuffle(herd, kind)]


@jit.kernel
def _shuffle(herd: Herd, kind: int) -> int:
    desk, count = herd.desk[0], 0
    desk.draws += 1
    key = subkey(desk.key, desk.draws)
    for row in herd.roll[: desk.adults]:
        animal = herd.animals[row]
        herd.order[count] = row
        count += (animal.fate == ALIVE) & ((kind < 0) | (animal.kind == kind))
    for i in range(count):
        j = np.uint32(below(key, i, i + 1))
        herd.order[i], herd.order[j] = herd.order[j], herd.order[i]
    return count


@helper
def _link_all(herd: Herd) -> None:
    for ring in range(len(herd.links)):
        herd.links[ring].next = herd.links[ring].previous = ring
    for row in herd.roll[: herd.desk[0].listed]:
        link(herd, row)


@jit.inlined
def _check_places(herd: Herd) -> None:
    desk = herd.desk[0]
    for ring in range(len(herd.animals), len(herd.links)):
        row = herd.links[ring].next
        while row != ring:
            animal = herd.animals[row]
            inside = 0 <= animal.x < desk.width and 0 <= animal.y < desk.height
            if not inside or ring_at(herd, animal.kind, animal.x, animal.y) != ring:
                raise ValueError("an animal's x, y or kind was set directly. Move it with kit.move")
            row = herd.links[row].next


@jit.inlined
def _finish_step(herd: Herd) -> None:
    """Copy out the born and the dead if lineage is kept, and free the rows of the dead."""
    desk, living, free = herd.desk[0], 0, herd.desk[0].free
    if len(herd.born):
        _copy_lives(herd)
    for row in herd.roll[: desk.listed]:
        alive = herd.animals[row].fate == ALIVE
        herd.roll[living] = herd.free[free] = row
        living += alive
        free += not alive
    desk.listed, desk.free = living, free


@jit.inlined
def _copy_lives(herd: Herd) -> None:
    desk = herd.desk[0]
    if max(desk.born, desk.died) + desk.listed > len(herd.born):
        raise OutOfRows
    for index, row in enumerate(herd.roll[: desk.listed]):
        if index >= desk.adults:
            herd.born[desk.born] = herd.animals[row]
            desk.born += 1
        if herd.animals[row].fate != ALIVE:
            herd.died[desk.died] = herd.animals[row]
            desk.died += 1
