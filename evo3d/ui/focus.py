"""Which control has the keyboard. Tab and the arrows move it; Enter and Space act on it."""

from typing import Literal, NamedTuple

from imgui_bundle import imgui

from evo3d.ui.box import Box

Key = imgui.Key
Role = Literal["button", "slider", "text"]
Layer = Literal["cards", "menu", "dialog"]

_LAYERS: tuple[Layer, ...] = ("cards", "menu", "dialog")  # each shuts out those before it
_OWNER = 0xF0C05  # any id that no widget has
_ONLY_OURS = imgui.internal.InputFlagsPrivate_.lock_this_frame.value
_SIDEWAYS_COST = 0.2  # going up or down, the next row comes before a far control straight ahead


class Stop(NamedTuple):
    name: str
    box: Box
    role: Role
    layer: Layer
    surface: object  # the card, menu or scrolling region that it is on
    listing: str | None  # Tab passes a whole list at once, since it may have thousands of rows


class Focus:
    """Controls sign in as they are drawn, and the next frame's keys move among them."""

    def __init__(self) -> None:
        self.name: str | None = None  # None until the keyboard is used, and again after a click
        self.stops: list[Stop] = []
        self.layer: Layer = "cards"  # these two say what is being drawn
        self.listing: str | None = None
        self.typing: str | None = None  # the box that is being typed in
        self.default: str | None = None  # the answer that Enter gives, from which keys set out
        # What this frame's keys ask of the control that has the focus:
        self.arrived = self.acted = False
        self.nudge = self.scroll = 0
        self.since = 0.0  # when a key last did anything to it
        self._top: Layer = "cards"
        self._opener: str | None = None  # gets the focus back when a menu or dialog closes
        self._place = 0

    def holds(self, name: str) -> bool:
        return name == self.name and self.layer == self._top

    def presses(self, name: str) -> bool:
        return self.acted and self.holds(name)

    def nudges(self, name: str) -> int:
        """-1 for the left arrow, 1 for the right, or 0."""
        return self.nudge if self.holds(name) else 0

    def obey_keys(self) -> None:
        """Call it first in a frame: the keys that it takes are hidden from everything else."""
        drawn, typing, default = self.stops, self.typing, self.default
        self.stops, self.typing, self.default = [], None, None
        self.arrived = self.acted = False
        self.nudge = self.scroll = 0
        if imgui.is_mouse_clicked(0) or not drawn:
            self.name = self._opener = None
            return
        top = max({stop.layer for stop in drawn}, key=_LAYERS.index)
        stops = [stop for stop in drawn if stop.layer == top]
        names = [stop.name for stop in stops]
        self._change_layer(top, names[0])
        if self.name and typing:
            self.name = typing
        if self.name and self.name not in names:  # it has gone, so its neighbour takes over
            self.name = names[min(self._place, len(names) - 1)]
        origin = typing or self.name or default
        here = stops[names.index(origin)] if origin in names else None
        self._place = stops.index(here) if here else 0
        io = imgui.get_io()
        if io.key_ctrl or io.key_alt:
            return
        if _take(Key.tab):
            if typing:
                imgui.internal.clear_active_id()
            self._go(_tabbed(stops, here, -1 if io.key_shift else 1))
        elif not typing and (here or top == "menu"):
            self._arrows(stops, here)
            self._act(top)
        if self.name:
            imgui.set_next_frame_want_capture_keyboard(True)  # so the arrows leave the camera be

    def _change_layer(self, top: Layer, first: str) -> None:
        if top == self._top:
            return
        if self._top == "cards":
            self._opener = self.name
        if top == "cards":
            self.name = self._opener
        else:
            self.name = first if self.name and top == "menu" else None
        self._top, self.since = top, imgui.get_time()

    def _arrows(self, stops: list[Stop], here: Stop | None) -> None:
        across = _take(Key.right_arrow) - _take(Key.left_arrow)
        down = _take(Key.down_arrow) - _take(Key.up_arrow)
        if not (across or down):
            return
        if here is None:
            self._go(stops[0 if across + down > 0 else -1])
        elif across and here.role == "slider":
            self.nudge, self.since = across, imgui.get_time()
        elif down and (found := _above_or_below(stops, here, down)):
            self._go(found)
        elif down and self.name:
            self.scroll = down  # there may be more to read
        else:
            near = [stop for stop in stops if stop.surface is here.surface]
            self._go(near[(near.index(here) + (across or down)) % len(near)])

    def _act(self, top: Layer) -> None:
        if self.name is None:
            return
        if any(_take(key, repeats=False) for key in (Key.enter, Key.keypad_enter, Key.space)):
            self.acted, self.since = True, imgui.get_time()
        elif top == "cards" and _take(Key.escape, repeats=False):
            self.name = None

    def _go(self, stop: Stop) -> None:
        self.name, self.arrived, self.since = stop.name, True, imgui.get_time()


def _take(key: imgui.Key, repeats: bool = True) -> bool:
    pressed = imgui.is_key_pressed(key, repeats)
    if pressed:
        imgui.internal.set_key_owner(key, _OWNER, _ONLY_OURS)
    return pressed


def _tabbed(stops: list[Stop], here: Stop | None, way: int) -> Stop:
    if here is None:
        return stops[0 if way > 0 else -1]
    start = stops.index(here)
    onward = (stops[(start + way * count) % len(stops)] for count in range(1, len(stops)))
    return next((s for s in onward if s.listing is None or s.listing != here.listing), here)


def _above_or_below(stops: list[Stop], here: Stop, way: int) -> Stop | None:
    x, y = here.box.centre

    def distance(stop: Stop) -> float:
        sideways = max(stop.box.x - x, x - stop.box.right, 0)
        return abs(stop.box.centre[1] - y) + _SIDEWAYS_COST * min(sideways, here.box.height)

    beyond = [
        stop
        for stop in stops
        if stop.surface is here.surface and (stop.box.centre[1] - y) * way > here.box.height / 2
    ]
    return min(beyond, key=lambda s: (distance(s), abs(s.box.centre[0] - x)), default=None)
