"""A world in a Python file. Loading one runs it, so only the user's own word ever does that."""

import hashlib
import inspect
import linecache
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from evo3d.core.authoring import adopted, blaming
from evo3d.core.errors import require
from evo3d.core.world import World
from evo3d.storage.atomic import reading
from evo3d.worlds import is_built_in, register

SUFFIX = ".py"
MOST_BYTES = 2**20

_loaded: dict[tuple[Path, bytes], World] = {}


@dataclass(frozen=True)
class WorldText:
    file_name: str
    source: bytes
    installed: bool  # as a package, rather than loaded from the user's file


def world_text(world: World) -> WorldText | None:
    """The text that a world was made from. None for ours, which the version tells apart."""
    if is_built_in(world):
        return None
    for (path, source), loaded in _loaded.items():
        if loaded is world:
            return WorldText(path.name, source, installed=False)
    path = Path(inspect.getfile(type(world)))
    with reading(path) as file:
        return WorldText(path.name, file.read(), installed=True)


def is_world_file(source: object) -> bool:
    return str(source).lower().endswith(SUFFIX)


def load_world(given: Path) -> World:
    """The same text gives the same world. An edited file is run again."""
    with reading(given) as file:
        source = file.read(MOST_BYTES + 1)
    require(len(source) <= MOST_BYTES, f"{given.name} is too large: the limit is 1 MB.")
    key = given.resolve(), source
    if key not in _loaded:
        _loaded[key] = _run(*key)
    return register(_loaded[key])


def _run(path: Path, source: bytes) -> World:
    # numba finds a cached kernel's module again by name, in a later process too.
    module = ModuleType(f"evo3d_world_{hashlib.sha256(bytes(path) + source).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    linecache.checkcache(str(path))
    with blaming(path):
        exec(compile(source, str(path), "exec"), vars(module))
    own = [
        each
        for each in vars(module).values()
        if inspect.isclass(each) and issubclass(each, World) and each.__module__ == module.__name__
    ]
    worlds = [each for each in dict.fromkeys(own) if not set(each.__subclasses__()) & set(own)]
    found = ", ".join(each.__name__ for each in worlds) or "none"
    require(len(worlds) == 1, f"{path.name} must define one world class, but has: {found}.")
    return adopted(worlds[0])
