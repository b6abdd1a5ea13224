"""Every shipped experiment of every world."""

import pytest

from evo3d.lab.experiments import experiments_of
from evo3d.worlds import all_worlds

CASES = [(world.name, e.name) for world in all_worlds() for e in experiments_of(world)]
every_experiment = pytest.mark.parametrize("case", CASES, ids="/".join)
