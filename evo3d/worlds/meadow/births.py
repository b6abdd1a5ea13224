"""Kernels that found the population and breed it."""

from typing import Any

import numpy as np

from evo3d.core.chance import shuffle, stream, subkey, uniform
from evo3d.core.geometry import clamp, direction, squared_gap
from evo3d.core.grid import NOTHING, fill, nearest
from evo3d.core.inheritance import beget, mutate
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.core.scene import NEVER
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import Herd, Rules
from evo3d.worlds.meadow.steps import list_kind

# A new animal's random numbers.
_TRAITS, _X, _Y, _HEADING = range(4)


@kernel
def found(
    books: np.ndarray, bodies: np.ndarray, lives: np.ndarray, grazers: int, side: float
) -> None:
    """Give the founders their traits and places. The grazers come first."""
    for row in range(len(lives)):
        life, body = lives[row], bodies[row]
        # Numbered within its kind, so that one kind's founders do not depend on the other's.
        number = row if life.kind == c.GRAZER else row - grazers
        key = subkey(subkey(stream(books[0].seed, c.FOUNDING, 0), life.kind), number)
        for trait in range(len(life.traits)):
            value = uniform(subkey(key, _TRAITS), trait, c.FOUNDER_LOW, c.FOUNDER_HIGH)
            life.traits[trait] = life.parental[trait] = value
        _embody(body, life, key, c.FOUNDER_ENERGY)
        body.x = uniform(key, _X, body.wall_gap, side - body.wall_gap)
        body.y = uniform(key, _Y, body.wall_gap, side - body.wall_gap)


@kernel
def breed(
    books: np.ndarray, herd: Herd, bodies: np.ndarray, lives: np.ndarray, rules: Rules, step: int
) -> int:
    """Each adult that can has one young, while `bodies` and `lives` have room. Counts the born."""
    book, born = books[0], 0
    fill(herd.grid, herd.bodies, herd.order[: list_kind(herd, herd.roll, c.PREDATOR)])
    shuffle(stream(book.seed, c.BREEDING_ORDER, step), herd.roll, herd.order)
    for row in herd.order:
        parent = herd.bodies[row]
        if parent.energy < c.BREEDING_ENERGY or _crowded(herd, row, rules.territory):
            continue
        if born == len(bodies):
            book.blocked_births += 1
            continue
        key = subkey(stream(book.seed, c.BIRTHS, step), parent.id)
        beget(herd.lives[row], lives[born], book.next_animal, step)
        genes = subkey(key, _TRAITS)
        mutate(lives[born], genes, rules.mutation, c.LARGEST_MUTATION, c.TRAIT_LOW, c.TRAIT_HIGH)
        _embody(bodies[born], lives[born], key, c.NEWBORN_ENERGY)
        _place_beside(parent, bodies[born], key, rules.side)
        parent.energy -= c.NEWBORN_ENERGY
        book.energy_to_young += c.NEWBORN_ENERGY
        book.next_animal += 1
        born += 1
    return born


@inlined
def _crowded(herd: Herd, row: int, territory: float) -> bool:
    body = herd.bodies[row]
    if body.kind != c.PREDATOR:
        return False
    rival = nearest(herd.grid, herd.bodies, body.x, body.y, territory, 0.0, row)
    if rival == NOTHING:
        return False
    return squared_gap(herd.bodies[rival], body) < territory * territory


@inlined
def _embody(body: Any, life: Any, key: np.uint64, energy: float) -> None:
    """Work out what its traits give and cost. `body` starts as zeros."""
    speed, size, sensing = life.traits[c.SPEED], life.traits[c.SIZE], life.traits[c.SENSING]
    body.id, body.kind, body.energy = life.id, life.kind, energy
    body.dx, body.dy = direction(uniform(key, _HEADING, -0.5, 0.5))
    body.target, body.last_meal, body.activity = NOBODY, NEVER, c.WAITING
    body.stride = c.DISTANCE_A_SECOND * speed * c.STEP_SECONDS
    body.sight = c.SIGHT * sensing
    reach = c.GRAZING_REACH if life.kind == c.GRAZER else c.CATCHING_REACH
    body.reach = reach * size + body.stride
    body.capacity = c.BASE_CAPACITY + c.CAPACITY_BY_SIZE * size
    body.wall_gap = c.WALL_GAP * size
    body.upkeep = (
        c.BASE_UPKEEP
        + c.SPEED_UPKEEP * speed * speed
        + c.SIZE_UPKEEP * size * size
        + c.SENSING_UPKEEP * sensing
    )


@inlined
def _place_beside(parent: Any, young: Any, key: np.uint64, side: float) -> None:
    low, high = young.wall_gap, side - young.wall_gap
    young.x = clamp(parent.x + uniform(key, _X, -c.BIRTH_SCATTER, c.BIRTH_SCATTER), low, high)
    young.y = clamp(parent.y + uniform(key, _Y, -c.BIRTH_SCATTER, c.BIRTH_SCATTER), low, high)
