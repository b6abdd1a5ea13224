"""A sweep's report: one HTML file in the style of the lab report."""

import math
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from evo3d.lab.charts.sweep import SweepChart, sweep_charts
from evo3d.lab.charts.sweep_printed import sweep_svg
from evo3d.lab.quantities import Quantity
from evo3d.lab.report import Plate, svg_url, write_page
from evo3d.lab.sweeps.result import SweepResult

USUAL_CHARTS = 6  # unless the user says which
MOST_MULTIPLES = 36  # of one quantity
MOST_ROWS = 200


def usual_charts(result: SweepResult, first: Quantity) -> list[Quantity]:
    room = max(1, USUAL_CHARTS // math.prod(result.plan.shape[2:]))
    return list(dict.fromkeys([first, *result.quantities]))[:room]


def write_report(path: Path, result: SweepResult, charted: Sequence[Quantity]) -> None:
    multiples = math.prod(result.plan.shape[2:])
    charts = (c for q in charted for c in islice(sweep_charts(result, q), MOST_MULTIPLES))
    write_page(
        path,
        "sweep.html",
        plan=result.plan,
        cautions=result.cautions,
        charts=[_plate(chart) for chart in charts],
        left_out=max(0, multiples - MOST_MULTIPLES),
    )


def _plate(chart: SweepChart) -> Plate:
    rows = [chart.row(row) for row in range(min(chart.cells.size, MOST_ROWS))]
    image, thinned = svg_url(sweep_svg(chart)), len(rows) < chart.cells.size
    return Plate(chart.title, chart.unit, image, chart.headings, rows, thinned)
