import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab.explanation import fertility
from tests.contract.cases import WITH_LINEAGE


def mean(run, trait, kind):
    creatures = run.creatures
    values = creatures[trait][creatures["kind"] == kind]
    return values.mean() if len(values) else math.nan


@given(st.sampled_from(WITH_LINEAGE), st.integers(0, 900), st.integers(0, 2500), st.integers(0, 50))
def test_the_shares_sum_to_the_change_in_a_head_counted_mean(case, start, span, seed):
    run = evo3d.start(*case, seed)
    pairs = [(trait.name, kind.name) for trait in run.world.traits for kind in run.world.kinds]
    run.step(start)
    start, before = run.steps, [mean(run, *pair) for pair in pairs]
    run.step(span)
    end, after = run.steps, [mean(run, *pair) for pair in pairs]
    run.step(123)
    for pair, first, last in zip(pairs, before, after, strict=True):
        found = run.explanation(*pair, start, end)
        assert "nan" not in found.sentence
        if math.isnan(first) and not math.isnan(last):  # a kind that has evolved since
            assert found.absent and found.before + found.change == pytest.approx(last, abs=1e-9)
        elif not math.isnan(last):
            assert sum(found.shares.values()) == pytest.approx(last - first, abs=1e-9)


def test_the_shares_still_sum_after_two_thousand_seasons():
    run = evo3d.start("meadow", "continuous-food")
    before = mean(run, "speed", "grazer")
    run.step(400_000)
    change = mean(run, "speed", "grazer") - before
    assert sum(run.explain("speed").values()) == pytest.approx(change, abs=1e-9)


def test_each_share_matches_a_recount_from_the_individuals():
    run = evo3d.start("meadow", "open-range", settings={"mutation": 0.5})
    run.step(1500)
    lives = run.individuals
    speed, grazer = lives["speed"], lives["kind"] == "grazer"
    died = np.nan_to_num(lives["died"], nan=math.inf)
    shares = dict.fromkeys(("starved", "hunted", "bred", "mutation"), 0.0)
    for step in range(1, run.steps + 1):
        adults = grazer & (lives["born"] < step) & (died >= step)
        survivors, young = adults & (died > step), grazer & (lives["born"] == step)
        for cause in ("starved", "hunted"):
            dead = adults & (died == step) & (lives["fate"] == cause)
            shares[cause] += (speed[adults].mean() - speed[dead]).sum() / survivors.sum()
        parents, living = speed[lives["parent"][young]], survivors.sum() + young.sum()
        shares["bred"] += (parents - speed[survivors].mean()).sum() / living
        shares["mutation"] += (speed[young] - parents).sum() / living
    assert run.explain("speed", kind="grazer") == pytest.approx(shares, abs=1e-12)
    assert all(shares.values())


def test_a_cause_that_never_acted_has_exactly_no_share():
    run = evo3d.start("meadow", "mutation-off")
    run.step(3000)
    shares = run.explain("size")
    assert (shares["mutation"], shares["hunted"]) == (0, 0)


def test_a_kind_that_died_out_is_explained_up_to_its_last_survivor():
    run = evo3d.start("meadow", "no-food")
    run.step(1000)
    lives, found = run.individuals, run.explanation("speed")
    last = lives["speed"][lives["died"] == run.steps].mean()
    assert found.before + found.change == pytest.approx(last, abs=1e-9)
    assert found.sentence.startswith("While there were any")
    assert "who starved" in found.sentence


def test_offspring_against_a_trait_counts_finished_lives_only():
    run = evo3d.start("meadow")
    run.step(4000)
    lives, found = run.individuals, fertility(run.frame(), "speed")
    assert found.lives.sum() == run.totals["starved"]
    young = lives["offspring"][lives["fate"] != "alive"].sum()
    assert np.nansum(found.means * found.lives) == pytest.approx(young)


@pytest.mark.parametrize("arguments", [("sped",), ("speed", "wolf"), ("speed", None, 5, 2)])
def test_bad_questions_are_refused(arguments):
    run = evo3d.start("meadow")
    run.step(10)
    with pytest.raises(evo3d.InputError):
        run.explain(*arguments)
