"""The Why? tab: a question, its answer in one sentence, and the charts that bear it out."""

from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.why import Waterfall, offspring_chart, waterfalls
from evo3d.lab.explanation import explain
from evo3d.lab.frame import Frame
from evo3d.lab.span import Span
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.chart_view import chart_view
from evo3d.ui.controls import button
from evo3d.ui.memo import Memo
from evo3d.ui.scrolling import SCROLLBAR, scrolled
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, SMALL
from evo3d.ui.waterfall_view import least_height, waterfalls_view
from evo3d.ui.why_question import Question

_BOTH = 970  # in a narrower page, the offspring take turns with the waterfalls
_OFFSPRING_SHARE = 0.29
_LEAST_OFFSPRING = 160
_USUAL_HEIGHT, _CAUSE = 300, 20
_SWAP = 130
_DOTS = "A dot is one life, and the line is the mean."


class Answer(NamedTuple):
    sentence: str
    steps: tuple[int, int]
    waterfalls: list[Waterfall]


class WhyPage:
    def __init__(self) -> None:
        self.question = Question()
        self._answer, self._offspring = Memo(_answer), Memo(offspring_chart)
        self._swapped = False

    def height(self, bench: Bench) -> float:
        """A row more for each further cause of death, and for releases."""
        frame = bench.status.latest
        released = bool(frame and frame.chronicle.now["arrivals"].any())
        return _USUAL_HEIGHT + _CAUSE * (len(bench.world.deaths) - 2 + released)

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        status, frame = bench.status, bench.status.frame
        assert frame
        bench.span = bench.span.within(frame)
        row, body = body.cut_top(CONTROL, GAP)
        self.question.draw(canvas, bench, row, frame)
        world = frame.world
        asked = world.traits[self.question.trait].name, world.kinds[self.question.kind].name
        answer = self._answer(frame, status, bench.span, *asked)
        both = body.width >= _BOTH
        if both or self._swapped:
            box = body
            if both:
                box, body = body.cut_right(body.width * _OFFSPRING_SHARE, 2 * PADDING)
            # A mark may lie beyond the moment on show, where only the latest frame knows the lives.
            source = status.present if status.present and answer.steps[1] > frame.step else frame
            chart = self._offspring(source, status, *asked, *answer.steps)
            _draw_offspring(canvas, box, chart, bench.tables)
        if both or not self._swapped:
            with scrolled(canvas, "why", body, _height(canvas, body, answer)) as page:
                rest = _draw_answer(canvas, page, answer, bench.tables, 0 if both else _SWAP)
                if not both:
                    self._swap(canvas, rest, f"Offspring  {icons.ICON_FA_ANGLE_RIGHT}")
        else:
            self._swap(canvas, body.cut_top(20)[0], f"{icons.ICON_FA_ANGLE_LEFT}  The parts")

    def _swap(self, canvas: Canvas, box: Box, label: str) -> None:
        tip = "Change between the parts of the change, and offspring against the trait"
        if button(canvas, "why-swap", box.cut_right(_SWAP - 2 * PADDING)[0], label, tip, "link"):
            self._swapped = not self._swapped


def _answer(frame: Frame, span: Span, trait: str, kind: str) -> Answer:
    start, end = span.tallies(frame)
    found = explain(frame.world, start, end, trait, kind)
    falls = waterfalls(frame.world, start, end, trait, kind)
    return Answer(found.sentence, (found.start, found.end), falls)


def _sentence_height(canvas: Canvas, sentence: str, width: float) -> float:
    """Two lines at least, so that the chart holds still as the words change."""
    return max(canvas.height(sentence, BODY, width), 2 * BODY.size + 2)


def _height(canvas: Canvas, body: Box, answer: Answer) -> float:
    if not answer.waterfalls:
        return 0
    words = _sentence_height(canvas, answer.sentence, body.width - _SWAP - SCROLLBAR)
    return words + GAP + least_height(answer.waterfalls[0])


def _draw_answer(canvas: Canvas, box: Box, answer: Answer, as_table: bool, kept: float) -> Box:
    """Returns the room beside the sentence, which is `kept` wide."""
    height = _sentence_height(canvas, answer.sentence, box.width - kept)
    top, rest = box.cut_top(height, GAP)
    beside, words = top.cut_right(kept)
    if answer.waterfalls:
        canvas.wrapped(words, answer.sentence)
        steps = "Steps {:,} to {:,}".format(*answer.steps)
        waterfalls_view(canvas, rest, answer.waterfalls, steps, as_table)
    else:
        canvas.text(rest, answer.sentence, BODY, canvas.palette.muted, CENTRE)
    return beside.cut_top(CONTROL - 4)[0]


def _draw_offspring(canvas: Canvas, box: Box, chart: Chart, as_table: bool) -> None:
    if len(chart.xs) and not as_table and box.height >= _LEAST_OFFSPRING:
        caption, box = box.cut_bottom(canvas.height(_DOTS, SMALL, box.width), 4)
        canvas.wrapped(caption, _DOTS, SMALL, canvas.palette.muted)
    chart_view(canvas, "offspring", box, chart, as_table, key=False)
