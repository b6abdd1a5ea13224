"""The TOML file that describes an experiment."""

from pathlib import Path

import msgspec


class ExperimentFile(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    world: str
    title: str
    question: str
    measure: str
    against: str
    baseline: str | None = None
    seed: int | str = 42
    settings: dict[str, int | float | str] = {}


def read_experiment_file(path: Path) -> ExperimentFile:
    return msgspec.toml.decode(path.read_bytes(), type=ExperimentFile)
