"""Where the camera goes: Overview, wherever the user takes it, or Close look."""

import math
from dataclasses import replace

import numpy as np

from evo3d.render.camera import Camera, Lens
from evo3d.render.escort import Escort
from evo3d.render.landscape import Landscape
from evo3d.render.poses import Poses
from evo3d.render.view import Rect, View

_OVERVIEW_YAW = math.radians(90)
_WIDE_PITCH, _TALL_PITCH = math.radians(30), math.radians(55)
_WIDE_SHAPE, _TALL_SHAPE = 2.1, 1.0  # the free rectangle's width over its height
_PITCHES = math.radians(4), math.radians(88)
_CLOSE_ZOOMS = 0.5, 12.0
_NEAREST, _FARTHEST = 0.15, 2.0  # in field units, and in Overview distances
_RADIANS_PER_POINT, _ZOOM_PER_NOTCH, _MOST_NOTCHES = 0.006, 0.87, 50
_GLIDE_SECONDS = 1.0


class Rig:
    def __init__(self) -> None:
        self.lens = Lens.of((1, 1), Rect(0, 0, 1, 1))
        self._landscape = Landscape(1, 1)
        self.camera = self._overview = overview(self._landscape, self.lens)
        self._chosen: Camera | None = None  # where the user has put it
        self._escort: Escort | None = None
        self._requests: int | None = None
        self._glide_from, self._glided = self.camera, 1.0

    def update(
        self, poses: Poses, view: View, landscape: Landscape, lens: Lens, seconds: float
    ) -> Camera:
        new_field = landscape is not self._landscape
        if new_field or lens != self.lens:
            self._landscape, self.lens = landscape, lens
            self._overview = overview(landscape, lens)
        pose = poses.of(view.selected) if view.close_look else None
        followed = None if pose is None else view.selected
        if (
            new_field
            or view.overview_requests != self._requests
            or followed != (self._escort.animal_id if self._escort else None)
        ):
            self._requests, self._chosen = view.overview_requests, None
            self._escort = None if pose is None else Escort(pose, self.camera)
            self._glide_from, self._glided = self.camera, float(new_field)

        goal = self._chosen or self._overview
        if self._escort and pose is not None:
            goal = self._escort.camera(pose, poses, lens, seconds, view.reduced_motion)
        self._glided = 1 if view.reduced_motion else min(self._glided + seconds / _GLIDE_SECONDS, 1)
        share = (1 - math.cos(math.pi * self._glided)) / 2
        self.camera = goal if share == 1 else self._glide_from.toward(goal, share)
        return self.camera

    def orbit(self, dx: float, dy: float) -> None:
        turn, tilt = dx * _RADIANS_PER_POINT, dy * _RADIANS_PER_POINT
        if self._escort:
            self._escort.turn += turn
            self._escort.pitch = _within(self._escort.pitch + tilt, *_PITCHES)
        else:
            pitch = _within(self.camera.pitch + tilt, *_PITCHES)
            self._choose(replace(self.camera, yaw=self.camera.yaw + turn, pitch=pitch))

    def pan(self, dx: float, dy: float) -> None:
        """Drag the ground. Close look stays on its animal."""
        if self._escort:
            return
        camera = self.camera
        right = camera.axes[0]
        away = np.cross((0, 1, 0), right) / max(math.sin(camera.pitch), 0.3)
        shift = (away * dy - right * dx) * camera.distance / self.lens.focal
        self._choose(camera, shift)

    def zoom(self, notches: float, x: float, y: float) -> None:
        factor = _ZOOM_PER_NOTCH ** _within(notches, -_MOST_NOTCHES, _MOST_NOTCHES)
        if self._escort:
            self._escort.zoom = _within(self._escort.zoom * factor, *_CLOSE_ZOOMS)
            return
        camera = self.camera
        distance = _within(camera.distance * factor, _NEAREST, _FARTHEST * self._overview.distance)
        spot = camera.ground_under(self.lens, x, y)
        shift = None if spot is None else (spot - camera.target) * (1 - distance / camera.distance)
        self._choose(replace(camera, distance=distance), shift)

    def _choose(self, camera: Camera, shift: np.ndarray | None = None) -> None:
        """Hand the camera to the user, with its target kept over the slab."""
        x, y, z = camera.target if shift is None else (camera.target + shift).tolist()
        left, back, right, front = self._landscape.slab
        target = _within(x, left, right), max(y, 0.0), _within(z, back, front)
        self.camera = self._chosen = replace(camera, target=target)
        self._glided = 1


def overview(landscape: Landscape, lens: Lens) -> Camera:
    """The whole field, seen from higher up the taller the free rectangle is."""
    shape = lens.free.width / lens.free.height
    pitch = float(np.interp(shape, (_TALL_SHAPE, _WIDE_SHAPE), (_TALL_PITCH, _WIDE_PITCH)))
    return Camera((0, 0, 0), _OVERVIEW_YAW, pitch, 1).fitted(lens, landscape.outline())


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
