"""One Dear ImGui context, and the hand-over of what it draws to a painter."""

import ctypes
from typing import Any

import numpy as np
from imgui_bundle import imgui, implot

from evo3d.render.painter import INDEX, VERTEX, Painter, Stroke

_SHORTEST_FRAME = 1e-4  # seconds; ImGui refuses a frame that took no time


class Interface:
    def __init__(self, painter: Painter) -> None:
        self.painter = painter
        self._imgui = imgui.create_context()
        self._implot = implot.create_context()
        self.activate()
        self.io = imgui.get_io()
        self.io.set_ini_filename(None)  # the layout is ours; leave no file in the user's folder
        self.io.backend_flags |= imgui.BackendFlags_.renderer_has_textures
        platform = imgui.get_platform_io()
        platform.renderer_texture_max_width = painter.largest_texture
        platform.renderer_texture_max_height = painter.largest_texture

    def activate(self) -> None:
        """ImGui's calls act on whichever context was made current last."""
        imgui.set_current_context(self._imgui)
        implot.set_current_context(self._implot)

    def begin(self, window: tuple[float, float], pixel_ratio: float, seconds: float) -> None:
        self.activate()
        self.io.display_size = imgui.ImVec2(*window)
        self.io.display_framebuffer_scale = imgui.ImVec2(pixel_ratio, pixel_ratio)
        self.io.delta_time = max(seconds, _SHORTEST_FRAME)
        imgui.new_frame()

    def paint(self) -> None:
        """End the frame, and paint it over whatever is there."""
        imgui.render()
        for texture in imgui.get_platform_io().textures:
            self._update(texture)
        for drawn in imgui.get_draw_data().cmd_lists:
            strokes = [
                Stroke(call.get_tex_id(), call.idx_offset, call.elem_count, _box(call.clip_rect))
                for call in drawn.cmd_buffer
                if call.elem_count
            ]
            if strokes:
                vertices = _as_array(drawn.vtx_buffer, VERTEX)
                self.painter.paint(vertices, _as_array(drawn.idx_buffer, INDEX), strokes)

    def close(self) -> None:
        self.activate()
        implot.destroy_context(self._implot)
        imgui.destroy_context(self._imgui)

    def _update(self, texture: imgui.ImTextureData) -> None:
        """ImGui draws letters into its textures as they are first needed."""
        wanted = texture.status
        if wanted == imgui.ImTextureStatus.want_create:
            texture.set_tex_id(self.painter.new_texture(texture.width, texture.height))
            self._copy(texture, 0, 0, texture.width, texture.height)
        elif wanted == imgui.ImTextureStatus.want_updates:
            changed = texture.update_rect
            self._copy(texture, changed.x, changed.y, changed.w, changed.h)
        elif wanted == imgui.ImTextureStatus.want_destroy and texture.unused_frames:
            self.painter.forget(texture.get_tex_id())
            texture.set_tex_id(0)
            texture.set_status(imgui.ImTextureStatus.destroyed)

    def _copy(self, texture: imgui.ImTextureData, x: int, y: int, width: int, height: int) -> None:
        pixels = texture.get_pixels_array().reshape(texture.height, texture.width, -1)
        self.painter.write(texture.get_tex_id(), pixels[y : y + height, x : x + width], x, y)
        texture.set_status(imgui.ImTextureStatus.ok)


def _box(clip: imgui.ImVec4) -> tuple[float, float, float, float]:
    return clip.x, clip.y, clip.z, clip.w


def _as_array(vector: Any, dtype: np.dtype) -> np.ndarray:
    """ImGui's own memory, good until its next frame."""
    memory = ctypes.c_byte * (vector.size() * dtype.itemsize)
    return np.frombuffer(memory.from_address(vector.data_address()), dtype)
