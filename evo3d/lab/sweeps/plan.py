"""What a sweep will run. A cell is one combination of values, and has a run for each seed."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np

from evo3d.core.errors import InputError, require, whole_number
from evo3d.core.settings import Setting, Value, show_value
from evo3d.core.version import __version__
from evo3d.core.world import World
from evo3d.lab.memory import estimate
from evo3d.lab.one_seed import seed_names
from evo3d.lab.outcome import counted
from evo3d.lab.replicates import MOST_SEEDS
from evo3d.lab.setups import Setup
from evo3d.lab.sweeps.values import values_of
from evo3d.storage.world_file import world_text

MOST_RUNS = 100_000


class Varied(NamedTuple):
    setting: Setting
    values: tuple[Value, ...]

    @property
    def label(self) -> str:
        return self.setting.label + (f" ({self.setting.unit})" if self.setting.unit else "")

    @property
    def shown(self) -> list[str]:
        return [show_value(value) for value in self.values]


@dataclass(frozen=True)
class SweepPlan:
    """Runs are numbered by cell and then by seed. The first setting changes most slowly."""

    setup: Setup  # of the first run
    varied: tuple[Varied, ...]
    seeds: tuple[str, ...]
    steps: int

    @property
    def world(self) -> World:
        return self.setup.world

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(each.values) for each in self.varied)

    @property
    def cells(self) -> int:
        return math.prod(self.shape)

    @property
    def runs(self) -> int:
        return self.cells * len(self.seeds)

    @property
    def length(self) -> str:
        seasons, rest = divmod(self.steps, self.world.steps_per_season)
        return counted(self.steps, "step") if rest else counted(seasons, "season")

    @property
    def size(self) -> str:
        """How many runs it has, and why."""
        product = f"{' × '.join(map(str, self.shape))} values, {counted(len(self.seeds), 'seed')}"
        return f"{counted(self.runs, 'run')} ({product}), each for {self.length}"

    @property
    def fixed(self) -> dict[str, Value]:
        names = {each.setting.name for each in self.varied}
        return {name: value for name, value in self.setup.settings.items() if name not in names}

    @property
    def identity(self) -> dict[str, Any]:
        """All that its results depend on. Two sweeps may share a folder only if it is equal."""
        text = world_text(self.world)
        return {
            "version": __version__,
            "world": self.world.name,
            "world_text": text and hashlib.sha256(text.source).hexdigest(),
            "settings": self.fixed,
            "varied_settings": [[each.setting.name, list(each.values)] for each in self.varied],
            "first_seed": self.seeds[0],
            "number_of_seeds": len(self.seeds),
            "length_in_steps": self.steps,
        }

    @cached_property
    def largest(self) -> Setup:
        """The set-up that may need most memory."""
        firsts = map(self.setup_of, range(0, self.runs, len(self.seeds)))
        return max(firsts, key=lambda setup: estimate(self.world, setup.settings))

    def combination(self, cell: int) -> dict[str, Value]:
        places = zip(self.varied, np.unravel_index(cell, self.shape), strict=True)
        return {each.setting.name: each.values[place] for each, place in places}

    def name_cell(self, cell: int) -> str:
        return ", ".join(f"{name}={show_value(v)}" for name, v in self.combination(cell).items())

    def setup_of(self, run: int) -> Setup:
        cell, seed = divmod(run, len(self.seeds))
        settings = MappingProxyType({**self.setup.settings, **self.combination(cell)})
        return replace(self.setup, seed=self.seeds[seed], settings=settings)


def plan_sweep(
    setup: Setup,
    vary: Mapping[str, object],
    seeds: int,
    steps: int,
    settings: Mapping[str, Any] | None = None,
) -> SweepPlan:
    """Every combination is checked. `settings` need only suit the values that are varied."""
    world = setup.world
    require(isinstance(vary, Mapping) and vary, "Name at least one setting to vary, with values.")
    fixed = world.parse_settings(settings or {})
    varied = tuple(Varied(s := world.setting(name), values_of(s, vary[name])) for name in vary)
    names = [each.setting.name for each in varied]
    for name in names:
        require(names.count(name) == 1, f"{name} is varied twice. Give all its values at once.")
        require(name not in fixed, f"{name} is both set and varied. Choose one.")
    plan = SweepPlan(
        replace(setup, settings={**setup.settings, **fixed}),
        varied,
        seed_names(setup.seed, whole_number("The number of seeds", seeds, 1, MOST_SEEDS)),
        whole_number("The length in steps", steps, 1),
    )
    require(plan.runs <= MOST_RUNS, f"That is {plan.size}. The limit is {MOST_RUNS:,} runs.")
    for cell in range(plan.cells):
        try:
            plan.setup.altered(settings=plan.combination(cell))
        except InputError as error:
            raise InputError(f"With {plan.name_cell(cell)}: {error}") from error
    return replace(plan, setup=plan.setup_of(0))
