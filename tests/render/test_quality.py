import itertools
import math

import numpy as np
import pytest

from evo3d.render import stopwatch
from evo3d.render.quality import QUALITIES, Governor
from evo3d.render.view import Rect, View
from tests.render.staging import Screen, frame_of, poses_of

BARE = "low, not smoothed"


def rungs(costs, start="low", others=0.008, cap=60, samples=3000, noise=0.1):
    """What is in use at each sample, on a machine whose habitat costs these milliseconds."""
    governor, chance, used = Governor(start), np.random.default_rng(0), []
    for n in range(samples):
        used.append(governor.quality if governor.smooths else BARE)
        now = costs(n) if callable(costs) else costs
        cost = dict(zip((BARE, *QUALITIES), now, strict=True))[used[-1]] / 1000
        cost *= chance.lognormal(0, noise) * (20 if n % 50 == 49 else 1)  # with the odd stall
        governor.record(max(cost + others, 1 / cap), cost)
    return used


def changes(used):
    return len(list(itertools.groupby(used))) - 1


@pytest.mark.parametrize("start", ["low", "high"])
@pytest.mark.parametrize(
    ("costs", "best"),
    [
        ((0.5, 0.6, 1, 2), "high"),
        ((5, 7, 13, 45), "medium"),
        ((13, 19, 37, 110), "low"),
        ((30, 45, 90, 900), BARE),
    ],
)
def test_it_finds_the_best_that_the_machine_can_afford_and_stays(start, costs, best):
    assert set(rungs(costs, start)[60:]) == {best}


def test_a_quality_that_is_dearer_than_it_looked_is_tried_only_once():
    used = rungs((4, 5, 60, 200))
    assert changes(used) == 2 and used[-1] == "low"


@pytest.mark.parametrize("medium", [24, 27, 29, 31])
def test_on_the_brink_it_does_not_flap(medium):
    assert changes(rungs((6, 9, medium, 120), noise=0.25)) <= 4


@pytest.mark.parametrize("cap", [0.2, 10, 30])
def test_a_cap_or_a_rest_is_not_taken_for_slowness(cap):
    assert set(rungs((0.5, 0.6, 1, 2), "high", cap=cap)) == {"high"}


def test_a_frame_said_to_be_quick_does_not_hide_a_slow_picture():
    governor = Governor("high")
    for _ in range(9):
        governor.record(1 / 60, 0.1)
    assert governor.quality == "medium"


def test_it_comes_back_once_a_crowd_has_gone():
    used = rungs(lambda n: (20, 24, 50, 90) if 100 < n < 400 else (1, 1, 2, 4), "high")
    assert used[399] == "low" and used[-1] == "high"


def test_the_habitat_takes_the_views_quality_unless_it_was_given_one(gl):
    poses = poses_of(frame_of())
    with Screen(gl, quality=None) as screen:
        for quality in ("high", "low", "medium"):
            with Screen(gl, quality=quality) as fixed:
                expected = fixed.draw(poses, View(quality="low"))
            assert np.array_equal(screen.draw(poses, View(quality=quality)), expected)
            assert screen.habitat.quality == fixed.habitat.quality == quality


@pytest.mark.parametrize(("seconds", "expected"), [(0.003, "high"), (1, "low"), (math.inf, "low")])
def test_the_habitat_times_itself_unless_its_time_is_made_up(gl, monkeypatch, seconds, expected):
    ticks = itertools.count(step=0.003)
    monkeypatch.setattr("evo3d.render.habitat3d.is_software", lambda ctx: True)
    monkeypatch.setattr(stopwatch, "time", type("Clock", (), {"perf_counter": ticks.__next__}))
    monkeypatch.setattr(stopwatch, "_EVERY", 2)
    monkeypatch.setattr("evo3d.render.quality._VERDICT_SAMPLES", 3)
    with Screen(gl, (60, 40), quality=None) as screen:
        for _ in range(45):
            screen.habitat.draw(
                poses_of(frame_of()), View(), (60, 40), 1, Rect(0, 0, 60, 40), seconds
            )
        assert screen.habitat.quality == expected


def test_low_quality_has_smoother_edges_than_none_at_all(gl, monkeypatch):
    def harsh(picture):
        return (np.abs(np.diff(picture, axis=0)).sum(axis=-1) > 150).sum()

    poses, view = poses_of(frame_of()), View(selected=0, close_look=True)
    monkeypatch.setattr("evo3d.render.habitat3d.is_software", lambda ctx: True)
    with Screen(gl, quality=None) as screen:
        smooth = screen.draw(poses, view)
        monkeypatch.setattr(Governor, "smooths", False)
        assert harsh(smooth) < 0.7 * harsh(screen.draw(poses, view))
