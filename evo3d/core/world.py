"""The World contract. A world supplies rules; everything else is written once against this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from evo3d.core.errors import require, resolve_name, whole_number
from evo3d.core.ledger import Ledger
from evo3d.core.lives import Counted, Turnover, life_dtype
from evo3d.core.scene import Scene
from evo3d.core.settings import Change, Setting, Settings, Value

# Named arrays and nothing else, random state included.
State = dict[str, np.ndarray]

VALUES = 256  # in a Spectrum


@dataclass(frozen=True)
class Kind:
    name: str
    plural: str
    model: str = "rabbit"  # the animal that stands for it on screen
    colour: str = "#1f9e89"  # in charts and counts, as #rrggbb
    # At birth, at 5 seasons, and from 10 on.
    age_colours: tuple[str, str, str] = ("#8fe0bd", "#f2b84b", "#8b6bd1")
    singular: str = ""  # where `name` alone would not do in a sentence

    @property
    def noun(self) -> str:
        return self.singular or self.name

    @property
    def column(self) -> str:
        """What its count is called in a table."""
        return self.plural.replace(" ", "_")


@dataclass(frozen=True)
class Trait:
    name: str
    help: str
    limits: tuple[float, float]
    neutral: bool = False  # inherited like the others, but with no effect
    most: str = ""  # the word for the animal with most of it, as in "fastest"


@dataclass(frozen=True)
class Death:
    name: str  # a past participle, as in `run.totals["starved"]`
    phrase: str  # completes "It ...", as in "was hunted"
    event: str  # completes "the next ...", as in "hunt"


@dataclass(frozen=True)
class Activity:
    label: str
    pose: Literal["stand", "travel", "chase", "feed", "pounce"]


@dataclass(frozen=True)
class Measure:
    """A number that the world counts for itself, beside births, deaths and traits."""

    name: str
    label: str
    unit: str
    flow: bool = True  # a running total, reported season by season; otherwise a level
    # What a season report makes of it: births that the software limit blocked; food on offer
    # and food collected; energy passed between animals, gone for good, or held by the living.
    role: Literal["blocked", "offered", "collected", "passed", "gone", "held"] | None = None
    compared: bool = False  # whether replicates give a verdict on it


@dataclass(frozen=True)
class Spectrum:
    """Something with 256 values that is counted value by value, since a mean would mislead."""

    name: str
    label: str
    help: str
    colour: str
    circular: bool = True  # as a gene whose last allele is next to its first
    neutral: bool = False


@dataclass(frozen=True)
class Regard:
    """What a cell makes of one neighbour."""

    dx: int
    dy: int
    label: str
    tone: Literal["empty", "good", "bad", "unseen", "uncertain"]
    detail: str


@dataclass(frozen=True)
class Tool:
    """Something that the user can do to a place in the field, with a click."""

    name: str
    label: str  # as in "Release a hunter"
    done: str  # as in "A hunter was released"
    help: str


@dataclass(frozen=True)
class Morph:
    """Bodies blend from one model to another along a trait, and are coloured by it at first."""

    models: tuple[str, str]
    trait: str
    colours: tuple[str, ...]  # evenly along the trait's limits


class World(ABC):
    name: str
    title: str
    summary: str
    settings: tuple[Setting, ...]
    kinds: tuple[Kind, ...]
    traits: tuple[Trait, ...]
    deaths: tuple[Death, ...]
    activities: tuple[Activity, ...]
    measures: tuple[Measure, ...] = ()
    spectra: tuple[Spectrum, ...] = ()
    # Without lineage there are no traits, `step` returns only counts, and the dead are not kept.
    lineage: bool = True
    parents: int = 1
    tools: tuple[Tool, ...] = ()
    morph: Morph | None = None
    transitions: tuple[tuple[int, int], ...] = ()  # between activities, if they form a machine
    steps_per_season: int
    step_seconds: float  # how long a step lasts at 1× pace

    @abstractmethod
    def create(self, settings: Settings, seed: int) -> State:
        """The state at step 0."""

    @abstractmethod
    def step(self, state: State, settings: Settings, now: int, steps: int) -> Turnover | Counted:
        """Advance `state` in place from step `now`. A call never runs past a season's end."""

    @abstractmethod
    def observe(self, state: State, settings: Settings) -> Scene:
        """What to draw. It shares no memory with `state`, and does not change it."""

    def lives(self, state: State) -> np.ndarray:
        """The living, in order of id. None are listed by a world without lineage."""
        return state["lives"] if self.lineage else np.empty(0, life_dtype(0))

    def head_count(self, state: State) -> np.ndarray:
        """The living of each kind. A world without lineage must count them itself."""
        return np.bincount(self.lives(state)["kind"], minlength=len(self.kinds))

    def creatures(self, state: State) -> dict[str, np.ndarray]:
        """Columns about the living that add to, or replace, those read from its scene."""
        return {}

    def count_spectra(self, state: State) -> np.ndarray:
        """(spectra, VALUES): how many of the living have each value."""
        return np.empty((0, VALUES), np.int32)

    def regards(self, scene: Scene, settings: Settings, x: int, y: int) -> Sequence[Regard]:
        """In a lattice: what the cell there makes of each neighbour."""
        return ()

    def use(self, state: State, settings: Settings, now: int, act: Change) -> np.ndarray:
        """Use a tool, and return the lives that arrived. An InputError must leave no trace."""
        raise NotImplementedError

    def measure(self, state: State) -> Sequence[float]:
        """The present value of each of `measures`."""
        return ()

    def ledgers(self, state: State) -> Sequence[Ledger]:
        """The world's own books. The population's are kept for it."""
        return ()

    def area(self, settings: Settings) -> float:
        """The field's area as a multiple of the classroom's, which scales some sliders."""
        return 1.0

    def population_limit(self, settings: Settings) -> int | None:
        """The software's limit on the living, if there is one."""
        return None

    def largest_state(self, settings: Settings) -> int:
        """About how many bytes the state can grow to, if that could be too many for a laptop."""
        return 0

    def check(self, settings: Settings) -> None:  # noqa: B027
        """Raise InputError if settings that are each allowed cannot start a run together."""

    def check_state(self, state: State, settings: Settings) -> None:  # noqa: B027
        """Raise InputError unless a loaded state is safe to step: kernels do not check bounds.

        The arrays' names and types, and the lives, have been checked already.
        """

    def length_in_steps(self, steps: int | None, seasons: int | None, default: int | None) -> int:
        """A length of time that the user gave in one unit or the other."""
        require(steps is None or seasons is None, "Give steps or seasons, not both.")
        if seasons is not None:
            return whole_number("seasons", seasons) * self.steps_per_season
        length = default if steps is None else steps
        require(length is not None, "Say how long to run, in seasons or in steps.")
        return whole_number("steps", length)

    def measures_with(self, role: str) -> list[int]:
        return [index for index, measure in enumerate(self.measures) if measure.role == role]

    def setting(self, name: object) -> Setting:
        declared = {setting.name: setting for setting in self.settings}
        labels = {setting.label: setting.name for setting in self.settings}
        return declared[resolve_name("setting", name, declared, labels)]

    def tool(self, name: object) -> Tool:
        require(self.tools, f"{self.title} has no tools.")
        declared = {tool.name: tool for tool in self.tools}
        return declared[resolve_name("tool", name, declared)]

    def parse_settings(self, given: Mapping[str, Any]) -> dict[str, Value]:
        """Checked values under their proper names."""
        named = ((self.setting(name), value) for name, value in given.items())
        return {setting.name: setting.parse(value) for setting, value in named}

    @property
    def defaults(self) -> dict[str, Value]:
        return {setting.name: setting.default for setting in self.settings}
