"""What a cell makes of each neighbour, for the inspector."""

from evo3d.core.scene import Lattice
from evo3d.core.world import Regard
from evo3d.worlds.colony import rules as r


def regards(lattice: Lattice, rules: r.Rules, x: int, y: int) -> list[Regard]:
    height, width = lattice.layers[lattice.height].shape
    if not lattice.layers[lattice.height][y, x]:
        return []
    return [
        _regard(lattice, rules, (y, x), ((y + dy) % height, (x + dx) % width), dx, dy)
        for dx, dy in r.AROUND
    ]


def _regard(
    lattice: Lattice,
    rules: r.Rules,
    here: tuple[int, int],
    there: tuple[int, int],
    dx: int,
    dy: int,
) -> Regard:
    if not lattice.layers[lattice.height][there]:
        return Regard(dx, dy, "Empty", "empty", "Room to feed from, and to divide into.")

    def compare(own: int, other: int) -> tuple[float, str]:
        ours, theirs = r.GENES[own], r.GENES[other]
        gap = (int(lattice.layers[ours][here]) - int(lattice.layers[theirs][there])) % r.ALLELES
        gap = min(gap, r.ALLELES - gap)
        chance = max(0, 1 - gap / r.EASY_REACH) if rules.easy else float(gap < r.STRICT_BELOW)
        return chance, f"its {ours} is {gap} from their {theirs}"

    (seen, sight), (alike, liking) = (
        compare(rules.sees_with, rules.sees),
        compare(rules.likes_with, rules.likes),
    )
    friend = alike if rules.friend > 0 else 1 - alike
    if seen == 0:
        cost = f"It loses {r.UNSEEN_COST}, and they gain {r.UNSEEN_COST}."
        return Regard(dx, dy, "Unseen", "unseen", f"Unseen, as {sight}. {cost}")
    if seen == 1 and friend == 1:
        return Regard(
            dx, dy, "Friend", "good", f"Seen, as {sight}. A friend, as {liking}: both gain 1."
        )
    if seen == 1 and friend == 0:
        return Regard(dx, dy, "Foe", "bad", f"Seen, as {sight}. A foe, as {liking}: both lose 1.")
    detail = f"Seen {seen:.0%} of the time, as {sight}; then a friend {friend:.0%}, as {liking}."
    return Regard(dx, dy, "Maybe", "uncertain", detail)
