"""Where the camera goes: Overview, wherever the user takes it, or Close look."""

import math
from dataclasses import replace

import numpy as np

from evo3d.render.camera import Camera, Lens
from evo3d.render.escort import Escort
from evo3d.render.landscape import Landscape
from evo3d.render.poses import Poses
from evo3d.render.terrain import Terrain
from evo3d.render.view import Rect, View
from evo3d.render.viewpoints import LEAST_ZOOM, Viewpoint, numbers_in, within

_OVERVIEW_YAW = math.radians(90)
_WIDE_PITCH, _TALL_PITCH = math.radians(30), math.radians(55)
_MAP_TILT = math.radians(9)  # a lattice is read like a map, from a little higher
_WIDE_SHAPE, _TALL_SHAPE = 2.1, 1.0  # the free rectangle's width over its height
_PITCHES = math.radians(4), math.radians(88)
_CLOSE_ZOOMS = 1 / 12, 2.0
_HIGHEST_TARGET = 0.2  # field units
_NEAREST, _FARTHEST = 0.15, 2.0  # in field units, and in Overview distances
_RADIANS_PER_POINT, _ZOOM_PER_NOTCH, _MOST_NOTCHES = 0.006, 0.87, 50
_GLIDE_SECONDS = 1.0
_SIGHT_LINE = np.linspace(0.3, 1.15, 8)  # shares of the way from the target to the eye
_HEADROOM = math.radians(7)  # kept between that line and the hills


class Rig:
    def __init__(self) -> None:
        self.lens = Lens.of((1, 1), Rect(0, 0, 1, 1))
        self._landscape = Landscape(1, 1)
        self.camera = self._overview = overview(self._landscape, self.lens)
        self._chosen: Camera | None = None  # where the user has put it
        self._escort: Escort | None = None
        self._followed: int | None = None
        self._asked: tuple[Viewpoint, bool] | None = None
        self._requests: int | None = None
        self._glide_from, self._glided = self.camera, 1.0

    def update(
        self, poses: Poses, view: View, landscape: Landscape, lens: Lens, seconds: float
    ) -> Camera:
        new_field = landscape is not self._landscape
        if new_field or lens != self.lens:
            self._landscape, self.lens = landscape, lens
            self._overview = overview(landscape, lens)
        if new_field:
            self.camera = self._overview
        pose = poses.of(view.selected) if view.close_look else None
        followed = None if pose is None else view.selected
        if (
            new_field
            or view.overview_requests != self._requests
            or (followed is None) != (self._followed is None)
            # An escort flies from one animal to the next by itself, unless motion is reduced.
            or (followed != self._followed and view.reduced_motion)
        ):
            self._requests, self._chosen = view.overview_requests, None
            self._escort = None if pose is None else Escort(pose, self.camera, bool(poses.tiles))
            self._glide_from, self._glided = self.camera, float(new_field)
        self._followed = followed
        if self._asked:
            asked, at_once = self._asked
            self._adopt(asked, at_once or new_field)
            self._asked = None

        goal = self._chosen or self._overview
        if self._escort and pose is not None:
            goal = self._escort.camera(pose, poses, view, lens, seconds)
            if landscape.terrain:
                x, height, y = goal.target
                goal = replace(goal, target=(x, height + float(landscape.terrain.at(x, y)), y))
        self._glided = 1 if view.reduced_motion else min(self._glided + seconds / _GLIDE_SECONDS, 1)
        share = (1 - math.cos(math.pi * self._glided)) / 2
        self.camera = goal if share == 1 else self._glide_from.toward(goal, share)
        if landscape.terrain:
            self.camera = _over_hills(self.camera, landscape.terrain)
        return self.camera

    def orbit(self, dx: float, dy: float) -> None:
        turn, tilt = dx * _RADIANS_PER_POINT, dy * _RADIANS_PER_POINT
        if self._escort:
            self._escort.turn += turn
            self._escort.pitch = within(self._escort.pitch + tilt, *_PITCHES)
        else:
            pitch = within(self.camera.pitch + tilt, *_PITCHES)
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
        factor = _ZOOM_PER_NOTCH ** within(notches, -_MOST_NOTCHES, _MOST_NOTCHES)
        if self._escort:
            self._escort.zoom = within(self._escort.zoom / factor, *_CLOSE_ZOOMS)
            return
        camera = self.camera
        distance = within(camera.distance * factor, _NEAREST, _FARTHEST * self._overview.distance)
        spot = camera.ground_under(self.lens, x, y, self._landscape.terrain)
        shift = None if spot is None else (spot - camera.target) * (1 - distance / camera.distance)
        self._choose(replace(camera, distance=distance), shift)

    def viewpoint(self, settled: bool = False) -> Viewpoint:
        camera, escort = self.camera, self._escort
        if settled and not escort:  # an escort's own numbers do not glide
            camera = self._chosen or self._overview
        x, height, y = camera.target
        numbers = {
            "overview": camera is self._overview,
            "x": x,
            "y": y,
            "height": height,
            "yaw": math.remainder(camera.yaw, math.tau),
            "pitch": camera.pitch,
            "zoom": self._overview.distance / camera.distance,
        }
        if escort:
            numbers.update(close_turn=escort.turn, close_pitch=escort.pitch, close_zoom=escort.zoom)
        return {name: float(value) for name, value in numbers.items()}

    def look_from(self, viewpoint: object, at_once: bool) -> None:
        """It waits for the next update, by when the field and the followed animal are known."""
        if numbers := numbers_in(viewpoint):
            self._asked = numbers, at_once

    def _adopt(self, asked: Viewpoint, at_once: bool) -> None:
        before, escort, known = self.camera, self._escort, self.viewpoint()
        if not asked.keys() & known.keys():
            return
        given = {**known, "overview": 0.0, **asked}
        if escort:
            escort.turn = math.remainder(given["close_turn"], math.tau)
            escort.pitch = within(given["close_pitch"], *_PITCHES)
            escort.zoom = within(given["close_zoom"], *_CLOSE_ZOOMS)
        elif given["overview"]:
            self._chosen = None
        else:
            whole = self._overview.distance
            distance = within(whole / max(given["zoom"], LEAST_ZOOM), _NEAREST, _FARTHEST * whole)
            target = given["x"], min(given["height"], _HIGHEST_TARGET), given["y"]
            self._choose(Camera(target, given["yaw"], within(given["pitch"], *_PITCHES), distance))
        self._glide_from, self._glided = before, float(at_once)

    def _choose(self, camera: Camera, shift: np.ndarray | None = None) -> None:
        """Hand the camera to the user, with its target kept over the slab."""
        x, y, z = camera.target if shift is None else (camera.target + shift).tolist()
        left, back, right, front = self._landscape.slab
        target = within(x, left, right), max(y, 0.0), within(z, back, front)
        self.camera = self._chosen = replace(camera, target=target)
        self._glided = 1


def _over_hills(camera: Camera, terrain: Terrain) -> Camera:
    """Raised, if need be, so that no hill hides its target or swallows its eye."""
    x, height, y = camera.target
    ground = float(terrain.at(x, y))
    if height < ground and camera.eye[1] < 2 * terrain.top:
        camera, height = replace(camera, target=(x, ground, y)), ground
    away = _SIGHT_LINE * camera.distance * math.cos(camera.pitch)
    hills = terrain.at(x + away * math.cos(camera.yaw), y + away * math.sin(camera.yaw))
    least = float(np.arctan2(hills - max(height, ground), away).max()) + _HEADROOM
    return camera if camera.pitch >= least else replace(camera, pitch=min(least, _PITCHES[1]))


def overview(landscape: Landscape, lens: Lens) -> Camera:
    """The whole field, seen from higher up the taller the free rectangle is."""
    shape = lens.free.width / lens.free.height
    pitch = float(np.interp(shape, (_TALL_SHAPE, _WIDE_SHAPE), (_TALL_PITCH, _WIDE_PITCH)))
    if landscape.tiled:
        pitch += _MAP_TILT
    return Camera((0, 0, 0), _OVERVIEW_YAW, pitch, 1).fitted(lens, landscape.outline())
