"""What the mouse, the trackpad and the camera's keys do in the habitat."""

from imgui_bundle import imgui

from evo3d.render.view import Habitat, Rect, View
from evo3d.ui.hand import Hand

Key, Button = imgui.Key, imgui.MouseButton_

CLICK_SLACK = 5.0  # points that a press may wander and still be a click
KEY_POINTS_A_SECOND = 420.0  # a held arrow acts as a drag at this speed
RING_POINTS_A_SECOND = 200.0
KEY_NOTCHES_A_SECOND = 9.0
SIDEWAYS_POINTS_A_NOTCH = 24.0  # two fingers moved across a trackpad
LONGEST_KEY_STEP = 0.1  # seconds; after a stall the camera must not leap


class Controls:
    """Reads ImGui's input state, so that it works the same with any window or none."""

    def __init__(self, view: View, hand: Hand) -> None:
        self.view, self.hand = view, hand
        # Side by side: the other run's pane, and how far it is to the same place in this one's.
        self.twin: tuple[Rect, float] | None = None
        self._moved = False
        self._button: int | None = None  # the one that went down over the habitat
        self._dragging = False
        self._anchor = 0j  # where the press began, or the drag had got to
        self._aimed_at: int | None = None
        self._ring: complex | None = None  # where a held tool is aimed, in window points

    @property
    def held(self) -> bool:
        """Whether the camera is being steered by something that sends no further events."""
        return self._button is not None or any(_key_axes())

    def steer(self, habitat: Habitat, seconds: float, free: Rect) -> bool:
        """True if the user moved the camera. `free` is what the panels leave."""
        io, self._moved = imgui.get_io(), False
        if not io.want_capture_mouse and imgui.is_mouse_pos_valid():
            self._press(habitat, io)
            self._wheel(habitat, io)
        if self._button is not None:
            self._drag_or_click(habitat, io, self._button)
        if not _keys_are_taken(io):
            self._keys(habitat, io, min(seconds, LONGEST_KEY_STEP))
        self._aim(habitat, io, min(seconds, LONGEST_KEY_STEP), free)
        return self._moved

    def _aim(self, habitat: Habitat, io: imgui.IO, seconds: float, free: Rect) -> None:
        """A held tool's ring starts in the middle, and follows the mouse or the arrows."""
        if self.hand.tool is None:
            self._ring = self.view.pointer = None
            return
        ring, keyed = self._ring or complex(*free.centre), not _keys_are_taken(io)
        stirred = io.mouse_delta.x or io.mouse_delta.y or imgui.is_mouse_down(Button.left)
        if stirred and not io.want_capture_mouse and imgui.is_mouse_pos_valid():
            ring = _pointer(io)
        elif keyed and not io.key_shift:
            moved = ring + complex(*_key_axes()[:2]) * RING_POINTS_A_SECOND * seconds
            on_ground = habitat.ground_at(moved.real, moved.imag)
            lost = self.view.pointer is None and free.contains(moved.real, moved.imag)
            ring = moved if on_ground or lost else ring
        self._ring, self.view.pointer = ring, habitat.ground_at(ring.real, ring.imag)
        if keyed and any(imgui.is_key_pressed(key, False) for key in (Key.enter, Key.keypad_enter)):
            self.hand.use(self.view.pointer)

    def _press(self, habitat: Habitat, io: imgui.IO) -> None:
        for button in (Button.left, Button.right, Button.middle):
            if self._button is None and imgui.is_mouse_clicked(button):
                self._button, self._dragging, self._anchor = button, False, _pointer(io)
                # The second press of a pair keeps the first's animal, which may have hopped away.
                if imgui.get_mouse_clicked_count(button) == 1 or self._aimed_at is None:
                    self._aimed_at = habitat.pick(io.mouse_pos.x, io.mouse_pos.y)
                elif button == Button.left and not self.hand.tool:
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
            clicked = button == Button.left and not self._dragging
            if clicked and self.hand.tool:
                self.hand.use(habitat.ground_at(self._anchor.real, self._anchor.imag))
            elif clicked and not missed_in_close_look:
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
        if self.hand.tool and not io.key_shift:
            across = down = 0  # they move its ring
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
