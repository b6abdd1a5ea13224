import io
import json
import os
import subprocess
import sys
import zipfile
from datetime import datetime

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import evo3d
from evo3d.lab.desk import AUTOSAVE_SECONDS, Desk
from evo3d.lab.setups import set_up
from evo3d.lab.simulation import Simulation
from evo3d.storage import autosaves, notebook_file
from tests.contract.cases import every_experiment
from tests.contract.test_repeatable import after, everything

NOTE = '=1+1 <script>alert("é")</script> %s ## 種\nsecond line'


def full_run():
    run = evo3d.start("meadow", "open-range", seed="=oak", settings={"grazers": 40})
    run.step(250)
    run.pin()
    run.change({"food": 150})
    run.step(187)
    run.compare(3, 2, baseline="scarcity")
    run.notes.prediction, run.notes.conclusion, run.notes.other = NOTE, "so", "more"
    return run


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("my notebooks") / "прогон 1.evo3d"
    full_run().save(path)
    return path


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, members):
    target = path.with_name("edited.evo3d")
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return target


def with_array(path, name, edit):
    members, file = members_of(path), io.BytesIO()
    array = np.load(io.BytesIO(members[name]))
    edited = edit(array)
    np.save(file, array if edited is None else edited, allow_pickle=True)
    return rewritten(path, {**members, name: file.getvalue()})


def test_a_notebook_holds_everything(saved):
    run, loaded = full_run(), evo3d.load(saved)
    assert everything(loaded) == everything(run)
    assert (loaded.setup, loaded.changes, loaded.notes) == (run.setup, run.changes, run.notes)
    assert (loaded.events, loaded.reports) == (run.events, run.reports)
    assert loaded.baseline.curve.tobytes() == run.baseline.curve.tobytes()
    assert repr(loaded.comparison.as_data()) == repr(run.comparison.as_data())
    pd.testing.assert_frame_equal(pd.DataFrame(loaded.individuals), pd.DataFrame(run.individuals))


@every_experiment
def test_a_loaded_run_continues_exactly(case, tmp_path):
    for steps in (0, 437):
        after(case, steps).save(tmp_path / "a.evo3d")
        loaded = evo3d.load(tmp_path / "a.evo3d")
        loaded.step(1000 - steps)
        assert everything(loaded) == everything(after(case, 1000))


def test_a_run_continues_exactly_in_a_new_process(tmp_path):
    case, path = ("meadow", "open-range"), tmp_path / "a.evo3d"
    after(case, 437).save(path)
    carry_on = "import evo3d, sys; r = evo3d.load(sys.argv[1]); r.step(563); r.save(sys.argv[1])"
    subprocess.run([sys.executable, "-c", carry_on, path], check=True)
    assert everything(evo3d.load(path)) == everything(after(case, 1000))


def set_first(field, value):
    return lambda array: array[field].__setitem__(0, value)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("state/bodies", lambda a: a[:-1]),
        ("state/bodies", set_first("x", np.nan)),
        ("state/bodies", set_first("energy", 9.0)),
        ("state/bodies", lambda a: (a["settled"].fill(1), a["target_row"].fill(10**8))[0]),
        ("state/lives", set_first("kind", 7)),
        ("state/lives", set_first("family", 2**40)),
        ("state/lives", set_first("parent", 10**6)),
        ("state/islands", lambda a: a[:0]),
        ("state/books", set_first("next_animal", 3)),
        ("state/food", lambda a: np.zeros(5)),
        ("state/food", lambda a: np.array([print], object)),
        ("record/tally", set_first("step", 5)),
        ("record/sums", lambda a: a[:1]),
        ("record/milestones", lambda a: a[:, :1]),
        ("record/finished", set_first("fate", 9)),
        ("record/seasons", lambda a: a[1:]),
        ("baseline/seasons", lambda a: a[:1]),
        ("comparison/baseline/finals", lambda a: a[:1]),
    ],
)
def test_an_impossible_array_is_refused(saved, name, edit):
    with pytest.raises(evo3d.InputError, match=r"edited\.evo3d is damaged"):
        evo3d.load(with_array(saved, f"{name}.npy", edit))


def test_foreign_newer_and_oversized_files_are_each_named(saved, tmp_path, monkeypatch):
    (tmp_path / "text.evo3d").write_text("hello")
    (tmp_path / "cut.evo3d").write_bytes(saved.read_bytes()[:5000])
    newer = json.dumps({"format": "evo3d notebook", "version": 99, "written_by": "9.0"})
    for make, says in [
        (lambda: tmp_path / "missing.evo3d", "No such file"),
        (lambda: tmp_path, "not a file"),
        (lambda: tmp_path / "text.evo3d", "not an evo3d notebook"),
        (lambda: tmp_path / "cut.evo3d", "damaged"),
        (lambda: rewritten(saved, {"word/document.xml": ""}), "not an evo3d notebook"),
        (lambda: rewritten(saved, {"notebook.json": newer}), r"newer evo3d \(9\.0\)"),
    ]:
        with pytest.raises(evo3d.InputError, match=says):
            evo3d.load(make())
    monkeypatch.setattr(notebook_file, "MOST_BYTES", 1000)
    with pytest.raises(evo3d.InputError, match="too large"):
        evo3d.load(saved)


@settings(max_examples=400)
@given(st.data())
def test_any_altered_byte_is_refused_or_harmless(saved, data):
    members = members_of(saved)
    name = data.draw(st.sampled_from(sorted(members)))
    content = bytearray(members[name])
    for _ in range(data.draw(st.integers(1, 3))):
        content[data.draw(st.integers(0, len(content) - 1))] = data.draw(st.integers(0, 255))
    try:
        run = evo3d.load(rewritten(saved, {**members, name: bytes(content)}))
        run.step(400)
        assert run.events and run.reports and len(run.individuals["id"])
        run.branch(300)
    except evo3d.InputError:
        pass


def test_a_past_that_the_rules_would_not_give_is_not_shown(saved):
    members = members_of(saved)
    members["notebook.json"] = members["notebook.json"].replace(b'"=oak"', b'"ash"')
    with pytest.raises(evo3d.InputError, match="replay differs"):
        evo3d.load(rewritten(saved, members)).branch(300)


def test_a_failed_save_leaves_the_last_notebook_and_no_litter(tmp_path, monkeypatch):
    path, run = tmp_path / "a.evo3d", evo3d.start("meadow")
    run.save(path)
    run.step(5)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(evo3d.InputError, match="No space left"):
        run.save(path)
    assert (list(tmp_path.iterdir()), evo3d.load(path).steps) == ([path], 0)


def test_notes_that_could_not_be_read_back_are_not_saved(tmp_path):
    run = evo3d.start("meadow")
    run.notes.other = "x" * 100_001
    with pytest.raises(evo3d.InputError, match="not saved"):
        run.save(tmp_path / "a.evo3d")


def test_csv_reads_back_in_pandas_and_keeps_text_as_text(tmp_path):
    run = full_run()
    run.export_history(tmp_path / "h.csv")
    run.export_individuals(tmp_path / "i.csv")
    history = pd.read_csv(tmp_path / "h.csv")
    pd.testing.assert_frame_equal(history[list(run.history)], pd.DataFrame(run.history))
    assert history["set_food"].tolist() == [220, 220, 150]
    assert set(history["seed"]) == {"'=oak"}
    individuals = pd.read_csv(tmp_path / "i.csv")
    pd.testing.assert_frame_equal(individuals, pd.DataFrame(run.individuals), check_dtype=False)


class Opening:
    def __enter__(self):
        self.desk = Desk(Simulation(set_up("meadow"), playing=False))
        self.desk.wait()
        return self.desk

    def __exit__(self, *_):
        self.desk.close()
        self.desk.simulation.close()


def test_autosave_every_minute_and_on_exit_keeps_the_previous_one_and_resumes():
    with Opening() as desk:
        for minute in range(4):
            desk.simulation.step()
            desk.wait()
            desk.tick(minute * AUTOSAVE_SECONDS)
            desk.wait()
            assert len(autosaves.list_autosaves()) == min(minute, 2)
        desk.pages.notes.prediction = NOTE
    newest, previous = autosaves.list_autosaves()
    with Opening() as desk:
        assert desk.resumable() == [newest]
        desk.resume(newest)
        desk.wait()
        assert (desk.simulation.status.frame.step, desk.pages.notes.prediction) == (4, NOTE)
        assert desk.unsaved_notes
    newest.path.write_bytes(b"PK damaged")
    with Opening() as desk:
        desk.resume(newest)
        desk.wait()
        assert desk.simulation.status.frame.step == evo3d.load(previous.path).steps
        assert "the autosave before it" in desk.message.text


def test_old_autosaves_go_unless_they_hold_unsaved_notes():
    for opening in range(autosaves.OPENINGS_KEPT + 5):
        autosaves.Autosaver().save(lambda path: path.touch(), unsaved_notes=opening == 0)
    left = autosaves.list_autosaves()
    assert [save.has_unsaved_notes for save in left] == [False] * autosaves.OPENINGS_KEPT + [True]
    assert left[0].time <= datetime.now()


def test_a_bad_file_leaves_the_open_run_and_notes_alone(saved, tmp_path):
    with Opening() as desk:
        desk.pages.notes.prediction = "mine"
        frame = desk.simulation.status.frame
        desk.open(with_array(saved, "state/bodies.npy", lambda a: a[:3]))
        desk.wait()
        assert desk.message.problem
        assert (desk.simulation.status.frame, desk.pages.notes.prediction) == (frame, "mine")
        desk.save(tmp_path / "nowhere" / "mine.evo3d")
        desk.wait()
        assert desk.message.problem and desk.unsaved_notes
        desk.save(tmp_path / "mine.evo3d")
        desk.open(saved)
        desk.wait()
        assert (desk.pages.notes.prediction, desk.path, desk.unsaved_notes) == (NOTE, saved, False)
        assert evo3d.load(tmp_path / "mine.evo3d").notes.prediction == "mine"
