"""How a life is handed down."""

from typing import Any

import numpy as np

from evo3d.core.chance import bell, below, subkey, uniform
from evo3d.core.geometry import clamp
from evo3d.core.jit import inlined
from evo3d.core.lives import ALIVE, NOBODY


@inlined
def beget(parent: Any, young: Any, young_id: int, step: int) -> None:
    """Make the life `young` an exact copy of one parent, and record the link."""
    parent.offspring += 1
    young.id, young.parent, young.family = young_id, parent.id, parent.family
    young.kind, young.depth, young.offspring = parent.kind, parent.depth + 1, 0
    young.mate, young.from_mate, young.mutated = NOBODY, 0, 0
    young.born, young.died, young.fate, young.killer = step, ALIVE, ALIVE, NOBODY
    for trait in range(len(parent.traits)):
        young.traits[trait] = young.parental[trait] = parent.traits[trait]


@inlined
def mutate(young: Any, key: np.uint64, chance: float, most: float, low: float, high: float) -> None:
    """Each trait has the same chance of an unaimed change of up to `most`."""
    for trait in range(len(young.traits)):
        if uniform(key, 2 * trait, 0.0, 1.0) < chance:
            _alter(young, trait, uniform(key, 2 * trait + 1, -most, most), low, high)


@inlined
def cross(mate: Any, young: Any, key: np.uint64, split: bool) -> None:
    """After `beget`, take some traits from a second parent: by a coin for each, or one half."""
    traits = len(young.traits)
    mate.offspring += 1
    young.mate, young.depth = mate.id, max(young.depth, mate.depth + 1)
    for trait in range(traits):
        young.parental[trait] = (young.parental[trait] + mate.traits[trait]) / 2
        coin = below(key, 0 if split else trait, 2) == 1
        if coin != (split and trait < traits // 2):
            young.traits[trait] = mate.traits[trait]
            young.from_mate |= 1 << trait


@inlined
def nudge_each(young: Any, key: np.uint64, chance: float, spread: float) -> None:
    """Each gene, from 0 to 1, has the same chance of a bell-shaped nudge."""
    for trait in range(len(young.traits)):
        if uniform(key, 2 * trait, 0.0, 1.0) < chance:
            _alter(young, trait, spread * bell(subkey(key, 2 * trait + 1)), 0.0, 1.0)


@inlined
def nudge_one(young: Any, key: np.uint64, chance: float, size: float) -> None:
    """With some chance, one gene chosen at random moves up or down by a fixed amount."""
    if uniform(key, 0, 0.0, 1.0) < chance:
        change = size if below(key, 1, 2) == 1 else -size
        _alter(young, below(key, 2, len(young.traits)), change, 0.0, 1.0)


@inlined
def _alter(young: Any, trait: int, change: float, low: float, high: float) -> None:
    young.traits[trait] = clamp(young.traits[trait] + change, low, high)
    young.mutated |= 1 << trait


@inlined
def end_life(life: Any, step: int, fate: int, killer: int) -> None:
    life.died, life.fate, life.killer = step, fate, killer
