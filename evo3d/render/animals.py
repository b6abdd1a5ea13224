"""Draws the animals: one call for each kind at each level of detail, however many there are."""

from functools import cache
from typing import Any

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.render.detail import SPECK, Sight, choose_levels
from evo3d.render.lofting import LEVELS, indexed, triangles
from evo3d.render.models import Leg, animal_model
from evo3d.render.poses import Poses
from evo3d.render.studio import Batch, Owner, Studio, set_uniforms

# How animal.vert reads lofting.VERTEX and poses.POSE.
MESH_LAYOUT = ("3f 4f 3f 2f", "position", "paint", "joint", "rigging")
POSE_LAYOUT = (
    "u4 8x 4f 4f 4f 4f 4f 4f/i",
    "id",
    "place",
    "motion",
    "manner",
    "coat",
    "fore",
    "hind",
)
_SPECK_LAYOUT = ("u4 8x 4f 32x 4f 32x", "id", "place", "coat")
_MOST_LARGE_SPECKS = 15_000  # more than this would hide the ground


@cache
def animal_mesh(model: str, level: int) -> tuple[np.ndarray, np.ndarray]:
    return indexed(triangles(animal_model(model), level))


@cache
def rig_uniforms(name: str) -> dict[str, Any]:
    """What animal.vert needs to know of a model."""
    model = animal_model(name)
    gait = model.gait

    def swing(leg: Leg) -> tuple[float, ...]:
        return leg.lift, leg.lag, leg.curl, leg.bend

    return {
        "centre": model.centre,
        "neck": model.neck,
        "leg_growth": model.leg_growth,
        "landings": (*gait.fore.lands, *gait.hind.lands),
        "fore_swing": swing(gait.fore),
        "hind_swing": swing(gait.hind),
        **{
            n: getattr(gait, n)
            for n in ("stance", "beats", "rise", "rock", "flex", "flop", "stretch")
        },
    }


class Animals(Owner):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._batches: dict[str, list[Batch]] = {}  # by model, then level
        self._specks = self.own(Batch(studio, "speck", _SPECK_LAYOUT))
        self._models: list[str] = []

    def load(self, poses: Poses, sight: Sight, selected: int | None) -> np.ndarray:
        """Get ready to draw. Returns the poses of those that are large enough to have a body."""
        animals = poses.animals
        if len(poses.departed):
            animals = np.concatenate([animals, poses.departed])
            animals["id"][len(poses.animals) :] = NOBODY
        kinds = [kind.model for kind in poses.frame.world.kinds]
        self._models = list(dict.fromkeys(kinds))
        model_of = np.array([self._models.index(name) for name in kinds])[animals["kind"]]
        batches = [self._levels_of(name) for name in self._models]
        costs = [max(batch.triangles for batch in level) for level in zip(*batches, strict=True)]
        quality, pixels = self._studio.quality, sight.pixels(animals, animals["radius"])
        levels = choose_levels(pixels, quality.detail, costs, quality.triangles)
        if selected is not None:
            # However tight the budget, the one that is being looked at keeps its face.
            levels[(animals["id"] == selected) & (pixels > quality.detail[1])] = 0
        for index, of_model in enumerate(batches):
            for level, batch in enumerate(of_model):
                batch.load(animals.compress((model_of == index) & (levels == level)))
        self._specks.load(animals.compress(levels == SPECK))
        return animals.compress(levels < SPECK)

    def draw(self, fragment: str) -> None:
        """With "facets" for the picture, "depth" for shadows, or "identity" for picking."""
        for name in self._models:
            set_uniforms(self._studio.program("animal", fragment), **rig_uniforms(name))
            for batch in self._batches[name]:
                batch.draw(fragment)

    def draw_specks(self, fragment: str) -> None:
        size = 1 if self._specks.count > _MOST_LARGE_SPECKS else 2
        set_uniforms(self._studio.program("speck", fragment), size=size)
        self._specks.draw(fragment)

    def _levels_of(self, name: str) -> list[Batch]:
        if name not in self._batches:
            meshes = ((*animal_mesh(name, level), MESH_LAYOUT) for level in range(LEVELS))
            self._batches[name] = [
                self.own(Batch(self._studio, "animal", POSE_LAYOUT, mesh)) for mesh in meshes
            ]
        return self._batches[name]
