import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import evo3d
from evo3d.core.world import Trait
from evo3d.lab.baseline import match
from evo3d.lab.replicates import Plan, Study, plan_study
from evo3d.lab.setups import set_up
from evo3d.lab.verdict import Difference
from evo3d.worlds.meadow import Meadow

TRIALS = 400
BAND = 4 * math.sqrt(0.05 * 0.95 / TRIALS)


def test_the_interval_is_students():
    values = np.array([1.0, 4, 2, np.nan, 8, -3])
    interval = stats.ttest_1samp(values, 0, nan_policy="omit").confidence_interval()
    found = Difference.of(values)
    assert (found.pairs, found.low, found.high) == pytest.approx((5, *interval))
    assert found.verdict == "cannot tell"


def test_scarcity_is_told_from_meadow_with_five_seeds():
    found = evo3d.start("meadow", "scarcity").compare(seeds=5, seasons=5)
    assert found.differing_settings == ["Food: 30 (baseline 110)"]
    assert next(iter(found.findings.values())).sentence.startswith(
        "Lower than the baseline: grazers"
    )


def false_alarms():
    """Shares of trials that claim a difference where there is none."""

    class TwoMarkers(Meadow):
        traits = (*Meadow.traits, Trait("decoy", "", (0.4, 2.0), neutral=True))

    seeds = tuple(f"trial {n}" for n in range(5 * TRIALS))
    setup = replace(set_up("meadow"), world=TwoMarkers())
    # The same seeds would give identical runs. Other seeds give real noise, and no effect.
    ours, theirs = (
        Study(Plan(setup, None, tuple(seed + tag for seed in seeds), 1000, False)).wait()
        for tag in ("", "b")
    )
    alarms = {"grazers": 0, "grazer_speed": 0, "drift": 0}
    for rows in np.arange(len(seeds)).reshape(TRIALS, 5):
        experiment, baseline = (
            replace(arm, finals=arm.finals[rows], curves=arm.curves[rows])
            for arm in (ours.experiment, theirs.experiment)
        )
        trial = replace(ours, seeds=seeds[:5], experiment=experiment, baseline=baseline)
        for name in ("grazers", "grazer_speed"):
            alarms[name] += trial.findings[name].verdict in ("higher", "lower")
        alarms["drift"] += trial.selection["grazer_marker"].verdict != "cannot tell"
    return {name: count / TRIALS for name, count in alarms.items()}


def test_with_no_real_difference_about_one_trial_in_twenty_claims_one():
    shares = false_alarms()
    assert all(abs(share - 0.05) < BAND for share in shares.values()), shares


def test_that_band_notices_an_interval_that_is_too_narrow(monkeypatch):
    monkeypatch.setattr("scipy.special.stdtrit", lambda *_: 1.96)
    noise = np.random.default_rng(1).normal(size=(TRIALS, 5))
    assert np.mean([Difference.of(row).verdict != "cannot tell" for row in noise]) > 0.05 + BAND


def test_selection_for_speed_is_found_on_the_open_range():
    found = evo3d.start("meadow", "open-range").compare(seeds=10, seasons=30)
    assert found.baseline is None
    assert found.selection["grazer_speed"].verdict == "selection for higher"
    assert "grazer_marker" not in found.selection


def test_ten_replicates_are_ten_histories_and_the_same_on_any_threads():
    run = evo3d.start("meadow", "food-islands", seed="oak")
    run.step(1000)
    digest = run.digest()
    one, two = (run.compare(seeds=10, jobs=jobs) for jobs in (1, 2))
    assert len({curve.tobytes() for curve in one.experiment.curves}) == 10
    assert one.experiment.finals.tobytes() == two.experiment.finals.tobytes()
    assert one.experiment.finals[0].tobytes() == run.chronicle().now.tobytes()
    assert run.digest() == digest
    third = evo3d.start("meadow", "food-islands", seed=one.seeds[2])
    third.step(1000)
    assert third.counts["grazer"] == one.runs["grazers"][12]


def test_endings_are_counted_and_trait_means_are_over_survivors():
    found = evo3d.start("meadow", "predator-prey").compare(seeds=30, seasons=6)
    runs = {name: column[30:] for name, column in found.runs.items()}
    arm = found.experiment
    assert 0 < arm.extinctions == runs["extinct"].sum() < 30
    assert 0 < arm.lost_kinds["grazer"] == ((runs["grazers"] == 0) & ~runs["extinct"]).sum()
    speed = found.findings["grazer_speed"]
    assert arm.spread(speed.quantity).runs == speed.difference.pairs == (runs["grazers"] > 0).sum()
    assert (arm.curves["count"][runs["extinct"], -1] == 0).all()
    capped = evo3d.start("meadow", settings={"max_population": 40}).compare(5, 3)
    assert (capped.experiment.at_limit, capped.baseline.at_limit) == (5, 0)


@pytest.mark.parametrize(
    ("experiment", "settings", "differing"),
    [
        ("meadow", {}, []),
        ("meadow", {"food": 50}, ["Food: 50 (baseline 110)"]),
        ("scarcity", {"mutation": 0}, ["Food: 30 (baseline 110)"]),
        ("open-range", {"predators": 0}, ["Starting predators: 0 (baseline 4)"]),
    ],
)
def test_the_natural_baseline_differs_in_the_one_change(experiment, settings, differing):
    run = evo3d.start("meadow", experiment, settings=settings)
    assert run.compare(2, steps=1).differing_settings == differing


def test_it_says_when_changes_are_not_replayed():
    run = evo3d.start("meadow")
    run.change({"food": 50})
    run.step(10)
    assert not run.compare(2).skipped_changes
    run.change({"food": 60})
    found = run.compare(2)
    assert found.experiment.setup.settings["food"] == 50
    assert "not replayed" in found.cautions[0]


def test_cancel_stops_a_study_that_would_take_hours():
    study = Study(plan_study(evo3d.start("meadow").frame(), None, 200, 10**9))
    study.cancel()
    with pytest.raises(evo3d.InputError, match="cancelled"):
        study.wait()
    study.join()
    assert study.progress < 0.01


def test_a_baseline_is_matched_at_a_completed_season_and_never_replaced_silently():
    base, run = evo3d.start("meadow"), evo3d.start("meadow", "scarcity", seed=7)
    base.step(650)
    run.step(1000)
    run.pin(base)
    with pytest.raises(evo3d.InputError, match="already pinned"):
        run.pin()
    found = match(run.frame(), run.baseline)
    assert found.season == 3
    assert found.rows[0][1:] == (base.history["grazers"][3], run.history["grazers"][3])
    assert "unmatched" in found.timing
    assert found.differences == ("Seed: 7 (baseline 42)", "Food: 30 (baseline 110)")
