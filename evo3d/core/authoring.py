"""Taking in a world that a user wrote, so that a mistake in it points to their own line."""

import inspect
import linecache
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

from evo3d.core.errors import InputError, require
from evo3d.core.resources import resource
from evo3d.core.settings import Setting
from evo3d.core.world import Activity, Death, Kind, Measure, Trait, World

_HOOKS = (
    "create", "step", "observe", "measure", "ledgers", "creatures", "head_count", "use", "check",
)  # fmt: skip
_PARTS = {
    "settings": Setting, "kinds": Kind, "traits": Trait, "deaths": Death,
    "activities": Activity, "measures": Measure,
}  # fmt: skip
_TAKEN = ("season", "step", "partial", "births", "id", "parent", "kind", "x", "y", "energy", "age")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


class WorldMistake(InputError):
    """The message names the file, and the line where one can be told."""


@contextmanager
def blaming(path: Path, line: int | None = None) -> Iterator[None]:
    """Turn any error into one that points to the last line of `path` that led to it."""
    try:
        yield
    except WorldMistake:
        raise
    except Exception as error:
        line = _line_of(error, path) or line
        if line is None and isinstance(error, InputError):
            raise
        code = linecache.getline(str(path), line).strip() if line else ""
        place = f"{path.name}, line {line}" if line else path.name
        raise WorldMistake(
            f"{place}: {_said(error)}" + (f"\n    {code}" if code else "")
        ) from error


def adopted(world_class: Any) -> World:
    """An instance whose declarations are checked, and whose errors name the user's lines."""
    require(inspect.isclass(world_class) and issubclass(world_class, World), "It is not a World.")
    path = Path(inspect.getfile(world_class))
    lines = enumerate(linecache.getlines(str(path)), 1)
    line = next(
        (n for n, text in lines if re.match(rf"\s*class {world_class.__name__}\b", text)), 1
    )
    with blaming(path, line):
        world = world_class()
        _check_declarations(world)
    for name in _HOOKS:
        setattr(world, name, _blamed(getattr(world, name), path))
    return world


def _blamed(method: Callable[..., Any], path: Path) -> Callable[..., Any]:
    @wraps(method)
    def call(*arguments: Any) -> Any:
        with blaming(path):
            return method(*arguments)

    return call


def _check_declarations(world: World) -> None:
    for name in ("name", "title", "summary", "steps_per_season", "step_seconds", *_PARTS):
        require(hasattr(world, name), f"The world needs `{name}`.")
    require(
        re.fullmatch(r"[\w-]+", str(world.name)), "Its name may have letters, digits and dashes."
    )
    season = world.steps_per_season
    timed = isinstance(season, int) and season > 0 and world.step_seconds > 0
    require(timed, "steps_per_season is a whole number and step_seconds a number, both above 0.")
    for name, part in _PARTS.items():
        given = getattr(world, name)
        listed = isinstance(given, tuple | list) and all(isinstance(each, part) for each in given)
        require(listed, f"`{name}` must be a tuple of {part.__name__}. With only one, add a comma.")
    require(
        world.kinds and world.deaths, "The world needs at least one kind and one cause of death."
    )
    require(len(world.traits) <= 32, "A world has at most 32 traits.")
    models = sorted(path.stem for path in resource("assets", "models").glob("*"))
    models.remove("props")
    for kind in world.kinds:
        require(
            kind.model in models, f"The model of {kind.name} must be one of: {', '.join(models)}."
        )
        colours = all(map(_COLOUR.fullmatch, (kind.colour, *kind.age_colours)))
        require(colours, f"The colours of {kind.name} must be like #1f9e89.")
    parts: tuple[Any, ...] = (*world.deaths, *world.measures, *world.traits)
    columns = [*_TAKEN, *(kind.column for kind in world.kinds), *(part.name for part in parts)]
    for names in (columns, [setting.name for setting in world.settings]):
        twice = [name for name in names if names.count(name) > 1]
        require(not twice, f"The name {twice[:1]} is used twice, or is one of evo3d's own.")


def _line_of(error: BaseException, path: Path) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno
    # numba says in its message where it could not compile, perhaps by a relative path.
    compiled = re.findall(rf'File "(?:[^"]*[/\\])?{re.escape(path.name)}", line (\d+)', str(error))
    frames = traceback.extract_tb(error.__traceback__)
    ran = [frame.lineno for frame in frames if frame.filename == str(path)]
    return int(compiled[0]) if compiled else ran[-1] if ran else None


def _said(error: Exception) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg}"
    if not type(error).__module__.startswith("numba"):
        return f"{type(error).__name__}: {error}"
    lines = re.sub(r"\x1b\[[\d;]*m", "", str(error)).splitlines()
    reason = next((line for line in lines if line.strip() and "Failed in" not in line), "")
    return (
        f"A kernel cannot do this: {reason.strip()[:160]} Kernels work on numbers, tuples and the "
        "arrays that they are given. They cannot make arrays, lists or text."
    )
