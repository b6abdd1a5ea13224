"""Experiments: a question, and the set-up that asks it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from evo3d.core.errors import require, resolve_name
from evo3d.core.resources import resource
from evo3d.core.seeds import seed_text
from evo3d.core.settings import Settings, Value
from evo3d.core.world import World
from evo3d.lab.quantities import find_quantity, quantities
from evo3d.storage.experiment_file import (
    MOST_SEASONS,
    ExperimentFile,
    TypedFile,
    write_experiment_file,
)
from evo3d.worlds import find_world, is_built_in

WORDING = ("title", "question", "measure", "against")


@dataclass(frozen=True)
class Experiment:
    world: World
    name: str
    title: str
    question: str
    measure: str  # what to measure
    against: str  # what would count against the prediction
    outcome: str  # the quantity that the verdict is about
    seed: str
    shared: dict[str, Value]  # settings that it shares with its baseline
    change: dict[str, Value]  # the one thing that differs
    seasons: int | None = None  # how long it takes to answer the question

    @classmethod
    def checked(cls, world: World, **given: Any) -> "Experiment":
        given["outcome"] = find_quantity(world, given["outcome"]).name
        given["seed"] = seed_text(given["seed"])
        given["seasons"] = _seasons(given.get("seasons"))
        for name in ("shared", "change"):
            given[name] = world.parse_settings(given[name])
        return cls(world, **given)

    @cached_property
    def settings(self) -> Settings:
        """Where it differs from the world's defaults."""
        return {**self.shared, **self.change}

    def alterations(self, settings: Settings) -> dict[str, Value]:
        """Those of `settings` that are not as this experiment has them."""
        usual = {**self.world.defaults, **self.settings}
        return {name: value for name, value in settings.items() if value != usual[name]}


@cache
def experiments_of(world: World) -> tuple[Experiment, ...]:
    """Those that ship with a world. The first has its default settings."""
    paths = sorted(resource("assets", "experiments", world.name).glob("*.toml"))
    if not (paths and is_built_in(world)):
        outcome = quantities(world)[0].name
        return (
            Experiment(
                world, world.name, world.title, world.summary, "", "", outcome, "42", {}, {}
            ),
        )
    # The number in front of each name only sets the order.
    return tuple(read_experiment(path, path.stem.partition("-")[2]) for path in paths)


def find_experiment(world: World, name: str) -> Experiment:
    shipped = {experiment.name: experiment for experiment in experiments_of(world)}
    return shipped[resolve_name("experiment", name, shipped)]


def read_experiment(path: Path, name: str | None = None) -> Experiment:
    file = TypedFile(path)
    typed = file.contents
    with file.blaming("world"):
        world = find_world(typed.world)
    with file.blaming("outcome"):
        outcome = find_quantity(world, typed.outcome or quantities(world)[0].name).name
    with file.blaming("seed"):
        seed = seed_text(typed.seed)
    with file.blaming("seasons"):
        seasons = _seasons(typed.seasons)
    shared, change = _section(file, world, "settings"), _section(file, world, "change")
    with file.blaming("change" if change else "settings"):
        for settings in (shared, {**shared, **change}):
            world.check({**world.defaults, **settings})
    wording = (typed.title or path.stem, typed.question, typed.measure, typed.against)
    return Experiment(world, name or path.stem, *wording, outcome, seed, shared, change, seasons)


def save_experiment(
    path: Path, origin: Experiment, seed: str, settings: Settings, wording: Mapping[str, str]
) -> None:
    """What the user has altered becomes the change, so the baseline is where they started."""
    world, altered = origin.world, origin.alterations(settings)
    shared, change = (origin.settings, altered) if altered else (origin.shared, origin.change)
    # The old question is about the old change.
    words = {"title": path.stem} if altered else {name: getattr(origin, name) for name in WORDING}
    words |= {resolve_name("part", name, (*WORDING, "outcome")): v for name, v in wording.items()}
    words["outcome"] = find_quantity(world, words.get("outcome", origin.outcome)).name
    world.check(settings)
    contents = ExperimentFile(
        world=world.name, seasons=origin.seasons, seed=seed, settings=dict(shared), change=change,
        **words,
    )  # fmt: skip
    write_experiment_file(path, contents)


def _seasons(given: int | str | None) -> int | None:
    if given is None:
        return None
    digits = str(given).strip()
    usable = digits.isdecimal() and 1 <= float(digits) <= MOST_SEASONS
    require(usable, f"seasons must be a whole number from 1 to {MOST_SEASONS:,}.")
    return int(float(digits))


def _section(file: TypedFile, world: World, section: str) -> dict[str, Value]:
    settings: dict[str, Value] = {}
    for key, value in getattr(file.contents, section).items():
        with file.blaming(key, section):
            misplaced = key.casefold() in set(ExperimentFile.__struct_fields__) - {*world.defaults}
            require(not misplaced, f"{key} belongs at the top of the file, above [{section}].")
            setting = world.setting(key)
            require(setting.name not in settings, f"{setting.name} is given twice.")
            settings[setting.name] = setting.parse(value)
    return settings
