"""The worlds that come with evo3d. Naming one here does not compile it."""

from evo3d.core.errors import resolve_name
from evo3d.core.world import World
from evo3d.worlds.meadow import Meadow
from evo3d.worlds.wilds import Wilds

_WORLDS: dict[str, World] = {world.name: world for world in [Meadow(), Wilds()]}

OPENING = ("meadow", "open-range")  # the world and experiment that the app opens on


def all_worlds() -> tuple[World, ...]:
    return tuple(_WORLDS.values())


def find_world(name: str) -> World:
    return _WORLDS[resolve_name("world", name, _WORLDS)]
