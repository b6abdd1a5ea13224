"""A set-up is all that is needed to start a run: world, seed and settings."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any

from evo3d.core.seeds import seed_text
from evo3d.core.settings import Settings
from evo3d.core.world import World
from evo3d.lab.experiments import Experiment, experiments_of, find_experiment
from evo3d.worlds import OPENING, find_world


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


def set_up(
    source: str,
    experiment: str | None = None,
    seed: object = None,
    settings: Mapping[str, Any] | None = None,
) -> Setup:
    """A checked set-up from what a user gave. It is quick: no kernel is compiled."""
    world = find_world(source)
    chosen = experiments_of(world)[0] if experiment is None else find_experiment(world, experiment)
    bare = Setup(world, chosen, chosen.seed, {**world.defaults, **chosen.settings})
    return bare.altered(seed, settings)


def opening_setup() -> Setup:
    """What the app shows when it is given nothing."""
    return set_up(*OPENING)
