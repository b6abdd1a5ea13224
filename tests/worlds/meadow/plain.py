"""Meadow's rules in plain Python: one object an animal, linear searches, library sines.

It shares only the layout of the random numbers with the kernels.
"""

import math
from types import SimpleNamespace

MASK = 2**64 - 1
SOWING, TURN_ORDER, WANDERING_TURNS, BREEDING_ORDER, BIRTHS = range(2, 7)


def subkey(key, *path):
    for index in path:
        z = (key + (index + 1) * 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ z >> 30) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
        key = z ^ z >> 31
    return key


def uniform(key, index, low=0.0, high=1.0):
    return low + (high - low) * ((subkey(key, index) >> 11) / 2**53)


def below(key, index, count):
    return (subkey(key, index) >> 32) * count >> 32


def clamp(value, low, high):
    return min(max(value, low), high)


def distance(a, b):
    return math.hypot(a.x - b.x, a.y - b.y)


class PlainMeadow:
    def __init__(self, state, settings, step):
        self.settings, self.step = SimpleNamespace(**settings), step
        book = state["books"][0]
        self.seed = int(book["seed"])
        self.next_animal, self.next_piece = int(book["next_animal"]), int(book["next_piece"])
        self.blocked = int(book["blocked_births"])
        self.islands = [tuple(island) for island in state["islands"].tolist()]
        pieces = (
            SimpleNamespace(id=i, x=x, y=y, energy=e) for i, x, y, e in state["food"].tolist()
        )
        self.food = [piece for piece in pieces if piece.energy > 0]
        self.animals = [
            SimpleNamespace(
                id=int(life["id"]),
                parent=int(life["parent"]),
                predator=bool(life["kind"]),
                traits=life["traits"].tolist(),
                heading=math.atan2(body["dy"], body["dx"]),
                **{name: float(body[name]) for name in ("x", "y", "energy")},
            )
            for life, body in zip(state["lives"], state["bodies"], strict=True)
        ]

    def key(self, purpose, *path):
        return subkey(self.seed, 0, purpose, self.step, *path)

    def shuffled(self, purpose):
        order, key = [], self.key(purpose)
        for i, animal in enumerate(self.animals):
            order.append(animal)
            j = below(key, i, i + 1)
            order[i], order[j] = order[j], order[i]
        return order

    def legal(self, animal, position):
        gap = 1.05 * animal.traits[1] / 16
        return clamp(position, gap, self.settings.field_size - gap)

    def advance(self):
        self.step += 1
        for animal in self.shuffled(TURN_ORDER):
            if animal.energy > 0:
                self.act(animal)
        self.animals = [animal for animal in self.animals if animal.energy > 0]
        self.food = [piece for piece in self.food if piece.energy > 0]
        wanted = self.settings.food
        if self.settings.renewal == "continuous":
            due = self.step * wanted // 200 - (self.step - 1) * wanted // 200
            self.food += [self.piece(n) for n in range(min(due, wanted - len(self.food)))]
        if self.step % 200 == 0:
            self.breed()
            if self.settings.renewal == "seasonal":
                self.food = [self.piece(n) for n in range(wanted)]

    def act(self, animal):
        speed, size, sensing, _ = animal.traits
        stride, room = 0.065 * speed * 0.1, 12 + 4 * size - animal.energy
        if animal.predator:
            options = [other for other in self.animals if not other.predator] if room > 1 else []
        else:
            options = self.food if room > 0 else []
        seen = [o for o in options if o.energy > 0 and distance(animal, o) <= 0.11 * sensing]
        if seen:
            target = min(seen, key=lambda other: (distance(animal, other), other.id))
            reach = (0.018 if animal.predator else 0.012) * size + stride
            if distance(animal, target) <= reach:
                meal = min(room, target.energy)
                animal.energy += meal
                target.energy = 0 if animal.predator else target.energy - meal
            self.approach(animal, target, stride)
        else:
            self.wander(animal, stride)
        rate = 0.12 + 0.18 * speed**2 + 0.08 * size**2 + 0.05 * sensing
        animal.energy -= rate * self.settings.energy_cost * 0.1

    def approach(self, animal, target, stride):
        x, y = self.legal(animal, target.x), self.legal(animal, target.y)
        gap = math.hypot(x - animal.x, y - animal.y)
        if gap > 0:
            animal.heading = math.atan2(y - animal.y, x - animal.x)
        if gap > stride:
            x = animal.x + stride * math.cos(animal.heading)
            y = animal.y + stride * math.sin(animal.heading)
        animal.x, animal.y = x, y

    def wander(self, animal, stride):
        animal.heading += uniform(self.key(WANDERING_TURNS), animal.id, -0.3, 0.3)
        x = animal.x + stride * math.cos(animal.heading)
        y = animal.y + stride * math.sin(animal.heading)
        if self.legal(animal, x) != x:
            x, animal.heading = 2 * self.legal(animal, x) - x, math.pi - animal.heading
        if self.legal(animal, y) != y:
            y, animal.heading = 2 * self.legal(animal, y) - y, -animal.heading
        animal.x, animal.y = x, y

    def piece(self, number):
        key, far = self.key(SOWING, number), self.settings.field_size - 0.14
        x, y = uniform(key, 1, 0.14, far), uniform(key, 2, 0.14, far)
        if uniform(key, 0) < self.settings.clustering:
            x, y = self.islands[below(key, 3, len(self.islands))]
            radius, angle = 0.09 * math.sqrt(uniform(key, 4)), uniform(key, 5, -math.pi, math.pi)
            x, y = x + radius * math.cos(angle), y + radius * math.sin(angle)
        self.next_piece += 1
        return SimpleNamespace(id=self.next_piece - 1, x=x, y=y, energy=5.0)

    def breed(self):
        predators = [animal for animal in self.animals if animal.predator]
        for parent in self.shuffled(BREEDING_ORDER):
            rivals = [other for other in predators if parent.predator and other is not parent]
            territory = self.settings.predator_territory
            if parent.energy < 12 or any(distance(parent, rival) < territory for rival in rivals):
                continue
            if len(self.animals) >= self.settings.max_population:
                self.blocked += 1
                continue
            parent.energy -= 6
            self.animals.append(self.young_of(parent))

    def young_of(self, parent):
        key = self.key(BIRTHS, parent.id)
        genes = subkey(key, 0)
        traits = [
            clamp(value + uniform(genes, 2 * t + 1, -0.25, 0.25), 0.4, 2)
            if uniform(genes, 2 * t) < self.settings.mutation
            else value
            for t, value in enumerate(parent.traits)
        ]
        young = SimpleNamespace(id=self.next_animal, parent=parent.id, predator=parent.predator)
        young.traits, young.energy = traits, 6.0
        young.heading = uniform(key, 3, -math.pi, math.pi)
        young.x = self.legal(young, parent.x + uniform(key, 1, -0.02, 0.02))
        young.y = self.legal(young, parent.y + uniform(key, 2, -0.02, 0.02))
        self.next_animal += 1
        return young
