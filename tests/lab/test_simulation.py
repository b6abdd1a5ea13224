"""The player against a made-up clock, then the real thread."""

from itertools import pairwise

import pytest

import evo3d
from evo3d.lab.frame import MAX_PACE, PACES
from evo3d.lab.player import SETTLE_SECONDS, Player
from evo3d.lab.setups import opening_setup, set_up
from evo3d.lab.simulation import Simulation


class Clock:
    def __init__(self, tick=1e-6):
        self.now, self.tick = 0.0, tick

    def __call__(self):
        self.now += self.tick
        return self.now


def playing(pace, seconds, tick=1e-6):
    clock, glides = Clock(tick), []
    player = Player(opening_setup(), True, clock)
    player.open(opening_setup())
    player.set_pace(pace)
    while clock.now < seconds:
        clock.now += player.seconds_to_wait()
        player.advance()
        glides.append(player.status.glide)
    return player, clock, glides


@pytest.mark.parametrize("pace", PACES[:-1])
def test_a_pace_keeps_time_and_its_glides_join_up(pace):
    player, _, glides = playing(pace, 8)
    assert player.run.steps == pytest.approx(80 * pace, abs=2 + pace)
    for first, second in pairwise(glides):
        assert second.earlier is first.later
        assert second.begins == pytest.approx(first.ends)


@pytest.mark.parametrize("pace", PACES)
def test_the_pace_does_not_change_the_run(pace):
    player, _, glides = playing(pace, 1, tick=1e-3)
    plain = evo3d.start("meadow", "open-range")
    plain.step(player.run.steps)
    assert player.run.digest() == plain.digest()
    assert all(glide.ends > glide.begins for glide in glides)


def test_pausing_slow_motion_brings_the_picture_to_rest_soon_with_no_jump():
    player, clock, glides = playing(0.25, 1)
    clock.now += 0.1
    player.pause()
    glide = player.status.glide
    assert glide.progress(clock.now) == pytest.approx(glides[-1].progress(clock.now), abs=1e-3)
    assert glide.progress(clock.now + SETTLE_SECONDS) == 1
    assert player.seconds_to_wait() is None


@pytest.fixture
def simulation():
    simulation = Simulation(set_up("meadow"), playing=False)
    simulation.wait()
    yield simulation
    simulation.close()


def settled(simulation):
    simulation.wait()
    return simulation.status


def test_step_and_skip_go_exactly_as_far_as_they_say(simulation):
    simulation.step()
    simulation.skip(5)
    status = settled(simulation)
    assert (status.frame.step, status.playing) == (1001, False)


def test_a_restart_setting_is_pending_until_the_restart(simulation):
    simulation.step()
    simulation.change({"grazers": 10, "food": 50})
    before = settled(simulation)
    assert (before.pending, before.frame.settings["food"]) == ({"grazers": 10}, 50)
    simulation.restart("oak")
    after = settled(simulation)
    assert (after.pending, after.frame.step, after.setup.seed) == ({}, 0, "oak")
    assert (len(after.frame.scene.lives), len(after.frame.scene.plants)) == (10, 50)
    assert after.frame.run_number != before.frame.run_number


def test_an_impossible_restart_says_why_and_leaves_the_run(simulation):
    simulation.step()
    simulation.change({"grazers": 500})
    simulation.restart()
    simulation.step()
    status = settled(simulation)
    assert "software limit" in status.error
    assert status.frame.step == 2


def test_another_world_is_shown_as_preparing_while_it_compiles(simulation, monkeypatch):
    setup, seen = set_up("colony"), []
    create = type(setup.world).create
    spy = lambda *arguments: seen.append(simulation.status) or create(*arguments)  # noqa: E731
    monkeypatch.setattr(type(setup.world), "create", spy)
    simulation.open(setup)
    assert settled(simulation).frame.world is setup.world
    assert (seen[0].setup, seen[0].frame) == (setup, None)


def test_extinction_ends_a_skip(simulation):
    simulation.open(set_up("meadow", "no-food"))
    simulation.skip(5)
    assert settled(simulation).frame.extinct


def test_a_kernel_error_pauses_with_a_message_and_a_restart_recovers(simulation, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(simulation.status.setup.world), "step", lambda *_: 1 / 0)
        simulation.set_pace(MAX_PACE)
        simulation.skip(1)
        status = settled(simulation)
    assert "ZeroDivisionError" in status.error
    assert (status.playing, status.frame.step) == (False, 0)
    simulation.restart()
    simulation.step()
    status = settled(simulation)
    assert (status.error, status.frame.step) == (None, 1)
