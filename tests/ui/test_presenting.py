"""Present mode, bookmarks, the director and side by side, worked as a user would."""

from itertools import combinations

import pytest

import evo3d
from evo3d.lab.foresight import champions
from evo3d.render.camera import Lens
from evo3d.render.landscape import Landscape
from evo3d.render.rig import Rig
from evo3d.render.view import Rect
from tests.render.staging import poses_of
from tests.ui.driver import Key
from tests.ui.test_layout import SIZES, inside, overlap

SHIFT, CTRL = Key.mod_shift, Key.mod_ctrl


def bookmark(ui, caption):
    ui.press(CTRL, Key.b)
    ui.io.add_input_characters_utf8(caption)
    ui.draw()
    ui.press(Key.enter)
    ui.press(Key.escape)


def captions(ui):
    return [mark.caption for mark in ui.desk.pages.bookmarks]


def stir(ui):
    for x in (300, 310):
        ui.io.add_mouse_pos_event(x, 200)
        ui.draw()
    ui.settle()


def twin_of(ui):
    ui.settle()
    ui.settle()  # the first asks for it
    twin = ui.simulation.status.twin
    return twin and twin.later


def test_present_mode_puts_the_panels_away_until_escape(ui):
    before = ui.widgets
    ui.click("present")
    ui.select(3)
    assert not {"card:bar", "card:ecosystem", "card:settings"} & set(ui.widgets)
    assert {"Season 1", "80", "grazers", "Grazer #3"} <= set(ui.words)
    ui.press(Key.l)
    ui.press(Key.escape)
    assert ui.view.selected == 3 and ui.widgets["card:settings"] == before["card:settings"]


def test_the_strip_comes_with_the_mouse_and_goes_when_it_rests(ui):
    ui.press(Key.f5)
    ui.draw(3)
    assert "card:strip" not in ui.widgets
    stir(ui)
    ui.click("pace:0.1×", "view", "theme:projector", "scale:up")
    assert (ui.simulation.status.pace, ui.preferences.theme) == (0.1, "projector")
    assert ui.preferences.scale == 1.25
    ui.press(Key.escape)
    stir(ui)
    ui.click("leave")
    assert "card:bar" in ui.widgets


def test_a_narrow_bar_still_reaches_the_slowest_pace(drive):
    ui = drive(size=(1024, 640))
    ui.click("pace:0.25×", "pace:0.25×")
    assert ui.simulation.status.pace == 0.1 and "pace:0.1×" in ui.widgets


def test_one_large_chart_takes_room_from_the_habitat(ui):
    ui.press(Key.f5)
    whole = ui.free
    ui.press(Key.g)
    assert ui.says("Population") and not overlap(ui.free, ui.widgets["card:chart"])
    ui.press(Key.k)
    assert ui.says("Births and deaths") and not ui.says("Population")
    ui.press(Key.g)
    assert ui.free == whole


@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_nothing_is_clipped_or_overlapping(drive, size, scale):
    def check():
        cards = {name: rect for name, rect in ui.widgets.items() if name.startswith("card:")}
        assert not [text for text in ui.words if text.endswith("…")]
        assert min(ui.free[2:]) > 0
        assert all(inside(rect, Rect(0, 0, *size)) for rect in ui.widgets.values())
        for (a, first), (b, second) in combinations(cards.items(), 2):
            assert not overlap(first, second), (a, b)

    ui = drive("scarcity", size=size, scale=scale)
    ui.run(1)
    ui.press(SHIFT, Key.b)
    check()
    ui.press(Key.f5)
    ui.press(SHIFT, Key.c)
    for keys in ([SHIFT, Key.b], [Key.g], [SHIFT, Key.b], [Key.g]):
        ui.press(*keys)
        stir(ui)
        check()


def test_bookmarks_are_captioned_reordered_deleted_and_saved(ui, tmp_path):
    for caption in ("One 100%s", "Two ##x", "Three"):
        bookmark(ui, caption)
        ui.run(1)
    ui.click("bookmarks", "bookmark-up:2")
    assert captions(ui) == ["One 100%s", "Three", "Two ##x"]
    ui.press(CTRL, Key.up_arrow)
    ui.click("bookmark-delete:1")
    assert captions(ui) == ["Three", "Two ##x"]
    ui.click("bookmark-undo")
    ui.type("caption:0", "First", then=None)
    ui.click("card:bar")
    assert captions(ui) == ["First", "One 100%s", "Two ##x"] and ui.desk.unsaved_notes
    ui.desk.save(tmp_path / "talk.evo3d")
    ui.settle()
    assert evo3d.load(tmp_path / "talk.evo3d").pages.bookmarks == ui.desk.pages.bookmarks


def test_page_keys_step_through_moment_selection_and_caption(ui):
    ui.run(1)
    ui.press(SHIFT, Key.c)
    first = ui.frame.step, ui.view.selected, True
    bookmark(ui, "Up close")
    ui.click("experiment", "experiment:scarcity")
    if "answer:0" in ui.widgets:  # the notes are kept
        ui.click("answer:0")
    ui.press(Key.escape)  # out of the prediction, where O would be a letter
    ui.press(Key.o)
    bookmark(ui, "Scarce")
    ui.press(Key.f5)
    ui.press(Key.page_up)
    assert (ui.frame.step, ui.view.selected, ui.view.close_look) == first
    assert ui.frame.setup.experiment.name == "open-range" and "Up close" in ui.words
    ui.press(Key.page_down)
    assert ui.frame.setup.experiment.name == "scarcity" and not ui.view.close_look
    assert "Scarce" in ui.words
    ui.press(Key.page_down)
    assert "Scarce" not in ui.words
    ui.press(Key.home)
    assert "Up close" in ui.words


@pytest.mark.parametrize("held_by", [None, "bookmark", "file"])
def test_leaving_a_changed_run_asks_unless_its_changes_are_held(ui, held_by, tmp_path):
    ui.run(2)
    bookmark(ui, "Unchanged")
    ui.simulation.restart()
    ui.run(1)
    ui.simulation.change({"food": 50})
    ui.settle()
    if held_by == "bookmark":
        bookmark(ui, "Changed")
    elif held_by == "file":
        ui.desk.save(tmp_path / "changed.evo3d")
        ui.settle()
    ui.press(Key.page_up)
    if held_by is None:
        assert ui.says("Leave this run?") and ui.frame.changes
        ui.click("answer:0")
        assert ui.desk.pages.bookmarks[-1].changes
    assert not ui.frame.changes and ui.says("Unchanged")


def test_show_me_follows_a_champion_of_the_chosen_kind(ui):
    ui.click("show-me", "among:predator", "champion:1")
    label, animal = champions(ui.frame, 1)[1]
    assert (ui.view.selected, ui.view.close_look) == (animal, True)
    assert ui.says(f"{label.capitalize()}: predator #{animal}.")


def test_the_users_own_selection_takes_over_from_the_director(ui):
    ui.click("show-me", "next:hunt")
    ui.settle()
    director = ui.bench.talk.directing.director
    assert (ui.view.selected, ui.view.companion) == (director.cue.animal, director.cue.other)
    assert ui.says("A hunt is coming") and "The other animal" in ui.words
    ui.press(Key.a)
    assert "The other animal" not in ui.words
    assert not director.busy and ui.view.companion is None and not ui.says("A hunt")


def test_the_director_says_when_there_is_nothing_to_show(drive):
    ui = drive(settings={"predators": 0})
    ui.press(SHIFT, Key._1)
    ui.settle()
    assert ui.says("No hunt is in sight")


def test_side_by_side_follows_the_baseline(drive):
    ui = drive("scarcity")
    ui.click("side-by-side")
    ui.run(1)
    control = ui.frame.setup.control()
    assert (twin_of(ui).setup, twin_of(ui).step) == (control, ui.frame.step)
    assert {"Baseline", "This run", "Food: 30", f"Food: {control.settings['food']}"} <= {*ui.words}
    for seed in ("7", "8"):
        ui.simulation.restart(seed)
        ui.settle()
        ui.desk.pin(replace=True)
        assert twin_of(ui).setup.seed == seed and ui.says("Pinned baseline")
    ui.desk.unpin()
    assert twin_of(ui).setup == ui.frame.setup.control()
    ui.click("side-by-side")
    assert twin_of(ui) is None


def test_a_branch_plays_beside_its_original_future(ui):
    ui.run(2)
    original = ui.frame
    ui.simulation.seek(100)
    ui.simulation.change({"food": 20})
    ui.settle()
    ui.press(Key.b)
    ui.press(SHIFT, Key.b)
    ui.simulation.go_to(original.step)
    assert twin_of(ui).chronicle.counts == original.chronicle.counts != ui.frame.chronicle.counts
    assert ui.says("Original future") and ui.says("Food: 20")


def test_side_by_side_ends_with_its_last_baseline(ui):
    ui.desk.pin()
    ui.press(SHIFT, Key.b)
    assert twin_of(ui) and ui.says("No difference so far")
    ui.desk.unpin()
    assert twin_of(ui) is None and ui.says("There is no baseline")


def test_quality_and_trails_are_remembered(ui):
    ui.click("view", "quality:medium", "trails")
    assert (ui.view.quality, ui.view.trails) == ("medium", True)
    assert (ui.preferences.quality, ui.preferences.trails) == ("medium", True)


def test_presenting_takes_the_keyboard_from_the_prediction(ui):
    ui.click("experiment", "experiment:scarcity")
    ui.io.add_input_characters_utf8("Fewer")
    ui.draw()
    assert ui.io.want_text_input
    ui.press(Key.f5)
    assert "card:counts" in ui.widgets and not ui.io.want_text_input
    ui.press(Key.g)
    assert "card:chart" in ui.widgets and ui.desk.pages.notes.prediction == "Fewer"


@pytest.mark.parametrize("caption", ["Look", ""])
def test_enter_closes_the_bookmarks_while_presenting(ui, caption):
    ui.press(Key.f5)
    ui.press(CTRL, Key.b)
    ui.io.add_input_characters_utf8(caption)
    ui.draw()
    assert "menu:bookmarks" in ui.widgets
    ui.press(Key.enter)
    assert "menu:bookmarks" not in ui.widgets and captions(ui) == [caption]
    assert ("card:caption" in ui.widgets) == bool(caption)


def test_a_bookmark_made_during_a_glide_keeps_where_the_camera_is_going(ui):
    rig = ui.bench.talk.habitat = Rig()
    rig.quality, rig.portrait = "low", lambda *_: None  # all else that panels ask of a habitat
    scene = ui.frame.scene
    around = Landscape(scene.width, scene.height), Lens.of(ui.size, ui.free)
    ui.press(SHIFT, Key.c)
    rig.update(poses_of(ui.frame), ui.view, *around, 10)
    ui.press(Key.o)
    rig.update(poses_of(ui.frame), ui.view, *around, 0.1)
    bookmark(ui, "Everything")
    kept = ui.desk.pages.bookmarks[0].sight.viewpoint
    assert rig.viewpoint()["zoom"] > 2 and (kept["overview"], kept["zoom"]) == (1, 1)


def test_unsaved_bookmarks_are_asked_about_by_name(ui):
    bookmark(ui, "One")
    ui.click("experiment", "experiment:scarcity")
    assert ui.says("Keep your bookmarks?")
    ui.click("answer:1")
    assert ui.says("Save your bookmarks?") and not ui.says("You have notes")
    ui.press(Key.escape)
    ui.desk.pages.notes.other = "Something"
    ui.press(CTRL, Key.n)
    assert ui.says("Save your notes and bookmarks?")
