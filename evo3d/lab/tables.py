"""A run as named columns, for pandas and for spreadsheets."""

import numpy as np

from evo3d.core.lives import ALIVE
from evo3d.core.table import joined
from evo3d.core.world import World
from evo3d.lab.frame import Frame

Columns = dict[str, np.ndarray]


def creatures(frame: Frame) -> Columns:
    lives, animals = frame.scene.lives, frame.scene.animals
    return {
        **_identity(frame.world, lives),
        **{name: np.array(animals[name]) for name in ("x", "y", "energy")},
        "age": frame.step - lives["born"],
        **_inheritance(frame.world, lives),
    }


def individuals(frame: Frame) -> Columns:
    lives = joined(frame.chronicle.finished, frame.scene.lives)
    lives = lives.take(np.argsort(lives["id"]))
    alive = lives["died"] == ALIVE
    fates = np.array([*(death.name for death in frame.world.deaths), "alive"])
    return {
        **_identity(frame.world, lives),
        "fate": fates[np.where(alive, len(fates) - 1, lives["fate"])],
        "born": np.array(lives["born"]),
        "died": np.where(alive, np.nan, lives["died"]),
        "age": np.where(alive, frame.step, lives["died"]) - lives["born"],
        **_inheritance(frame.world, lives),
    }


def history(frame: Frame) -> Columns:
    """Each row also says which run it is from, and the settings under which it ended."""
    recorded, setup = frame.chronicle.history, frame.setup
    steps = recorded["step"]
    origin = {"world": setup.world.name, "experiment": setup.experiment.name, "seed": setup.seed}
    columns = {**{name: np.full(len(steps), text) for name, text in origin.items()}, **recorded}
    for name, first in setup.settings.items():
        changes = [change for change in frame.changes if change.name == name]
        values = np.array([first, *(change.value for change in changes)])
        columns[f"set_{name}"] = values[np.searchsorted([c.step for c in changes], steps)]
    return columns


def frequencies(frame: Frame) -> Columns:
    """A row for each value that anybody had, at each recorded season's end."""
    recorded = frame.chronicle.spectra
    time, spectrum, value = recorded["counts"].nonzero()
    return {
        "step": recorded["step"][time],
        "name": np.array([each.name for each in frame.world.spectra], str)[spectrum],
        "value": value,
        "count": recorded["counts"][time, spectrum, value],
    }


def _identity(world: World, lives: np.ndarray) -> Columns:
    kinds = np.array([kind.name for kind in world.kinds])
    return {
        "id": np.array(lives["id"]),
        "parent": np.array(lives["parent"]),
        **({"mate": np.array(lives["mate"])} if world.parents == 2 else {}),
        "kind": kinds[lives["kind"]],
    }


def _inheritance(world: World, lives: np.ndarray) -> Columns:
    traits = {trait.name: np.array(lives["traits"][:, t]) for t, trait in enumerate(world.traits)}
    return {**traits, **{name: np.array(lives[name]) for name in ("family", "depth", "offspring")}}
