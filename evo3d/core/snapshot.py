"""A run at one step, as named arrays, and the checks that a loaded one must pass."""

from dataclasses import dataclass

import numpy as np

from evo3d.core.errors import require
from evo3d.core.lives import ALIVE, NOBODY
from evo3d.core.settings import Settings
from evo3d.core.world import State, World

# The record's other arrays keep their shapes.
_GROWING = ("seasons", "samples", "finished", "families", "spectra")


@dataclass(frozen=True)
class Snapshot:
    """Nothing writes to its arrays."""

    step: int
    state: State
    record: State
    uses: int = 0  # how many uses of tools it includes


def check_snapshot(loaded: Snapshot, fresh: Snapshot, world: World, settings: Settings) -> None:
    """Raise InputError unless `loaded` is safe to run on. `fresh` is any of the same world."""
    for theirs, ours in ((loaded.state, fresh.state), (loaded.record, fresh.record)):
        require(theirs.keys() == ours.keys(), "some of its arrays are missing or unknown")
        for name, array in theirs.items():
            same = array.dtype == ours[name].dtype and array.ndim == ours[name].ndim
            require(same, f"its {name} have the wrong layout")
    for name in fresh.record.keys() - _GROWING:
        require(loaded.record[name].shape == fresh.record[name].shape, f"its {name} is cut short")
    require(finite(loaded.record["sums"]), "a total is not a number")
    _check_tallies(loaded, world)
    _check_lives(loaded, world)
    world.check_state(loaded.state, settings)
    heads = world.head_count(loaded.state)
    require(np.array_equal(heads, loaded.record["tally"][0]["count"]), "its animals do not add up")


def check_bodies(state: State, side: float, limit: int, *others: np.ndarray) -> None:
    """For a world that keeps `bodies` and `books` as core.herd expects, in a square field."""
    bodies, lives, books = state["bodies"], state["lives"], state["books"]
    for name, array in state.items():
        require(finite(array), f"its {name} hold something that is not a number")
    require(len(books) == 1, "it has no ledger")
    require(len(bodies) == len(lives) <= limit, "its animals do not add up")
    require((bodies["id"] == lives["id"]).all(), "its bodies and lives do not match")
    require((lives["id"] < books["next_animal"]).all(), "an id would be used twice")
    require((bodies["energy"] > 0).all(), "a living animal has no energy")
    require(np.allclose(np.hypot(bodies["dx"], bodies["dy"]), 1), "a heading is not a direction")
    for things in (bodies, *others):
        inside = within(things["x"], 0, side) and within(things["y"], 0, side)
        require(inside, "something is outside the fence")


def within(values: np.ndarray, low: float, high: float) -> bool:
    return bool(((low <= values) & (values <= high)).all())


def finite(array: np.ndarray) -> bool:
    if array.dtype.names:
        return all(finite(array[name]) for name in array.dtype.names)
    return bool(np.isfinite(array).all())


def _check_tallies(loaded: Snapshot, world: World) -> None:
    now, seasons = loaded.record["tally"][0], loaded.record["seasons"]
    completed, into = divmod(loaded.step, world.steps_per_season)
    partial = [loaded.step] if into and not now["count"].any() else []
    require(len(seasons) == 1 + completed + len(partial), "its history has gaps")
    ends = [*range(0, loaded.step + 1, world.steps_per_season), *partial]
    require(now["step"] == loaded.step and (seasons["step"] == ends).all(), "its clock is wrong")
    samples, families = loaded.record["samples"], loaded.record["families"]
    rising = len(samples) and (np.diff([-1, *samples["step"], loaded.step + 1]) > 0).all()
    require(rising, "its history is out of order")
    require(np.isin(families["step"], ends).all(), "its families are out of order")
    spectra = loaded.record["spectra"]
    rising = len(spectra) and spectra["step"][0] == 0 and (np.diff(spectra["step"]) > 0).all()
    require(rising and (spectra["counts"] >= 0).all(), "its frequencies are impossible")
    for rows in (loaded.record["tally"], seasons, samples):
        require((rows["count"] >= 0).all(), "a count is negative")
        require(np.isfinite(rows["mean"][rows["count"] > 0]).all(), "a mean is missing")
    for rows in (loaded.record["tally"], seasons):
        require(finite(rows[["shift", "measures"]]), "a total is not a number")


def _check_lives(loaded: Snapshot, world: World) -> None:
    living, dead = world.lives(loaded.state), loaded.record["finished"]
    now, founders = loaded.record["tally"][0], loaded.record["seasons"][0]["count"].sum()
    lows, highs = np.array([trait.limits for trait in world.traits]).reshape(-1, 2).T
    ever = founders + now["births"].sum() + now["arrivals"].sum()
    require(
        0 < founders < 2**31 and ever == now["count"].sum() + now["deaths"].sum(),
        "it lacks founders",
    )
    for lives in (living, dead):
        require(np.isin(lives["kind"], range(len(world.kinds))).all(), "a kind is unknown")
        traits = lives["traits"]
        require(((lows <= traits) & (traits <= highs)).all(), "a trait is out of range")
        ancestry = (lives["parent"] >= NOBODY) & (lives["parent"] < lives["id"])
        ancestry &= (lives["family"] >= 0) & (lives["family"] <= lives["id"])
        ancestry &= (lives["mate"] >= NOBODY) & (lives["mate"] < lives["id"]) & (lives["id"] < ever)
        require(ancestry.all(), "its ancestry is impossible")
        require(((lives["born"] >= 0) & (lives["born"] <= loaded.step)).all(), "an age is wrong")
    require((np.diff(living["id"]) > 0).all(), "its animals are out of order")
    require(((living["died"] == ALIVE) & (living["fate"] == ALIVE)).all(), "the living have died")
    require(np.isin(dead["fate"], range(len(world.deaths))).all(), "a cause of death is unknown")
