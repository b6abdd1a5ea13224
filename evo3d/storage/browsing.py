"""Finding one's way among the user's folders, and naming files in them."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import platformdirs

from evo3d.core.errors import InputError, require

_LONGEST_STEM = 60
_UNSAFE = re.compile(r'[\\/:*?"<>|\s\x00-\x1f]+')  # on one system or another


class Entry(NamedTuple):
    path: Path
    is_folder: bool
    changed: datetime


def printable(text: object) -> str:
    """A file's name need not be valid Unicode, and the window shows nothing else."""
    return str(text).encode(errors="replace").decode()


def file_stem(title: str) -> str:
    """A title as the start of a file's name."""
    return _UNSAFE.sub(" ", title)[:_LONGEST_STEM].strip(" .") or "evo3d"


def places() -> dict[str, Path]:
    """The usual folders that this user has."""
    usual = {
        "Documents": platformdirs.user_documents_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Home": Path.home(),
    }
    return {name: path for name, path in usual.items() if os.path.isdir(path)}  # noqa: PTH112


def starting_folder(last_used: str) -> Path:
    if os.path.isdir(last_used):  # noqa: PTH112 (unlike Path's, it never raises)
        return Path(last_used)
    return next(iter(places().values()), Path.cwd())


def list_folder(folder: Path, wanted: Callable[[str], bool]) -> list[Entry]:
    """Its folders, then the files with a wanted name. Hidden ones are left out."""
    entries = []
    try:
        with os.scandir(folder) as found:
            for item in found:
                with suppress(OSError, ValueError, OverflowError):  # a broken link, or a wild date
                    if not item.name.startswith(".") and (item.is_dir() or wanted(item.name)):
                        changed = datetime.fromtimestamp(item.stat().st_mtime)
                        entries.append(Entry(Path(item.path), item.is_dir(), changed))
    except OSError as error:
        raise InputError(f"Could not look in {folder}: {error.strerror}.") from error
    return sorted(entries, key=lambda entry: (not entry.is_folder, entry.path.name.casefold()))


def make_folder(parent: Path, name: str) -> Path:
    require(name.strip("."), "Type a name for the folder.")
    require(not _UNSAFE.search(name.replace(" ", "")), r'A name cannot have \ / : * ? " < > or |.')
    try:
        (parent / name).mkdir()
    except OSError as error:
        raise InputError(f"Could not make {name}: {error.strerror}.") from error
    return parent / name


def when(time: datetime) -> str:
    today = time.date() == datetime.now().date()
    return f"today at {time:%H:%M}" if today else f"{time.day} {time:%b %Y} at {time:%H:%M}"
