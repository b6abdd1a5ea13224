"""Founding and stepping the Wilds. These allocate, and hand the work to the kernels."""

import math

import numpy as np

from evo3d.core.grid import fill, make_grid
from evo3d.core.herd import remove_dead, total_energy
from evo3d.core.lives import NOBODY, Turnover, founders
from evo3d.core.settings import Settings
from evo3d.core.table import joined
from evo3d.core.world import State
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import BODY, BOOKS, BUSH, FOOD, OBSTACLE, Country, Herd, Rules
from evo3d.worlds.wilds.births import LIVING, USED, found
from evo3d.worlds.wilds.land import first_crop, plant_bushes, shape_land
from evo3d.worlds.wilds.steps import live

_NO_ID = np.iinfo(np.int64).max


def create(settings: Settings, seed: int, genes: int) -> State:
    rules = rules_of(settings)
    side, plots, hills = rules.side, int(rules.side), math.ceil(rules.side / c.HILL_SPACING) + 1
    books = np.zeros(1, BOOKS)
    books["seed"] = seed
    state = {
        "books": books,
        "obstacles": np.zeros((plots, plots), OBSTACLE),
        "hills": np.zeros((hills, hills)),
        "carcasses": np.zeros(
            min(round(c.CARCASSES_PER_AREA * side * side), rules.max_population), FOOD
        ),
    }
    shape_land(books, state["obstacles"], state["hills"], side)
    bushes = np.zeros(settings["bushes"], BUSH)
    bushes["resident"] = NOBODY
    state["bushes"] = bushes[: plant_bushes(books, state["obstacles"], side, bushes)]
    state["meals"] = np.zeros(len(state["bushes"]) * c.MEALS_A_BUSH, FOOD)
    first_crop(books, _country(state, rules), rules)
    kinds = np.repeat([c.GRAZER, c.HUNTER], [settings["grazers"], settings["hunters"]])
    state["bodies"], state["lives"] = make_adults(state, rules, kinds, genes, 0)
    return state


def make_adults(
    state: State, rules: Rules, kinds: np.ndarray, genes: int, now: int
) -> tuple[np.ndarray, np.ndarray]:
    """Bodies and lives, already entered in the books."""
    books = state["books"]
    lives = founders(kinds, np.zeros((len(kinds), genes)), books["next_animal"][0], now)
    bodies = np.zeros(len(kinds), BODY)
    found(books, bodies, lives, state["obstacles"], rules)
    books["next_animal"] += len(kinds)
    return bodies, lives


def advance(state: State, settings: Settings, now: int, steps: int) -> Turnover:
    rules = rules_of(settings)
    if now % c.STEPS_PER_SEASON == 0:
        state["books"]["food_offered"] = total_energy(state["meals"])
    country, done = _country(state, rules), 0
    births = deaths = state["lives"][:0]
    while done < steps and len(state["lives"]):
        adults, herd = len(state["lives"]), _herd(state, rules, steps - done)
        done += live(state["books"], herd, country, rules, now + done, steps - done)
        state["bodies"], state["lives"] = (
            herd.bodies[: herd.size[USED]],
            herd.lives[: herd.size[USED]],
        )
        births = joined(births, state["lives"][adults:])
        deaths = joined(deaths, remove_dead(state, herd.roll[: herd.size[LIVING]]))
    return Turnover(done, births, deaths)


def rules_of(settings: Settings) -> Rules:
    meals = settings["meals"]
    return Rules(
        side=settings["field_size"],
        drop_steps=c.STEPS_PER_SEASON / meals if meals > 0.001 else 0.0,
        energy_cost=settings["energy_cost"],
        mutation=settings["mutation"],
        one_gene=settings["mutation_style"] == "one-gene",
        split=settings["crossover"] == "split",
        variation=settings["variation"],
        choosiness=settings["choosiness"],
        cover=settings["cover"],
        burrows=settings["burrows"],
        territory=settings["territory"],
        max_population=settings["max_population"],
    )


def _country(state: State, rules: Rules) -> Country:
    bushes, carcasses = state["bushes"], state["carcasses"]
    bush_grid = make_grid(rules.side, len(bushes))
    fill(bush_grid, bushes, np.arange(len(bushes), dtype=np.uint32))
    rows = np.empty(max(len(bushes), len(carcasses)), np.uint32)
    carcass_grid = make_grid(rules.side, len(carcasses), to_a_cell=8)
    return Country(
        state["obstacles"], bushes, state["meals"], carcasses, bush_grid, carcass_grid, rows
    )


def _herd(state: State, rules: Rules, steps: int) -> Herd:
    living = len(state["lives"])
    room = living // 2 + 1 + min(steps, living)  # in one step, every pair might breed
    bodies = joined(state["bodies"], np.zeros(room, BODY))
    bodies["id"][living:] = _NO_ID  # keeps the ids in order
    lives = joined(state["lives"], np.zeros(room, state["lives"].dtype))
    rows = len(lives)
    lists = np.arange(rows, dtype=np.uint32), np.empty(rows, np.uint32), np.empty(rows, np.uint32)
    grids = make_grid(rules.side, rows, to_a_cell=4), make_grid(rules.side, rows, to_a_cell=16)
    return Herd(bodies, lives, *lists, *grids, np.array([living, living]))
