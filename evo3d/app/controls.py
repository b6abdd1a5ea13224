"""What the mouse, the trackpad and the camera's keys do in the habitat."""

from imgui_bundle import imgui

from evo3d.render.view import Habitat, Rect, View

Key, Button = imgui.Key, imgui.MouseButton_

CLICK_SLACK = 5.0  # points that a press may wander and still be a click
KEY_POINTS_A_SECOND = 420.0  # a held arrow acts as a drag at this speed
KEY_NOTCHES_A_SECOND = 9.0
SIDEWAYS_POINTS_A_NOTCH = 24.0  # two fingers moved across a trackpad
LONGEST_KEY_STEP = 0.1  # seconds; after a stall the camera must not leap


class Controls:
    """Reads ImGui's input state, so that it works the same with any window or none."""

    def __init__(self, view: View) -> None:
        self.view = view
        # Side by side: the other run's pane, and how far it is to the same place in this one's.
        self.twin: tuple[Rect, float] | None = None
        self._moved = False
        self._button: int | None = None  # the one that went down over the habitat
        self._dragging = False
        self._anchor = 0j  # where the press began, or the drag had got to
        self._aimed_at: int | None = None

    @property
    def held(self) -> bool:
        """Whether the camera is being steered by something that sends no further events."""
        return self._button is not None or any(_key_axes())

    def steer(self, habitat: Habitat, seconds: float) -> bool:
        """True if the user moved the camera."""
        io, self._moved = imgui.get_io(), False
        if not io.want_capture_mouse and imgui.is_mouse_pos_valid():
            self._press(habitat, io)
            self._wheel(habitat, io)
        if self._button is not None:
            self._drag_or_click(habitat, io, self._button)
        if not _keys_are_taken(io):
            self._keys(habitat, io, min(seconds, LONGEST_KEY_STEP))
        return self._moved

    def _press(self, habitat: Habitat, io: imgui.IO) -> None:
        for button in (Button.left, Button.right, Button.middle):
            if self._button is None and imgui.is_mouse_clicked(button):
                self._button, self._dragging, self._anchor = button, False, _pointer(io)
                # The second press of a pair keeps the first's animal, which may have hopped away.
                if imgui.get_mouse_clicked_count(button) == 1 or self._aimed_at is None:
                    self._aimed_at = habitat.pick(io.mouse_pos.x, io.mouse_pos.y)
                elif button == Button.left:
                    self.view.selected, self.view.close_look = self._aimed_at, True

    def _drag_or_click(self, habitat: Habitat, io: imgui.IO, button: int) -> None:
        # The move comes first: in a quick flick, it and the release arrive in the same frame.
        moved = _pointer(io) - self._anchor if imgui.is_mouse_pos_valid() else 0j
        if abs(moved) > (0 if self._dragging else CLICK_SLACK):
            self._dragging, self._aimed_at, self._anchor = True, None, _pointer(io)
            move = habitat.orbit if button == Button.left and not io.key_shift else habitat.pan
            move(moved.real, moved.imag)
            self._moved = True
        if not imgui.is_mouse_down(button):
            self._button = None
            # A stray click on the grass does not lose the animal that is being followed.
            missed_in_close_look = self._aimed_at is None and self.view.close_look
            if button == Button.left and not self._dragging and not missed_in_close_look:
                self.view.selected = self._aimed_at

    def _wheel(self, habitat: Habitat, io: imgui.IO) -> None:
        self._moved |= bool(io.mouse_wheel or io.mouse_wheel_h)
        # Fingers never move quite straight, so only the larger of the two movements counts.
        if abs(io.mouse_wheel_h) > abs(io.mouse_wheel):
            habitat.orbit(io.mouse_wheel_h * SIDEWAYS_POINTS_A_NOTCH, 0.0)
        elif io.mouse_wheel:
            x, y = io.mouse_pos.x, io.mouse_pos.y
            if self.twin and self.twin[0].contains(x, y):
                x += self.twin[1]
            habitat.zoom(io.mouse_wheel, x, y)

    def _keys(self, habitat: Habitat, io: imgui.IO, seconds: float) -> None:
        across, down, closer = _key_axes()
        self._moved |= bool(across or down or closer)
        if across or down:
            # An arrow moves the camera its way, as dragging the ground the other way would.
            reach = -KEY_POINTS_A_SECOND * seconds
            (habitat.pan if io.key_shift else habitat.orbit)(across * reach, down * reach)
        if closer:
            middle = io.display_size.x / 2, io.display_size.y / 2
            if self.twin:
                middle = self.twin[0].width + self.twin[1] / 2, middle[1]
            selected = self.view.selected
            place = None if selected is None else habitat.locate(selected)
            habitat.zoom(closer * KEY_NOTCHES_A_SECOND * seconds, *(place or middle))


def _pointer(io: imgui.IO) -> complex:
    return complex(io.mouse_pos.x, io.mouse_pos.y)


def _keys_are_taken(io: imgui.IO) -> bool:
    in_menu = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
    return io.want_text_input or io.want_capture_keyboard or io.key_ctrl or in_menu


def _key_axes() -> tuple[int, int, int]:
    """Right, down and closer, each -1, 0 or 1."""

    def down(*keys: imgui.Key) -> int:
        return int(any(imgui.is_key_down(key) for key in keys))

    return (
        down(Key.right_arrow) - down(Key.left_arrow),
        down(Key.down_arrow) - down(Key.up_arrow),
        down(Key.equal, Key.keypad_add) - down(Key.minus, Key.keypad_subtract),
    )
