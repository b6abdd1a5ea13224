"""What each gene gives and what it costs. This is the whole of their effect.

Most gains are straight lines and most costs steepen, so the best value lies between the ends.
"""

from typing import Any

import numpy as np

from evo3d.core.chance import uniform
from evo3d.core.geometry import direction
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.core.scene import NEVER
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.motion import vigour

_DT = c.STEP_SECONDS
_HEADING, _LUCK = range(2)  # a new body's random numbers


@kernel
def embody(body: Any, life: Any, key: np.uint64) -> None:
    """Make a newborn's body from its genes. `body` starts as zeros."""
    genes = life.traits
    life.kind = (genes[c.AGGRESSION] >= c.MIXED_FROM) + (genes[c.AGGRESSION] >= c.HUNTER_FROM)
    _moving(body, genes)
    _sensing(body, genes)
    _feeding(body, genes)
    _living(body, genes)
    seconds = (140 + 300 * genes[c.LIFESPAN]) * (1.1 - 0.6 * genes[c.FERTILITY] ** 2)
    body.dies_at = life.born + int(seconds * uniform(key, _LUCK, 0.85, 1.15) / _DT)
    body.dx, body.dy = direction(uniform(key, _HEADING, -0.5, 0.5))
    body.id, body.state, body.threat, body.last_meal = life.id, c.REST, NOBODY, NEVER
    body.wind, body.health, body.flesh = 1.0, 1.0, c.NEWBORN_FLESH
    body.home_x = body.home_y = -1.0
    body.vigour = vigour(body, life.born)
    for memory in range(c.MEMORIES):
        body.memory_x[memory] = body.memory_y[memory] = -1.0


@inlined
def _moving(body: Any, genes: np.ndarray) -> None:
    speed, size = genes[c.SPEED], genes[c.SIZE]
    body.stride = (0.04 + 0.07 * speed) * (1 - 0.05 * size**2) * _DT
    body.sprint = body.stride * (2.3 - 0.56 * genes[c.EFFICIENCY] ** 2)
    body.effort = 126 + 920 * speed**4 + 2000 * speed**12
    body.breath = _DT / (4 + 6 * genes[c.STAMINA])
    body.turn_cos, body.turn_sin = direction((1.1 - 0.6 * size) * _DT)


@inlined
def _sensing(body: Any, genes: np.ndarray) -> None:
    body.sight = 0.18 + 0.27 * genes[c.VISION]
    body.reaction = 3 + int(4 * genes[c.VISION] + 0.5)
    body.visibility = 1 - 0.6 * genes[c.CAMOUFLAGE]
    body.allure = 1 - 0.95 * genes[c.CAMOUFLAGE] ** 2


@inlined
def _feeding(body: Any, genes: np.ndarray) -> None:
    aggression = body.aggression = genes[c.AGGRESSION]
    body.from_plants = 1 - 0.43 * aggression - 0.37 * aggression**2
    body.from_meat = 0.46 + 0.54 * aggression
    body.persistence = 23 * (aggression - c.HUNTS_ABOVE) / _DT
    body.bite = (8 + 35 * genes[c.BITE]) * _DT
    body.capacity = 75 + 50 * genes[c.STAMINA]
    body.hungry_below = body.capacity * (0.65 + 0.2 * genes[c.STAMINA])
    body.mouthful = (5 + 10 * genes[c.METABOLISM]) * _DT


@inlined
def _living(body: Any, genes: np.ndarray) -> None:
    organs = (
        0.12
        + 0.04 * genes[c.SIZE] ** 2
        + 0.08 * genes[c.VISION] ** 2
        + 0.18 * genes[c.METABOLISM] ** 2
        + 0.18 * genes[c.LIFESPAN] ** 2
        + 0.08 * genes[c.STAMINA] ** 2
        + 0.10 * genes[c.BITE] ** 2
    )
    slowness = 0.9 + 0.1 * genes[c.SIZE] ** 2
    body.upkeep = organs * (1.2 - 0.45 * genes[c.EFFICIENCY]) * _DT
    body.recovery = (0.05 + 0.1 * genes[c.METABOLISM]) * _DT
    body.adult_flesh = 28 + 36 * genes[c.SIZE]
    body.growth = body.adult_flesh * (0.01 + 0.015 * genes[c.METABOLISM]) / slowness * _DT
    body.mating_steps = int((40 - 23 * genes[c.FERTILITY]) * slowness / _DT)
