"""Panes, viewpoints, trails and portraits, which work alike in every habitat."""

import json
import math
from contextlib import ExitStack

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from evo3d.render.flat import Habitat2D
from evo3d.render.flat_batch import WHITE, box_corners, quads, rgba
from evo3d.render.habitat3d import Habitat3D
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View
from tests.render.staging import FOX, frame_of, play, poses_of

SIZE, WHOLE = (480, 240), Rect(0, 0, 480, 240)
LEFT, RIGHT = Rect(0, 0, 240, 240), Rect(240, 40, 240, 200)
NAMES = [
    "overview",
    "x",
    "y",
    "height",
    "zoom",
    "yaw",
    "pitch",
    "close_zoom",
    "close_turn",
    "close_pitch",
    "other",
]


class Wall:
    def __init__(self, painter, mode, cleanup):
        self.painter, self._mode, self._cleanup = painter, mode, cleanup

    def habitat(self):
        painter = self.painter
        if self._mode == "3d":
            made = Habitat3D(painter.ctx, painter.target, "low", painter)
        else:
            made = Habitat2D(painter)
        self._cleanup.callback(made.release)
        return made

    def draw(self, habitat, poses, view=None, pane=None, seconds=math.inf):
        habitat.draw(poses, view or View(), SIZE, 1.5, WHOLE, seconds, pane)
        self.painter.begin(SIZE, 1.5)
        return np.asarray(self.painter.image()).astype(int)


@pytest.fixture(params=["3d", "2d", "2d without OpenGL"])
def wall(request):
    with ExitStack() as cleanup:
        if "without" in request.param:
            painter = SoftwarePainter(size=(720, 360))
        else:
            painter = GLPainter(request.getfixturevalue("gl"), (720, 360))
        cleanup.callback(painter.release)
        painter.begin(SIZE, 1.5)
        painter.clear(0, 0, 0)
        yield Wall(painter, request.param, cleanup)


def pair():
    return poses_of(frame_of(2, x=[0.3, 0.7], y=[0.4, 0.6], kind=[0, FOX]))


def test_the_picture_is_whole_around_the_free_part(wall):
    wall.habitat().draw(pair(), View(), SIZE, 1.5, Rect(101, 33, 201, 151), 1)
    wall.painter.begin(SIZE, 1.5)
    assert np.asarray(wall.painter.image()).any(axis=2).all()


def test_two_habitats_stand_side_by_side(wall):
    left, right, poses = wall.habitat(), wall.habitat(), pair()
    alone = wall.draw(right, poses, pane=RIGHT)
    assert not alone[:, :360].any() and not alone[:60].any() and alone[60:, 360:].any(axis=2).all()
    both = wall.draw(left, poses, View(selected=1, close_look=True), LEFT)
    assert np.array_equal(both[:, 360:], alone[:, 360:]) and both[:, :360].any(axis=2).all()
    for habitat, pane, other in ((left, LEFT, right), (right, RIGHT, left)):
        place = habitat.locate(1)
        assert pane.contains(*place) and habitat.pick(*place) == 1 and other.pick(*place) is None
    right.zoom(4, *place)
    wall.draw(right, poses, pane=RIGHT)
    assert math.dist(right.locate(1), place) < 6


@pytest.mark.parametrize("close", [False, True])
def test_a_viewpoint_survives_a_file_and_gives_the_same_picture(wall, close):
    one, other, poses = wall.habitat(), wall.habitat(), pair()
    view = View(selected=0, close_look=close)
    first = wall.draw(one, poses, view)
    home = one.viewpoint()
    one.zoom(3, 200, 100)
    one.orbit(40, 15)
    moved = wall.draw(one, poses, view)
    other.look_from(json.loads(json.dumps(one.viewpoint(), allow_nan=False)), at_once=True)
    assert (
        np.abs(wall.draw(other, poses, view) - moved).mean() < 0.05 < np.abs(first - moved).mean()
    )
    other.look_from(home)
    assert np.abs(wall.draw(other, poses, view, seconds=0.001) - moved).mean() < 2  # it glides
    assert np.abs(wall.draw(other, poses, view) - first).mean() < 0.05


def test_a_linked_camera_goes_where_the_other_follows_its_animal(wall):
    one, other, poses = wall.habitat(), wall.habitat(), pair()
    wall.draw(other, poses)
    wall.draw(one, poses, View(selected=0, close_look=True))
    other.look_from(one.viewpoint(), at_once=True)
    wall.draw(other, poses, seconds=0.001)
    assert other.locate(1) == pytest.approx(one.locate(1), abs=0.5)


wild = st.one_of(
    st.floats(), st.floats(-9, 9), st.integers(), st.just(10**400), st.none(), st.text()
)


def test_a_wild_viewpoint_is_harmless(wall):
    habitat, poses = wall.habitat(), pair()
    first = wall.draw(habitat, poses)

    @settings(max_examples=25, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.dictionaries(st.sampled_from(NAMES), wild) | wild, st.booleans())
    def look(viewpoint, close):
        habitat.look_from(viewpoint, at_once=True)
        habitat.draw(poses, View(selected=0, close_look=close), SIZE, 1.5, WHOLE, 0.02)
        now = habitat.viewpoint()
        assert np.isfinite(list(now.values())).all() and 0.4 < now["zoom"] < 100
        assert now.get("pitch", 1) > 0 and -0.3 < now["x"] < 1.3

    look()
    assert np.array_equal(wall.draw(habitat, poses, View(overview_requests=1)), first)


def test_trails_are_drawn_behind_the_animal(wall):
    frames = [frame_of(step=n, x=0.2 + n * 0.012, odometer=n * 0.012) for n in range(30)]
    habitat, views = wall.habitat(), (View(), View(trails=True))
    plain, trailed = (wall.draw(habitat, list(play(Poser(), frames, v))[-1]) for v in views)
    columns = np.nonzero((plain != trailed).any(axis=2))[1] / 1.5
    assert len(columns) > 20 and columns.max() <= habitat.locate(0)[0] + 3


def test_a_portrait_is_upright_in_its_coat_and_leaves_the_habitat_alone(wall):
    habitat, poses, painter = wall.habitat(), pair(), wall.painter
    before = wall.draw(habitat, poses)

    def shown(animal_id):
        texture = habitat.portrait(poses, View(selected=animal_id), 96)
        painter.clear(0, 0, 0)
        corners = box_corners(np.array([0j]), np.array([64 + 64j]))
        quads(corners, rgba(WHITE, 1, 1), texture, corners / 64).paint(painter)
        return np.asarray(painter.image()).astype(int)[:96, :96]

    rabbit, fox = shown(0), shown(1)
    assert rabbit[..., 1].sum() > rabbit[..., 0].sum() and fox[..., 0].sum() > fox[..., 1].sum()
    for picture in (rabbit, fox):
        drawn = picture.any(axis=2)
        assert drawn.mean() > 0.1 and not (drawn[[0, -1]].any() or drawn[:, [0, -1]].any())
    eyes = np.nonzero(rabbit.any(axis=2) & (rabbit.max(axis=2) < 60))[0]
    assert np.median(eyes) < np.nonzero(rabbit.any(axis=2))[0].mean() + 3
    assert np.array_equal(wall.draw(habitat, poses), before)
    assert (
        habitat.portrait(poses, View(selected=9), 96) is habitat.portrait(None, View(), 9) is None
    )
