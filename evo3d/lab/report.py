"""The lab report: one HTML file that needs nothing else, for a screen, a printer or a reader."""

import base64
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import numpy as np

from evo3d.core.resources import resource
from evo3d.core.settings import show_value
from evo3d.core.version import __version__
from evo3d.core.world import Trait
from evo3d.lab.baseline import match
from evo3d.lab.charts import compare, why
from evo3d.lab.charts.chart import Chart
from evo3d.lab.charts.compare_overlay import overlaid
from evo3d.lab.charts.measures import measure_charts
from evo3d.lab.charts.pairs import Plane, phase_plot, usual_kinds
from evo3d.lab.charts.printed import AnyChart, svg
from evo3d.lab.charts.run import MANY_TRAITS, population, trait_histograms, trait_means
from evo3d.lab.charts.spectra import allele_frequencies, distributions
from evo3d.lab.comparison import Comparison
from evo3d.lab.comparison_words import is_for, unlike
from evo3d.lab.events import events_of
from evo3d.lab.explanation import explain
from evo3d.lab.frame import Frame
from evo3d.lab.notebook import Pages
from evo3d.lab.outcome import outcome_sentences
from evo3d.lab.quantities import find_quantity
from evo3d.lab.season_report import season_count, season_report
from evo3d.lab.trait_table import trait_table
from evo3d.storage.atomic import replacing

MOST_ROWS = 21  # of a table of times; the CSV exports have them all
MOST_EVENTS = 60
MOST_SEED_ROWS = 203
LAST_SEASONS = 3  # reported in words


class Plate(NamedTuple):
    """A chart with its table."""

    title: str
    unit: str
    image: str  # as a data URL
    headings: list[str]
    rows: list[list[str]]
    thinned: bool


def write_page(path: Path, template: str, **values: object) -> None:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("assets", "report")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"show_value": show_value, "version": __version__}
    page = templates.get_template(template).render(values)
    with replacing(path) as file:
        file.write(page.encode(errors="replace"))


def svg_url(image: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(image).decode()}"


def write_report(path: Path, frame: Frame, pages: Pages) -> None:
    # One that is left over from another set-up is no finding about this run.
    comparison = pages.comparison if pages.comparison and is_for(pages.comparison, frame) else None
    write_page(
        path,
        "report.html",
        frame=frame,
        notes=pages.notes,
        baseline=pages.baseline,
        match=pages.baseline and match(frame, pages.baseline),
        comparison=comparison,
        left_out=None if comparison else pages.comparison,
        unlike=comparison and unlike(comparison, frame),
        repeats=comparison and _repeats(comparison),
        **_results(frame, pages),
    )


def _results(frame: Frame, pages: Pages) -> dict[str, Any]:
    world, chronicle = frame.world, frame.chronicle
    seasons, events = season_count(frame), events_of(frame)
    many, pair = len(world.traits) >= MANY_TRAITS, usual_kinds(world)
    both = pair.up != pair.across and chronicle.curve["count"][:, pair].any(axis=0).all()
    phase = phase_plot(frame, pair) if both else None
    return {
        "trait_table": trait_table(frame) if many else None,
        "standing": outcome_sentences(frame),
        "population": _plates(*overlaid(population, frame, pages.baseline), phase),
        "traits": _plates(*overlaid(trait_means, frame, pages.baseline), small=many),
        "variation": _plates(*trait_histograms(frame), small=many) if not frame.extinct else [],
        "measures": _plates(*overlaid(measure_charts, frame, pages.baseline)),
        "alleles": _plates(*allele_frequencies(frame)),
        "distributions": _plates(*distributions(frame)),
        **(_why(frame) if world.traits else {"why": []}),
        "seasons": [season_report(frame, s + 1) for s in range(seasons)[-LAST_SEASONS:]],
        "events": events[:MOST_EVENTS],
        "more_events": max(0, len(events) - MOST_EVENTS),
    }


def _why(frame: Frame) -> dict[str, Any]:
    world, chronicle = frame.world, frame.chronicle
    outcome = find_quantity(world, frame.setup.experiment.outcome)
    kind = world.kinds[outcome.kind or 0].name
    span = world, chronicle.seasons[0], chronicle.now

    def moved(trait: Trait) -> float:
        return 0 if trait.neutral else abs(explain(*span, trait.name, kind).change)

    # The experiment's own trait if it has one, and otherwise the one that moved furthest.
    trait = max(world.traits, key=moved) if outcome.trait is None else world.traits[outcome.trait]
    falls = why.waterfalls(*span, trait.name, kind)
    offspring = why.offspring_chart(frame, trait.name, kind)
    return {"why": _plates(*falls, offspring), "why_sentences": [fall.sentence for fall in falls]}


def _repeats(comparison: Comparison) -> dict[str, list[Plate]]:
    first = comparison.quantities[0]
    charts = (compare.run_curves, compare.run_ends, compare.paired_difference)
    kinds = range(len(comparison.world.kinds))
    return {
        "outcome": _plates(*(chart(comparison, first) for chart in charts)),
        "selection": _plates(*(compare.selection(comparison, kind) for kind in kinds)),
    }


def _plates(*charts: AnyChart | None, small: bool = False) -> list[Plate]:
    plates = []
    for chart in charts:
        if isinstance(chart, Chart) and len(chart.xs):
            headings = [chart.x_label, *(series.label for series in chart.series)]
            rows, total = [chart.row(row) for row in _rows_to_print(chart.xs)], len(chart.xs)
        elif isinstance(chart, Plane):
            headings, total = list(chart.headings), chart.length
            rows = [chart.row(row) for row in _rows_to_print(np.arange(total))]
        elif chart is not None and not isinstance(chart, Chart):
            headings, rows, total = chart.headings, chart.table[:MOST_SEED_ROWS], len(chart.table)
        else:
            continue
        image = svg_url(svg(chart, small))
        plates.append(Plate(chart.title, chart.unit, image, headings, rows, len(rows) < total))
    return plates


def _rows_to_print(xs: np.ndarray) -> list[int]:
    """Evenly chosen, at whole seasons where there are enough of those, and always the last."""
    rows = np.arange(len(xs))
    if len(xs) > MOST_ROWS and (whole := np.flatnonzero(xs % 1 == 0)).size > 2:
        rows = whole
    return np.union1d(rows[:: -(-len(rows) // MOST_ROWS)], len(xs) - 1).tolist()
