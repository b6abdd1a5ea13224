"""The dock's tabs, in order."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Protocol

from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.lab.charts.run import population, trait_histograms, trait_means
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.chart_page import ChartPage
from evo3d.ui.compare_page import ComparePage
from evo3d.ui.events_page import EventsPage
from evo3d.ui.families_page import FamiliesPage
from evo3d.ui.seasons_page import SeasonsPage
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
    ),
    Tab(
        "variation",
        "Variation",
        icons.ICON_FA_CHART_COLUMN,
        "How each trait is spread among the living",
        partial(ChartPage, "variation", trait_histograms),
        height=166,
    ),
    Tab(
        "why",
        "Why?",
        icons.ICON_FA_CIRCLE_QUESTION,
        "Why did the average change? Split it into who died, who bred and how young differed",
        WhyPage,
        height=300,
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
