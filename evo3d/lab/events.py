"""The event log: moments in the record, each with its step and its animal."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from evo3d.core.chronicle import FIRST_BIRTH, FIRST_DEATHS, LAST_DEATH, NOT_YET
from evo3d.core.lives import NOBODY
from evo3d.core.settings import show_value
from evo3d.core.table import joined
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.lab.outcome import blocked_births, counted, listed


class Event(NamedTuple):
    step: int
    type: str  # start, change, first, limit, family, lost, absent, extinction, birth or death
    text: str
    animal: int | None = None


def events_of(frame: Frame) -> list[Event]:
    """What stands out, in order. Pruning never takes any of these away."""
    found = [_start(frame), *_changes(frame), *_milestones(frame), *_limit(frame), *_family(frame)]
    if frame.extinct:
        text = worded(frame.world, "Extinction: no animal is left.")
        found.append(Event(frame.step, "extinction", text))
    return sorted(found, key=attrgetter("step"))


def recent_lives(frame: Frame, most: int = 200) -> list[Event]:
    """The latest births and deaths, in order."""
    world, dead = frame.world, frame.chronicle.finished[-most:]
    events = []
    for life in dead:
        by = "" if life["killer"] == NOBODY else f" by #{life['killer']}"
        text = f"{_name(frame, life)} {world.deaths[life['fate']].phrase}{by}."
        events.append(Event(int(life["died"]), "death", text, int(life["id"])))
    lives = joined(dead, frame.scene.lives[-most:])
    for life in lives[lives["parent"] != NOBODY]:
        text = f"{_name(frame, life)} was born to {parents_named(life)}."
        events.append(Event(int(life["born"]), "birth", text, int(life["id"])))
    return sorted(events, key=attrgetter("step"))[-most:]


def parents_named(life: np.void) -> str:
    return listed([f"#{life[which]}" for which in ("parent", "mate") if life[which] != NOBODY])


def _name(frame: Frame, life: np.void) -> str:
    return f"{frame.world.kinds[life['kind']].noun.capitalize()} #{life['id']}"


def _start(frame: Frame) -> Event:
    counts = zip(frame.world.kinds, frame.chronicle.seasons[0]["count"].tolist(), strict=True)
    founders = listed([counted(n, kind.noun, kind.plural) for kind, n in counts if n])
    return Event(0, "start", f"The run began with {founders}.")


def _changes(frame: Frame) -> Iterator[Event]:
    values = dict(frame.setup.settings)
    for change in frame.changes:
        if change.place:
            done, (x, y) = frame.world.tool(change.name).done, change.place
            yield Event(change.step, "change", f"{done} at ({x:.2f}, {y:.2f}).")
            continue
        label, was = frame.world.setting(change.name).label, show_value(values[change.name])
        values[change.name] = change.value
        text = f"{label} was changed from {was} to {show_value(change.value)}."
        yield Event(change.step, "change", text)


def _milestones(frame: Frame) -> Iterator[Event]:
    world = frame.world
    chronicle = frame.chronicle
    each = zip(world.kinds, chronicle.milestones, chronicle.now["count"], strict=True)
    for kind, milestones, living in each:
        wording = {
            FIRST_BIRTH: ("first", f"The first {kind.noun} was born."),
            **{
                FIRST_DEATHS + d: ("first", f"For the first time, a {kind.noun} {death.phrase}.")
                for d, death in enumerate(world.deaths)
            },
            LAST_DEATH: ("absent", f"No {kind.plural} were left, but more can be born.")
            if world.morph and not frame.extinct
            else ("lost", f"The last {kind.noun} died."),
        }
        for index, (what, text) in wording.items():
            step, animal = milestones[index].item()
            # A kind that is only a label on a trait can come back.
            if step != NOT_YET and (index != LAST_DEATH or not living):
                yield Event(step, what, text, None if animal == NOBODY else animal)


def _limit(frame: Frame) -> Iterator[Event]:
    seasons = frame.chronicle.seasons
    for step in seasons["step"][blocked_births(frame.world, seasons) > 0][:1]:
        limit = frame.world.population_limit(frame.settings)
        yield Event(int(step), "limit", f"The software limit of {limit:,} first blocked a birth.")


def _family(frame: Frame) -> Iterator[Event]:
    """The first season's end at which one founder's family was all that was left."""
    families, seasons = frame.chronicle.families, frame.chronicle.seasons
    living = seasons["count"].sum(axis=1)[np.searchsorted(seasons["step"], families["step"])]
    alone = families[(families["count"] == living) & (living > 1)]
    for step, family, _ in alone[:1].tolist():
        text = f"By now every living animal belonged to the family of founder #{family}."
        yield Event(step, "family", text, family)
