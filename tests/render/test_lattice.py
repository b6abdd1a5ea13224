"""Lattices, in both views."""

import math
from contextlib import contextmanager

import moderngl
import numpy as np
import pytest

from evo3d.lab.frame import Glide
from evo3d.render.colours import colour_modes, legend
from evo3d.render.flat import Habitat2D
from evo3d.render.following import follow
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.render.palette import colour
from evo3d.render.poses import Poser
from evo3d.render.view import Rect, View
from tests.render.staging import Screen, frame_of, mapped, poses_of

SIZE = 480, 320
WHOLE = Rect(0, 0, *SIZE)


@contextmanager
def viewing(gl, kind):
    """A habitat, and a function that draws in it."""
    if kind == "3d":
        with Screen(gl, SIZE) as screen:
            yield screen.habitat, lambda f, view: screen.draw(poses_of(f, view), view)
        return
    painter = GLPainter(gl, SIZE) if kind == "2d" else SoftwarePainter(size=SIZE)
    habitat = Habitat2D(painter)

    def draw(frame, view):
        habitat.draw(poses_of(frame, view), view, SIZE, 1, WHOLE, math.inf)
        return np.asarray(painter.image()).astype(int)

    yield habitat, draw
    habitat.release()
    painter.release()


@pytest.fixture(params=["3d", "2d", "software"])
def seen(request, gl):
    with viewing(gl, request.param) as habitat_and_draw:
        yield habitat_and_draw


def at(picture, place):
    return picture[int(place[1]), int(place[0])]


def test_every_square_is_in_sight_and_is_picked_where_it_is_located(seen):
    habitat, draw = seen
    draw(mapped(energy=200), View())
    for square in range(24 * 16):
        place = habitat.locate(square)
        assert WHOLE.contains(*place)
        assert habitat.pick(*place) == square
    assert habitat.ground_at(*habitat.locate(24 * 3 + 5)) == pytest.approx((5.5, 3.5), abs=0.05)
    assert habitat.pick(1, 1) is habitat.locate(24 * 16) is habitat.locate(-1) is None


@pytest.mark.parametrize("size", [(24, 16), (700, 300), (2048, 3)])
def test_a_square_has_its_colour_in_every_mode(seen, size):
    habitat, draw = seen
    square, red = size[0] * (size[1] // 2) + 11, np.zeros(size[::-1])
    red.flat[square] = 200
    frame = mapped(*size, A=red, B=120, C=40, Z=0, age=40, energy=255)
    draw(frame, View(selected=square, close_look=True))
    for mode, _ in colour_modes(frame.world):
        picture = draw(frame, View(selected=square, close_look=True, colour_mode=mode))
        stops = np.array(legend(frame, mode).ramps[0].colours) * 255
        wanted = {"genes": (200, 120, 40), "Z": stops[0], "energy": stops[-1], "seasons": stops[-1]}
        if mode in wanted:
            assert at(picture, habitat.locate(square)) == pytest.approx(wanted[mode], abs=14), mode


def test_the_selected_square_is_outlined_and_its_neighbours_wrap(seen):
    habitat, draw = seen
    frame = mapped(energy=100, A=20, B=20, C=200)
    plain, marked = draw(frame, View()), draw(frame, View(selected=24 * 8))
    rows, columns = np.nonzero(np.abs(plain - marked).max(axis=-1) > 60)
    touched = {habitat.pick(x + 0.5, y + 0.5) for x, y in zip(columns, rows, strict=True)}
    assert touched - {None} == {24 * y + x for y in (7, 8, 9) for x in (23, 0, 1)}
    assert (np.abs(marked - np.array(colour("selection")) * 255).max(axis=-1) < 45).any()


def test_close_look_centres_a_square_and_there_is_no_portrait(seen):
    habitat, draw = seen
    frame, view = mapped(), View(close_look=True)
    follow(view, frame)
    draw(frame, view)
    assert view.selected == 24 * 8 + 12
    assert habitat.locate(view.selected) == pytest.approx(WHOLE.centre, abs=20)
    assert habitat.portrait(poses_of(frame), view, 64) is None


def test_a_view_goes_from_a_lattice_to_animals_and_back(seen):
    _, draw = seen
    first = draw(mapped(), View())
    draw(frame_of(3), View())
    draw(mapped(300, 200), View())
    assert (draw(mapped(), View()) == first).all()


def test_a_pane_holds_the_whole_map_and_a_viewpoint_is_kept(seen):
    habitat, _ = seen
    poses, pane = poses_of(mapped(energy=200)), Rect(240, 0, 240, 320)

    def places():
        habitat.draw(poses, View(), SIZE, 1, WHOLE, math.inf, pane)
        return [habitat.locate(square) for square in (0, 200, 383)]

    assert [habitat.pick(*place) for place in places()] == [0, 200, 383]
    habitat.zoom(3, *pane.centre)
    habitat.orbit(20, 10)
    moved, viewpoint = places(), habitat.viewpoint()
    habitat.look_from({"overview": 1})
    assert not np.allclose(places(), moved, atol=1)
    habitat.look_from(viewpoint)
    assert np.allclose(places(), moved, atol=1)


def test_a_tall_tile_is_picked_before_the_square_behind_it(gl):
    energy = np.zeros((16, 24))
    energy[8, 12] = 255
    with viewing(gl, "3d") as (habitat, draw):
        draw(mapped(energy=energy), View())
        assert habitat.pick(*habitat.locate(24 * 7 + 12)) == 24 * 8 + 12


def test_tiles_are_eased_and_each_frame_is_sent_once(gl, monkeypatch):
    frames = [mapped(step=n, energy=40 + 60 * n, A=80 * n) for n in range(4)]
    sent, write = [], moderngl.TextureArray.write
    monkeypatch.setattr(moderngl.TextureArray, "write", lambda *a: sent.append(write(*a)))
    poser, reds, tops = Poser(), [], []
    with Screen(gl, SIZE) as screen:
        for third in range(1, 10):
            n = (third - 1) // 3
            glide = Glide(frames[n], frames[n + 1], n, n + 1)
            picture = screen.draw(poser.pose(glide, third / 3, View()))
            place = screen.habitat.locate(200)
            reds.append(at(picture, place)[0])
            tops.append(place[1])
    assert (np.diff(reds) > 15).all()
    assert (np.diff(tops) < 0).all()
    assert len(sent) == 4 * len(frames)


def test_a_square_stays_selected_while_it_is_on_the_map():
    view = View(selected=5, close_look=True)
    follow(view, mapped(energy=0))
    assert (view.selected, view.close_look) == (5, True)
    view.selected = 24 * 16
    follow(view, mapped(energy=0))
    assert (view.selected, view.close_look) == (None, False)
    assert view.notice == "Nobody is left to follow."


def test_the_legend_names_every_mode_and_a_circular_scale_closes():
    frame = mapped()
    for mode, label in colour_modes(frame.world):
        assert legend(frame, mode).title == label
    genes = legend(frame, View().colour_mode)
    assert [ramp.label for ramp in genes.ramps] == ["Gene A", "Gene B", "Gene C"]
    wheel, line = (legend(frame, mode).ramps[0].colours for mode in ("Z", "energy"))
    assert wheel[0] == wheel[-1]
    assert line[0] != line[-1]
