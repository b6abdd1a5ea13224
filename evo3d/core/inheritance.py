"""How a life is handed down."""

from typing import Any

import numpy as np

from evo3d.core.chance import uniform
from evo3d.core.geometry import clamp
from evo3d.core.jit import inlined
from evo3d.core.lives import ALIVE, NOBODY


@inlined
def beget(parent: Any, young: Any, young_id: int, step: int) -> None:
    """Make the life `young` an exact copy of one parent, and record the link."""
    parent.offspring += 1
    young.id, young.parent, young.family = young_id, parent.id, parent.family
    young.kind, young.depth, young.offspring = parent.kind, parent.depth + 1, 0
    young.born, young.died, young.fate, young.killer = step, ALIVE, ALIVE, NOBODY
    for trait in range(len(parent.traits)):
        young.traits[trait] = young.parental[trait] = parent.traits[trait]


@inlined
def mutate(young: Any, key: np.uint64, chance: float, most: float, low: float, high: float) -> None:
    """Each trait has the same chance of an unaimed change of up to `most`."""
    for trait in range(len(young.traits)):
        if uniform(key, 2 * trait, 0.0, 1.0) < chance:
            change = uniform(key, 2 * trait + 1, -most, most)
            young.traits[trait] = clamp(young.traits[trait] + change, low, high)


@inlined
def end_life(life: Any, step: int, fate: int, killer: int) -> None:
    life.died, life.fate, life.killer = step, fate, killer
