"""What is remembered of lives and families, so that memory levels off in a long run."""

import numpy as np

from evo3d.core.chronicle import FAMILY_COUNT, RECENT_DEAD
from evo3d.core.jit import kernel

ANCESTORS = 5_000  # older ancestors of the living that are also kept, latest first
MOST_DEAD = 25_000  # pruning starts here
MOST_FAMILIES = 100  # counted at each season's end, largest first


def family_counts(living: np.ndarray, step: int) -> np.ndarray:
    counts = np.empty(len(living), FAMILY_COUNT)
    counts = counts[: _count_families(np.sort(living["family"]), step, counts)]
    if len(counts) <= MOST_FAMILIES:
        return counts
    return counts.take(np.sort(np.argsort(-counts["count"], kind="stable")[:MOST_FAMILIES]))


@kernel
def _count_families(families: np.ndarray, step: int, counts: np.ndarray) -> int:
    """`families` is sorted."""
    rows = 0
    for family in families:
        if rows == 0 or counts[rows - 1].family != family:
            counts[rows].step, counts[rows].family, counts[rows]["count"] = step, family, 0
            rows += 1
        counts[rows - 1]["count"] += 1
    return rows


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
