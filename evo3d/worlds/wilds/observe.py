"""The state of the Wilds as a scene to draw."""

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.core.scene import ANIMAL, CIRCLE, PLANT, Land, Scene, recast
from evo3d.core.table import copied
from evo3d.core.world import State
from evo3d.worlds.wilds import constants as c

_SMALLEST, _LARGEST = 0.062, c.FENCE_GAP  # the radius of an adult
_NEWBORN = 0.55  # of that
_FORM_SPAN = (0.15, 0.85)  # of aggression: all rabbit below, and all fox above
_FEATURE_SPAN = (0.6, 1.7)  # legs and ears, from a gene of 0 to one of 1


def scene_of(state: State, side: float) -> Scene:
    bodies, obstacles = state["bodies"], state["obstacles"].ravel()
    bushes = recast(state["bushes"], CIRCLE)
    bushes["radius"] = c.BUSH_RADIUS
    ponds, rocks = (
        recast(obstacles[(obstacles["pond"] == pond) & (obstacles["radius"] > 0)], CIRCLE)
        for pond in (True, False)
    )
    memories = np.stack([bodies["memory_x"], bodies["memory_y"]], axis=-1, dtype=np.float32)
    homes = np.stack([bodies["home_x"], bodies["home_y"]], axis=-1, dtype=np.float32)[:, None]
    return Scene(
        side,
        side,
        _animals(state),
        copied(state["lives"]),
        _food(state["meals"]),
        land=Land((int(state["books"]["seed"][0]), side), state["hills"].copy(), ponds, rocks),
        bushes=bushes,
        carcasses=_food(state["carcasses"]),
        gauges={"Health": bodies["health"].copy(), "Wind": bodies["wind"].clip(0)},
        places={
            "Remembered food": np.where(memories < 0, np.nan, memories),
            "Burrow": np.where(homes < 0, np.nan, homes),
        },
    )


def _animals(state: State) -> np.ndarray:
    bodies, lives = state["bodies"], state["lives"]
    genes, animals = lives["traits"], recast(bodies, ANIMAL)
    animals["kind"], animals["activity"] = lives["kind"], bodies["state"]
    animals["heading"] = np.arctan2(bodies["dy"], bodies["dx"])
    grown = (bodies["flesh"] - c.NEWBORN_FLESH) / (bodies["adult_flesh"] - c.NEWBORN_FLESH)
    adult = np.interp(genes[:, c.SIZE], (0, 1), (_SMALLEST, _LARGEST - 1e-6))
    animals["radius"] = adult * np.interp(grown, (0, 1), (_NEWBORN, 1))
    animals["legs"] = np.interp(genes[:, c.SPEED], (0, 1), _FEATURE_SPAN)
    animals["ears"] = np.interp(genes[:, c.VISION], (0, 1), _FEATURE_SPAN)
    animals["form"] = np.interp(genes[:, c.AGGRESSION], _FORM_SPAN, (0, 1))

    rows = np.searchsorted(bodies["id"], bodies["target"]).clip(max=len(bodies) - 1)
    paired = (bodies["aim"] == c.ANIMAL) & (bodies["id"][rows] == bodies["target"])
    placed = np.isin(bodies["aim"], (c.PLACE, c.MEAL, c.CARCASS))
    animals["other"] = np.where(paired, bodies["target"], NOBODY)
    for axis in "xy":
        where = [bodies[axis][rows], bodies[f"goal_{axis}"]]
        animals[f"target_{axis}"] = np.select([paired, placed], where, np.nan)
    return animals


def _food(rows: np.ndarray) -> np.ndarray:
    there = rows.compress(rows["energy"] > 0)
    food = recast(there, PLANT)
    food["left"] = there["energy"] / there["whole"]
    return food
