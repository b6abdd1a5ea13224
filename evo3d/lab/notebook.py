"""A run and the user's pages about it, to a notebook and back."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
import numpy as np

from evo3d.core.chronicle import sample_dtype, tally_dtype
from evo3d.core.errors import InputError, quoted, require
from evo3d.core.settings import Change, settings_after
from evo3d.core.snapshot import Snapshot, check_snapshot
from evo3d.core.version import __version__
from evo3d.core.world import State, World
from evo3d.lab.baseline import Baseline
from evo3d.lab.bookmarks import Bookmark
from evo3d.lab.comparison import Arm, Comparison
from evo3d.lab.experiments import Experiment
from evo3d.lab.setups import Setup, set_up
from evo3d.storage import notebook_file as file
from evo3d.storage.notebook_file import Notes, StoredComparison, StoredExperiment, StoredRun
from evo3d.worlds import find_world, is_built_in, loaded_worlds

if TYPE_CHECKING:
    from evo3d.lab.course import Course

AnyCourse = TypeVar("AnyCourse", bound="Course")


class MissingWorld(InputError):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(
            f"{path.name} needs the world {quoted(name)}, which is not loaded. Open that world's "
            "file first, or give its file or installed name with --world (world= in Python)."
        )
        self.world_name = name


@dataclass
class Pages:
    """All that a notebook holds beside its run."""

    notes: Notes = field(default_factory=Notes)
    baseline: Baseline | None = None
    comparison: Comparison | None = None
    bookmarks: tuple[Bookmark, ...] = ()

    @property
    def writing(self) -> tuple[Notes, tuple[Bookmark, ...]]:
        """What the user wrote, and so could not get back by running again."""
        return msgspec.structs.replace(self.notes), self.bookmarks

    @property
    def is_blank(self) -> bool:
        return self.writing == Pages().writing

    def copy(self) -> "Pages":
        return replace(self, notes=msgspec.structs.replace(self.notes))

    def pin(self, baseline: Baseline, replace: bool = False) -> None:
        if self.baseline is not None and not replace:
            raise InputError(
                f"A baseline is already pinned ({self.baseline.label}). replace=True drops it."
            )
        self.baseline = baseline


def write_run(path: Path, run: "Course", pages: Pages) -> None:
    snapshot, baseline, comparison = run.snapshot(), pages.baseline, pages.comparison
    stored = _stored(run.setup, run.changes, run.steps)
    if not is_built_in(run.world):
        stored.source = type(run.world).__module__
        try:
            check_snapshot(snapshot, type(run)(run.setup).snapshot(), run.world, run.settings)
        except InputError as error:
            raise InputError(
                f"{path.name} was not saved, as it could not be opened: {error}."
            ) from error
    document = file.Document(file.FORMAT, file.VERSION, __version__, stored, pages.notes)
    document.bookmarks = tuple(
        file.StoredBookmark(_stored(mark.setup, mark.changes, mark.step), mark.caption, mark.sight)
        for mark in pages.bookmarks
    )
    folders = {"state": snapshot.state, "record": snapshot.record}
    if baseline:
        document.baseline = _stored(baseline.setup, baseline.changes, baseline.step)
        folders["baseline"] = {"seasons": baseline.seasons, "curve": baseline.curve}
    if comparison:
        arms = {arm.name: _stored(arm.setup) for arm in comparison.arms}
        document.comparison = StoredComparison(
            comparison.seeds, comparison.steps, arms["experiment"], arms.get("baseline"),
            comparison.skipped_changes,
        )  # fmt: skip
        for arm in comparison.arms:
            folders[f"comparison/{arm.name}"] = {"finals": arm.finals, "curves": arm.curves}
    arrays = {f"{folder}/{name}": a for folder, part in folders.items() for name, a in part.items()}
    file.write_notebook(path, document, arrays)


def read_run(path: Path, kind: type[AnyCourse]) -> tuple[AnyCourse, Pages]:
    document, arrays = file.read_notebook(path)
    # A notebook only ever names a world. It never causes one to be loaded.
    marks = (mark.run for mark in document.bookmarks)
    compared = document.comparison and (
        document.comparison.experiment,
        document.comparison.baseline,
    )
    for stored in filter(None, (document.run, document.baseline, *marks, *(compared or ()))):
        if stored.world not in [world.name for world in loaded_worlds()]:
            raise MissingWorld(path, stored.world)
    world = find_world(document.run.world)
    edited = not is_built_in(world) and document.run.source != type(world).__module__
    try:
        setup, changes = _setup(document.run), _changes(world, document.run)
        fresh = kind(set_up(world.name)).snapshot()
        state = _like(fresh.state, _folder(arrays, "state"))
        snapshot = Snapshot(
            document.run.step, state, _like(fresh.record, _folder(arrays, "record"))
        )
        snapshot = replace(snapshot, uses=sum(change.place is not None for change in changes))
        check_snapshot(snapshot, fresh, world, settings_after(setup.settings, changes))
        run = kind(setup, changes, snapshot)
        require(all(book.closes for book in run.ledgers.values()), "its ledgers do not close")
        baseline = _baseline(document.baseline, arrays) if document.baseline else None
        comparison = _comparison(document.comparison, arrays) if document.comparison else None
        bookmarks = tuple(map(_bookmark, document.bookmarks))
        if edited:
            again = kind(setup, changes)
            again.step(run.steps)
            require(again.digest() == run.digest(), "They give another run.")
    except InputError as error:
        if not edited:
            raise file.damaged(path, error) from error
        raise InputError(
            f"{path.name} was made by other rules than {world.name} now has. Open it with the "
            f"world's file as it was then. ({error})"
        ) from error
    return run, Pages(document.notes, baseline, comparison, bookmarks)


def _stored(setup: Setup, changes: tuple[Change, ...] = (), step: int = 0) -> StoredRun:
    experiment = msgspec.convert(setup.experiment, StoredExperiment, from_attributes=True)
    return StoredRun(setup.world.name, experiment, setup.seed, dict(setup.settings), changes, step)


def _setup(stored: StoredRun) -> Setup:
    world = find_world(stored.world)
    experiment = Experiment.checked(world, **msgspec.structs.asdict(stored.experiment))
    return Setup(world, experiment, "", world.defaults).altered(stored.seed, stored.settings)


def _changes(world: World, stored: StoredRun) -> tuple[Change, ...]:
    steps = [0, *(change.step for change in stored.changes), stored.step]
    require(steps == sorted(steps), "its changes are out of order")
    live = {setting.name: setting for setting in world.settings if setting.live}
    tools = [tool.name for tool in world.tools]
    possible = all(c.name in (tools if c.place else live) for c in stored.changes)
    require(possible, "a change is impossible")
    return tuple(
        c if c.place else replace(c, value=live[c.name].parse(c.value)) for c in stored.changes
    )


def _folder(arrays: State, folder: str) -> State:
    named = ((name.rpartition("/"), array) for name, array in arrays.items())
    return {name: array for (parent, _, name), array in named if parent == folder}


def _like(ours: State, loaded: State) -> State:
    """Equal layouts take our own dtype objects, which the compiled kernels already know."""
    return {
        name: array.view(ours[name].dtype)
        if name in ours and array.dtype == ours[name].dtype
        else array
        for name, array in loaded.items()
    }


def _table(arrays: State, name: str, dtype: np.dtype, dimensions: int = 1) -> np.ndarray:
    require(name in arrays, f"{name} is missing")
    array = arrays[name]
    require(array.dtype == dtype and array.ndim == dimensions and array.size, f"{name} is unusable")
    counts = array["count"]
    sound = (counts >= 0).all() and np.isfinite(array["mean"][counts > 0]).all()
    require(sound, f"{name} holds impossible numbers")
    return array


def _baseline(stored: StoredRun, arrays: State) -> Baseline:
    setup = _setup(stored)
    world = setup.world
    seasons = _table(arrays, "baseline/seasons", tally_dtype(world))
    require(len(seasons) > stored.step // world.steps_per_season, "its baseline has gaps")
    curve = _table(arrays, "baseline/curve", sample_dtype(world))
    return Baseline(setup, _changes(world, stored), stored.step, seasons, curve)


def _bookmark(stored: file.StoredBookmark) -> Bookmark:
    setup = _setup(stored.run)
    changes = _changes(setup.world, stored.run)
    return Bookmark(setup, changes, stored.run.step, stored.caption, stored.sight)


def _comparison(stored: StoredComparison, arrays: State) -> Comparison:
    def arm(name: str, run: StoredRun) -> Arm:
        setup = _setup(run)
        finals = _table(arrays, f"comparison/{name}/finals", tally_dtype(setup.world))
        curves = _table(arrays, f"comparison/{name}/curves", sample_dtype(setup.world), 2)
        whole = len(finals) == len(curves) == len(stored.seeds)
        require(whole and run.world == stored.experiment.world, "its comparison has gaps")
        return Arm(name, setup, finals, curves)

    experiment = arm("experiment", stored.experiment)
    baseline = arm("baseline", stored.baseline) if stored.baseline else None
    return Comparison(stored.seeds, stored.steps, experiment, baseline, stored.skipped_changes)
