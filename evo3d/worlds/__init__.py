"""The worlds that are known by name: ours, installed ones and users' own. Naming compiles none."""

import logging
from importlib.metadata import EntryPoint, entry_points

from evo3d.core.authoring import adopted
from evo3d.core.errors import InputError, require, resolve_name
from evo3d.core.world import World
from evo3d.worlds.colony import Colony
from evo3d.worlds.meadow import Meadow
from evo3d.worlds.wilds import Wilds

OPENING = ("meadow", "open-range")  # the world and experiment that the app opens on
ENTRY_POINTS = "evo3d.worlds"

_BUILT_IN: tuple[World, ...] = (Meadow(), Wilds(), Colony())
_worlds = {world.name: world for world in _BUILT_IN}
_tried: set[str] = set()  # installed worlds


def is_built_in(world: World) -> bool:
    return world in _BUILT_IN


def loaded_worlds() -> tuple[World, ...]:
    """Those that can be had without running any more code."""
    return tuple(_worlds.values())


def all_worlds() -> tuple[World, ...]:
    """With the installed ones. One that is broken is reported once, and left out."""
    if ENTRY_POINTS not in _tried:
        _tried.add(ENTRY_POINTS)
        for installed in entry_points(group=ENTRY_POINTS):
            try:
                _worlds.get(installed.name) or _load(installed)
            except InputError as error:
                logging.getLogger("evo3d").warning("%s", error)
    return loaded_worlds()


def find_world(name: str) -> World:
    if name in _worlds:
        return _worlds[name]
    installed = {each.name: each for each in entry_points(group=ENTRY_POINTS)}
    found = resolve_name("world", name, {**_worlds, **installed})
    return _worlds.get(found) or _load(installed[found])


def register(world: World) -> World:
    """It takes the place of an earlier version of itself."""
    taken = any(world.name == ours.name for ours in _BUILT_IN)
    require(not taken, f"The name {world.name!r} belongs to one of evo3d's worlds. Choose another.")
    _worlds[world.name] = world
    return world


def _load(installed: EntryPoint) -> World:
    try:
        world = adopted(installed.load())
    except Exception as error:
        raise InputError(f"The installed world {installed.name!r} did not load: {error}") from error
    same = world.name == installed.name
    require(same, f"The world {world.name!r} is installed under another name, {installed.name!r}.")
    return register(world)
