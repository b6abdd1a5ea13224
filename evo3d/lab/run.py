"""One run of one world."""

import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral
from types import MappingProxyType
from typing import Any

import numpy as np

from evo3d.core.errors import InputError, quoted
from evo3d.core.ledger import Ledger
from evo3d.core.recorder import Recorder
from evo3d.core.seeds import seed_number
from evo3d.core.settings import Settings, Value
from evo3d.lab.frame import Frame
from evo3d.lab.setups import Setup

_run_numbers = itertools.count(1)


@dataclass(frozen=True)
class Change:
    """A setting changed during a run. It holds from the step after `step`."""

    step: int
    name: str
    value: Value


class Run:
    """The set-up and the changes reproduce it exactly. Only one thread may use it at a time."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.world = setup.world
        self.settings: Settings = setup.settings
        self.changes: tuple[Change, ...] = ()
        self.steps = 0
        self._state = self.world.create(self.settings, seed_number(setup.seed))
        self._recorder = Recorder.begin(self.world, self._state)
        self._number = next(_run_numbers)

    def __repr__(self) -> str:
        return f"<Run of {self.world.name}, seed {self.seed!r}, step {self.steps}, {self.counts}>"

    def step(self, steps: int = 1) -> None:
        """Advance by `steps`, or until nobody is left."""
        goal = self.steps + whole_number("steps", steps)
        season = self.world.steps_per_season
        while self.steps < goal and not self.extinct:
            batch = min(goal - self.steps, season - self.steps % season)
            turnover = self.world.step(self._state, self.settings, self.steps, batch)
            self._recorder.record(self._state, self.steps, turnover)
            self.steps += turnover.steps

    def change(self, settings: Mapping[str, Any]) -> None:
        """Change live settings from now on. If any is refused, none is changed."""
        wanted = self.world.parse_settings(settings)
        differing = {name: value for name, value in wanted.items() if value != self.settings[name]}
        for name in differing:
            if not self.world.setting(name).live:
                live = ", ".join(setting.name for setting in self.world.settings if setting.live)
                raise InputError(f"{name} is set when a run starts. These can change: {live}.")
        self.settings = MappingProxyType({**self.settings, **differing})
        # Only the last value given at a step ever acts, so a dragged slider logs one change.
        kept = (c for c in self.changes if c.step < self.steps or c.name not in differing)
        self.changes = (*kept, *(Change(self.steps, *item) for item in differing.items()))

    @property
    def seed(self) -> str:
        return self.setup.seed

    @property
    def extinct(self) -> bool:
        return len(self._state["lives"]) == 0

    @property
    def counts(self) -> dict[str, int]:
        """The living, by kind."""
        return self._recorder.chronicle().counts

    @property
    def totals(self) -> dict[str, float]:
        """Births, deaths by cause and the world's own flows, since the start."""
        return self._recorder.chronicle().totals

    @property
    def history(self) -> dict[str, np.ndarray]:
        """Named columns with a row for the start, then one for each season."""
        return {name: np.array(rows) for name, rows in self._recorder.chronicle().history.items()}

    @property
    def creatures(self) -> dict[str, np.ndarray]:
        """Named columns with a row for each living animal. Age is in steps."""
        scene = self.world.observe(self._state, self.settings)
        lives, animals = scene.lives, scene.animals
        columns = {
            **{name: lives[name] for name in ("id", "parent")},
            "kind": np.array([kind.name for kind in self.world.kinds])[lives["kind"]],
            **{name: animals[name] for name in ("x", "y", "energy")},
            "age": self.steps - lives["born"],
            **{trait.name: lives["traits"][:, t] for t, trait in enumerate(self.world.traits)},
            **{name: lives[name] for name in ("family", "depth", "offspring")},
        }
        return {name: np.array(rows) for name, rows in columns.items()}

    @property
    def ledgers(self) -> dict[str, Ledger]:
        books = [self._recorder.population_ledger(self._state), *self.world.ledgers(self._state)]
        return {ledger.name: ledger for ledger in books}

    def digest(self) -> str:
        """Text that is equal exactly when two runs are at the same step in the same state."""
        digest = hashlib.sha256(f"{self.world.name} {self.steps}".encode())
        for name, array in sorted(self._state.items()):
            digest.update(f"{name} {array.shape}".encode())
            digest.update(array.tobytes())
        return digest.hexdigest()

    def frame(self) -> Frame:
        """A read-only copy of what there is to see."""
        scene = self.world.observe(self._state, self.settings)
        chronicle = self._recorder.chronicle()
        return Frame(self._number, self.setup, self.settings, self.steps, scene, chronicle)


def whole_number(name: str, given: object) -> int:
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < 0:
        raise InputError(f"{name} must be a whole number, 0 or more, not {quoted(given)}.")
    return int(given)
