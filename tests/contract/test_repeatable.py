"""The same seed, settings and changes give the same run."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import evo3d
from evo3d.lab.checker import everything
from tests.contract.cases import CASES, every_experiment
from tests.contract.golden import digests

GOLDEN = json.loads(Path(__file__).with_name("golden.json").read_text())


def after(case, steps, seed=None):
    run = evo3d.start(*case, seed)
    run.step(steps)
    return run


@every_experiment
def test_twins_are_equal_and_another_seed_is_not(case):
    assert everything(after(case, 700)) == everything(after(case, 700))
    assert after(case, 700).digest() != after(case, 700, seed=43).digest()


@every_experiment
def test_single_steps_equal_one_batch_however_closely_they_are_watched(case):
    run = evo3d.start(*case)
    for _ in range(450):
        run.step(1)
        assert run.frame().chronicle.curve["step"][-1] == run.steps
        assert len(run.creatures["id"]) == sum(run.counts.values())
    assert everything(run) == everything(after(case, 450))


@given(st.sampled_from(CASES), st.lists(st.integers(0, 450), max_size=8), st.integers(0, 99))
def test_any_batches_equal_one(case, batches, seed):
    run = evo3d.start(*case, seed)
    for batch in batches:
        run.step(batch)
    assert everything(run) == everything(after(case, sum(batches), seed))


def test_runs_on_several_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda case: after(case, 2000).digest(), CASES))
    assert together == [after(case, 2000).digest() for case in CASES]


def test_golden_digests():
    assert digests() == GOLDEN


def test_golden_digests_when_compiled_for_a_generic_processor():
    done = subprocess.run(
        [sys.executable, "-m", "tests.contract.golden"],
        env={**os.environ, "NUMBA_CPU_NAME": "generic"},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout) == GOLDEN


@every_experiment
def test_a_frame_never_changes(case):
    run = after(case, 250)
    frame = run.frame()
    arrays = [frame.scene.animals, frame.scene.lives, frame.scene.plants]
    arrays += [frame.chronicle.seasons, frame.chronicle.samples, frame.chronicle.finished]
    before = [array.tobytes() for array in arrays]
    run.step(3000)
    assert [array.tobytes() for array in arrays] == before
    assert not any(array.flags.writeable for array in arrays)


@every_experiment
def test_changing_what_a_run_hands_out_does_not_change_the_run(case):
    run = after(case, 250)
    before = everything(run)
    for column in [*run.creatures.values(), *run.history.values()]:
        column[...] = np.zeros_like(column)
    assert everything(run) == before
