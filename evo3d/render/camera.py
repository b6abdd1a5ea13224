"""A camera as plain numbers. Field (x, y) is (x, 0, y) in space, with y up."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from pyglm import glm

from evo3d.render.terrain import Terrain
from evo3d.render.view import Rect

_FOCAL = 1.6  # in sides of a square as large as the free rectangle: a view about 35° wide
_MARGIN = 0.97  # the share of the free rectangle that a fit fills
_NEAR, _CLEAR_SHARE = 0.05, 0.78  # of the distance to the target
_MOST_CLEARANCE = 0.33  # in field units


@dataclass(frozen=True)
class Lens:
    """The window, and the part of it whose middle the camera looks through. Neither is empty."""

    window: tuple[float, float]
    free: Rect

    @classmethod
    def of(cls, window: tuple[float, float], free: Rect) -> "Lens":
        width, height = max(window[0], 1), max(window[1], 1)
        usable = free.width >= 1 and free.height >= 1
        return cls((width, height), free if usable else Rect(0, 0, width, height))

    @property
    def focal(self) -> float:
        """Points on screen for a length of 1 at a distance of 1."""
        return _FOCAL * math.sqrt(self.free.width * self.free.height)


@dataclass(frozen=True)
class Camera:
    target: tuple[float, float, float]
    yaw: float  # the direction from the target to the eye, in radians from +x toward +z
    pitch: float  # radians above the ground
    distance: float

    @cached_property
    def axes(self) -> np.ndarray:
        """Rows: right, up, and back toward the eye."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        level, rise = math.cos(self.pitch), math.sin(self.pitch)
        return np.array(
            [(sin, 0, -cos), (-cos * rise, level, -sin * rise), (cos * level, rise, sin * level)]
        )

    @cached_property
    def eye(self) -> np.ndarray:
        return self.target + self.axes[2] * self.distance

    @property
    def clearance(self) -> float:
        """Animals and plants nearer to the eye than this would only be in the way."""
        return min(_CLEAR_SHARE * self.distance, _MOST_CLEARANCE)

    def matrix(self, lens: Lens, extent: float) -> glm.mat4x4:
        """From space to clip coordinates, for things within `extent` of the target."""
        near = self.distance * _NEAR
        (x, y), (width, height), unit = lens.free.centre, lens.window, near / lens.focal
        edges = (-x * unit, (width - x) * unit, (y - height) * unit, y * unit)
        view = glm.lookAt(glm.vec3(*self.eye), glm.vec3(*self.target), glm.vec3(0, 1, 0))
        return glm.mat4x4(glm.frustum(*edges, near, self.distance + extent) * view)

    def project(
        self, lens: Lens, x: np.ndarray, y: np.ndarray | float, z: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Places in the window, and points for a unit of length there: 0 behind the camera."""
        rows = zip(self.axes.tolist(), (self.axes @ self.eye).tolist(), strict=True)
        right, up, back = (x * a + z * c + (y * b - origin) for (a, b, c), origin in rows)
        near = self.distance * _NEAR
        scale = lens.focal / np.maximum(-back, near) * (-back > near)
        return lens.free.centre[0] + right * scale, lens.free.centre[1] - up * scale, scale

    def ground_under(
        self, lens: Lens, x: float, y: float, terrain: Terrain | None = None
    ) -> np.ndarray | None:
        """The point of the ground at a place in the window; None for the sky."""
        middle_x, middle_y = lens.free.centre
        ray = np.array([x - middle_x, middle_y - y, -lens.focal]) @ self.axes
        if ray[1] >= 0:
            return None
        level = self.eye - ray * self.eye[1] / ray[1]
        return terrain.meet(self.eye, level) if terrain else level

    def fitted(self, lens: Lens, points: np.ndarray) -> "Camera":
        """Looking the same way, as near as it can be with every point (n, 3) in the free part."""
        seen = points @ self.axes.T
        slopes = _MARGIN * np.array([lens.free.width, lens.free.height]) / (2 * lens.focal)
        # Each edge of the view is a plane, pushed in until it touches a point.
        high = (seen[:, :2] + slopes * seen[:, 2:]).max(axis=0)
        low = (seen[:, :2] - slopes * seen[:, 2:]).min(axis=0)
        eye = np.array([*(high + low) / 2, ((high - low) / (2 * slopes)).max()]) @ self.axes
        distance = float(eye[1] / self.axes[2, 1])
        x, _, z = eye - self.axes[2] * distance
        return replace(self, target=(float(x), 0.0, float(z)), distance=distance)

    def toward(self, other: "Camera", share: float) -> "Camera":
        """Part of the way to another camera."""
        distance = self.distance * (other.distance / self.distance) ** share
        # Moving the target in step with the distance keeps a subject in sight all through a dive.
        dive = other.distance - self.distance
        moved = (distance - self.distance) / dive if abs(dive) > distance / 100 else share
        x, y, z = (a + (b - a) * moved for a, b in zip(self.target, other.target, strict=True))
        yaw = self.yaw + math.remainder(other.yaw - self.yaw, math.tau) * share
        return Camera((x, y, z), yaw, self.pitch + (other.pitch - self.pitch) * share, distance)
