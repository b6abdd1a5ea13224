"""Founding a colony, stepping it and counting it. These allocate, for the kernels."""

import numpy as np

from evo3d.core.chance import below, stream, subkey
from evo3d.core.jit import kernel
from evo3d.core.lives import NOBODY, Counted
from evo3d.core.settings import Settings
from evo3d.core.world import VALUES, State
from evo3d.worlds.colony import rules as r
from evo3d.worlds.colony.cycle import Map, cycles

_ENERGY, _PLACE = len(r.GENES), len(r.GENES) + 1  # a founder's random numbers, after its genes'


def create(settings: Settings, seed: int) -> State:
    shape = settings["height"], settings["width"]
    state = {
        "books": np.array([(seed, settings["founders"], 0)], r.BOOKS),
        "genes": np.zeros((len(r.GENES), *shape), np.uint8),
        "energy": np.zeros(shape, np.uint8),
        "age": np.zeros(shape, np.uint8),
        "id": np.zeros(shape, np.int64),
        "parent": np.full(shape, NOBODY, np.int64),
    }
    _found(np.uint64(seed), settings["founders"], state["genes"], state["energy"], state["id"])
    return state


def advance(state: State, settings: Settings, now: int, steps: int) -> Counted:
    shape = state["energy"].shape
    map_ = Map(
        **{name: state[name] for name in ("genes", "energy", "age", "id", "parent")},
        gain=np.zeros(shape, np.int8),
        room=np.zeros(shape, np.uint8),
        claims=np.zeros(shape, np.int64),
        within=np.full((len(r.AROUND), 2, shape[1]), r.STRICT_BELOW, np.uint8),
    )
    births, deaths = np.zeros((steps, 1), np.int64), np.zeros((steps, 1, 2), np.int64)
    done = cycles(state["books"], map_, r.rules_of(settings), now, births, deaths)
    return Counted(births[:done], deaths[:done])


def spectra(state: State) -> np.ndarray:
    """Each gene's, then energy's."""
    counts = np.zeros((len(r.GENES) + 1, VALUES), np.int32)
    for layer, row in zip((*state["genes"], state["energy"]), counts, strict=True):
        _count_values(layer.ravel(), state["energy"].ravel(), row)
    return counts


def variety(state: State) -> tuple[int, float]:
    """The genotypes with two or more members, and the percentage that has the commonest Z."""
    energy, genes = state["energy"].ravel(), state["genes"].reshape(len(r.GENES), -1)
    listed, alleles = np.empty(len(energy), np.uint32), np.zeros(VALUES, np.int32)
    genotypes = np.sort(listed[: _list_genotypes(genes, energy, listed)])
    _count_values(genes[-1], energy, alleles)
    shared = np.unique(genotypes[1:][genotypes[1:] == genotypes[:-1]])
    return len(shared), 100 * int(alleles.max()) / max(1, int(alleles.sum()))


@kernel
def _found(
    seed: np.uint64, count: int, genes: np.ndarray, energy: np.ndarray, ids: np.ndarray
) -> None:
    for founder in range(count):
        key, tries = subkey(stream(seed, r.FOUNDING, 0), founder), 0
        y, x = divmod(below(key, _PLACE, energy.size), energy.shape[1])
        while energy[y, x]:
            tries += 1
            y, x = divmod(below(key, _PLACE + tries, energy.size), energy.shape[1])
        energy[y, x], ids[y, x] = 1 + below(key, _ENERGY, r.MOST_ENERGY), founder
        for gene in range(len(r.GENES)):
            genes[gene, y, x] = below(key, gene, r.ALLELES)


@kernel
def _count_values(values: np.ndarray, energy: np.ndarray, counts: np.ndarray) -> None:
    for square in range(len(values)):
        counts[values[square]] += energy[square] > 0


@kernel
def _list_genotypes(genes: np.ndarray, energy: np.ndarray, listed: np.ndarray) -> int:
    """No more than two in a row of any, which leaves little to sort."""
    count, last, before = 0, -1, -1
    for square in range(len(energy)):
        genotype = 0
        for gene in range(len(r.GENES)):
            genotype = genotype * r.ALLELES + genes[gene, square]
        if energy[square] and not genotype == last == before:
            listed[count], last, before = genotype, genotype, last
            count += 1
    return count
