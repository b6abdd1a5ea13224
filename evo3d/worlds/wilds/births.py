"""Kernels that found the population and breed it."""

from typing import Any

import numpy as np

from evo3d.core.chance import stream, subkey, uniform
from evo3d.core.inheritance import beget, cross, nudge_each, nudge_one
from evo3d.core.jit import inlined, kernel
from evo3d.worlds.wilds import constants as c
from evo3d.worlds.wilds.arrays import Country, Herd, Rules
from evo3d.worlds.wilds.genes import embody
from evo3d.worlds.wilds.land import walkable
from evo3d.worlds.wilds.senses import crowded

USED, LIVING = range(2)  # Herd.size
_GENES, _CROSSOVER, _BODY, _ENERGY, _AGE, _READY, _X, _Y = range(8)  # a new animal's numbers


@kernel
def found(
    books: np.ndarray, bodies: np.ndarray, lives: np.ndarray, obstacles: np.ndarray, rules: Rules
) -> None:
    """Make adults of the kinds that `lives` asks for, scattered over the walkable ground."""
    book, grazers = books[0], 0
    for row in range(len(lives)):
        life, body = lives[row], bodies[row]
        # Numbered within its kind, so that one kind's founders do not depend on the other's.
        number = life.id - grazers * (life.kind != c.GRAZER)
        grazers += life.kind == c.GRAZER
        key = subkey(subkey(stream(book.seed, c.FOUNDING, life.born), life.kind), number)
        _draw_genes(life, subkey(key, _GENES), rules.variation)
        embody(body, life, subkey(key, _BODY))
        body.flesh = body.adult_flesh
        body.energy = body.capacity * uniform(key, _ENERGY, *c.FOUNDER_ENERGY)
        # They have lived part of their lives already, so they do not all age and breed as one.
        body.dies_at -= int((body.dies_at - life.born) * uniform(key, _AGE, 0.0, 0.6))
        body.ready_at = life.born + int(body.mating_steps * uniform(key, _READY, 0.0, 1.0))
        book.founders_energy += body.energy + body.flesh
        while not walkable(obstacles, rules.side, body.x, body.y):
            body.x, body.y = uniform(key, _X, 0.0, rules.side), uniform(key, _Y, 0.0, rules.side)
            key = subkey(key, _X)


@kernel
def mate(
    book: Any, row: int, other_row: int, herd: Herd, country: Country, rules: Rules, step: int
) -> None:
    """Both pay, and the young appears between them."""
    body, other = herd.bodies[row], herd.bodies[other_row]
    body.ready_at, other.ready_at = step + body.mating_steps, step + other.mating_steps
    fiercer = body if body.aggression > other.aggression else other
    if crowded(fiercer, herd, rules.territory):
        return
    if herd.size[LIVING] >= rules.max_population:
        book.blocked_births += 1
        return
    young, life = herd.bodies[herd.size[USED]], herd.lives[herd.size[USED]]
    key = subkey(stream(book.seed, c.BIRTHS, step), body.id)
    beget(herd.lives[row], life, book.next_animal, step)
    cross(herd.lives[other_row], life, subkey(key, _CROSSOVER), rules.split)
    _mutate(life, subkey(key, _GENES), rules)
    embody(young, life, subkey(key, _BODY))
    young.x, young.y = (body.x + other.x) / 2, (body.y + other.y) / 2
    if not walkable(country.obstacles, rules.side, young.x, young.y):
        young.x, young.y = body.x, body.y
    body.energy -= c.PARENTS_SHARE
    other.energy -= c.PARENTS_SHARE
    young.energy = 2 * c.PARENTS_SHARE - young.flesh
    book.energy_to_young += 2 * c.PARENTS_SHARE
    book.next_animal += 1
    herd.size[USED] += 1
    herd.size[LIVING] += 1


@inlined
def _mutate(life: Any, key: np.uint64, rules: Rules) -> None:
    if not rules.one_gene:
        nudge_each(life, key, rules.mutation, c.MUTATION_SPREAD)
        return
    # As many young carry a mutation as would under the other style.
    unchanged = 1.0
    for _ in range(len(life.traits)):
        unchanged *= 1 - rules.mutation
    nudge_one(life, key, 1 - unchanged, c.MUTATION_SPREAD)


@inlined
def _draw_genes(life: Any, key: np.uint64, variation: float) -> None:
    hunter = life.kind == c.HUNTER
    for gene in range(len(life.traits)):
        low, high = c.FOUNDER_GENES
        if gene == c.AGGRESSION:
            low, high = c.HUNTER_AGGRESSION if hunter else c.GRAZER_AGGRESSION
        start = c.HUNTER_HEAD_START if hunter and (gene == c.SPEED or gene == c.BITE) else 0.0
        offset = variation * uniform(key, gene, low - high, high - low)
        life.traits[gene] = life.parental[gene] = start + (low + high + offset) / 2
