"""Close look on real runs, in both views."""

import math
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import evo3d
from evo3d.core.lives import NOBODY
from evo3d.lab.frame import Glide
from evo3d.render.camera import Lens
from evo3d.render.flat_camera import FlatCamera
from evo3d.render.following import follow
from evo3d.render.landscape import Landscape
from evo3d.render.palette import colour
from evo3d.render.poses import Poser
from evo3d.render.rig import Rig
from evo3d.render.veils import opacities
from evo3d.render.view import Rect, View
from tests.render.staging import RADIUS, Screen, frame_of, poses_of

WINDOW, FREE, RATE = (1280, 720), Rect(270, 50, 730, 480), 60
LENS, FIELD = Lens(WINDOW, FREE), Landscape(1.5, 1.5)


class Solid:
    def __init__(self):
        self.rig = Rig()

    def look(self, poses, view, seconds):
        """The place that it looks at, points to a field unit there, and the camera's yaw."""
        camera = self.rig.update(poses, view, FIELD, LENS, seconds)
        return complex(*camera.target[::2]), LENS.focal / camera.distance, camera.yaw

    def shows(self, x, height, y):
        *point, scale = self.rig.camera.project(LENS, x, height, y)
        return scale > 0 and FREE.contains(*point)


class Flat:
    def __init__(self):
        self.camera = FlatCamera()

    def look(self, poses, view, seconds):
        self.lens = self.camera.advance(poses, view, WINDOW, FREE, seconds)
        return self.lens.to_field(*FREE.centre), self.lens.scale, 0

    def shows(self, x, height, y):
        point = self.lens.to_window(complex(x, y))
        return FREE.contains(point.real, point.imag)


@cache
def frames(steps, count):
    run = evo3d.start("meadow", experiment="open-range")
    run.step(600)
    return [(run.step(steps), run.frame())[1] for _ in range(count)]


def film(camera, view, shown, pictures):
    """Poses and the camera's state at each picture, starting with the camera settled."""
    poser, n = Poser(), 0
    for earlier, later in pairwise(shown):
        glide = Glide(earlier, later, n / RATE, (n + pictures) / RATE)
        for _ in range(pictures):
            follow(view, later)
            poses = poser.pose(glide, n / RATE, view)
            yield poses, camera.look(poses, view, 1 / RATE if n else math.inf)
            n += 1


def assert_no_jump(states):
    """From one picture to the next the ground moves little, and its speed changes less."""
    places, scales, yaws = (np.array(column) for column in zip(*states, strict=True))
    pans = np.diff(places) * scales[1:] / FREE.height
    for moves in (pans, np.diff(np.log(scales)), np.diff(np.unwrap(yaws))):
        assert np.abs(moves).max() < 0.05 and np.abs(np.diff(moves)).max() < 0.015


@pytest.mark.parametrize("camera", [Solid, Flat])
@pytest.mark.parametrize(
    ("steps", "pictures", "count"),
    [(1, 60, 6), (1, 6, 60), (1, 2, 150), (3, 2, 150), (60, 2, 150)],
    ids=["0.1x", "1x", "3x", "10x", "Max"],
)
def test_there_is_no_jump_at_any_pace(camera, steps, pictures, count):
    camera, view, states, in_frame = camera(), View(close_look=True), [], []
    for poses, state in film(camera, view, frames(steps, count), pictures):
        pose = poses.of(view.selected)
        states.append(state)
        in_frame.append(camera.shows(pose["x"], pose["radius"] / 3, pose["y"]))
    assert_no_jump(states)
    # It loses sight only while it flies to another animal, or first draws back.
    assert np.mean(in_frame) > (0.75 if steps > 1 else 0.85) and in_frame[-1]


def test_it_glides_in_from_overview_with_its_animal_in_sight():
    camera, view, poses = Solid(), View(selected=0), poses_of(frame_of(side=1.5, x=1.3, y=0.2))
    scales = [camera.look(poses, view, math.inf)[1]]
    view.close_look = True
    for _ in range(70):
        scales.append(camera.look(poses, view, 1 / RATE)[1])
        assert camera.shows(1.3, 0.02, 0.2)
    assert scales[-1] > 5 * scales[0] and np.abs(np.diff(np.log(scales))).max() < 0.07


@pytest.mark.parametrize("camera", [Solid, Flat])
def test_hunter_and_prey_are_both_in_frame_at_the_catch_and_seen_from_the_side(camera):
    shown, lead = frames(1, 500), 30
    dead = shown[-1].chronicle.finished
    hunts = dead[(dead["killer"] >= 0) & (dead["died"] > shown[lead].step + 2)]
    hunts = hunts[hunts["born"] < hunts["died"] - lead - 2]
    hunts = [h for h in hunts if shown[h["died"] - shown[0].step - lead].scene.row(h["killer"])]
    side_on = []
    for hunt in hunts[:: len(hunts) // 20][:20]:
        catch = hunt["died"] - shown[0].step
        seen, view, states = camera(), View(selected=int(hunt["killer"]), close_look=True), []
        for poses, state in film(seen, view, shown[catch - lead : catch + 8], RATE // 10):
            states.append(state)
            view.companion = int(hunt["id"]) if poses.frame.step < hunt["died"] + 4 else None
            if (prey := poses.of(hunt["id"])) is not None:
                hunter = poses.of(view.selected)
                whole = [
                    seen.shows(
                        p["x"] + dx * p["radius"], up * p["radius"], p["y"] + dy * p["radius"]
                    )
                    for p in (hunter, prey)
                    for dx, up, dy in ((-0.6, 0, 0), (0.6, 0, 0), (0, 0, 0.6), (0, 0.95, 0))
                ]
                across = abs(math.sin(hunter["heading"] - state[2]))
        assert all(whole)
        assert_no_jump(states)
        side_on.append(across)
    assert len(side_on) == 20 and (camera is Flat or np.median(side_on) > 0.85)


def test_only_those_that_hide_the_followed_animal_are_veiled():
    poses, view = poses_of(frame_of(4, side=1.5)), View(selected=0, close_look=True)
    camera = Rig().update(poses, view, FIELD, LENS, math.inf)
    # Itself, then one in front of it, one behind and one beside.
    off = np.array([0, 0.8, -1.2, 1.5j]) * RADIUS * np.exp(1j * camera.yaw)
    poses.animals["x"], poses.animals["y"] = (
        camera.target[0] + off.real,
        camera.target[2] + off.imag,
    )
    itself, front, behind, beside = opacities(poses.animals, camera, [poses.of(0)])
    assert itself == behind == beside == 1 and 0 < front < 0.2
    poses.animals["id"][1] = NOBODY  # as the dead are drawn
    assert opacities(poses.animals, camera, [poses.of(0)])[1] > front


def test_bystanders_that_overlap_a_pair_give_way():
    poses, view = poses_of(frame_of(5, side=1.5)), View(selected=0, close_look=True)
    camera = Rig().update(poses, view, FIELD, LENS, math.inf)
    # The pair, side by side; one just behind each; and one well behind.
    off = np.array([0, 2j, -1.2, 2j - 1.2, -3]) * RADIUS * np.exp(1j * camera.yaw)
    poses.animals["x"] = camera.target[0] + off.real
    poses.animals["y"] = camera.target[2] + off.imag
    seen = opacities(poses.animals, camera, [poses.of(0), poses.of(1)])
    assert seen[[0, 1, 4]].tolist() == [1, 1, 1] and seen[2:4].max() < 0.2


def test_the_companion_is_ringed_in_its_own_colour(gl):
    def ringed(companion):
        picture = screen.draw(poses, View(selected=0, companion=companion, close_look=True))
        return (np.abs(picture[..., :3] - np.multiply(colour("companion"), 255)) < 40).all(2).sum()

    poses = poses_of(frame_of(2, x=[0.42, 0.58]))
    with Screen(gl) as screen:
        assert ringed(None) == 0 and ringed(1) > 30


def test_the_flat_camera_knows_where_its_glide_will_end():
    camera, view = FlatCamera(), View(selected=0, close_look=True)
    poses = poses_of(frame_of(1, side=1.5))
    camera.advance(poses, view, WINDOW, FREE, 10)
    view.overview()
    camera.advance(poses, view, WINDOW, FREE, 1 / RATE)
    assert camera.viewpoint()["zoom"] > 2
    assert camera.viewpoint(settled=True) == {"overview": 1, "zoom": 1, "x": 0.75, "y": 0.75}
