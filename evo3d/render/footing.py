"""Keeps planted feet where they landed while the body turns, stops or steps aside above them.

The gait in animal.vert holds a foot still on a straight path at full stride. This supplies the
rest. A leg that can give no more takes a quick step, rather than drag its foot.
"""

import math

import numpy as np

from evo3d.core.world import World
from evo3d.render.bodies import BOUND_GAIT, BOUND_STRIDE, blended_landings, landings, measure
from evo3d.render.matching import match
from evo3d.render.models import Animal

MOST_GIVE, MOST_TWIST = 0.16, 0.7  # radii and radians that a leg allows before it steps
STEP_HEIGHT = 0.07  # radii
LEAP = 0.7  # the share of a pounce spent in the air, as in animal.vert
MOST_ANIMALS = 2000  # in a larger crowd few feet can be seen, and they are left to the gait
_STANDING_SHARE = 0.25  # of those limits, for an animal that stands: it tidies its feet
_STEP_SECONDS, _RETURN_SECONDS = 0.16, 0.05
_FEET = 4  # fore left, fore right, hind left, hind right
_FOOT = np.dtype(
    [
        ("spot", "c16"),  # in the field
        ("give", "c8"),  # from where the gait would put it: forward + i side, in radii
        *((name, "f4") for name in ("facing", "twist", "since", "stepping")),
        ("down", "?"),
    ],
    align=True,
)


def _places(model: Animal) -> list[complex]:
    joints = {part.bone: part.joint for part in model.parts}
    legs = joints["foreleg"], joints["hindleg"]
    return [complex(x, side * z) for x, _, z in legs for side in (-1, 1)]


def _legs(world: World, poses: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pose and foot: its place at rest as forward + i side, its landing, its stance."""
    places = measure(world, poses, _places, complex)
    stances = measure(world, poses, lambda model: [model.gait.stance], np.float32)
    if not world.morph:
        return places, measure(world, poses, landings, np.float32), stances
    (first, second), bound = blended_landings(world.morph.models), poses["bound"][:, None]
    pacing = poses["form"][:, None] * (1 - BOUND_GAIT * bound)
    return places, first + (second - first) * pacing, stances / (1 + BOUND_STRIDE * bound)


class Footing:
    def __init__(self) -> None:
        self._ids = np.zeros(0, np.int64)
        self._feet = np.zeros((0, _FEET), _FOOT)

    def hold(self, poses: np.ndarray, world: World, seconds: float) -> None:
        """Fill in the "feet" of poses, `seconds` after the last."""
        if len(poses) > MOST_ANIMALS:
            return
        feet = self._feet_of(poses["id"])
        at_rest, landing, stance = _legs(world, poses)
        gait, heading, pounce = (poses[name][:, None] for name in ("gait", "heading", "pounce"))
        since = (poses["phase"][:, None] - landing) % 1
        sweep = gait * poses["stride"][:, None] * (stance / 2 - since)
        body = poses["radius"][:, None] * np.exp(1j * heading)
        spot = (poses["x"] + 1j * poses["y"].astype(float))[:, None] + body * (at_rest + sweep)

        stepping = np.maximum(feet["stepping"] - seconds / _STEP_SECONDS, 0)
        down = ((since < stance) | (gait == 0)) & ((pounce == 0) | (pounce > LEAP))
        down &= stepping == 0
        held = down & feet["down"] & ((since >= feet["since"]) | (gait == 0))
        give = (feet["spot"] - spot) / body
        twist = (feet["facing"] - heading + math.pi) % math.tau - math.pi
        strain = np.maximum(np.abs(give) / MOST_GIVE, np.abs(twist) / MOST_TWIST)
        lets_go = held & (strain > np.where(gait > 0, 1, _STANDING_SHARE))
        stepping[lets_go] = max(1 - seconds / _STEP_SECONDS, 0)
        held &= ~lets_go

        # A lifted foot finds its way back before it lands again.
        kept = math.exp(-seconds / _RETURN_SECONDS)
        feet["give"] = give = np.where(held, give, feet["give"] * kept)
        feet["twist"] = twist = np.where(held, twist, feet["twist"] * kept)
        feet["spot"], feet["facing"] = spot + body * give, heading + twist
        feet["since"], feet["stepping"], feet["down"] = since, stepping, down & ~lets_go
        lift = STEP_HEIGHT * np.sin(math.pi * stepping)
        poses["feet"] = np.stack([give.real, lift, give.imag, twist], axis=-1)

    def _feet_of(self, ids: np.ndarray) -> np.ndarray:
        if not np.array_equal(ids, self._ids):
            feet = np.zeros((len(ids), _FEET), _FOOT)
            found, rows = match(self._ids, ids)
            feet[found] = self._feet[rows]
            self._ids, self._feet = ids.copy(), feet
        return self._feet
