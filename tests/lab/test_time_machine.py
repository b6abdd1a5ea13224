import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab import keyframes
from evo3d.lab.baseline import match
from evo3d.lab.desk import Desk
from evo3d.lab.frame import MAX_PACE
from evo3d.lab.setups import opening_setup
from evo3d.lab.simulation import Simulation
from tests.contract.test_repeatable import everything

CHANGES = {
    0: {"mutation": 0.3},
    137: {"food": 400},
    400: {"renewal": "seasonal"},
    990: {"food": 90},
}


def fresh(step):
    run = evo3d.start("meadow", "open-range")
    for when, settings in CHANGES.items():
        if when <= step:
            run.step(when - run.steps)
            run.change(settings)
    run.step(step - run.steps)
    return run


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    run, path = fresh(1500), tmp_path_factory.mktemp("saved") / "a.evo3d"
    run.save(path)
    return run, evo3d.load(path)


@given(st.one_of(st.integers(0, 1500), st.sampled_from([*CHANGES, 200, 1500])))
def test_a_branch_equals_a_fresh_run_across_changes_and_after_a_load(originals, step):
    for original in originals:
        before = everything(original)
        branch, expected = original.branch(step), fresh(step)
        assert everything(branch) == everything(expected)
        assert (branch.settings, branch.changes) == (expected.settings, expected.changes)
        for run in (branch, expected):
            run.change({"energy_cost": 1.1})
            run.step(450)
        assert everything(branch) == everything(expected)
        assert everything(branch.branch(step + 250)) == everything(expected.branch(step + 250))
        assert everything(original) == before


def test_keyframes_stay_within_their_budget_and_every_step_stays_in_reach(monkeypatch):
    monkeypatch.setattr(keyframes, "BUDGET_BYTES", 2**19)
    run = evo3d.start("meadow")
    for _ in range(200):
        run.step(200)
        assert run.keyframes.bytes <= 2**19
    for step in (3, 39_001):
        plain = evo3d.start("meadow")
        plain.step(step)
        assert everything(run.branch(step)) == everything(plain)


def test_an_interrupt_leaves_a_whole_step_behind(monkeypatch):
    run, world = evo3d.start("meadow"), type(opening_setup().world)
    real, calls = world.step, iter(range(99))

    def interrupted(*arguments):
        turnover = real(*arguments)
        if next(calls) == 2:
            raise KeyboardInterrupt
        return turnover

    monkeypatch.setattr(world, "step", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run.step(1000)
    run.step(600)
    plain = evo3d.start("meadow")
    plain.step(1000)
    assert everything(run) == everything(plain)


@pytest.fixture
def desk():
    desk = Desk(Simulation(fresh(1500), playing=False))
    desk.wait()
    yield desk
    desk.close()
    desk.simulation.close()


def settled(desk):
    desk.wait()
    return desk.simulation.status


def same(frame, run):
    return frame.scene.animals.tobytes() == run.frame().scene.animals.tobytes()


def test_seeking_shows_the_past_and_leaves_the_present_alone(desk):
    for step in (700, 705, 130, 0, 1499):
        desk.simulation.seek(step)
        status = settled(desk)
        assert same(status.frame, fresh(step))
        assert status.frame.chronicle.curve["step"][-1] == step
        assert status.present.step == 1500
    desk.simulation.change({"food": 1})
    desk.simulation.return_to_present()
    status = settled(desk)
    assert (status.present, status.pending, status.frame.settings["food"]) == (None, {}, 90)
    assert same(status.frame, fresh(1500))


def test_the_past_plays_through_its_changes_and_on_into_the_present(desk):
    desk.simulation.set_pace(MAX_PACE)
    desk.simulation.seek(100)
    settled(desk)
    desk.simulation.skip(8)
    status = settled(desk)
    assert status.present is None
    assert same(status.frame, fresh(1700))


def test_a_branch_takes_the_waiting_change_and_pins_the_original_future(desk):
    desk.simulation.seek(600)
    desk.simulation.change({"food": 30})
    assert settled(desk).frame.settings["food"] == 400
    desk.branch()
    desk.simulation.pause()
    frame = settled(desk).frame
    assert (frame.settings["food"], frame.changes[-1].step) == (30, 600)
    assert match(frame, desk.pages.baseline).differences == (
        "Food: changed to 30 at step 600 in this run",
        "Food: changed to 90 at step 990 in the baseline",
    )
    desk.swap_with_baseline()
    assert same(settled(desk).frame, fresh(1500))
    assert desk.pages.baseline.changes[-1].value == 30


def test_a_branch_never_replaces_a_baseline_unasked(desk):
    desk.pin()
    desk.simulation.seek(600)
    settled(desk)
    with pytest.raises(evo3d.InputError, match="already pinned"):
        desk.branch()
    assert settled(desk).present is not None
