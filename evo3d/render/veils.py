"""Animals that would block the view turn to glass, and then vanish."""

import math

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.render.camera import Camera
from evo3d.render.poses import BUSH_SIZE, Poses
from evo3d.render.view import View

_FAINTEST = 0.16  # the opacity of one that stands right in front of the followed animal
_BUSH_WIDTH = 2.2  # an animal as wide as a bush would have this many times its radius
_FADE = 0.88  # the share of the camera's clearance at which an animal is gone
# In the two animals' mean radius: from where the veil is whole to where it has lifted.
_BESIDE, _BEHIND, _OVER, _INSIDE = (0.75, 0.95), (-0.15, 0.05), (0.9, 1.2), (0.4, 0.55)
_AROUND_A_PAIR = 1.5, 1.8  # likewise; any nearer and it is hard to tell which two are meant


def opacities(
    animals: np.ndarray, camera: Camera, subjects: list[np.void], ground: np.ndarray | float = 0.0
) -> np.ndarray:
    """From 0 to 1 for each pose. The `subjects` stay solid, and are kept in sight."""
    eye_x, eye_height, eye_y = camera.eye.tolist()
    places, eye = animals["x"] + 1j * animals["y"], complex(eye_x, eye_y)
    distance = np.hypot(np.abs(places - eye), eye_height - ground)
    opacity = _ramp(distance / camera.clearance, _FADE, 1)
    clear = np.ones(len(animals))
    for subject in subjects:
        clear = np.minimum(clear, _clear_of(subject, places, animals["radius"], camera))
        if len(subjects) > 1:
            gaps = np.abs(places - complex(subject["x"], subject["y"]))
            apart = _ramp(2 * gaps / (animals["radius"] + subject["radius"]), *_AROUND_A_PAIR)
            clear = np.minimum(clear, apart)
    # The dead are spared, or prey would vanish at the moment of the catch.
    opacity *= 1 - (1 - _FAINTEST) * (1 - clear) * (animals["id"] != NOBODY)
    for subject in subjects:
        opacity[animals["id"] == subject["id"]] = 1
    return opacity


def ducked(bushes: np.ndarray, camera: Camera, subjects: list[np.void]) -> np.ndarray:
    """Bushes, as PLANT rows, with those that would hide the `subjects` made small."""
    if not subjects or not len(bushes):
        return bushes
    bushes, places = bushes.copy(), bushes["x"] + 1j * bushes["y"]
    for subject in subjects:
        clear = _clear_of(subject, places, _BUSH_WIDTH * BUSH_SIZE, camera)
        bushes["left"] *= _FAINTEST + (1 - _FAINTEST) * clear
    return bushes


def subjects_of(poses: Poses, view: View) -> list[np.void]:
    followed = [poses.of(view.selected), poses.of(view.companion)] if view.close_look else []
    return [pose for pose in followed if pose is not None]


def _clear_of(
    subject: np.void, places: np.ndarray, radius: np.ndarray | float, camera: Camera
) -> np.ndarray:
    """0 for a thing that hides the subject, and 1 for one that does not."""
    place, eye = complex(subject["x"], subject["y"]), complex(*camera.eye[::2])
    toward_eye = np.exp(-1j * np.angle(eye - place))
    off = (places - place) * toward_eye * 2 / (radius + subject["radius"])
    clear = np.maximum(_ramp(np.abs(off.imag), *_BESIDE), _ramp(-off.real, *_BEHIND))
    clear = np.maximum(clear, _ramp(off.real * math.tan(camera.pitch), *_OVER))
    return np.minimum(clear, _ramp(np.abs(off), *_INSIDE))


def _ramp(values: np.ndarray, low: float, high: float) -> np.ndarray:
    return np.minimum(np.maximum((values - low) / (high - low), 0), 1)
