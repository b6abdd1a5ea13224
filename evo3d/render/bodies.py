"""Which body an animal has: its kind's model, or a blend of two in a world with a `morph`."""

from collections.abc import Callable
from typing import Any

import numpy as np

from evo3d.core.world import World
from evo3d.render.models import Animal, animal_model

Body = str | tuple[str, str]  # a model's name, or the two that are blended

# In a chase a blended body bounds. animal.vert has the same numbers.
BOUND_STRIDE = 0.7  # the share by which its stride lengthens
BOUND_GAIT = 0.55  # how far its gait goes back toward the first model's: a trot becomes a gallop


def bodies_of(world: World) -> list[Body]:
    """By kind."""
    return [world.morph.models if world.morph else kind.model for kind in world.kinds]


def measure(
    world: World, animals: np.ndarray | np.void, of: Callable[[Animal], Any], dtype: type = float
) -> np.ndarray:
    """Some number or numbers of a model, for each row that has a `kind` and a `form`."""
    if world.morph:
        return blend(world.morph.models, animals["form"], of).astype(dtype)
    return np.array([of(animal_model(kind.model)) for kind in world.kinds], dtype)[animals["kind"]]


def blend(body: Body, forms: np.ndarray, of: Callable[[Animal], Any]) -> np.ndarray:
    first, second = (np.array(of(animal_model(name))) for name in ends(body))
    return first + np.multiply.outer(forms, second - first)


def ends(body: Body) -> tuple[str, str]:
    return (body, body) if isinstance(body, str) else body


def landings(model: Animal) -> tuple[float, ...]:
    """The phase at which each foot lands: fore left, fore right, hind left, hind right."""
    return (*model.gait.fore.lands, *model.gait.hind.lands)


def blended_landings(body: Body) -> tuple[np.ndarray, np.ndarray]:
    """Those of both ends, numbered so that each foot changes its timing by the shorter way."""
    first, second = (np.array(landings(animal_model(name))) for name in ends(body))
    return first, first + 0.5 - (0.5 - (second - first)) % 1
