"""Close look: a camera that keeps beside one animal, and swings round slowly as it turns."""

import cmath
import math

import numpy as np

from evo3d.render.bodies import measure
from evo3d.render.camera import Camera, Lens
from evo3d.render.poses import Poses
from evo3d.render.tracking import Eased, Tracker, place_of
from evo3d.render.view import View

_PITCH, _STEEPEST = math.radians(15), math.radians(88)
_TILE_PITCH, _TILE_NECK = math.radians(46), 0.3  # steep enough to see a square among taller ones
_FAR_PITCH = math.radians(24)  # added as it draws back, to see over the crowd
_THREE_QUARTERS = math.radians(52)
_SPAN = 2.2  # radii of the animal that fit across the free rectangle's shorter side
_SWING_SECONDS, _HUNT_SWING_SECONDS, _HEIGHT_SECONDS = 2.4, 0.2, 0.3
_SWING_START_SECONDS = 0.4  # the same with and without a companion, or its speed would jump
_LINE_RADII = 1.5
_FASTEST_SWING = 1.3  # radians a second


class Escort:
    def __init__(self, pose: np.void, camera: Camera, tiled: bool = False) -> None:
        self._tracker = Tracker(pose, _SPAN)
        heading = float(pose["heading"])
        self._side = math.copysign(_THREE_QUARTERS, math.remainder(camera.yaw - heading, math.tau))
        self._yaw, self._radius = Eased(heading + self._side), Eased(float(pose["radius"]))
        self._height: Eased | None = None
        self.pitch, self.zoom = _TILE_PITCH if tiled else _PITCH, 1.0  # the user may change these
        self.turn = self._side  # from the animal's heading to the eye

    def camera(self, pose: np.void, poses: Poses, view: View, lens: Lens, seconds: float) -> Camera:
        """With reduced motion it keeps its direction, and only travels with the animal."""
        tracker, companion = self._tracker, poses.of(view.companion)
        tracker.advance(pose, companion, seconds)
        if not view.reduced_motion:
            self._swing(pose, companion, seconds)
        neck = _TILE_NECK
        if not poses.tiles:
            neck = float(measure(poses.frame.world, pose, lambda model: model.neck[1]))
        radius, easing = float(pose["radius"]), (seconds, _HEIGHT_SECONDS, _HEIGHT_SECONDS)
        self._height = self._height or Eased(neck * radius)
        height = self._height.toward(neck * radius, *easing).real
        snug = _SPAN * self._radius.toward(radius, *easing).real
        drawn_back = 1 - 2 / (1 + max(tracker.width / snug, 1) ** 0.8)
        return Camera(
            target=(tracker.place.real, height, tracker.place.imag),
            yaw=self._yaw.value.real + self.turn - self._side,
            pitch=min(self.pitch + _FAR_PITCH * drawn_back, _STEEPEST),
            distance=tracker.width / self.zoom * lens.focal / min(lens.free[2:]),
        )

    def _swing(self, pose: np.void, companion: np.void | None, seconds: float) -> None:
        yaw = self._yaw.lead.real
        if companion is None:
            lag, turn = _SWING_SECONDS, math.remainder(pose["heading"] + self._side - yaw, math.tau)
        else:
            # Either side of the line between them will do, so it takes the nearer.
            # Its heading counts too, or the line would spin as they meet.
            ahead = cmath.rect(_LINE_RADII * float(pose["radius"]), float(pose["heading"]))
            line = cmath.phase(place_of(companion) - place_of(pose) + ahead)
            lag, turn = _HUNT_SWING_SECONDS, math.remainder(line + math.pi / 2 - yaw, math.pi)
        self._yaw.toward(yaw + turn, seconds, lag, _SWING_START_SECONDS, _FASTEST_SWING)
