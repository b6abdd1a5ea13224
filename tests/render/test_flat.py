"""The 2D view."""

import math
from dataclasses import replace

import numpy as np
import pytest

import evo3d
from evo3d.lab.frame import Glide
from evo3d.render import flat_animals, sprites
from evo3d.render.flat import Habitat2D
from evo3d.render.flat_ground import backdrop
from evo3d.render.painter import in_pixels
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter
from evo3d.render.palette import colour
from evo3d.render.poses import Poser
from evo3d.render.sprites_art import FEEDING, STANDING, art, draw, shapes
from evo3d.render.view import Rect, View
from evo3d.worlds import all_worlds

WORLDS = [world for world in all_worlds() if not world.spectra]  # a lattice has no sprites
MODELS = sorted({model for world in WORLDS for model in flat_animals.models_of(world)})
ARTWORKS = [name for model in MODELS for name in (model, art(model).far) if name]
MAGENTA = (1, 0, 1)


def poses_of(steps=0, **settings):
    run = evo3d.start("meadow", settings=settings)
    run.step(steps)
    frame = run.frame()
    return Poser().pose(Glide(frame, frame), 0, View())


def alone(x=0.5, y=0.5, heading=0.0, kind=0):
    """One magenta animal, number 0, standing on bare ground."""
    poses = poses_of(grazers=1 - kind, predators=kind, food=0)
    for name, value in {"x": x, "y": y, "heading": heading, "colour": MAGENTA}.items():
        poses.animals[name] = value
    return poses


class Screen:
    def __init__(self, size=(640, 480), ratio=1, gl=None):
        pixels = in_pixels(size, ratio)
        self.painter = GLPainter(gl, pixels) if gl else SoftwarePainter(size=pixels)
        self.habitat, self.view = Habitat2D(self.painter), View(mode="2d")
        self.size, self.ratio, self.free = size, ratio, Rect(0, 0, *size)

    def draw(self, poses, seconds=math.inf):
        self.habitat.draw(poses, self.view, self.size, self.ratio, self.free, seconds)
        return np.asarray(self.painter.image()).astype(int)


@pytest.fixture
def screen():
    made = []
    yield lambda *args, **kwargs: made.append(Screen(*args, **kwargs)) or made[-1]
    for one in made:
        one.habitat.release()
        one.painter.release()


def where(pixels, paint, slack=30):
    """The places, as complex numbers, of the pixels of about one colour."""
    rows, columns = np.nonzero(np.abs(pixels - 255 * np.array(paint)).max(axis=2) < slack)
    return columns + 0.5 + 1j * (rows + 0.5)


@pytest.mark.parametrize("name", ARTWORKS)
def test_no_frame_reaches_beyond_the_radius_that_keeps_off_the_fence(name):
    outlines = [points for frame in range(art(name).frames) for _, points in shapes(name, frame)]
    assert np.abs(np.concatenate(outlines)).max() <= 1


@pytest.mark.parametrize("name", ARTWORKS)
def test_markings_lie_within_the_coat_and_the_stride_moves(name):
    frames = [draw(name, frame, 128) for frame in range(art(name).frames)]
    for coat, marks in frames:
        on_coat, on_marks = np.asarray(coat)[..., 3] > 0, np.asarray(marks)[..., 3] > 0
        assert on_marks.any() and not (on_marks & ~on_coat).any()
    assert len({coat.tobytes() for coat, _ in frames}) > art(name).frames / 2


def test_frames_follow_the_gait_and_stand_still_at_rest():
    animals = np.repeat(alone().animals, 8)
    animals["phase"], animals["gait"] = np.arange(8) / 8, 1
    assert len(set(flat_animals.frames_of(animals))) == 8
    animals["gait"] = 0
    assert set(flat_animals.frames_of(animals)) == {STANDING}
    animals["feed"] = 1
    assert set(flat_animals.frames_of(animals)) == {FEEDING}


@pytest.mark.parametrize("close", [False, True])
@pytest.mark.parametrize("heading", [0, 0.7, math.pi / 2, 2.5, 4, 5.9])
def test_a_fox_faces_its_heading_with_its_coral_brush_behind(screen, heading, close):
    shown = screen()
    shown.view.selected, shown.view.close_look = (0, True) if close else (None, False)
    pixels = shown.draw(alone(heading=heading, kind=1))
    nose_ward = where(pixels, MAGENTA, 60).mean() - where(pixels, (1, 0.5, 0.36), 12).mean()
    assert abs(np.angle(nose_ward * np.exp(-1j * heading))) < 0.2


@pytest.mark.parametrize("kind", [0, 1])
def test_every_pixel_of_an_animal_picks_it_and_the_grass_beside_does_not(screen, kind):
    shown, poses = screen(), alone(heading=2.0, kind=kind)
    shown.view.selected, shown.view.close_look = 0, True
    coat = where(shown.draw(poses), MAGENTA, 60)
    assert len(coat) > 1000
    assert {shown.habitat.pick(at.real, at.imag) for at in coat[::23]} == {0}
    centre = complex(*shown.habitat.locate(0))
    beside = centre + 0.7 * 1j * np.exp(2j) * np.abs(coat - centre).max() * 1.5
    assert shown.habitat.pick(beside.real, beside.imag) is None


def test_close_look_is_sharp(screen):
    """A blurred edge would be many pixels of in-between colours."""
    shown = screen((640, 480), 2)
    shown.view.selected, shown.view.close_look = 0, True
    pixels = shown.draw(alone())
    assert np.abs(np.diff(pixels[400:560, 560:720, 2], axis=1)).max() > 150


@pytest.mark.parametrize("field_size", [1, 7, 100])
@pytest.mark.parametrize(
    "free", [Rect(100, 40, 400, 400), Rect(0, 300, 640, 150), Rect(500, 0, 120, 480)]
)
def test_overview_fits_the_fence_tightly_into_the_free_part(screen, free, field_size):
    shown = screen()
    shown.free = free
    fence = where(shown.draw(poses_of(field_size=field_size, food=0, grazers=1)), colour("wood"), 6)
    width, height = np.ptp(fence.real), np.ptp(fence.imag)
    assert all(free.contains(at.real, at.imag) for at in fence)
    assert max(width / free.width, height / free.height) > 0.75


def test_zoom_keeps_the_place_under_the_pointer_and_overview_undoes_it(screen):
    shown, poses = screen(), alone(0.3, 0.6)
    shown.draw(poses)
    start = shown.habitat.locate(0)
    shown.habitat.zoom(2.5, *start)
    for seconds in (0.02, 0.1, math.inf):
        shown.draw(poses, seconds)
        assert shown.habitat.locate(0) == pytest.approx(start, abs=0.01)
    shown.habitat.pan(30, -20)
    shown.draw(poses)
    assert shown.habitat.locate(0) == pytest.approx((start[0] + 30, start[1] - 20), abs=0.01)
    shown.view.overview()
    shown.draw(poses)
    assert shown.habitat.locate(0) == pytest.approx(start, abs=0.01)


def test_the_field_cannot_be_dragged_or_zoomed_out_of_sight(screen):
    shown, poses = screen(), alone()
    for notches in (1e6, 1e6, -1e6, -1e6, -1e6):
        shown.draw(poses)
        shown.habitat.zoom(notches, 0, 0)
        shown.habitat.pan(1e7, 1e7)
        assert len(where(shown.draw(poses), colour("wood"), 6)) > 50


def test_close_look_glides_in_and_then_keeps_up_with_a_moving_animal(screen):
    shown, poses = screen(), alone(0.2, 0.2)
    shown.draw(poses)
    shown.view.selected, shown.view.close_look = 0, True
    shown.draw(poses, 0.02)
    assert math.dist(shown.habitat.locate(0), shown.free.centre) > 50
    shown.draw(poses)
    for _ in range(3):
        poses.animals["x"] += 0.01
        shown.draw(poses, 0.02)
        assert math.dist(shown.habitat.locate(0), shown.free.centre) < 50
    shown.draw(poses)
    assert shown.habitat.locate(0) == pytest.approx(shown.free.centre, abs=0.01)


def test_the_sensing_circle_stops_at_the_fence(screen):
    shown, poses = screen(), alone(0.07, 0.5)
    poses.animals["radius"] = 0.03
    plain = shown.draw(poses)
    shown.view.selected = 0
    columns = np.nonzero((shown.draw(poses) != plain).any(axis=2))[1]
    lens, _ = shown.habitat._drawn
    sight = poses.frame.scene.animals["sight"][0]
    assert sight > 0.07
    assert columns.min() == pytest.approx(lens.origin.real, abs=1)
    assert columns.max() == pytest.approx(lens.origin.real + (0.07 + sight) * lens.scale, abs=3)


def test_a_plant_shrinks_as_it_is_eaten(screen):
    shown, poses = screen(), poses_of(food=1, grazers=1)
    poses.animals["x"] = poses.animals["y"] = 0.07  # plants keep farther from the fence
    bare, areas = shown.draw(replace(poses, plants=poses.plants[:0])), []
    for left in (1, 0.5, 0.1):
        poses.plants["left"] = left
        areas.append((shown.draw(poses) != bare).any(axis=2).sum())
    assert areas[0] > 1.5 * areas[1] > 2.25 * areas[2] > 0


def test_draw_calls_do_not_grow_with_the_population(screen, monkeypatch):
    shown, calls = screen(), []
    monkeypatch.setattr(shown.painter, "paint", lambda *_: calls.append(1))
    for count, field_size in ((100, 1), (2000, 1), (100_000, 1), (100_000, 100)):
        calls.clear()
        shown.draw(poses_of(grazers=count, max_population=count, field_size=field_size))
        assert 0 < len(calls) < 40


def test_in_a_crowd_of_specks_every_animal_is_drawn_where_it_is(screen):
    shown, poses = screen(), poses_of(grazers=5000, max_population=5000, field_size=100, food=0)
    poses.animals["colour"] = MAGENTA
    pixels = shown.draw(poses)
    for animal in range(0, 5000, 97):
        x, y = shown.habitat.locate(animal)
        assert tuple(pixels[int(y), int(x)]) == pytest.approx((255, 0, 255), abs=3)
        assert shown.habitat.pick(x, y) == animal


def test_nobody_left_and_nothing_yet(screen):
    shown, poses = screen(), poses_of(2000, food=0)
    assert poses.frame.extinct
    shown.view.selected, shown.view.close_look = 3, True
    assert len(where(shown.draw(poses), colour("wood"), 6)) > 50
    assert shown.habitat.pick(320, 240) is None and shown.habitat.locate(3) is None
    assert np.abs(shown.draw(None) - 255 * backdrop(False)).max() <= 1


def test_dusk_dims_the_ground_but_not_the_coats(screen):
    shown, poses = screen(), alone()
    day = shown.draw(poses)
    shown.view.dark = True
    dusk = shown.draw(poses)
    assert dusk.mean() < 0.7 * day.mean()
    assert len(where(dusk, MAGENTA)) == pytest.approx(len(where(day, MAGENTA)), rel=0.1)


def test_dropping_unused_sheets_changes_nothing(screen, monkeypatch):
    monkeypatch.setattr(sprites, "_SHEETS_KEPT", 0)
    shown, poses = screen(), poses_of(30, predators=2)
    first = shown.draw(poses)
    for _ in range(4):
        assert (shown.draw(poses) == first).all()


@pytest.mark.parametrize("close", [False, True])
def test_both_painters_show_the_same_meadow(screen, gl, close):
    poses, pictures = poses_of(30, predators=3), []
    for shown in (screen(), screen(gl=gl)):
        shown.view.selected, shown.view.close_look = int(poses.animals["id"][0]), close
        pictures.append(shown.draw(poses))
    assert np.abs(pictures[0] - pictures[1]).mean() < 3
