"""How a run stands, in sentences built only from its record."""

import numpy as np

from evo3d.core.world import Kind, World
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded


def counted(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def lost_kinds(frame: Frame) -> list[Kind]:
    """Kinds that the run once had and has no more."""
    now = frame.chronicle.now
    gone = (now["count"] == 0) & (now["deaths"].sum(axis=1) > 0)
    return [kind for kind, lost in zip(frame.world.kinds, gone, strict=True) if lost]


def blocked_births(world: World, tallies: np.ndarray | np.void) -> np.ndarray:
    """The running total, for one tally or for each of an array of them."""
    return tallies["measures"][..., world.measures_with("blocked")].sum(axis=-1).astype(int)


def outcome_notes(frame: Frame) -> list[tuple[str, str]]:
    """A title and a sentence each. Extinction, a lost kind and the software's limit all differ."""
    if frame.extinct:
        return [("Extinction", worded(frame.world, f"The last animal died {_when(frame)}."))]
    notes = [
        ("A kind is lost", f"No {kind.plural} are left. Other animals live on.")
        for kind in lost_kinds(frame)
        if not frame.world.morph  # a kind that is only a label on a trait can be born again
    ]
    limit = frame.world.population_limit(frame.settings)
    # Births may come only at a season's end, so the limit outlasts the next few deaths.
    most = max(frame.living, frame.chronicle.seasons[-1]["count"].sum())
    if limit is not None and most >= limit:
        told = f"Births stop at {limit:,} animals. The software sets that, not the habitat."
        notes.append(("Software limit", told))
    return notes


def outcome_sentences(frame: Frame) -> list[str]:
    world, counts = frame.world, frame.chronicle.counts
    if frame.extinct:
        last = worded(world, "the last animal")
        return [f"Extinction: {last} died at step {frame.step}, {_when(frame)}."]
    living = [counted(counts[k.name], k.noun, k.plural) for k in world.kinds if counts[k.name]]
    sentences = [f"Alive at step {frame.step}: {listed(living)}."]
    gone = "No {} are alive now, but more can be born." if world.morph else "The {} have died out."
    sentences += [gone.format(kind.plural) for kind in lost_kinds(frame)]
    if blocked := int(blocked_births(world, frame.chronicle.now)):
        sentences.append(
            f"The software limit of {world.population_limit(frame.settings):,} animals blocked "
            f"{counted(blocked, 'birth')}; it is not a limit of the habitat."
        )
    return sentences


def _when(frame: Frame) -> str:
    completed, into = divmod(frame.step, frame.world.steps_per_season)
    return f"partway through season {completed + 1}" if into else f"as season {completed} ended"
