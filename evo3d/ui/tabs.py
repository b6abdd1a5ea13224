"""The dock's tabs, in order."""

from collections.abc import Callable
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple, Protocol

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.world import World
from evo3d.lab.charts.measures import charted, measure_charts
from evo3d.lab.charts.run import population, trait_histograms, trait_means
from evo3d.lab.charts.spectra import allele_frequencies, distributions
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.chart_page import ChartPage
from evo3d.ui.compare_page import ComparePage
from evo3d.ui.events_page import EventsPage
from evo3d.ui.families_page import FamiliesPage
from evo3d.ui.pairs_page import PairsPage
from evo3d.ui.seasons_page import SeasonsPage
from evo3d.ui.sweep_page import SweepPage
from evo3d.ui.why_page import WhyPage


class Page(Protocol):
    def draw(self, canvas: Canvas, bench: Bench, body: Box, spare: Box) -> None:
        """Called only while there is a frame. `spare` is what the tabs leave of their row."""


class Tab(NamedTuple):
    name: str
    label: str
    icon: str  # stands for the label in a narrow dock
    tip: str
    page: Callable[[], Page]  # each window makes its own
    height: float = 0  # of the body, if it wants more than usual; a short window gives less
    tables: bool = True  # whether it has charts to show as tables
    applies: Callable[[World], object] = lambda _: True


_has_traits = attrgetter("traits")

TABS = (
    Tab(
        "population",
        "Population",
        icons.ICON_FA_CHART_AREA,
        "How many are alive, and how many came and went",
        partial(ChartPage, "population", population, overlays=True),
    ),
    Tab(
        "traits",
        "Traits",
        icons.ICON_FA_CHART_LINE,
        "Each trait’s mean over time. A mean moves as animals are born and die; no animal changes",
        partial(ChartPage, "traits", trait_means, overlays=True),
        height=166,
        applies=_has_traits,
    ),
    Tab(
        "variation",
        "Variation",
        icons.ICON_FA_CHART_COLUMN,
        "How each trait is spread among the living",
        partial(ChartPage, "variation", trait_histograms),
        height=166,
        applies=_has_traits,
    ),
    Tab(
        "genes",
        "Genes",
        icons.ICON_FA_DNA,
        "How many of the living have each allele of each gene, now",
        partial(ChartPage, "genes", distributions),
        height=166,
        applies=attrgetter("spectra"),
    ),
    Tab(
        "alleles",
        "Alleles",
        icons.ICON_FA_LAYER_GROUP,
        "Each allele’s share of the living over time. Alleles lie on a ring, so they have no mean",
        partial(ChartPage, "alleles", allele_frequencies),
        height=196,
        applies=lambda world: any(spectrum.circular for spectrum in world.spectra),
    ),
    Tab(
        "measures",
        "Measures",
        icons.ICON_FA_RULER,
        "What this world counts for itself, season by season",
        partial(ChartPage, "measures", measure_charts, overlays=True),
        height=166,
        applies=charted,
    ),
    Tab(
        "pairs",
        "Pairs",
        icons.ICON_FA_BRAILLE,
        "Any two traits of the living, and one kind’s numbers against another’s",
        PairsPage,
        height=276,
        applies=lambda world: max(len(world.traits), len(world.kinds)) > 1,
    ),
    Tab(
        "why",
        "Why?",
        icons.ICON_FA_CIRCLE_QUESTION,
        "Why did the average change? Split it into who died, who bred and how young differed",
        WhyPage,
        height=300,
        applies=_has_traits,
    ),
    Tab(
        "compare",
        "Compare",
        icons.ICON_FA_SCALE_BALANCED,
        "This run beside a pinned baseline, and both repeated with other seeds",
        ComparePage,
        height=276,
    ),
    Tab(
        "sweep",
        "Sweep",
        icons.ICON_FA_TABLE_CELLS,
        "Try a range of values for one or two settings, each with several seeds",
        SweepPage,
        height=206,
    ),
    Tab(
        "seasons",
        "Seasons",
        icons.ICON_FA_CALENDAR_DAYS,
        "A report on every season",
        SeasonsPage,
        height=246,
        tables=False,
    ),
    Tab(
        "families",
        "Families",
        icons.ICON_FA_SITEMAP,
        "The selected animal’s relatives, and which founders’ families have lasted",
        FamiliesPage,
        height=246,
        applies=attrgetter("lineage"),
    ),
    Tab(
        "events",
        "Events",
        icons.ICON_FA_LIST_UL,
        "What has happened, with a link to each moment and animal",
        EventsPage,
        height=246,
        tables=False,
    ),
)


@cache
def tabs_of(world: World) -> tuple[Tab, ...]:
    return tuple(tab for tab in TABS if tab.applies(world))
