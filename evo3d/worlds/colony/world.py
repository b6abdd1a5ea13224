"""Colony's declarations, under the World contract."""

from collections.abc import Sequence
from functools import cached_property
from types import ModuleType

import numpy as np

from evo3d.core.errors import require
from evo3d.core.lives import Counted, life_dtype
from evo3d.core.scene import ANIMAL, PLANT, Lattice, Scene
from evo3d.core.settings import Settings
from evo3d.core.world import Death, Kind, Measure, Regard, Spectrum, State, World
from evo3d.worlds.colony import rules as r
from evo3d.worlds.colony.regards import regards
from evo3d.worlds.colony.settings import SETTINGS

_BYTES_A_SQUARE = 22
_CLASSROOM_SQUARES = 96 * 64


class Colony(World):
    name = "colony"
    title = "Colony"
    summary = "Cells on a map, whose genes decide whom they see and whom they befriend."
    steps_per_season = 20
    step_seconds = 0.1
    lineage = False
    settings = SETTINGS
    kinds = (Kind("cell", "cells", "cell", "#3d8fe0"),)
    traits = ()  # its genes are circular, so they have no means
    spectra = (
        Spectrum("A", "Gene A", "A cell's red.", "#e0524d"),
        Spectrum("B", "Gene B", "A cell's green.", "#2fa66a"),
        Spectrum("C", "Gene C", "A cell's blue.", "#3d8fe0"),
        Spectrum(
            "Z",
            "Gene Z",
            "Never tested. It spreads by chance, or by riding with a winner.",
            "#8a919c",
            neutral=True,
        ),
        Spectrum("energy", "Energy", "A cell divides above 160.", "#d9a21b", circular=False),
    )
    deaths = (Death("starved", "starved", "starvation"), Death("aged", "died of age", "old age"))
    activities = ()
    measures = (
        Measure("failed_divisions", "Failed divisions", "", compared=True),
        Measure("genotypes", "Genotypes with two or more cells", "", flow=False, compared=True),
        Measure("commonest_z", "Share with the commonest Z", "%", flow=False, compared=True),
    )

    @cached_property
    def _census(self) -> ModuleType:
        # Imported on first use, so that the window opens without waiting for numba.
        from evo3d.worlds.colony import census

        return census

    def create(self, settings: Settings, seed: int) -> State:
        return self._census.create(settings, seed)

    def step(self, state: State, settings: Settings, now: int, steps: int) -> Counted:
        return self._census.advance(state, settings, now, steps)

    def observe(self, state: State, settings: Settings) -> Scene:
        layers = {name: layer.copy() for name, layer in _layers(state).items()}
        lattice = Lattice(layers, ("A", "B", "C"), "energy", self.count_spectra(state))
        nothing = np.empty(0, ANIMAL), np.empty(0, life_dtype(0)), np.empty(0, PLANT)
        return Scene(settings["width"], settings["height"], *nothing, wraps=True, lattice=lattice)

    def head_count(self, state: State) -> np.ndarray:
        return np.array([np.count_nonzero(state["energy"])])

    def creatures(self, state: State) -> dict[str, np.ndarray]:
        y, x = state["energy"].nonzero()
        order = np.argsort(state["id"][y, x])
        y, x = y[order], x[order]
        return {
            **{name: state[name][y, x] for name in ("id", "parent")},
            "kind": np.full(len(x), self.kinds[0].name),
            "x": x,
            "y": y,
            **{name: layer[y, x].astype(int) for name, layer in _layers(state).items()},
        }

    def count_spectra(self, state: State) -> np.ndarray:
        return self._census.spectra(state)

    def regards(self, scene: Scene, settings: Settings, x: int, y: int) -> Sequence[Regard]:
        return regards(scene.lattice, r.rules_of(settings), x, y) if scene.lattice else ()

    def measure(self, state: State) -> Sequence[float]:
        return [state["books"]["failed_divisions"][0], *self._census.variety(state)]

    def area(self, settings: Settings) -> float:
        return max(1.0, settings["width"] * settings["height"] / _CLASSROOM_SQUARES)

    def largest_state(self, settings: Settings) -> int:
        return settings["width"] * settings["height"] * _BYTES_A_SQUARE

    def check(self, settings: Settings) -> None:
        founders, squares = settings["founders"], settings["width"] * settings["height"]
        require(
            founders <= squares, f"{founders} founders do not fit on a map of {squares} squares."
        )

    def check_state(self, state: State, settings: Settings) -> None:
        shape = settings["height"], settings["width"]
        whole = state["genes"].shape == (len(r.GENES), *shape) and len(state["books"]) == 1
        fits = all(state[name].shape == shape for name in ("energy", "age", "id", "parent"))
        require(whole and fits, "its map is the wrong size")
        require((state["age"] <= r.OLDEST * (state["energy"] > 0)).all(), "an age is wrong")
        require((state["id"] < state["books"]["next_cell"]).all(), "an id would be used twice")


def _layers(state: State) -> dict[str, np.ndarray]:
    genes = dict(zip(r.GENES, state["genes"], strict=True))
    return {"energy": state["energy"], "age": state["age"], **genes}
