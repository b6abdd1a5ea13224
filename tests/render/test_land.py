"""Hills, ponds, bushes and carcasses, and pointing at the ground, in both views."""

import math
from dataclasses import replace

import numpy as np
import pytest

from evo3d.core.scene import CIRCLE, PLANT
from evo3d.render.camera import Camera
from evo3d.render.flat import Habitat2D
from evo3d.render.landscape import Landscape
from evo3d.render.painter_software import SoftwarePainter
from evo3d.render.poses import Poser
from evo3d.render.terrain import SHORE
from evo3d.render.veils import ducked
from evo3d.render.view import Rect, View
from tests.render.staging import HILLS, Screen, frame_of, play, poses_of, wild

LANDSCAPE, SIZE = Landscape(1.6, 1.6, HILLS), (480, 320)
TERRAIN, (POND,) = LANDSCAPE.terrain, HILLS.ponds


class Flat:
    def __init__(self):
        self.painter = SoftwarePainter(size=SIZE)
        self.habitat = Habitat2D(self.painter)

    def draw(self, poses, view=None):
        self.habitat.draw(poses, view or View(), SIZE, 1, Rect(0, 0, *SIZE), math.inf)
        return np.asarray(self.painter.image()).astype(int)


@pytest.fixture(params=["3d", "2d"])
def screen(request):
    if request.param == "3d":
        with Screen(request.getfixturevalue("gl"), SIZE) as screen:
            yield screen
    else:
        flat = Flat()
        yield flat
        flat.habitat.release()
        flat.painter.release()


def changed(screen, before, after):
    """How many pixels differ, and the place in the field that is in their middle."""
    rows, columns = np.nonzero(np.abs(after - before).max(axis=2) > 25)
    middle = (columns.min() + columns.max() + 1) / 2, (rows.min() + rows.max() + 1) / 2
    return len(rows), screen.habitat.ground_at(*middle)


def test_the_ground_has_the_lands_heights_and_is_level_around_water():
    assert TERRAIN.at([0.8, 1.6], [0, 1.6]) == pytest.approx([0.14, 0.12], abs=0.005)
    shore = (POND["radius"] + SHORE) * np.exp(1j * np.linspace(0, math.tau, 60))
    assert not TERRAIN.at(POND["x"] + shore.real, POND["y"] + shore.imag).any()


def test_heights_are_those_of_the_facets_that_are_drawn():
    faces = LANDSCAPE.ground()["position"][: 2 * TERRAIN.heights[1:, 1:].size]
    x, height, y = np.einsum("fcx,c->xf", faces, [0.2, 0.3, 0.5])
    assert TERRAIN.at(x, y) == pytest.approx(height, abs=1e-5) and height.max() > 0.1


def test_the_pointers_ring_is_drawn_where_the_ground_is_found(screen):
    poses = poses_of(wild(0))
    bare = screen.draw(poses)
    for place in ((0.8, 0.3), (1.3, 1.3), (0.4, 1.2)):
        _, found = changed(screen, bare, screen.draw(poses, View(pointer=place)))
        assert found == pytest.approx(place, abs=0.025)
    assert screen.habitat.ground_at(1, 1) is None and screen.habitat.ground_at(-5, 9000) is None


def test_the_ground_of_a_flat_field_is_found_too(screen):
    assert screen.habitat.ground_at(240, 160) is None  # nothing has been drawn
    screen.draw(poses_of(frame_of(x=0.3, y=0.7)))
    assert screen.habitat.ground_at(*screen.habitat.locate(0)) == pytest.approx(
        (0.3, 0.7), abs=0.07
    )


def test_a_new_land_replaces_the_old(screen):
    wet = screen.draw(poses_of(wild(0)))
    drained = replace(HILLS, key=("drained",), ponds=HILLS.ponds[:0])
    dry = screen.draw(poses_of(wild(0, land=drained)))
    blue = [np.count_nonzero(each[..., 2] > each[..., 1]) for each in (wet, dry)]
    assert blue[0] > blue[1] + 1000


def test_bushes_carcasses_and_remembered_places_show_where_they_are(screen):
    def shown(**scene):
        return screen.draw(poses_of(wild(sight=0, scene=scene)), View(selected=0))

    bare, areas = shown(), []
    for scene in (
        {"bushes": np.array([(0, 1.1, 1.0, 0.06)], CIRCLE)},
        {"places": {"Food": np.array([[(1.1, 1.0), (np.nan, np.nan)]])}},
        {"carcasses": np.array([(0, 1.1, 1.0, 1)], PLANT)},
        {"carcasses": np.array([(0, 1.1, 1.0, 0.3)], PLANT)},
    ):
        area, place = changed(screen, bare, shown(**scene))
        assert place == pytest.approx((1.1, 1.0), abs=0.06)
        areas.append(area)
    assert areas[-1] < 0.6 * areas[-2]


def test_a_planted_bush_grows_and_a_cleared_one_shrinks_away():
    bush = {"bushes": np.array([(4, 1, 1, 0.06)], CIRCLE)}
    frames = [wild(step=n, scene=bush if 2 <= n < 9 else {}) for n in range(18)]
    sizes = [poses.bushes["left"].sum() for poses in play(Poser(), frames)]
    assert sizes[0] == sizes[-1] == 0 and max(sizes) == pytest.approx(1)
    assert np.abs(np.diff(sizes)).max() < 0.4


def test_only_a_bush_that_hides_the_followed_animal_shrinks():
    bushes = np.array([(0, 0.58, 0.5, 0.06), (1, 0.4, 0.5, 0.06), (2, 0.58, 0.7, 0.06)], CIRCLE)
    poses, camera = poses_of(wild(scene={"bushes": bushes})), Camera((0.5, 0, 0.5), 0, 0.25, 0.3)
    front, behind, beside = ducked(poses.bushes, camera, [poses.of(0)])["left"]
    assert front < 0.2 and [behind, beside] == pytest.approx([1, 1])


def test_a_crowd_on_the_shore_is_not_drawn_in_the_water():
    animals = poses_of(wild(12, x=POND["x"] + POND["radius"] + 0.03, y=POND["y"])).animals
    assert np.hypot(animals["x"] - POND["x"], animals["y"] - POND["y"]).min() > POND["radius"]


@pytest.mark.parametrize("place", [(0.8, 0.2), (0.75, 1.0), (1.2, 0.5)])
def test_close_look_keeps_its_animal_in_sight_over_the_hills(gl, place):
    poses, view = poses_of(wild(x=place[0], y=place[1])), View(selected=0, close_look=True)
    with Screen(gl, (160, 120)) as screen:
        for turn in np.linspace(-3, 3, 6).tolist():
            screen.habitat.look_from({"close_turn": turn, "close_pitch": 0}, at_once=True)
            screen.draw(poses, view)
            camera = screen.habitat.rig.camera
            x, height, y = np.linspace(camera.target, camera.eye).T
            assert (height > TERRAIN.at(x, y)).all()
            assert screen.habitat.pick(80, 60) == 0
