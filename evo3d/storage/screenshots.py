"""Screenshots, which are saved with no questions asked and so must never replace anything."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs
from PIL import Image

from evo3d.core.errors import InputError
from evo3d.storage.atomic import replacing


def pictures_folder() -> Path:
    chosen = os.environ.get("EVO3D_PICTURES")
    return Path(chosen) if chosen else platformdirs.user_pictures_path()


def save_screenshot(picture: Image.Image, stem: str, taken: datetime) -> Path:
    path = _claim(f"{stem} {taken:%Y-%m-%d %H.%M.%S}")
    try:
        with replacing(path) as file:
            picture.save(file, "PNG")
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    return path


def _claim(stem: str) -> Path:
    """A new, empty file. Making it is the only test of a name that another window cannot race."""
    folder, numbers = pictures_folder(), count(2)
    path = folder / f"{stem}.png"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while True:
            try:
                path.touch(exist_ok=False)
                return path
            except FileExistsError:
                path = folder / f"{stem} ({next(numbers)}).png"
    except OSError as error:
        raise InputError(f"Could not save a screenshot in {folder}: {error.strerror}.") from error
