import pytest

import evo3d
from evo3d.lab.foresight import foresee
from evo3d.lab.player import Player
from evo3d.lab.setups import set_up


@pytest.mark.parametrize("cost", [0.001, 0.05, 0.09])
def test_the_pace_holds_for_as_long_as_a_step_costs_less_than_it_lasts(monkeypatch, cost):
    now = 0.0
    player = Player(set_up("meadow"), True, lambda: now)
    player.open(player.status.setup)
    step = player.run.step

    def slow_step(steps):
        nonlocal now
        now += cost * steps
        step(steps)

    monkeypatch.setattr(player.run, "step", slow_step)
    while now < 5:
        now += player.seconds_to_wait()
        player.advance()
        assert player.status.glide.ends > now
    assert player.run.steps == pytest.approx(5 / player.run.world.step_seconds, abs=1.5)


def test_foresight_takes_one_look_even_with_no_time_left():
    run = evo3d.start("meadow", "open-range")
    step = foresee(run, "hunt", 30, 2000, lambda: False).step
    run.step(step - 30)
    assert foresee(run, "hunt", 30, 2000, lambda: True).step == step
