"""What a world's `found` is handed, to make its first animals."""

from typing import Any

import numpy as np

from evo3d.core import jit
from evo3d.core.chance import stream, uniform
from evo3d.core.errors import require
from evo3d.core.lives import founders
from evo3d.core.scene import NEVER, recast
from evo3d.core.world import World
from evo3d.kit.herd import animal_dtype
from evo3d.kit.turns import FOUNDING


class Founding:
    def __init__(self, world: World, seed: int, field: tuple[int, int]) -> None:
        self._world, self._seed, self._field = world, np.uint64(seed), field
        self._draws = 0
        self.animals = np.empty(0, animal_dtype(len(world.traits)))

    def uniform(self, low: float, high: float, shape: Any) -> np.ndarray:
        """Random numbers from `low` up to `high`."""
        values = np.empty(shape)
        self._draws += 1
        _fill(self._seed, self._draws, values.reshape(-1), float(low), float(high))
        return values

    def integers(self, count: int, shape: Any) -> np.ndarray:
        """Random whole numbers from 0 up to `count`."""
        return self.uniform(0, count, shape).astype(np.int64)

    def add(self, kind: int, x: Any, y: Any, energy: Any, **traits: Any) -> None:
        """Animals of one kind. Each value is an array, or one number for them all."""
        world, names = self._world, [trait.name for trait in self._world.traits]
        require(kind in range(len(world.kinds)), f"There is no kind number {kind!r}.")
        require(
            set(traits) == set(names), f"Give exactly these traits: {', '.join(names) or 'none'}."
        )
        x, y, energy, *genes = np.broadcast_arrays(
            *np.atleast_1d(x, y, energy, *(traits[name] for name in names))
        )
        for values, side in zip((x, y), self._field, strict=True):
            require(((values >= 0) & (values < side)).all(), "An animal is outside the field.")
        for values, trait in zip(genes, world.traits, strict=True):
            within = (trait.limits[0] <= values) & (values <= trait.limits[1])
            require(within.all(), f"A founder's {trait.name} is outside its limits.")
        genomes = np.array(genes, float).reshape(len(names), len(x)).T
        lives = founders(np.full(len(x), kind), genomes, len(self.animals))
        new = recast(lives, self.animals.dtype)
        new["x"], new["y"], new["energy"], new["dx"], new["last_meal"] = x, y, energy, 1, NEVER
        self.animals = np.concatenate([self.animals, new], dtype=new.dtype)


@jit.kernel
def _fill(seed: np.uint64, draw: int, values: np.ndarray, low: float, high: float) -> None:
    key = stream(seed, FOUNDING, draw)
    for index in range(len(values)):
        values[index] = uniform(key, index, low, high)
