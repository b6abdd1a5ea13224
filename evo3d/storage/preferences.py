"""How the user likes the window."""

import logging
from pathlib import Path
from typing import Annotated, Literal, get_args

import msgspec

from evo3d.core.errors import InputError
from evo3d.storage.atomic import replacing
from evo3d.storage.folders import home_folder

log = logging.getLogger("evo3d")

Theme = Literal["light", "dark", "projector"]
THEMES: tuple[Theme, ...] = get_args(Theme)


class Preferences(msgspec.Struct):
    theme: Theme = "light"
    colour_mode: str = "age"
    view: Literal["3d", "2d"] = "3d"
    scale: Annotated[float, msgspec.Meta(ge=1, le=2.5)] = 1.0
    reduced_motion: bool = False
    quality: Literal["auto", "low", "medium", "high"] = "auto"
    trails: bool = False
    tour_offered: bool = False
    folder: str = ""  # where a file was last chosen


def preferences_path() -> Path:
    return home_folder() / "preferences.json"


def load_preferences() -> Preferences:
    """The saved preferences. Unreadable ones never stop the app from opening."""
    try:
        return msgspec.json.decode(preferences_path().read_bytes(), type=Preferences)
    except FileNotFoundError:
        pass
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        log.warning("Using default preferences: %s is unreadable (%s).", preferences_path(), error)
    return Preferences()


def save_preferences(preferences: Preferences) -> None:
    try:
        home_folder().mkdir(parents=True, exist_ok=True)
        with replacing(preferences_path()) as file:
            file.write(msgspec.json.format(msgspec.json.encode(preferences)))
    except (OSError, InputError) as error:
        log.warning("Preferences were not saved. %s", error)
