"""What can happen to an animal. The books, the lineage and the picture all follow from these."""

import math
from typing import Any

import numpy as np

from evo3d.core import lives
from evo3d.core.geometry import clamp
from evo3d.core.inheritance import beget, end_life
from evo3d.core.lives import ALIVE
from evo3d.core.scene import NEVER
from evo3d.kit.herd import NOBODY, Herd, OutOfRows, chance, helper, now
from evo3d.kit.places import inside, link, unlink


@helper
def is_alive(herd: Herd, row: int) -> bool:
    return row != NOBODY and herd.animals[row].fate == ALIVE


@helper
def move(herd: Herd, row: int, dx: float, dy: float) -> None:
    """Move by (dx, dy). It stops at a fence, or comes round the edge of a field that wraps."""
    desk, animal = herd.desk[0], herd.animals[row]
    if animal.fate != ALIVE or (dx == 0 and dy == 0):
        return
    distance = math.sqrt(dx * dx + dy * dy)
    if row < 0 or not distance < math.inf:
        raise ValueError("move needs an animal, and a finite distance")
    unlink(herd, row)
    animal.x = inside(animal.x + dx, desk.width, desk.wraps)
    animal.y = inside(animal.y + dy, desk.height, desk.wraps)
    animal.dx, animal.dy = dx, dy
    animal.odometer += distance
    link(herd, row)


@helper
def eat(herd: Herd, row: int, energy: float) -> None:
    animal = herd.animals[row]
    animal.energy += energy
    animal.last_meal = now(herd)


@helper
def born(herd: Herd, parent: int, energy: float) -> int:
    """A copy of `parent` in the same place, given `energy` of the parent's. Returns its row.

    At the software limit the birth is blocked and counted, and this returns NOBODY.
    """
    desk, book, adult = herd.desk[0], herd.books[0], herd.animals[parent]
    if adult.fate != ALIVE:
        return NOBODY
    if desk.living >= desk.limit:
        book.blocked += 1
        return NOBODY
    if desk.free == 0:
        raise OutOfRows
    desk.free -= 1
    row: Any = np.int64(herd.free[desk.free])
    young = herd.animals[row]
    beget(adult, young, book.next_animal, book.step)
    young.x, young.y, young.dx, young.dy = adult.x, adult.y, adult.dx, adult.dy
    young.energy, young.odometer, young.last_meal = energy, 0.0, NEVER
    adult.energy -= energy
    link(herd, row)
    herd.roll[desk.listed] = row
    herd.births[book.step - desk.first_step, young.kind] += 1
    book.next_animal += 1
    desk.listed += 1
    desk.living += 1
    return row


@helper
def mutate(herd: Herd, young: int, rate: float, most: float) -> None:
    """Each trait of a newborn has the chance `rate` of moving by up to `most`, within limits."""
    if young == NOBODY:
        return
    animal = herd.animals[young]
    if animal.born != now(herd):
        raise ValueError("only a newborn can mutate: traits never change in life")
    for trait in range(len(animal.traits)):
        if chance(herd) < rate:
            moved = animal.traits[trait] + most * (2 * chance(herd) - 1)
            animal.traits[trait] = clamp(moved, herd.limits[trait, 0], herd.limits[trait, 1])
            animal.mutated |= 1 << trait


@helper
def die(herd: Herd, row: int, cause: int, killer: int = NOBODY) -> None:
    """`cause` counts along the world's `deaths`. `killer` is a row."""
    desk, animal = herd.desk[0], herd.animals[row]
    if row < 0 or cause < 0:
        raise IndexError("there is no such animal or cause of death")
    if animal.fate == ALIVE:
        herd.deaths[now(herd) - desk.first_step, animal.kind, cause] += 1
        end_life(
            animal, now(herd), cause, lives.NOBODY if killer == NOBODY else herd.animals[killer].id
        )
        unlink(herd, row)
        desk.living -= 1
