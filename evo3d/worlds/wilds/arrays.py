"""The shape of the Wilds' state, and of what its kernels are handed."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from evo3d.worlds.wilds.constants import MEMORIES

if TYPE_CHECKING:
    from evo3d.core.grid import Grid


def _record(**fields: str) -> np.dtype:
    """Every field takes a multiple of 8 bytes, so there is no padding."""
    return np.dtype(list(fields.items()), align=True)


# Row for row with the state's "lives". Rates are for one step, and times are steps.
BODY = _record(
    x="f8",
    y="f8",
    energy="f8",  # in its store
    id="i8",
    dx="f8",  # heading, as a unit vector
    dy="f8",
    odometer="f8",
    state="i8",
    until="i8",  # when a roam, a rest or a chase is over
    thinks_at="i8",
    aim="i8",  # what `target` is the id of
    target="i8",
    target_row="i8",  # of a meal or a carcass
    goal_x="f8",
    goal_y="f8",
    threat="i8",  # a hunter that has come near since it last thought
    wind="f8",  # the share of its sprint that is left
    health="f8",  # a share
    vigour="f8",  # the share of its pace that it can manage
    flesh="f8",  # energy built into its body, which its carcass will hold
    home_x="f8",  # of its burrow; negative with none
    home_y="f8",
    last_meal="i8",
    wants_meat="i8",
    appetite_until="i8",
    ready_at="i8",  # to mate
    dies_at="i8",
    # Worked out from its genes at birth.
    stride="f8",
    sprint="f8",
    effort="f8",  # energy for a stride, over the square of its length
    turn_cos="f8",
    turn_sin="f8",
    sight="f8",
    reaction="i8",
    visibility="f8",  # the share of another's sight from which it is seen
    allure="f8",  # the share of a mate's hearing from which it is noticed
    upkeep="f8",
    capacity="f8",
    hungry_below="f8",
    breath="f8",  # wind that a step of sprinting takes
    recovery="f8",
    mouthful="f8",
    growth="f8",
    adult_flesh="f8",
    mating_steps="i8",
    aggression="f8",
    from_plants="f8",  # the share that it digests
    from_meat="f8",
    persistence="f8",  # the longest hunt, in steps, that it thinks worth beginning
    bite="f8",
    memory_x=f"({MEMORIES},)f8",  # where it saw food; negative for an empty memory
    memory_y=f"({MEMORIES},)f8",
)

# `energy` counts its meals, and `resident` holds its burrow.
BUSH = _record(id="i8", energy="f8", x="f8", y="f8", drops_at="i8", resident="i8")
# A bush's meals are its MEALS_A_BUSH rows in turn. A row with no energy is free.
FOOD = _record(energy="f8", x="f8", y="f8", id="i8", rots_at="i8", whole="f8")
OBSTACLE = _record(x="f8", y="f8", radius="f8", pond="i8")  # one a plot; radius 0 for none

BOOKS = _record(
    seed="u8",
    next_animal="i8",
    next_bush="i8",
    next_meal="i8",
    next_carcass="i8",
    blocked_births="i8",
    chases="i8",
    founders_energy="f8",  # released animals' too
    food_offered="f8",  # in the latest season, leftovers included
    food_grown="f8",
    food_eaten="f8",
    food_rotted="f8",
    meat_eaten="f8",
    left_in_carcasses="f8",
    carcasses_rotted="f8",
    undigested="f8",
    energy_spent="f8",
    energy_to_young="f8",
)


class Rules(NamedTuple):
    """The settings, as kernels read them."""

    side: float
    drop_steps: float  # between a bush's meals, on average; 0 for never
    energy_cost: float
    mutation: float
    one_gene: bool
    split: bool
    variation: float
    choosiness: float
    cover: float
    burrows: float
    territory: float
    max_population: int


class Country(NamedTuple):
    """The land and its food, with the working space to search them."""

    obstacles: np.ndarray  # (plots, plots)
    bushes: np.ndarray
    meals: np.ndarray
    carcasses: np.ndarray
    bush_grid: "Grid"
    carcass_grid: "Grid"
    rows: np.ndarray  # room for a list of rows


class Herd(NamedTuple):
    """The animals, with room for young and the working space to order and search them."""

    bodies: np.ndarray  # unused rows come last, with the highest id
    lives: np.ndarray
    roll: np.ndarray  # the rows of the living, in order of id
    order: np.ndarray  # room for a list of rows
    near: np.ndarray  # likewise
    grid: "Grid"
    ready_grid: "Grid"  # those that could mate as the step began
    size: np.ndarray  # (2,): the rows in use, and the animals alive
