"""The one bridge from SDL's events to ImGui, for either kind of window."""

import ctypes
import os
from pathlib import Path

import sdl2
from imgui_bundle import imgui

from evo3d.app.keys import BUTTONS, CURSORS, MODIFIERS, imgui_key
from evo3d.app.window import Window

_NOWHERE = -imgui.FLT_MAX
_SPARE_KEY = imgui.Key.f24  # nothing is bound to it


class Events:
    """Input is queued, never sampled: a click or a key that is over within a frame still counts."""

    def __init__(self, window: Window, io: imgui.IO) -> None:
        self.window, self.io = window, io
        self.asked_to_close = False  # these two wait for the loop to take them
        self.dropped: Path | None = None
        self._cursors = {int(ours): sdl2.SDL_CreateSystemCursor(s) for ours, s in CURSORS.items()}
        self._cursor: int | None = None
        self._modifiers = [False] * len(MODIFIERS)
        self._pressed = False  # whether any key has been, under those modifiers
        io.backend_flags |= imgui.BackendFlags_.has_mouse_cursors
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = _read_clipboard
        platform.platform_set_clipboard_text_fn = _write_clipboard

    @property
    def waiting(self) -> bool:
        """Whether ImGui has input left over for later frames."""
        return len(imgui.get_current_context().input_events_queue) > 0

    def pump(self, wait: float = 0.0) -> bool:
        """Hand on every event, first waiting up to `wait` seconds for one. False if none came."""
        event = sdl2.SDL_Event()
        if not sdl2.SDL_WaitEventTimeout(event, round(wait * 1000)):
            return False
        self._handle(event)
        while sdl2.SDL_PollEvent(event):
            self._handle(event)
        return True

    def show_cursor(self) -> None:
        """Give the pointer the shape that the last frame asked for."""
        wanted = int(imgui.get_mouse_cursor())
        if wanted != self._cursor:
            self._cursor = wanted
            sdl2.SDL_ShowCursor(wanted != imgui.MouseCursor_.none.value)
            sdl2.SDL_SetCursor(self._cursors.get(wanted) or sdl2.SDL_GetDefaultCursor())

    def _handle(self, event: sdl2.SDL_Event) -> None:
        match event.type:
            case sdl2.SDL_QUIT:
                self.asked_to_close = True
            case sdl2.SDL_DROPFILE | sdl2.SDL_DROPTEXT:
                self._drop(event.drop)
            case sdl2.SDL_MOUSEMOTION:
                self._point_at(event.motion.x, event.motion.y)
            case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP:
                self._button(event.button)
            case sdl2.SDL_MOUSEWHEEL:
                self.io.add_mouse_wheel_event(-event.wheel.preciseX, event.wheel.preciseY)
            case sdl2.SDL_KEYDOWN | sdl2.SDL_KEYUP:
                self._key(event.key)
            case sdl2.SDL_TEXTINPUT:
                self.io.add_input_characters_utf8(event.text.text.decode(errors="replace"))
            case sdl2.SDL_WINDOWEVENT:
                self._window_event(event.window.event)

    def _drop(self, drop: sdl2.SDL_DropEvent) -> None:
        """Of several files, the first is opened."""
        if drop.type == sdl2.SDL_DROPFILE and drop.file and self.dropped is None:
            self.dropped = Path(os.fsdecode(drop.file))
        sdl2.SDL_free(ctypes.c_void_p.from_buffer(drop, sdl2.SDL_DropEvent.file.offset))

    def _point_at(self, x: int, y: int) -> None:
        units = self.window.units_a_point
        self.io.add_mouse_pos_event(x / units, y / units)

    def _button(self, press: sdl2.SDL_MouseButtonEvent) -> None:
        if press.button in BUTTONS:
            self._point_at(press.x, press.y)  # a touch screen presses without moving first
            self.io.add_mouse_button_event(BUTTONS[press.button], press.state == sdl2.SDL_PRESSED)

    def _key(self, press: sdl2.SDL_KeyboardEvent) -> None:
        down, keysym = press.state == sdl2.SDL_PRESSED, press.keysym
        self._modify([bool(keysym.mod & mask) for mask in MODIFIERS.values()])
        self._pressed |= down
        key = imgui_key(keysym.sym, keysym.scancode)
        if key is not None:
            self.io.add_key_event(key, down)
        if down and not press.repeat:
            if key == imgui.Key.f11:
                self.window.toggle_full_screen()
            elif key == imgui.Key.q and keysym.mod & (sdl2.KMOD_CTRL | sdl2.KMOD_GUI):
                # AltGr+Q types @ on some keyboards, and Windows reports AltGr as Ctrl with Alt.
                self.asked_to_close |= not keysym.mod & sdl2.KMOD_ALT

    def _modify(self, held: list[bool]) -> None:
        """ImGui has one set of modifiers a frame, so a change must not share one with a press."""
        if held != self._modifiers and self._pressed:
            # It takes one change of each key in a frame, and leaves all that follows for the next.
            for down in (True, False):
                self.io.add_key_event(_SPARE_KEY, down)
            self._pressed = False
        self._modifiers = held
        for modifier, down in zip(MODIFIERS, held, strict=True):
            self.io.add_key_event(modifier, down)

    def _window_event(self, what: int) -> None:
        match what:
            case sdl2.SDL_WINDOWEVENT_CLOSE:
                self.asked_to_close = True
            case sdl2.SDL_WINDOWEVENT_FOCUS_GAINED | sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                self.io.add_focus_event(what == sdl2.SDL_WINDOWEVENT_FOCUS_GAINED)
            case sdl2.SDL_WINDOWEVENT_LEAVE if not sdl2.SDL_GetMouseState(None, None):
                self.io.add_mouse_pos_event(_NOWHERE, _NOWHERE)  # unless it is being dragged


def _read_clipboard(_: object) -> str:
    return (sdl2.SDL_GetClipboardText() or b"").decode(errors="replace")


def _write_clipboard(_: object, text: str) -> None:
    sdl2.SDL_SetClipboardText(text.encode())
