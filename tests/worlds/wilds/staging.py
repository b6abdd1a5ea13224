"""A few animals with chosen genes on bare, open ground, stepped by the real kernels."""

import numpy as np

from evo3d.core.lives import founders
from evo3d.core.settings import Change
from evo3d.core.table import joined
from evo3d.lab.setups import set_up
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import BODY
from evo3d.worlds.wilds.genes import embody
from evo3d.worlds.wilds.motion import vigour

NEVER = 10**9


class Stage:
    def __init__(self, seed=1, **settings):
        bare = {"field_size": 6, "bushes": 0, "grazers": 1, "hunters": 0, "territory": 0}
        setup = set_up("wilds", settings={**bare, **settings})
        self.world, self.settings, self.now = setup.world, setup.settings, 0
        self.state = self.world.create(self.settings, seed)
        self.state["obstacles"]["radius"] = 0
        self.state["books"]["next_animal"] = 0
        for name in ("bodies", "lives"):
            self.state[name] = self.state[name][:0]
        self.genes = [trait.name for trait in self.world.traits]
        self.deaths, self.births = {}, []

    def add(self, x, y=3.0, fed=1.0, adult=True, ready=False, heading=1.0, **genes):
        """Returns its id. Genes are 0.5 unless given, but aggression and camouflage are 0."""
        chosen = {"aggression": 0.0, "camouflage": 0.0, **genes}
        traits = np.array([[chosen.get(name, 0.5) for name in self.genes]], float)
        number = int(self.state["books"]["next_animal"][0])
        lives, bodies = founders(np.zeros(1), traits, number, self.now), np.zeros(1, BODY)
        body = bodies[0]
        embody(body, lives[0], np.uint64(7))
        body["x"], body["y"], body["dx"], body["dy"] = x, y, heading, 0.0
        body["energy"] = fed * body["capacity"]
        body["flesh"] = body["adult_flesh"] if adult else c.NEWBORN_FLESH
        body["ready_at"], body["until"] = (
            0 if ready else NEVER,
            NEVER,
        )  # it rests until it has cause
        body["vigour"] = vigour(body, self.now)
        self.state["books"]["next_animal"] += 1
        self.state["bodies"] = joined(self.state["bodies"], bodies)
        self.state["lives"] = joined(self.state["lives"], lives)
        return number

    def hunter(self, x, **others):
        return self.add(x, **{"aggression": 1.0, "speed": 0.9, "fed": 0.5, **others})

    def bush(self, x, y=3.0):
        self.world.use(
            self.state, self.settings, self.now, Change(self.now, "plant-bush", "", (x, y))
        )

    def body(self, animal):
        return self.state["bodies"][np.searchsorted(self.state["bodies"]["id"], animal)]

    def step(self, steps=1):
        for _ in range(steps):
            turnover = self.world.step(self.state, self.settings, self.now, 1)
            self.deaths |= {int(life["id"]): life for life in turnover.deaths}
            self.births += list(turnover.births.copy())
            self.now += 1

    def until(self, condition, most=400):
        """The steps that it took, or NEVER."""
        for taken in range(1, most + 1):
            self.step()
            if condition():
                return taken
        return NEVER
