"""None of this needs OpenGL."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyglm import glm

from evo3d.render.camera import Lens
from evo3d.render.landscape import Landscape
from evo3d.render.rig import Rig, overview
from evo3d.render.view import Rect, View
from tests.render.staging import frame_of, poses_of

LENS = Lens((1280, 720), Rect(250, 50, 780, 500))
FIELD = Landscape(1, 1)
SHAPES = [
    LENS,
    Lens((1024, 640), Rect(0, 0, 1024, 640)),
    Lens((3840, 1080), Rect(0, 60, 3400, 700)),
    Lens((600, 1200), Rect(20, 300, 560, 880)),
    Lens((800, 800), Rect(700, 0, 40, 800)),
    Lens.of((0, 0), Rect(0, 0, -5, 0)),
]


def settled(view=None):
    rig = Rig()
    rig.update(poses_of(frame_of()), view or View(), FIELD, LENS, math.inf)
    return rig


@pytest.mark.parametrize("side", [1, 1.5, 100])
@pytest.mark.parametrize("lens", SHAPES)
def test_overview_fits_the_fence_tightly_into_the_free_part(lens, side):
    landscape = Landscape(side, side)
    camera, free = overview(landscape, lens), lens.free
    props = landscape.tall_props().ravel()
    x, y, _ = camera.project(lens, *props["position"][props["clearance"] == 0].T)
    assert free.contains(x.min(), y.min()) and free.contains(x.max(), y.max())
    assert max(np.ptp(x) / free.width, np.ptp(y) / free.height) > 0.65
    x, y, _ = camera.project(lens, *landscape.outline().T)  # with the soil edge and the treetops
    assert 0.95 < max(np.ptp(x) / free.width, np.ptp(y) / free.height) < 1


def test_the_matrix_and_the_projection_agree():
    camera, point = overview(FIELD, LENS), (0.9, 0.05, 0.2)
    clip = camera.matrix(LENS, 3) * glm.vec4(*point, 1)
    expected = (clip.x / clip.w + 1) * 640, (1 - clip.y / clip.w) * 360
    assert camera.project(LENS, *point)[:2] == pytest.approx(expected, abs=0.01)


drags = st.floats(-5000, 5000)
gestures = st.one_of(
    st.tuples(st.sampled_from(["orbit", "pan"]), drags, drags),
    st.tuples(st.just("zoom"), drags, drags, drags),
)


@given(st.lists(gestures, max_size=12), st.booleans())
def test_no_gesture_goes_under_the_ground_and_overview_always_returns(moves, close):
    view = View(selected=0, close_look=close)
    rig, poses = settled(view), poses_of(frame_of())
    for name, *amounts in moves:
        getattr(rig, name)(*amounts)
        assert rig.update(poses, view, FIELD, LENS, 0.02).eye[1] > 0.005
    view.overview()
    for _ in range(30):
        assert rig.update(poses, view, FIELD, LENS, 0.05).eye[1] > 0.005
    assert rig.camera == overview(FIELD, LENS)


def test_zoom_keeps_the_ground_under_the_pointer_and_pan_drags_it():
    rig = settled()
    spot, distance = rig.camera.ground_under(LENS, 700, 250), rig.camera.distance
    rig.zoom(4, 700, 250)
    assert rig.camera.distance < 0.7 * distance
    assert rig.camera.project(LENS, *spot)[:2] == pytest.approx((700, 250))
    middle = rig.camera.target
    rig.pan(20, -10)
    assert rig.camera.project(LENS, *middle)[:2] == pytest.approx((660, 290), abs=1)


def test_reduced_motion_cuts_instead_of_gliding():
    view = View(selected=0, close_look=True, reduced_motion=True)
    assert settled().update(poses_of(frame_of()), view, FIELD, LENS, 0.001).distance < 0.6
