"""Where each panel goes, and which ones fold away when space is short."""

import math
from dataclasses import dataclass
from typing import Literal

from evo3d.ui.box import Box
from evo3d.ui.theme import MARGIN

Panel = Literal["settings", "ecosystem", "charts"]

SCALES = (1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5)
BAR_ROW = 48
TAB_ROW = 40
TIMELINE = 34
FOLDED_DOCK = TAB_ROW + TIMELINE

_SMALLEST = (640, 360)  # the least window that the panels are laid out in
_LEAST_SCALE = 0.5
_SCALE_STEPS = 20  # to a whole; each new scale costs new glyphs
_ONE_ROW = 1000  # a narrower window has two rows in its top bar
_SIDE = 232
_WIDE_SIDE, _WIDE_WINDOW = 264, 1600
_DOCK_HEIGHTS = (200, 306)
_MOST_DOCK = 0.62  # of the height below the bar
_KEPT_STAGE = 340  # a tall page leaves this much, and makes up for it in width
_LEAST_TALL_DOCK, _MOST_SQUEEZE = 322, 78
_NARROW_DOCK = 640  # rather than be narrower, the dock runs under the side panels
# Of the window, between the cards; more shows below the short ones. A laptop opens on a chart.
_LEAST_SHARE = {"ecosystem": 0.45, "settings": 0.45, "charts": 0.39}
_LEAST_STAGE = (360, 230)


def fitting_scale(wanted: float, width: float, height: float) -> float | None:
    """The scale nearest to `wanted` that a window has room for; None if it is too small for any."""
    room = min(width / _SMALLEST[0], height / _SMALLEST[1])
    room = math.floor(room * _SCALE_STEPS) / _SCALE_STEPS
    return min(max(wanted, SCALES[0]), SCALES[-1], room) if room >= _LEAST_SCALE else None


@dataclass(frozen=True)
class Layout:
    bar: Box
    settings: Box | None
    ecosystem: Box | None
    dock: Box  # only its tabs and the timeline while the charts are folded
    stage: Box  # what is left for the habitat
    shown: tuple[Panel, ...]


def arrange(window: Box, shown: tuple[Panel, ...], page_height: float = 0) -> Layout:
    """`page_height` is what the dock's open tab asks for."""
    bar, below = window.cut_top(BAR_ROW if window.width >= _ONE_ROW else 2 * BAR_ROW - 12)
    side = _WIDE_SIDE if window.width >= _WIDE_WINDOW else _SIDE
    low, high = _DOCK_HEIGHTS
    tall = max(min(max(window.height / 4, low), high), page_height + FOLDED_DOCK)
    most = max(below.height - _KEPT_STAGE - MARGIN, _LEAST_TALL_DOCK, tall - _MOST_SQUEEZE)
    squeezed = tall > most
    tall = min(tall, most, below.height * _MOST_DOCK)
    dock_height = round(tall) if "charts" in shown else FOLDED_DOCK
    rest, settings, ecosystem, dock = below.inset(MARGIN), None, None, None
    sides = ("settings" in shown) + ("ecosystem" in shown)
    if "charts" in shown and rest.width - sides * (side + MARGIN) < _NARROW_DOCK:
        dock, rest = rest.cut_bottom(dock_height, MARGIN)
    if "settings" in shown:
        settings, rest = rest.cut_left(side, MARGIN)
    # It widens only to the right: the tabs stay put, and a verdict never covers the conclusion.
    if dock is None and "charts" in shown and squeezed:
        dock, rest = rest.cut_bottom(dock_height, MARGIN)
    if "ecosystem" in shown:
        ecosystem, rest = rest.cut_right(side, MARGIN)
    if dock is None:
        dock, rest = rest.cut_bottom(dock_height, MARGIN)
    return Layout(bar, settings, ecosystem, dock, rest.inset(-MARGIN), shown)


class Folds:
    """A panel unfolds by itself while the habitat keeps most of the window, or when asked."""

    def __init__(self) -> None:
        self._wanted: list[Panel] = ["ecosystem", "settings", "charts"]  # the first matters most
        self._asked: set[Panel] = set()
        self._hidden = False
        self._shown: tuple[Panel, ...] = ()
        self.widening = 0.0  # of the dock, for the page that is open

    def layout(self, window: Box, page_height: float = 0) -> Layout:
        layout = arrange(window, ())
        for panel in [] if self._hidden else self._wanted:
            trial = arrange(window, (*layout.shown, panel))
            _, _, width, height = trial.stage
            if panel in self._asked:
                fits = not layout.shown or (width >= _LEAST_STAGE[0] and height >= _LEAST_STAGE[1])
            else:
                fits = width * height >= _LEAST_SHARE[panel] * window.width * window.height
            if fits:
                layout = trial
            elif panel not in self._asked:
                break  # a lesser panel does not take the place of a greater
        self._shown = layout.shown
        # A tall page takes its room from the habitat, so that changing tabs folds nothing.
        fitted = arrange(window, layout.shown, page_height)
        self.widening = fitted.dock.width - layout.dock.width
        return fitted

    def is_open(self, panel: Panel) -> bool:
        return panel in self._shown

    def open(self, panel: Panel) -> None:
        """Unfold a panel. Others that are open stay so, if there is any room for them."""
        self._wanted = [panel, *(other for other in self._shown if other != panel)]
        self._asked, self._hidden = set(self._wanted), False

    def open_all(self) -> None:
        """As far as there is any room."""
        self._wanted = Folds()._wanted
        self._asked, self._hidden = set(self._wanted), False

    def toggle(self, panel: Panel) -> None:
        if self.is_open(panel):
            self._wanted = [other for other in self._shown if other != panel]
        else:
            self.open(panel)

    def reveal(self, panel: Panel) -> None:
        """Unfold a panel that is folded only for want of room."""
        if panel in self._wanted and not self._hidden and not self.is_open(panel):
            self.open(panel)

    def toggle_all(self) -> None:
        self._hidden = bool(self._shown)
        if not self._wanted:
            self._wanted = Folds()._wanted
