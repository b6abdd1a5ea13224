"""Raising each gene helps in one way and costs in another, measured from what animals do."""

import pytest

from evo3d.worlds.wilds import constants as c
from tests.worlds.wilds.staging import NEVER, Stage


def resting_cost(**genes):
    stage = Stage()
    animal = stage.add(3, **genes)
    before = stage.body(animal)["energy"]
    stage.step(20)
    return before - stage.body(animal)["energy"]


def walk(**genes):
    stage = Stage()
    animal = stage.add(1, fed=0.5, **genes)
    stage.body(animal)["memory_x"][0], stage.body(animal)["memory_y"][0] = 5, 3
    stage.body(animal)["appetite_until"] = NEVER
    before = stage.body(animal)["energy"]
    stage.step(50)
    return stage.body(animal)["odometer"], before - stage.body(animal)["energy"]


def pace(**genes):
    return walk(**genes)[0]


def cost_of_distance(**genes):
    distance, cost = walk(**genes)
    return cost / distance


def steps_to_kill(hunter, prey, gap=0.04):
    stage = Stage()
    stage.hunter(3, **hunter)
    victim = stage.add(3 + gap, **{"speed": 0.1, **prey})
    return stage.until(lambda: victim in stage.deaths, 100)


def notices_within(hunter, prey):
    for gap in range(44, 0, -1):
        stage = Stage()
        watcher = stage.hunter(3, **hunter)
        stage.add(3 + gap / 100, speed=0.0, **prey)
        stage.step()
        if stage.body(watcher)["state"] == c.HUNT:
            return gap
    return 0


def courted_within(**genes):
    for gap in range(120, 0, -2):
        stage = Stage()
        suitor = stage.add(2, ready=True)
        stage.add(2 + gap / 100, ready=True, **genes)
        stage.step()
        if stage.body(suitor)["aim"] == c.ANIMAL:
            return gap
    return 0


def thoughts(**genes):
    stage, times = Stage(), set()
    animal = stage.add(3, **genes)
    for _ in range(60):
        stage.step()
        times.add(int(stage.body(animal)["thinks_at"]))
    return len(times)


def steps_to_grow(**genes):
    stage = Stage(energy_cost=0)
    young = stage.add(3, adult=False, **genes)
    return stage.until(lambda: stage.body(young)["flesh"] >= stage.body(young)["adult_flesh"], 1500)


def young_in_a_while(**genes):
    stage = Stage(energy_cost=0)
    pair = [stage.add(x, ready=True, **genes) for x in (3, 3.02)]
    for _ in range(70):
        for parent in pair:
            stage.body(parent)["energy"], stage.body(parent)["x"], stage.body(parent)["y"] = (
                70,
                3,
                3,
            )
        stage.step(10)
    return sum(life["parent"] in pair and life["mate"] in pair for life in stage.births)


def lifetime(**genes):
    stage = Stage(energy_cost=0)
    animal = stage.add(3, **genes)
    lived = stage.until(lambda: animal in stage.deaths, 6000)
    assert stage.deaths[animal]["fate"] == c.AGED
    return lived


def share_digested(meat, **genes):
    stage = Stage(energy_cost=0)
    if meat:
        stage.body(stage.add(3.02))["dies_at"] = 0
    else:
        stage.bush(3.05)
    eater = stage.add(3, fed=0.2, **genes)
    stage.body(eater)["wants_meat"], stage.body(eater)["appetite_until"] = meat, NEVER
    stage.step(80)
    book = stage.state["books"][0]
    return 1 - book["undigested"] / (book["meat_eaten"] + book["food_eaten"])


def sprint(**genes):
    """The length of a hunter's stride, and for how many steps it keeps it up."""
    stage = Stage(energy_cost=0)
    hunter, prey = stage.hunter(0.5, **genes), stage.add(0.75, speed=0.0)

    def tired():
        stage.body(prey)["x"], stage.body(prey)["y"] = stage.body(hunter)["x"] + 0.25, 3
        return stage.body(hunter)["state"] != c.HUNT

    steps = stage.until(tired)
    return stage.body(hunter)["odometer"] / (steps - 1), steps


def hungry_at_share(**genes):
    stage = Stage(energy_cost=10)
    animal = stage.add(3, **genes)
    stage.until(lambda: stage.body(animal)["state"] == c.SEEK_FOOD)
    return stage.body(animal)["energy"] / stage.body(animal)["capacity"]


def less(measure):
    return lambda **genes: -measure(**genes)


# For each gene: something good that rises with it, and something bad that does too.
TRADE_OFFS = {
    "speed": (pace, cost_of_distance),
    "size": (lambda **g: steps_to_kill({"size": 1}, g), less(pace)),
    "vision": (lambda **g: notices_within(g, {}), less(thoughts)),
    "metabolism": (less(steps_to_grow), resting_cost),
    "fertility": (young_in_a_while, less(lifetime)),
    "lifespan": (lifetime, resting_cost),
    "aggression": (lambda **g: share_digested(True, **g), lambda **g: -share_digested(False, **g)),
    "efficiency": (less(resting_cost), lambda **g: -sprint(**g)[0]),
    "stamina": (lambda **g: sprint(**g)[1], hungry_at_share),
    "camouflage": (lambda **g: -notices_within({}, g), less(courted_within)),
    "bite": (lambda **g: -steps_to_kill(g, {}), resting_cost),
}


@pytest.mark.parametrize("gene", TRADE_OFFS)
def test_raising_a_gene_helps_in_one_way_and_costs_in_another(gene):
    for measure in TRADE_OFFS[gene]:
        low, high = measure(**{gene: 0.2}), measure(**{gene: 0.8})
        assert low < high < NEVER


def test_every_gene_but_the_marker_has_a_trade_off_and_the_marker_does_nothing():
    stages = [Stage(), Stage()]
    assert [*TRADE_OFFS, "marker"] == stages[0].genes
    for stage, marker in zip(stages, (0, 1), strict=True):
        stage.add(3, marker=marker)
    assert stages[0].state["bodies"].tobytes() == stages[1].state["bodies"].tobytes()


def test_size_also_costs_upkeep_and_time_to_grow_and_opens_up_larger_prey():
    assert resting_cost(size=0.8) > resting_cost(size=0.2)
    assert steps_to_grow(size=0.8) > steps_to_grow(size=0.2)
    assert steps_to_kill({"size": 0.8}, {"size": 0.9}) < steps_to_kill({"size": 0.2}, {"size": 0.9})
