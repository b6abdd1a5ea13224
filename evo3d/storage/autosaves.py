"""The autosave folder. Each opening of the app has files of its own, so two can run at once."""

import re
import secrets
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from evo3d.core.errors import InputError
from evo3d.storage.folders import home_folder
from evo3d.storage.notebook_file import SUFFIX

KEPT_EACH = 2  # the latest of an opening, and the one before it
OPENINGS_KEPT = 8  # older ones go, unless they hold notes that were never saved elsewhere
_TIME = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(r"(?P<time>[-\d]{10} [.\d]{15}) (?P<opening>[0-9a-f]{8})(?P<notes> notes)?")


class Autosave(NamedTuple):
    time: datetime
    opening: str
    has_unsaved_notes: bool
    path: Path


def autosave_folder() -> Path:
    return home_folder() / "autosaves"


def list_autosaves() -> list[Autosave]:
    """The newest first."""
    found = []
    for path in autosave_folder().glob(f"*{SUFFIX}"):
        if name := _NAME.fullmatch(path.stem):
            try:
                time = datetime.strptime(name["time"], _TIME)
            except ValueError:
                continue
            found.append(Autosave(time, name["opening"], bool(name["notes"]), path))
    return sorted(found, reverse=True)


class Autosaver:
    def __init__(self) -> None:
        self.opening = secrets.token_hex(4)

    def save(self, write: Callable[[Path], object], unsaved_notes: bool) -> None:
        """Nothing older is removed until `write` has finished."""
        name = f"{datetime.now():{_TIME}} {self.opening}{' notes' if unsaved_notes else ''}"
        path = autosave_folder() / f"{name}{SUFFIX}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            write(path)
            self._prune(path)
        except OSError as error:
            raise InputError(f"Could not write in {path.parent}: {error.strerror}.") from error

    def _prune(self, newest: Path) -> None:
        # The clock may have been put back, so do not trust it to rank what was just written.
        saves = sorted(list_autosaves(), key=lambda save: save.path != newest)
        for rank, opening in enumerate(dict.fromkeys(save.opening for save in saves)):
            own = [save for save in saves if save.opening == opening]
            kept = KEPT_EACH if rank < OPENINGS_KEPT else int(own[0].has_unsaved_notes)
            for save in own[kept:]:
                save.path.unlink(missing_ok=True)
