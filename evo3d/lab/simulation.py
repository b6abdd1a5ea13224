"""The simulation thread: commands go in, finished frames come out."""

import logging
import queue
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from evo3d.core.authoring import WorldMistake
from evo3d.core.errors import InputError, require
from evo3d.core.seeds import seed_text
from evo3d.lab.baseline import Baseline
from evo3d.lab.foresight import Cue
from evo3d.lab.frame import Status
from evo3d.lab.player import Player
from evo3d.lab.setups import Setup

if TYPE_CHECKING:
    from evo3d.lab.pairing import Partner
    from evo3d.lab.run import Run

log = logging.getLogger("evo3d")

Answer = TypeVar("Answer")

_CLOSING_SECONDS = 1.0  # a compile cannot be interrupted, and quitting should not wait for one


class Simulation:
    """Every method returns at once, and may be called from any thread."""

    def __init__(self, start: "Setup | Run", playing: bool = True) -> None:
        """A Run that is handed over belongs to the thread from then on."""
        setup = start if isinstance(start, Setup) else start.setup
        self._player = Player(setup, playing, time.perf_counter)
        self._sought = 0
        self._commands: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self.open(start)
        self._thread = threading.Thread(target=self._serve, name="simulation", daemon=True)
        self._thread.start()

    @property
    def status(self) -> Status:
        return self._player.status

    def play(self) -> None:
        self._commands.put(self._player.play)

    def pause(self) -> None:
        self._commands.put(self._player.pause)

    def step(self) -> None:
        """Pause, and take one step."""
        self._commands.put(self._player.step)

    def skip(self, seasons: int) -> None:
        """Hurry through some seasons, then carry on as before."""
        self._commands.put(lambda: self._player.skip(seasons))

    def set_pace(self, pace: float) -> None:
        self._commands.put(lambda: self._player.set_pace(pace))

    def change(self, settings: Mapping[str, Any]) -> None:
        checked = self.status.setup.world.parse_settings(settings)
        self._commands.put(lambda: self._player.change(checked))

    def use(
        self, tool: str, x: float, y: float, refused: Callable[[str], object] | None = None
    ) -> None:
        """If it cannot be used there, `refused` is told why, or else `status.error` says."""

        def attempt() -> None:
            try:
                self._player.use(tool, x, y)
            except InputError as error:
                (refused or self._player.say)(str(error))

        self._commands.put(attempt)

    def restart(self, seed: object = None) -> None:
        """Start again with the present and the pending settings."""
        checked = None if seed is None else seed_text(seed)
        self._commands.put(lambda: self._player.restart(checked))

    def open(self, start: "Setup | Run", playing: bool | None = None) -> None:
        self._commands.put(lambda: self._player.open(start, playing))

    def seek(self, step: int) -> None:
        """Pause, and show a past step. While a timeline is dragged, only the latest counts."""
        self._sought = step
        self._commands.put(lambda: self._player.seek(step) if step == self._sought else None)

    def return_to_present(self) -> None:
        self._commands.put(self._player.return_to_present)

    def branch(self) -> None:
        """Carry on from the past on show, with the pending changes. `Desk.branch` calls it."""
        self._commands.put(self._player.branch)

    def copy_of_run(self) -> "Future[Run]":
        """An independent copy of the present, for another thread to save or study."""

        def copy() -> "Run":
            require(self.status.frame, "There is no run yet.")
            return self._player.run.branch(self._player.run.steps)

        return self._ask(copy)

    def go_to(self, step: int) -> None:
        """Pause at any step, past or to come."""
        self._commands.put(lambda: self._player.go_to(step))

    def pair_with(self, baseline: "Baseline | Partner | None") -> None:
        """Fill `status.twin` with a baseline that plays in step. None ends it."""
        self._commands.put(lambda: self._player.pair_with(baseline))

    def cue(self, event: str, lead: int, horizon: int, hurry: bool) -> Future[Cue | None]:
        return self._ask(lambda: self._player.cue(event, lead, horizon, hurry))

    def dismiss_error(self) -> None:
        self._commands.put(lambda: self._player.say(None))

    def wait(self) -> None:
        """Block until the commands sent so far, and any skip that they began, are done."""
        done = threading.Event()
        self._commands.put(done.set)
        done.wait()
        while self.status.goal is not None:
            time.sleep(0.002)

    def close(self) -> None:
        self._commands.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _ask(self, question: Callable[[], Answer]) -> Future[Answer]:
        answer: Future[Answer] = Future()

        def reply() -> None:
            try:
                answer.set_result(question())
            except Exception as error:
                answer.set_exception(error)

        self._commands.put(reply)
        return answer

    def _serve(self) -> None:
        while (work := self._next_work()) is not None:
            try:
                work()
            except WorldMistake as error:  # playing on would only make it again
                self._player.fail(str(error))
            except InputError as error:
                self._player.say(str(error))
            except Exception as error:
                log.exception("The simulation stopped.")
                self._player.fail(f"The simulation stopped: {type(error).__name__}: {error}")

    def _next_work(self) -> Callable[[], object] | None:
        try:
            return self._commands.get(timeout=self._player.seconds_to_wait())
        except queue.Empty:
            return self._player.advance
