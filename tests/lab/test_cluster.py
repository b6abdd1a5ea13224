"""Against a real scheduler and two workers, which listen on this computer only."""

import json
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import numpy as np
import pytest
from distributed import Client

import evo3d
from evo3d.lab.sweeps import cluster as clustering
from tests.lab.sweeping import RACERS, interrupt_after_one_run, kept, started, tables, until
from tests.needs import need

PRIVATE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
ASKED = {"vary": {"food": "40:120:20"}, "seeds": 8, "seasons": 15, "charts": ["grazers"]}
TYPED = ("meadow", "--vary", "food=40:120:20", "--seeds", 8, "--seasons", 15)
RUNS = 40


def sweep(**more):
    return evo3d.sweep("meadow", **{**ASKED, **more})


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    sweep(out=(folder := tmp_path_factory.mktemp("local")))
    return tables(folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, local):
    """The last tests kill a worker, and then the scheduler."""
    home = tmp_path_factory.mktemp("cluster")
    card = home / "scheduler.json"
    with ExitStack() as stack:

        def dask(*arguments):
            shared = (*PRIVATE, "--scheduler-file", card)
            process = started("dask", *arguments, *shared, cwd=home, stderr=subprocess.DEVNULL)
            return stack.enter_context(process)

        scheduler = dask("scheduler", "--port", 0)
        alone = ("--no-nanny", "--nthreads", 1, "--local-directory", home)
        workers = [dask("worker", *alone) for _ in range(2)]
        until(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        client = stack.enter_context(Client(address, set_as_default=False))
        until(lambda: len(client.nthreads()) == 2)
        yield SimpleNamespace(address=address, client=client, scheduler=scheduler, workers=workers)


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(evo3d.InputError, match=r"pip install .*\[cluster\]"):
        sweep(scheduler="tcp://127.0.0.1:1")


def test_an_unreachable_scheduler(monkeypatch, tmp_path):
    monkeypatch.setattr(clustering, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(evo3d.InputError, match=f"Could not reach .* at {address}"):
            sweep(scheduler=address, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_same_rows_as_here(cluster, local, tmp_path):
    sweep(scheduler=cluster.address, out=tmp_path)
    assert tables(tmp_path) == local
    assert all(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize("where", ["here", "on the cluster"])
def test_the_same_rows_after_ctrl_c(cluster, local, tmp_path, where):
    need(sys.platform != "win32", "Windows cannot send Ctrl-C to one process")
    address = None if where == "here" else cluster.address
    interrupt_after_one_run(tmp_path, *TYPED, *(["--scheduler", address] if address else []))
    assert 0 < (before := kept(tmp_path)) < RUNS
    assert sweep(scheduler=address, out=tmp_path).resumed == before
    assert tables(tmp_path) == local


def test_a_stopped_sweep_frees_the_workers(cluster):
    def busy():
        return sum(cluster.client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def stop_once_under_way(_share):
        if busy():
            raise KeyboardInterrupt

    endless = {"vary": {"food": [150]}, "seasons": 10**8}
    with pytest.raises(KeyboardInterrupt):
        sweep(scheduler=cluster.address, progress=stop_once_under_way, **endless)
    until(lambda: not busy())


def test_a_worker_with_another_version(cluster):
    def pretend(version):
        sys.modules["evo3d.core.version"].__version__ = version

    def change_one(_share=None):
        cluster.client.run(pretend, "0.0.1", workers=list(cluster.client.nthreads())[:1])

    try:
        for progress in (change_one, None):  # part way through, and then from the start
            with pytest.raises(evo3d.InputError, match=r"worker .* has evo3d 0\.0\.1"):
                sweep(scheduler=cluster.address, progress=progress)
    finally:
        cluster.client.run(pretend, evo3d.__version__)


def test_the_same_rows_after_a_worker_is_killed(cluster, local, tmp_path):
    killed_at = []

    def kill_one(share):
        if share > 0.1 and not killed_at:
            cluster.workers[0].kill()
            killed_at.append(share)

    sweep(scheduler=cluster.address, out=tmp_path, progress=kill_one)
    assert killed_at[0] < 1
    assert tables(tmp_path) == local


def test_a_users_world_is_sent_to_the_workers(cluster):
    asked = {"vary": {"sprouts": [4, 12]}, "seeds": 2, "steps": 100}
    there = evo3d.sweep(RACERS, **asked, scheduler=cluster.address)
    np.testing.assert_equal(there.runs, evo3d.sweep(RACERS, **asked).runs)


def test_losing_the_scheduler_keeps_the_finished_runs(cluster, local, tmp_path, monkeypatch):
    monkeypatch.setattr(clustering, "CONNECT_SECONDS", 2)
    cluster.client.close()

    def kill_it(share):
        if share:
            cluster.scheduler.kill()

    with pytest.raises(evo3d.InputError, match="Lost the scheduler"):
        sweep(scheduler=cluster.address, out=tmp_path, progress=kill_it)
    assert sweep(out=tmp_path).resumed
    assert tables(tmp_path) == local
