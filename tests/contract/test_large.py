"""The same promises hold in a crowd, where neighbours act together."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

import evo3d
from evo3d.core.crowds import GLOBAL_SHUFFLE, turn_order
from evo3d.lab.checker import check_moment, everything
from tests.contract.cases import LARGE

CROWDS = {
    "seasonal": ("meadow", {"grazers": 3000, "food": 3400, "field_size": 4.4}),
    "hunted": ("meadow", {"grazers": 2400, "predators": 60, "food": 4000, "field_size": 7,
                          "renewal": "continuous", "predator_territory": 0.65}),
    "dwindling": ("meadow", {"grazers": 2600, "food": 300, "field_size": 3}),
    "wilds": ("wilds", {"grazers": 2200, "hunters": 200, "bushes": 600, "field_size": 9}),
}  # fmt: skip


@pytest.mark.parametrize("crowd", CROWDS)
def test_batches_branches_and_notebooks_agree_in_a_crowd(crowd, tmp_path):
    world, settings = CROWDS[crowd]
    whole, parts = (evo3d.start(world, None, 1, {**settings, "max_population": 9000}) for _ in "ab")
    whole.step(450)
    for batch in (1, 1, 150, 47, 2, 99):
        parts.step(batch)
        check_moment(parts)
    assert everything(whole.branch(300)) == everything(parts)
    parts.save(tmp_path / "a.evo3d")
    loaded = evo3d.load(tmp_path / "a.evo3d")
    loaded.step(150)
    assert everything(loaded) == everything(whole)


def test_in_a_crowd_all_act_once_and_either_of_two_is_as_likely_to_go_first():
    roll = np.arange(3 * GLOBAL_SHUFFLE, dtype=np.uint32)
    order, steps, firsts = np.empty_like(roll), 2000, np.zeros(3)
    for step in range(steps):
        turn_order(np.uint64(step * 7919), roll, order)
        turns = np.argsort(order)
        assert (order[turns] == roll).all()
        firsts += turns[[1000, 1000, 0]] < turns[[1001, 1400, -1]]
    assert (abs(firsts / steps - 0.5) < 4 * 0.5 / math.sqrt(steps)).all()


@pytest.mark.parametrize(("case", "animals"), [(LARGE[0], 100_000), (LARGE[1], 20_000)])
def test_the_great_plains_start_at_their_size_and_keep_their_books(case, animals):
    run = evo3d.start(*case)
    assert sum(run.counts.values()) == animals
    run.step(12)
    check_moment(run)


def test_a_set_up_that_would_not_fit_in_memory_is_refused_with_the_estimate(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**29))
    with pytest.raises(evo3d.InputError, match=r"needs about 1\.\d GB.*0\.5 GB is free"):
        evo3d.start("meadow", settings={"max_population": 1_000_000})
    run = evo3d.start("meadow")
    with pytest.raises(evo3d.InputError, match="GB of memory"):
        run.change({"food": 5_000_000})
    assert run.changes == ()
