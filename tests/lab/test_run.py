import pandas as pd
import pytest

import evo3d
from evo3d.core import lineage
from evo3d.core.settings import Change
from evo3d.lab.outcome import outcome_sentences


def test_the_public_names():
    run = evo3d.start("meadow", experiment="scarcity", seed=42, settings={"food": 20})
    run.step(200)
    run.change({"food": 10})
    assert run.steps == 200
    assert run.changes == (Change(200, "food", 10),)
    assert list(run.counts) == ["grazer", "predator"]
    assert {"births", "starved", "hunted"} <= set(run.totals)
    creatures = pd.DataFrame(run.creatures)
    assert {"id", "parent", "kind", "x", "y", "energy", "age", "speed"} <= set(creatures)
    assert (creatures["kind"] == "grazer").sum() == run.counts["grazer"]
    assert pd.DataFrame(run.history)["step"].tolist() == [0, 200]


def test_a_refused_change_changes_nothing():
    run = evo3d.start("meadow")
    with pytest.raises(evo3d.InputError, match="set when a run starts"):
        run.change({"food": 5, "grazers": 10})
    assert (run.settings["food"], run.changes) == (110, ())


def test_only_the_last_value_at_a_step_is_logged():
    run = evo3d.start("meadow")
    for food in (100, 90, 80):
        run.change({"food": food})
    assert run.changes == (Change(0, "food", 80),)


@pytest.mark.parametrize("steps", [-1, 1.5, "3", None, True])
def test_steps_must_be_a_whole_number(steps):
    with pytest.raises(evo3d.InputError, match="whole number"):
        evo3d.start("meadow").step(steps)


def test_the_dead_that_are_remembered_level_off_and_the_curve_still_spans_the_run():
    run = evo3d.start("meadow", "continuous-food")
    run.step(200 * 2000)
    frame = run.frame()
    assert run.totals["starved"] > lineage.MOST_DEAD >= len(frame.chronicle.finished)
    assert all(frame.life(parent) is not None for parent in frame.scene.lives["parent"])
    assert any(frame.life(founder) is None for founder in range(32))
    steps = frame.chronicle.curve["step"]
    assert (steps[0], steps[-1]) == (0, run.steps)
    assert (steps[1:] > steps[:-1]).all()


@pytest.mark.parametrize(
    ("experiment", "settings", "says", "never"),
    [
        ("no-food", {}, "partway through season 2", "Alive"),
        ("meadow", {"predators": 1, "grazers": 4, "field_size": 4, "food": 2000},
         "predators have died out", "Extinction"),
        ("meadow", {"max_population": 40}, "software limit of 40", "died out"),
    ],
)  # fmt: skip
def test_endings_are_named_for_what_they_are(experiment, settings, says, never):
    run = evo3d.start("meadow", experiment, settings=settings)
    run.step(1000)
    text = " ".join(outcome_sentences(run.frame()))
    assert says in text
    assert never not in text
