"""Experiments: a question, and the set-up that asks it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from evo3d.core.errors import resolve_name
from evo3d.core.resources import resource
from evo3d.core.seeds import seed_text
from evo3d.core.settings import Settings
from evo3d.core.world import World
from evo3d.storage.experiment_file import read_experiment_file


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    question: str
    seed: str
    settings: Settings  # where it differs from the world's defaults


@cache
def experiments_of(world: World) -> tuple[Experiment, ...]:
    """Those that ship with a world. The first has its default settings."""
    paths = sorted(resource("assets", "experiments", world.name).glob("*.toml"))
    return tuple(_shipped(world, path) for path in paths)


def find_experiment(world: World, name: str) -> Experiment:
    shipped = {experiment.name: experiment for experiment in experiments_of(world)}
    return shipped[resolve_name("experiment", name, shipped)]


def _shipped(world: World, path: Path) -> Experiment:
    file = read_experiment_file(path)
    _, name = path.stem.split("-", 1)  # the number in front only sets the order
    settings = world.parse_settings(file.settings)
    return Experiment(name, file.title, file.question, seed_text(file.seed), settings)
