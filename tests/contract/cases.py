"""Every shipped experiment of every world."""

import pytest

from evo3d.lab.experiments import experiments_of
from evo3d.worlds import all_worlds, find_world

_ALL = [(world.name, e.name) for world in all_worlds() for e in experiments_of(world)]
LARGE = [case for case in _ALL if case[1] == "great-plain"]  # test_large.py has these
CASES = [case for case in _ALL if case not in LARGE]
WITH_LINEAGE = [case for case in CASES if find_world(case[0]).lineage]
every_experiment = pytest.mark.parametrize("case", CASES, ids="/".join)
