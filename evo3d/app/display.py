"""Finding the screen, and how large a window it has room for."""

import ctypes
import math
import os
import sys
from contextlib import suppress

import sdl2

from evo3d.core.errors import require

WANTED_SIZE = (1280, 720)  # points; on a large screen the window grows beyond this
SMALLEST_SIZE = (640, 400)
SHARE_OF_SCREEN = 0.8
FRAME_ROOM = (16, 48)  # points kept for the borders and the title bar
ROOMY_SIZE = (1024, 640)  # no scale is chosen that would leave the panels less than this
ORDINARY_DPI = 96
SMALLEST_GUESSED_SCALE = 1.5  # below this, a reported density is more often noise than a wish
LARGEST_SCALE = 4
USUAL_REFRESH_RATE = 60

# With no display, SDL succeeds on one of these and draws where nobody can see.
_INVISIBLE_DRIVERS = (b"offscreen", b"dummy", b"evdev")
_LINUX_DESKTOPS = {b"x11": "DISPLAY", b"wayland": "WAYLAND_DISPLAY"}


class NoDisplay(Exception):
    """There is no screen to open a window on."""


def start_video(*, software: bool = False) -> None:
    """Start SDL on a real screen. With `software`, it is kept from loading OpenGL."""
    sdl2.SDL_SetHint(b"SDL_APP_NAME", b"evo3d")
    sdl2.SDL_SetHint(b"SDL_WINDOWS_DPI_SCALING", b"1")
    sdl2.SDL_SetHint(b"SDL_MOUSE_FOCUS_CLICKTHROUGH", b"1")
    sdl2.SDL_SetHint(b"SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", b"0")
    sdl2.SDL_SetHint(b"SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", b"0")
    if sys.platform == "linux":
        _offer_only_present_desktops()
        # The desktop would otherwise file the window under "python".
        os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "evo3d")
        os.environ.setdefault("SDL_VIDEO_WAYLAND_WMCLASS", "evo3d")
    if sdl2.SDL_Init(sdl2.SDL_INIT_VIDEO) != 0:
        raise NoDisplay(sdl2.SDL_GetError().decode(errors="replace"))
    driver = sdl2.SDL_GetCurrentVideoDriver()
    if driver in _INVISIBLE_DRIVERS:
        sdl2.SDL_Quit()
        raise NoDisplay("No display was found.")
    if software and driver == b"x11":
        sdl2.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")


def _offer_only_present_desktops() -> None:
    """Asked for a Wayland that is not there, its library prints an error of its own."""
    present = [driver for driver, variable in _LINUX_DESKTOPS.items() if os.environ.get(variable)]
    sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", b",".join(present) or b"dummy")


def display_driver() -> str | None:
    """SDL's name for the window system, such as "x11"; None with no display."""
    try:
        start_video()
    except NoDisplay:
        return None
    driver = sdl2.SDL_GetCurrentVideoDriver().decode()
    sdl2.SDL_Quit()
    return driver


def display_names() -> list[str]:
    return [
        (sdl2.SDL_GetDisplayName(index) or b"").decode(errors="replace")
        for index in range(sdl2.SDL_GetNumVideoDisplays())
    ]


def check_display(index: int) -> None:
    """Before any window is opened. Users count displays from 1."""
    start_video()
    names = display_names()
    sdl2.SDL_Quit()
    listed = ", ".join(f"{number} ({name})" for number, name in enumerate(names, 1))
    require(index < len(names), f"There is no display {index + 1}. This computer has: {listed}.")


def usable_area() -> sdl2.SDL_Rect:
    """The main screen less its task bar, in SDL's units."""
    area = sdl2.SDL_Rect(0, 0, *WANTED_SIZE)
    sdl2.SDL_GetDisplayUsableBounds(0, area)
    return area


def units_a_point() -> float:
    """SDL counts in points everywhere but on X11, where it counts pixels however fine they are."""
    if sdl2.SDL_GetCurrentVideoDriver() != b"x11":
        return 1.0
    if stated := stated_scale():
        return stated
    dpi, area = ctypes.c_float(ORDINARY_DPI), usable_area()
    sdl2.SDL_GetDisplayDPI(0, None, dpi, None)
    return scale_for(dpi.value, (area.w, area.h))


def stated_scale() -> float | None:
    """The scale that the desktop gives to other toolkits, if it gives one."""
    for variable in ("GDK_SCALE", "QT_SCALE_FACTOR"):
        with suppress(ValueError):
            if 1 <= (scale := float(os.environ.get(variable, ""))) <= LARGEST_SCALE:
                return scale
    return None


def scale_for(dpi: float, screen: tuple[int, int]) -> float:
    """In quarters, as desktops offer it."""
    most = min(have / need for have, need in zip(screen, ROOMY_SIZE, strict=True))
    scale = min(round(4 * dpi / ORDINARY_DPI), math.floor(4 * most)) / 4
    return scale if scale >= SMALLEST_GUESSED_SCALE else 1.0


def fitted_size(screen: tuple[float, float]) -> tuple[int, int]:
    """A window that lies inside a screen, title bar and all. Both are in points."""
    width, height = (
        int(min(max(wanted, SHARE_OF_SCREEN * side), side - frame))
        for wanted, side, frame in zip(WANTED_SIZE, screen, FRAME_ROOM, strict=True)
    )
    return width, height


def refresh_rate(window: object) -> int:
    mode = sdl2.SDL_DisplayMode()
    sdl2.SDL_GetCurrentDisplayMode(sdl2.SDL_GetWindowDisplayIndex(window), mode)
    return mode.refresh_rate or USUAL_REFRESH_RATE
