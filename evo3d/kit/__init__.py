"""The public names for writing a world. docs/writing-a-world.md explains them."""

from evo3d.core.errors import InputError
from evo3d.core.geometry import clamp, direction
from evo3d.core.ledger import Ledger
from evo3d.core.lives import Counted, Turnover
from evo3d.core.scene import ANIMAL, PLANT, Scene
from evo3d.core.settings import Setting
from evo3d.core.world import Activity, Death, Kind, Measure, Trait, World
from evo3d.kit.animal_world import AnimalWorld
from evo3d.kit.deeds import born, die, eat, is_alive, move, mutate
from evo3d.kit.herd import NOBODY, chance, choose, choose_bit, kernel, now
from evo3d.kit.places import WAYS, any_at, beside, nearest, one_at, square, square_of, ways_to
from evo3d.kit.turns import next_step, shuffled

__all__ = [
    "ANIMAL", "NOBODY", "PLANT", "WAYS", "Activity", "AnimalWorld", "Counted", "Death",
    "InputError", "Kind", "Ledger", "Measure", "Scene", "Setting", "Trait", "Turnover", "World",
    "any_at", "beside", "born", "chance", "choose", "choose_bit", "clamp", "die", "direction",
    "eat", "is_alive", "kernel", "move", "mutate", "nearest", "next_step", "now", "one_at",
    "shuffled", "square", "square_of", "ways_to",
]  # fmt: skip
