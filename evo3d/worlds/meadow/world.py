"""Meadow's declarations, under the World contract."""

from collections.abc import Sequence
from functools import cached_property
from types import ModuleType

from evo3d.core.ledger import Ledger, entries
from evo3d.core.lives import Turnover, life_dtype
from evo3d.core.scene import Scene
from evo3d.core.settings import Settings, check_founders
from evo3d.core.world import Activity, Death, Kind, Measure, State, Trait, World
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import BODY, FOOD
from evo3d.worlds.meadow.checks import check_state
from evo3d.worlds.meadow.settings import SETTINGS

_TRAIT_LIMITS = (c.TRAIT_LOW, c.TRAIT_HIGH)


class Meadow(World):
    name = "meadow"
    title = "Meadow"
    summary = "Three traits, one parent, seasons: the smallest world where selection shows."
    steps_per_season = c.STEPS_PER_SEASON
    step_seconds = c.STEP_SECONDS
    settings = SETTINGS
    kinds = (
        Kind("grazer", "grazers", "rabbit", "#1f9e89", ("#8fe0bd", "#f2b84b", "#8b6bd1")),
        Kind("predator", "predators", "fox", "#e8603c", ("#ff8a65", "#d8372b", "#8e2352")),
    )
    traits = (
        Trait("speed", "How fast it moves. Speed costs a lot of energy.", _TRAIT_LIMITS,
              most="fastest"),
        Trait("size", "How much it can store and how far it reaches. Size costs energy.",
              _TRAIT_LIMITS, most="largest"),
        Trait("sensing", "How far it notices food or prey. Sensing costs a little energy.",
              _TRAIT_LIMITS, most="keenest"),
        Trait("marker", "Inherited like the others but does nothing, so it shows chance alone.",
              _TRAIT_LIMITS, neutral=True),
    )  # fmt: skip
    deaths = (Death("starved", "starved", "starvation"), Death("hunted", "was hunted", "hunt"))
    activities = (
        Activity("Just arrived", "stand"),
        Activity("Wandering", "travel"),
        Activity("Heading for food", "travel"),
        Activity("Eating", "feed"),
        Activity("Chasing a grazer", "chase"),
        Activity("Catching a grazer", "pounce"),
    )
    measures = (
        Measure("blocked_births", "Births blocked by the software limit", "", role="blocked"),
        Measure("food", "Pieces of food", "", flow=False),
        Measure("food_offered", "Food on offer", "energy", flow=False, role="offered"),
        Measure("food_grown", "Food grown", "energy"),
        Measure("food_eaten", "Food eaten", "energy", role="collected"),
        Measure("food_cleared", "Leftover food cleared", "energy"),
        Measure("prey_eaten", "Taken from prey", "energy", role="passed"),
        Measure("energy_to_young", "Given to young", "energy", role="passed"),
        Measure("energy_spent", "Spent on living", "energy", role="gone"),
        Measure("prey_wasted", "Left in uneaten prey", "energy", role="gone"),
        Measure("energy_held", "Held by the living", "energy", flow=False, role="held"),
    )

    @cached_property
    def _season(self) -> ModuleType:
        # Imported on first use, so that the window opens without waiting for numba.
        from evo3d.worlds.meadow import season

        return season

    def create(self, settings: Settings, seed: int) -> State:
        return self._season.create(settings, seed, len(self.traits))

    def step(self, state: State, settings: Settings, now: int, steps: int) -> Turnover:
        return self._season.advance(state, settings, now, steps)

    def observe(self, state: State, settings: Settings) -> Scene:
        from evo3d.worlds.meadow.observe import scene_of

        return scene_of(state, settings["field_size"])

    def measure(self, state: State) -> Sequence[float]:
        book, held = state["books"][0], self._season.total_energy(state["bodies"])
        return [held if m.role == "held" else book[m.name] for m in self.measures]

    def check_state(self, state: State, settings: Settings) -> None:
        check_state(state, settings)

    def ledgers(self, state: State) -> Sequence[Ledger]:
        book = state["books"][0]
        held = {name: float(state[name]["energy"].sum()) for name in ("bodies", "food")}
        came_in = entries(book, "founders_energy", "food_grown")
        went_out = entries(book, "energy_spent", "prey_wasted", "food_cleared")
        return [Ledger("energy", came_in, held, went_out)]

    def area(self, settings: Settings) -> float:
        return settings["field_size"] ** 2

    def population_limit(self, settings: Settings) -> int:
        return settings["max_population"]

    def largest_state(self, settings: Settings) -> int:
        animal = BODY.itemsize + life_dtype(len(self.traits)).itemsize
        return settings["max_population"] * animal + settings["food"] * FOOD.itemsize

    def check(self, settings: Settings) -> None:
        check_founders(settings, "grazers", "predators")
