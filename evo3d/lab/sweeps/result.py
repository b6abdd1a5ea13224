"""The numbers from a sweep's finished runs, and what they say of each cell."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from evo3d.core.chronicle import tally_dtype
from evo3d.core.version import __version__
from evo3d.core.world import World
from evo3d.lab.one_seed import run_to_end
from evo3d.lab.outcome import blocked_births, counted
from evo3d.lab.quantities import Quantity, find_quantity, quantities
from evo3d.lab.setups import Setup
from evo3d.lab.sweeps.plan import SweepPlan
from evo3d.lab.verdict import FEWEST_PAIRS, Intervals, mean_intervals

Row = Sequence[float]  # one run's `_ends`, in their order


def measure_run(setup: Setup, steps: int, tell: Callable[[float], object]) -> Row:
    """One run of a sweep, on whichever thread or computer."""
    final = np.array([run_to_end(setup, steps, tell).now])
    return [float(column[0]) for column in _ends(setup.world, final).values()]


def _ends(world: World, finals: np.ndarray) -> dict[str, np.ndarray]:
    return {
        "steps": finals["step"],
        "extinct": finals["count"].sum(axis=1) == 0,
        "at_limit": blocked_births(world, finals) > 0,
        **{quantity.name: quantity.read(finals) for quantity in quantities(world)},
    }


class SweepResult:
    """One thread may add to it while another reads."""

    def __init__(self, plan: SweepPlan) -> None:
        self.plan = plan
        ends = _ends(plan.world, np.zeros(1, tally_dtype(plan.world)))
        self._types = {name: column.dtype for name, column in ends.items()}
        self.rows = np.full((plan.runs, len(ends)), np.nan)
        self.done = np.zeros(plan.runs, bool)
        self.finished = 0  # runs
        self.resumed = 0  # of those, how many were found in the folder

    def add(self, run: int, row: Row) -> None:
        self.rows[run] = np.where(np.isfinite(row), row, np.nan)  # as the folder will keep it
        fresh, self.done[run] = not self.done[run], True
        self.finished += fresh

    def values(self, name: str) -> np.ndarray:
        """(cells, seeds). NaN for a run not yet made, and for a trait's mean with no survivor."""
        return self.rows[:, list(self._types).index(name)].reshape(self.plan.cells, -1).copy()

    def intervals(self, name: str) -> Intervals:
        return mean_intervals(self.values(name))

    def typical_run(self, name: str, cell: int) -> int:
        """The run that came nearest to its cell's mean; the first, if there is no mean."""
        values = self.values(name)[cell]
        distances = np.nan_to_num(abs(values - mean_intervals(values).mean), nan=np.inf)
        return cell * len(values) + int(distances.argmin())

    @property
    def outcome(self) -> Quantity:
        return find_quantity(self.plan.world, self.plan.setup.experiment.outcome)

    @property
    def quantities(self) -> list[Quantity]:
        """The experiment's outcome, and then those that were ever above or below 0."""
        outcome = self.outcome
        seen = (q for q in quantities(self.plan.world) if np.nan_to_num(self.values(q.name)).any())
        others = sorted(seen, key=lambda quantity: quantity.total)
        return [outcome, *(quantity for quantity in others if quantity is not outcome)]

    @property
    def cautions(self) -> list[str]:
        plan = self.plan
        extinct, limited = (int(np.nansum(self.values(n))) for n in ("extinct", "at_limit"))
        said = {
            f"Only {self.finished:,} of the {plan.runs:,} runs are made.": not self.done.all(),
            f"{extinct:,} of {self.finished:,} runs ended in extinction.": extinct,
            f"The software limit, not the habitat, held back {counted(limited, 'run')}.": limited,
            f"An interval needs {FEWEST_PAIRS} seeds or more.": len(plan.seeds) < FEWEST_PAIRS,
            "Trait means are over survivors only.": plan.world.traits,
        }
        return [sentence for sentence, applies in said.items() if applies]

    @property
    def runs(self) -> dict[str, np.ndarray]:
        """Named columns with a row for every finished run. Births and deaths are totals."""
        made = np.flatnonzero(self.done)
        cells, seeds = np.divmod(made, len(self.plan.seeds))
        ends = zip(self._types.items(), self.rows[made].T, strict=True)
        return self._framed(
            cells,
            {"seed": np.array(self.plan.seeds)[seeds]}
            | {name: column.astype(kind) for (name, kind), column in ends},
        )

    @property
    def summary(self) -> dict[str, np.ndarray]:
        """Named columns with a row for every cell: each mean, with its 95% interval."""
        columns = {
            "runs": self.done.reshape(self.plan.cells, -1).sum(axis=1),
            "extinctions": np.nansum(self.values("extinct"), axis=1).astype(int),
            "at_limit": np.nansum(self.values("at_limit"), axis=1).astype(int),
        }
        for quantity in quantities(self.plan.world):
            found = self.intervals(quantity.name)._asdict()
            columns |= {f"{quantity.name}_{part}": column for part, column in found.items()}
        return self._framed(np.arange(self.plan.cells), columns)

    def as_data(self) -> dict[str, Any]:
        tables = {"summary": self.summary, "runs": self.runs}
        return {
            **self.plan.identity,
            "resumed": self.resumed,
            "cautions": self.cautions,
            **{n: {name: c.tolist() for name, c in table.items()} for n, table in tables.items()},
        }

    def _framed(self, cells: np.ndarray, columns: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        """Between the varied settings and all else that it takes to make a row again."""
        plan = self.plan
        places = zip(plan.varied, np.unravel_index(cells, plan.shape), strict=True)
        same = {f"set_{name}": value for name, value in plan.fixed.items()}
        same |= {"planned_steps": plan.steps, "world": plan.world.name, "version": __version__}
        return {
            **{f"set_{each.setting.name}": np.array(each.values)[at] for each, at in places},
            **columns,
            **{name: np.full(len(cells), value) for name, value in same.items()},
        }
