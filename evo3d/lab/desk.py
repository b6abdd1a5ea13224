"""The open notebook: notes, baseline and comparison, and the slow work that keeps them.

One thread uses it, and calls `tick` often. Nothing here makes that thread wait, except `close`.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from evo3d.core.errors import InputError
from evo3d.lab.baseline import Baseline, continues
from evo3d.lab.bookmarks import Bookmark
from evo3d.lab.errands import Errands, Missing
from evo3d.lab.frame import Frame
from evo3d.lab.notebook import MissingWorld, Pages
from evo3d.lab.replicates import Against, Study, fairest, possible_plans
from evo3d.lab.setups import Setup, is_experiment, set_up
from evo3d.lab.simulation import Simulation
from evo3d.lab.sweeps.running import Sweeping
from evo3d.storage.autosaves import Autosave, Autosaver, list_autosaves
from evo3d.storage.browsing import printable

if TYPE_CHECKING:
    from evo3d.lab.run import Run

AUTOSAVE_SECONDS = 60.0


class Message(NamedTuple):
    text: str
    problem: bool = False


class Desk:
    def __init__(
        self,
        simulation: Simulation,
        pages: Pages | None = None,
        path: Path | None = None,
        autosaves: bool = True,
    ) -> None:
        self.simulation = simulation
        self.autosaves = autosaves  # off for pictures, which must leave nothing behind
        self.pages = pages or Pages()
        self.path = path  # the notebook that was last opened or saved
        self.study: Study | None = None  # replicates in progress
        self.sweep: Sweeping | None = None  # the latest, finished or not
        self.message: Message | None = None  # the latest result, until someone clears it
        self.original_future: Baseline | None = None  # what the latest branch pinned
        self._saved_writing = self.pages.writing
        self.saved_run: Frame | None = None  # as the file at `path` has it
        self._errands = Errands(self._complain)
        self._autosaver = Autosaver()
        self._autosave_due: float | None = None
        self._autosaved: object = None

    @property
    def unsaved_notes(self) -> bool:
        """Ask before anything that would replace the notes: `open`, `resume`, `clear_notes`."""
        return self.pages.writing not in (self._saved_writing, Pages().writing)

    @property
    def unsaved_parts(self) -> str:
        """What `unsaved_notes` is about, in words."""
        return self.writing_since(self._saved_writing)

    def writing_since(self, earlier: tuple[object, object]) -> str:
        """Which parts of `Pages.writing` differ from an earlier one: notes, bookmarks or both."""
        parts = zip(("notes", "bookmarks"), self.pages.writing, earlier, strict=True)
        return " and ".join(name for name, now, then in parts if now != then)

    @property
    def own_path(self) -> Path | None:
        """`path`, for as long as the run in that file is still on the desk."""
        held = _holds(self.saved_run, self.simulation.status.latest, self.pages)
        return self.path if held else None

    @property
    def doing(self) -> str | None:
        return self._errands.doing

    @property
    def busy(self) -> bool:
        """With an errand, replicates or a sweep."""
        return bool(self.doing or self.study or (self.sweep and self.sweep.going))

    def tick(self, now: float) -> None:
        """Take in finished work, and autosave when it is time. `now` is in seconds."""
        self._collect()
        if self._autosave_due is None or now >= self._autosave_due:
            if self._autosave_due is not None:
                self.autosave()
            self._autosave_due = now + AUTOSAVE_SECONDS

    def wait(self) -> None:
        """Block until the work asked for so far is done."""
        while self._errands or self.study:
            if self._errands:
                self._errands.wait_for_one()
            elif self.study:
                self.study.join()
            self._collect()
        self.simulation.wait()

    def close(self) -> None:
        """Call it before closing the simulation."""
        self.cancel_repeat()
        if self.sweep:
            self.sweep.cancel()
        self._collect()
        self.autosave()
        self._errands.close()

    def pin(self, replace: bool = False) -> None:
        if frame := self.simulation.status.latest:
            self.pages.pin(Baseline.of(frame), replace)

    def unpin(self) -> None:
        self.pages.baseline = None

    def branch(self, replace: bool = False) -> None:
        """Carry on from the past on show. The original future is kept, as the baseline."""
        if self.simulation.status.present:
            self.pin(replace)
            self.original_future = self.pages.baseline
            self.simulation.branch()

    def swap_with_baseline(self) -> None:
        """Bring the baseline back to life, and pin the present run in its place."""
        if (baseline := self.pages.baseline) is None:
            return

        def swap(run: "Run") -> None:
            self.pin(replace=True)
            self.simulation.open(run, playing=False)

        self._errands.start(
            "Replaying the baseline", lambda: _run_class().of_baseline(baseline), swap
        )

    def holds_changes_of(self, frame: Frame) -> bool:
        """Whether a run's changed settings, if it has any, would outlive the run."""
        made = frame.changes
        holders = self.saved_run, self.pages.baseline, *self.pages.bookmarks
        return not made or any(
            holder and (holder.setup, holder.changes[: len(made)]) == (frame.setup, made)
            for holder in holders
        )

    def go_to(self, bookmark: Bookmark) -> None:
        """Pause at a bookmark's moment. One from another course takes the present run's place."""
        latest = self.simulation.status.latest
        if latest and bookmark.is_on_course_of(latest):
            self.simulation.go_to(bookmark.step)
            return

        def replay() -> "Run":
            run = _run_class()(bookmark.setup, bookmark.changes)
            run.step(bookmark.step)
            return run

        self._errands.start(
            "Going there", replay, lambda run: self.simulation.open(run, playing=False)
        )

    def repeat(self, seeds: int, seasons: int, against: Against | None = None) -> None:
        """Start replicates: against the baseline named, if it can be had, or else the fairest."""
        if frame := self.simulation.status.latest:
            steps = frame.world.length_in_steps(None, seasons, None)
            plans = possible_plans(frame, self.pages.baseline, seeds, steps)
            plan = plans[against if against in plans else fairest(plans)]
            self.cancel_repeat()
            self.study = Study(plan)

    def cancel_repeat(self) -> None:
        if self.study:
            self.study.cancel()
        self.study = None

    def clear_notes(self) -> None:
        """Begin a new notebook for this run. The baseline stays pinned."""
        self._set_aside()
        self.pages, self.path = Pages(baseline=self.pages.baseline), None

    def save(
        self,
        path: Path,
        then: Callable[[], object] | None = None,
        would_lose: Callable[[], object] | None = None,
    ) -> None:
        """`then` is called once the file is safely written.

        Given `would_lose`, it calls that instead of writing if the saved run has left the desk.
        """
        pages, writing = self.pages, self.pages.writing
        protected = self.saved_run if would_lose else None

        def write(run: "Run") -> Frame | None:
            # The copy is judged, not the run on show, since a restart may be on its way.
            if not _holds(protected, frame := run.frame(), run.pages):
                return None
            run.save(path)
            return frame

        def finish(written: Frame | None) -> None:
            if written and pages is self.pages:
                self.path, self._saved_writing, self.saved_run = path, writing, written
            if written:
                self.message = Message(f"Saved {path.name}.")
            if following := then if written else would_lose:
                following()

        self._with_run("Saving", write, finish)

    def export(self, path: Path, write: Callable[["Run", Path], object]) -> None:
        """`write` gets a copy of the run, as in `lambda run, path: run.export_history(path)`."""

        def written(_: object) -> None:
            self.message = Message(f"Wrote {path.name}.")

        self._with_run("Exporting", lambda run: write(run, path), written)

    def open(
        self,
        path: Path,
        begin: Callable[[Setup], object] | None = None,
        missing: Missing | None = None,
    ) -> None:
        """A notebook replaces run and notes. An experiment goes to `begin`, or starts a run."""
        if is_experiment(path):
            begin = begin or (lambda setup: self.simulation.open(setup, playing=False))
            self._errands.start("Opening", lambda: set_up(path), begin)
        else:
            adopt = partial(self._adopt, path=path)
            self._errands.start("Opening", lambda: _run_class().load(path), adopt, missing)

    def open_world(self, path: Path, then: Callable[[Setup], object]) -> None:
        """Run a user's file. A trial compiles it, so that a mistake leaves the present run be."""

        def prepare() -> Setup:
            setup = set_up(path)
            _run_class()(setup).step(1)
            return setup

        self._errands.start(f"Preparing {printable(path.name)}", prepare, then)

    def resumable(self) -> list[Autosave]:
        """The latest autosave of each other opening of the app, newest first."""
        latest = {save.opening: save for save in reversed(list_autosaves())}
        latest.pop(self._autosaver.opening, None)
        return sorted(latest.values(), reverse=True)

    def resume(self, autosave: Autosave, missing: Missing | None = None) -> None:
        """If that autosave is damaged, the one before it is opened instead."""

        def load() -> tuple["Run", str | None]:
            try:
                return _run_class().load(autosave.path), None
            except InputError as error:
                older = [
                    s for s in list_autosaves() if s.opening == autosave.opening and s < autosave
                ]
                if not older or isinstance(error, MissingWorld):
                    raise
                return _run_class().load(older[0].path), f"{error} This is the autosave before it."

        def resumed(result: tuple["Run", str | None]) -> None:
            run, problem = result
            self._adopt(run, None)
            if autosave.has_unsaved_notes:
                self._saved_writing = Pages().writing
            self.message = Message(problem or "Resumed where you left off.", bool(problem))

        self._errands.start("Opening", load, resumed, missing)

    def autosave(self) -> None:
        frame, pages = self.simulation.status.latest, self.pages.copy()
        if frame is None or not self.autosaves:
            return
        unsaved, saver = self.unsaved_notes, self._autosaver
        kept = id(pages.baseline), id(pages.comparison)
        state = frame.run_number, frame.step, frame.changes, pages.writing, unsaved, kept

        def saved(_: object) -> None:
            self._autosaved = state

        if state != self._autosaved:
            self._with_run(None, lambda run: saver.save(run.save, unsaved), saved)

    def _set_aside(self) -> None:
        """Leave what is about to be replaced in an autosave that later ones will not overwrite."""
        if self.unsaved_notes:
            self.autosave()
            self._autosaver = Autosaver()

    def _adopt(self, run: "Run", path: Path | None) -> None:
        self._set_aside()
        self.cancel_repeat()
        self.pages, self.path = run.pages.copy(), path
        self._saved_writing = run.pages.writing
        self.saved_run = run.frame() if path else None
        self.simulation.open(run, playing=False)
        self.message = Message(f"Opened {path.name}.") if path else None

    def _with_run(
        self, doing: str | None, work: Callable[["Run"], object], then: Callable[[Any], object]
    ) -> None:
        copy, pages = self.simulation.copy_of_run(), self.pages.copy()

        def with_pages() -> object:
            run = copy.result()
            run.pages = pages
            return work(run)

        self._errands.start(doing, with_pages, then)

    def _collect(self) -> None:
        self._errands.collect()
        if (study := self.study) and study.finished:
            self.study = None
            self._errands.attempt(
                "Repeating", lambda: setattr(self.pages, "comparison", study.wait())
            )

    def _complain(self, text: str) -> None:
        self.message = Message(text, problem=True)


def _holds(saved: Frame | None, run: Frame | None, pages: Pages) -> bool:
    """Whether this run and its pages could take the place of a saved run, and not lose it."""
    return saved is None or any(held and continues(held, saved) for held in (run, pages.baseline))


def _run_class() -> type["Run"]:
    from evo3d.lab.run import Run  # imports numba, so it is left to the worker

    return Run
