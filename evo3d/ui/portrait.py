"""An animal's live portrait, and how it is named and described beside it."""

import numpy as np
from imgui_bundle import imgui

from evo3d.core.world import Kind
from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.frame import Frame
from evo3d.ui.badges import badge
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.theme import DEAD_COAT

_BADGE_MARGIN = 0.14  # of the side


def portrait(canvas: Canvas, bench: Bench, box: Box, kind: Kind, alive: bool) -> None:
    """Of the selected animal. Its kind's badge stands in when there is nothing to draw."""
    talk, ratio = bench.talk, imgui.get_io().display_framebuffer_scale.x
    pixels = round(box.width * canvas.scale * ratio)
    texture = talk.habitat and alive and talk.habitat.portrait(talk.poses, bench.view, pixels)
    canvas.fill(box, canvas.palette.well)
    if texture:
        canvas.draw.add_image(imgui.ImTextureRef(texture), *canvas.corners(box))
        canvas.controls["portrait"] = box
    else:
        badge(canvas, box.inset(box.width * _BADGE_MARGIN), kind, None if alive else DEAD_COAT)


def name_of(frame: Frame, life: np.void) -> str:
    return f"{frame.world.kinds[life['kind']].noun.capitalize()} #{life['id']}"


def activity_of(frame: Frame, animal: np.void) -> str:
    return sentence_case(frame.world.activities[animal["activity"]].label)
