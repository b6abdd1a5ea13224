"""The declarations of the Wilds, under the World contract."""

from collections.abc import Sequence
from functools import cached_property
from types import ModuleType

import numpy as np

from evo3d.core.ledger import Ledger, entries
from evo3d.core.lives import Turnover, life_dtype
from evo3d.core.scene import Scene
from evo3d.core.settings import Change, Settings, check_founders
from evo3d.core.world import Activity, Death, Kind, Measure, Morph, State, Tool, Trait, World
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import BODY, FOOD
from evo3d.worlds.wilds.checks import check_state
from evo3d.worlds.wilds.observe import scene_of
from evo3d.worlds.wilds.settings import SETTINGS

_GENE = (0.0, 1.0)
# Where each state can lead. mind.py and deeds.py decide when.
_MACHINE = {
    c.ROAM: (c.SEEK_FOOD, c.SEEK_MATE, c.HUNT, c.FLEE, c.REST),
    c.SEEK_FOOD: (c.EAT, c.SEEK_MATE, c.HUNT, c.FLEE),
    c.EAT: (c.FLEE, c.REST),
    c.SEEK_MATE: (c.SEEK_FOOD, c.HUNT, c.FLEE, c.REST, c.ROAM),
    c.HUNT: (c.EAT, c.FLEE, c.REST),
    c.FLEE: (c.REST,),
    c.REST: (c.ROAM, c.SEEK_FOOD, c.SEEK_MATE, c.HUNT, c.FLEE),
}


class Wilds(World):
    name = "wilds"
    title = "Wilds"
    summary = "Two parents, real chases, and hunters that evolve from grazers."
    parents = 2
    steps_per_season = c.STEPS_PER_SEASON
    step_seconds = c.STEP_SECONDS
    settings = SETTINGS
    kinds = (
        Kind("grazer", "grazers", "rabbit", "#1f9e89", ("#8fe0bd", "#f2b84b", "#8b6bd1")),
        Kind("mixed", "mixed feeders", "rabbit-fox", "#d9a21b", ("#ffe29a", "#e08a2e", "#8a4a8f"),
             singular="mixed feeder"),
        Kind("hunter", "hunters", "fox", "#d8372b", ("#ff8a65", "#d8372b", "#8e2352")),
    )  # fmt: skip
    morph = Morph(("rabbit", "fox"), "aggression", ("#7fe0b0", "#f2b84b", "#d8372b"))
    traits = (
        Trait("speed", "Its pace, for catching and escaping. Moving fast costs energy.", _GENE,
              most="fastest"),
        Trait("size", "Harder to subdue, and takes larger prey; but it costs upkeep, pace, turning "
              "and time to grow and breed.", _GENE, most="largest"),
        Trait("vision", "How far it sees. It costs upkeep, and slows its reactions.", _GENE),
        Trait("metabolism", "Faster eating, recovery and growth. It costs upkeep.", _GENE),
        Trait("fertility", "Ready to mate again sooner, but it dies younger.", _GENE),
        Trait("lifespan", "A longer life. It costs upkeep.", _GENE),
        Trait("aggression", "The chance that it looks for meat when hungry. It gets more from "
              "meat, and less from plants.", _GENE, most="fiercest"),
        Trait("efficiency", "Lower upkeep, but a weaker sprint.", _GENE),
        Trait("stamina", "A larger store and a longer sprint. It is hungry sooner, and needs more.",
              _GENE),
        Trait("camouflage", "Seen from less far, by mates as well as by hunters and prey.", _GENE),
        Trait("bite", "Subdues prey sooner. It costs upkeep.", _GENE),
        Trait("marker", "Inherited like the others but does nothing, so it shows chance alone.",
              _GENE, neutral=True),
    )  # fmt: skip
    deaths = (
        Death("starved", "starved", "starvation"),
        Death("hunted", "was hunted", "hunt"),
        Death("aged", "died of age", "death of old age"),
    )
    activities = (
        Activity("Roaming", "travel"),
        Activity("Seeking food", "travel"),
        Activity("Eating", "feed"),
        Activity("Seeking a mate", "travel"),
        Activity("Hunting", "chase"),
        Activity("Fleeing", "chase"),
        Activity("Resting", "stand"),
    )
    measures = (
        Measure("blocked_births", "Births blocked by the software limit", "", role="blocked"),
        Measure("chases", "Chases begun", ""),
        Measure("food_offered", "Food on offer", "energy", flow=False, role="offered"),
        Measure("food_grown", "Food grown", "energy"),
        Measure("food_eaten", "Food eaten", "energy", role="collected"),
        Measure("food_rotted", "Food that rotted", "energy"),
        Measure("left_in_carcasses", "Left in carcasses", "energy", role="passed"),
        Measure("meat_eaten", "Eaten from carcasses", "energy", role="passed"),
        Measure("energy_to_young", "Given to young", "energy", role="passed"),
        Measure("energy_spent", "Spent on living", "energy", role="gone"),
        Measure("undigested", "Eaten but not digested", "energy", role="gone"),
        Measure("carcasses_rotted", "Rotted in carcasses", "energy", role="gone"),
    )
    tools = (
        Tool("release-grazer", "Release a grazer", "A grazer was released",
             "Adds one adult with genes like a founding grazer’s. It is counted as an arrival."),
        Tool("release-hunter", "Release a hunter", "A hunter was released",
             "Adds one adult with genes like a founding hunter’s. It needs a mate to breed."),
        Tool("plant-bush", "Plant a bush", "A bush was planted",
             "A bush drops food, and hides animals beside it."),
        Tool("clear-bush", "Clear a bush", "A bush was cleared",
             "Removes the nearest bush and its food."),
    )  # fmt: skip
    transitions = tuple((state, to) for state, next_ in _MACHINE.items() for to in next_)

    @cached_property
    def _season(self) -> ModuleType:
        # Imported on first use, so that the window opens without waiting for numba.
        from evo3d.worlds.wilds import season

        return season

    def create(self, settings: Settings, seed: int) -> State:
        return self._season.create(settings, seed, len(self.traits))

    def step(self, state: State, settings: Settings, now: int, steps: int) -> Turnover:
        return self._season.advance(state, settings, now, steps)

    def observe(self, state: State, settings: Settings) -> Scene:
        return scene_of(state, settings["field_size"])

    def use(self, state: State, settings: Settings, now: int, act: Change) -> np.ndarray:
        from evo3d.worlds.wilds.tools import use

        return use(state, settings, now, act.name, *act.place or ())

    def measure(self, state: State) -> Sequence[float]:
        book = state["books"][0]
        return [book[measure.name] for measure in self.measures]

    def ledgers(self, state: State) -> Sequence[Ledger]:
        book, stores = state["books"][0], ("bodies", "meals", "carcasses")
        held = {name: float(state[name]["energy"].sum()) for name in stores}
        held["flesh"] = float(state["bodies"]["flesh"].sum())
        came_in = entries(book, "founders_energy", "food_grown")
        went_out = entries(book, "energy_spent", "undigested", "food_rotted", "carcasses_rotted")
        return [Ledger("energy", came_in, held, went_out)]

    def area(self, settings: Settings) -> float:
        return settings["field_size"] ** 2

    def population_limit(self, settings: Settings) -> int:
        return settings["max_population"]

    def largest_state(self, settings: Settings) -> int:
        animal = BODY.itemsize + life_dtype(len(self.traits)).itemsize + FOOD.itemsize
        meals = settings["bushes"] * c.MEALS_A_BUSH * FOOD.itemsize
        return settings["max_population"] * animal + meals

    def check(self, settings: Settings) -> None:
        check_founders(settings, "grazers", "hunters")

    def check_state(self, state: State, settings: Settings) -> None:
        check_state(state, settings)
