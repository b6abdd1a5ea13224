import numpy as np
import pytest

import evo3d
from tests.worlds.meadow.reference import TABLE, finished, standard_errors_off


@pytest.mark.parametrize("experiment", TABLE)
def test_means_are_within_four_standard_errors_of_the_reference(experiment):
    found = standard_errors_off(experiment)
    assert all(off < 4 for _, off in found.values()), found


def test_that_band_notices_a_cost_that_is_a_twentieth_too_high():
    found = standard_errors_off("meadow", {"energy_cost": 0.85 * 1.05})
    assert any(off > 4 for _, off in found.values()), found


def test_open_range_keeps_both_kinds_and_grazers_get_faster():
    runs = [finished("open-range", seed, 50) for seed in range(1, 21)]
    assert sum(all(run.counts.values()) for run in runs) >= 18
    assert np.nanmean([run.history["grazer_speed"][-1] for run in runs]) > 1.25


def test_with_no_mutation_every_animal_has_its_founders_traits():
    run = evo3d.start("meadow", "mutation-off")
    founders = run.creatures
    run.step(4000)
    living = run.creatures
    assert living["depth"].max() > 2
    for trait in ("speed", "size", "sensing", "marker"):
        assert (living[trait] == founders[trait][living["family"]]).all()


def test_the_marker_does_nothing():
    setup = evo3d.start("meadow", "open-range").setup
    states = [setup.world.create(setup.settings, 3) for _ in range(2)]
    states[1]["lives"]["traits"][:, 3] = 2.0
    for state in states:
        for season in range(10):
            setup.world.step(state, setup.settings, 200 * season, 200)
    assert states[0]["bodies"].tobytes() == states[1]["bodies"].tobytes()


def test_runs_that_differ_in_one_setting_share_founders_and_food():
    base, hunted, scarce = (
        evo3d.start("meadow", name) for name in ("meadow", "predator-prey", "scarcity")
    )
    for name in ("x", "y", "speed"):
        assert (base.creatures[name] == hunted.creatures[name][:32]).all()
    for run in (base, scarce):
        run.step(400)
    assert (base.frame().scene.plants["x"][:30] == scarce.frame().scene.plants["x"]).all()


def test_food_can_be_raised_and_lowered_during_a_run():
    run = evo3d.start("meadow")
    for pieces in (400, 3, 0):
        run.change({"food": pieces})
        run.step(200)
        assert len(run.frame().scene.plants) == pieces


def test_an_animal_resting_at_its_food_keeps_its_place_and_heading():
    run = evo3d.start("meadow", settings={"food": 180, "energy_cost": 0.3})
    run.step(150)
    before = run.frame().scene.animals
    run.step(1)
    after = run.frame().scene.animals
    resting = (before["odometer"] == after["odometer"]).nonzero()[0]
    assert len(resting) > 5
    assert (before[["x", "y", "heading"]][resting] == after[["x", "y", "heading"]][resting]).all()
