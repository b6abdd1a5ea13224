"""What is remembered of lives and families, so that memory levels off in a long run."""

import numpy as np

from evo3d.core.chronicle import FAMILY_COUNT, RECENT_DEAD
from evo3d.core.jit import kernel

ANCESTORS = 5_000  # older ancestors of the living that are also kept, latest first
MOST_DEAD = 25_000  # pruning starts here
MOST_FAMILIES = 100  # counted at each season's end, largest first


def family_counts(living: np.ndarray, step: int) -> np.ndarray:
    families, sizes = np.unique(living["family"], return_counts=True)
    if len(families) > MOST_FAMILIES:
        largest = np.sort(np.argsort(-sizes, kind="stable")[:MOST_FAMILIES])
        families, sizes = families[largest], sizes[largest]
    counts = np.empty(len(families), FAMILY_COUNT)
    counts["step"], counts["family"], counts["count"] = step, families, sizes
    return counts


def pruned(finished: np.ndarray, living: np.ndarray) -> np.ndarray:
    """The finished lives worth keeping, still in order of death."""
    by_id = np.argsort(finished["id"])
    ancestral = np.zeros(len(finished), np.bool_)
    _mark_ancestors(
        finished["id"][by_id], finished["parent"][by_id], living["parent"].copy(), ancestral
    )
    recent = len(finished) - RECENT_DEAD
    ancestors = np.sort(by_id[ancestral])
    older = ancestors[ancestors < recent][-ANCESTORS:]
    return finished.take(np.concatenate([older, np.arange(recent, len(finished))]))


@kernel
def _mark_ancestors(
    ids: np.ndarray, parents: np.ndarray, living_parents: np.ndarray, ancestral: np.ndarray
) -> None:
    """Walk back from each living animal until the line ends or joins one already walked."""
    for ancestor in living_parents:
        row = np.searchsorted(ids, ancestor)
        while row < len(ids) and ids[row] == ancestor and not ancestral[row]:
            ancestral[row] = True
            ancestor = parents[row]
            row = np.searchsorted(ids, ancestor)
