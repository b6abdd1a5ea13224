"""Present mode's controls, which come when the mouse moves and go when it rests."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.ui import bookmark_commands
from evo3d.ui.bench import Bench
from evo3d.ui.bookmark_menu import bookmark_menu
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button
from evo3d.ui.help import help_button
from evo3d.ui.keys import hint
from evo3d.ui.paces import ALL_PACES, FEWER_PACES, pace_control, play_button
from evo3d.ui.show_menu import show_menu
from evo3d.ui.side_by_side import side_by_side_button
from evo3d.ui.surfaces import card
from evo3d.ui.theme import CONTROL, GAP
from evo3d.ui.view_menu import view_menu

HEIGHT = 42
LINGER_SECONDS = 2.2  # less than the loop takes to come to rest, or the strip would stay

_BUTTONS, _GROUPS, _EDGE, _BETWEEN = 11, 5, 6, 2


class ControlStrip:
    def __init__(self) -> None:
        self._stirred_at: float | None = None
        self._hovered = False

    def wake(self) -> None:
        self._stirred_at = imgui.get_time()

    def is_wanted(self, canvas: Canvas, bench: Bench) -> bool:
        """Ask once a frame."""
        moved = imgui.get_io().mouse_delta
        in_use = self._hovered or imgui.is_popup_open("", imgui.PopupFlags_.any_popup.value)
        by_key = bench.menu_request or bench.talk.bookmarks.captioning or canvas.focus.name
        if moved.x or moved.y or in_use or by_key or imgui.is_key_pressed(imgui.Key.tab):
            self.wake()
        since = self._stirred_at
        return since is not None and imgui.get_time() - since < LINGER_SECONDS

    def draw(self, canvas: Canvas, bench: Bench, room: Box) -> None:
        talk, view = bench.talk, bench.view
        fixed = _BUTTONS * (CONTROL + _BETWEEN) + (_GROUPS - 1) * GAP + 2 * _EDGE
        paces = ALL_PACES if fixed + ALL_PACES <= room.width else FEWER_PACES
        box = room.inset((room.width - fixed - paces) / 2, 0)
        row = box.inset(_EDGE)

        def place(width: float = CONTROL, gap: float = 0) -> Box:
            nonlocal row
            taken, row = row.cut_left(width, _BETWEEN + gap)
            return taken

        def pressed(name: str, at: Box, icon: str, tip: str, on: bool = False) -> bool:
            return button(canvas, name, at, icon, hint(tip, name), "chosen" if on else "bare")

        with card(canvas, "card:strip", box):
            self._hovered = imgui.is_window_hovered()
            play_button(canvas, bench, place(gap=GAP / 2))
            pace_control(canvas, bench, place(paces, GAP / 2))
            if pressed("last-bookmark", place(), icons.ICON_FA_ANGLE_LEFT, "Previous bookmark"):
                bookmark_commands.step(bench, -1)
            bookmark_menu(canvas, bench, place())
            at = place(gap=GAP)
            if pressed("next-bookmark", at, icons.ICON_FA_ANGLE_RIGHT, "Next bookmark"):
                bookmark_commands.step(bench, 1)
            if view.close_look:
                if pressed("overview", place(), icons.ICON_FA_EXPAND, "See the whole habitat"):
                    view.overview()
            elif pressed("close-look", place(), icons.ICON_FA_MAGNIFYING_GLASS, "Close look"):
                bench.close_look()
            show_menu(canvas, bench, place())
            side_by_side_button(canvas, bench, place())
            at, icon = place(gap=2 * GAP), icons.ICON_FA_CHART_LINE
            if pressed("charts", at, icon, "One large chart", talk.chart_shown):
                talk.toggle_chart()
            view_menu(canvas, bench, place(), worded=False)
            help_button(canvas, bench, place())
            leave = "Leave present mode (Esc)"
            if button(canvas, "leave", place(), icons.ICON_FA_XMARK, leave, "bare"):
                talk.presenting = False
