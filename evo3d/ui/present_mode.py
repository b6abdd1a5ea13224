"""Present mode: the habitat fills the screen, under a few large captions."""

import math

from imgui_bundle import imgui

from evo3d.lab.baseline import Baseline
from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.compare_overlay import overlaid
from evo3d.lab.charts.measures import measure_charts
from evo3d.lab.charts.pairs import Pair, Plane, phase_plot, trait_scatter
from evo3d.lab.charts.run import population, trait_histograms, trait_means
from evo3d.lab.charts.spectra import allele_frequencies, distributions
from evo3d.lab.frame import Frame
from evo3d.ui import captions, control_strip, legend, overlays, side_by_side
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.chart_view import chart_key, chart_view, series_key
from evo3d.ui.choosers import pager
from evo3d.ui.keys import hint
from evo3d.ui.memo import Memo
from evo3d.ui.plane_view import plane_view
from evo3d.ui.surfaces import card
from evo3d.ui.theme import GAP, LINE, MARGIN, PADDING, STRONG

_LAID_OUT_FOR = (1024, 576)  # on a larger screen everything grows in proportion
_MAGNIFICATIONS = 20  # to a whole
_CHART_ACROSS, _CHART_DOWN = 0.48, 0.45  # of the room, beside one habitat or under two
_PAGER = 84
_LEAST_CHART = 150  # tall
_LEAST_SENTENCE = 360  # wide, to share a row with the followed animal
_CLEAR_OF_CAPTIONS = 330  # a shorter habitat runs under them


def magnification(width: float, height: float) -> float:
    times = min(width / _LAID_OUT_FOR[0], height / _LAID_OUT_FOR[1])
    return max(1.0, math.floor(times * _MAGNIFICATIONS) / _MAGNIFICATIONS)


class PresentMode:
    def __init__(self, notices: overlays.Notices, key: legend.LegendStrip) -> None:
        self.strip = control_strip.ControlStrip()
        self._notices, self._legend = notices, key
        self._charts = Memo(self._every_chart)
        self._baseline: Baseline | None = None

    def draw(self, canvas: Canvas, bench: Bench, window: Box) -> Box:
        """Returns what is left for the habitat. Captions and the strip come and go over it."""
        frame, paired = bench.status.frame, side_by_side.is_paired(bench)
        top, free = window.inset(MARGIN).cut_top(captions.HEIGHT, GAP)
        floor = free.bottom
        if self.strip.is_wanted(canvas, bench):
            strip = free.cut_bottom(control_strip.HEIGHT)[0]
            self.strip.draw(canvas, bench, strip)
            floor = strip.y - GAP
        else:
            imgui.set_mouse_cursor(imgui.MouseCursor_.none)
        if frame is None:
            self._notices.draw(canvas, bench, free)
            if not bench.status.error:
                overlays.preparing(canvas, bench, free)
            return window
        _heading(canvas, bench, top, frame)
        if bench.talk.chart_shown:
            if paired:
                box, free = free.cut_bottom(max(free.height * _CHART_DOWN, _LEAST_CHART), GAP)
            else:
                box, free = free.cut_right(free.width * _CHART_ACROSS, GAP)
            self._chart(canvas, bench, box._replace(height=floor - box.y), frame)
        over = free._replace(height=min(floor, free.bottom) - free.y)
        if over.height >= captions.HEIGHT:
            self._foot(canvas, bench, over.cut_bottom(captions.HEIGHT)[0], frame)
        self._notices.draw(canvas, bench, over.cut_bottom(captions.HEIGHT, GAP)[1])
        roomy = free.height >= _CLEAR_OF_CAPTIONS
        return free.cut_bottom(legend.HEIGHT)[1] if roomy else free

    def _foot(self, canvas: Canvas, bench: Bench, room: Box, frame: Frame) -> None:
        view = bench.view
        text = bench.talk.caption or view.notice
        row = None if view.selected is None else frame.scene.row(view.selected)
        paired = side_by_side.is_paired(bench)
        # Of two habitats, it is the one on the right that the animal lives in.
        box, rest = (room.cut_right if paired else room.cut_left)(captions.FOLLOWED_WIDTH, GAP)
        if row is not None and (not text or rest.width >= _LEAST_SENTENCE):
            captions.followed(canvas, bench, box, frame, row)
            middle = room.inset(box.width + GAP, 0)
            room = middle if text and captions.fits_a_line(canvas, text, middle) else rest
        elif not text:
            self._legend.draw(canvas, bench, room.cut_bottom(legend.HEIGHT)[0], frame)
        if text:
            captions.sentence(canvas, room, text)

    def _chart(self, canvas: Canvas, bench: Bench, box: Box, frame: Frame) -> None:
        talk, twin, pinned = bench.talk, bench.status.twin, bench.desk.pages.baseline
        # The dashed line is whichever run is shown alongside.
        self._baseline = Baseline.of(twin.later) if twin else pinned
        which = id(pinned), talk.pairing.partner, twin and twin.later.run_number
        charts = self._charts(frame, bench.status, which, bench.trait_pair, bench.kind_pair)
        index = talk.chart % len(charts)
        with card(canvas, "card:chart", box):
            foot, body = box.inset(PADDING, 10).cut_bottom(LINE, 2)
            turn, key = foot.cut_right(_PAGER, GAP)
            titles = [f"{chart.title} ({chart.unit})" for chart in charts]
            talk.chart = pager(canvas, "chart", turn, titles, index, hint("Next chart", "next-tab"))
            chart = charts[index]
            if isinstance(chart, Chart):
                if not chart.stacked:  # bands are named where they lie
                    chart_key(canvas, key, chart)
                chart_view(canvas, "large", body, chart, bench.tables, key=False)
                return
            title, body = body.cut_top(LINE)
            canvas.text(title, chart.title, STRONG)
            series_key(canvas, key, () if chart.directed else chart.groups)
            plane_view(canvas, bench, "large", body, chart)

    def _every_chart(
        self, frame: Frame, _dashed: object, traits: Pair, kinds: Pair
    ) -> list[Chart | Plane]:
        counts, means = (overlaid(how, frame, self._baseline) for how in (population, trait_means))
        phase = [phase_plot(frame, kinds)] if len(frame.world.kinds) > 1 else []
        scatter = [trait_scatter(frame, traits)] if len(frame.world.traits) > 1 else []
        spectra = [*allele_frequencies(frame), *distributions(frame)]
        own = overlaid(measure_charts, frame, self._baseline)
        return [*counts, *phase, *scatter, *means, *trait_histograms(frame), *spectra, *own]


def _heading(canvas: Canvas, bench: Bench, row: Box, frame: Frame) -> None:
    if side_by_side.is_paired(bench):
        side = (row.width - captions.SEASON_WIDTH) / 2 - GAP
        (left, rest), right = row.cut_left(side, GAP), row.cut_right(side)[0]
        side_by_side.labels(canvas, bench, left, right, row.centre[0])
        captions.season(canvas, bench, rest.cut_left(captions.SEASON_WIDTH)[0], frame)
    else:
        box, rest = row.cut_left(captions.SEASON_WIDTH, GAP)
        captions.season(canvas, bench, box, frame)
        captions.counts(canvas, rest, frame)
