"""The Sweep tab: the form, and a chart that fills in as the runs finish."""

from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.lab.charts.sweep import SweepChart, figures, sweep_charts
from evo3d.lab.comparison_words import sentence_case
from evo3d.lab.quantities import Quantity, quantities
from evo3d.lab.sweeps.keeping import export_sweep
from evo3d.lab.sweeps.result import SweepResult
from evo3d.lab.sweeps.running import Sweeping
from evo3d.storage.browsing import file_stem
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.choosers import choice, choice_width
from evo3d.ui.compare_commands import watch
from evo3d.ui.controls import Option, button
from evo3d.ui.requests import FileKind
from evo3d.ui.scrolling import scrolled
from evo3d.ui.sweep_form import SweepForm
from evo3d.ui.sweep_plots import heat_map, line_chart
from evo3d.ui.table import LazyRows, table
from evo3d.ui.theme import BODY, CONTROL, GAP, PADDING, SMALL, TITLE

_FORM, _FORM_SHARE = 290, 0.46
_HEADER, _EXPORT, _PROSE = CONTROL - 2, 88, 520
_WITH_RESULTS, _LEAST_CHART = 340, 150
_REFRESH_SECONDS = 0.2
_FOLDERS = FileKind("Folders", ("",))
_WATCH = "Click to watch the run nearest to this mean."
_WHY = (
    "A sweep tries each value of a setting with several seeds, and charts what came of them. "
    "One setting gives a line, and two give a map. Click any part of it to watch that run."
)


class _Shown:
    """One quantity of a sweep, as it stood a moment ago."""

    def __init__(self, result: SweepResult, quantity: Quantity) -> None:
        self.result, self.finished, self.made_at = result, result.finished, imgui.get_time()
        self.chart = next(sweep_charts(result, quantity))
        self.quantities = list(dict.fromkeys([*result.quantities, quantity]))
        plan, bars = result.plan, "" if self.chart.up else ", with 95% intervals"
        origin = f"“{plan.setup.experiment.title}”: means after {plan.length}{bars}."
        self.notes = " ".join([origin, *result.cautions])


class SweepPage:
    def __init__(self) -> None:
        self.form = SweepForm()
        self._shown: _Shown | None = None
        self._chosen: Quantity | None = None

    def height(self, bench: Bench) -> float:
        return _WITH_RESULTS if bench.desk.sweep else 0

    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        left, right = body.cut_left(min(_FORM, body.width * _FORM_SHARE), 1.5 * PADDING)
        for name, box in (("scroll:sweep:form", left), ("scroll:sweep", right)):
            with scrolled(canvas, name, box, canvas.heights.get(name, 0)) as whole:
                stack = Stack(whole.x, whole.y, whole.width)
                if box is left:
                    self.form.draw(canvas, bench, stack)
                elif sweep := bench.desk.sweep:
                    self._results(canvas, bench, stack, box.height, sweep)
                else:
                    stack.width = min(stack.width, _PROSE)
                    canvas.paragraph(stack, "What if it were more, or less?", TITLE, gap=4)
                    canvas.paragraph(stack, _WHY, BODY, canvas.palette.muted)
                canvas.heights[name] = int(stack.y - whole.y)

    def _results(
        self, canvas: Canvas, bench: Bench, stack: Stack, height: float, sweep: Sweeping
    ) -> None:
        floor, shown, palette = stack.y + height, self._refreshed(sweep), canvas.palette
        self._header(canvas, bench, stack.row(_HEADER, 4), shown, sweep)
        notes = sweep.failure or shown.notes
        below = canvas.height(notes, SMALL, stack.width) + GAP
        box = stack.row(max(floor - stack.y - below, _LEAST_CHART), 4)
        cell = (_table if bench.tables else _plot)(canvas, box, shown.chart)
        canvas.paragraph(
            stack, notes, SMALL, palette.alarm_text if sweep.failure else palette.muted
        )
        if cell is not None:
            run = shown.result.typical_run(shown.chart.quantity.name, cell)
            watch(bench, shown.result.plan.setup_of(run))

    def _refreshed(self, sweep: Sweeping) -> _Shown:
        result, shown = sweep.result, self._shown
        known = self._chosen if self._chosen in quantities(result.plan.world) else None
        quantity = known or result.outcome
        if shown and shown.result is result and shown.chart.quantity is quantity:
            recent = sweep.going and imgui.get_time() - shown.made_at < _REFRESH_SECONDS
            if recent or shown.finished == result.finished:
                return shown
        self._shown = _Shown(result, quantity)
        return self._shown

    def _header(
        self, canvas: Canvas, bench: Bench, row: Box, shown: _Shown, sweep: Sweeping
    ) -> None:
        chart = shown.chart
        box, row = row.cut_right(_EXPORT, GAP)
        label, tip = f"{icons.ICON_FA_FILE_EXPORT}  Export", "Write tables and a report in a folder"
        if shown.finished and not sweep.going and button(canvas, "sweep:export", box, label, tip):
            _export(bench, shown)
        box = row.cut_left(min(choice_width(canvas, chart.title), row.width))[0]
        options = [Option(q.name, sentence_case(q.label)) for q in shown.quantities]
        before = shown.quantities.index(chart.quantity)
        now = choice(canvas, "sweep:quantity", box, options, before, "Choose what to show")
        if now != before:
            self._chosen = shown.quantities[now]


def _plot(canvas: Canvas, box: Box, chart: SweepChart) -> int | None:
    """Returns the cell that was clicked."""
    cell = heat_map(canvas, box, chart, chart.up) if chart.up else line_chart(canvas, box, chart)
    if cell is None:
        return None
    released = imgui.is_item_deactivated()
    said = zip(chart.headings[-3:], figures(chart.quantity, chart.found, cell), strict=True)
    canvas.tooltip("\n".join([chart.plan.name_cell(cell), *map(": ".join, said), _WATCH]))
    return cell if released else None


def _table(canvas: Canvas, box: Box, chart: SweepChart) -> int | None:
    rows = LazyRows(chart.cells.size, chart.row, newest_first=False)
    widest = [rows[0], rows[len(rows) // 2], rows[len(rows) - 1]]
    row = table(canvas, "sweep:row", box, chart.headings, rows, _WATCH, widest=widest)
    return None if row is None else chart.cell_in_row(row)


def _export(bench: Bench, shown: _Shown) -> None:
    result = shown.result

    def write(folder: Path) -> None:
        bench.desk.export(folder, lambda _, path: export_sweep(result, path, shown.chart.quantity))

    name = file_stem(f"{' and '.join(each.setting.label for each in result.plan.varied)} sweep")
    bench.choose_file("Export the sweep to a new folder", _FOLDERS, write, name)
