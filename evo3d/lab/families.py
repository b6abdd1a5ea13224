"""Who is related to whom, and how the founders' families have fared."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evo3d.core.chronicle import Chronicle
from evo3d.core.lives import ALIVE, NOBODY
from evo3d.core.table import joined
from evo3d.core.world import World
from evo3d.lab.frame import Frame
from evo3d.lab.season_report import season_at


@dataclass(frozen=True)
class Pedigree:
    """Rows are lives, finished or not. Young are in order of birth."""

    animal: np.void
    ancestors: np.ndarray  # parent first
    pruned: bool  # whether the line goes back further than is remembered
    siblings: np.ndarray
    young: np.ndarray  # fewer than `animal["offspring"]` once some are pruned
    grandchildren: np.ndarray
    founder: np.void | None  # None once it is pruned
    mate: np.void | None  # its other parent; None if it has none, or that is pruned

    @cached_property
    def generations(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The animal among its siblings; its young; its grandchildren, by parent."""
        brood = joined(self.siblings, np.array([self.animal], self.siblings.dtype))
        by_parent = np.argsort(self.grandchildren["parent"], kind="stable")
        return brood[np.argsort(brood["id"])], self.young, self.grandchildren[by_parent]


def pedigree(frame: Frame, animal_id: int, generations: int | None = None) -> Pedigree | None:
    """None for an animal that is not remembered. `generations` limits the ancestors."""
    animal = frame.life(animal_id)
    if animal is None:
        return None
    tables = frame.chronicle.finished, frame.scene.lives
    # Only two columns are searched, and nothing long is sorted: there may be a million lives.
    links = [[table[name].copy() for name in ("parent", "mate")] for table in tables]

    def born_to(some: np.ndarray | list[int]) -> np.ndarray:
        some = np.setdiff1d(some, [NOBODY])
        dead, living = (
            table.compress(np.isin(parents, some, kind="sort") | np.isin(mates, some, kind="sort"))
            for table, (parents, mates) in zip(tables, links, strict=True)
        )
        found = joined(dead, living)
        return found[np.argsort(found["id"])]

    ancestors: list[np.void] = []
    parent, pruned = animal["parent"], False
    while parent != NOBODY and len(ancestors) != generations:
        life = frame.life(parent)
        if life is None:
            pruned = True
            break
        ancestors.append(life)
        parent = life["parent"]
    young, brood = born_to([animal_id]), born_to([animal["parent"], animal["mate"]])
    siblings, grandchildren = brood[brood["id"] != animal_id], born_to(young["id"])
    founder, line = frame.life(animal["family"]), np.array(ancestors, young.dtype)
    mate = None if animal["mate"] == NOBODY else frame.life(animal["mate"])
    return Pedigree(animal, line, pruned, siblings, young, grandchildren, founder, mate)


def was_released(frame: Frame, life: np.void) -> bool:
    """Whether the user added it. That can happen at step 0, after the founders."""
    founders = frame.chronicle.seasons[0]["count"].sum()
    return bool(life["parent"] == NOBODY and life["id"] >= founders)


def is_unborn(frame: Frame, animal_id: int) -> bool:
    """Whether an animal comes after this frame."""
    return animal_id >= frame.chronicle.ever_lived


def representative(frame: Frame, founder: int) -> int:
    """Who stands for a family: its founder, or if that is pruned its oldest living member."""
    lives = frame.scene.lives
    members = lives["id"][lives["family"] == founder]
    return int(members[0]) if len(members) and frame.life(founder) is None else founder


def life_story(world: World, life: np.void, released: bool = False) -> str:
    """A life in three short lines."""
    born = season_at(world, int(life["born"]))
    began = f"{'released' if life['parent'] == NOBODY else 'born'} in season {born:,}"
    began = began if released or life["born"] or life["parent"] != NOBODY else "a founder"
    state = "It is alive"
    if life["died"] != ALIVE:
        died = season_at(world, int(life["died"]))
        state = f"It {world.deaths[life['fate']].phrase} in season {died:,}"
    traits = zip(world.traits, life["traits"].tolist(), strict=True)
    return (
        f"{world.kinds[life['kind']].noun.capitalize()} #{life['id']}, {began}.\n"
        f"{state}. Offspring: {life['offspring']:,}.\n"
        + ", ".join(f"{trait.name} {value:.2f}" for trait, value in traits).capitalize()
    )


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
    living = np.append(earlier["count"].sum(axis=1), frame.living)
    founded = int(seasons[0]["count"].sum() + frame.chronicle.now["arrivals"].sum())
    sizes = np.bincount(frame.scene.lives["family"], minlength=rows["family"].max(initial=0) + 1)
    listed = sizes > 0
    listed[rows["family"]] = True
    founders, now = np.flatnonzero(listed), sizes[listed]
    peak = now.copy()
    np.maximum.at(peak, founders.searchsorted(rows["family"]), rows["count"])
    chosen = np.argsort(-(peak + now), kind="stable")[:most]
    chosen = chosen[np.argsort(-now[chosen], kind="stable")]
    counts = np.zeros((len(chosen), len(steps)), int)
    counts[:, -1] = now[chosen]
    for line, family in zip(counts, founders[chosen], strict=True):
        own = rows[rows["family"] == family]
        line[np.searchsorted(steps, own["step"])] = own["count"]
    others = living - counts.sum(axis=0)
    return Fortunes(steps, founders[chosen], counts, others, founded, int(np.count_nonzero(now)))
