import math

import numpy as np
import pytest

import evo3d
from evo3d.worlds.wilds import constants as c
from tests.worlds.wilds.staging import NEVER, Stage


def test_prey_run_away_from_a_threat_and_gain_distance_from_where_it_was():
    for heading in (1.0, -1.0):
        stage = Stage()
        hunter, prey = stage.hunter(2.8, bite=0), stage.add(3, speed=0.4, heading=heading)
        assert stage.until(lambda s=stage, p=prey: s.body(p)["state"] == c.FLEE) < 30
        threat, was = stage.body(hunter)["x"], stage.body(prey)["x"]
        assert was - threat <= c.PANIC_DISTANCE + c.LONGEST_STRIDE
        stage.step(12)
        assert math.hypot(stage.body(prey)["x"] - threat, stage.body(prey)["y"] - 3) > was - threat


def test_prey_with_more_wind_pull_away_from_a_hunter_that_tires():
    stage = Stage()
    hunter, prey = stage.hunter(2.88, speed=0.7, stamina=0, bite=1), stage.add(3, stamina=1)
    stage.step()
    stage.body(hunter)["wind"] = 0.3
    stage.until(lambda: stage.body(hunter)["state"] == c.REST)
    assert stage.body(prey)["odometer"] > 0.05
    assert (stage.body(prey)["health"], stage.deaths) == (1, {})


def test_nobody_panics_at_or_is_caught_by_a_slower_hunter():
    stage = Stage()
    hunter, prey = stage.hunter(2.97, speed=0.3), stage.add(3, speed=0.6)
    stage.body(hunter)["state"], stage.body(hunter)["aim"] = c.HUNT, c.ANIMAL
    stage.body(hunter)["target"] = prey
    assert stage.until(lambda: stage.body(prey)["state"] == c.FLEE, 60) == NEVER
    assert stage.body(prey)["health"] == 1


def test_a_hunter_takes_carrion_first_and_otherwise_the_near_slow_and_weak():
    def choice(*others, carrion=False):
        stage = Stage()
        hunter = stage.hunter(3)
        ids = [stage.add(x, **genes) for x, genes in others]
        stage.body(hunter)["thinks_at"] = 3
        if carrion:
            stage.body(stage.add(3, 3.25))["dies_at"] = 0
        stage.step(3)
        body = stage.body(hunter)
        return "carrion" if body["aim"] == c.CARCASS else ids.index(body["target"])

    assert choice((3.1, {}), carrion=True) == "carrion"
    assert choice((3.2, {}), (2.9, {})) == 1
    assert choice((3.15, {}), (2.85, {"speed": 0.2})) == 1
    assert choice((3.15, {}), (2.85, {"adult": False})) == 1


@pytest.mark.parametrize("aggression", [0.2, 0.7])
def test_a_hungry_animal_looks_for_meat_with_a_chance_equal_to_its_aggression(aggression):
    stage, count = Stage(), 1000
    for _ in range(count):
        stage.add(3, fed=0.3, aggression=aggression)
    stage.step()
    band = 4 * math.sqrt(aggression * (1 - aggression) / count)
    assert stage.state["bodies"]["wants_meat"].mean() == pytest.approx(aggression, abs=band)


def test_a_grazer_goes_back_to_the_nearest_place_where_it_saw_food():
    stage = Stage(meals=50, energy_cost=0)
    grazer = stage.add(1)
    for x in (1.0, 5.0):
        stage.bush(x)
        body = stage.body(grazer)
        body["x"], body["y"], body["state"], body["until"] = x, 3.1, c.EAT, 0
        body["aim"], body["target"] = c.MEAL, -5
        stage.step(4)
    assert sorted(stage.body(grazer)["memory_x"]) == [-1, 1, 5]
    stage.body(grazer)["x"], stage.body(grazer)["energy"] = 2.2, 30
    assert stage.until(lambda: stage.body(grazer)["state"] == c.EAT) < 200
    assert stage.body(grazer)["x"] < 1.3


def test_a_bush_hides_a_grazer_and_its_burrow_keeps_one_safe():
    def hunted(**settings):
        stage = Stage(meals=50, energy_cost=0, **settings)
        stage.bush(3)
        grazers = [stage.add(3, fed=0.6), stage.add(3.01, fed=0.6)]
        stage.step(8)
        for body in map(stage.body, grazers):
            body["thinks_at"], body["state"], body["x"], body["y"] = NEVER, c.REST, 3, 3
        hunter = stage.hunter(2.8, bite=1, fed=0.1, stamina=1)
        stage.step()
        seen = stage.body(hunter)["state"] == c.HUNT
        return seen, stage, hunter

    assert (hunted(cover=0)[0], hunted(cover=1)[0]) == (True, False)
    seen, stage, hunter = hunted(cover=0, burrows=1)
    assert seen and (stage.state["bodies"]["home_x"] >= 0).sum() == 1
    assert stage.body(stage.body(hunter)["target"])["home_x"] < 0


def test_hunters_too_close_together_have_no_young():
    for territory, young in ((0, 4), (0.8, 0)):
        stage = Stage(territory=territory)
        for x in (3, 3.1, 3.2, 3.3) * 2:
            stage.hunter(x, fed=1, ready=True)
        stage.step(3)
        assert len(stage.births) == young


def test_both_parents_pay_and_the_young_appears_between_them():
    stage = Stage(energy_cost=0)
    pair = stage.add(3, ready=True), stage.add(3.04, ready=True)
    stage.step()
    mother, father, young = stage.state["bodies"]
    assert {int(stage.births[0][name]) for name in ("parent", "mate")} == set(pair)
    assert mother["energy"] == father["energy"] == 100 - c.PARENTS_SHARE
    assert (young["x"], young["energy"] + young["flesh"]) == (3.02, 2 * c.PARENTS_SHARE)


def young_of(count, **settings):
    """From pairs whose genes are all 0.4 in one and all 0.6 in the other."""
    stage = Stage(field_size=70, max_population=10_000, **settings)
    for pair in range(count):
        for value in (0.4, 0.6):
            genes = dict.fromkeys(stage.genes, value)
            stage.add(1 + 2 * (pair % 34), 1 + 2 * (pair // 34), ready=True, **genes)
    stage.step()
    young = np.array(stage.births)
    assert len(young) == count
    from_mate = (young["from_mate"][:, None] >> np.arange(12)) & 1 == 1
    mate_has = np.where(young["mate"] % 2, 0.6, 0.4)[:, None]
    return young, from_mate, young["traits"] - np.where(from_mate, mate_has, 1 - mate_has)


def test_uniform_crossover_tosses_a_fair_coin_for_each_gene():
    young, from_mate, change = young_of(1000, mutation=0)
    assert np.allclose(change, 0) and np.allclose(young["parental"], 0.5)
    band = 4 * 0.5 / math.sqrt(1000)
    assert (abs(from_mate.mean(axis=0) - 0.5) < band).all()
    assert (abs((from_mate[:, 1:] == from_mate[:, :-1]).mean(axis=0) - 0.5) < band).all()


def test_split_crossover_takes_one_half_from_each_parent():
    _, from_mate, change = young_of(1000, mutation=0, crossover="split")
    assert np.allclose(change, 0)
    assert (from_mate[:, :6] == from_mate[:, :1]).all() and (
        from_mate[:, 6:] != from_mate[:, :1]
    ).all()
    assert abs(from_mate[:, 0].mean() - 0.5) < 4 * 0.5 / math.sqrt(1000)


def test_each_gene_mutation_is_an_unaimed_bell_at_its_rate():
    young, _, change = young_of(1000, mutation=0.2)
    mutated = (young["mutated"][:, None] >> np.arange(12)) & 1 == 1
    nudges = change[mutated]
    assert np.allclose(change[~mutated], 0)
    assert abs(mutated.mean() - 0.2) < 4 * math.sqrt(0.16 / mutated.size)
    assert abs(nudges.mean()) < 4 * 0.15 / math.sqrt(len(nudges))
    assert abs(nudges.std() - 0.15) < 4 * 0.15 / math.sqrt(2 * len(nudges))


def test_one_gene_mutation_moves_one_gene_up_or_down():
    _, _, change = young_of(1000, mutation=0.05, mutation_style="one-gene")
    moved, share = ~np.isclose(change, 0), 1 - 0.95**12
    assert moved.sum(axis=1).max() == 1 and np.allclose(abs(change[moved]), 0.15)
    assert abs(moved.any(axis=1).mean() - share) < 4 * math.sqrt(share * (1 - share) / 1000)
    assert abs((change[moved] > 0).mean() - 0.5) < 4 * 0.5 / math.sqrt(moved.sum())


def gaps(things, circles):
    dx, dy = (things[axis][:, None] - circles[axis] for axis in "xy")
    return np.hypot(dx, dy) - circles["radius"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_nobody_enters_a_pond_or_a_rock_and_food_lies_on_open_ground(seed):
    run, nearest = evo3d.start("wilds", seed=seed), math.inf
    land = run.frame().scene.land
    obstacles = np.concatenate([land.ponds, land.rocks])
    assert len(land.ponds)
    for _ in range(1500):
        run.step(1)
        scene = run.frame().scene
        nearest = min(nearest, gaps(scene.animals, obstacles).min())
        assert gaps(scene.plants, obstacles).min(initial=1) > 0
    assert c.SHORE - 1e-6 < nearest < c.SHORE + 0.001  # they did come right to the edge
    apart = gaps(scene.bushes, scene.bushes) + c.BUSH_RADIUS + np.eye(len(scene.bushes))
    assert apart.min() >= c.BUSH_SPACING - 1e-6


def test_animals_change_state_as_the_diagram_says():
    run, seen = evo3d.start("wilds"), set()
    before = run.frame().scene.animals
    for _ in range(6000):
        run.step(1)
        after = run.frame().scene.animals
        _, old, new = np.intersect1d(before["id"], after["id"], return_indices=True)
        seen |= set(
            zip(before["activity"][old].tolist(), after["activity"][new].tolist(), strict=True)
        )
        before = after
    declared = set(run.world.transitions)
    # An animal thinks and then acts, so one step can hold two moves.
    two_moves = {(a, d) for a, b in declared for c_, d in declared if b == c_}
    assert declared <= {(a, b) for a, b in seen if a != b} <= declared | two_moves
    assert (c.FLEE, c.EAT) not in seen
