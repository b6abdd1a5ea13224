"""A whole experiment, and the ways of keeping it, in a real window with real clicks and keys."""

import csv
import html
import signal

import pytest

import evo3d
from evo3d.lab.run import Run
from evo3d.storage.autosaves import list_autosaves
from evo3d.storage.preferences import load_preferences
from tests.app.desktop import Desktop, xvfb

pytestmark = pytest.mark.usefixtures("x_tools", "low_quality")

PREDICTION, CONCLUSION = "50% fewer ##grazers <soon>", "There were fewer."
HURRIED = {"AUTOSAVE_SECONDS": "1", "SETTLING_SECONDS": "0.3"}


def write(app, part, text):
    app.click("page:notes")
    app.click(f"note:{part}")
    app.type(text)
    return app.until(lambda s: s.notes[part] == text)


def export(app, what, path):
    app.click("file")
    app.click(f"file:export-{what}")
    app.name_file(path)
    app.until(lambda s: s.message == f"Wrote {path.name}.")


def test_predict_run_compare_rewind_branch_save_reopen_export(glx, tmp_path):
    notebook = tmp_path / "lean year.evo3d"
    unbroken = evo3d.start("meadow", experiment="scarcity")
    with xvfb(glx=glx) as display:
        with Desktop(display) as app:
            app.alive()
            app.click("experiment")
            app.click("experiment:scarcity")
            state = app.until(lambda s: "find-out" in s.widgets)
            assert (state.step, state.playing, state.title) == (0, False, "Scarcity - evo3d")
            app.type(PREDICTION)  # with no click: the box has taken the keyboard
            app.until(lambda s: s.notes["prediction"] == PREDICTION)
            app.until(lambda s: s.title == "Scarcity (unsaved notes) - evo3d")

            app.click("find-out")
            app.click("skip")
            app.until(lambda s: s.step >= 5 * unbroken.world.steps_per_season)
            app.click("play")
            present = app.until(lambda s: not s.playing).step

            for widget in ("tab:compare", "compare:repeat", "seeds:5", "seasons:5", "repeat"):
                app.click(widget)
            app.until(lambda s: s.compared_seeds == 5 and "lower" in " ".join(s.words))

            app.click("timeline", along=0.4)
            app.until(lambda s: s.in_past and s.step < present)
            app.click("page:settings")
            app.click("value:food")
            app.type("90")
            app.key("Return")
            past = app.until(lambda s: not s.typing).step
            app.click("branch")
            app.until(lambda s: not s.in_past and s.step > past and s.baseline == present)
            app.key("space")
            saved_at = app.until(lambda s: not s.playing).step

            write(app, "conclusion", CONCLUSION)
            app.key("ctrl+s")
            app.name_file(notebook.with_suffix(""))
            app.until(lambda s: s.title == "lean year.evo3d - evo3d")
            app.key("ctrl+q")
            assert (app.wait_for_exit(), app.errors) == (0, "")

        with Desktop(display, "open", str(notebook)) as app:
            state = app.ready()
            assert (state.step, state.playing, state.settings["food"]) == (saved_at, False, 90)
            assert (state.baseline, state.compared_seeds) == (present, 5)
            assert state.notes == {"prediction": PREDICTION, "conclusion": CONCLUSION, "other": ""}
            export(app, "seasons", tmp_path / "seasons.csv")
            export(app, "report", tmp_path / "report.html")
            app.key("ctrl+q")
            assert (app.wait_for_exit(), app.errors) == (0, "")

    unbroken.step(past)
    unbroken.change({"food": 90})
    unbroken.step(saved_at - past)
    assert Run.load(notebook).digest() == unbroken.digest()
    with (tmp_path / "seasons.csv").open(encoding="utf-8-sig", newline="") as file:
        counts = [int(row["grazers"]) for row in csv.DictReader(file)]
    assert counts == unbroken.history["grazers"].tolist()
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert html.escape(PREDICTION) in report and CONCLUSION in report
    assert load_preferences().folder == str(tmp_path)


def test_notes_outlive_a_drop_a_quit_and_a_kill(tmp_path):
    def autosaved():
        saves = list_autosaves()
        return Run.load(saves[0].path).notes if saves else None

    experiment, damaged = tmp_path / "winter.toml", tmp_path / "damaged.evo3d"
    experiment.write_text('world = "meadow"\ntitle = "Winter"\n[change]\nfood = 60\n')
    damaged.write_bytes(b"PK and no more")
    other = evo3d.start("meadow")
    other.step(7)
    other.save(tmp_path / "other.evo3d")
    with xvfb(glx=False) as display:
        with Desktop(display, "open", str(experiment), **HURRIED) as app:
            assert app.ready().title == "Winter - evo3d"
            app.type("Mine")
            app.until(lambda s: s.notes["prediction"] == "Mine")
            app.key("Escape")
            app.until(lambda _: (notes := autosaved()) and notes.prediction == "Mine", "times")

            app.rest()  # a drop must wake a loop that is at rest
            app.ask(f"drop {damaged}")
            app.click("answer:1")
            state = app.until(lambda s: "card:message" in s.widgets)
            assert "damaged.evo3d" in state.message and state.notes["prediction"] == "Mine"

            app.key("ctrl+q")
            app.click("answer:cancel")
            write(app, "other", "Last words")
            app.process.send_signal(signal.SIGTERM)
            assert (app.wait_for_exit(), app.errors) == (0, "")
        assert autosaved().other == "Last words"

        with Desktop(display) as app:
            assert app.alive().playing
            app.key("c")
            app.click("act:offer")
            state = app.until(lambda s: s.experiment == "winter" and "unsaved" in s.title)
            assert state.notes["other"] == "Last words" and state.close_look
            app.ask(f"drop {tmp_path / 'other.evo3d'}")
            app.click("answer:1")
            app.until(lambda s: s.step == 7 and s.title == "other.evo3d - evo3d")
            write(app, "other", "Not wanted")
            app.key("ctrl+q")
            app.click("answer:1")
            assert (app.wait_for_exit(), app.errors) == (0, "")
