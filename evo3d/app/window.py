"""The window: with OpenGL where it can be had, and drawn in software where it cannot."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

import sdl2
from moderngl_window.context.sdl2 import Window as StockWindow

from evo3d.app import display
from evo3d.app.app import no_3d_reason
from evo3d.render.painter import Painter
from evo3d.render.painter_gl import GLPainter
from evo3d.render.painter_software import SoftwarePainter, checked
from evo3d.render.sprites_icon import icon

TITLE = "evo3d"
GL_VERSION = (3, 3)
ICON_PIXELS = 128


class Window(ABC):
    """Sizes are in points unless they say otherwise."""

    handle: Any
    painter: Painter
    no_3d_reason: str | None = None

    def __init__(self) -> None:
        self.units_a_point = display.units_a_point()
        self._before: tuple[tuple[int, int], bool] | None = None  # its place, and if it was full
        area = display.usable_area()
        screen = area.w / self.units_a_point, area.h / self.units_a_point
        width, height = self._in_units(display.fitted_size(screen))
        self._create(width, height)
        # A little low, since the title bar goes above the position that is given.
        spare = max(area.w - width, 0), max(area.h - height, 0)
        sdl2.SDL_SetWindowPosition(self.handle, area.x + spare[0] // 2, area.y + spare[1] * 2 // 3)
        smallest = map(min, self._in_units(display.SMALLEST_SIZE), (width, height))
        sdl2.SDL_SetWindowMinimumSize(self.handle, *smallest)
        self._set_icon()
        sdl2.SDL_ShowWindow(self.handle)

    @abstractmethod
    def _create(self, width: int, height: int) -> None:
        """Make `handle`, still hidden, and `painter`. The size is in SDL's units."""

    @abstractmethod
    def _pixels(self) -> tuple[int, int]: ...

    @abstractmethod
    def present(self) -> None:
        """Show what has been drawn."""

    @abstractmethod
    def close(self) -> None: ...

    def measure(self) -> tuple[tuple[float, float], float]:
        """Its size, which is nothing while it is minimised, and the pixels to a point."""
        units, _ = _two_numbers(sdl2.SDL_GetWindowSize, self.handle)
        width, height = self._pixels()
        if self._has(sdl2.SDL_WINDOW_MINIMIZED) or min(units, width, height) < 1:
            return (0.0, 0.0), 1.0
        pixel_ratio = width / units * self.units_a_point
        # Sizes are whole, so the ratio jitters as the window is resized; the fonts must not.
        pixel_ratio = round(pixel_ratio, 2)
        return (width / pixel_ratio, height / pixel_ratio), pixel_ratio

    def set_title(self, title: str) -> None:
        if sdl2.SDL_GetWindowTitle(self.handle) != title.encode():
            sdl2.SDL_SetWindowTitle(self.handle, title.encode())

    def come_forward(self) -> None:
        if self._has(sdl2.SDL_WINDOW_MINIMIZED):
            sdl2.SDL_RestoreWindow(self.handle)
        sdl2.SDL_RaiseWindow(self.handle)

    def toggle_full_screen(self) -> None:
        self._set_full(not self._has(sdl2.SDL_WINDOW_FULLSCREEN))

    def take_screen(self, index: int | None) -> None:
        """Fill a display: the one that the window was on, if there is no `index` or no such one."""
        was_full = self._has(sdl2.SDL_WINDOW_FULLSCREEN)
        self._set_full(False)  # a full window cannot be moved
        place = _two_numbers(sdl2.SDL_GetWindowPosition, self.handle)
        self._before = self._before or (place, was_full)
        if index is not None and index < sdl2.SDL_GetNumVideoDisplays():
            middle = sdl2.SDL_WINDOWPOS_CENTERED_DISPLAY(index)
            sdl2.SDL_SetWindowPosition(self.handle, middle, middle)
        else:
            sdl2.SDL_SetWindowPosition(self.handle, *self._before[0])
        self._set_full(True)

    def give_screen_back(self) -> None:
        if self._before:
            (place, was_full), self._before = self._before, None
            self._set_full(False)
            sdl2.SDL_SetWindowPosition(self.handle, *place)
            self._set_full(was_full)

    def _set_full(self, full: bool) -> None:
        sdl2.SDL_SetWindowFullscreen(self.handle, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if full else 0)

    def _has(self, flag: int) -> bool:
        return bool(sdl2.SDL_GetWindowFlags(self.handle) & flag)

    def _in_units(self, size: tuple[int, int]) -> tuple[int, int]:
        return round(size[0] * self.units_a_point), round(size[1] * self.units_a_point)

    def _set_icon(self) -> None:
        side = ICON_PIXELS
        pixels = icon(side).tobytes()
        surface = sdl2.SDL_CreateRGBSurfaceWithFormatFrom(
            pixels, side, side, 32, len(pixels) // side, sdl2.SDL_PIXELFORMAT_RGBA32
        )
        sdl2.SDL_SetWindowIcon(self.handle, surface)
        sdl2.SDL_FreeSurface(surface)


class _QuietWindow(StockWindow):
    """moderngl-window's, which asks for a core profile before it opens."""

    def __init__(self, **options: Any) -> None:
        # macOS wants this too. The stock window means to ask for it, but sets the wrong attribute.
        flag = sdl2.SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG
        sdl2.SDL_GL_SetAttribute(sdl2.SDL_GL_CONTEXT_FLAGS, flag)
        super().__init__(**options)

    @property
    def handle(self) -> Any:
        return self._window

    def process_events(self) -> None:
        """Left to our own pump: this one drops Cmd and part-notches, and quits on Escape."""

    def init_mgl_context(self) -> None:
        checked(self._context)  # otherwise the driver's reason is lost
        super().init_mgl_context()

    def set_default_viewport(self) -> None:
        """Whatever draws sets its own; this one would divide by the height of an empty window."""


class GLWindow(Window):
    def _create(self, width: int, height: int) -> None:
        # A sample count that the driver lacks fails the window, so smoothing is done off screen.
        self._stock = _QuietWindow(
            title=TITLE, gl_version=GL_VERSION, size=(width, height), visible=False, samples=0
        )
        self.handle = self._stock.handle
        self.painter = GLPainter(self._stock.ctx)

    def _pixels(self) -> tuple[int, int]:
        return _two_numbers(sdl2.SDL_GL_GetDrawableSize, self.handle)

    def present(self) -> None:
        self._stock.swap_buffers()

    def close(self) -> None:
        self.painter.release()
        self._stock.destroy()


class SoftwareWindow(Window):
    painter: SoftwarePainter

    def __init__(self, no_3d_reason: str) -> None:
        super().__init__()
        self.no_3d_reason = no_3d_reason

    def _create(self, width: int, height: int) -> None:
        flags = sdl2.SDL_WINDOW_HIDDEN | sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
        anywhere = sdl2.SDL_WINDOWPOS_UNDEFINED
        self.handle = checked(
            sdl2.SDL_CreateWindow(TITLE.encode(), anywhere, anywhere, width, height, flags)
        )
        self.painter = SoftwarePainter(window=self.handle)

    def _pixels(self) -> tuple[int, int]:
        return _two_numbers(sdl2.SDL_GetRendererOutputSize, self.painter.renderer)

    def present(self) -> None:
        sdl2.SDL_RenderPresent(self.painter.renderer)

    def close(self) -> None:
        self.painter.release()
        sdl2.SDL_DestroyWindow(self.handle)
        sdl2.SDL_Quit()


def best_window() -> Window:
    """Open the best window that this computer can give."""
    display.start_video()
    try:
        return GLWindow()
    except Exception as failure:  # drivers fail in many ways, and glcontext raises bare Exception
        reason = no_3d_reason(failure)
    sdl2.SDL_Quit()  # which also closes a window that was half made
    display.start_video(software=True)
    try:
        return SoftwareWindow(reason)
    except RuntimeError as failure:
        sdl2.SDL_Quit()
        raise display.NoDisplay(f"No window could be opened: {failure}") from failure


def _two_numbers(getter: Callable[..., object], owner: object) -> tuple[int, int]:
    first, second = ctypes.c_int(), ctypes.c_int()
    getter(owner, first, second)
    return first.value, second.value
