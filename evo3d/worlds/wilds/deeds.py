"""What an animal does in one step of each state. Each returns the distance that it moved."""

from typing import Any

from evo3d.core.geometry import squared_gap
from evo3d.core.grid import NOTHING
from evo3d.core.herd import row_of
from evo3d.core.inheritance import end_life
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country, Herd, Rules
from evo3d.worlds.wilds.births import mate
from evo3d.worlds.wilds.land import leave_carcass, take
from evo3d.worlds.wilds.mind import go_for, stop
from evo3d.worlds.wilds.motion import move, top_pace
from evo3d.worlds.wilds.senses import is_ready, is_threat

_SAFE = 1.6  # times the distance at which it panics


@inlined
def walk(body: Any, country: Country, rules: Rules, step: int) -> float:
    """Toward its goal. If that is food, it starts to eat on arrival."""
    dx, dy = body.goal_x - body.x, body.goal_y - body.y
    if dx * dx + dy * dy > c.REACH * c.REACH:
        return move(body, dx, dy, body.stride * body.vigour, country, rules.side)
    if body.aim == c.MEAL or body.aim == c.CARCASS:
        body.state = c.EAT
    else:
        body.until, body.thinks_at = step, step + 1
    return 0.0


@inlined
def eat(book: Any, body: Any, country: Country, step: int) -> float:
    plant = body.aim == c.MEAL
    food = country.meals[body.target_row] if plant else country.carcasses[body.target_row]
    digested = body.from_plants if plant else body.from_meat
    mouthful = body.mouthful if plant else 2 * body.mouthful
    if food.id != body.target or food.energy <= 0 or body.energy + mouthful > body.capacity:
        stop(body, step)
        return 0.0
    taken = take(country, body.aim, body.target_row, mouthful)
    body.energy += taken * digested
    body.last_meal = step
    book.undigested += taken - taken * digested
    book.food_eaten += taken if plant else 0.0
    book.meat_eaten += 0.0 if plant else taken
    return 0.0


@kernel
def pursue(book: Any, row: int, herd: Herd, country: Country, rules: Rules, step: int) -> float:
    """Hunt, flee or court the animal that is its target, for as long as that makes sense."""
    body = herd.bodies[row]
    other_row = row_of(herd.bodies, body.target)
    if other_row == NOTHING:
        stop(body, step)
        return 0.0
    if body.state == c.HUNT:
        return _hunt(book, body, other_row, herd, country, rules, step)
    if body.state == c.FLEE:
        return _flee(body, herd.bodies[other_row], country, rules, step)
    return _court(book, row, other_row, herd, country, rules, step)


@inlined
def _hunt(
    book: Any, body: Any, row: int, herd: Herd, country: Country, rules: Rules, step: int
) -> float:
    prey, pace = herd.bodies[row], top_pace(body)
    if step >= body.until or body.wind <= 0:
        stop(body, step)
        return 0.0
    if is_threat(body, prey):
        prey.threat = body.id
    if squared_gap(prey, body) <= c.REACH * c.REACH and pace > top_pace(prey):
        prey.health -= body.bite / prey.flesh
        if prey.health <= 0:
            end_life(herd.lives[row], step, c.HUNTED, body.id)
            go_for(body, c.EAT, c.CARCASS, country.carcasses, leave_carcass(book, country, prey))
            return 0.0
        pace = top_pace(prey)  # it hangs on
    body.wind -= body.breath
    return move(body, prey.x - body.x, prey.y - body.y, pace, country, rules.side)


@inlined
def _flee(body: Any, hunter: Any, country: Country, rules: Rules, step: int) -> float:
    safe = _SAFE * c.PANIC_DISTANCE
    if hunter.state != c.HUNT or squared_gap(hunter, body) > safe * safe:
        stop(body, step)
        return 0.0
    pace, far = top_pace(body), 1 / c.REACH**2  # so that a stride is never cut short
    body.wind = max(body.wind - body.breath, 0.0)
    away_x, away_y = far * (body.x - hunter.x), far * (body.y - hunter.y)
    return move(body, away_x, away_y, pace, country, rules.side)


@inlined
def _court(
    book: Any, row: int, other_row: int, herd: Herd, country: Country, rules: Rules, step: int
) -> float:
    body, other = herd.bodies[row], herd.bodies[other_row]
    if not (is_ready(body, step) and is_ready(other, step)):
        stop(body, step)
    elif squared_gap(other, body) > c.REACH * c.REACH:
        stride = body.stride * body.vigour
        return move(body, other.x - body.x, other.y - body.y, stride, country, rules.side)
    elif other.state != c.FLEE and other.state != c.HUNT:
        mate(book, row, other_row, herd, country, rules, step)
        stop(body, step)
    return 0.0
