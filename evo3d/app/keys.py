"""SDL's names for keys, buttons and cursors, beside ImGui's."""

import string

import sdl2
from imgui_bundle import imgui

Key, Cursor = imgui.Key, imgui.MouseCursor_

_RENAMED = {
    "LEFT": "left_arrow", "RIGHT": "right_arrow", "UP": "up_arrow", "DOWN": "down_arrow",
    "PAGEUP": "page_up", "PAGEDOWN": "page_down", "RETURN": "enter", "QUOTE": "apostrophe",
    "EQUALS": "equal", "PLUS": "equal", "BACKQUOTE": "grave_accent", "APPLICATION": "menu",
    "LEFTBRACKET": "left_bracket", "RIGHTBRACKET": "right_bracket",
    "KP_PERIOD": "keypad_decimal", "KP_DIVIDE": "keypad_divide", "KP_MULTIPLY": "keypad_multiply",
    "KP_MINUS": "keypad_subtract", "KP_PLUS": "keypad_add", "KP_ENTER": "keypad_enter",
    "LCTRL": "left_ctrl", "LSHIFT": "left_shift", "LALT": "left_alt", "LGUI": "left_super",
    "RCTRL": "right_ctrl", "RSHIFT": "right_shift", "RALT": "right_alt", "RGUI": "right_super",
    **{digit: f"_{digit}" for digit in string.digits},
    **{f"KP_{digit}": f"keypad{digit}" for digit in string.digits},
    **{letter: letter for letter in string.ascii_lowercase},
}  # fmt: skip
_ALIKE = (
    "TAB", "HOME", "END", "INSERT", "DELETE", "BACKSPACE", "SPACE", "ESCAPE", "COMMA", "MINUS",
    "PERIOD", "SLASH", "SEMICOLON", "BACKSLASH", *(f"F{number}" for number in range(1, 13)),
)  # fmt: skip
_NAMES = _RENAMED | {name: name.lower() for name in _ALIKE}

_BY_SYMBOL = {getattr(sdl2, f"SDLK_{sdl}"): getattr(Key, name) for sdl, name in _NAMES.items()}
_BY_PLACE = {
    getattr(sdl2, f"SDL_SCANCODE_{character.upper()}"): getattr(Key, _NAMES[character])
    for character in string.ascii_lowercase + string.digits
}

MODIFIERS = {
    Key.mod_ctrl: sdl2.KMOD_CTRL,
    Key.mod_shift: sdl2.KMOD_SHIFT,
    Key.mod_alt: sdl2.KMOD_ALT,
    Key.mod_super: sdl2.KMOD_GUI,  # on a Mac, ImGui itself treats Cmd as Ctrl
}

BUTTONS = {
    sdl2.SDL_BUTTON_LEFT: imgui.MouseButton_.left,
    sdl2.SDL_BUTTON_RIGHT: imgui.MouseButton_.right,
    sdl2.SDL_BUTTON_MIDDLE: imgui.MouseButton_.middle,
}

CURSORS = {
    Cursor.arrow: sdl2.SDL_SYSTEM_CURSOR_ARROW,
    Cursor.text_input: sdl2.SDL_SYSTEM_CURSOR_IBEAM,
    Cursor.resize_all: sdl2.SDL_SYSTEM_CURSOR_SIZEALL,
    Cursor.resize_ns: sdl2.SDL_SYSTEM_CURSOR_SIZENS,
    Cursor.resize_ew: sdl2.SDL_SYSTEM_CURSOR_SIZEWE,
    Cursor.resize_nesw: sdl2.SDL_SYSTEM_CURSOR_SIZENESW,
    Cursor.resize_nwse: sdl2.SDL_SYSTEM_CURSOR_SIZENWSE,
    Cursor.hand: sdl2.SDL_SYSTEM_CURSOR_HAND,
    Cursor.not_allowed: sdl2.SDL_SYSTEM_CURSOR_NO,
}


def imgui_key(symbol: int, scancode: int) -> imgui.Key | None:
    """By what is printed on a key; by its place if that is no Latin letter, so Ctrl+C works."""
    return _BY_SYMBOL.get(symbol, _BY_PLACE.get(scancode))
