import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab.charts.run import population, trait_histograms, trait_means
from evo3d.lab.charts.ticks import covering, ticks
from evo3d.ui import plane_view
from evo3d.ui.tabs import tabs_of
from tests.ui.driver import Key

CHARTS = {"population": population, "traits": trait_means, "variation": trait_histograms}


@pytest.fixture(scope="module")
def frame():
    run = evo3d.start("meadow", experiment="open-range")
    run.step(1234)
    return run.frame()


@given(st.integers(0, 2_000_000), st.integers(0, 30))
def test_a_count_axis_has_only_whole_ticks_and_holds_the_data(highest, most):
    axis = covering(0, highest, whole=True)
    values, labels = ticks(axis, most)
    assert axis.low == 0 and highest < axis.high <= max(1, 2 * highest)
    assert len(values) >= 2 and [int(label.replace(",", "")) for label in labels] == values


@given(st.floats(0.1, 3), st.floats(0.01, 3), st.integers(0, 12))
def test_tick_labels_say_where_they_are(low, span, most):
    values, labels = ticks(covering(low, low + span), most)
    assert len(values) >= 2 and [float(label) for label in labels] == pytest.approx(values)


def test_every_chart_has_a_title_a_unit_and_room_for_its_data(frame):
    for chart in (chart for charts in CHARTS.values() for chart in charts(frame)):
        assert chart.title and chart.unit and chart.x_label
        assert chart.x_axis.low <= chart.xs.min() and chart.xs.max() <= chart.x_axis.high
        assert chart.y_axis.low <= chart.heights.min() and chart.heights.max() <= chart.y_axis.high
        assert chart.y_axis.whole == ("animals" in chart.unit)


def test_the_curves_end_at_the_living(frame):
    lives = frame.scene.lives
    alive, turnover = population(frame)
    assert [series.values[-1] for series in alive.series] == np.bincount(lives["kind"]).tolist()
    assert turnover.series[0].values.sum() == frame.chronicle.totals["births"]
    for column, chart in enumerate(trait_means(frame)):
        for kind, series in enumerate(chart.series):
            mean = lives["traits"][lives["kind"] == kind, column].mean()
            assert series.values[-1] == pytest.approx(mean)


def test_histograms_stack_by_kind_and_count_everyone_once(frame):
    lives = frame.scene.lives
    for column, chart in enumerate(trait_histograms(frame)):
        assert chart.heights[-1].sum() == len(lives)
        for kind, series in enumerate(chart.series):
            traits = lives["traits"][lives["kind"] == kind, column]
            wanted, _ = np.histogram(traits, len(chart.xs), frame.world.traits[column].limits)
            assert series.values.tolist() == wanted.tolist()


def test_a_long_record_is_thinned_but_keeps_both_ends():
    run = evo3d.start("meadow", settings={"food": 30})
    run.step(700 * 200 + 7)
    alive, turnover = population(run.frame())
    assert len(alive.xs) <= 600 and len(turnover.xs) <= 600
    assert (alive.xs[0], alive.xs[-1], turnover.xs[-1]) == (0, run.steps / 200, 700)


@pytest.mark.parametrize("again", [["restart"], ["experiment", "experiment:scarcity"]])
def test_charts_hold_one_timeline_after_starting_again(ui, again):
    ui.run(6)
    assert ui.panels.dock.pages["population"].charts[0].xs[-1] == 6
    ui.click(*again)
    assert ui.panels.dock.pages["population"].charts[0].xs.tolist() == [0]
    ui.run(2)
    times = ui.panels.dock.pages["population"].charts[0].xs
    assert times[-1] == 2 and (np.diff(times) > 0).all()


def test_every_chart_shows_its_numbers_as_a_table(ui):
    ui.run(3)
    ui.click("tables")
    for tab in CHARTS:
        ui.click(f"tab:{tab}")
        for index, chart in enumerate(ui.panels.dock.pages[tab].charts):
            top, bottom = (-1, 0) if chart.newest_first else (0, -1)
            assert "|".join(chart.row(top % len(chart.xs))) in "|".join(ui.words)
            ui.scroll(f"table:{tab}:{index}", 100)
            assert "|".join(chart.row(bottom % len(chart.xs))) in "|".join(ui.words)


def test_pointing_at_a_chart_reads_it(ui):
    ui.run(1)
    ui.point("chart:population:0", along=0.99)
    assert ui.says(f"Grazers: {ui.frame.chronicle.counts['grazer']}")


def test_charts_outlive_an_extinction_and_label_its_season_partial(drive):
    ui = drive("no-food")
    ui.run(5)
    ui.click("tab:traits", "tab:variation", "tab:population", "tables")
    assert ui.frame.extinct and ui.says("(partial)")


def test_a_narrow_dock_pages_through_its_charts(drive):
    ui = drive(size=(640, 480))
    ui.click("tab:traits", "tables")
    first = {name for name in ui.widgets if name.startswith("table:")}
    ui.click("next-page")
    second = {name for name in ui.widgets if name.startswith("table:")}
    assert len(first | second) == len(ui.frame.world.traits) and not first & second


def test_looking_does_not_change_the_run(ui):
    for tab in tabs_of(ui.bench.world):
        ui.click("skip", f"tab:{tab.name}", *["tables"] * tab.tables, "close-look", "more")
    unwatched = evo3d.start("meadow", experiment="open-range")
    unwatched.step(ui.frame.step)
    assert ui.frame.step == 1000 * len(tabs_of(ui.bench.world))
    assert ui.frame.scene.lives.tobytes() == unwatched.frame().scene.lives.tobytes()


def test_the_start_of_the_phase_plot_stays_in_sight(ui, monkeypatch):
    inks, faded = [], plane_view.faded
    monkeypatch.setattr(
        plane_view, "faded", lambda paint, ink: inks.append(ink) or faded(paint, ink)
    )
    ui.run(3)
    ui.press(Key.f5)
    inks.clear()
    for _ in range(3):  # past the counts, and the births and deaths
        ui.press(Key.k)
    assert ui.says("against") and 0.5 < inks[0] < inks[-1] == 1
