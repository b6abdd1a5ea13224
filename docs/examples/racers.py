"""The shortest world that evolves: the fast reach the grass first, but tire sooner."""

import numpy as np

from evo3d import kit

SPEED = STARVED = 0


@kit.kernel
def live(herd, rules, grass):
    while kit.next_step(herd):
        for _ in range(rules.sprouts):
            grass[kit.choose(herd, 20), kit.choose(herd, 20)] = 1
        for row in kit.shuffled(herd):
            racer = herd.animals[row]
            dx, dy = kit.direction(kit.chance(herd) - 0.5)
            kit.move(herd, row, racer.traits[SPEED] * dx, racer.traits[SPEED] * dy)
            x, y = kit.square_of(herd, row)
            if grass[y, x]:
                grass[y, x] = 0
                kit.eat(herd, row, 4)
            racer.energy -= 0.2 + 0.1 * racer.traits[SPEED] ** 2
            if racer.energy <= 0:
                kit.die(herd, row, STARVED)
            elif racer.energy > 20:
                kit.mutate(herd, kit.born(herd, row, 10), 0.2, 0.1)


class Racers(kit.AnimalWorld):
    name = "racers"
    live = staticmethod(live)
    kinds = (kit.Kind("racer", "racers"),)
    deaths = (kit.Death("starved", "starved", "starvation"),)
    traits = (kit.Trait("speed", "Squares a step.", (0, 2), most="fastest"),)
    measures = (kit.Measure("grass", "Squares of grass", "", flow=False),)
    settings = (kit.Setting(name="sprouts", default=8, limits=(0, 100)),)

    def field(self, settings):
        return 20, 20

    def found(self, start, settings):
        x, y = start.uniform(0, 20, (2, 50))
        start.add(0, x, y, energy=10, speed=start.uniform(0.1, 0.5, 50))
        return {"grass": np.ones((20, 20), np.int8)}

    def measured(self, now, grass):
        return [grass.sum()]

    def food(self, now, grass):
        return grass
