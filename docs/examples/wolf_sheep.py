"""Wolves eat sheep, sheep eat grass, and grass grows back. Try: evo3d open wolf_sheep.py"""

import numpy as np

from evo3d import kit

SHEEP, WOLF = range(2)  # in the order of the world's kinds
STARVED, HUNTED = range(2)  # and of its causes of death
ANY_WAY = 0b1111  # a set of ways has a bit for each of the four in kit.WAYS


@kit.kernel
def live(herd, rules, ripe_at):
    """`ripe_at` holds, for each square, the step from which its grass can be eaten."""
    while kit.next_step(herd):
        for sheep in kit.shuffled(herd, SHEEP):
            graze(herd, sheep, rules, ripe_at)
            survive_and_breed(herd, sheep, rules.sheep_birth)
        for wolf in kit.shuffled(herd, WOLF):
            hunt(herd, wolf, rules)
            survive_and_breed(herd, wolf, rules.wolf_birth)


@kit.kernel
def graze(herd, row, rules, ripe_at):
    """Go where there is grass and no wolf, or else where there is no wolf, or else stay."""
    safe, grassy = ANY_WAY & ~kit.ways_to(herd, row, WOLF), 0
    for way, (x, y) in enumerate(kit.beside(herd, row)):
        grassy |= (ripe_at[y, x] <= kit.now(herd)) << way
    if safe:
        go(herd, row, safe & grassy or safe)
    x, y = kit.square_of(herd, row)
    if ripe_at[y, x] <= kit.now(herd):
        ripe_at[y, x] = kit.now(herd) + rules.regrowth + 1
        kit.eat(herd, row, rules.sheep_gain)


@kit.kernel
def hunt(herd, row, rules):
    """Go where there are sheep, or else anywhere, and eat one."""
    wolf, stocked = herd.animals[row], kit.ways_to(herd, row, SHEEP)
    go(herd, row, stocked or ANY_WAY)
    if stocked:
        kit.die(herd, kit.one_at(herd, SHEEP, wolf.x, wolf.y), HUNTED, row)
        kit.eat(herd, row, rules.wolf_gain)


@kit.kernel
def go(herd, row, ways):
    """Take one of some ways at random."""
    way = kit.choose_bit(herd, ways)
    kit.move(herd, row, kit.WAYS[way, 0], kit.WAYS[way, 1])


@kit.kernel
def survive_and_breed(herd, row, birth):
    animal = herd.animals[row]
    animal.energy -= 1
    if animal.energy < 0:
        kit.die(herd, row, STARVED)
    elif kit.chance(herd) < birth:
        kit.born(herd, row, animal.energy / 2)


class WolfSheep(kit.AnimalWorld):
    name = "wolf-sheep"
    title = "Wolf and sheep"
    summary = "Wolves eat sheep, and sheep eat grass. Can both last?"
    wraps = True
    live = staticmethod(live)
    kinds = (
        kit.Kind("sheep", "sheep", "rabbit", "#3d8fe0", ("#ffffff", "#efe6d2", "#d9c9a3")),
        kit.Kind("wolf", "wolves", "fox", "#b5562f", ("#7d8794", "#59616d", "#343a44")),
    )
    settings = (
        kit.Setting(name="sheep_birth", default=0.2, limits=(0, 1), help="Its chance each step."),
        kit.Setting(name="wolf_birth", default=0.1, limits=(0, 1), help="Its chance each step."),
        kit.Setting(name="regrowth", default=20, limits=(1, 100), help="Steps for grass to grow."),
        kit.Setting(name="sheep_gain", default=5.0, limits=(0, 50), help="Energy from grass."),
        kit.Setting(name="wolf_gain", default=13.0, limits=(0, 50), help="Energy from a sheep."),
        kit.Setting(name="size", default=25, limits=(3, 1000), classroom=(5, 100), live=False),
        kit.Setting(name="sheep", default=60, limits=(0, 10**5), classroom=(0, 1000), live=False),
        kit.Setting(name="wolves", default=40, limits=(0, 10**5), classroom=(0, 500), live=False),
    )

    def field(self, settings):
        return settings["size"], settings["size"]

    def found(self, start, settings):
        size = settings["size"]
        for kind, count, gain in (
            (SHEEP, settings["sheep"], settings["sheep_gain"]),
            (WOLF, settings["wolves"], settings["wolf_gain"]),
        ):
            x, y = start.integers(size, (2, count)) + 0.5  # the middles of squares
            start.add(kind, x, y, energy=start.uniform(0, 2 * gain, count))
        grown = start.uniform(0, 1, (size, size)) < 0.5
        later = start.integers(settings["regrowth"], (size, size)) + 1
        return {"ripe_at": np.where(grown, 0, later).astype(np.int32)}

    def food(self, now, ripe_at):
        return ripe_at <= now + 1
