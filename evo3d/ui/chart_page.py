"""A page of the dock that is only charts, side by side."""

from collections.abc import Callable

from evo3d.lab.baseline import Baseline
from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.compare_overlay import overlaid
from evo3d.lab.frame import Frame
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.chart_view import chart_key, chart_view, key_width
from evo3d.ui.choosers import pager
from evo3d.ui.memo import Memo
from evo3d.ui.theme import GAP, PADDING, SMALL, SMALL_STRONG, STRONG

_LEAST_CHART = 140  # wide; narrower charts go on pages
_PAGER = 84
_LEAST_TABLE = 230
_LEAST_OVERLAID = 440  # for a table with the baseline's columns, too
_LEAST_KEYED = 340  # for a chart that names its own series


class ChartPage:
    def __init__(
        self, name: str, charts: Callable[[Frame], list[Chart]], overlays: bool = False
    ) -> None:
        """With `overlays`, a pinned baseline is drawn on its charts."""
        self._build, self._overlays = charts, overlays
        self._baseline: Baseline | None = None
        self.charts: list[Chart] = []  # as last drawn
        self._name, self._memo, self._page = name, Memo(charts), 0

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        assert bench.status.frame
        if self._overlays and (baseline := bench.desk.pages.baseline) is not self._baseline:
            self._baseline = baseline
            self._memo = Memo(lambda frame: overlaid(self._build, frame, baseline))
        charts = self.charts = self._memo(bench.status.frame, bench.status)
        keyless = all(c.stacked or len(c.series) == 1 for c in charts)  # they name themselves
        shared_key = keyless or len({tuple(s.label for s in c.series) for c in charts}) == 1
        least: float = _LEAST_CHART if shared_key else _LEAST_KEYED
        least = _LEAST_TABLE if bench.tables else least
        if self._baseline and (bench.tables or not shared_key):
            least = _LEAST_OVERLAID
        if keyless or not shared_key:
            least = max(least, *(_title_width(canvas, chart, not keyless) for chart in charts))
        if bench.tables:
            least = max(least, *(_headings_width(canvas, chart) for chart in charts))
        pages = -(-len(charts) // max(1, int((body.width + PADDING) / (least + PADDING))))
        across, page = -(-len(charts) // pages), self._page % pages
        if pages > 1:
            box, spare = spare.cut_right(min(_PAGER, spare.width - 2), 2)
            titles = [
                ", ".join(chart.title for chart in charts[first : first + across])
                for first in range(0, len(charts), across)
            ]
            self._page = pager(canvas, "page", box, titles, page, "The next charts of this tab")
        if shared_key and not (keyless or bench.tables):
            if key_width(canvas, charts[0]) + GAP > spare.width:
                spare, body = body.cut_top(SMALL.size, 2)
            chart_key(canvas, spare.cut_right(GAP)[1], charts[0])
        boxes = body.columns(across, PADDING)
        for index, box in zip(range(page * across, len(charts)), boxes, strict=False):
            name = f"{self._name}:{index}"
            chart_view(canvas, name, box, charts[index], bench.tables, not shared_key)


def _title_width(canvas: Canvas, chart: Chart, keyed: bool) -> float:
    beside = key_width(canvas, chart) if keyed else 0
    return max(canvas.width(chart.title, STRONG) + beside, canvas.width(chart.when_empty))


def _headings_width(canvas: Canvas, chart: Chart) -> float:
    labels = [chart.x_label, *(series.label for series in chart.series)]
    return sum(canvas.width(label, SMALL_STRONG) + GAP for label in labels) + PADDING
