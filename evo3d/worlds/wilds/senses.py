"""What an animal notices: food, prey, threats and mates. Ties go to the lower id."""

import math
from typing import Any

from evo3d.core.geometry import squared_gap
from evo3d.core.grid import NOTHING, Grid, gather, nearest
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country, Herd, Rules
from evo3d.worlds.wilds.motion import top_pace


@kernel
def nearest_bush(body: Any, country: Country, within: float) -> int:
    """The row of the nearest bush with a meal under it."""
    return nearest(country.bush_grid, country.bushes, body.x, body.y, within, 0.0, NOTHING)


@inlined
def nearest_meal(body: Any, country: Country, bush: int) -> int:
    best, best_gap = NOTHING, math.inf
    for row in range(bush * c.MEALS_A_BUSH, (bush + 1) * c.MEALS_A_BUSH):
        gap = squared_gap(country.meals[row], body)
        if country.meals[row].energy > 0 and gap < best_gap:
            best, best_gap = row, gap
    return best


@kernel
def nearest_carcass(body: Any, country: Country) -> int:
    grid = country.carcass_grid
    return nearest(grid, country.carcasses, body.x, body.y, body.sight, 0.0, NOTHING)


@kernel
def best_prey(body: Any, herd: Herd, country: Country, rules: Rules) -> int:
    """Of those that it sees, can outrun and is large enough for: the near, slow and weak."""
    best, best_steps, pace = NOTHING, body.persistence, top_pace(body)
    for row in herd.near[: _gather(herd.grid, body, body.sight, herd)]:
        prey, life = herd.bodies[row], herd.lives[row]
        gap, seen_from = squared_gap(prey, body), body.sight * prey.visibility
        if gap > seen_from * seen_from or prey.energy <= 0:
            continue
        lead, own_young = pace - top_pace(prey), life.parent == body.id or life.mate == body.id
        if lead <= 0 or prey.flesh > c.LARGEST_PREY * body.flesh or own_young or _near_home(prey):
            continue
        steps = math.sqrt(gap) / lead + prey.health * prey.flesh / body.bite
        easier = steps < best_steps or (steps == best_steps and row < best)
        if easier and not _hidden(prey, gap, seen_from * (1 - rules.cover), country):
            best, best_steps = row, steps
    return best


@kernel
def alarm(body: Any, herd: Herd) -> None:
    """A running hunter draws the eye of all around. Each decides for itself when it next thinks."""
    for row in herd.near[: _gather(herd.grid, body, c.PANIC_DISTANCE, herd)]:
        if herd.bodies[row].energy > 0 and is_threat(body, herd.bodies[row]):
            herd.bodies[row].threat = body.id


@inlined
def is_threat(hunter: Any, body: Any) -> bool:
    """Hunting, close, in sight, large enough and faster."""
    near = min(c.PANIC_DISTANCE, body.sight * hunter.visibility)
    return (
        hunter.state == c.HUNT
        and squared_gap(hunter, body) <= near * near
        and body.flesh <= c.LARGEST_PREY * hunter.flesh
        and top_pace(hunter) > top_pace(body)
    )


@inlined
def is_ready(body: Any, step: int) -> bool:
    grown = body.flesh >= body.adult_flesh
    return body.ready_at <= step and grown and body.energy >= c.MATING_ENERGY


@kernel
def nearest_mate(body: Any, herd: Herd, rules: Rules, step: int) -> int:
    """A ready animal with a diet like its own. A call carries further than sight."""
    best, best_gap, call = NOTHING, math.inf, body.sight * c.CALL_SIGHTS
    for row in herd.near[: _gather(herd.ready_grid, body, call, herd)]:
        mate = herd.bodies[row]
        gap, heard_from = squared_gap(mate, body), call * mate.allure
        if gap > heard_from * heard_from or gap > best_gap or (gap == best_gap and row > best):
            continue
        alike = abs(mate.aggression - body.aggression) <= 1 - rules.choosiness
        if alike and mate.id != body.id and is_ready(mate, step):
            best, best_gap = row, gap
    return best


@kernel
def crowded(body: Any, herd: Herd, territory: float) -> bool:
    """One that hunts needs a territory to breed. It can drive off only the clearly less fierce."""
    if territory == 0 or body.aggression <= c.HUNTS_ABOVE:
        return False
    rivals, fierce = 0, max(c.HUNTS_ABOVE, body.aggression - c.DOMINANCE)
    for row in herd.near[: _gather(herd.grid, body, territory, herd)]:
        other = herd.bodies[row]
        near = other.energy > 0 and squared_gap(other, body) < territory * territory
        rivals += near and other.aggression > fierce
    return rivals > c.MOST_IN_TERRITORY


@inlined
def remember(body: Any, x: float, y: float) -> None:
    """The newest memory comes first, and the oldest is lost."""
    for memory in range(c.MEMORIES):
        if body.memory_x[memory] == x and body.memory_y[memory] == y:
            return
    for memory in range(c.MEMORIES):
        body.memory_x[memory], x = x, body.memory_x[memory]
        body.memory_y[memory], y = y, body.memory_y[memory]
        if x < 0:
            return


@inlined
def recall(body: Any) -> int:
    """The nearest remembered place. Call it with no food in sight: those in sight are forgotten."""
    best, best_gap = NOTHING, math.inf
    for memory in range(c.MEMORIES):
        dx, dy = body.memory_x[memory] - body.x, body.memory_y[memory] - body.y
        gap = dx * dx + dy * dy
        if gap <= body.sight * body.sight:
            body.memory_x[memory] = body.memory_y[memory] = -1.0
        if body.memory_x[memory] >= 0 and gap < best_gap:
            best, best_gap = memory, gap
    return best


@inlined
def _gather(grid: Grid, body: Any, within: float, herd: Herd) -> int:
    """Animals may have moved a stride since the grid was filled."""
    return gather(grid, body.x, body.y, within + c.LONGEST_STRIDE, herd.near)


@inlined
def _near_home(body: Any) -> bool:
    dx, dy = body.x - body.home_x, body.y - body.home_y
    return body.home_x >= 0 and dx * dx + dy * dy <= c.BURROW_RANGE * c.BURROW_RANGE


@inlined
def _hidden(prey: Any, gap: float, seen_in_cover: float, country: Country) -> bool:
    """Beside a bush, an animal is seen only from nearer."""
    if gap <= seen_in_cover * seen_in_cover:
        return False
    near = gather(country.bush_grid, prey.x, prey.y, c.COVER_RADIUS, country.rows)
    for row in country.rows[:near]:
        if squared_gap(country.bushes[row], prey) <= c.COVER_RADIUS * c.COVER_RADIUS:
            return True
    return False
