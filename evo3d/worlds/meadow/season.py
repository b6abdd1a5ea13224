"""The phases of a season. These allocate, and hand the work to the kernels."""

import numpy as np

from evo3d.core.crowds import GLOBAL_SHUFFLE, line_up, plots_of
from evo3d.core.grid import make_grid
from evo3d.core.herd import remove_dead, total_energy
from evo3d.core.lives import Turnover, founders
from evo3d.core.settings import Settings
from evo3d.core.table import joined, put_rows
from evo3d.core.world import State
from evo3d.worlds.meadow import constants as c
from evo3d.worlds.meadow.arrays import BODY, BOOKS, FOOD, ISLAND, Herd, Pasture, Rules
from evo3d.worlds.meadow.births import breed, found
from evo3d.worlds.meadow.food import place_islands, replace_food
from evo3d.worlds.meadow.steps import live


def create(settings: Settings, seed: int, traits: int) -> State:
    rules = _rules(settings)
    kinds = np.repeat([c.GRAZER, c.PREDATOR], [settings["grazers"], settings["predators"]])
    books = np.zeros(1, BOOKS)
    books["seed"], books["next_animal"] = seed, len(kinds)
    books["founders_energy"] = c.FOUNDER_ENERGY * len(kinds)
    state = {
        "books": books,
        "lives": founders(kinds, np.zeros((len(kinds), traits))),
        "bodies": np.zeros(len(kinds), BODY),
        "food": np.zeros(rules.food, FOOD),
        "islands": np.zeros(round(c.ISLANDS_PER_AREA * rules.side * rules.side), ISLAND),
    }
    found(books, state["bodies"], state["lives"], settings["grazers"], rules.side)
    place_islands(books, state["islands"], rules.side)
    _replace_food(state, rules, 0)
    state["plots"] = plots_of(state["bodies"], rules.side)
    return state


def advance(state: State, settings: Settings, now: int, steps: int) -> Turnover:
    rules = _rules(settings)
    _make_room_for_food(state, rules)
    if now % c.STEPS_PER_SEASON == 0:
        state["books"]["food_offered"] = total_energy(state["food"])
    steps, deaths = _live(state, rules, now, steps)
    births = state["lives"][:0]
    if (now + steps) % c.STEPS_PER_SEASON == 0:
        births = _breed(state, rules, now + steps)
        state["plots"] = plots_of(state["bodies"], rules.side)
        if settings["renewal"] == "seasonal":
            _replace_food(state, rules, now + steps)
    return Turnover(steps, births, deaths)


def _live(state: State, rules: Rules, now: int, steps: int) -> tuple[int, np.ndarray]:
    """Returns the steps run, and the lives that ended."""
    herd, crowd = _herd(state, rules), state["plots"].any()
    if crowd:
        rows = line_up(state["plots"])
        herd = herd._replace(bodies=herd.bodies.take(rows), life_rows=rows)
    steps, living = live(state["books"], herd, _pasture(state, rules), rules, now, steps)
    survivors = herd.roll[:living]
    if crowd:
        put_rows(state["bodies"], herd.life_rows, herd.bodies)
        survivors = np.flatnonzero(state["bodies"]["energy"] > 0)
    state["plots"] = state["plots"][survivors]
    return steps, remove_dead(state, survivors)


def _replace_food(state: State, rules: Rules, step: int) -> None:
    replace_food(state["books"], state["food"], state["islands"], rules, step)
    state["bodies"]["settled"] = False
    if len(state["food"]) > GLOBAL_SHUFFLE:
        state["food"] = state["food"].take(line_up(plots_of(state["food"], rules.side)))


def _rules(settings: Settings) -> Rules:
    return Rules(
        side=settings["field_size"],
        food=settings["food"],
        clustering=settings["clustering"],
        continuous=settings["renewal"] == "continuous",
        energy_cost=settings["energy_cost"],
        mutation=settings["mutation"],
        territory=settings["predator_territory"],
        max_population=settings["max_population"],
    )


def _herd(state: State, rules: Rules) -> Herd:
    count = len(state["lives"])
    roll, order = np.arange(count, dtype=np.uint32), np.empty(count, np.uint32)
    grid = make_grid(rules.side, count)
    return Herd(state["bodies"], state["lives"], roll.copy(), roll, order, grid)


def _pasture(state: State, rules: Rules) -> Pasture:
    room = len(state["food"])
    grid = make_grid(rules.side, room)
    rows, stirred = np.empty(room, np.uint32), np.zeros(grid.cells**2, np.int64)
    return Pasture(state["food"], state["islands"], rows, grid, stirred)


def _make_room_for_food(state: State, rules: Rules) -> None:
    missing = rules.food - len(state["food"])
    if missing > 0:
        state["food"] = joined(state["food"], np.zeros(missing, FOOD))


def _breed(state: State, rules: Rules, step: int) -> np.ndarray:
    """Returns the lives that began."""
    adults = len(state["lives"])
    room = min(adults, rules.max_population - adults)
    bodies, lives = np.zeros(room, BODY), np.zeros(room, state["lives"].dtype)
    born = breed(state["books"], _herd(state, rules), bodies, lives, rules, step)
    if born:
        state["bodies"] = joined(state["bodies"], bodies[:born])
        state["lives"] = joined(state["lives"], lives[:born])
    return lives[:born]
