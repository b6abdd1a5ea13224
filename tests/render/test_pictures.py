"""Reference pictures, with the clock frozen. EVO3D_REFRESH_PICTURES=1 rewrites them."""

import math
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from evo3d.core.scene import CIRCLE, PLANT
from evo3d.render.following import follow
from evo3d.render.view import View
from tests.render.staging import FOX, RABBIT, Screen, frame_of, mapped, poses_of, wild, wrapping

PICTURES = Path(__file__).parent.parent / "pictures"
SIZE = (480, 320)
# Drivers differ along edges. After a blur, this share of pixels may be off by this much in 255.
SHARE, LEVELS = 0.002, 20


def meadow():
    """Made up rather than run, so that a change of rules does not change the pictures."""
    n = np.arange(24)
    x, y = 0.1 + 0.8 * (n * 0.7549 % 1), 0.1 + 0.8 * (n * 0.5698 % 1)
    return frame_of(
        24, 2000, x=x, y=y, heading=n * 2.4, odometer=n * 0.013, kind=n % 8 == 0, born=n * 85,
        family=n % 5, target_x=x + 0.08, target_y=y, last_meal=np.where(n % 7 == 3, 1998, 0),
        plants=[(k, y[k], 1 - x[k], 1 - k / 30) for k in n],
    )  # fmt: skip


def hills():
    """Nine forms in a line, and one of everything else."""
    forms, n = np.linspace(0, 1, 9), np.arange(5)
    scene = {
        "bushes": np.array([(k, 0.3 + 0.27 * k, 0.3 + 0.25 * (k % 2), 0.06) for k in n], CIRCLE),
        "carcasses": np.array([(0, 1.0, 1.25, 1), (1, 1.25, 1.35, 0.4)], PLANT),
        "places": {"Food": np.tile([(0.3, 0.3), (0.84, 0.3)], (9, 1, 1))},
    }
    return wild(
        9, 5, form=forms, x=0.15 + 1.3 * forms, y=0.85, heading=0.6, radius=0.09, sight=0.4,
        target_x=1.0, target_y=1.25, scene=scene, plants=[(k, 0.36 + 0.27 * k, 0.45, 1) for k in n],
    )  # fmt: skip


def portrait(kind, **columns):
    return frame_of(step=5, kind=kind, heading=math.pi / 4, plants=[(0, 0.44, 0.47, 1)], **columns)


CLOSE = {"selected": 0, "close_look": True}
CAUGHT = {**CLOSE, "keep_pose": True}
SHOTS = {
    "overview_low": (meadow, {"selected": 5}, "low"),
    "overview_high": (meadow, {}, "high"),
    "overview_dusk_family": (meadow, {"dark": True, "colour_mode": "family"}, "high"),
    "rabbit": (lambda: portrait(RABBIT), CLOSE, "high"),
    "rabbit_hopping_low": (lambda: portrait(RABBIT, odometer=0.026), CAUGHT, "low"),
    "rabbit_feeding": (lambda: portrait(RABBIT, doing="feed", last_meal=3), CLOSE, "high"),
    "fox": (lambda: portrait(FOX, odometer=0.012), CAUGHT, "high"),
    "hills_low": (hills, {"selected": 4, "pointer": (1.35, 1.15)}, "low"),
    "between": (lambda: wild(form=0.5, x=0.75, y=1, heading=0.6, odometer=0.02), CAUGHT, "high"),
    "lattice_low": (mapped, {"selected": 24 * 10 + 8}, "low"),
    "wrapping_low": (lambda: wrapping(meadow()), {}, "low"),
    "fox_pouncing": (lambda: portrait(FOX, last_meal=3), CAUGHT, "high"),
}


def alike(one, other):
    one, other = (np.asarray(image.filter(ImageFilter.BoxBlur(1)), int) for image in (one, other))
    return (np.abs(one - other).max(axis=-1) > LEVELS).mean() < SHARE


def shoot(gl, frame, view, quality):
    view = View(**view)
    follow(view, frame)
    with Screen(gl, SIZE, quality=quality) as screen:
        return Image.fromarray(screen.draw(poses_of(frame, view), view).astype(np.uint8))


@pytest.mark.parametrize("name", SHOTS)
def test_it_looks_as_it_did(gl, tmp_path, name):
    scene, view, quality = SHOTS[name]
    picture, reference = shoot(gl, scene(), view, quality), PICTURES / f"{name}.png"
    if os.environ.get("EVO3D_REFRESH_PICTURES"):
        picture.save(reference, optimize=True)
    picture.save(tmp_path / reference.name)
    with Image.open(reference) as expected:
        assert alike(picture, expected), f"compare {tmp_path / reference.name} with {reference}"


def test_the_tolerance_notices_longer_ears(gl):
    with Image.open(PICTURES / "rabbit.png") as expected:
        assert not alike(shoot(gl, portrait(RABBIT, ears=1.3), CLOSE, "high"), expected)
