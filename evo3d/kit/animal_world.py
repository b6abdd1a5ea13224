"""The short way to write a world: say how it begins and what happens in a step."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from evo3d.core.errors import require, whole_number
from evo3d.core.lives import ALIVE, NOBODY, Counted, Turnover, life_dtype
from evo3d.core.scene import ANIMAL, PLANT, Scene, recast
from evo3d.core.settings import Setting, Settings
from evo3d.core.snapshot import within
from evo3d.core.table import copied
from evo3d.core.world import Activity, Death, Measure, State, Trait, World
from evo3d.kit.founding import Founding
from evo3d.kit.herd import BOOKS, DESK, LINK, Herd, OutOfRows
from evo3d.kit.retrace import as_plain_python

MOST_SQUARES = 2**22
_OWN = ("animals", "books")  # in the state, beside the world's own arrays
_RADIUS = 0.0625  # of an animal on screen, in field units
_BLOCKED = Measure("blocked_births", "Births blocked by the software limit", "", role="blocked")


class AnimalWorld(World):
    """Lineage is kept if it has traits. Otherwise births and deaths are only counted."""

    live: Any  # a kernel: live(herd, rules, **the world's own arrays)
    settings: tuple[Setting, ...] = ()
    traits: tuple[Trait, ...] = ()
    deaths = (Death("starved", "starved", "starvation"), Death("hunted", "was hunted", "hunt"))
    activities = (Activity("Roaming", "travel"), Activity("Eating", "travel"))
    steps_per_season = 50
    step_seconds = 0.5
    wraps = False
    animal_radius = 0.6  # as drawn, in squares
    max_population = 1_000_000

    def __init__(self) -> None:
        self.title = getattr(self, "title", getattr(self, "name", "")).capitalize()
        self.summary = getattr(self, "summary", "What will happen?")
        self.lineage = bool(self.traits)
        self.measures = (_BLOCKED, *(replace(each, compared=True) for each in self.measures))
        if not any(getattr(setting, "prominent", True) for setting in self.settings):
            self.settings = tuple(replace(s, prominent=i < 5) for i, s in enumerate(self.settings))
        compiled = hasattr(getattr(type(self), "live", None), "py_func")
        require(compiled, "The world needs `live = staticmethod(a function marked @kernel)`.")

    @abstractmethod
    def field(self, settings: Settings) -> tuple[int, int]:
        """Its width and height, in squares."""

    @abstractmethod
    def found(self, start: Founding, settings: Settings) -> dict[str, np.ndarray] | None:
        """Add the first animals, and return the world's own arrays by name."""

    def food(self, now: int, **arrays: np.ndarray) -> np.ndarray | None:
        """What to draw as plants: from 0 to 1 for each square, as [y, x]."""
        return None

    def measured(self, now: int, **arrays: np.ndarray) -> Sequence[float]:
        """The present value of each of the world's `measures`."""
        return ()

    def create(self, settings: Settings, seed: int) -> State:
        start = Founding(self, seed, self._field(settings))
        arrays = self.found(start, settings) or {}
        for name, array in arrays.items():
            plain = isinstance(array, np.ndarray) and not array.dtype.hasobject and array.ndim
            require(
                plain and name not in _OWN, f"`found` must return arrays of numbers: see {name}."
            )
        count = len(start.animals)
        require(0 < count <= self.max_population, f"A run cannot start with {count} animals.")
        books = np.array([(seed, 0, count, 0)], BOOKS)
        own = {name: np.array(array, order="C") for name, array in arrays.items()}
        return {"animals": start.animals, "books": books, **own}

    def step(self, state: State, settings: Settings, now: int, steps: int) -> Turnover | Counted:
        rows = 2 * len(state["animals"]) + 8192
        while True:
            try:
                herd, arrays = self._run(type(self).live, state, settings, steps, rows)
                break
            except OutOfRows:
                rows *= 4
            except Exception:
                # A compiled error has no line. The same steps in plain Python raise one that has.
                self._run(as_plain_python(type(self).live), state, settings, steps, rows, True)
                raise
        desk, done = herd.desk[0], int(herd.books["step"][0]) - now
        finished = desk["listed"] == desk["adults"] == desk["living"]
        whole = desk["begun"] and finished and (done == steps or desk["living"] == 0)
        require(whole, "`live` must do all its work inside `while next_step(herd):`, to the end.")
        state |= {**arrays, "animals": herd.animals.take(herd.roll[: desk["listed"]])}
        state["books"] = herd.books
        if not self.lineage:
            return Counted(herd.births[:done], herd.deaths[:done])
        born, died = self._lives(herd.born[: desk["born"]]), self._lives(herd.died[: desk["died"]])
        return Turnover(done, born, died)

    def observe(self, state: State, settings: Settings) -> Scene:
        (width, height), scale = self._field(settings), _RADIUS / self.animal_radius
        own, now = state["animals"], int(state["books"]["step"][0])
        animals = recast(own, ANIMAL)
        for name in ("x", "y", "odometer"):
            animals[name] *= scale
        animals["heading"], animals["activity"] = (
            np.arctan2(own["dy"], own["dx"]),
            own["last_meal"] == now,
        )
        animals["capacity"] = own["energy"].max(initial=1)
        animals["radius"], animals["legs"], animals["ears"], animals["other"] = (
            _RADIUS,
            1,
            1,
            NOBODY,
        )
        animals["target_x"] = animals["target_y"] = np.nan
        plants = _plants(self.food(now, **_arrays(state)), scale)
        return Scene(width * scale, height * scale, animals, self._lives(own), plants, self.wraps)

    def measure(self, state: State) -> Sequence[float]:
        book = state["books"][0]
        own = self.measured(int(book["step"]), **_arrays(state))
        require(
            len(own) == len(self.measures) - 1, "`measured` must give a number for each measure."
        )
        numbers = all(isinstance(value, Real) and math.isfinite(value) for value in own)
        require(
            numbers, "`measured` must give a list of plain numbers, in the order of `measures`."
        )
        return [book["blocked"], *own]

    def lives(self, state: State) -> np.ndarray:
        return self._lives(state["animals"]) if self.lineage else super().lives(state)

    def head_count(self, state: State) -> np.ndarray:
        return np.bincount(state["animals"]["kind"], minlength=len(self.kinds))

    def creatures(self, state: State) -> dict[str, np.ndarray]:
        return {axis: state["animals"][axis].copy() for axis in "xy"}

    def population_limit(self, settings: Settings) -> int:
        return self.max_population

    def check_state(self, state: State, settings: Settings) -> None:
        animals, (width, height) = state["animals"], self._field(settings)
        require(len(state["books"]) == 1, "it has no ledger")
        require(within(animals["kind"], 0, len(self.kinds) - 1), "a kind is unknown")
        require((animals["fate"] == ALIVE).all(), "the living have died")
        ids = [*animals["id"], state["books"]["next_animal"][0]]
        require((np.diff(ids) > 0).all(), "its animals are out of order")
        inside = within(animals["x"], 0, width) and within(animals["y"], 0, height)
        require(inside, "something is outside the field")

    def _field(self, settings: Settings) -> tuple[int, int]:
        width, height = (
            whole_number("A side of the field", side, 1) for side in self.field(settings)
        )
        require(width * height <= MOST_SQUARES, f"A field has at most {MOST_SQUARES:,} squares.")
        return width, height

    def _lives(self, animals: np.ndarray) -> np.ndarray:
        return recast(animals, life_dtype(len(self.traits)))

    def _run(
        self,
        live: Any,
        state: State,
        settings: Settings,
        steps: int,
        rows: int,
        plain: bool = False,
    ) -> tuple[Herd, State]:
        """On copies, so that it can be tried again."""
        herd = self._herd(state, settings, steps, rows)
        arrays = {name: copied(array) for name, array in _arrays(state).items()}
        values = [settings[s.name] for s in self.settings]
        fields = [(s.name, np.array(s.choices or s.default).dtype) for s in self.settings]
        rules = np.array([(*values, 0)], [*fields, ("_", "i8")])
        if plain:
            herd, rules = (
                herd._replace(animals=herd.animals.view(np.recarray)),
                rules.view(np.recarray),
            )
        live(herd, rules[0], **arrays)
        return herd, arrays

    def _herd(self, state: State, settings: Settings, steps: int, rows: int) -> Herd:
        (width, height), living, kinds = (
            self._field(settings),
            len(state["animals"]),
            len(self.kinds),
        )
        animals = np.zeros(rows, state["animals"].dtype)  # with no ALIVE in it, a row is dead
        animals[:living].view(np.uint8)[:] = state["animals"].view(np.uint8)
        desk, now = np.zeros(1, DESK), state["books"]["step"][0]
        desk["first_step"], desk["last_step"] = now + 1, now + steps
        desk["listed"] = desk["living"] = living
        desk["free"], desk["limit"] = rows - living, self.max_population
        desk["width"], desk["height"], desk["wraps"] = width, height, self.wraps
        desk["kinds"] = kinds
        kept = rows * 2 if self.lineage else 0
        return Herd(
            animals,
            copied(state["books"]),
            desk,
            roll=np.arange(rows, dtype=np.uint32),
            order=np.empty(rows + 1, np.uint32),
            free=np.append(np.arange(rows, dtype=np.uint32)[::-1], np.uint32(0)),
            links=np.empty(rows + kinds * width * height, LINK),
            limits=np.array([trait.limits for trait in self.traits], float).reshape(-1, 2),
            births=np.zeros((steps, kinds), np.int64),
            deaths=np.zeros((steps, kinds, len(self.deaths)), np.int64),
            born=np.empty(kept, animals.dtype),
            died=np.empty(kept, animals.dtype),
        )


def _arrays(state: State) -> State:
    return {name: array for name, array in state.items() if name not in _OWN}


def _plants(food: np.ndarray | None, scale: float) -> np.ndarray:
    if food is None:
        return np.empty(0, PLANT)
    require(np.ndim(food) == 2, "`food` must give an array with a number for each square.")
    y, x = np.nonzero(food > 0)
    plants = np.empty(len(x), PLANT)
    plants["id"], plants["left"] = y * food.shape[1] + x, np.minimum(food[y, x], 1)
    plants["x"], plants["y"] = (x + 0.5) * scale, (y + 0.5) * scale
    return plants
