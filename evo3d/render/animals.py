"""Draws the animals: one call for each kind at each level of detail, however many there are."""

from functools import cache
from typing import Any

import moderngl
import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.render.bodies import Body, blended_landings, bodies_of, ends
from evo3d.render.detail import SPECK, Sight, choose_levels
from evo3d.render.lofting import LEVELS, indexed, triangles
from evo3d.render.models import Leg, animal_model
from evo3d.render.morphing import paired_triangles
from evo3d.render.poses import Poses
from evo3d.render.studio import Batch, Owner, Studio, set_uniforms
from evo3d.render.veils import opacities, subjects_of
from evo3d.render.view import View

# How animal.vert reads lofting.VERTEX, morphing.PAIR and poses.POSE.
MESH_LAYOUT = ("3f 4f 4f f", "vertex", "paint", "hinge", "rigging")
PAIR_LAYOUT = ("3f 4f 4f 4f 4f 4f", *MESH_LAYOUT[1:], "paint_to", "hinge_to")
POSE_LAYOUT = (
    "u4 8x 4f 4f 4f 4f 4f 4f2 4f2 4f2 4f2/i",
    *("id", "place", "motion", "manner", "coat", "fate"),
    *("fore_left", "fore_right", "hind_left", "hind_right"),
)
_SPECK_LAYOUT = ("u4 8x 4f 32x 4f 48x", "id", "place", "coat")
_VEILED = SPECK + 2  # in place of a level; between them come those out of sight
_MOST_VEILED = 24  # any more, and the faintest are left out
_BOLD_POINTS, _BOLDEST = 9.0, 1.7  # a smaller radius is enlarged toward this, up to so many times
_RIM = 0.6
_SPECK_POINTS = 2


def shader_of(body: Body) -> str:
    return "animal" if isinstance(body, str) else "animal:MORPH"


def body_batch(studio: Studio, body: Body, level: int) -> Batch:
    return Batch(studio, shader_of(body), POSE_LAYOUT, _mesh(body, level))


@cache
def _mesh(body: Body, level: int) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
    first, second = map(animal_model, ends(body))
    if isinstance(body, str):
        return *indexed(triangles(first, level)), MESH_LAYOUT
    return *indexed(paired_triangles(first, second, level)), PAIR_LAYOUT


@cache
def rig_uniforms(body: Body) -> dict[str, Any]:
    """What animal.vert needs to know of a body."""
    return {
        f"{end}.{key}": value
        for end, name, lands in zip(
            ("first", "second"), ends(body), blended_landings(body), strict=True
        )
        for key, value in {**_numbers(name), "landings": tuple(lands.tolist())}.items()
    }


def _numbers(name: str) -> dict[str, Any]:
    model = animal_model(name)
    gait = model.gait

    def swing(leg: Leg) -> tuple[float, ...]:
        return leg.lift, leg.lag, leg.curl, leg.bend

    return {
        "centre": model.centre,
        "neck": model.neck,
        "leg_growth": model.leg_growth,
        "kick": (gait.fore.kick, gait.hind.kick),
        "toe": (gait.fore.toe, gait.hind.toe),
        "fore_swing": swing(gait.fore),
        "hind_swing": swing(gait.hind),
        **{
            n: getattr(gait, n)
            for n in ("stance", "beats", "rise", "rock", "flex", "flop", "stretch", "stoop")
        },
    }


class Animals(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._batches: dict[Body, list[Batch]] = {}  # by model, then level
        self._veiled: dict[Body, Batch] = {}
        self._specks = self.own(Batch(studio, "speck", _SPECK_LAYOUT))
        self._models: list[Body] = []
        self._bold = False

    def load(self, poses: Poses, sight: Sight, view: View) -> np.ndarray:
        """Get ready to draw. Returns the poses of those that are large enough to have a body."""
        animals = poses.animals
        if len(poses.departed):
            animals = np.concatenate([animals, poses.departed])
            animals["id"][len(poses.animals) :] = NOBODY
        kinds = bodies_of(poses.frame.world)
        self._models = list(dict.fromkeys(kinds))
        model_of = np.array([self._models.index(name) for name in kinds])[animals["kind"]]
        batches = [self._levels_of(name) for name in self._models]
        costs = [max(batch.triangles for batch in level) for level in zip(*batches, strict=True)]
        quality, pixels = self._studio.quality, sight.pixels(animals, animals["radius"])
        self._bold = poses.bold
        if poses.bold:
            points = np.maximum(pixels / sight.pixel_ratio, 1)
            animals = animals.copy()
            animals["radius"] *= np.clip(_BOLD_POINTS / points, 1, _BOLDEST)
        levels = choose_levels(pixels, quality.detail, costs, quality.triangles)
        small = pixels.max(initial=0) < _BOLD_POINTS * sight.pixel_ratio
        if poses.bold and small and (levels == SPECK).any():
            levels = np.maximum(
                levels, SPECK
            )  # bodies in front and dots behind would look like bands
        for animal_id in {view.selected, view.companion} - {None}:
            # However tight the budget, one that is being looked at keeps its face.
            levels[(animals["id"] == animal_id) & (pixels > quality.detail[1])] = 0
        veiled = _veil(animals, levels, sight, subjects_of(poses, view))
        for index, of_model in enumerate(batches):
            for level, batch in enumerate(of_model):
                batch.load(animals.compress((model_of == index) & (levels == level)))
            glass = self._veiled[self._models[index]]
            glass.load(veiled[model_of[levels == _VEILED] == index] if len(veiled) else veiled)
        self._specks.load(animals.compress(levels == SPECK))
        return animals.compress((levels < SPECK) | (levels == _VEILED))

    def draw(self, fragment: str) -> None:
        """With "facets" for the picture, "depth" for shadows, or "identity" for picking."""
        for name in self._models:
            program = self._studio.program(shader_of(name), fragment)
            set_uniforms(program, casting=fragment == "depth", **rig_uniforms(name))
            for batch in self._batches[name]:
                batch.draw(fragment)
            if fragment == "depth":
                self._veiled[name].draw(fragment)

    def draw_veiled(self) -> None:
        """Last of all, with blending on. Depth goes first, so that only their near side shows."""
        models = [name for name in self._models if self._veiled[name].count]
        ctx = self._studio.ctx
        ctx.depth_func = "<="
        for kept in (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA):
            added = moderngl.ZERO if kept == moderngl.ONE else moderngl.SRC_ALPHA
            ctx.blend_func = added, kept, moderngl.ZERO, moderngl.ONE  # type: ignore[assignment]
            for name in models:
                set_uniforms(self._studio.program(shader_of(name), "facets"), **rig_uniforms(name))
                self._veiled[name].draw("facets")
        ctx.depth_func = "<"

    def draw_specks(self, fragment: str) -> None:
        size = _SPECK_POINTS
        program = self._studio.program("speck", fragment)
        if self._bold:  # a dark rim shows a coat that is as light as the grass
            size += 1
            set_uniforms(program, size=size + 2, darkness=_RIM)
            self._specks.draw(fragment)
        set_uniforms(program, size=size, darkness=0)
        self._specks.draw(fragment)

    def _levels_of(self, name: Body) -> list[Batch]:
        if name not in self._batches:
            batches = [self.own(body_batch(self._studio, name, n)) for n in (*range(LEVELS), 0)]
            *self._batches[name], self._veiled[name] = batches
        return self._batches[name]


def _veil(
    animals: np.ndarray, levels: np.ndarray, sight: Sight, subjects: list[np.void]
) -> np.ndarray:
    """The poses of those that are in the way, which are taken out of their `levels`."""
    if not subjects and sight.camera.eye[1] - sight.highest > sight.camera.clearance:
        return animals[:0]
    rows = np.flatnonzero(levels < SPECK)
    opacity = opacities(animals[rows], sight.camera, subjects, sight.ground(animals[rows]))
    rows, opacity = rows[opacity < 1], opacity[opacity < 1]
    levels[rows] = SPECK + 1
    shown = np.sort(np.argsort(-opacity)[: min(np.count_nonzero(opacity), _MOST_VEILED)])
    levels[rows[shown]] = _VEILED
    veiled = animals[rows[shown]]
    veiled["veil"] = 1 - opacity[shown]
    return veiled
