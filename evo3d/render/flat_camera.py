"""The 2D view's camera: Overview, pan and zoom, and Close look."""

import math
from typing import NamedTuple

import numpy as np

from evo3d.render.painter import Box
from evo3d.render.poses import Poses
from evo3d.render.tiles import field_size
from evo3d.render.tracking import Tracker
from evo3d.render.view import Rect, View
from evo3d.render.viewpoints import LEAST_ZOOM, Viewpoint, numbers_in, within

BORDER = 0.05  # field units around the field in Overview, which hold the fence
PADDING = 10.0  # points
CLOSE_RADII = 4.5  # of the followed animal, across the shorter side of the picture
NEAREST = 0.2  # field units across the shorter side, fully zoomed in
FARTHEST = 1.6  # times Overview
ZOOM_A_NOTCH = 1.18
MOST_NOTCHES = 12  # in one frame
CLOSE_ZOOMS = (0.25, 2.0)
GLIDE_SECONDS = 0.16
_ARRIVED = 0.05  # points


class Lens(NamedTuple):
    """From field units to window points, for one picture."""

    origin: complex  # where the field's corner is
    scale: float
    window: tuple[float, float]

    def to_window(self, places: np.ndarray) -> np.ndarray:
        return self.origin + places * self.scale

    def to_field(self, x: float, y: float) -> complex:
        return (complex(x, y) - self.origin) / self.scale

    def box(self, field: complex, beyond: float = 0.0) -> Box:
        """The field's edges, moved `beyond` points outward."""
        first, last = self.origin, self.origin + field * self.scale
        return first.real - beyond, first.imag - beyond, last.real + beyond, last.imag + beyond

    def sees(self, points: np.ndarray, margin: np.ndarray | float) -> np.ndarray:
        half_width, half_height = self.window[0] / 2, self.window[1] / 2
        across = np.abs(points.real - half_width) < half_width + margin
        return across & (np.abs(points.imag - half_height) < half_height + margin)


class FlatCamera:
    """It is always at its goal plus a lag that dies away."""

    def __init__(self) -> None:
        self._tracker: Tracker | None = None
        self._asked: tuple[Viewpoint, bool] | None = None
        self._field = 0j
        self._middle = 0j  # of the free part of the window
        self._side = 1.0  # the shorter side of that part
        self._fit = 1.0  # field units to a point, in Overview
        self._aim, self._zoom, self._close_zoom = 0j, 1.0, 1.0  # as the user has left them
        self._centre, self._span = 0j, 1.0  # as last drawn; a span is field units to a point
        self._lag = (0j, 0.0)
        self._subject: object = None
        self._followed: int | None = None
        self._overview_requests = 0

    def advance(
        self, poses: Poses, view: View, window: tuple[float, float], free: Rect, seconds: float
    ) -> Lens:
        field = complex(*field_size(poses.frame.scene))
        new_field = field != self._field
        if new_field or view.overview_requests != self._overview_requests:
            self._aim, self._zoom, self._close_zoom = field / 2, 1.0, 1.0
        self._field, self._overview_requests = field, view.overview_requests
        room = max(free.width - 2 * PADDING, 1.0), max(free.height - 2 * PADDING, 1.0)
        self._middle, self._side = complex(*free.centre), min(room)
        self._fit = max((field.real + 2 * BORDER) / room[0], (field.imag + 2 * BORDER) / room[1])

        followed = poses.of(view.selected) if view.close_look else None
        at_once = self._adopt(following=followed is not None)
        if followed is None:
            self._tracker, centre, span = None, self._aim, self._fit / self._zoom
        else:
            if self._tracker is None or (view.reduced_motion and view.selected != self._followed):
                self._tracker = Tracker(followed, CLOSE_RADII)
            self._tracker.advance(followed, poses.of(view.companion), seconds)
            centre = self._tracker.place
            span = self._limited(self._tracker.width / self._side / self._close_zoom)
        self._followed = view.selected
        subject = followed is None, self._zoom, self._close_zoom, view.overview_requests
        if subject != self._subject:
            self._subject = subject
            self._lag = self._centre - centre, self._span - span
        cut = new_field or at_once or view.reduced_motion
        kept = 0.0 if cut else math.exp(-seconds / GLIDE_SECONDS)
        shift, stretch = self._lag
        if (abs(shift) + abs(stretch) * self._side) / span < _ARRIVED:
            kept = 0.0
        self._lag = shift * kept, stretch * kept
        self._centre, self._span = centre + shift * kept, max(span + stretch * kept, span / 1000)
        return Lens(self._middle - self._centre / self._span, 1 / self._span, window)

    def pan(self, dx: float, dy: float) -> None:
        """Drag the ground. Close look stays on its animal."""
        if not self._tracker:
            self._aim_at(self._aim - complex(dx, dy) * self._span)

    def zoom(self, notches: float, x: float, y: float) -> None:
        closer = ZOOM_A_NOTCH ** float(np.clip(notches, -MOST_NOTCHES, MOST_NOTCHES))
        if self._tracker:
            self._close_zoom = float(np.clip(self._close_zoom * closer, *CLOSE_ZOOMS))
            return
        before = self._fit / self._zoom
        after = self._limited(before / closer)
        self._zoom = self._fit / after
        self._aim_at(self._aim + (complex(x, y) - self._middle) * (before - after))

    def viewpoint(self, settled: bool = False) -> Viewpoint:
        whole = self._tracker is None and (self._aim, self._zoom) == (self._field / 2, 1)
        numbers = {"overview": whole and not any(self._lag), "zoom": self._fit / self._span}
        numbers.update(x=self._centre.real, y=self._centre.imag)
        if self._tracker:
            numbers["close_zoom"] = self._close_zoom
        elif settled:
            numbers.update(overview=whole, zoom=self._zoom, x=self._aim.real, y=self._aim.imag)
        return {name: float(value) for name, value in numbers.items()}

    def look_from(self, viewpoint: object, at_once: bool) -> None:
        """It waits for the next picture, by when the field and the followed animal are known."""
        self._asked = numbers_in(viewpoint), at_once

    def _adopt(self, following: bool) -> bool:
        """Take the viewpoint that was asked for, if any. True if it is wanted with no glide."""
        (asked, at_once), self._asked = self._asked or ({}, False), None
        if not asked:
            return False
        if following:
            self._close_zoom = within(asked.get("close_zoom", self._close_zoom), *CLOSE_ZOOMS)
        elif asked.get("overview"):
            self._aim, self._zoom = self._field / 2, 1.0
        else:
            self._aim_at(complex(asked.get("x", self._aim.real), asked.get("y", self._aim.imag)))
            zoom = max(asked.get("zoom", self._zoom), LEAST_ZOOM)
            self._zoom = self._fit / self._limited(self._fit / zoom)
        self._subject = None
        return at_once

    def _limited(self, span: float) -> float:
        return float(min(max(span, NEAREST / self._side), self._fit * FARTHEST))

    def _aim_at(self, place: complex) -> None:
        """Never outside the field, so that it cannot be lost from sight."""
        field = self._field
        self._aim = complex(np.clip(place.real, 0, field.real), np.clip(place.imag, 0, field.imag))
