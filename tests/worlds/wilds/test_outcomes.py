"""A few seeds of each outcome. `python -m tests.benchmarks.wilds` runs all twenty."""

import numpy as np

from tests.worlds.wilds import outcomes

FEW = outcomes.SEEDS[:2]


def test_grazers_and_hunters_last():
    assert all(outcomes.coexist(seed)[0] for seed in FEW)


def test_hunters_evolve_from_grazers():
    assert any(outcomes.hunters_evolve(seed)[0] for seed in FEW)


def test_grazers_end_faster_with_hunters():
    assert np.mean([outcomes.speed_gained_by_hunting(seed) for seed in outcomes.SEEDS[:6]]) > 0


def test_the_count_of_cycles_wants_hunters_to_follow_grazers():
    time = np.arange(450)
    grazers, later, earlier = (100 + 70 * np.sin((time - lag) / 14) for lag in (0, 20, -20))
    assert outcomes.cycles(grazers, later) == 4  # the first peak rises from only halfway
    assert outcomes.cycles(grazers, earlier) == 0
    assert outcomes.cycles(90 + grazers / 10, later) == 0
