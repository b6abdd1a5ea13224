"""A run as Python users see it: its course, with the lab's questions and its notebook."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from evo3d.core.errors import InputError, require, whole_number
from evo3d.lab import tables
from evo3d.lab.baseline import Baseline
from evo3d.lab.course import Course
from evo3d.lab.events import events_of
from evo3d.lab.experiments import save_experiment
from evo3d.lab.explanation import Explanation, explain
from evo3d.lab.families import family_history, pedigree
from evo3d.lab.notebook import Pages, read_run, write_run
from evo3d.lab.season_report import season_reports
from evo3d.lab.setups import is_notebook, set_up
from evo3d.storage.notebook_file import Notes, export_path
from evo3d.storage.spreadsheet import write_csv

if TYPE_CHECKING:
    from evo3d.lab.comparison import Comparison

AnyPath = str | PathLike[str]


class Run(Course):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.pages = Pages()

    def __repr__(self) -> str:
        return f"<Run of {self.world.name}, seed {self.seed!r}, step {self.steps}, {self.counts}>"

    @classmethod
    def load(cls, path: AnyPath) -> Self:
        run, pages = read_run(Path(path), cls)
        run.pages = pages
        return run

    @classmethod
    def of_baseline(cls, baseline: Baseline) -> Self:
        """The run that was pinned, brought back by replaying it."""
        run = cls(baseline.setup, baseline.changes)
        run.step(baseline.step)
        same = run.chronicle().seasons.tobytes() == baseline.seasons.tobytes()
        require(same, "The baseline cannot be brought back: a replay differs from its record.")
        return run

    def save(self, path: AnyPath) -> None:
        write_run(Path(path), self, self.pages)

    def branch(self, step: int) -> Self:
        branch = super().branch(step)
        branch.pages = self.pages.copy()
        return branch

    @property
    def seed(self) -> str:
        return self.setup.seed

    @property
    def notes(self) -> Notes:
        """`prediction`, `conclusion` and `other`: set them to any text."""
        return self.pages.notes

    @property
    def baseline(self) -> Baseline | None:
        return self.pages.baseline

    @property
    def comparison(self) -> "Comparison | None":
        return self.pages.comparison

    @property
    def counts(self) -> dict[str, int]:
        """The living, by kind."""
        return self.chronicle().counts

    @property
    def totals(self) -> dict[str, float]:
        """Births, deaths by cause and the world's own flows, since the start."""
        return self.chronicle().totals

    @property
    def history(self) -> dict[str, np.ndarray]:
        """Named columns with a row for the start, then one for each season."""
        return {name: np.array(rows) for name, rows in self.chronicle().history.items()}

    @property
    def creatures(self) -> dict[str, np.ndarray]:
        """Named columns with a row for each living animal. Age is in steps."""
        frame, own = self.frame(), self.world.creatures(self._state)
        return own if frame.scene.lattice else {**tables.creatures(frame), **own}

    @property
    def individuals(self) -> dict[str, np.ndarray]:
        """Named columns with a row for each remembered life, finished or not."""
        return tables.individuals(self.frame()) if self.world.lineage else self.creatures

    @property
    def frequencies(self) -> dict[str, np.ndarray]:
        """In a world with circular genes: how many had each value of each, through time."""
        return tables.frequencies(self.frame())

    @property
    def families(self) -> dict[str, np.ndarray]:
        """Named columns: how many of each founder's family were alive as each season ended."""
        return family_history(self.chronicle())

    @property
    def events(self) -> list[dict[str, Any]]:
        """What stands out in the record, in order: `step`, `type`, `text` and `animal`."""
        return [event._asdict() for event in events_of(self.frame())]

    @property
    def reports(self) -> list[str]:
        """Each season in a few sentences."""
        return [report.text for report in season_reports(self.frame())]

    def ancestors(self, animal: int) -> list[int]:
        """The ids of its parent, grandparent and so on, for as far as they are remembered."""
        found = pedigree(self.frame(), whole_number("An animal's id", animal))
        if found is None:
            raise InputError(f"Animal {animal} is not yet born, or is too long dead to be kept.")
        return [int(life["id"]) for life in found.ancestors]

    def explain(
        self, trait: str, kind: str | None = None, start: int = 0, end: int | None = None
    ) -> dict[str, float]:
        """Each cause's share of the change in a trait's mean between two steps."""
        return self.explanation(trait, kind, start, end).shares

    def explanation(
        self, trait: str, kind: str | None = None, start: int = 0, end: int | None = None
    ) -> Explanation:
        """The same, with the means, the counts behind each share and a sentence."""
        end = self.steps if end is None else whole_number("end", end, 0, self.steps)
        start = whole_number("start", start, 0, end)
        return explain(self.world, self._tally_at(start), self._tally_at(end), trait, kind)

    def pin(self, other: "Run | None" = None, replace: bool = False) -> None:
        """Keep `other`, or else this run as it is now, as the baseline to compare with."""
        require(other is None or isinstance(other, Run), "Pin a run, such as evo3d.start gives.")
        self.pages.pin(Baseline.of((other or self).frame()), replace)

    def compare(
        self,
        seeds: int = 20,
        seasons: int | None = None,
        steps: int | None = None,
        baseline: "Run | str | None" = None,
        jobs: int | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> "Comparison":
        """Repeat this run's start with other seeds, beside its baseline's. It stays as it is."""
        from evo3d.lab.replicates import Study, plan_study

        against = Baseline.of(baseline.frame()) if isinstance(baseline, Run) else baseline
        usual = (self.setup.experiment.seasons or 0) * self.world.steps_per_season
        length = self.world.length_in_steps(steps, seasons, self.steps or usual or None)
        plan = plan_study(self.frame(), against or self.baseline, seeds, length)
        self.pages.comparison = Study(plan, jobs).wait(progress)
        return self.pages.comparison

    def export_history(self, path: AnyPath) -> None:
        write_csv(export_path(path), tables.history(self.frame()))

    def export_individuals(self, path: AnyPath) -> None:
        write_csv(export_path(path), self.individuals)

    def export_frequencies(self, path: AnyPath) -> None:
        require(self.world.spectra, f"{self.world.title} does not count alleles.")
        write_csv(export_path(path), self.frequencies)

    def export_report(self, path: AnyPath) -> None:
        from evo3d.lab.report import write_report  # the plotting library is slow to import

        write_report(export_path(path), self.frame(), self.pages)

    def save_experiment(self, path: AnyPath, **wording: str) -> None:
        """Write the present settings as an experiment, with a `title`, `question` and so on."""
        save_experiment(export_path(path), self.setup.experiment, self.seed, self.settings, wording)

    def _tally_at(self, step: int) -> np.void:
        seasons = self.chronicle().seasons
        recorded = seasons[seasons["step"] == step]
        used_tool = any(change.place and change.step == step for change in self.changes)
        return recorded[0] if len(recorded) and not used_tool else self.branch(step).chronicle().now


def start_run(
    source: AnyPath, experiment: AnyPath | None, seed: object, settings: Mapping[str, Any] | None
) -> Run:
    """A notebook carries on from where it was saved, and `settings` are then live changes."""
    if not is_notebook(source):
        return Run(set_up(source, experiment, seed, settings))
    if experiment is not None or seed is not None:
        raise InputError("A notebook has its own experiment and seed, so neither can be given.")
    run = Run.load(source)
    run.change(settings or {})
    return run
