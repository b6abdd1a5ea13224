"""Bodies that blend from one model to another, and what goes with them."""

import math
from functools import cache

import moderngl
import numpy as np
import pytest
from pyglm import glm

import evo3d
from evo3d.core.lives import NOBODY
from evo3d.render import flat_animals
from evo3d.render.animals import PAIR_LAYOUT, POSE_LAYOUT, rig_uniforms, shader_of
from evo3d.render.colours import body_colours, colour_modes, legend
from evo3d.render.following import follow, relatives
from evo3d.render.lofting import BONES, LEVELS, triangles
from evo3d.render.models import animal_model
from evo3d.render.morphing import paired_triangles
from evo3d.render.palette import rgb
from evo3d.render.poses import Poser
from evo3d.render.quality import QUALITIES
from evo3d.render.sprites_art import STANDING, shapes
from evo3d.render.studio import Studio, compile_program, set_uniforms
from evo3d.render.view import View
from tests.render.staging import RADIUS, Screen, play, poses_of, wild

BODY = wild().world.morph.models
FORMS = np.linspace(0, 1, 9)


@cache
def mesh(level=0):
    return paired_triangles(*map(animal_model, BODY), level)


def volume(corners):
    return np.linalg.det(corners).sum() / 6


@pytest.fixture(scope="module")
def posed(gl):
    studio = Studio(gl, QUALITIES["low"])
    program = studio.own(compile_program(gl, shader_of(BODY), None, False, varyings=["point"]))

    def pose(vertices, poses):
        studio.own(gl.framebuffer(studio.own(gl.renderbuffer((1, 1))))).use()
        studio.look_through(glm.mat4())
        set_uniforms(program, **rig_uniforms(BODY))
        shape, rows = (studio.own(gl.buffer(table.tobytes())) for table in (vertices, poses))
        out = studio.own(gl.buffer(reserve=vertices.size * len(poses) * 12))
        content = [(shape, *PAIR_LAYOUT), (rows, *POSE_LAYOUT)]
        array = studio.own(gl.vertex_array(program, content, skip_errors=True))
        array.transform(out, moderngl.POINTS, vertices=vertices.size, instances=len(poses))
        return np.frombuffer(out.read(), np.float32).reshape(len(poses), *vertices.shape, 3)

    yield pose
    studio.release()


def test_each_end_has_its_models_shape():
    for end, name in zip(("first", "second"), BODY, strict=True):
        blended, own = mesh()[end]["position"], triangles(animal_model(name))["position"]
        assert volume(blended) == pytest.approx(volume(own), rel=0.05)
        assert np.ptp(blended, axis=(0, 1)) == pytest.approx(np.ptp(own, axis=(0, 1)), abs=0.02)


@pytest.mark.parametrize("level", range(LEVELS))
def test_no_part_collapses_or_turns_inside_out_on_the_way(level):
    faces = mesh(level)
    assert len(faces) <= (900, 300, 100)[level]
    for bone in ("head", "ear", "tail"):
        part = faces[faces["first"]["bone"][:, 0] == BONES.index(bone)]
        first, second = (part[end]["position"] for end in ("first", "second"))
        volumes = [volume(first + (second - first) * form) for form in FORMS]
        assert min(volumes) > 0.8 * min(volumes[0], volumes[-1]) > 0


def test_step_by_step_the_ears_shorten_and_the_body_lengthens(posed):
    poses = poses_of(wild(9, form=FORMS, doing="stand")).animals
    poses["x"] = poses["y"] = poses["heading"] = 0
    poses["radius"], vertices = 1, mesh().ravel()
    points = posed(vertices, poses)
    ears = points[:, vertices["first"]["bone"] == BONES.index("ear"), 1]
    assert (np.diff(np.ptp(ears, axis=1)) < 0).all()
    assert (np.diff(np.ptp(points[..., 0], axis=1)) > 0).all()
    outlines = (shapes(name, STANDING) for name in flat_animals.models_of(wild().world))
    lengths = [np.ptp(np.concatenate([line for _, line in parts]).real) for parts in outlines]
    assert (np.diff(lengths) > 0).all()


def journey(form, sprints):
    """It walks, growing as it goes, and breaks into a chase half-way if it `sprints`."""
    chasing = (np.arange(40) >= 20) & sprints
    distances = 1 + np.cumsum(np.where(chasing, 2.2, 1) * 0.008)
    frames = [
        wild(step=n, form=form, doing="chase" if chasing[n] else "travel", x=far - 0.8,
             odometer=far, radius=RADIUS * (1 + n / 1000))
        for n, far in enumerate(distances)
    ]  # fmt: skip
    return np.concatenate([poses.animals for poses in play(Poser(), frames, pictures=12)])


@pytest.mark.parametrize("form", [0, 0.25, 0.5, 0.75, 1])
@pytest.mark.parametrize("sprints", [False, True])
def test_feet_do_not_slide_in_any_form(posed, form, sprints):
    poses = journey(form, sprints)
    slid = slides(posed, poses)
    assert len(slid) > 6 and max(slid) < 0.05


def test_feet_hold_through_the_turns_and_chases_of_a_real_run(posed):
    run, frames = evo3d.start("wilds"), []
    run.step(100)
    for _ in range(40):
        run.step(1)
        frames.append(run.frame())
    seen = list(play(Poser(), frames, pictures=6))
    survivors = np.intersect1d(seen[0].animals["id"], seen[-1].animals["id"])
    tracks = (np.array([poses.of(n) for poses in seen]) for n in survivors[::3])
    slid = np.concatenate([slides(posed, track) for track in tracks])
    print(f"{len(slid)} footfalls, {np.mean(slid < 0.1):.2%} under a tenth of a stride")
    assert len(slid) > 200 and np.mean(slid < 0.1) > 0.97


def slides(posed, poses):
    """How far a fore and a hind foot move in each footfall, as a share of a stride."""
    vertices, form, moved = mesh().ravel(), poses["form"][0], []
    first, second = vertices["first"], vertices["second"]
    heights = first["position"][:, 1] * (1 - form) + second["position"][:, 1] * form
    for leg in ("foreleg", "hindleg"):
        foot = (first["bone"] == BONES.index(leg)) & (first["weight"] * second["weight"] == 1)
        sole = np.flatnonzero(foot)[np.argmin(heights[foot])]
        path = posed(vertices[sole : sole + 1], poses)[:, 0]
        down = path[:, 1] < (max(heights[sole], 0) + 1e-4) * poses["radius"]
        footfall = np.cumsum(~down)
        moved += [np.ptp(path[down & (footfall == n)], axis=0) for n in np.unique(footfall[down])]
    return np.linalg.norm(moved, axis=1) / (poses["stride"] * poses["radius"]).min()


def test_a_chase_lengthens_the_stride_with_no_jump_in_the_gait():
    poses = journey(0, sprints=True)
    assert poses["stride"][-1] > 1.6 * poses["stride"][0]
    assert (np.diff(poses["phase"]) % 1).max() < 0.05


@pytest.mark.parametrize(("before", "pounces"), [("chase", True), ("travel", False)])
def test_only_a_meal_that_ends_a_chase_begins_with_a_pounce(before, pounces):
    frames = [wild(step=n, form=1, doing=before) for n in range(3)]
    frames += [wild(step=n, form=1, doing="feed", last_meal=n) for n in range(3, 16)]
    poses = np.concatenate([poses.animals for poses in play(Poser(), frames)])
    assert poses["pounce"].any() == pounces
    assert poses["feed"][-1] == 1 and poses["pounce"][-1] == 0


def test_coats_show_the_morphs_trait_unless_another_mode_is_chosen():
    frame = wild(3, form=[0, 0.5, 1])
    morph, modes = frame.world.morph, colour_modes(frame.world)
    assert modes[0].name == morph.trait and len(modes) == len(frame.world.traits) + 3
    ends = np.array([rgb(morph.colours[0]), rgb(morph.colours[-1])])
    for mode in (View().colour_mode, "wingspan", morph.trait):
        assert body_colours(frame, mode)[::2] == pytest.approx(ends)
        assert legend(frame, mode).title == modes[0].label
    titles = {legend(frame, mode.name).title for mode in modes}
    assert len(titles) == len(modes) and "Age in seasons" in titles
    names = {swatch.label for swatch in legend(frame, "family").swatches}
    assert names >= {"Pond", "Rock", "Bush", "Carcass"}


def test_with_two_parents_relatives_are_parents_siblings_and_young():
    # 3 is the child of 0 and 1; 4 its half sibling, 5 its young, 6 its grandchild and 7 a stranger.
    none = NOBODY
    parent, mate = [none, none, none, 0, 2, 2, 5, none], [none, none, none, 1, 1, 3, 4, none]
    frame = wild(8, parent=parent, mate=mate, family=0)
    assert np.flatnonzero(relatives(frame, 3)).tolist() == [0, 1, 4, 5]
    assert not relatives(frame, 7).any()
    view = View(selected=3, close_look=True)
    follow(view, frame)
    follow(view, wild(2, 1, id=[5, 7], parent=[2, none], mate=[3, none], family=[2, 0]))
    assert view.selected == 5 and "its relative" in view.notice


def test_every_form_can_be_picked_on_a_hill(gl):
    poses = poses_of(wild(9, form=FORMS, x=0.16 + 1.28 * FORMS, y=0.75, heading=math.pi / 2))
    with Screen(gl) as screen:
        screen.draw(poses)
        assert [screen.habitat.pick(*screen.habitat.locate(n)) for n in range(9)] == [*range(9)]


def test_draw_calls_do_not_grow_with_forms_or_numbers(gl, monkeypatch):
    calls, render, counts = [], moderngl.VertexArray.render, []
    monkeypatch.setattr(
        moderngl.VertexArray, "render", lambda *a, **k: calls.append(k) or render(*a, **k)
    )
    for count in (9, 3000):
        form, x, y = np.random.default_rng(0).random((3, count))
        with Screen(gl) as screen:
            screen.draw(poses_of(wild(count, form=form, x=x, y=y)))
        counts.append(len(calls))
        calls.clear()
    assert counts[0] > 5 and counts[1] <= counts[0] + LEVELS
