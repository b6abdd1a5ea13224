"""The pinned baseline and the present run, side by side at the same completed season."""

from functools import partial

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.baseline import Baseline, Match, match
from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.compare_overlay import overlaid
from evo3d.lab.charts.run import population
from evo3d.lab.comparison_words import forewarnings, intention, sentence_case
from evo3d.lab.frame import Frame
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.chart_view import chart_view
from evo3d.ui.compare_commands import pin, unpin
from evo3d.ui.compare_repeat import RepeatForm
from evo3d.ui.controls import button
from evo3d.ui.keys import hint
from evo3d.ui.memo import Memo
from evo3d.ui.table import ROW, column_widths, table
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, SMALL, SMALL_STRONG, STRONG, TITLE

_HEADINGS = ("", "Baseline", "This run", "Difference")
_TABLE, _CHART_TABLE = 350, 440  # wide
_LEAST_CHART = Box(0, 0, 340, 133)
_PROSE = 620  # the widest that a paragraph is
_HOW = (
    "Pin this run as the baseline. Then change one setting and restart, or choose another "
    "experiment. The baseline stays here, and as dashed lines on the charts."
)
_ANECDOTE = "One run each cannot tell an effect from luck."
_TEST = "Test it with other seeds"

_Shown = tuple[Match, list[list[str]], Chart]


def _side_by_side(baseline: Baseline, frame: Frame) -> _Shown:
    found = match(frame, baseline)
    rows = [
        [sentence_case(q.label), q.show(theirs), q.show(ours), q.show(ours - theirs, "+")]
        for q, theirs, ours in found.rows
    ]
    return found, rows, overlaid(population, frame, baseline)[0]


class SideBySide:
    def __init__(self, form: RepeatForm) -> None:
        self._form = form
        self._memo: tuple[Baseline, Memo[_Shown]] | None = None

    def tools(self, canvas: Canvas, bench: Bench, row: Box) -> None:
        if bench.desk.pages.baseline is None:
            return
        swap = "Bring the baseline back to life, and pin this run in its place"
        for name, label, tip, command in (
            ("unpin", "Unpin", "Drop the baseline", partial(unpin, bench)),
            ("swap", "Swap", swap, bench.desk.swap_with_baseline),
            ("pin", "Replace", hint("Pin this run instead", "pin"), partial(pin, bench)),
        ):
            box, row = row.cut_right(canvas.width(label, SMALL_STRONG) + 12, 4)
            if button(canvas, name, box, label, tip, style=SMALL_STRONG) and not bench.desk.doing:
                command()

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack, height: float) -> None:
        baseline, frame, floor = bench.desk.pages.baseline, bench.status.latest, stack.y + height
        if baseline is None or frame is None:
            _invitation(canvas, bench, stack)
            return
        if self._memo is None or self._memo[0] is not baseline:
            self._memo = baseline, Memo(partial(_side_by_side, baseline))
        found, rows, chart = self._memo[1](frame, bench.status)
        muted = canvas.palette.muted
        canvas.paragraph(stack, f"Baseline: {baseline.label}", STRONG, gap=4)
        if rows:
            differences = "; ".join(found.differences) or "nothing yet. Change a setting"
            canvas.paragraph(stack, f"What differs: {differences}.", SMALL, gap=3)
        canvas.paragraph(stack, found.timing, SMALL, canvas.palette.accent_text, GAP)
        if not rows:
            return
        plans = self._form.plans(bench, frame)
        if plan := plans.get("before"):
            row = stack.row(CONTROL)
            rest = self._form.start_button(canvas, bench, row, _TEST, "before")
            words = Stack(rest.x, rest.y, rest.width)
            offer = f"{intention(plan, 'before')} {forewarnings(plan)}".strip()
            canvas.paragraph(words, offer, SMALL, muted)
            stack.y = max(stack.y, words.y) + GAP
        # They cannot repeat the use of a tool, or the timing of a change.
        testable = plan or ("pinned" in plans and plans["pinned"].baseline)
        anecdote = f"{_ANECDOTE} Other seeds can." if testable else _ANECDOTE
        closing = canvas.height(anecdote, SMALL, stack.width) + 6
        box = stack.row(max(floor - stack.y - closing, _LEAST_CHART.height), 4)
        wide = max(_TABLE, sum(column_widths(canvas, _HEADINGS, rows)) + PADDING + GAP)
        if box.width >= wide + PADDING + (_CHART_TABLE if bench.tables else _LEAST_CHART.width):
            box, beside = box.cut_left(wide, PADDING)
            chart_view(canvas, "side-by-side", beside, chart, bench.tables, key=True)
        table(canvas, "match", box._replace(height=box.height // ROW * ROW), _HEADINGS, rows)
        canvas.paragraph(stack, anecdote, SMALL, muted)


def _invitation(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    stack.width = min(stack.width, _PROSE)
    canvas.paragraph(stack, "What difference does a change make?", TITLE, gap=GAP)
    canvas.paragraph(stack, _HOW, BODY, canvas.palette.muted, PADDING)
    label = f"{icons.ICON_FA_THUMBTACK}  Pin this run"
    box = stack.row(CONTROL).cut_left(canvas.width(label, STRONG) + 2 * PADDING)[0]
    if button(canvas, "pin", box, label, hint("Keep this run to compare with", "pin"), "accent"):
        pin(bench)
