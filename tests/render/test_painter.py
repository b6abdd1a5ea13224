"""Both painters must make the same picture of the same triangles."""

import numpy as np
import pytest

from evo3d.render.flat_batch import WHITE, box_corners, boxes, quads, rgba, triangles, uv_of
from evo3d.render.painter import in_pixels
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter

WINDOW = (40, 32)
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture(params=[1, 1.25, 2])
def ratio(request):
    return request.param


@pytest.fixture(params=["gl", "software"])
def painter(request, ratio):
    size = in_pixels(WINDOW, ratio)
    if request.param == "gl":
        made = GLPainter(request.getfixturevalue("gl"), size)
    else:
        made = SoftwarePainter(size=size)
    made.begin(WINDOW, ratio)
    made.clear(0, 0, 1)
    yield made
    made.release()


def at(painter, x, y):
    return painter.image().getpixel((int(x * painter.pixel_ratio), int(y * painter.pixel_ratio)))


def box(left, top, right, bottom, alpha=1):
    return boxes(np.array([[left], [top], [right], [bottom]]), rgba((1, 0, 0), alpha, 1))


def red_area(painter, ratio):
    rows, columns = np.nonzero((np.asarray(painter.image()) == RED).all(axis=2))
    return [n / ratio for n in (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1)]


def test_places_are_points_from_the_top_left(painter, ratio):
    box(4, 8, 20, 12).paint(painter)
    assert red_area(painter, ratio) == [4, 8, 20, 12]


def test_a_clipping_box_lasts_for_one_stroke(painter, ratio):
    box(0, 0, 40, 32)._replace(clip=(8, 4, 100, 16)).paint(painter)
    assert red_area(painter, ratio) == [8, 4, 40, 16]
    box(0, 0, 40, 32)._replace(clip=(50, 4, 100, 16)).paint(painter)
    assert red_area(painter, ratio) == [8, 4, 40, 16]
    box(0, 0, 40, 32).paint(painter)
    assert red_area(painter, ratio) == [0, 0, 40, 32]


def test_alpha_blends(painter):
    box(0, 0, 40, 32, alpha=0.25).paint(painter)
    assert at(painter, 20, 16) == pytest.approx((64, 0, 191), abs=2)


def test_a_triangle_fills_only_itself(painter):
    triangles(np.array([[0, 40, 32j]]), rgba((1, 0, 0), 1, 1)).paint(painter)
    assert (at(painter, 8, 8), at(painter, 32, 24)) == (RED, BLUE)


def test_a_texture_is_upright_tinted_and_can_be_rewritten_in_part(painter):
    texture = painter.new_texture(8, 8)
    painter.write(texture, np.full((8, 8, 4), 255, np.uint8))
    painter.write(texture, np.full((4, 4, 4), (255, 0, 0, 255), np.uint8), x=4, y=0)
    painter.write(texture, np.zeros((4, 4, 4), np.uint8), x=4, y=4)
    corners = box_corners(np.array([0j]), np.array([32 + 32j]))
    quads(corners, rgba(WHITE, 1, 1), texture, uv_of(corners / 4, 8 + 8j)).paint(painter)
    for (x, y), colour in {(6, 6): (255, 255, 255), (26, 6): RED, (26, 26): BLUE}.items():
        assert at(painter, x, y) == pytest.approx(colour, abs=3)
    quads(corners, rgba((0, 1, 0), 1, 1), texture, uv_of(corners / 4, 8 + 8j)).paint(painter)
    assert at(painter, 6, 6) == pytest.approx((0, 255, 0), abs=3)
