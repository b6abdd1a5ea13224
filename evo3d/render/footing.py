"""Keeps planted feet where they landed while the body turns or steps aside above them.

The gait in animal.vert holds a foot still on a straight path. This supplies the rest.
"""

from functools import cache

import numpy as np

from evo3d.core.world import World
from evo3d.render.matching import match
from evo3d.render.models import animal_model

_MOST_GIVE = 0.16  # radii that a leg gives before its foot is dragged along
_MOST_ANIMALS = 2000  # in a larger crowd few feet can be seen, and they are left to the gait
_FEET = 4  # fore left, fore right, hind left, hind right
_FOOT = np.dtype([("since", "f4"), ("spot", "c16"), ("give", "c8")])


@cache
def _legs(world: World) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each kind and foot: its place at rest as forward + i side, its landing, its stance."""
    models = [animal_model(kind.model) for kind in world.kinds]
    joints = [{part.bone: part.joint for part in model.parts} for model in models]
    places = [
        [
            complex(of[leg][0], side * of[leg][2])
            for leg in ("foreleg", "hindleg")
            for side in (-1, 1)
        ]
        for of in joints
    ]
    landings = [(*model.gait.fore.lands, *model.gait.hind.lands) for model in models]
    return np.array(places), np.array(landings), np.array([[m.gait.stance] for m in models])


class Footing:
    def __init__(self) -> None:
        self._ids = np.zeros(0, np.int64)
        self._feet = np.zeros((0, _FEET), _FOOT)

    def give(self, poses: np.ndarray, world: World) -> np.ndarray | float:
        """(n, 4, 2): how far each foot is held from where the gait would put it, in radii."""
        if len(poses) > _MOST_ANIMALS:
            return 0.0
        at_rest, landing, stance = (table[poses["kind"]] for table in _legs(world))
        since = (poses["phase"][:, None] - landing) % 1
        sweep = (poses["gait"] * poses["stride"])[:, None] * (stance / 2 - since)
        body = (poses["radius"] * np.exp(1j * poses["heading"]))[:, None]
        spot = (poses["x"] + 1j * poses["y"])[:, None] + body * (at_rest + sweep)

        feet = np.zeros(since.shape, _FOOT)
        feet["since"] = np.inf
        found, rows = match(self._ids, poses["id"])
        feet[found] = self._feet[rows]
        give = np.where(since < stance, (feet["spot"] - spot) / body, feet["give"])
        give *= since.astype(np.float32) >= feet["since"]  # a new footfall starts afresh
        give /= np.maximum(np.abs(give) / _MOST_GIVE, 1)
        feet["since"], feet["spot"], feet["give"] = since, spot + body * give, give
        self._ids, self._feet = poses["id"], feet

        # A lifted foot finds its way back before it lands again.
        give *= np.minimum((1 - since) / (1 - stance), 1) * poses["gait"][:, None]
        return np.stack([give.real, give.imag], axis=-1)
