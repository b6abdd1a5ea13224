"""The painter that needs no OpenGL: SDL's software renderer."""

import ctypes
import warnings
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
from PIL import Image

from evo3d.render.painter import INDEX, SHEER, SOLID, VERTEX, Painter, Stroke, in_pixels

with warnings.catch_warnings(action="ignore"):  # it announces which binaries it found
    import sdl2

# Bytes in the order B, G, R, A: the only order that SDL has quick routines for.
_NATIVE = sdl2.SDL_PIXELFORMAT_ARGB8888
_RGBA = sdl2.SDL_PIXELFORMAT_RGBA32
# Just over a half, so that both edges of a letter round the same way and it keeps its width.
_ROUND_UP = 0.51


def checked(result: Any) -> Any:
    """What an SDL call made, or its error."""
    if not result:
        raise RuntimeError(sdl2.SDL_GetError().decode(errors="replace"))
    return result


class SoftwarePainter(Painter):
    """Paints on an SDL window, or with a `size` in pixels on a picture of its own."""

    turns_freely = False
    largest_texture = 8192

    def __init__(self, *, window: Any = None, size: tuple[int, int] = (1, 1)) -> None:
        super().__init__()
        self._picture = None
        if window:
            renderer = sdl2.SDL_CreateRenderer(window, -1, sdl2.SDL_RENDERER_SOFTWARE)
        else:
            self._picture = checked(
                sdl2.SDL_CreateRGBSurfaceWithFormat(0, *size, 32, sdl2.SDL_PIXELFORMAT_RGB888)
            )
            renderer = sdl2.SDL_CreateSoftwareRenderer(self._picture)
        self.renderer = checked(renderer)
        self._textures: dict[int, Any] = {}
        self._names = count(1)

    def clear(self, red: float, green: float, blue: float) -> None:
        channels = (round(255 * channel) for channel in (red, green, blue, 1.0))
        sdl2.SDL_SetRenderDrawColor(self.renderer, *channels)
        sdl2.SDL_RenderClear(self.renderer)

    def new_texture(self, width: int, height: int, crisp: bool = False) -> int:
        # A static texture would be run-length coded again after every change of tint.
        access = sdl2.SDL_TEXTUREACCESS_STREAMING
        texture = checked(sdl2.SDL_CreateTexture(self.renderer, _NATIVE, access, width, height))
        blend = sdl2.SDL_BLENDMODE_NONE if crisp else sdl2.SDL_BLENDMODE_BLEND
        scaling = sdl2.SDL_ScaleModeNearest if crisp else sdl2.SDL_ScaleModeLinear
        sdl2.SDL_SetTextureBlendMode(texture, blend)
        sdl2.SDL_SetTextureScaleMode(texture, scaling)
        name = next(self._names)
        self._textures[name] = texture
        return name

    def write(self, texture: int, pixels: np.ndarray, x: int = 0, y: int = 0) -> None:
        height, width, _ = pixels.shape
        given = np.ascontiguousarray(pixels)
        native, pitch = np.empty_like(given), given[0].nbytes
        sdl2.SDL_ConvertPixels(
            width, height, _RGBA, given.ctypes.data, pitch, _NATIVE, native.ctypes.data, pitch
        )
        place = sdl2.SDL_Rect(x, y, width, height)
        sdl2.SDL_UpdateTexture(self._textures[texture], place, native.ctypes.data, pitch)

    def forget(self, texture: int) -> None:
        sdl2.SDL_DestroyTexture(self._textures.pop(texture))

    def paint(self, vertices: np.ndarray, indices: np.ndarray, strokes: Sequence[Stroke]) -> None:
        if not len(indices):
            return
        # SDL would cut positions down to whole pixels; rounding them keeps shapes even.
        places = np.floor(vertices["xy"] * np.float32(self.pixel_ratio) + np.float32(_ROUND_UP))
        xy = _pointer(places, ctypes.c_float), places.strides[0]
        colour = _pointer(vertices["colour"], sdl2.SDL_Color), VERTEX.itemsize
        uv = _pointer(vertices["uv"], ctypes.c_float), VERTEX.itemsize
        for stroke in strokes:
            clip = self._clip_pixels(stroke.clip)
            if clip is None:
                continue
            sdl2.SDL_RenderSetClipRect(self.renderer, sdl2.SDL_Rect(*clip))
            blend = sdl2.SDL_BLENDMODE_NONE if stroke.texture == SOLID else sdl2.SDL_BLENDMODE_BLEND
            sdl2.SDL_SetRenderDrawBlendMode(self.renderer, blend)
            texture = None if stroke.texture in (SOLID, SHEER) else self._textures[stroke.texture]
            run = indices[stroke.first :].ctypes.data, stroke.length, INDEX.itemsize
            sdl2.SDL_RenderGeometryRaw(
                self.renderer, texture, *xy, *colour, *uv, len(vertices), *run
            )

    def image(self) -> Image.Image:
        width, height = in_pixels(self.window, self.pixel_ratio)
        pixels = np.zeros((height, width, 3), np.uint8)
        sdl2.SDL_RenderReadPixels(
            self.renderer,
            sdl2.SDL_Rect(0, 0, width, height),
            sdl2.SDL_PIXELFORMAT_RGB24,
            pixels.ctypes.data,
            pixels.strides[0],
        )
        return Image.fromarray(pixels)

    def release(self) -> None:
        sdl2.SDL_DestroyRenderer(self.renderer)  # and its textures with it
        self._textures.clear()
        if self._picture:
            sdl2.SDL_FreeSurface(self._picture)


def _pointer(array: np.ndarray, element: Any) -> Any:
    return array.ctypes.data_as(ctypes.POINTER(element))
