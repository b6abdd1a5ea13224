import pytest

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
