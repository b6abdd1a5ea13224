"""The state machine: what an animal decides to do, each time that it thinks."""

from typing import Any

import numpy as np

from evo3d.core.chance import uniform
from evo3d.core.geometry import clamp, direction
from evo3d.core.grid import NOTHING
from evo3d.core.herd import row_of
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds import senses
from evo3d.worlds.wilds.arrays import Country, Herd, Rules

_APPETITE, _BEARING, _DURATION = range(3)  # a thought's random numbers
_ROAMING_DISTANCE = 0.5


@kernel
def think(
    book: Any, body: Any, herd: Herd, country: Country, rules: Rules, step: int, key: np.uint64
) -> None:
    """In order of urgency: flee, finish what it is doing, mate, feed, then roam or rest."""
    body.thinks_at = step + body.reaction
    if _takes_fright(body, herd) or body.state == c.FLEE or body.state == c.EAT:
        return
    if body.state == c.HUNT:
        senses.alarm(body, herd)
        return
    if body.state == c.REST and body.wind < c.RESTED:
        return
    ready = senses.is_ready(body, step)
    if ready and _courts(body, herd, rules, step):
        return
    if body.energy < body.hungry_below:
        _seek_food(book, body, herd, country, rules, step, key)
    elif ready:
        _wander(body, c.SEEK_MATE, rules, step, key)
    else:
        _pass_time(body, country, rules, step, key)


@inlined
def begin(body: Any, state: int, aim: int, target: int) -> None:
    body.state, body.aim, body.target = state, aim, target


@inlined
def stop(body: Any, step: int) -> None:
    """Rest, and think again in the next step."""
    begin(body, c.REST, c.NO_TARGET, NOBODY)
    body.until = body.thinks_at = step + 1


@inlined
def go_for(body: Any, state: int, aim: int, foods: np.ndarray, row: int) -> None:
    begin(body, state, aim, foods[row].id)
    body.target_row, body.goal_x, body.goal_y = row, foods[row].x, foods[row].y


@inlined
def _takes_fright(body: Any, herd: Herd) -> bool:
    if body.threat == NOBODY:
        return False
    row, body.threat = row_of(herd.bodies, body.threat), NOBODY
    if row == NOTHING or not senses.is_threat(herd.bodies[row], body):
        return False
    begin(body, c.FLEE, c.ANIMAL, herd.bodies[row].id)
    return True


@inlined
def _courts(body: Any, herd: Herd, rules: Rules, step: int) -> bool:
    row = senses.nearest_mate(body, herd, rules, step)
    if row != NOTHING:
        begin(body, c.SEEK_MATE, c.ANIMAL, herd.bodies[row].id)
    return row != NOTHING


@inlined
def _seek_food(
    book: Any, body: Any, herd: Herd, country: Country, rules: Rules, step: int, key: np.uint64
) -> None:
    if step >= body.appetite_until:
        body.wants_meat = uniform(key, _APPETITE, 0.0, 1.0) < body.aggression
        body.appetite_until = step + c.APPETITE_STEPS
    if body.wants_meat and _seek_meat(book, body, herd, country, rules, step):
        return
    if body.wants_meat or not _seek_plants(body, herd, country, rules):
        _wander(body, c.SEEK_FOOD, rules, step, key)


@inlined
def _seek_meat(book: Any, body: Any, herd: Herd, country: Country, rules: Rules, step: int) -> bool:
    row = senses.nearest_carcass(body, country)
    if row != NOTHING:
        go_for(body, c.SEEK_FOOD, c.CARCASS, country.carcasses, row)
        return True
    row = senses.best_prey(body, herd, country, rules)
    if row != NOTHING:
        begin(body, c.HUNT, c.ANIMAL, herd.bodies[row].id)
        body.until = step + c.CHASE_STEPS
        book.chases += 1
        senses.alarm(body, herd)
    return row != NOTHING


@inlined
def _seek_plants(body: Any, herd: Herd, country: Country, rules: Rules) -> bool:
    bush = _notice_food(body, country)
    if bush != NOTHING:
        _claim_burrow(body, country.bushes[bush], herd, rules.burrows)
    meal = NOTHING if bush == NOTHING else senses.nearest_meal(body, country, bush)
    if meal != NOTHING:
        go_for(body, c.SEEK_FOOD, c.MEAL, country.meals, meal)
        return True
    memory = senses.recall(body)
    if memory != NOTHING:
        begin(body, c.SEEK_FOOD, c.PLACE, NOBODY)
        body.goal_x, body.goal_y = body.memory_x[memory], body.memory_y[memory]
    return memory != NOTHING


@inlined
def _claim_burrow(body: Any, bush: Any, herd: Herd, share: float) -> None:
    """A burrow holds one animal, for life, and only one that does not hunt."""
    has_burrow = int((bush.id + 1) * share) > int(bush.id * share)
    wants_one = body.home_x < 0 and body.aggression <= c.HUNTS_ABOVE
    if has_burrow and wants_one and row_of(herd.bodies, bush.resident) == NOTHING:
        bush.resident, body.home_x, body.home_y = body.id, bush.x, bush.y


@inlined
def _notice_food(body: Any, country: Country) -> int:
    bush = senses.nearest_bush(body, country, body.sight)
    if bush != NOTHING:
        senses.remember(body, country.bushes[bush].x, country.bushes[bush].y)
    return bush


@inlined
def _pass_time(body: Any, country: Country, rules: Rules, step: int, key: np.uint64) -> None:
    if body.state == c.ROAM and step >= body.until:
        begin(body, c.REST, c.NO_TARGET, NOBODY)
        body.until = step + int(uniform(key, _DURATION, c.REST_STEPS[0], c.REST_STEPS[1]))
    elif body.state != c.REST or step >= body.until:
        _notice_food(body, country)
        _wander(body, c.ROAM, rules, step, key)


@inlined
def _wander(body: Any, state: int, rules: Rules, step: int, key: np.uint64) -> None:
    """Keep heading for a spot chosen at random, or choose another: near its burrow, if any."""
    if body.state != state or body.aim != c.NO_TARGET or step >= body.until:
        dx, dy = direction(uniform(key, _BEARING, -0.5, 0.5))
        begin(body, state, c.NO_TARGET, NOBODY)
        x, y = (body.x, body.y) if body.home_x < 0 else (body.home_x, body.home_y)
        body.goal_x = clamp(x + _ROAMING_DISTANCE * dx, c.FENCE_GAP, rules.side - c.FENCE_GAP)
        body.goal_y = clamp(y + _ROAMING_DISTANCE * dy, c.FENCE_GAP, rules.side - c.FENCE_GAP)
        body.until = step + int(uniform(key, _DURATION, c.ROAM_STEPS[0], c.ROAM_STEPS[1]))
