import pytest

from evo3d.storage.notebook_file import LONGEST_NOTE, Notes
from evo3d.ui.notes import question_parts
from tests.ui.driver import Key
from tests.ui.test_layout import check

ODD = "100%s ##sure {0} <b>é Жук 兔 🐇"


def write(ui, part, text):
    ui.click("page:notes", f"note:{part}")
    ui.io.add_input_characters_utf8(text)
    ui.settle()


def test_an_experiment_opens_paused_and_invites_a_prediction(ui):
    ui.click("play", "experiment", "experiment:scarcity")
    assert (ui.frame.step, ui.simulation.status.playing) == (0, False)
    assert ui.says("Predict first") and ui.says("Your prediction") and ui.says("Your conclusion")
    ui.click("find-out")
    assert ui.simulation.status.playing and not ui.says("Predict first")


def test_what_to_measure_is_one_click_away(drive):
    ui = drive("scarcity")
    experiment = ui.frame.setup.experiment
    assert not ui.says(experiment.measure)
    ui.click("guide")
    assert ui.says(experiment.measure) and ui.says(experiment.against)


@pytest.mark.parametrize("part", Notes.__struct_fields__)
def test_any_text_is_kept_as_typed_even_after_escape(ui, part):
    write(ui, part, ODD)
    ui.press(Key.enter)
    ui.press(Key.n)
    ui.io.add_input_characters_utf8("more")
    ui.settle()
    ui.press(Key.escape)
    assert ui.desk.pages.notes == Notes(**{part: f"{ODD}\nmore"})
    assert not ui.io.want_text_input and ui.frame.step == 0 and ui.says("Not saved yet")


def test_a_key_unfolds_the_panel_and_begins_the_prediction(drive):
    ui = drive(size=(1280, 720), scale=2)
    ui.press(Key.w)
    ui.io.add_input_characters_utf8("Fewer")
    ui.settle()
    assert ui.desk.pages.notes.prediction == "Fewer"


def test_tab_goes_from_box_to_box(ui):
    ui.run(1)
    ui.press(Key.w)
    for keys, text in [([Key.tab], "a"), ([Key.tab], "b"), ([Key.mod_shift, Key.tab], "c")]:
        ui.press(*keys)
        ui.io.add_input_characters_utf8(text)
        ui.settle()
    notes = ui.desk.pages.notes
    assert (notes.prediction, notes.conclusion, notes.other) == ("", "ac", "b")


def test_an_edit_past_the_limit_is_refused_and_cuts_nothing_off(ui):
    full = ui.desk.pages.notes.other = "word " * (LONGEST_NOTE // 5 - 1) + "last"
    write(ui, "other", "too much")
    assert ui.desk.pages.notes.other == full and ui.says("100,000 characters")
    write(ui, "other", "é")
    assert len(ui.desk.pages.notes.other) == LONGEST_NOTE and not ui.says("100,000 characters")


@pytest.mark.parametrize(
    ("answers", "experiment", "kept"),
    [
        (["cancel"], "open-range", "Mine"),
        (["0"], "scarcity", "Mine"),
        (["1", "cancel"], "open-range", "Mine"),
        (["1", "1"], "scarcity", ""),
    ],
)
def test_changing_experiment_asks_about_the_notes(ui, answers, experiment, kept):
    write(ui, "prediction", "Mine")
    ui.click("experiment", "experiment:scarcity", *(f"answer:{answer}" for answer in answers))
    assert (ui.frame.setup.experiment.name, ui.desk.pages.notes.prediction) == (experiment, kept)


@pytest.mark.parametrize(("size", "scale"), [((1000, 640), 1), ((1240, 720), 1), ((1280, 720), 2)])
def test_the_notes_and_the_file_menu_fit(drive, size, scale):
    ui = drive("scarcity", size=size, scale=scale)
    ui.desk.pages.notes.conclusion = "A long thought. " * 60
    ui.bench.show_notes()
    ui.bench.guide = True
    ui.settle()
    assert "note:other" in ui.widgets
    cards = [rect for name, rect in ui.widgets.items() if name.startswith("card:")]
    assert all(rect.y + rect.height <= size[1] for rect in cards)
    ui.click("page:settings" if scale == 1 else "fold:settings", "file")
    check(ui)


@pytest.mark.parametrize("kept", ["", "Mine. "])
def test_what_is_typed_on_choosing_an_experiment_is_the_prediction(ui, kept):
    ui.desk.pages.notes.prediction = kept
    ui.click("experiment", "experiment:scarcity", *["answer:0"] * bool(kept))
    ui.press(Key.s)
    ui.io.add_input_characters_utf8("some")
    ui.settle()
    assert (ui.desk.pages.notes.prediction, ui.frame.step) == (f"{kept}some", 0)


def test_the_key_carries_on_from_the_end_of_the_prediction(ui):
    ui.desk.pages.notes.prediction = "Fewer\ngrazers"
    ui.press(Key.w)
    ui.io.add_input_characters_utf8(" soon")
    ui.settle()
    assert ui.desk.pages.notes.prediction == "Fewer\ngrazers soon"


def test_the_question_says_how_the_run_differs_but_moves_no_slider_in_a_drag(drive):
    ui = drive("scarcity")
    assert not ui.says("In this run")
    slider = ui.widgets["slider:food"]
    ui.point("slider:food")
    ui.button(True)
    ui.settle()
    assert ui.frame.settings["food"] != 30 and ui.widgets["slider:food"] == slider
    ui.button(False)
    ui.settle()
    ui.type("value:food", "200")
    ui.click("restart")
    assert ui.says("In this run, Food is 200 (not 30).")
    ui.click("reset:food")
    assert not ui.says("In this run")


@pytest.mark.parametrize(
    "parts",
    [
        ("Food is 0.5 as rich. Why?", "Will they cope?", "Try Max pace. Then wait."),
        ("", "Will they cope?", ""),
        ("Food is scarce.", "Say what happens.", ""),
    ],
)
def test_the_last_question_is_what_stands_out(parts):
    assert question_parts(" ".join(parts).strip()) == parts
