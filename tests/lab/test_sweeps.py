import json
import re
import shutil
from concurrent.futures import Future
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import evo3d
from evo3d.lab import memory
from evo3d.lab.charts.sweep import heat, sweep_charts
from evo3d.lab.setups import set_up
from evo3d.lab.sweeps import plan as planning
from evo3d.lab.sweeps import running
from evo3d.lab.sweeps.result import SweepResult
from evo3d.lab.sweeps.values import values_of
from evo3d.storage.sweep_folder import claimed
from evo3d.worlds import find_world
from tests.cli.commands import evo3d_command
from tests.lab.sweeping import RACERS, kept, tables

USUAL = {"vary": {"food": [0, 60], "mutation": "0,0.5"}, "seeds": 3, "seasons": 6}


def sweep(**changes):
    return evo3d.sweep("meadow", **{**USUAL, "charts": ["grazers"], **changes})


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sweep")
    sweep(out=folder, jobs=1)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "copy")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("world", "name", "given", "values"),
    [
        ("meadow", "food", "60, 20,40", (20, 40, 60)),
        ("meadow", "food", "5,20:70:20", (5, 20, 40, 60)),
        ("meadow", "food", np.arange(3), (0, 1, 2)),
        ("meadow", "food", 7, (7,)),
        ("meadow", "mutation", "0.1:0.3:0.1", (0.1, 0.2, 0.3)),
        ("meadow", "mutation", "0,05;0,5", (0.05, 0.5)),
        ("meadow", "mutation", "0:0,5:0,25;", (0, 0.25, 0.5)),
        ("colony", "model", "pAB,rCC,pAA,rBB", ("pAB,rCC", "pAA,rBB")),
        ("colony", "model", "pab,rcc; pAA,rBB", ("pAB,rCC", "pAA,rBB")),
        ("colony", "polarization", "-,+", ("-", "+")),
        ("colony", "similarity", "all", ("strict", "easy")),
    ],
)
def test_lists_and_ranges(world, name, given, values):
    assert values_of(find_world(world).setting(name), given) == values


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"vary": {}}, "at least one setting"),
        ({"vary": {"fod": "1"}}, "Did you mean 'food'"),
        ({"vary": {"food": ""}}, "at least one value"),
        ({"vary": {"food": "1,000"}}, "two ways"),
        ({"vary": {"food": "1:5"}}, "FROM:TO:STEP"),
        ({"vary": {"food": "1:5:x"}}, "FROM:TO:STEP"),
        ({"vary": {"food": "1:5:0"}}, "above 0"),
        ({"vary": {"food": "1:5:nan"}}, "above 0"),
        ({"vary": {"food": "1:5:0.5"}}, "whole number"),
        ({"vary": {"food": "5:1:1"}}, "low to high"),
        ({"vary": {"food": range(10**12)}}, "1000 values at most"),
        ({"vary": {"mutation": "0:1:1e-30"}}, "1000 values at most"),
        ({"vary": {"mutation": "0,1,0,2"}}, "semicolons"),
        ({"vary": {"food": "1", "Food": "2"}}, "varied twice"),
        ({"vary": {"grazers": [10, 500]}}, "With grazers=500"),
        ({"vary": {"food": range(1000)}, "seeds": 101}, "limit is 100,000"),
        ({"settings": {"food": 3}}, "both set and varied"),
        ({"seeds": 0}, "number of seeds"),
        ({"seasons": 0}, "length"),
        ({"jobs": 0}, "jobs"),
        ({"jobs": 1, "scheduler": " "}, "not both"),
        ({"scheduler": " "}, "address"),
        ({"charts": ["wings"]}, "Unknown outcome"),
    ],
)
def test_bad_input_is_refused_before_any_work(changes, words, tmp_path):
    with pytest.raises(evo3d.InputError, match=words):
        sweep(out=tmp_path / "out", **changes)
    assert not (tmp_path / "out").exists()


def test_a_setting_need_only_suit_the_varied_values():
    runs = sweep(vary={"max_population": [300]}, settings={"grazers": 200}, seasons=1).runs
    assert set(runs["set_grazers"]) == {200}


def test_each_row_is_the_run_that_it_describes(finished):
    runs = pd.read_csv(finished / "runs.csv", dtype={"seed": str})
    order = [(f, m, s) for f in (0, 60) for m in (0, 0.5) for s in ("42", "42#2", "42#3")]
    assert list(zip(runs.set_food, runs.set_mutation, runs.seed, strict=True)) == order
    assert set(runs.version) == {evo3d.__version__}
    assert list(runs.extinct) == [True] * 6 + [False] * 6
    for row in runs.to_dict("records"):
        settings = {name[4:]: value for name, value in row.items() if name.startswith("set_")}
        run = evo3d.start(row["world"], seed=row["seed"], settings=settings)
        run.step(row["planned_steps"])
        assert (row["steps"], row["grazers"]) == (run.steps, run.counts["grazer"])
        assert row["births"] == run.totals["births"]
    assert row["grazer_speed"] == pytest.approx(run.creatures["speed"].mean())


def test_the_summary_has_students_intervals_over_survivors(finished):
    runs, summary = (pd.read_csv(finished / name) for name in ("runs.csv", "summary.csv"))
    speeds = runs.grazer_speed[-3:]
    interval = stats.t.interval(0.95, 2, speeds.mean(), stats.sem(speeds))
    assert list(summary.iloc[-1][["grazer_speed_low", "grazer_speed_high"]]) == pytest.approx(
        interval
    )
    assert list(summary.grazer_speed_runs) == [0, 0, 3, 3]
    assert list(summary.extinctions) == [3, 3, 0, 0]
    assert list(summary.grazers_mean[:2]) == [0, 0]


def test_more_threads_give_the_same_files(finished, tmp_path):
    sweep(out=tmp_path, jobs=3)
    assert tables(tmp_path) == tables(finished)


def test_it_resumes_after_being_killed_mid_write(finished, folder):
    lines = (folder / "finished.jsonl").read_bytes().splitlines(keepends=True)
    (folder / "finished.jsonl").write_bytes(b"".join([*lines[:4], b"\0\xff\n", lines[4][:30]]))
    (folder / "runs.csv").unlink()
    (folder / "my notes.txt").write_text("mine")
    assert sweep(out=folder).resumed == 4
    assert tables(folder) == tables(finished)
    assert sweep(out=folder).resumed == 12
    assert kept(folder) == 12 + 2
    assert (folder / "my notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"settings": {"energy_cost": 1}}, "its settings"),
        ({"vary": {"food": [0, 61], "mutation": "0,0.5"}}, "varied settings"),
        ({"seasons": 7}, "length"),
        ({"seeds": 4}, "number of seeds"),
        ({"seed": 1}, "first seed"),
        ({}, "version"),
    ],
)
def test_another_sweep_never_mixes_in(folder, changes, words, monkeypatch):
    if not changes:
        monkeypatch.setattr(planning, "__version__", "99")
    before = contents(folder)
    with pytest.raises(evo3d.InputError, match=words):
        sweep(out=folder, **changes)
    assert contents(folder) == before


@pytest.mark.parametrize("name", ["runs.csv", "sweep.json"])
def test_other_peoples_files_are_left_alone(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(evo3d.InputError, match="holds other files"):
        sweep(out=tmp_path)
    with pytest.raises(evo3d.InputError, match="is a file"):
        sweep(out=tmp_path / name)
    assert contents(tmp_path) == {name: b"{}"}


def test_two_sweeps_cannot_write_one_folder(folder):
    identity = json.loads((folder / "sweep.json").read_text())
    with claimed(folder, identity), pytest.raises(evo3d.InputError, match="Another sweep is"):
        sweep(out=folder)


def test_a_users_world_is_known_by_its_text(tmp_path):
    asked = {"vary": {"sprouts": "2,16"}, "seeds": 2, "steps": 150, "out": tmp_path / "out"}
    few, many = evo3d.sweep(RACERS, **asked, charts="racers").summary["racers_mean"]
    assert few < many
    (tmp_path / "racers.py").write_text(RACERS.read_text() + "# edited\n")
    with pytest.raises(evo3d.InputError, match="world text"):
        evo3d.sweep(tmp_path / "racers.py", **asked)


def test_a_notebook_gives_its_latest_settings(tmp_path):
    run = evo3d.start("meadow", seed="mine")
    run.step(5)
    run.change({"energy_cost": 1.5})
    run.save(tmp_path / "a.evo3d")
    runs = evo3d.sweep(tmp_path / "a.evo3d", {"food": [5]}, 1, steps=3).runs
    assert (runs["seed"][0], runs["set_energy_cost"][0], runs["steps"][0]) == ("mine", 1.5, 3)


def test_few_runs_wait_and_a_failure_names_its_run():
    class Failing:
        threads, under_way, handed = 2, 0, 0

        def submit(self, run):
            self.handed += 1
            (future := Future()).set_exception(evo3d.InputError("It broke."))
            return future

        collect = staticmethod(Future.result)

    result = SweepResult(planning.plan_sweep(set_up("meadow"), {"food": [7]}, 10_000, 1))
    with pytest.raises(evo3d.InputError, match=r"food=7, seed '42.*It broke"):
        running.make_runs(result, workers := Failing())
    assert workers.handed == 8


def test_no_more_run_at_once_than_the_largest_leaves_memory_for(monkeypatch, tmp_path):
    def leave_free(runs):
        free = SimpleNamespace(available=int(runs * needed))
        monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: free)

    plan = planning.plan_sweep(set_up("meadow"), {"max_population": [160, 10**6]}, 1, 1)
    needed = memory.estimate(plan.world, plan.setup_of(1).settings)
    leave_free(3.5)
    with closing(running.Threads(plan, 8)) as workers:
        assert workers.threads == 3
    leave_free(0.5)
    with pytest.raises(evo3d.InputError, match="GB of memory"):
        sweep(vary={"max_population": [160, 10**6]}, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_three_settings_give_small_multiples_on_one_scale(tmp_path):
    vary = {"food": [20, 60, 90], "grazers": [5, 9], "renewal": "all"}
    result = sweep(vary=vary, seeds=1, seasons=1, seed="<b>", out=tmp_path)
    charts = list(sweep_charts(result, result.outcome))
    renewals = result.plan.varied[2].values
    assert [chart.title.split(": ")[1] for chart in charts] == [f"renewal={r}" for r in renewals]
    assert len({chart.axis for chart in charts}) == 1
    corner = {"food": 90, "grazers": 5, "renewal": renewals[1]}
    assert result.plan.combination(charts[1].cells[0, 2]) == corner
    assert result.plan.combination(charts[1].cell_in_row(4)) == corner
    assert charts[1].row(4)[:2] == ["90", "5"]
    page = (tmp_path / "report.html").read_text("utf-8")
    figures = re.findall("<figure>.*?</figure>", page, re.S)
    assert [("<img" in each, each.count("<tr>")) for each in figures] == [(True, 7)] * len(renewals)
    assert "&lt;b&gt;" in page


def test_heat_gets_lighter_all_the_way():
    colours = [list(bytes.fromhex(heat(share)[0][1:])) for share in np.linspace(0, 1, 20)]
    assert (np.diff((np.array(colours) / 255) ** 2.2 @ [0.2126, 0.7152, 0.0722]) > 0).all()


def test_the_command_sweeps_a_world_without_traits(tmp_path):
    asked = ["sweep", "colony", "--vary", "model=pAB,rCC,pAA,rBB", "--seeds", 3, "--steps", 10]
    asked += ["--out", tmp_path, "--chart", "cells"]
    data = json.loads(evo3d_command(*asked, "--json").stdout)
    assert data["summary"]["set_model"] == ["pAB,rCC", "pAA,rBB"]
    assert data["runs"]["cells"] == list(pd.read_csv(tmp_path / "runs.csv").cells)
    printed = evo3d_command(*asked).stdout
    assert "6 were already made" in printed
    assert re.search(rf"pAA,rBB +{int(data['summary']['cells_mean'][1])}", printed)
    refused = evo3d_command(*asked, "--vary", "mutation")
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
