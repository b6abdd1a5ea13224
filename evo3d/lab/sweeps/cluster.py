"""A Dask cluster as a sweep's workers. Nothing else in evo3d uses the network."""

import hashlib
import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from evo3d.core.errors import InputError, quoted, require
from evo3d.core.settings import Value
from evo3d.core.version import __version__
from evo3d.core.world import World
from evo3d.lab.experiments import experiments_of
from evo3d.lab.setups import set_up_experiment
from evo3d.lab.sweeps.plan import SweepPlan
from evo3d.lab.sweeps.result import Row, measure_run
from evo3d.lab.sweeps.running import Stopped
from evo3d.storage.atomic import replacing
from evo3d.storage.world_file import WorldText, load_world, world_text
from evo3d.worlds import find_world

CONNECT_SECONDS = 10.0
_RECOUNT_SECONDS = 2.0  # workers come and go
_VERSION_MODULE = "evo3d.core.version"
_NO_DASK = 'A sweep on a cluster needs Dask. In evo3d’s folder: pip install ".[cluster]"'

_loading = threading.Lock()


@dataclass(frozen=True)
class Errand:
    """One run, as plain data."""

    version: str
    world: str
    text: WorldText | None
    seed: str
    settings: dict[str, Value]
    steps: int


class Cluster:
    under_way = 0.0

    def __init__(self, plan: SweepPlan, address: str) -> None:
        named = isinstance(address, str) and address.strip()
        require(named, f"A scheduler's address is like tcp://HOST:8786, not {quoted(address)}.")
        try:
            from distributed import Client
        except ImportError:
            raise InputError(_NO_DASK) from None
        self._plan, self._address, self._text = plan, address, world_text(plan.world)
        try:
            self._client: Any = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"Could not reach a Dask scheduler at {address}. Check the address, and that "
                f"`dask scheduler` is running there. ({error})"
            ) from error
        self._counted_at, self._threads = -_RECOUNT_SECONDS, -1
        try:
            with self._in_touch():
                self._check_versions()
        except BaseException:
            self.close()
            raise

    @property
    def threads(self) -> int:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            with self._in_touch():
                before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._counted_at = time.monotonic()
            if before and not self._threads:
                logging.getLogger("evo3d").warning("The scheduler has no workers. Waiting for one.")
        return max(self._threads, 1)

    def submit(self, run: int) -> Future[Any]:
        setup, steps = self._plan.setup_of(run), self._plan.steps
        name, settings = setup.world.name, dict(setup.settings)
        with self._in_touch():
            errand = Errand(__version__, name, self._text, setup.seed, settings, steps)
            # One retry, for a run that gave itself up just as the scheduler wanted it again.
            task = self._client.submit(sweep_run, errand, pure=False, retries=1)
        # Dask's own executor fetches in the background, and prints a traceback when interrupted.
        done: Future[Any] = Future()
        task.add_done_callback(done.set_result)
        return done

    def collect(self, future: Future[Any]) -> Row:
        from distributed import KilledWorker

        try:
            with self._in_touch():
                return future.result().result()
        except KilledWorker as error:
            raise InputError("Each worker that tried it died. It may need more memory.") from error

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _in_touch(self) -> Iterator[None]:
        lost = InputError(
            f"Lost the scheduler at {self._address}. Start the sweep again to resume."
        )
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError) as error:
            raise lost from error

    def _check_versions(self) -> None:
        def installed() -> str | None:  # nested, so that it is sent whole and needs no evo3d
            try:
                return import_module(_VERSION_MODULE).__version__
            except ImportError:
                return None

        _require_same("The scheduler", self._client.run_on_scheduler(installed), __version__)
        # A worker that dies just now is no reason to stop. Each run checks again.
        for worker, version in self._client.run(installed, on_error="ignore").items():
            _require_same(f"The worker {worker}", version, __version__)


def sweep_run(errand: Errand) -> Row:
    """Called on a worker."""
    from distributed import get_worker

    worker: Any = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def tell(_share: float) -> None:
        if task.state == "cancelled":  # Dask cannot stop a thread, and a run may last hours
            raise Stopped

    ours = import_module(_VERSION_MODULE).__version__
    _require_same(f"The worker {worker.address}", ours, errand.version)
    with _loading:
        world = _world_for(errand, Path(worker.local_directory))
    setup = set_up_experiment(experiments_of(world)[0], errand.seed, errand.settings)
    return measure_run(setup, errand.steps, tell)


def _world_for(errand: Errand, scratch: Path) -> World:
    if (text := errand.text) is None or text.installed:
        world = find_world(errand.world)
        require(world_text(world) == text, f"A worker has another version of {errand.world}.")
        return world
    path = scratch / f"evo3d-{hashlib.sha256(text.source).hexdigest()}" / text.file_name
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        with replacing(path) as file:
            file.write(text.source)
    return load_world(path)


def _require_same(who: str, theirs: str | None, ours: str) -> None:
    has = f"evo3d {theirs}" if theirs else "no evo3d"
    require(theirs == ours, f"{who} has {has}, but this sweep needs {ours}. Install that there.")
