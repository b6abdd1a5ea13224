"""The books close, nobody escapes, and nothing is rigged."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.core.ledger import Ledger
from evo3d.core.lives import ALIVE, NOBODY
from evo3d.lab.checker import check_moment
from evo3d.worlds import all_worlds
from tests.contract.cases import WITH_LINEAGE, every_experiment


def assert_sound(run):
    check_moment(run)
    scene = run.frame().scene
    animals = scene.animals
    assert ((animals["energy"] > 0) & (animals["energy"] <= animals["capacity"] + 1e-12)).all()
    for axis, side in (("x", scene.width), ("y", scene.height)):
        assert (np.minimum(animals[axis], side - animals[axis]) >= animals["radius"]).all()


@every_experiment
def test_at_every_step_ledgers_close_and_all_stay_inside_the_fence(case):
    run = evo3d.start(*case)
    assert ("energy" in run.ledgers) == run.world.lineage  # a colony's rules make energy
    for _ in range(3 * run.world.steps_per_season + 20):
        assert_sound(run)
        run.step(1)


@pytest.mark.parametrize("world", all_worlds(), ids=lambda world: world.name)
def test_our_worlds_pass_the_public_checker(world):
    assert set(evo3d.check_world(world.name).values()) == {None}


def test_a_ledger_that_is_out_by_a_crumb_does_not_close():
    assert not Ledger("energy", {"in": 1000.0}, {"held": 400.0}, {"out": 600.001}).closes


def values_of(setting):
    if setting.choices:
        return st.sampled_from(setting.choices)
    low, high = setting.classroom
    ordinary = st.integers(low, high) if setting.whole else st.floats(low, high)
    extremes = [limit for limit in setting.limits if 0 < limit <= 100]
    return st.one_of(ordinary, st.sampled_from([low, *extremes]))


@pytest.mark.parametrize("world", all_worlds(), ids=lambda world: world.name)
@given(data=st.data())
def test_any_settings_and_changes_keep_it_sound(world, data):
    settings = data.draw(st.fixed_dictionaries({s.name: values_of(s) for s in world.settings}))
    live = {s.name: values_of(s) for s in world.settings if s.live}
    try:
        run = evo3d.start(world.name, settings=settings)
    except evo3d.InputError as error:
        assert "software limit" in str(error) or "do not fit" in str(error)
        return
    for _ in range(4):
        run.step(data.draw(st.integers(1, int(3.5 * world.steps_per_season))))
        assert_sound(run)
        run.change(data.draw(st.fixed_dictionaries({}, optional=live)))


@pytest.mark.parametrize("case", WITH_LINEAGE, ids="/".join)
def test_every_life_is_accounted_for(case):
    run = evo3d.start(*case)
    run.step(3000)
    frame = run.frame()
    lives = np.sort(np.concatenate([frame.scene.lives, frame.chronicle.finished]), order="id")
    assert (lives["id"] == np.arange(len(lives))).all()
    young = lives[lives["parent"] != NOBODY]
    parents = lives[young["parent"]]
    assert len(young) == run.totals["births"]
    assert (lives["born"][lives["parent"] == NOBODY] == 0).all()  # no immigrants
    mates = lives[young["mate" if run.world.parents == 2 else "parent"]]
    assert (young["depth"] == np.maximum(parents["depth"], mates["depth"]) + 1).all()
    assert (young["family"] == parents["family"]).all()
    assert (young["parental"] == (parents["traits"] + mates["traits"]) / 2).all()
    assert ((parents["died"] == ALIVE) | (parents["died"] >= young["born"])).all()
    links = np.concatenate([young["parent"], young["mate"][young["mate"] != NOBODY]])
    assert (np.bincount(links, minlength=len(lives)) == lives["offspring"]).all()


@every_experiment
def test_the_record_agrees_with_a_head_count(case):
    run = evo3d.start(*case)
    for _ in range(6):
        run.step(run.world.steps_per_season)
        history, creatures = run.history, run.creatures
        for kind in run.world.kinds:
            members = creatures["kind"] == kind.name
            assert history[kind.column][-1] == members.sum()
            for trait in run.world.traits:
                mean = creatures[trait.name][members].mean() if members.any() else np.nan
                recorded = history[f"{kind.name}_{trait.name}"][-1]
                assert recorded == pytest.approx(mean, abs=1e-12, nan_ok=True)
    assert history["births"].sum() == run.totals["births"]


def test_extinction_stops_the_run_and_its_season_is_partial():
    run = evo3d.start("meadow", "no-food")
    run.step(10_000)
    stopped, digest = run.steps, run.digest()
    run.step(100)
    assert run.extinct
    assert (run.steps, run.digest()) == (stopped, digest)
    assert run.totals["starved"] == 32
    assert run.history["step"][-1] == stopped == run.frame().chronicle.finished["died"][-1]
    assert run.history["partial"].tolist() == [False, False, True]


def test_births_past_the_limit_are_blocked_and_counted():
    run = evo3d.start("meadow", settings={"max_population": 40, "energy_cost": 0.3})
    run.step(2000)
    assert run.history["grazers"].max() == 40
    assert run.totals["blocked_births"] > 100
