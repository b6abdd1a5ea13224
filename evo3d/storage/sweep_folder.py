"""A sweep's folder: which sweep it belongs to, and each run as soon as it is finished."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from filelock import FileLock, Timeout

from evo3d.core.errors import InputError, require
from evo3d.storage.atomic import reading, replacing

IDENTITY, JOURNAL, LOCK = "sweep.json", "finished.jsonl", ".evo3d-sweep.lock"
RUNS, SUMMARY, REPORT = "runs.csv", "summary.csv", "report.html"

_FORMAT = {"format": "evo3d sweep"}
_MOST_BYTES = 2**22
_LITTER = (".evo3d-", ".DS_Store", "Thumbs.db", "desktop.ini")
_LINE = msgspec.json.Decoder(tuple[int, list[float | None]])


class Journal:
    """A line for each run. One that was cut short or damaged is passed over, and so made again."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def read(self, runs: int, width: int) -> Iterator[tuple[int, list[float]]]:
        """Read it to its end before adding to it."""
        self._file.seek(0)
        line = b"\n"
        for line in self._file:
            with suppress(msgspec.DecodeError):
                run, row = _LINE.decode(line)
                if 0 <= run < runs and len(row) == width:
                    yield run, [math.nan if value is None else value for value in row]
        if not line.endswith(b"\n"):
            self._file.write(b"\n")

    def add(self, run: int, row: Sequence[float]) -> None:
        self._file.write(msgspec.json.encode((run, row)) + b"\n")
        self._file.flush()


@contextmanager
def claimed(folder: Path, identity: dict[str, Any]) -> Iterator[Journal]:
    """The folder must be new, empty or this sweep's own. Nobody else can have it meanwhile."""
    try:
        check_folder(folder, identity)  # before even a lock is left among somebody's files
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / LOCK, timeout=0):
            check_folder(folder, identity)
            if not (folder / IDENTITY).exists():
                with replacing(folder / IDENTITY) as file:
                    file.write(msgspec.json.format(msgspec.json.encode(_FORMAT | identity)))
            with (folder / JOURNAL).open("a+b") as file:
                yield Journal(file)
    except Timeout:
        raise InputError(
            f"Another sweep is writing to {folder}. Wait, or choose another."
        ) from None
    except OSError as error:
        raise InputError(f"Could not write in {folder}: {error.strerror or error}.") from error


def check_folder(folder: Path, identity: dict[str, Any]) -> None:
    if not folder.exists():
        return
    require(folder.is_dir(), f"{folder} is a file. A sweep needs a folder.")
    if all(path.name.startswith(_LITTER) for path in folder.iterdir()):
        return
    theirs: dict[str, Any] = {}
    with suppress(InputError, msgspec.DecodeError), reading(folder / IDENTITY) as file:
        theirs = msgspec.json.decode(file.read(_MOST_BYTES), type=dict[str, Any])
    advice = "Choose a new or empty folder."
    require(_FORMAT.items() <= theirs.items(), f"{folder} holds other files. {advice}")
    differing = [key.replace("_", " ") for key, ours in identity.items() if theirs.get(key) != ours]
    require(
        not differing,
        f"{folder} holds another sweep, which differs in its {', '.join(differing)}. {advice}",
    )
