import numpy as np
import pytest

import evo3d
from evo3d.lab.reel import Moment, Reel


def shown_step(glide, now):
    return glide.earlier.step + glide.progress(now) * (glide.later.step - glide.earlier.step)


@pytest.mark.parametrize("pace", [0.05, 1, 2.7, 10, 100])
@pytest.mark.parametrize("fps", [1, 25, 60])
def test_every_frame_moves_the_run_on_by_the_same_amount(pace, fps):
    run = evo3d.start("meadow", experiment="open-range")
    run.step(30)
    reel, times = Reel(Moment.of(run), pace, fps, lambda: None), np.arange(fps + 2) / fps
    steps = [shown_step(reel.at(now).glide, now) for now in times]
    assert steps == pytest.approx(30 + times * pace / run.world.step_seconds)
    assert run.steps == 30


def test_a_still_shows_its_very_step_even_after_a_lead():
    run = evo3d.start("meadow")
    run.step(233)
    for lead in (0, 2.5, 1000):
        reel = Reel(Moment.of(run, lead_seconds=lead), 10, 5, lambda: None)
        frame = reel.at(0, playing=False).frame
        assert frame.scene.animals.tobytes() == run.frame().scene.animals.tobytes()


def test_from_the_past_it_retraces_later_changes():
    run = evo3d.start("meadow")
    run.step(250)
    run.change({"food": 5})
    run.step(200)
    reel = Reel(Moment.of(run, 240), 1, 10, lambda: None)
    frame = reel.at(210 * run.world.step_seconds, playing=False).frame
    assert frame.step == 450 and frame.settings["food"] == 5
    assert frame.scene.animals.tobytes() == run.frame().scene.animals.tobytes()


def test_after_an_extinction_the_last_step_stays_on_show():
    run = evo3d.start("meadow", settings={"food": 0})
    status = Reel(Moment.of(run), 100, 1, lambda: None).at(600)
    assert status.frame.extinct and not status.playing
