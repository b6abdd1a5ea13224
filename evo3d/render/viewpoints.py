"""A camera's state as plain numbers, for bookmarks and for linking two cameras.

Both views use the same names, and each takes those that it has a use for:

    overview     1 if the camera fits the whole field, whatever the window's shape
    x, y         the place in the field that it looks at; `height` is above the ground
    zoom         how many times nearer it is than Overview
    yaw, pitch   the direction to the eye, in radians
    close_zoom, close_turn, close_pitch   the same, relative to the animal in Close look
"""

from collections.abc import Mapping

Viewpoint = dict[str, float]
_LARGEST = 1e6
LEAST_ZOOM = 1e-3


def numbers_in(viewpoint: object) -> Viewpoint:
    """The usable part of something that may have come from a user's file."""
    if not isinstance(viewpoint, Mapping):
        return {}
    return {
        name: float(value)
        for name, value in viewpoint.items()
        if isinstance(value, int | float) and abs(value) <= _LARGEST  # never true of NaN
    }


def within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
