"""The real vertex shader poses the real meshes, and transform feedback reads the result."""

import moderngl
import numpy as np
import pytest
from pyglm import glm

import evo3d
from evo3d.render.animals import MESH_LAYOUT, POSE_LAYOUT, rig_uniforms
from evo3d.render.footing import MOST_GIVE, MOST_TWIST
from evo3d.render.lofting import BONES, LEVELS, face_normals, loft, triangles
from evo3d.render.models import animal_model
from evo3d.render.poses import POSE, Poser
from evo3d.render.quality import QUALITIES
from evo3d.render.studio import Studio, compile_program, set_uniforms
from tests.render.staging import FOX, RABBIT, frame_of, play

ANIMALS = ("rabbit", "fox")
PHASES = np.linspace(0, 1, 48, endpoint=False)


@pytest.fixture(scope="module")
def posed(gl):
    studio = Studio(gl, QUALITIES["low"])
    program = studio.own(compile_program(gl, "animal", None, False, varyings=["point"]))
    studio.stage["eye"] = 0, 9, 0, 1

    def pose(name, vertices, poses):
        """(poses, *vertices.shape, 3) places in space."""
        studio.own(gl.framebuffer(studio.own(gl.renderbuffer((1, 1))))).use()
        studio.look_through(glm.mat4())
        set_uniforms(program, **rig_uniforms(name))
        mesh, rows = (studio.own(gl.buffer(table.tobytes())) for table in (vertices, poses))
        out = studio.own(gl.buffer(reserve=vertices.size * len(poses) * 12))
        content = [(mesh, *MESH_LAYOUT), (rows, *POSE_LAYOUT)]
        array = studio.own(gl.vertex_array(program, content, skip_errors=True))
        array.transform(out, moderngl.POINTS, vertices=vertices.size, instances=len(poses))
        return np.frombuffer(out.read(), np.float32).reshape(len(poses), *vertices.shape, 3)

    yield pose
    studio.release()


def table(name, count, **columns):
    poses = np.zeros(count, POSE)
    poses["radius"] = poses["presence"] = poses["legs"] = poses["ears"] = 1
    poses["stride"] = animal_model(name).gait.stride
    for column, values in columns.items():
        poses[column] = values
    return poses


def every_pose(name, count=400):
    """Everything that this animal does, in any build and facing any way."""
    chance, meal = np.random.default_rng(0), animal_model(name).at_meal

    def either(low, high):
        return chance.choice([low, high, (low + high) / 2], count)

    legs, give = either(0.4, 2), MOST_GIVE / np.sqrt(2)
    return table(
        name, count, heading=chance.uniform(-4, 4, count), phase=chance.random(count),
        gait=either(0, 1), chase=either(0, 1), legs=legs, ears=either(0.4, 2),
        feet=chance.uniform(-1, 1, (count, 4, 4)) * (give, 0, give, MOST_TWIST),
        stride=animal_model(name).gait.stride * (1 + 0.3 * (legs - 1)),
        **{meal: either(0, 1) * chance.random(count) ** 0.3},
    )  # fmt: skip


def soles(name):
    """The lowest vertex of each foot: fore left, fore right, hind left, hind right."""
    vertices = triangles(animal_model(name)).ravel()
    feet = [
        vertices[(vertices["bone"] == BONES.index(leg)) & (vertices["joint"][:, 2] * side > 0)]
        for leg in ("foreleg", "hindleg")
        for side in (-1, 1)
    ]
    return np.array([foot[np.argmin(foot["position"][:, 1])] for foot in feet])


def planted(points, name, radius=1):
    return points[..., 1] < (soles(name)["position"][:, 1].clip(min=0) + 1e-4) * radius


def slides(posed, name, track):
    """How far a foot moves in each footfall of one animal's poses, as a share of its stride."""
    feet, radius = posed(name, soles(name), track), track["radius"][0]
    moved = []
    for path, down in zip(feet.swapaxes(0, 1), planted(feet, name, radius).T, strict=True):
        footfall = np.cumsum(~down)
        moved += [np.ptp(path[down & (footfall == n)], axis=0) for n in np.unique(footfall[down])]
    return np.linalg.norm(moved, axis=1) / (track["stride"][0] * radius)


def winding(points, faces):
    """How often a surface (poses, n, 3, 3) wraps each point (poses, 3): 1 inside, 0 outside."""
    a, b, c = np.moveaxis(faces - points[:, None, None], 2, 0)
    a, b, c = (corner / np.linalg.norm(corner, axis=-1, keepdims=True) for corner in (a, b, c))
    spread = 1 + np.vecdot(a, b) + np.vecdot(b, c) + np.vecdot(c, a)
    return np.arctan2(np.vecdot(a, np.cross(b, c)), spread).sum(axis=1) / (2 * np.pi)


@pytest.mark.parametrize("name", ANIMALS)
def test_models_keep_to_their_budget_and_face_outward(name):
    levels = [triangles(animal_model(name), level)["position"] for level in range(LEVELS)]
    assert 400 <= len(levels[0]) <= 900 and len(levels[1]) < 250 and len(levels[2]) < 60
    for corners in levels:
        assert face_normals(corners).any(axis=1).all()
        assert winding(np.array([animal_model(name).centre]), corners[None]) > 0.8


@pytest.mark.parametrize("name", ANIMALS)
def test_a_resting_animal_has_all_feet_down_whatever_its_phase_or_legs(posed, name):
    poses = table(name, len(PHASES), phase=PHASES, legs=np.linspace(0.4, 2, len(PHASES)))
    feet = posed(name, soles(name), poses)
    assert planted(feet, name).all() and np.ptp(feet, axis=0).max() < 1e-6
    body = posed(name, triangles(animal_model(name)), table(name, len(PHASES), phase=PHASES))
    assert np.ptp(body, axis=0).max() == 0


@pytest.mark.parametrize(("name", "kind"), [("rabbit", RABBIT), ("fox", FOX)])
@pytest.mark.parametrize(("legs", "doing"), [(0.4, "travel"), (1, "chase"), (2, "travel")])
def test_a_planted_foot_does_not_slide(posed, name, kind, legs, doing):
    distances = np.arange(40) * 0.0065 * legs
    frames = [
        frame_of(step=n, kind=kind, doing=doing, legs=legs, heading=np.arctan2(3, 4),
                 x=0.2 + 0.8 * far, y=0.2 + 0.6 * far, odometer=far)
        for n, far in enumerate(distances)
    ]  # fmt: skip
    poses = np.concatenate([poses.animals for poses in play(Poser(), frames, pictures=12)])
    slid = slides(posed, name, poses)
    assert len(slid) > 4 and max(slid) < 0.02


@pytest.mark.parametrize(("start", "pictures"), [(1000, 6), (410, 3)])
def test_feet_hold_through_the_turns_and_crowds_of_a_real_run(posed, start, pictures):
    run = evo3d.start("meadow", experiment="open-range")
    run.step(start)
    frames = []
    for _ in range(60):
        run.step(1)
        frames.append(run.frame())
    seen = list(play(Poser(), frames, pictures=pictures))
    survivors = seen[-1].animals[np.isin(seen[-1].animals["id"], seen[0].animals["id"])]
    for kind, name in enumerate(ANIMALS):
        tracks = [
            np.array([poses.of(n) for poses in seen])
            for n in survivors["id"][survivors["kind"] == kind]
        ]
        slid = np.concatenate([slides(posed, name, track) for track in tracks])
        stepping = np.mean([track["feet"][..., 1] > 0 for track in tracks])
        print(
            f"{name}: {len(slid)} footfalls, {np.mean(slid < 0.1):.2%} under a tenth of a stride,"
            f" worst {slid.max():.3f}; feet take extra steps {stepping:.1%} of the time"
        )
        assert len(slid) > 50 and np.mean(slid < 0.1) > 0.99 and np.median(slid) < 0.02
        assert stepping < 0.15  # a foot that never came down would never slide


def test_a_rabbit_hops_with_its_hind_feet_together(posed):
    poses = table("rabbit", len(PHASES), phase=PHASES, gait=1)
    feet = posed("rabbit", soles("rabbit"), poses)
    assert feet[:, 2, :2] == pytest.approx(feet[:, 3, :2], abs=1e-5)
    assert 0.25 < (~planted(feet, "rabbit").any(axis=1)).mean() < 0.6
    model = animal_model("rabbit")
    heights = posed("rabbit", loft(model, model.parts[0], 0), poses)[..., 1].mean(axis=(1, 2))
    assert np.ptp(heights) > 0.1


def test_a_fox_trots_on_diagonal_pairs_and_stretches_in_a_chase(posed):
    feet = posed("fox", soles("fox"), table("fox", len(PHASES), phase=PHASES + 0.01, gait=1))
    fore_left, fore_right, hind_left, hind_right = planted(feet, "fox").T
    assert (fore_left == hind_right).all() and (fore_right == hind_left).all()
    assert fore_left.any() and not (fore_left & fore_right).any()
    body = triangles(animal_model("fox")).ravel()
    trotting, chasing = np.ptp(posed("fox", body, table("fox", 2, gait=1, chase=[0, 1])), axis=1)
    assert chasing[0] > 1.05 * trotting[0] and chasing[1] < 0.9 * trotting[1]


@pytest.mark.parametrize("name", ANIMALS)
def test_speed_shows_in_the_legs_and_sensing_in_the_ears(posed, name):
    vertices = triangles(animal_model(name)).ravel()
    plain, leggy, eared = posed(name, vertices, table(name, 3, legs=[1, 2, 1], ears=[1, 1, 2]))[
        ..., 1
    ]
    assert leggy.max() > plain.max() + 0.05 and eared.max() > plain.max() + 0.05
    assert set(vertices["bone"][eared != plain]) == {BONES.index("ear")}


JOINS = {
    "rabbit": {"head": "body", "ear": "head", "tail": "body", "haunch": "body", "foreleg": "body",
               "hind foot": "haunch"},
    "fox": {"head": "body", "ear": "head", "brush": "body", "foreleg": "body", "hindleg": "body"},
}  # fmt: skip


@pytest.mark.parametrize(
    ("name", "limb", "trunk"), [(name, *join) for name in JOINS for join in JOINS[name].items()]
)
def test_limbs_stay_joined_in_every_pose(posed, name, limb, trunk):
    model, poses = animal_model(name), every_pose(name, 120)
    parts = {part.name: loft(model, part, 0) for part in model.parts}
    # Some vertex of one must lie inside the other, on each side of the body.
    for side in (-1, 1):
        depths = []
        for inner, outer in ((limb, trunk), (trunk, limb)):
            vertices = np.unique(parts[inner].ravel())
            points = posed(name, vertices[vertices["position"][:, 2] * side >= 0], poses)
            faces = posed(name, parts[outer], poses)
            with np.errstate(invalid="ignore"):
                depths += [winding(point, faces) for point in points.swapaxes(0, 1)]
        assert np.nanmax(depths, axis=0).min() > 0.5


@pytest.mark.parametrize("name", ANIMALS)
def test_no_pose_passes_the_reach_that_is_kept_from_the_fence(posed, name):
    model = animal_model(name)
    points = posed(name, np.unique(triangles(model).ravel()), every_pose(name, 2000))
    assert np.hypot(points[..., 0], points[..., 2]).max() <= model.reach <= 1
    assert points[..., 1].min() >= 0
