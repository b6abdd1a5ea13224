import csv
import os
import sys
import time

import pytest

import evo3d
from evo3d.lab.bookmarks import Bookmark
from evo3d.lab.experiments import read_experiment
from evo3d.lab.run import Run
from evo3d.lab.setups import set_up
from evo3d.storage.autosaves import Autosaver
from evo3d.storage.preferences import Preferences
from evo3d.ui import filing, native_dialog
from tests.ui.driver import Key
from tests.ui.test_notes import write


@pytest.fixture
def ui(drive, tmp_path):
    driver = drive()
    driver.preferences.folder = str(tmp_path)
    return driver


@pytest.fixture
def notebook(tmp_path):
    run = evo3d.start("meadow", experiment="scarcity")
    run.step(30)
    run.notes.prediction = "Theirs"
    run.save(tmp_path / "theirs.evo3d")
    return tmp_path / "theirs.evo3d"


def name_file(ui, name):
    """The picker takes the keyboard, with its suggestion selected."""
    ui.settle()
    ui.io.add_input_characters_utf8(str(name))
    ui.settle()
    ui.press(Key.enter)
    ui.settle()


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_saving_asks_for_a_name_once_and_works_while_typing(ui, tmp_path):
    write(ui, "prediction", "More")
    ui.press(Key.mod_ctrl, Key.s)
    name_file(ui, "week 1.2")
    assert ui.says("Saved week 1.2.evo3d.") and not ui.desk.unsaved_notes
    write(ui, "conclusion", "Fewer")
    ui.press(Key.mod_ctrl, Key.s)
    notes = Run.load(tmp_path / "week 1.2.evo3d").notes
    assert (notes.prediction, notes.conclusion, ui.bench.dialog) == ("More", "Fewer", None)


def test_a_file_is_replaced_only_on_purpose(ui, notebook):
    before = notebook.read_bytes()
    ui.click("file", "file:save-as")
    name_file(ui, "theirs")
    assert ui.says("already a theirs.evo3d")
    ui.press(Key.enter)  # a second Enter in haste only goes back
    assert "file-name" in ui.widgets and notebook.read_bytes() == before
    ui.click("answer:0", "answer:1")
    assert Run.load(notebook).steps == 0


def test_the_picker_goes_through_folders_by_mouse_and_keys(ui, notebook, tmp_path):
    (tmp_path / "class 50%s##").mkdir()
    (tmp_path / "other.csv").touch()
    notebook.rename(tmp_path / "class 50%s##" / notebook.name)
    ui.press(Key.mod_ctrl, Key.o)
    assert [name for name in ui.widgets if name.startswith("entry:")] == ["entry:class 50%s##"]
    ui.point("entry:class 50%s##")
    for down in (True, False, True, False):
        ui.button(down)
    ui.settle()
    assert "entry:theirs.evo3d" in ui.widgets
    ui.click("folder-up")
    for key in (Key.down_arrow, Key.enter, Key.down_arrow, Key.enter):
        ui.press(key)
    ui.settle()
    assert ui.frame.step == 30 and ui.preferences.folder == str(tmp_path / "class 50%s##")


def test_a_long_list_draws_only_what_is_in_sight(ui, tmp_path):
    for number in range(300):
        (tmp_path / f"{number:03}.toml").touch()
    ui.press(Key.mod_ctrl, Key.o)
    ui.press(Key.up_arrow)
    entries = [name for name in ui.widgets if name.startswith("entry:")]
    assert len(entries) < 13 and entries[-1] == "entry:299.toml"


@pytest.mark.parametrize(
    ("typed", "said"),
    [(" ", "Type a name"), ("nowhere/a", "no folder"), ("a", "no a in"), ("x" * 400, "no xxx")],
)
def test_the_picker_says_what_is_wrong_and_stays_open(ui, typed, said):
    ui.press(Key.mod_ctrl, Key.o)
    name_file(ui, typed)
    assert ui.says(said) and "file-name" in ui.widgets and ui.io.want_text_input


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_unicode_can_be_opened(ui, notebook):
    notebook.rename(notebook.with_name(os.fsdecode(b"caf\xe9.evo3d")))
    ui.press(Key.mod_ctrl, Key.o)
    ui.click("entry:caf?.evo3d", "answer:0")
    ui.settle()
    assert ui.frame.step == 30 and ui.says("Opened caf?.evo3d")


def replace_by(ui, way, notebook):
    if way == "open":
        filing.open_file(ui.bench, notebook)
    elif way == "resume":
        Autosaver().save(Run.load(notebook).save, False)
        ui.click("file", "file:resume", "answer:0")
    else:
        {"new page": filing.new_page, "quit": filing.leave}[way](ui.bench)
    ui.settle()


@pytest.mark.parametrize("way", ["open", "resume", "new page", "quit"])
@pytest.mark.parametrize("answer", ["0", "1", "cancel"])
def test_nothing_discards_notes_without_asking(ui, notebook, tmp_path, way, answer):
    def done():
        return ui.bench.leaving or ui.desk.pages.notes.prediction != "Mine"

    write(ui, "prediction", "Mine")
    replace_by(ui, way, notebook)
    assert ui.says("Save your notes?") and not done()
    ui.click(f"answer:{answer}")
    if answer == "0":
        assert not done()
        name_file(ui, "mine")
        assert Run.load(tmp_path / "mine.evo3d").notes.prediction == "Mine"
    ui.settle()
    assert done() == (answer != "cancel")


def test_a_save_that_fails_does_not_quit(ui, tmp_path):
    write(ui, "prediction", "Mine")
    ui.desk.path = tmp_path / "gone" / "mine.evo3d"
    replace_by(ui, "quit", None)
    ui.click("answer:0")
    assert ui.says("Could not write") and not ui.bench.leaving


def test_text_being_typed_does_not_follow_into_an_opened_notebook(ui, notebook):
    write(ui, "prediction", "Mine")
    ui.desk.open(notebook)
    ui.settle()
    assert ui.desk.pages.notes.prediction == "Theirs"


@pytest.mark.parametrize("name", ["bad.evo3d", "bad.toml", "photo.png"])
def test_a_bad_file_gets_a_message_and_leaves_the_run_alone(ui, tmp_path, name):
    (tmp_path / name).write_text("not what it seems")
    ui.run(1)
    before = ui.frame
    filing.open_file(ui.bench, tmp_path / name)
    ui.settle()
    assert ui.frame is before and ui.says(name) and ui.desk.message.problem
    ui.click("dismiss:message")
    assert not ui.says(name)


def test_opening_in_close_look_follows_an_animal_of_the_new_run(ui, notebook):
    ui.run(6)
    ui.select(ui.frame.scene.lives["id"][-1])
    ui.click("close-look")
    filing.open_file(ui.bench, notebook)
    ui.settle()
    assert ui.frame.step == 30 and ui.view.selected in ui.frame.scene.lives["id"]


def test_a_set_up_is_saved_as_an_experiment_and_opened_again(ui, tmp_path):
    ui.simulation.change({"food": 77, "grazers": 9})
    ui.settle()
    ui.click("file", "file:save-experiment")
    words = {"title": 'A "lean" year?', "question": "Who lasts?", "measure": "M", "against": "A"}
    for part, text in words.items():
        ui.type(f"form:{part}", text, then=None)
    ui.click("answer:0", "answer:cancel")
    ui.press(Key.mod_ctrl, Key.t)  # nothing has to be typed again
    ui.click("answer:0")
    name_file(ui, "scarcity")
    saved = read_experiment(tmp_path / "scarcity.toml")
    assert saved.change == {"food": 77, "grazers": 9}
    assert {part: getattr(saved, part) for part in words} == words

    ui.press(Key.mod_ctrl, Key.o)
    name_file(ui, "scarcity")
    assert ui.says("Who lasts?") and ui.says("Predict first")
    ui.run(1)
    ui.click("experiment", "experiment:from-a-file")
    assert (ui.frame.step, ui.frame.setup.experiment) == (0, saved)
    ui.click("experiment", "experiment:scarcity")
    assert ui.frame.settings["food"] == 30


def test_each_table_is_exported(ui, tmp_path):
    ui.run(2)
    ui.click("file", "file:export-runs")
    assert ui.says(filing.NO_COMPARISON) and ui.bench.dialog is None
    ui.desk.repeat(5, 1)
    ui.desk.wait()
    for table in ("seasons", "individuals", "runs"):
        ui.click("file", f"file:export-{table}")
        name_file(ui, table)
    assert [row["season"] for row in rows(tmp_path / "seasons.csv")] == ["0", "1", "2"]
    assert len(rows(tmp_path / "individuals.csv")) > len(ui.frame.scene.lives)
    assert len({row["seed"] for row in rows(tmp_path / "runs.csv")}) == 5


@pytest.mark.parametrize(("widget", "step"), [("act:offer", 30), ("dismiss:offer", 0)])
def test_the_offer_to_resume_can_be_taken_or_dismissed(ui, notebook, widget, step):
    Autosaver().save(Run.load(notebook).save, True)
    [ui.bench.offer] = ui.desk.resumable()
    ui.settle()
    assert ui.says("with unsaved notes")
    ui.click(widget)
    assert ui.frame.step == step and "card:offer" not in ui.widgets


def test_a_folder_that_has_gone_is_not_where_the_picker_begins(ui, tmp_path):
    ui.bench.preferences = Preferences(folder=str(tmp_path / "gone"))
    ui.press(Key.mod_ctrl, Key.o)
    assert ui.bench.dialog.folder.is_dir()


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for zenity")
def test_the_system_dialog_leaves_frames_running(ui, notebook, tmp_path, monkeypatch):
    def answer(text):
        (tmp_path / "draft").write_text(text)
        (tmp_path / "draft").rename(told)
        deadline = time.monotonic() + 30
        while ui.panels.dialogs.waiting and time.monotonic() < deadline:
            ui.draw()
        told.unlink()
        ui.settle()

    told, zenity = tmp_path / "told", tmp_path / "zenity"
    monkeypatch.delenv("EVO3D_FILE_PICKER", raising=False)
    usual = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not native_dialog.available()
    zenity.write_text(f"#!/bin/sh\nuntil [ -e '{told}' ]; do sleep 0.02; done\ncat '{told}'\n")
    zenity.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{usual}")
    ui.panels.dialogs.native = native_dialog.available()

    ui.click("file", "file:open")
    assert ui.says("other window")
    ui.click("answer:cancel", "file", "file:open")
    answer("")
    assert ui.bench.dialog is None and ui.frame.step == 0
    ui.click("file", "file:open")
    answer(f"{notebook}\n")
    assert ui.frame.step == 30
    ui.click("file", "file:save-as")
    answer(f"{tmp_path}/theirs\n")  # the system has not seen the name with its suffix
    assert ui.says("Replace this file?")


def dice(ui):
    ui.simulation.restart("other")  # not waited for: Save must not go by the run on show


def another_experiment(ui):
    ui.click("experiment", "experiment:meadow", "answer:0")


def foreign_bookmark(ui):
    ui.desk.go_to(Bookmark(set_up("meadow"), (), 40, "", None))
    ui.settle()


def branch_and_unpin(ui):
    ui.simulation.seek(10)
    ui.simulation.change({"food": 90})
    ui.settle()
    ui.desk.branch()
    ui.simulation.go_to(60)
    ui.desk.unpin()
    ui.settle()


@pytest.mark.parametrize(
    "leave",
    [dice, lambda ui: ui.click("restart"), another_experiment, foreign_bookmark, branch_and_unpin],
)
def test_save_asks_before_another_run_takes_the_place_of_the_saved_one(ui, notebook, leave):
    filing.open_file(ui.bench, notebook)
    ui.settle()
    before = notebook.read_bytes()
    leave(ui)
    filing.save(ui.bench)
    ui.settle()
    assert ui.says("holds another run: Scarcity") and ui.desk.own_path is None
    ui.click("answer:0")
    name_file(ui, "new")
    assert notebook.read_bytes() == before and ui.desk.own_path.name == "new.evo3d"


def test_quitting_asks_too_and_replaces_only_on_purpose(ui, notebook):
    filing.open_file(ui.bench, notebook)
    ui.settle()
    another_experiment(ui)
    write(ui, "other", "Mine")
    filing.leave(ui.bench)
    ui.settle()
    ui.click("answer:0")
    assert not ui.bench.leaving and Run.load(notebook).steps == 30
    ui.click("answer:1")
    assert ui.bench.leaving and Run.load(notebook).notes.other == "Mine"


def test_save_does_not_ask_while_the_saved_run_goes_on_or_is_pinned(ui, notebook):
    filing.open_file(ui.bench, notebook)
    ui.settle()
    ui.simulation.change({"food": 90})
    ui.run(1)
    ui.press(Key.mod_ctrl, Key.s)
    assert (steps := Run.load(notebook).steps) == ui.frame.step > 30
    ui.desk.pin()
    dice(ui)
    ui.press(Key.mod_ctrl, Key.s)
    saved = Run.load(notebook)
    assert (saved.seed, saved.baseline.step, ui.bench.dialog) == ("other", steps, None)


def test_after_resuming_save_suggests_the_experiments_name_but_not_a_taken_one(ui, notebook):
    Autosaver().save(Run.load(notebook).save, False)
    notebook.rename(notebook.with_stem("Scarcity"))
    filing.resume(ui.bench, ui.desk.resumable()[0])
    ui.settle()
    ui.press(Key.mod_ctrl, Key.s)
    assert ui.bench.dialog.name == "Scarcity 2.evo3d"
