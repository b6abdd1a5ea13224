"""Close look: a camera that keeps beside one animal, and swings round slowly as it turns."""

import cmath
import math

import numpy as np

from evo3d.render.camera import Camera, Lens
from evo3d.render.crowding import neighbours
from evo3d.render.models import animal_model
from evo3d.render.poses import Poses

_PITCH, _CROWD_PITCH, _STEEPEST = math.radians(14), math.radians(18), math.radians(88)
_THREE_QUARTERS = math.radians(52)
_SPAN = 2.3  # radii of the animal that fit across the free rectangle's shorter side
_STEADY_SECONDS, _SWING_SECONDS, _RISE_SECONDS = 0.15, 1.4, 0.7
_IN_THE_WAY = 1.3  # radii, both to the middle of the patch in front of the animal and across it


class Escort:
    def __init__(self, pose: np.void, camera: Camera) -> None:
        self.animal_id = int(pose["id"])
        self._place = complex(pose["x"], pose["y"])
        self._heading = self._bearing = float(pose["heading"])
        self._blocked = self._raised = 0.0
        # The user may change these three.
        nearer_side = math.remainder(camera.yaw - self._heading, math.tau)
        self.turn = math.copysign(_THREE_QUARTERS, nearer_side)
        self.pitch, self.zoom = _PITCH, 1.0

    def camera(self, pose: np.void, poses: Poses, lens: Lens, seconds: float, calm: bool) -> Camera:
        """A `calm` camera keeps its direction, and only travels with the animal."""
        radius, place = float(pose["radius"]), complex(pose["x"], pose["y"])
        # Lagging hides the corners in its path; the leash keeps it in the picture at any pace.
        lag = (self._place - place) * math.exp(-seconds / _STEADY_SECONDS)
        self._place = place + lag / max(1, abs(lag) / (radius / 2))
        if not calm:
            self._swing(float(pose["heading"]), seconds)
            self._rise(poses, place, radius, seconds)
        model = animal_model(poses.frame.world.kinds[pose["kind"]].model)
        span = _SPAN * radius * self.zoom * (1 + self._raised / 4)
        return Camera(
            target=(self._place.real, model.neck[1] * radius, self._place.imag),
            yaw=self._bearing + self.turn,
            pitch=min(self.pitch + _CROWD_PITCH * self._raised, _STEEPEST),
            distance=span * lens.focal / min(lens.free.width, lens.free.height),
        )

    def _swing(self, heading: float, seconds: float) -> None:
        """Smoothed twice, as is the rise, so that it also starts gently."""
        share = 1 - math.exp(-seconds / _SWING_SECONDS)
        self._heading += math.remainder(heading - self._heading, math.tau) * share
        self._bearing += (self._heading - self._bearing) * share

    def _rise(self, poses: Poses, place: complex, radius: float, seconds: float) -> None:
        """Look over the heads of any that stand in the way."""
        patch = np.array([place + cmath.rect(_IN_THE_WAY * radius, self._bearing + self.turn)])
        crowd = float(neighbours(poses.animals, patch.real, patch.imag, _IN_THE_WAY * radius)[0])
        share = 1 - math.exp(-seconds / _RISE_SECONDS)
        self._blocked += (min(crowd, 1) - self._blocked) * share
        self._raised += (self._blocked - self._raised) * share
