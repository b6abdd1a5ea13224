"""A set-up is all that is needed to start a run: world, seed and settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType
from typing import Any

from evo3d.core.errors import InputError, require
from evo3d.core.seeds import seed_text
from evo3d.core.settings import Settings
from evo3d.core.world import World
from evo3d.lab.experiments import Experiment, experiments_of, find_experiment, read_experiment
from evo3d.storage import experiment_file, notebook_file
from evo3d.storage.world_file import is_world_file, load_world
from evo3d.worlds import OPENING, find_world, loaded_worlds

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Setup:
    world: World
    experiment: Experiment
    seed: str
    settings: Settings  # every setting, checked

    def altered(self, seed: object = None, settings: Mapping[str, Any] | None = None) -> "Setup":
        """The same set-up with another seed or some other settings."""
        merged = {**self.settings, **self.world.parse_settings(settings or {})}
        self.world.check(merged)
        text = self.seed if seed is None else seed_text(seed)
        return replace(self, seed=text, settings=MappingProxyType(merged))

    def control(self) -> "Setup | None":
        """Its natural baseline: without the experiment's change, or else without the user's."""
        experiment = self.experiment
        before = {**self.world.defaults, **experiment.shared}
        undone = {name: before[name] for name in experiment.change or before}
        control = self.altered(settings=undone)
        return None if control.settings == self.settings else control


def set_up(
    source: Source,
    experiment: Source | None = None,
    seed: object = None,
    settings: Mapping[str, Any] | None = None,
) -> Setup:
    """A checked set-up from what a user gave. It is quick: no kernel is compiled."""
    if is_experiment(source):
        require(experiment is None, "Give an experiment's file or its name, not both.")
        chosen = read_experiment(Path(source))
    else:
        chosen = _experiment(world_of(source), experiment)
    return set_up_experiment(chosen, seed, settings)


def set_up_experiment(
    chosen: Experiment, seed: object = None, settings: Mapping[str, Any] | None = None
) -> Setup:
    bare = Setup(chosen.world, chosen, chosen.seed, {**chosen.world.defaults, **chosen.settings})
    return bare.altered(seed, settings)


def opening_setup() -> Setup:
    """What the app shows when it is given nothing."""
    return set_up(*OPENING)


def is_notebook(source: object) -> bool:
    return str(source).lower().endswith(notebook_file.SUFFIX)


def is_experiment(source: object) -> bool:
    """Notepad and TextEdit may add .txt to the name."""
    return str(source).lower().removesuffix(".txt").endswith(experiment_file.SUFFIX)


def world_of(source: Source) -> World:
    """A world by its name, or from the user's own file, which this runs."""
    if is_world_file(source):
        return load_world(Path(source))
    if Path(str(source)).suffix:
        raise InputError(
            f"{source} is not a world, a notebook (.evo3d), an experiment (.toml) or Python (.py)."
        )
    for world in loaded_worlds():
        if source != world.name and source in [each.name for each in experiments_of(world)]:
            raise InputError(
                f"{source} is an experiment, not a world. Try: {world.name} -e {source}"
            )
    return find_world(str(source))


def _experiment(world: World, given: Source | None) -> Experiment:
    if given is None:
        return experiments_of(world)[0]
    if not is_experiment(given):
        return find_experiment(world, str(given))
    experiment = read_experiment(Path(given))
    require(experiment.world is world, f"{given} is for {experiment.world.name}, not {world.name}.")
    return experiment
