import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import evo3d
from evo3d import kit
from evo3d.lab.checker import check_moment, everything
from evo3d.lab.run import Run
from evo3d.lab.setups import set_up

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
WOLF_SHEEP, RACERS = EXAMPLES / "wolf_sheep.py", EXAMPLES / "racers.py"
MESA = json.loads(Path(__file__).with_name("mesa-wolf-sheep.json").read_text())
SEEDS = 400


def standard_errors_from_mesa(**altered):
    counts = {step: [] for step in MESA["after_step"]}
    for seed in range(SEEDS):
        run = evo3d.start(WOLF_SHEEP, seed=seed, settings={**MESA["settings"], **altered})
        for step, found in counts.items():
            run.step(max(0, int(step) - run.steps))
            found.append(run.counts)
    off = {}
    for step, kinds in MESA["after_step"].items():
        for kind, (mean, deviation) in kinds.items():
            ours = np.array([found[kind] for found in counts[step]])
            error = math.sqrt(deviation**2 / MESA["runs"] + ours.var(ddof=1) / SEEDS)
            off[step, kind] = round(float(abs(ours.mean() - mean) / error), 1)
    return off


def test_wolf_sheep_means_are_within_four_standard_errors_of_mesas():
    assert max(standard_errors_from_mesa().values()) < 4


def test_that_band_notices_a_wrong_rule():
    assert max(standard_errors_from_mesa(wolf_birth=0.12).values()) > 4


@pytest.mark.parametrize("path", [WOLF_SHEEP, RACERS], ids=lambda path: path.name)
def test_the_examples_keep_the_contract_with_public_names_only(path):
    assert set(evo3d.check_world(path).values()) == {None}
    imports = [line for line in path.read_text().splitlines() if line.startswith("from evo3d")]
    assert imports == ["from evo3d import kit"]


def test_a_world_with_a_trait_gets_lineage_and_explanations():
    run = evo3d.start(RACERS)
    before = run.creatures["speed"].mean()
    run.step(3000)
    change = run.creatures["speed"].mean() - before
    assert sum(run.explain("speed").values()) == pytest.approx(change, abs=1e-9)
    assert change > 0.05
    assert len(run.ancestors(int(run.creatures["id"][-1]))) > 3
    assert run.compare(5, 4, baseline=evo3d.start(RACERS, settings={"sprouts": 3})).findings


@kit.kernel
def boom(herd, rules, found):
    """Everybody has two young, and the first animal eats its nearest neighbour, newborn or not."""
    while kit.next_step(herd):
        for row in kit.shuffled(herd):
            for _ in range(2):
                kit.mutate(herd, kit.born(herd, row, 0), 1, 0.1)
            kit.move(herd, row, kit.chance(herd) - 0.5, 3 * kit.chance(herd))
        other, dx, dy = kit.nearest(herd, 0, 0, 4)
        found[0], found[1] = herd.animals[other].id, dx * dx + dy * dy
        kit.die(herd, other, 1, 0)


class Boom(kit.AnimalWorld):
    name, wraps, max_population, live = "boom", True, 30_000, staticmethod(boom)
    kinds = (kit.Kind("mite", "mites"),)
    traits = (kit.Trait("size", "", (0, 1)),)

    def field(self, settings):
        return 30, 7

    def found(self, start, settings):
        start.add(0, start.uniform(0, 30, 9), 3, 1, size=start.uniform(0, 1, 9))
        return {"found": np.zeros(2)}


def test_an_explosion_finds_room_meets_the_limit_and_keeps_its_books():
    setup = replace(set_up(RACERS), world=Boom(), settings={})
    run, whole = Run(setup), Run(setup)
    for _ in range(10):
        run.step(1)
        check_moment(run)
        eaten, gap = run.snapshot().state["found"]
        dx, dy = (abs(run.creatures[axis][1:] - run.creatures[axis][0]) for axis in "xy")
        assert gap <= (np.minimum(dx, 30 - dx) ** 2 + np.minimum(dy, 7 - dy) ** 2).min() + 1e-9
        assert eaten == run.chronicle().finished["id"][-1]
    whole.step(10)
    assert everything(whole) == everything(run)
    assert run.counts["mite"] == 29_999 and run.totals["blocked_births"]
    found = run.explanation("size")
    assert found.before + found.change == pytest.approx(found.after, abs=1e-9)
