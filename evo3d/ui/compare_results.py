"""What repeated runs show: the verdict first, then its charts, then what to be careful of."""

from dataclasses import replace
from functools import cached_property

from imgui_bundle import imgui

from evo3d.lab.charts import compare
from evo3d.lab.comparison import NOT_REPLAYED, Comparison
from evo3d.lab.comparison_words import (
    alone,
    headline,
    is_for,
    runs_table,
    sentence_case,
    subject,
    unlike,
)
from evo3d.lab.quantities import Quantity
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.chart_view import chart_key, chart_view
from evo3d.ui.compare_commands import watch
from evo3d.ui.compare_strips import strips_view
from evo3d.ui.controls import dropdown
from evo3d.ui.surfaces import menu
from evo3d.ui.table import column_widths, table
from evo3d.ui.theme import BODY, GAP, LINE, PADDING, SMALL, STRONG, TITLE

_CHOOSER, _MENU = 230, 360
_LEAST_CHART = Box(0, 0, 215, 160)
_TALLEST_CHART = 260
_LEAST_SELECTION, _TABLE_EXTRA = 200, 40  # high; wider than a chart
_WATCH = "Click to watch this run."
_MOVED_ON = "The run on show is another set-up."
_UNTOLD = "That does not mean that there is no effect."
_DRIFT = (
    "The marker does nothing, so only chance moves it. A trait is under selection if, seed after "
    "seed, it moves further one way than the marker does: its bar then misses the line."
)


class _Shown:
    """One quantity of one comparison. Its charts and words are made once."""

    def __init__(self, comparison: Comparison, quantity: Quantity) -> None:
        self.comparison, self.quantity = comparison, quantity
        self.difference = compare.paired_difference(comparison, quantity)
        self.ends = compare.run_ends(comparison, quantity)
        self.curves = compare.run_curves(comparison, quantity)
        self.subject, self.cautions = subject(comparison), comparison.cautions
        self.endings = [f"{arm.name.capitalize()}: {arm.endings}" for arm in comparison.arms]
        found = [f.quantity.kind for f in comparison.selection.values()]
        self.kind = quantity.kind if quantity.kind in found else next(iter(found), None)
        self.selection = None if self.kind is None else compare.selection(comparison, self.kind)

    @cached_property
    def runs(self) -> tuple[list[str], list[list[str]]]:
        return runs_table(self.comparison, self.quantity)


class Results:
    shown: _Shown | None = None

    def tools(self, canvas: Canvas, bench: Bench, row: Box, comparison: Comparison) -> None:
        if self.shown is None or self.shown.comparison is not comparison:
            self.shown = _Shown(comparison, comparison.quantities[0])
        shown, by_kind = self.shown, bench.compare_part == "selection"
        if by_kind:
            kinds = {f.quantity.kind: f.quantity for f in reversed(comparison.selection.values())}
            entries = [
                (kinds[k], kind.plural, "")
                for k, kind in enumerate(comparison.world.kinds)
                if k in kinds
            ]
            label = next((text for q, text, _ in entries if q.kind == shown.kind), "")
        else:
            verdicts = {name: f.verdict for name, f in comparison.findings.items()}
            entries = [(q, q.label, verdicts.get(q.name, "")) for q in comparison.quantities]
            label = shown.quantity.label
        if len(entries) < 2:
            return
        box = row.cut_right(min(row.width, _CHOOSER))[0]
        tip = "Choose a kind of animal" if by_kind else "Choose what to compare"
        asked = dropdown(canvas, "quantity", box, sentence_case(label), tip)
        with menu(canvas, "menu:quantity", box, _MENU, asked, GAP) as stack:
            for quantity, text, verdict in entries if stack else ():
                assert stack
                line = stack.row(LINE + 2)
                clicked, hovered = canvas.touch(f"quantity:{quantity.name}", line)
                if hovered or text == label:
                    canvas.fill(line, canvas.palette.accent_wash)
                canvas.text(line.inset(GAP, 0), sentence_case(text))
                canvas.text(line.inset(GAP, 0), verdict, SMALL, canvas.palette.muted, RIGHT)
                if clicked:
                    self.shown = _Shown(comparison, quantity)
                    imgui.close_current_popup()

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack, height: float) -> None:
        assert self.shown
        part = {"verdict": _verdict, "selection": _selection, "runs": _runs}[bench.compare_part]
        part(canvas, bench, stack, stack.y + height, self.shown)


def _verdict(canvas: Canvas, bench: Bench, stack: Stack, floor: float, shown: _Shown) -> None:
    comparison, quantity = shown.comparison, shown.quantity
    finding = comparison.findings.get(quantity.name)
    title, sentence = (
        (headline(finding), finding.sentence) if finding else alone(comparison, quantity)
    )
    if finding and finding.verdict == "cannot tell":
        sentence += f" {_UNTOLD}"
    canvas.paragraph(stack, title, TITLE, gap=3)
    canvas.paragraph(stack, sentence, SMALL, gap=3)
    _subject(canvas, bench, stack, shown)
    notes = [*shown.endings, *(each for each in shown.cautions if each != NOT_REPLAYED)]
    below = sum(canvas.height(note, SMALL, stack.width) + 2 for note in notes)
    count = 1 + (shown.difference is not None) + (shown.curves is not None)
    least = _LEAST_CHART.width + (_TABLE_EXTRA if bench.tables else 0)
    across = count if stack.width >= count * (least + PADDING) - PADDING else 2
    height = min(max(floor - stack.y - below - GAP, _LEAST_CHART.height), _TALLEST_CHART)
    rows = [stack.row(height, GAP) for _ in range(0, count, across)]
    boxes = iter(box for row in rows for box in row.columns(across, PADDING))
    if shown.difference:
        strips_view(canvas, "difference", next(boxes), shown.difference, bench.tables)
    if dot := strips_view(canvas, "ends", next(boxes), shown.ends, bench.tables, _WATCH):
        _watch(bench, comparison, *dot)
    if shown.curves:
        box = next(boxes)
        if not bench.tables:
            key, box = box.cut_bottom(SMALL.size, 2)
            chart_key(canvas, key, shown.curves)
        chart_view(canvas, "curves", box, shown.curves, bench.tables, key=False)
    for note in notes:
        canvas.paragraph(stack, note, SMALL, canvas.palette.muted, 2)


def _selection(canvas: Canvas, bench: Bench, stack: Stack, floor: float, shown: _Shown) -> None:
    muted = canvas.palette.muted
    if shown.selection is None:
        canvas.paragraph(stack, "There is no neutral marker to measure drift by.", BODY, muted)
        return
    canvas.paragraph(stack, _DRIFT, SMALL, gap=GAP)
    top, height = stack.y, min(max(floor - stack.y, _LEAST_SELECTION), 2 * _TALLEST_CHART)
    left, right = stack.row(0).columns(2, 2 * PADDING)
    words = Stack(left.x, top, left.width)
    for finding in shown.comparison.selection.values():
        if finding.quantity.kind == shown.kind:
            canvas.paragraph(words, headline(finding), STRONG, gap=2)
            canvas.paragraph(words, finding.sentence, SMALL, muted, GAP)
    _subject(canvas, bench, words, shown, " These are the experiment’s runs.")
    canvas.paragraph(words, shown.cautions[-1], SMALL, muted)
    box = right._replace(height=height)
    if dot := strips_view(canvas, "selection", box, shown.selection, bench.tables, _WATCH):
        _watch(bench, shown.comparison, -1, dot[1])
    stack.y = max(words.y, box.bottom)


def _runs(canvas: Canvas, bench: Bench, stack: Stack, floor: float, shown: _Shown) -> None:
    _subject(canvas, bench, stack, shown, " Click a run to watch it.")
    box = stack.row(max(floor - stack.y, _LEAST_CHART.height))
    headings, rows = shown.runs
    box = box.cut_left(min(box.width, 2 * sum(column_widths(canvas, headings, rows))))[0]
    picked = table(canvas, "run", box, headings, rows, _WATCH, worded=3)
    if picked is not None:
        seed, arm = divmod(picked, len(shown.comparison.arms))
        _watch(bench, shown.comparison, arm, seed)


def _subject(canvas: Canvas, bench: Bench, stack: Stack, shown: _Shown, more: str = "") -> None:
    """Which set-up the results are for, since the user may have moved on."""
    latest = bench.status.latest
    assert latest
    standing = unlike(shown.comparison, latest) if is_for(shown.comparison, latest) else _MOVED_ON
    warnings = [standing] * bool(standing) + [NOT_REPLAYED] * shown.comparison.skipped_changes
    canvas.paragraph(stack, shown.subject + more, SMALL, canvas.palette.muted, 3)
    if warnings:
        canvas.paragraph(stack, " ".join(warnings), SMALL, canvas.palette.accent_text, 3)
    stack.skip(4)


def _watch(bench: Bench, comparison: Comparison, arm: int, seed: int) -> None:
    watch(bench, replace(comparison.arms[arm].setup, seed=comparison.seeds[seed]))
