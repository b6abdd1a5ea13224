"""The contract, as checks that any world can be put through."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from evo3d.core.errors import InputError
from evo3d.core.snapshot import within
from evo3d.lab.run import Run
from evo3d.lab.setups import Setup

_OUTSIDE_STATE = (
    "Keep all that changes in the world's arrays, and take random numbers only from evo3d."
)


class Breach(Exception):
    """A world did not keep the contract."""


def check_world(setup: Setup) -> Iterator[tuple[str, str | None]]:
    """Each check's name, with None or what went wrong. A world that cannot run is an InputError."""
    _after(setup)
    for check in CHECKS:
        name = str(check.__doc__).rstrip(".")
        try:
            check(setup)
        except (Breach, InputError) as problem:
            yield name, str(problem)
        else:
            yield name, None


def everything(run: Run) -> tuple[str, list[bytes]]:
    """Equal for two runs exactly when their states and their records are."""
    return run.digest(), [array.tobytes() for array in run.snapshot().record.values()]


def check_moment(run: Run) -> None:
    """Raise Breach unless the books close, the record is true and everybody is in the field."""
    at, frame = f"At step {run.steps}", run.frame()
    scene, world = frame.scene, run.world
    for ledger in run.ledgers.values():
        _must(ledger.closes, f"{at}, the {ledger.name} ledger does not close: {ledger}.")
    animals, lives, creatures = scene.animals, scene.lives, run.creatures
    in_order = (np.diff(animals["id"]) > 0).all() and (animals["id"] == lives["id"]).all()
    _must(in_order, f"{at}, the animals are not in order of id.")
    inside = within(animals["x"], 0, scene.width) and within(animals["y"], 0, scene.height)
    _must(inside, f"{at}, an animal is outside the field.")
    _must(np.isfinite(animals["energy"]).all(), f"{at}, an animal's energy is not a number.")
    limit = world.population_limit(run.settings)
    _must(limit is None or frame.living <= limit, f"{at}, the software limit is passed.")
    for k, kind in enumerate(world.kinds):
        members = creatures["kind"] == kind.name
        _must(members.sum() == run.counts[kind.name], f"{at}, the {kind.plural} are miscounted.")
        for t, trait in enumerate(world.traits if members.any() else ()):
            values, recorded = creatures[trait.name][members], frame.chronicle.now["mean"][k, t]
            _must(within(values, *trait.limits), f"{at}, a {trait.name} is outside its limits.")
            true = np.isclose(values.mean(), recorded, rtol=1e-12, atol=1e-12)
            _must(true, f"{at}, the mean {trait.name} is not as recorded. Did one change in life?")


def _twins(setup: Setup) -> None:
    """The same seed gives the same run."""
    _must(everything(_after(setup)) == everything(_after(setup)), f"Two differ. {_OUTSIDE_STATE}")


def _seeds(setup: Setup) -> None:
    """Another seed gives another run."""
    ours, other = (
        _after(each, 3).creatures for each in (setup, setup.altered(f"not {setup.seed}"[:99]))
    )
    _must(any(not np.array_equal(ours[name], other[name]) for name in ours), "They are the same.")


def _batches(setup: Setup) -> None:
    """Single steps equal one long batch, however closely they are watched."""
    run = Run(setup)
    for _ in range(_length(setup)):
        run.step(1)
        run.frame()
    problem = f"They differ. {_OUTSIDE_STATE} Keep ids, not rows, from one step to the next."
    _must(everything(run) == everything(_after(setup)), problem)


def _books(setup: Setup) -> None:
    """At every step the books close, and everybody is inside the field."""
    run = Run(setup)
    for _ in range(_length(setup)):
        check_moment(run)
        run.step(1)


def _frames(setup: Setup) -> None:
    """What has been drawn does not change afterwards."""
    run = _after(setup, 2)
    scene = run.frame().scene
    layers = scene.lattice.layers.values() if scene.lattice else ()
    arrays = [scene.animals, scene.lives, scene.plants, *layers]
    before = [array.tobytes() for array in arrays]
    run.step(_length(setup))
    _must([array.tobytes() for array in arrays] == before, "A scene shares memory with the state.")


def _changes(setup: Setup) -> None:
    """A branch equals a fresh run to that step, across changes of every live setting."""
    run, moments = _after(setup, 3), {}
    for setting in (each for each in setup.world.settings if each.live):
        middle = sum(setting.slider_range(1)) / 2
        run.change(
            {
                setting.name: setting.choices[-1]
                if setting.choices
                else int(middle)
                if setting.whole
                else middle
            }
        )
        moments[run.steps] = everything(run)
        run.step(setup.world.steps_per_season // 3 + 1)
        check_moment(run)
    for step, then in moments.items():
        _must(everything(run.branch(step)) == then, f"Step {step} differs. {_OUTSIDE_STATE}")


def _notebooks(setup: Setup) -> None:
    """A saved run continues exactly."""
    with tempfile.TemporaryDirectory() as folder:
        path, half = Path(folder, "check.evo3d"), _length(setup) // 2
        _after(setup, half).save(path)
        run = Run.load(path)
    run.step(_length(setup) - half)
    _must(everything(run) == everything(_after(setup)), f"It differs. {_OUTSIDE_STATE}")


def _threads(setup: Setup) -> None:
    """Runs on several threads do not disturb each other."""
    with ThreadPoolExecutor(3) as pool:
        digests = set(pool.map(lambda _: _after(setup).digest(), range(6)))
    _must(digests == {_after(setup).digest()}, f"They differ. {_OUTSIDE_STATE}")


CHECKS: tuple[Callable[[Setup], None], ...] = (
    _twins, _seeds, _batches, _books, _frames, _changes, _notebooks, _threads,
)  # fmt: skip


def _length(setup: Setup) -> int:
    return 2 * setup.world.steps_per_season + 37


def _after(setup: Setup, steps: int | None = None) -> Run:
    run = Run(setup)
    run.step(_length(setup) if steps is None else steps)
    return run


def _must(condition: object, problem: str) -> None:
    if not condition:
        raise Breach(problem)
