"""The director, bookmarks and a twin run, with no window."""

from concurrent.futures import Future

import numpy as np
import pytest

import evo3d
from evo3d.lab.baseline import Baseline
from evo3d.lab.bookmarks import Bookmark
from evo3d.lab.desk import Desk
from evo3d.lab.director import Director
from evo3d.lab.foresight import champions, foresee
from evo3d.lab.player import Player
from evo3d.lab.setups import opening_setup, set_up
from evo3d.lab.simulation import Simulation
from evo3d.storage.notebook_file import Sight
from tests.contract.test_repeatable import after
from tests.lab.test_simulation import Clock

OPEN_RANGE = ("meadow", "open-range")


@pytest.mark.parametrize("event", ["hunt", "starvation", "birth"])
@pytest.mark.parametrize("start", [0, 185, 777])
def test_what_is_foreseen_happens_and_looking_ahead_changes_nothing(event, start):
    run = after(OPEN_RANGE, start)
    cue = foresee(run, event, 30, 2000, lambda: False)
    run.step(cue.step - 30 - start)
    assert cue.animal in run.creatures["id"]
    run.step(30)
    lives = run.individuals
    if event == "birth":
        assert (lives["born"][cue.other], lives["parent"][cue.other]) == (cue.step, cue.animal)
    else:
        dead, fate = (cue.other, "hunted") if event == "hunt" else (cue.animal, "starved")
        assert (lives["died"][dead], lives["fate"][dead]) == (cue.step, fate)
    assert run.digest() == after(OPEN_RANGE, cue.step).digest()


def test_a_foreseen_future_is_forgotten_when_a_setting_changes():
    run, plain = after(("meadow",), 10), after(("meadow",), 10)
    assert foresee(run, "hunt", 30, 2000, lambda: False) is None
    for each in (run, plain):
        each.change({"food": 20})
        each.step(900)
    assert run.branch(850).digest() == plain.branch(850).digest()


def test_champions_are_the_extremes_of_the_living():
    run = after(OPEN_RANGE, 2000)
    living, found = run.creatures, dict(champions(run.frame()))
    for label, column in [("fastest", "speed"), ("largest", "size"), ("oldest", "age")]:
        assert found[f"the {label}"] == living["id"][living[column].argmax()]
    assert found["the one with most offspring"] == living["id"][living["offspring"].argmax()]


class Unthreaded(Player):
    """A player that answers the director as the simulation thread would, on a made-up clock."""

    def __init__(self, setup):
        self.clock = Clock()
        super().__init__(setup, False, self.clock)
        self.open(setup)

    def cue(self, *arguments, **options):
        answer = Future()
        answer.set_result(super().cue(*arguments, **options))
        return answer

    def direct(self, director, seconds):
        aims, end = [], self.clock.now + seconds
        while self.clock.now < end:
            self.clock.now += 1 / 30
            if self.seconds_to_wait() == 0:
                self.advance()
            if aim := director.update(self.status, self.clock.now):
                aims.append((self.clock.now, self.status.frame.step, aim))
        return aims


def test_the_director_points_the_camera_three_seconds_before_a_birth():
    player = Unthreaded(opening_setup())
    director = Director(player)
    director.show_next("birth")
    (_, first, before), (_, then, during), (_, _, later) = player.direct(director, 8)
    assert (first, then) == (171, 200)  # the picture is just leaving step 170
    assert "birth is coming" in before.caption
    assert before.animal == during.animal == player.run.individuals["parent"][during.companion]
    assert (later.caption, director.busy) == ("", False)


def test_the_director_says_when_there_is_nothing_to_show():
    player = Unthreaded(set_up("meadow"))
    director = Director(player)
    director.show_next("hunt")
    assert player.direct(director, 1) == []
    assert ("No hunt" in director.message, player.run.steps) == (True, 0)


@pytest.mark.parametrize("experiment", ["open-range", "no-food"])
def test_automatic_mode_is_calm_and_the_run_is_the_same_without_it(experiment):
    player = Unthreaded(set_up("meadow", experiment))
    director = Director(player)
    director.start_automatic()
    aims = player.direct(director, 240)
    cuts = [aims[i][0] for i in range(1, len(aims)) if aims[i][2].animal != aims[i - 1][2].animal]
    assert len(cuts) > 8
    assert np.median(np.diff(cuts)) > 5
    assert aims[-1][0] > 200  # even after an extinction
    assert player.run.digest() == after(("meadow", experiment), player.run.steps).digest()


@pytest.fixture
def desk():
    desk = Desk(Simulation(opening_setup(), playing=False))
    desk.wait()
    yield desk
    desk.close()
    desk.simulation.close()


def shows(frame, run):
    return frame.scene.animals.tobytes() == run.frame().scene.animals.tobytes()


def test_a_twin_keeps_in_step_forward_and_back(desk):
    simulation, case = desk.simulation, ("meadow", "scarcity")
    simulation.pair_with(Baseline.of(after(case, 300).frame()))
    for step in (700, 123, 124):
        simulation.go_to(step)
        desk.wait()
        assert shows(simulation.status.frame, after(OPEN_RANGE, step))
        assert shows(simulation.status.twin.later, after(case, step))
    simulation.pair_with(None)
    desk.wait()
    assert simulation.status.twin is None


def test_bookmarks_are_saved_and_lead_back_to_their_moments_in_any_run(desk, tmp_path):
    changed = after(("meadow", "scarcity"), 100)
    changed.change({"food": 90})
    changed.step(150)
    runs = [after(OPEN_RANGE, 450), after(OPEN_RANGE, 20), changed]
    sight = Sight(viewpoint={"yaw": 0.5}, selected=3, close_look=True)
    marks = desk.pages.bookmarks = tuple(Bookmark.of(run.frame(), "Look ##", sight) for run in runs)
    assert desk.unsaved_notes
    desk.save(tmp_path / "talk.evo3d")
    desk.wait()
    assert evo3d.load(tmp_path / "talk.evo3d").pages.bookmarks == marks
    for mark, run in zip(marks, runs, strict=True):
        desk.go_to(mark)
        desk.wait()
        assert shows(desk.simulation.status.frame, run)
