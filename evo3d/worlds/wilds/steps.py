"""The kernel that runs the steps of a season."""

from typing import Any

import numpy as np

from evo3d.core.chance import shuffle, stream, subkey
from evo3d.core.crowds import GLOBAL_SHUFFLE, LOOK_AHEAD
from evo3d.core.grid import fill
from evo3d.core.herd import call_roll
from evo3d.core.inheritance import end_life
from evo3d.core.jit import inlined, kernel
from evo3d.core.lives import NOBODY
from evo3d.core.prefetch import prefetch
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country, Herd, Rules
from evo3d.worlds.wilds.births import LIVING, USED
from evo3d.worlds.wilds.deeds import eat, pursue, walk
from evo3d.worlds.wilds.land import grow_and_rot, leave_carcass, map_carcasses
from evo3d.worlds.wilds.mind import think
from evo3d.worlds.wilds.motion import vigour
from evo3d.worlds.wilds.senses import is_ready


@kernel
def live(
    books: np.ndarray, herd: Herd, country: Country, rules: Rules, now: int, steps: int
) -> int:
    """Run up to `steps` steps, while anybody is left and there are rows for young. Counts them."""
    book, mapped = books[0], -1
    for step in range(now + 1, now + steps + 1):
        living, used = herd.size[LIVING], herd.size[USED]
        if living == 0 or used + living // 2 > len(herd.bodies):
            return step - now - 1
        if mapped != book.next_carcass:
            map_carcasses(country)
            mapped = book.next_carcass
        _map_animals(herd, herd.roll[:living], step)
        shuffle(stream(book.seed, c.TURN_ORDER, step), herd.roll[:living], herd.order)
        _take_turns(book, herd, herd.order[:living], country, rules, step)
        _update_roll(herd, living, used, book.next_carcass > mapped)
        grow_and_rot(book, country, rules, step)
    return steps


@inlined
def _map_animals(herd: Herd, roll: np.ndarray, step: int) -> None:
    fill(herd.grid, herd.bodies, roll)
    ready = 0
    for row in roll:
        herd.near[ready] = row
        ready += is_ready(herd.bodies[row], step)
    fill(herd.ready_grid, herd.bodies, herd.near[:ready])


@inlined
def _take_turns(
    book: Any, herd: Herd, order: np.ndarray, country: Country, rules: Rules, step: int
) -> None:
    thoughts, spent = stream(book.seed, c.THINKING, step), 0.0
    for turn, row in enumerate(order):
        if len(order) > GLOBAL_SHUFFLE and turn + LOOK_AHEAD < len(order):
            prefetch(herd.bodies, order[turn + LOOK_AHEAD])
        body = herd.bodies[row]
        if body.energy <= 0:  # caught earlier in this step
            continue
        if body.thinks_at <= step:
            think(book, body, herd, country, rules, step, subkey(thoughts, body.id))
        stride = _act(book, row, herd, country, rules, step)
        spent += _live_on(body, stride, rules)
        body.vigour = vigour(body, step)
        if body.energy <= 0 or step >= body.dies_at:
            end_life(herd.lives[row], step, c.STARVED if body.energy <= 0 else c.AGED, NOBODY)
            leave_carcass(book, country, body)
    book.energy_spent += spent


@inlined
def _act(book: Any, row: int, herd: Herd, country: Country, rules: Rules, step: int) -> float:
    body = herd.bodies[row]
    if body.aim == c.ANIMAL:
        return pursue(book, row, herd, country, rules, step)
    if body.state == c.EAT:
        return eat(book, body, country, step)
    return 0.0 if body.state == c.REST else walk(body, country, rules, step)


@inlined
def _live_on(body: Any, stride: float, rules: Rules) -> float:
    """Pay for the step, recover and grow. Returns the energy spent."""
    resting, sprinting = body.state == c.REST, body.state == c.HUNT or body.state == c.FLEE
    upkeep = body.upkeep * (c.RESTING_UPKEEP if resting else 1.0)
    cost = min((upkeep + body.effort * stride * stride) * rules.energy_cost, body.energy)
    body.energy -= cost
    if not sprinting:
        body.wind = min(body.wind + body.recovery * (2 if resting else 1), 1.0)
        body.health = min(body.health + body.recovery / 2, 1.0)
    if body.flesh < body.adult_flesh and body.energy > c.GROWS_ABOVE:
        flesh = min(body.flesh + body.growth, body.adult_flesh)
        body.energy -= flesh - body.flesh
        body.flesh = flesh
    return cost


@inlined
def _update_roll(herd: Herd, living: int, used: int, any_died: bool) -> None:
    """Add the young, whose rows start at `used`, and drop the dead."""
    for row in range(used, herd.size[USED]):
        herd.roll[living] = row
        living += 1
    herd.size[LIVING] = call_roll(herd.bodies, herd.roll[:living]) if any_died else living
