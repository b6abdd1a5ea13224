"""The 2D view's picture of one animal: its sprite, in a texture of its own."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops

from evo3d.render.flat_animals import frames_of
from evo3d.render.flat_batch import rgba
from evo3d.render.painter import Painter
from evo3d.render.sprites_art import art, draw

_DEGREES = 35  # it faces up and to the right
_SHARPNESS = 3


class FlatPortrait:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        self._texture: int | None = None
        self._pixels, self._shown = 0, ("", 0, (0, 0, 0, 0))

    def draw(self, model: str, pose: np.void, pixels: int) -> int:
        frame, coat = int(frames_of(np.array([pose]))[0]), tuple(rgba(pose["colour"], 1, 1)[0])
        if self._texture is None or pixels != self._pixels:
            self.release()
            self._texture, self._pixels = self._painter.new_texture(pixels, pixels), pixels
        elif self._shown == (model, frame, coat):
            return self._texture
        self._shown, picture = (model, frame, coat), Image.new("RGBA", (pixels, pixels))
        for layer, tinted in zip(_layers(model, frame, pixels), art(model).layers, strict=True):
            tint = Image.new("RGBA", layer.size, coat if tinted else "white")
            picture.alpha_composite(ImageChops.multiply(layer, tint))
        self._painter.write(self._texture, np.asarray(picture))
        return self._texture

    def release(self) -> None:
        if self._texture is not None:
            self._painter.forget(self._texture)
            self._texture = None


@lru_cache(maxsize=32)
def _layers(model: str, frame: int, pixels: int) -> list[Image.Image]:
    return [
        layer.convert("RGBa").rotate(_DEGREES).reduce(_SHARPNESS).convert("RGBA")
        for layer in draw(model, frame, pixels * _SHARPNESS)
    ]
