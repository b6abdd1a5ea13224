"""The dock along the bottom: a row of tabs over the chosen tab's charts."""

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart import Chart
from evo3d.ui.chart_view import chart_key, chart_view, key_width
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.layout import TAB_ROW
from evo3d.ui.memo import Memo
from evo3d.ui.run_charts import TABS
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, STRONG

_TAB_HEIGHT = 28
_LEAST_CHART = 140  # wide; narrower charts go on pages
_LEAST_TABLE = 230
_LEAST_KEYED = 340  # for a chart that names its own series


class Dock:
    def __init__(self) -> None:
        self.charts: list[Chart] = []  # of the open tab, as last drawn
        self._memos = {tab.name: Memo(tab.charts) for tab in TABS}
        self._pages = dict.fromkeys(self._memos, 0)

    def draw(self, canvas: Canvas, bench: Bench, box: Box) -> None:
        frame, unfolded = bench.status.frame, box.height > TAB_ROW
        self.charts = []
        with card(canvas, "card:dock", box):
            row, body = box.cut_top(TAB_ROW)
            row = _tab_row(canvas, bench, row.inset(6, 0).middle(_TAB_HEIGHT), unfolded)
            body = body.inset(PADDING, 0).cut_bottom(GAP)[1]
            if unfolded and frame:
                self.charts = self._memos[TABS[bench.tab].name](frame, bench.status)
                self._draw_charts(canvas, bench, row, body)
            elif unfolded:
                words = "Charts begin when the run does."
                canvas.text(body, words, BODY, canvas.palette.muted, CENTRE)

    def _draw_charts(self, canvas: Canvas, bench: Bench, spare: Box, body: Box) -> None:
        """`spare` is the part of the tabs' row that they leave."""
        charts, tab = self.charts, TABS[bench.tab].name
        shared_key = len({tuple(series.label for series in c.series) for c in charts}) == 1
        least = _LEAST_TABLE if bench.tables else _LEAST_CHART if shared_key else _LEAST_KEYED
        pages = -(-len(charts) // max(1, int((body.width + PADDING) / (least + PADDING))))
        across, page = -(-len(charts) // pages), self._pages[tab] % pages
        if pages > 1:
            box, spare = spare.cut_right(56, 4)
            label = f"{page + 1}/{pages}  {icons.ICON_FA_ANGLE_RIGHT}"
            if button(canvas, "next-page", box, label, "The other charts of this tab", "link"):
                self._pages[tab] = page + 1
        shared_key &= key_width(canvas, charts[0]) + GAP <= spare.width
        if shared_key and not bench.tables:
            chart_key(canvas, spare.cut_right(GAP)[1], charts[0])
        boxes = body.columns(across, PADDING)
        for index, box in zip(range(page * across, len(charts)), boxes, strict=False):
            chart_view(canvas, f"{tab}:{index}", box, charts[index], bench.tables, not shared_key)


def _tab_row(canvas: Canvas, bench: Bench, row: Box, unfolded: bool) -> Box:
    """Returns the space between the tabs and the buttons."""
    for index, tab in enumerate(TABS):
        box, row = row.cut_left(canvas.width(tab.label, STRONG) + 20, 2)
        chosen = unfolded and index == bench.tab
        if button(
            canvas, f"tab:{tab.name}", box, tab.label, tab.tip, "chosen" if chosen else "bare"
        ):
            bench.show_tab(index)
    box, row = row.cut_right(CONTROL, 2)
    icon = icons.ICON_FA_ANGLES_DOWN if unfolded else icons.ICON_FA_ANGLES_UP
    if button(
        canvas, "fold:charts", box, icon, hint("Fold or unfold the charts", "charts"), "bare"
    ):
        bench.folds.toggle("charts")
    if unfolded:
        box, row = row.cut_right(72, 4)
        label, tip = f"{icons.ICON_FA_TABLE}  Table", hint("Show each chart’s numbers", "tables")
        if button(canvas, "tables", box, label, tip, "chosen" if bench.tables else "bare"):
            bench.toggle_tables()
    return row
