import math
from itertools import combinations

import numpy as np
import pytest

import evo3d
from evo3d.lab.frame import Glide
from evo3d.render.crowding import SIDESTEP
from evo3d.render.intents import stride_lengths
from evo3d.render.models import animal_model
from evo3d.render.poses import Poser
from evo3d.render.trails import PIECE_SECONDS, PIECES
from evo3d.render.view import View
from tests.render.staging import FOX, RABBIT, RADIUS, frame_of, play, poses_of


def walk(steps, stride=0.005, every=1, **columns):
    return [
        frame_of(step=n, x=0.2 + n * stride, odometer=n * stride, **columns)
        for n in range(0, steps + 1, every)
    ]


def test_animals_are_matched_by_id_and_not_by_row():
    earlier = frame_of(2, id=[1, 2], x=[0.2, 0.6])
    later = frame_of(2, step=1, id=[2, 3], x=[0.7, 0.3])
    poses = Poser().pose(Glide(earlier, later, 0, 1), 0.25, View())
    assert poses.animals["x"] == pytest.approx([0.625, 0.3])


@pytest.mark.parametrize(("every", "pictures"), [(1, 1), (1, 14), (10, 2), (40, 1)])
def test_phase_is_distance_over_stride_at_any_pace(every, pictures):
    frames = walk(40, every=every)
    *_, last = play(Poser(), frames, pictures=pictures)
    strides = 40 * 0.005 / stride_lengths(frames[-1])[0]
    assert last.animals["phase"][0] == pytest.approx(strides % 1, abs=1e-5)


def test_a_pause_holds_every_pose_if_asked_to():
    poser, frames, view = Poser(), walk(7, last_meal=5), View(keep_pose=True)
    *_, playing = play(poser, frames, view)
    for glide in (Glide(*frames[-2:]), Glide(frames[-1], frames[-1])):
        paused = poser.pose(glide, 60, view)
        assert playing.animals["gait"][0] > 0.9
        assert paused.animals.tobytes() == playing.animals.tobytes()


@pytest.mark.parametrize("kind", [RABBIT, FOX])
def test_a_paused_animal_comes_gently_to_stand_on_its_feet(kind):
    poser, frames = Poser(), walk(7, kind=kind, doing="chase", last_meal=5)
    *_, playing = play(poser, frames)
    last = Glide(*frames[-2:], 0.6, 0.7)
    paused = np.concatenate([poser.pose(last, 0.7 + n / 60, View()).animals for n in range(70)])
    assert paused["gait"][0] > 0.9 and np.abs(np.diff(paused["gait"])).max() < 0.1
    assert (playing.animals["pounce"] > 0) == (kind == FOX) and np.ptp(paused["x"]) == 0
    for standing in (paused[-1], poses_of(frames[-1]).animals[0]):
        assert standing["gait"] == standing["chase"] == standing["pounce"] == 0
        assert not standing["feet"][:, 1].any()


@pytest.mark.parametrize("landing", [2, 23, 300])
def test_after_a_jump_in_time_nothing_is_left_of_the_moment_before(landing):
    poser, view = Poser(), View(trails=True)
    *_, before = play(poser, walk(20, last_meal=19, plants=[(1, 0.3, 0.3, 1)]), view)
    then = frame_of(step=landing, id=4, heading=2, plants=[(2, 0.6, 0.6, 1)])
    after = poser.pose(Glide(then, then), 2.01, view)
    assert len(before.trails) and len(before.meals)
    assert not (len(after.trails) or len(after.meals) or len(after.departed))
    assert after.animals.tobytes() == poses_of(then).animals.tobytes()
    assert after.plants.tolist() == then.scene.plants.tolist()


@pytest.mark.parametrize(("every", "pictures"), [(1, 6), (1, 1), (10, 1)])
def test_a_trail_is_the_last_few_seconds_of_the_path_at_any_pace(every, pictures):
    *_, poses = play(Poser(), walk(60, every=every), View(trails=True), pictures)
    trail, x = poses.trails, poses.animals["x"][0]
    assert trail["length"].sum() == pytest.approx(0.05 * PIECES * PIECE_SECONDS, rel=0.2)
    assert trail["x"][0] + trail["length"][0] / 2 == pytest.approx(x, abs=1e-5)
    assert (np.diff(trail["x"]) < 0).all() and (np.diff(trail["fresh"]) < 0).all()
    assert not len(list(play(Poser(), walk(9)))[-1].trails)


def test_an_animal_that_stops_comes_to_stand_still():
    frames = walk(5) + [frame_of(step=n, x=0.225, odometer=0.025) for n in range(6, 15)]
    gaits = [poses.animals["gait"][0] for poses in play(Poser(), frames)]
    assert gaits[14] == 1 and gaits[-1] == 0
    assert np.abs(np.diff(gaits)).max() < 0.5


def test_turns_are_eased_the_short_way_round():
    frames = [frame_of(heading=3.0)] + [frame_of(step=n, heading=-3.0) for n in range(1, 12)]
    poser = Poser()
    poser.pose(Glide(frames[0], frames[0]), 0, View())
    headings = np.array([poses.animals["heading"][0] for poses in play(poser, frames)])
    assert 3.0 < headings[0] < 3.1 and (np.diff(headings) > 0).all()
    assert headings[-1] == pytest.approx(math.tau - 3.0, abs=0.01)


def test_the_newborn_in_a_reused_row_keeps_nothing_of_the_dead():
    fox = walk(5, kind=FOX, doing="chase", heading=2, last_meal=4)
    baby = frame_of(step=6, id=9, kind=RABBIT, x=0.8, heading=1, born=6)
    *_, poses = play(Poser(), [*fox, baby], pictures=1)
    fresh = poses_of(baby).animals
    assert (poses.animals["colour"] > fresh["colour"]).all()  # it starts pale
    for name in set(fresh.dtype.names) - {"presence", "colour"}:
        assert poses.animals[name] == pytest.approx(fresh[name]), name


def test_births_grow_and_the_dead_lie_down_and_shrink_even_when_paused():
    poser, before, after = Poser(), frame_of(id=1), frame_of(step=1, id=2)
    poser.pose(Glide(before, before), 0, View())
    early = poser.pose(Glide(before, after), 0.1, View())
    assert 0 < early.animals["presence"][0] < 1
    assert early.departed["id"] == [1] and 0 < early.departed["fallen"][0] < 1
    lying = poser.pose(Glide(before, after), 0.7, View()).departed[0]
    assert lying["fallen"] == 1 and 0 < lying["presence"] < 1 and np.ptp(lying["colour"]) < 0.1
    late = poser.pose(Glide(before, after), 2, View())
    assert late.animals["presence"] == [1] and not len(late.departed)


def test_a_new_run_shares_nothing_with_the_last():
    old, new = frame_of(2, heading=2), frame_of(step=1, run_number=1, x=0.3)
    poser = Poser()
    poser.pose(Glide(old, old), 0, View())
    poses = poser.pose(Glide(old, new, 0, 1), 0.1, View())
    assert poses.animals.tobytes() == poses_of(new).animals.tobytes() and not len(poses.departed)


def test_rabbits_at_one_plant_stand_around_it_facing_in():
    frame = frame_of(5, doing="feed", target_x=0.5, target_y=0.5, last_meal=0)
    animals = poses_of(frame).animals
    places = animals["x"] + 1j * animals["y"] - (0.5 + 0.5j)
    assert min(abs(a - b) for a, b in combinations(places, 2)) > RADIUS / 2
    assert places / abs(places) == pytest.approx(-np.exp(1j * animals["heading"]), abs=1e-4)
    assert (animals["feed"] == 1).all()


def test_animals_on_one_spot_step_aside_but_not_far():
    animals = poses_of(frame_of(3)).animals
    places = animals["x"] + 1j * animals["y"] - (0.5 + 0.5j)
    assert min(abs(a - b) for a, b in combinations(places, 2)) > RADIUS / 3
    assert abs(places).max() <= SIDESTEP * RADIUS


def test_stepping_aside_never_leads_over_the_fence():
    corner = frame_of(6, x=RADIUS, y=RADIUS, doing="feed", target_x=RADIUS, target_y=RADIUS)
    animals = poses_of(corner).animals
    assert (
        min(animals["x"].min(), animals["y"].min()) >= animal_model("rabbit").reach * RADIUS - 1e-6
    )


def test_a_meal_is_one_ring_and_a_fox_pounces_where_a_rabbit_feeds():
    def diners(step):  # the rabbit goes on nibbling
        return frame_of(2, step, kind=[RABBIT, FOX], x=[0.3, 0.7], last_meal=[step, 1])

    seen = list(play(Poser(), [diners(step) for step in range(20)]))
    rabbit, fox = seen[6].animals
    assert rabbit["feed"] == 1 and rabbit["pounce"] == 0
    assert fox["feed"] == 0 and 0 < fox["pounce"] < 1
    assert len(seen[6].meals) == 2 and not any(len(poses.meals) for poses in seen[30:])


def test_an_eaten_plant_shrinks_and_goes():
    frames = [frame_of(step=n, plants=[(7, 0.5, 0.5, 1)] * (n < 2)) for n in range(12)]
    sizes = [poses.plants["left"].sum() for poses in play(Poser(), frames)]
    assert sizes[0] == 1 and 0 < sizes[4] < sizes[3] < 1 and sizes[-1] == 0


def test_reduced_motion_stills_gait_and_pulses():
    *_, poses = play(Poser(), walk(3, kind=FOX, last_meal=2), View(reduced_motion=True))
    assert poses.animals["gait"] == poses.animals["pounce"] == [0] and not len(poses.meals)


def test_after_fast_play_the_drawn_ids_are_the_living_ids():
    run, poser = evo3d.start("meadow", experiment="open-range"), Poser()
    first = later = run.frame()
    for picture in range(40):
        run.step(90)
        earlier, later = later, run.frame()
        poses = poser.pose(Glide(earlier, later), picture / 60, View())
        assert np.array_equal(poses.animals["id"], run.creatures["id"]) and not len(poses.departed)
        assert sorted(poses.plants["id"]) == sorted(later.scene.plants["id"])
    assert np.isin(first.scene.animals["id"], poses.animals["id"]).mean() < 0.2
