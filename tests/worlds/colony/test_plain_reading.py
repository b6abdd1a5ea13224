"""Colony's rules in plain Python, sharing only the layout of the random numbers with the kernel."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import evo3d
from evo3d.lab.setups import set_up
from tests.worlds.meadow.plain import below, subkey, uniform

MATCHING, DIVIDING = 1, 2
AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]
MODELS = set_up("colony").world.setting("model").choices


def cells_of(state):
    return {
        (x, y): SimpleNamespace(
            genes=dict(zip("ABCZ", state["genes"][:, y, x].tolist(), strict=True)),
            **{name: int(state[name][y, x]) for name in ("energy", "age", "id", "parent")},
        )
        for y, x in np.argwhere(state["energy"]).tolist()
    }


def cycle(cells, settings, seed, step, next_id):
    """The cells after one cycle, and what happened."""
    width, height, happened = settings["width"], settings["height"], Counter()
    sees, likes = (code[1:] for code in settings["model"].split(","))
    gains, claims = Counter(), {}

    def around(x, y):
        return [((x + dx) % width, (y + dy) % height) for dx, dy in AROUND]

    def match(here, way, test, pair):
        apart = abs(cells[here].genes[pair[0]] - cells[around(*here)[way]].genes[pair[1]])
        apart = min(apart, 256 - apart)
        if settings["similarity"] == "strict":
            return apart < 4
        bits = subkey(seed, 0, MATCHING, step, 2 * (here[1] * width + here[0]) + test)
        return (bits >> 8 * way) % 32 >= apart

    for here in cells:
        for way, there in enumerate(around(*here)):
            if there in cells and not match(here, way, 0, sees):
                gains[here] -= 3
                gains[there] += 3
            elif there in cells:
                friend = match(here, way, 1, likes) == (settings["polarization"] == "+")
                gains[here] += 1 if friend else -1
                gains[there] += 1 if friend else -1

    for here, cell in cells.items():
        empty = [there for there in around(*here) if there not in cells]
        cell.energy = min(
            255, max(0, cell.energy + gains[here] + (10 + len(empty) if empty else 0))
        )
        cell.age += 1
        if cell.energy > 160 and empty:
            cell.energy //= 2
            key = subkey(seed, 0, DIVIDING, step, here[1] * width + here[0])
            claim = (cell.energy, below(key, 1, 2**24), key, cell)
            claims.setdefault(empty[below(key, 0, len(empty))], []).append(claim)

    after = {here: c for here, c in cells.items() if c.energy > 0 and c.age <= 40}
    happened["starved"] = sum(cell.energy == 0 for cell in cells.values())
    happened["aged"] = len(cells) - len(after) - happened["starved"]
    for there in sorted(claims, key=lambda place: place[::-1]):
        energy, _, key, parent = max(claims[there], key=lambda claim: claim[:2])
        genes = dict(parent.genes)
        if uniform(key, 2) < settings["mutation"]:
            amount = (1 + below(key, 4, settings["mutation_range"])) * (-1, 1)[below(key, 5, 2)]
            gene = "ABCZ"[below(key, 3, 4)]
            genes[gene] = (genes[gene] + amount) % 256
        young_id = next_id + happened["births"]
        after[there] = SimpleNamespace(
            genes=genes, energy=energy, age=0, id=young_id, parent=parent.id
        )
        happened.update(births=1, failed=len(claims[there]) - 1)
    return after, happened


@pytest.mark.parametrize("polarization", "+-")
@pytest.mark.parametrize("model", MODELS)
def test_the_kernel_agrees_with_a_plain_reading_of_the_rules(model, polarization):
    total = Counter()
    for similarity, width, spread in (("strict", 9, 7), ("easy", 5, 40)):
        given = {"model": model, "polarization": polarization, "similarity": similarity}
        given |= {"width": width, "height": 6, "founders": 22, "mutation": 0.3, "mutation_range": 5}
        setup = set_up("colony", settings=given)
        state = setup.world.create(setup.settings, 5)
        # Random alleles would hardly ever match. These do, and lie across the join of the circle.
        state["genes"][:] = state["genes"] % spread - np.uint8(3)
        state["age"][:] = (state["id"] * 7 % 41) * (state["energy"] > 0)
        cells = cells_of(state)
        for step in range(1, 31):
            book = state["books"][0].copy()
            cells, happened = cycle(cells, setup.settings, 5, step, int(book["next_cell"]))
            counted = setup.world.step(state, setup.settings, step - 1, 1)
            assert cells_of(state) == cells
            failed = state["books"]["failed_divisions"][0] - book["failed_divisions"]
            ours = [counted.births.sum(), *counted.deaths[0, 0], failed]
            assert ours == [happened[name] for name in ("births", "starved", "aged", "failed")]
            total += happened
    assert len(MODELS) == 36 and total["births"] and total["aged"]


def test_eight_founders_fill_the_map():
    run = evo3d.start("colony")
    run.step(400)
    cells = run.creatures
    assert 5500 < run.counts["cell"] == len(cells["id"]) == len(set(cells["id"]))
    genotypes = Counter(zip(*(cells[gene] for gene in "ABCZ"), strict=True))
    assert run.history["genotypes"][-1] == sum(count > 1 for count in genotypes.values())
    alleles, now = np.bincount(cells["Z"]), run.frequencies
    assert run.history["commonest_z"][-1] == pytest.approx(100 * alleles.max() / len(cells["Z"]))
    rows = (now["step"] == 400) & (now["name"] == "Z")
    assert (alleles[now["value"][rows]] == now["count"][rows]).all()
    assert now["count"][rows].sum() == len(cells["Z"])


def test_frequencies_thin_out_evenly_in_a_long_run():
    run = evo3d.start("colony", settings={"width": 12, "height": 12})
    run.step(20 * 1000)
    steps = np.unique(run.frequencies["step"])
    assert (len(steps) <= 400, steps[-1], set(np.diff(steps))) == (True, 20_000, {80})


@pytest.mark.parametrize("polarization", "+-")
def test_what_the_inspector_says_of_each_neighbour_is_what_then_happens(polarization):
    run = evo3d.start("colony", settings={"model": "pAA,rBC", "polarization": polarization})
    run.step(300)
    scene, checked = run.frame().scene, 0
    run.step(1)
    before, after = scene.lattice.layers, run.frame().scene.lattice.layers
    own, theirs = ({"good": 1, "bad": -1, "unseen": sign * 3} for sign in (-1, 1))
    for y, x in np.argwhere((before["energy"] > 50) & (before["energy"] < 200))[::7].tolist():
        regards = run.world.regards(scene, run.settings, x, y)
        if before["age"][y, x] < 40 and all(regard.tone != "empty" for regard in regards):
            back = [
                run.world.regards(scene, run.settings, (x + r.dx) % 96, (y + r.dy) % 64)[7 - way]
                for way, r in enumerate(regards)
            ]
            gain = sum(own[r.tone] for r in regards) + sum(theirs[r.tone] for r in back)
            assert int(after["energy"][y, x]) - int(before["energy"][y, x]) == gain
            checked += 1
    assert checked > 20
