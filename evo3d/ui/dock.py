"""The dock along the bottom: a row of tabs, the chosen tab's page, and the timeline."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.layout import FOLDED_DOCK, TAB_ROW, TIMELINE
from evo3d.ui.surfaces import card
from evo3d.ui.tabs import TABS
from evo3d.ui.theme import BODY, CONTROL, PADDING, STRONG
from evo3d.ui.timeline import Timeline

_TAB_HEIGHT = 28
_TAB_PADDING = 14
_TABLE_BUTTON = 72
_ABOVE_TIMELINE = 6
_LEAST_SPARE = 60  # every page is left this much of the tabs' row


class Dock:
    def __init__(self) -> None:
        self.pages = {tab.name: tab.page() for tab in TABS}
        self._timeline = Timeline()

    def height(self, bench: Bench) -> float:
        """What the open tab asks for. A page with a `height` of its own may ask for more."""
        tab = TABS[bench.tab]
        asks = getattr(self.pages[tab.name], "height", None)
        return max(tab.height, asks(bench)) if asks else tab.height

    def draw(self, canvas: Canvas, bench: Bench, box: Box) -> None:
        unfolded = box.height > FOLDED_DOCK
        with card(canvas, "card:dock", box):
            row, body = box.cut_top(TAB_ROW)
            spare = _tab_row(canvas, bench, row.inset(6, 0).middle(_TAB_HEIGHT), unfolded)
            strip, body = body.inset(PADDING, 0).cut_bottom(TIMELINE, _ABOVE_TIMELINE)
            if unfolded and bench.status.frame:
                self.pages[TABS[bench.tab].name].draw(canvas, bench, body, spare)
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
    widths = [canvas.width(tab.label, STRONG) + _TAB_PADDING for tab in TABS]
    left = row.width - sum(widths) - (_LEAST_SPARE if unfolded else 0)
    roomy, worded = left >= _TABLE_BUTTON, left >= (CONTROL if unfolded else 0)
    if unfolded and TABS[bench.tab].tables:
        box, row = row.cut_right(_TABLE_BUTTON if roomy else CONTROL)
        label = icons.ICON_FA_TABLE + ("  Table" if roomy else "")
        tip = hint("Show each chart’s numbers", "tables")
        if button(canvas, "tables", box, label, tip, "chosen" if bench.tables else "bare"):
            bench.toggle_tables()
    for index, tab in enumerate(TABS):
        chosen = unfolded and index == bench.tab
        if worded or chosen:
            label, tip, width = tab.label, tab.tip, widths[index]
        else:
            label, tip, width = tab.icon, f"{tab.label}\n{tab.tip}", CONTROL
        box, row = row.cut_left(width)
        if button(canvas, f"tab:{tab.name}", box, label, tip, "chosen" if chosen else "bare"):
            bench.show_tab(index)
    return row
