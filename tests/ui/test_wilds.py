"""The panels in a world with tools, two parents, three kinds and twelve traits."""

import numpy as np
import pytest

from evo3d.lab.charts.pairs import Pair, phase_plot, trait_scatter
from evo3d.lab.setups import set_up
from evo3d.ui.tabs import tabs_of
from evo3d.worlds import all_worlds
from tests.ui.driver import Key
from tests.ui.test_layout import check


@pytest.fixture
def wild(drive):
    return drive("wilds", world="wilds")


def mutant(ui):
    lives = ui.frame.scene.lives
    return lives[lives["mutated"] > 0][0]


def release(ui, tool):
    ui.click(f"tool:{tool}")
    animal = ui.frame.scene.animals[0]  # so the ground is walkable
    ui.bench.hand.use((animal["x"], animal["y"]))
    ui.settle()


@pytest.mark.parametrize(
    ("size", "scale"),
    [((1024, 640), 1), ((1280, 720), 1), ((1280, 720), 2), ((1366, 768), 1.25), ((1920, 1080), 1)],
    ids=str,
)
def test_nothing_is_clipped_or_overlapping(drive, size, scale):
    ui = drive("wilds", size=size, scale=scale, world="wilds")
    check(ui)
    ui.run(6)
    ui.press(Key.p)
    ui.press(Key.mod_shift, Key.e)
    ui.select(mutant(ui)["id"])
    check(ui)
    for key in (Key.l, Key.i, Key.l, Key.h, Key.h):
        ui.press(key)
        check(ui)
    for _ in ("charts", "tables"):
        for tab in tabs_of(ui.bench.world):
            ui.click(f"tab:{tab.name}")
            check(ui)
        ui.press(Key.d)
    for menu in ("experiment", "view", "help"):
        ui.click(menu)
        check(ui)
        ui.press(Key.escape)
    ui.press(Key.f5)
    for _ in range(5):
        ui.press(Key.k)
        check(ui)
    ui.bench.show_guide()
    ui.settle()
    assert ui.says("Mixed feeders") and ui.says("one species")


def test_a_tool_is_taken_used_and_put_down(wild):
    hunters = wild.frame.chronicle.counts["hunter"]
    release(wild, "release-hunter")
    assert wild.frame.chronicle.counts["hunter"] == hunters + 1
    wild.select(wild.frame.scene.lives["id"][-1])
    assert wild.says("None: released") and not wild.says("founder")
    wild.press(Key.escape)
    assert wild.bench.hand.tool is None and wild.view.selected is not None
    wild.click("tab:events")
    assert wild.says("A hunter was released")


def test_a_refusal_is_a_notice_and_changes_nothing(wild):
    pond = wild.frame.scene.land.ponds[0]
    wild.click("tool:plant-bush")
    wild.bench.hand.use((pond["x"], pond["y"]))
    wild.settle()
    assert wild.says("water or rock") and not wild.desk.message.problem
    assert not wild.frame.changes and wild.simulation.status.error is None


def test_the_inspector_traces_each_gene_to_a_parent(wild):
    wild.run(3)
    life = mutant(wild).copy()
    wild.select(life["id"])
    parents = {"A": wild.frame.life(life["parent"]), "B": wild.frame.life(life["mate"])}
    letters = [word for word in wild.words if word in parents]
    assert len(letters) == len(wild.frame.world.traits)
    for index, (letter, trait) in enumerate(zip(letters, wild.frame.world.traits, strict=True)):
        wild.hover(f"trait:{trait.name}")
        assert wild.says("and mutated") or life["traits"][index] == parents[letter]["traits"][index]
        assert wild.says("and mutated") == bool(life["mutated"] >> index & 1)
    wild.click("tab:families")
    assert {f"kin:{life['parent']}", f"kin:{life['mate']}"} <= set(wild.widgets)
    wild.click("mate")
    assert wild.view.selected == life["mate"]


def test_the_target_is_a_link(wild):
    wild.run(1)
    animals = wild.frame.scene.animals
    animal = animals[animals["other"] >= 0][0]
    wild.select(animal["id"])
    assert "machine" in wild.widgets and wild.says("Remembered food")
    wild.click("target")
    assert wild.view.selected == animal["other"]


def test_the_plots_hold_the_run_s_own_numbers(wild):
    wild.run(3)
    frame, lives = wild.frame, wild.frame.scene.lives
    for kind, group in enumerate(trait_scatter(frame, Pair(6, 1)).groups):
        own = lives[lives["kind"] == kind]
        assert np.array_equal(group.dots, own["traits"][:, [6, 1]])
        assert not len(own) or np.allclose(group.trail[-1], group.dots.mean(axis=0))
    path, counts = phase_plot(frame, Pair(0, 2)).groups[0].trail, frame.chronicle.counts
    assert path[0].tolist() == [160, 16]
    assert path[-1].tolist() == [counts["grazer"], counts["hunter"]]


def test_a_dot_selects_its_animal_and_the_axes_can_be_chosen(wild):
    wild.click("tab:pairs", "scatter-across", "scatter-across:size")
    assert wild.bench.trait_pair == Pair(1, 0)
    wild.click("chart:scatter")
    assert np.allclose(wild.frame.life(wild.view.selected)["traits"][:2], 0.5, atol=0.15)


def test_a_kind_with_no_members_is_not_called_lost(drive):
    ui = drive("wilds", world="wilds", settings={"hunters": 1})
    while ui.frame.chronicle.counts["hunter"]:
        ui.run(5)
    assert not ui.says("lost")


@pytest.mark.parametrize("world", [w.name for w in all_worlds() if not w.tools])
def test_changing_world_while_following_with_a_tool_in_hand(wild, world):
    wild.run(2)
    wild.click("tab:pairs", "scatter-up", "scatter-up:marker", "tool:plant-bush")
    wild.select(mutant(wild)["id"])
    wild.press(Key.c)
    wild.bench.open(set_up(world))
    wild.settle()
    assert wild.bench.hand.tool is None and "card:toolbar" not in wild.widgets
    assert wild.frame.world.name == world
