import math
import subprocess
import sys
import threading
from dataclasses import replace

import numpy as np
import pytest

from evo3d.core.scene import PLANT
from evo3d.lab.frame import Glide
from evo3d.render import crowd
from evo3d.render.colours import body_colours, colour_modes
from evo3d.render.flat import Habitat2D
from evo3d.render.following import follow
from evo3d.render.painter_software import SoftwarePainter
from evo3d.render.poses import Poser
from evo3d.render.survey import survey
from evo3d.render.view import Focus, Rect, View
from tests.render.staging import Screen, frame_of, poses_of, wrapping

COUNT, SIDE = 12_000, 16.0
X, Y = np.random.default_rng(3).uniform(0.1, SIDE - 0.1, (2, COUNT))
MIDDLE = Focus(8 + 8j, 1.5, 600)


def plain(step=0, keep=slice(None), shift=0.0, **columns):
    ids = np.arange(COUNT)[keep]
    frame = frame_of(
        len(ids), step, SIDE, **{"id": ids, "x": X[keep] + shift, "y": Y[keep], **columns}
    )
    plants = np.zeros(COUNT, PLANT)
    plants["id"], plants["x"], plants["y"], plants["left"] = np.arange(COUNT), Y, X, 1
    return replace(frame, scene=replace(frame.scene, plants=plants))


def within(place, radius, x=X, y=Y):
    return set(np.flatnonzero(np.abs(x + 1j * y - place) < radius).tolist())


@pytest.mark.parametrize("place", [8 + 8j, 0j, 16 + 3j, -1 + 17j, 90 + 90j])
def test_a_survey_finds_exactly_those_around_a_place(place):
    frame = plain()
    made = survey(frame, frame, "age")
    assert set(made.animals.around(place, 2.0)[0]["id"].tolist()) == within(place, 2)
    assert set(made.plants.around(place, 2.0)[0]["id"].tolist()) == within(place, 2, Y, X)


def test_dots_set_out_from_where_the_same_animal_was():
    earlier, later = plain(keep=np.arange(COUNT) % 3 > 0), plain(1, slice(1000, None), 0.01)
    dots = survey(earlier, later, "age").animals.rows
    assert sorted(dots["id"].tolist()) == list(range(1000, COUNT))
    assert np.allclose(dots["x"] - dots["from_x"], 0.01 * (dots["id"] % 3 > 0), atol=1e-5)


def test_a_dot_never_slides_across_a_field_that_wraps():
    dots = survey(wrapping(plain(x=15.99)), wrapping(plain(1, x=0.01)), "age").animals.rows
    assert np.array_equal(dots["from_x"], dots["x"])


def test_dots_wear_the_coats_that_bodies_would():
    ids = np.arange(COUNT)
    frame = plain(2000, kind=ids % 2, born=ids % 2000, energy=ids % 17, family=ids // 7)
    for mode, _ in colour_modes(frame.world):
        dots = survey(frame, frame, mode).animals.rows
        assert np.allclose(
            dots["colour"][:, :3] / 255, body_colours(frame, mode)[dots["id"]], atol=0.01
        )


def test_the_wash_is_thick_where_the_animals_are():
    frame = frame_of(COUNT, side=SIDE, x=X / 2, y=Y)
    thickness = survey(frame, frame, "age").wash[..., 3]
    assert thickness[:, :20].min() > 60 and thickness[:, -20:].max() == 0


def test_only_those_in_focus_and_the_subjects_are_posed():
    far = min(within(1 + 1j, 0.5))
    poses = poses_of(plain(), View(focus=MIDDLE, selected=far))
    assert set(poses.animals["id"].tolist()) == within(8 + 8j, 1.5) | {far}
    assert set(poses.plants["id"].tolist()) == within(8 + 8j, 1.5, Y, X)
    other = max(within(1 + 1j, 0.5))
    assert poses.of(other)["x"] == pytest.approx(X[other]) and poses.of(COUNT) is None
    full = poses_of(plain(), View(focus=MIDDLE._replace(most=50)))
    assert set(full.animals["id"].tolist()) == within(8 + 8j, full.crowd.radius - 1e-6)
    assert len(full.animals) == 50 and not len(poses_of(plain()).animals)


def test_a_moving_focus_brings_no_births_or_deaths_but_real_ones_show():
    poser, view, frames = Poser(), View(focus=MIDDLE), [plain(step, slice(-500)) for step in (0, 1)]
    poser.pose(Glide(frames[0], frames[0]), 0, view)
    view.focus = MIDDLE._replace(centre=9 + 8j)
    poses = poser.pose(Glide(*frames, 0, 0.1), 0.05, view)
    assert (poses.animals["presence"] == 1).all() and not len(poses.departed)
    dead = poses.animals["id"][0]
    poses = poser.pose(Glide(frames[1], plain(2, np.arange(COUNT) != dead), 0.1, 0.2), 0.15, view)
    young = poses.animals["presence"] < 1
    assert young.any() and np.array_equal(young, poses.animals["id"] >= COUNT - 500)
    assert poses.departed["id"].tolist() == [dead]


def test_a_live_picture_never_waits_for_a_survey_and_catches_up():
    poser, view, held = Poser(), View(live=True, focus=MIDDLE, selected=5), threading.Event()
    first, second = plain(), plain(1, shift=0.05)

    def pose(glide, now):
        crowd._surveyor.submit(int).result()
        return poser.pose(glide, now, view)

    crowd._surveyor.submit(held.wait)
    poses = poser.pose(Glide(first, first), 0, view)
    held.set()
    assert poses.crowd is None and poses.animals["id"].tolist() == [5]
    assert len(pose(Glide(first, first), 0.1).animals) > 100
    glide = Glide(first, second, 1, 1.1)
    assert pose(glide, 1.1).of(5)["x"] == pytest.approx(X[5] + 0.05, abs=0.02)
    dots = pose(glide, 2).crowd.survey.animals.rows
    assert np.allclose(dots["x"], X[dots["id"]] + 0.05)
    another = replace(first, run_number=9)
    assert pose(Glide(another, another), 3).crowd is None


def test_close_look_finds_an_animal_with_room_in_a_crowd():
    view = View(close_look=True)
    follow(view, plain())
    place = complex(X[view.selected], Y[view.selected])
    assert abs(place - MIDDLE.centre) < 1.5 and len(within(place, 0.1)) == 1


def journey(habitat, draw):
    """From the whole field to one animal, clicking at both ends."""
    frame, view, poser = plain(), View(), Poser()

    def look():
        for now in range(2):
            poses = poser.pose(Glide(frame, frame), now, view)
            picture = draw(poses, view)
        return poses, picture

    poses, by_age = look()
    assert not len(poses.animals)
    view.selected = habitat.pick(240, 170)
    assert math.dist(habitat.locate(view.selected), (240, 170)) < 10
    view.colour_mode = "energy"
    assert np.abs(look()[1] - by_age).mean() > 2
    view.close_look = True
    for _ in range(2):
        poses, _ = look()
    assert 10 < len(poses.animals) <= 2001
    assert habitat.pick(*habitat.locate(view.selected)) == view.selected


@pytest.mark.parametrize("quality", ["low", "high"])
def test_a_crowd_can_be_seen_picked_and_followed_in_3d(gl, quality):
    with Screen(gl, quality=quality) as screen:
        journey(screen.habitat, screen.draw)


def test_and_in_2d_without_opengl():
    painter = SoftwarePainter(size=(480, 320))
    habitat = Habitat2D(painter)

    def draw(poses, view):
        habitat.draw(poses, view, (480, 320), 1, Rect(0, 0, 480, 320), 10.0)
        return np.asarray(painter.image()).astype(int)

    journey(habitat, draw)
    habitat.release()
    painter.release()


def test_the_views_load_without_numba():
    code = "import sys, evo3d.render.flat, evo3d.render.habitat3d; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
