"""What the user can do to the Wilds with a click."""

import numpy as np

from evo3d.core.errors import require
from evo3d.core.herd import total_energy
from evo3d.core.lives import NOBODY
from evo3d.core.settings import Settings
from evo3d.core.table import joined
from evo3d.core.world import State
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import BUSH, FOOD
from evo3d.worlds.wilds.land import room_for_bush, walkable
from evo3d.worlds.wilds.season import make_adults, rules_of

_RELEASED = {"release-grazer": c.GRAZER, "release-hunter": c.HUNTER}
_NOT_THERE = "That place is water or rock, or too near the fence."


def use(state: State, settings: Settings, now: int, tool: str, x: float, y: float) -> np.ndarray:
    """Returns the lives that arrived."""
    if tool == "clear-bush":
        _clear_bush(state, x, y)
        return state["lives"][:0]
    require(walkable(state["obstacles"], settings["field_size"], x, y), _NOT_THERE)
    if tool == "plant-bush":
        _plant_bush(state, settings, now, x, y)
        return state["lives"][:0]
    limit = settings["max_population"]
    require(len(state["lives"]) < limit, f"The software limit of {limit:,} animals is reached.")
    genes = state["lives"]["traits"].shape[1]
    bodies, lives = make_adults(state, rules_of(settings), np.array([_RELEASED[tool]]), genes, now)
    bodies["x"], bodies["y"] = x, y
    state["bodies"], state["lives"] = joined(state["bodies"], bodies), joined(state["lives"], lives)
    return lives


def _plant_bush(state: State, settings: Settings, now: int, x: float, y: float) -> None:
    room = room_for_bush(state["obstacles"], settings["field_size"], state["bushes"], x, y)
    require(room, "That is too near another bush.")
    bush = np.zeros(1, BUSH)
    bush["id"], bush["x"], bush["y"], bush["drops_at"] = state["books"]["next_bush"], x, y, now
    bush["resident"] = NOBODY
    state["books"]["next_bush"] += 1
    state["bushes"] = joined(state["bushes"], bush)
    state["meals"] = joined(state["meals"], np.zeros(c.MEALS_A_BUSH, FOOD))


def _clear_bush(state: State, x: float, y: float) -> None:
    bushes, bodies = state["bushes"], state["bodies"]
    dx, dy = bushes["x"] - x, bushes["y"] - y
    gaps = dx * dx + dy * dy
    require((gaps <= c.BUSH_SPACING * c.BUSH_SPACING).any(), "There is no bush there.")
    row = int(gaps.argmin())
    first, last = row * c.MEALS_A_BUSH, (row + 1) * c.MEALS_A_BUSH
    state["books"]["food_rotted"] += total_energy(state["meals"][first:last])
    for axis in "xy":
        bodies[f"home_{axis}"][bodies["id"] == bushes["resident"][row]] = -1
    state["bushes"] = joined(bushes[:row], bushes[row + 1 :])
    state["meals"] = joined(state["meals"][:first], state["meals"][last:])
    # Later meals have moved up. Whoever was after one of this bush's stops to think again.
    grazing, rows = bodies["aim"] == c.MEAL, bodies["target_row"]
    lost = grazing & (first <= rows) & (rows < last)
    rows[grazing & (rows >= last)] -= c.MEALS_A_BUSH
    bodies["state"][lost], bodies["aim"][lost] = c.REST, c.NO_TARGET
