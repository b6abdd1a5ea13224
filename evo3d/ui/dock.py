"""The dock along the bottom: the chosen tab's page, the row of tabs, and the timeline."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.nouns import worded
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.layout import FOLDED_DOCK, TAB_ROW
from evo3d.ui.surfaces import card
from evo3d.ui.tabs import TABS, tabs_of
from evo3d.ui.theme import BODY, CONTROL, PADDING, STRONG
from evo3d.ui.timeline import Timeline

_TAB_HEIGHT = 28
_TAB_PADDING, _LEAST_PADDING = 14, 6
_TABLE_BUTTON = 72
_ABOVE_PAGE, _BELOW_PAGE = 10, 2
_LEAST_SPARE = 60  # every page is left this much of the tabs' row


class Dock:
    def __init__(self) -> None:
        self.pages = {tab.name: tab.page() for tab in TABS}
        self._timeline = Timeline()

    def height(self, bench: Bench) -> float:
        """What the open tab asks for. A page with a `height` of its own may ask for more."""
        tab = tabs_of(bench.world)[bench.tab]
        asks = getattr(self.pages[tab.name], "height", None)
        return max(tab.height, asks(bench)) if asks else tab.height

    def draw(self, canvas: Canvas, bench: Bench, box: Box) -> None:
        unfolded = box.height > FOLDED_DOCK
        with card(canvas, "card:dock", box):
            # The tabs are at the foot, where pages of different heights do not move them.
            row, strip = box.cut_bottom(FOLDED_DOCK)[0].cut_top(TAB_ROW)
            row, strip = row.inset(6, 0).middle(_TAB_HEIGHT), strip.inset(PADDING, 0)
            spare = _tab_row(canvas, bench, row, unfolded)
            body = box.inset(PADDING, 0).cut_bottom(box.bottom - row.y, _BELOW_PAGE)[1]
            body = body.cut_top(_ABOVE_PAGE)[1]
            if unfolded and bench.status.frame:
                self.pages[bench.tab_names[bench.tab]].draw(canvas, bench, body, spare)
            elif unfolded:
                words = "Charts begin when the run does."
                canvas.text(body, words, BODY, canvas.palette.muted, CENTRE)
            self._timeline.draw(canvas, bench, strip)


def _tab_row(canvas: Canvas, bench: Bench, row: Box, unfolded: bool) -> Box:
    """Returns the space between the tabs and the buttons."""
    box, row = row.cut_right(CONTROL, 2)
    icon = icons.ICON_FA_ANGLES_DOWN if unfolded else icons.ICON_FA_ANGLES_UP
    tip = hint("Fold or unfold the charts", "charts")
    if button(canvas, "fold:charts", box, icon, tip, "bare"):
        bench.folds.toggle("charts")

    # Short of room, the Table button loses its word, and then so do the tabs that are not open.
    tabs = tabs_of(bench.world)
    # They are fitted to the dock at its narrowest, so that no page moves them.
    room = row.width - bench.folds.widening - (_LEAST_SPARE + CONTROL if unfolded else 0)
    words = [canvas.width(tab.label, STRONG) for tab in tabs]
    padding = min((room - sum(words)) // len(tabs), _TAB_PADDING)
    labelled = padding >= _LEAST_PADDING
    widths = [width + (padding if labelled else _TAB_PADDING) for width in words]
    roomy = room + bench.folds.widening - sum(widths) >= _TABLE_BUTTON - CONTROL
    icon_width = min((room - max(widths)) // max(len(tabs) - 1, 1), CONTROL)
    if unfolded and tabs[bench.tab].tables:
        box, row = row.cut_right(_TABLE_BUTTON if roomy else CONTROL)
        label = icons.ICON_FA_TABLE + ("  Table" if roomy else "")
        tip = hint("Show each chart’s numbers", "tables")
        if button(canvas, "tables", box, label, tip, "chosen" if bench.tables else "bare"):
            bench.toggle_tables()
    for index, tab in enumerate(tabs):
        chosen = unfolded and index == bench.tab
        if labelled or chosen:
            label, tip, width = tab.label, tab.tip, widths[index]
        else:
            label, tip, width = tab.icon, f"{tab.label}\n{tab.tip}", icon_width
        (box, row), tip = row.cut_left(width), worded(bench.world, tip)
        if button(canvas, f"tab:{tab.name}", box, label, tip, "chosen" if chosen else "bare"):
            bench.show_tab(index)
    return row
