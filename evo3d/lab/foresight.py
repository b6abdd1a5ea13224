"""Finding what will happen next, by running a copy ahead."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from evo3d.core.lives import NOBODY
from evo3d.core.world import World
from evo3d.lab.frame import Frame
from evo3d.lab.squares import next_square

if TYPE_CHECKING:
    from evo3d.lab.course import Course

BIRTH = "birth"
_FIRST_LOOK = 4  # steps; each look goes twice as far, up to a season


@dataclass(frozen=True)
class Cue:
    """Something that is going to happen, unless a setting is changed first."""

    event: str  # one of `events_of_world`
    step: int
    animal: int  # the one to watch: the hunter, the parent or the one that dies
    other: int | None  # its prey or its young
    mate: int | None = None  # the other parent of the young, in a world that has two


def events_of_world(world: World) -> list[str]:
    deaths = [death.event for death in reversed(world.deaths)]
    return [*deaths, BIRTH] if world.lineage else []


def foresee(
    run: "Course", event: str, lead: int, horizon: int, time_is_up: Callable[[], bool]
) -> Cue | None:
    """The next such event within `horizon` steps whose animals are alive `lead` steps before it."""
    ahead, look = run.scout(), _FIRST_LOOK
    ahead.step(run.steps + lead - 1 - ahead.steps)
    while ahead.steps < run.steps + horizon and not ahead.extinct:
        since = ahead.steps
        ahead.step(min(look, run.steps + horizon - since))
        look = min(2 * look, run.world.steps_per_season)
        if cue := _first(ahead.frame(), event, since, lead):
            return cue
        if time_is_up():  # only after a look: in a large world, the lead alone uses up the time
            break
    return None


def _first(frame: Frame, event: str, since: int, lead: int) -> Cue | None:
    dead, living = frame.chronicle.finished, frame.scene.lives
    dead = dead[np.searchsorted(dead["died"], since, side="right") :]
    lives = np.concatenate([dead, living])
    if event == BIRTH:
        found = lives[lives["born"] > since]
        steps, animals, others = found["born"], found["parent"], found["id"]
    else:
        fate = [death.event for death in frame.world.deaths].index(event)
        found = dead[(dead["fate"] == fate) & (dead["born"] <= dead["died"] - lead)]
        killed = found["killer"] != NOBODY
        steps = found["died"]
        animals = np.where(killed, found["killer"], found["id"])
        others = np.where(killed, found["id"], NOBODY)
    lives = lives.take(np.argsort(lives["id"]))
    born = lives["born"][np.searchsorted(lives["id"], animals)]
    watchable = np.flatnonzero(born <= steps - lead)
    if len(watchable) == 0:
        return None
    row = watchable[np.argmin(steps[watchable])]
    other = None if others[row] == NOBODY else int(others[row])
    mate = int(found["mate"][row]) if event == BIRTH else NOBODY
    return Cue(event, int(steps[row]), int(animals[row]), other, None if mate == NOBODY else mate)


class Champion(NamedTuple):
    label: str  # completes "Show me ..."
    animal: int


def champions(frame: Frame, kind: int | None = None) -> list[Champion]:
    """The living animals that stand out, of one kind or of all. Ties go to the elder."""
    lives, world = frame.scene.lives, frame.world
    if lattice := frame.scene.lattice:
        square = next_square(lattice)
        return [] if square is None else [Champion("a close look", square)]
    rows = np.arange(len(lives)) if kind is None else np.flatnonzero(lives["kind"] == kind)
    scores = {
        **{
            f"the {trait.most}": lives["traits"][:, t]
            for t, trait in enumerate(world.traits)
            if trait.most
        },
        "the oldest": -lives["born"],
        "the one with most offspring": lives["offspring"],
    }
    if len(rows) == 0:
        return []
    best = ((label, rows[score[rows].argmax()]) for label, score in scores.items())
    return [Champion(label, int(lives["id"][row])) for label, row in best]
