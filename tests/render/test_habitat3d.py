import gc
import math
import subprocess
import sys

import moderngl
import numpy as np
import pytest

import evo3d
from evo3d.core.resources import resource
from evo3d.lab.frame import Glide
from evo3d.render.palette import colour
from evo3d.render.poses import Poser
from evo3d.render.quality import QUALITIES
from evo3d.render.studio import compile_program
from evo3d.render.view import Rect, View
from tests.render.staging import FOX, RADIUS, Screen, frame_of, poses_of

PROGRAMS = [
    ("animal", "facets"), ("animal", "depth"), ("animal", "identity"), ("speck", "identity"),
    ("speck", "plain"), ("plant", "facets"), ("plant_speck", "plain"), ("scenery", "scenery"),
    ("flat_shadow", "plain"), ("mark", "mark"), ("screen", "sky"), ("screen", "picture"),
    ("panels", "panels"), ("scenery", "ground"), ("cover", "scenery"), ("screen", "smooth"),
    ("screen", "portrait"), ("screen", "tile_patch"), ("tile", "tile"),
    ("tile_map", "tile_map"), ("tile_outline", "tile_outline"), ("crowd", "dot"),
]  # fmt: skip


def scattered(count, side):
    x, y = np.random.default_rng(0).uniform(RADIUS, side - RADIUS, (2, count))
    plants = [(n, y[n], x[n], 1) for n in range(min(count, 5000))]
    kinds = np.arange(count) % 2
    return frame_of(count, side=side, x=x, y=y, kind=kinds, plants=plants, family=0, last_meal=0)


def near(picture, name):
    return np.abs(picture - np.multiply(colour(name), 255)).max(axis=-1) < 12


@pytest.mark.parametrize("shadows", [False, True])
def test_every_shader_compiles_as_330_core(gl, shadows):
    for vertex, fragment in PROGRAMS:
        compile_program(gl, vertex, fragment, shadows).release()
    files = [path for path in resource("shaders").iterdir() if path.suffix in (".vert", ".frag")]
    assert {path.name for path in files} == {
        name for vertex, fragment in PROGRAMS for name in (f"{vertex}.vert", f"{fragment}.frag")
    }
    assert all(path.read_text().startswith("#version 330 core\n") for path in files)


@pytest.mark.parametrize("quality", QUALITIES)
def test_draw_calls_do_not_grow_with_the_population(gl, monkeypatch, quality):
    calls, render = [], moderngl.VertexArray.render
    monkeypatch.setattr(
        moderngl.VertexArray, "render", lambda *a, **k: calls.append(k) or render(*a, **k)
    )
    counts = []
    for count, side in ((20, 1), (160, 1), (3000, 1), (100_000, 100)):
        with Screen(gl, quality=quality) as screen:
            screen.draw(poses_of(scattered(count, side)), View(selected=0))
        counts.append(len(calls))
        calls.clear()
    # Three levels for each of two kinds and the plants, cast and then drawn, and eleven more.
    assert min(counts) > 5 and max(counts) <= 2 * 9 + 11, counts


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_clicking_an_animal_at_any_pixel_ratio(gl, ratio):
    frame = frame_of(
        3, id=[5, 300, 70_000_000], x=[0.1, 0.5, 0.9], y=[0.1, 0.5, 0.9], kind=[0, 1, 0]
    )
    with Screen(gl, ratio=ratio) as screen:
        empty, picture = screen.draw(poses_of(frame_of(0))), screen.draw(poses_of(frame))
        for animal_id in frame.scene.animals["id"]:
            x, y = screen.habitat.locate(animal_id)
            assert screen.habitat.pick(x, y) == animal_id
            assert (picture != empty)[round(y * ratio), round(x * ratio)].any()
        assert screen.habitat.pick(*screen.place_of(0.2, 0, 0.8)) is None
        assert screen.habitat.pick(-50, 9000) is None and screen.habitat.locate(6) is None


def test_clicking_an_ear_but_not_the_gap_between_two(gl):
    view = View(selected=0, close_look=True)
    with Screen(gl, (900, 900)) as screen:
        poses = poses_of(frame_of(heading=math.pi / 2))
        screen.draw(poses, view)
        screen.habitat.orbit((math.pi / 2 - screen.habitat.rig.camera.yaw) / 0.006, 0)
        screen.draw(poses, view)

        def click(sideways):
            place = 0.5 + sideways * RADIUS, 0.87 * RADIUS, 0.5 + 0.03 * RADIUS
            return screen.habitat.pick(*screen.place_of(*place))

        assert [click(sideways) for sideways in (-0.3, -0.135, 0, 0.135)] == [None, 0, None, 0]


def test_one_that_stands_in_front_of_the_followed_animal_neither_hides_it_nor_takes_its_clicks(gl):
    view, alone, both = (
        View(selected=0, close_look=True),
        poses_of(frame_of()),
        poses_of(frame_of(2)),
    )
    with Screen(gl) as screen:
        clear = screen.draw(alone, view)
        front = 0.5 + 0.5j + 0.6 * RADIUS * np.exp(1j * screen.habitat.rig.camera.yaw)
        both.animals["x"], both.animals["y"] = (0.5, front.real), (0.5, front.imag)
        both.animals["colour"][1] = 1, 0, 0
        x, y = screen.habitat.locate(0)
        change = (screen.draw(both, view) - clear)[round(y) - 5 : round(y) + 5, round(x)]
        assert 0 < np.abs(change).max() < 60 and screen.habitat.pick(x, y) == 0


@pytest.mark.parametrize("side", [1, 8, 100])
def test_the_ground_is_never_bare_close_up(gl, side):
    poses = poses_of(frame_of(side=side, x=0.6 * side, y=0.6 * side))
    with Screen(gl) as screen:
        foreground = screen.draw(poses, View(selected=0, close_look=True))[250:]
        red, green, blue = np.moveaxis(foreground, -1, 0)
        assert ((red > np.median(red) + 12) & (green > red) & (blue > 80)).mean() > 0.01


def test_the_nearer_animal_is_picked_and_the_dead_are_not(gl):
    with Screen(gl) as screen:
        two, one = frame_of(2, kind=FOX, y=[0.5, 0.56]), frame_of(step=1, id=0, kind=FOX)
        poser = Poser()
        screen.draw(poser.pose(Glide(two, two), 0, View()))
        place = screen.habitat.locate(1)
        assert screen.habitat.pick(*place) == 1
        poses = poser.pose(Glide(two, one), 0.01, View())
        screen.draw(poses)
        assert len(poses.departed) == 1 and screen.habitat.pick(*place) != 1


@pytest.mark.parametrize("quality", QUALITIES)
def test_a_reused_slot_shows_nothing_of_its_last_animal(gl, quality):
    few = poses_of(frame_of(2, x=[0.3, 0.6], kind=[0, 1]))
    with Screen(gl, quality=quality) as used, Screen(gl, quality=quality) as fresh:
        used.draw(poses_of(scattered(200, 1), View(colour_mode="energy")), View(selected=3))
        assert np.array_equal(used.draw(few), fresh.draw(few))


def test_after_fast_play_the_picture_is_of_the_living_alone(gl):
    run, poser, view = evo3d.start("meadow", "predator-prey"), Poser(), View(reduced_motion=True)
    with Screen(gl) as screen:
        for picture in range(12):
            run.step(50)
            frame = run.frame()
            played = screen.draw(poser.pose(Glide(frame, frame), picture / 60, view))
        assert run.totals["hunted"] > 30
        assert np.array_equal(played, screen.draw(poses_of(frame, view)))


def test_the_selection_is_ringed_and_its_senses_stop_at_the_fence(gl):
    frame = frame_of(
        3, x=[RADIUS, 0.5, 0.8], family=[0, 0, 2], sight=0.2, target_x=0.25, target_y=0.5
    )
    with Screen(gl, (900, 600)) as screen:
        plain, marked = (screen.draw(poses_of(frame), View(selected=n)) for n in (None, 0))

        def changed(x, y):
            column, row = (round(value) for value in screen.place_of(x, 0, y))
            return (plain != marked)[row - 4 : row + 5, column - 4 : column + 5].any()

        assert near(marked, "selection").any() and not near(plain, "selection").any()
        assert changed(RADIUS, 0.7) and not changed(RADIUS - 0.2, 0.5)
        assert changed(0.18, 0.5) or changed(0.19, 0.5)
        assert changed(0.5, 0.538) and not changed(0.8, 0.538)


@pytest.mark.parametrize("quality", QUALITIES)
def test_it_survives_minimising_and_comes_back(gl, quality):
    poses = poses_of(scattered(20, 1))
    with Screen(gl, quality=quality) as screen:
        before = screen.draw(poses)
        _ = gl.error  # reading it clears whatever an earlier test left
        for window in ((0, 0), (1, 1), (0, 300), (300, 1)):
            screen.habitat.draw(poses, View(), window, 1, Rect(250, 50, -500, -200), 0.02)
            screen.habitat.pick(0, 0)
        assert np.array_equal(screen.draw(poses), before) and gl.error == "GL_NO_ERROR"


def test_low_quality_enlarges_a_smaller_picture_to_fill_a_4k_window(gl):
    poses = poses_of(frame_of(x=0.9, y=0.9))
    with Screen(gl, (1920, 1080)) as plain, Screen(gl, (1920, 1080), ratio=2) as doubled:
        assert np.abs(doubled.draw(poses)[::2, ::2] - plain.draw(poses)).mean() < 1
        assert doubled.habitat.pick(*plain.habitat.locate(0)) == 0


def test_with_no_run_there_is_a_sky_and_nothing_to_pick(gl):
    with Screen(gl) as screen:
        day, dusk = (screen.draw(None, View(dark=dark)) for dark in (False, True))
        assert day.mean() > 2 * dusk.mean() and (day[0] != day[-1]).any()
        assert screen.habitat.pick(5, 5) is None and screen.habitat.locate(0) is None


def test_in_the_largest_field_animals_can_be_found_and_look_the_same_close_up(gl):
    close = View(selected=0, close_look=True)
    with Screen(gl) as screen:
        far = poses_of(frame_of(side=100, x=90, y=90))
        assert near(screen.draw(far, View(selected=0)), "selection").any()
        assert screen.habitat.pick(*screen.habitat.locate(0)) == 0
        body = np.s_[150:175, 228:252]
        pictures = [screen.draw(poses, close)[body] for poses in (far, poses_of(frame_of()))]
        assert np.abs(np.subtract(*pictures)).mean() < 2


def test_release_frees_everything(gl):
    def alive():
        kinds = moderngl.Buffer, moderngl.Texture, moderngl.Renderbuffer, moderngl.Program
        things = [thing for thing in gc.get_objects() if type(thing) in kinds]
        return sum(not isinstance(thing.mglo, moderngl.InvalidObject) for thing in things)

    gc.collect()
    before = alive()
    with Screen(gl, quality="high") as screen:
        screen.draw(poses_of(scattered(20, 1)))
        assert alive() > before
    assert alive() == before


def test_the_renderer_does_not_wait_for_numba():
    code = "import sys, evo3d.render.habitat3d; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
