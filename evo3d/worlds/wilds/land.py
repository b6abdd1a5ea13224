"""Kernels for the ground and what grows and rots on it."""

import math
from typing import Any

import numpy as np

from evo3d.core.chance import stream, subkey, uniform
from evo3d.core.geometry import direction
from evo3d.core.grid import fill
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country, Rules

_WHAT, _RADIUS, _X, _Y, _BEARING, _WAIT = range(6)  # a thing's random numbers
_PLOTS, _HILLS = range(2)


@kernel
def shape_land(books: np.ndarray, obstacles: np.ndarray, hills: np.ndarray, side: float) -> None:
    plots, land = len(obstacles), stream(books[0].seed, c.LANDSCAPE, 0)
    width = side / plots
    for plot in range(plots * plots):
        line, column = divmod(plot, plots)
        key, obstacle = subkey(subkey(land, _PLOTS), plot), obstacles[line, column]
        what = uniform(key, _WHAT, 0.0, 1.0)
        if what < c.POND_CHANCE + c.ROCK_CHANCE:
            obstacle.pond = what < c.POND_CHANCE
            least, most = c.POND_RADII if obstacle.pond else c.ROCK_RADII
            obstacle.radius = uniform(key, _RADIUS, least, most)
            edge = obstacle.radius + c.SHORE + c.PLOT_MARGIN
            obstacle.x = column * width + uniform(key, _X, edge, width - edge)
            obstacle.y = line * width + uniform(key, _Y, edge, width - edge)
    for point in range(hills.size):
        hills.flat[point] = uniform(subkey(land, _HILLS), point, 0.0, c.HILL_HEIGHT)


@inlined
def obstacle_at(obstacles: np.ndarray, side: float, x: float, y: float) -> Any:
    """The only pond or rock that could be in the way there."""
    last, scale = len(obstacles) - 1, len(obstacles) / side
    return obstacles[min(max(int(y * scale), 0), last), min(max(int(x * scale), 0), last)]


@kernel
def walkable(obstacles: np.ndarray, side: float, x: float, y: float) -> bool:
    obstacle = obstacle_at(obstacles, side, x, y)
    dx, dy, clear = x - obstacle.x, y - obstacle.y, obstacle.radius + c.SHORE
    inside = min(x, y) >= c.FENCE_GAP and max(x, y) <= side - c.FENCE_GAP
    return inside and (obstacle.radius == 0 or dx * dx + dy * dy >= clear * clear)


@kernel
def room_for_bush(
    obstacles: np.ndarray, side: float, bushes: np.ndarray, x: float, y: float
) -> bool:
    for bush in bushes:
        dx, dy = bush.x - x, bush.y - y
        if dx * dx + dy * dy < c.BUSH_SPACING * c.BUSH_SPACING:
            return False
    return walkable(obstacles, side, x, y)


@kernel
def plant_bushes(books: np.ndarray, obstacles: np.ndarray, side: float, bushes: np.ndarray) -> int:
    """Counts those that found room in a few tries."""
    book, planted = books[0], 0
    for number in range(len(bushes)):
        for attempt in range(c.PLACING_TRIES):
            key = subkey(subkey(stream(book.seed, c.PLANTING, 0), number), attempt)
            x, y = uniform(key, _X, 0.0, side), uniform(key, _Y, 0.0, side)
            if room_for_bush(obstacles, side, bushes[:planted], x, y):
                bushes[planted].id, bushes[planted].x, bushes[planted].y = planted, x, y
                planted += 1
                break
    book.next_bush = planted
    return planted


@kernel
def first_crop(books: np.ndarray, country: Country, rules: Rules) -> None:
    for row in range(len(country.bushes) if rules.drop_steps > 0 else 0):
        for crop in range(c.MEALS_A_BUSH // 2):
            _drop(books[0], country, row, rules, -crop)


@inlined
def grow_and_rot(book: Any, country: Country, rules: Rules, step: int) -> None:
    for row in range(len(country.bushes) if rules.drop_steps > 0 else 0):
        if country.bushes[row].drops_at <= step:
            _drop(book, country, row, rules, step)
    if step % c.ROT_EVERY_STEPS == 0:
        _rot(book, country, step)


@inlined
def take(country: Country, aim: int, row: int, most: float) -> float:
    """Take up to `most` energy from a meal or a carcass."""
    food = country.meals[row] if aim == c.MEAL else country.carcasses[row]
    taken = min(most, food.energy)
    food.energy -= taken
    if aim == c.MEAL and taken > 0 and food.energy <= 0:
        country.bushes[row // c.MEALS_A_BUSH].energy -= 1
    return taken


@inlined
def leave_carcass(book: Any, country: Country, body: Any) -> int:
    """Returns its row. The body is left with no energy, which is what marks it as dead."""
    row = book.next_carcass % len(country.carcasses)
    carcass = country.carcasses[row]
    book.carcasses_rotted += carcass.energy
    carcass.id, carcass.x, carcass.y = book.next_carcass, body.x, body.y
    carcass.energy = carcass.whole = body.energy + body.flesh
    book.left_in_carcasses += carcass.energy
    book.next_carcass += 1
    body.energy = body.flesh = 0.0
    return row


@kernel
def map_carcasses(country: Country) -> None:
    count = 0
    for row in range(len(country.carcasses)):
        country.rows[count] = row
        count += country.carcasses[row].energy > 0
    fill(country.carcass_grid, country.carcasses, country.rows[:count])


@kernel
def _drop(book: Any, country: Country, row: int, rules: Rules, step: int) -> None:
    bush = country.bushes[row]
    key = subkey(stream(book.seed, c.DROPPING, step), bush.id)
    bush.drops_at = step + math.ceil(rules.drop_steps * uniform(key, _WAIT, 0.5, 1.5))
    for meal in country.meals[row * c.MEALS_A_BUSH : (row + 1) * c.MEALS_A_BUSH]:
        if meal.energy <= 0:
            if _place_meal(meal, bush, country, rules.side, key):
                meal.id, meal.rots_at = book.next_meal, step + c.MEAL_STEPS
                meal.energy = meal.whole = c.MEAL_ENERGY
                bush.energy += 1
                book.next_meal += 1
                book.food_grown += c.MEAL_ENERGY
                book.food_offered += c.MEAL_ENERGY
            return


@inlined
def _place_meal(meal: Any, bush: Any, country: Country, side: float, key: np.uint64) -> bool:
    for attempt in range(c.PLACING_TRIES):
        draws = subkey(subkey(key, _WHAT), attempt)
        dx, dy = direction(uniform(draws, _BEARING, -0.5, 0.5))
        distance = uniform(draws, _RADIUS, c.DROP_RADII[0], c.DROP_RADII[1])
        meal.x, meal.y = bush.x + distance * dx, bush.y + distance * dy
        if walkable(country.obstacles, side, meal.x, meal.y):
            return True
    return False


@inlined
def _rot(book: Any, country: Country, step: int) -> None:
    for row in range(len(country.meals)):
        if country.meals[row].rots_at <= step:
            book.food_rotted += take(country, c.MEAL, row, c.MEAL_ENERGY)
    rots = c.CARCASS_ROT * c.ROT_EVERY_STEPS * c.STEP_SECONDS
    for row in range(len(country.carcasses)):
        book.carcasses_rotted += take(country, c.CARCASS, row, rots)
