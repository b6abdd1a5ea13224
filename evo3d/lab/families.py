"""Who is related to whom, and how the founders' families have fared."""

from dataclasses import dataclass

import numpy as np

from evo3d.core.chronicle import Chronicle
from evo3d.core.lives import NOBODY
from evo3d.core.table import joined
from evo3d.lab.frame import Frame


@dataclass(frozen=True)
class Pedigree:
    """Rows are lives, finished or not. Young are in order of birth."""

    animal: np.void
    ancestors: np.ndarray  # parent first
    pruned: bool  # whether the line goes back further than is remembered
    siblings: np.ndarray
    young: np.ndarray  # fewer than `animal["offspring"]` once some are pruned
    grandchildren: np.ndarray


def pedigree(frame: Frame, animal_id: int, generations: int | None = None) -> Pedigree | None:
    """None for an animal that is not remembered. `generations` limits the ancestors."""
    animal = frame.life(animal_id)
    if animal is None:
        return None
    lives = joined(frame.chronicle.finished, frame.scene.lives)
    kin = lives.compress(lives["family"] == animal["family"])
    kin = kin.take(np.argsort(kin["id"]))
    ids, parents = np.ascontiguousarray(kin["id"]), np.ascontiguousarray(kin["parent"])
    rows: list[int] = []
    parent, pruned = animal["parent"], False
    while parent != NOBODY and len(rows) != generations:
        row = int(np.searchsorted(ids, parent))
        if pruned := bool(ids[row] != parent):
            break
        rows.append(row)
        parent = parents[row]
    young = kin[parents == animal_id]
    siblings = kin[(parents == animal["parent"]) & (ids != animal_id)]
    grandchildren = kin[np.isin(parents, young["id"])]
    return Pedigree(animal, kin.take(rows), pruned, siblings, young, grandchildren)


def family_history(chronicle: Chronicle) -> dict[str, np.ndarray]:
    rows = chronicle.families
    season = np.searchsorted(chronicle.seasons["step"], rows["step"])
    return {
        "season": season,
        **{name: np.array(rows[name]) for name in ("step", "family", "count")},
    }


@dataclass(frozen=True)
class Fortunes:
    """The families that were ever largest, through time, and the rest together."""

    steps: np.ndarray  # (times,) each season's end, and now
    founders: np.ndarray  # (families,) their ids, the largest now first
    counts: np.ndarray  # (families, times)
    others: np.ndarray  # (times,)
    founded: int  # families at the start
    surviving: int  # families now


def fortunes(frame: Frame, most: int = 8) -> Fortunes:
    seasons, rows = frame.chronicle.seasons, frame.chronicle.families
    rows, earlier = rows[rows["step"] < frame.step], seasons[seasons["step"] < frame.step]
    steps = np.append(earlier["step"], frame.step)
    living = np.append(earlier["count"].sum(axis=1), len(frame.scene.lives))
    founded = int(seasons[0]["count"].sum())
    now = np.bincount(frame.scene.lives["family"], minlength=founded)
    peak = now.copy()
    np.maximum.at(peak, rows["family"], rows["count"])
    chosen = np.argsort(-(peak + now), kind="stable")[:most]
    chosen = chosen[np.argsort(-now[chosen], kind="stable")]
    counts = np.zeros((len(chosen), len(steps)), int)
    counts[:, -1] = now[chosen]
    for line, family in zip(counts, chosen, strict=True):
        own = rows[rows["family"] == family]
        line[np.searchsorted(steps, own["step"])] = own["count"]
    others = living - counts.sum(axis=0)
    return Fortunes(steps, chosen, counts, others, founded, int(np.count_nonzero(now)))
