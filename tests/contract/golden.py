"""Prints each experiment's digest. After a deliberate change of rules, write them anew with

python -m tests.contract.golden > tests/contract/golden.json
"""

import json

import evo3d
from tests.contract.cases import CASES, LARGE


def digests():
    found = {}
    for case in CASES:
        run = evo3d.start(*case)
        run.step(10 * run.world.steps_per_season + 37)
        found["/".join(case)] = run.digest()
    for case in LARGE:
        run = evo3d.start(*case)
        run.step(20)
        found["/".join(case)] = run.digest()
    return found


if __name__ == "__main__":
    print(json.dumps(digests(), indent=2))
