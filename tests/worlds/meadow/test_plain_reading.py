import numpy as np
import pytest

import evo3d
from evo3d.worlds import find_world
from tests.worlds.meadow.plain import PlainMeadow

CASES = {
    "seasonal": ("meadow", {"mutation": 0.5}),
    "hunting": ("predator-prey", {}),
    "islands": ("food-islands", {"renewal": "continuous", "predators": 3}),
    "territory": ("open-range", {"grazers": 40, "predators": 8, "food": 90}),
    "at the limit": ("meadow", {"grazers": 40, "max_population": 44, "energy_cost": 0.3}),
    "starving": ("no-food", {}),
}


@pytest.mark.parametrize("case", CASES)
def test_each_step_agrees_with_a_plain_reading_of_the_rules(case):
    """Rounding differs, and would grow, so the plain reading starts each step afresh."""
    world, settings = (
        find_world("meadow"),
        evo3d.start("meadow", CASES[case][0], 1, CASES[case][1]).settings,
    )
    state = world.create(settings, 7)
    for step in range(410):
        if len(state["lives"]) == 0:
            break
        plain = PlainMeadow(state, settings, step)
        plain.advance()
        world.step(state, settings, step, 1)
        assert_same(PlainMeadow(state, settings, step + 1), plain)
    assert step > 200


def assert_same(kernel, plain):
    def animals(meadow):
        return [
            (a.id, a.parent, a.predator, a.x, a.y, a.energy, np.cos(a.heading), np.sin(a.heading),
             *a.traits)
            for a in meadow.animals
        ]  # fmt: skip

    def food(meadow):
        return sorted((piece.id, piece.x, piece.y, piece.energy) for piece in meadow.food)

    for table in (animals, food):
        np.testing.assert_allclose(table(kernel), table(plain), rtol=0, atol=1e-9)
    assert kernel.blocked == plain.blocked
