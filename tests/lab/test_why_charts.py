from itertools import pairwise

import numpy as np
import pytest

import evo3d
from evo3d.lab.charts.families import family_chart
from evo3d.lab.charts.why import offspring_chart, waterfalls
from evo3d.lab.families import fortunes
from evo3d.lab.season_report import figure_headings, season_figures
from evo3d.lab.span import Span


@pytest.fixture(scope="module")
def run():
    run = evo3d.start("meadow", experiment="open-range")
    run.step(4321)
    return run


def steps(span, frame):
    return [int(tally["step"]) for tally in span.tallies(frame)]


def test_waterfalls_join_up_and_share_a_scale(run):
    frame = run.frame()
    falls = waterfalls(frame.world, *Span().tallies(frame), "speed")
    assert [fall.neutral for fall in falls] == [False, True]
    assert np.ptp(falls[0].axis[:2]) == pytest.approx(np.ptp(falls[1].axis[:2]))
    for fall in falls:
        for above, below in pairwise(fall.stages):
            assert below.begins == pytest.approx(above.ends, abs=1e-9)
            assert fall.axis.low < below.ends < fall.axis.high
        assert {len(row) for row in fall.table} == {len(fall.headings)}
    assert len(waterfalls(frame.world, *Span().tallies(frame), "marker")) == 1


def test_offspring_are_of_the_lives_that_ended_in_the_span(run):
    frame = run.frame()
    dead = frame.chronicle.finished
    dead = dead[(dead["kind"] == 0) & (dead["died"] > 500) & (dead["died"] <= 900)]
    chart = offspring_chart(frame, "speed", "grazer", 500, 900)
    top = int(chart.y_axis.high)
    assert chart.unit == f"of {len(dead)} finished lives; top row is {top}+"
    assert top / 3 < np.nanmax(chart.series[0].values) <= top < dead["offspring"].max()
    assert chart.dots[0].tolist() == dead["traits"][:, 0].tolist()
    assert np.round(chart.dots[1]).tolist() == dead["offspring"].clip(0, top).tolist()


def test_spans(run):
    frame = run.frame()
    assert steps(Span(), frame) == [0, 4321]
    assert steps(Span(2), frame) == [3800, 4200]
    assert steps(Span(99), frame) == [0, 4200]
    assert steps(Span(2).ending_at(frame), frame) == [3800, 4321]
    assert steps(Span().starting_at(frame), run.branch(7).frame()) == [7, 4321]


def test_the_families_bands_fill_the_chart(run):
    chart = family_chart(fortunes(run.frame()), 200, lambda founder: "#000000")
    assert chart.heights[-1] == pytest.approx(100) and chart.xs[-1] == 4321 / 200


def test_a_seasons_figures_are_its_history(run):
    frame = run.frame()
    figures = dict(zip(figure_headings(frame.world), season_figures(frame, 7), strict=True))
    assert figures.pop("Born") == run.history["births"][7]
    assert figures == {name: run.history[name.lower()][7] for name in figures}
