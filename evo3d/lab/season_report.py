"""A season in a few plain sentences, built only from the record."""

from dataclasses import dataclass

import numpy as np

from evo3d.core.world import World
from evo3d.lab.charts.measures import charted
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.lab.outcome import blocked_births, counted, listed


@dataclass(frozen=True)
class SeasonReport:
    season: int  # from 1
    start: int  # step
    end: int
    title: str  # says so if the season is partial or still going
    sentences: tuple[str, ...]

    @property
    def text(self) -> str:
        return f"{self.title}. {' '.join(self.sentences)}"


def season_count(frame: Frame) -> int:
    """Seasons begun, the one in progress included."""
    return season_at(frame.world, frame.step)


def season_at(world: World, step: int) -> int:
    """The season that a step belongs to, from 1. The start is 0."""
    return -(-step // world.steps_per_season)


def figure_headings(world: World) -> list[str]:
    kinds, deaths = (k.plural for k in world.kinds), (death.name for death in world.deaths)
    return [name.capitalize() for name in (*kinds, "born", *deaths)]


def season_figures(frame: Frame, season: int) -> list[int]:
    """Under `figure_headings`: the living at its end, its births, and its deaths by cause."""
    before, after = _tallies(frame, season)
    births, deaths = after["births"] - before["births"], after["deaths"] - before["deaths"]
    return [*after["count"].tolist(), int(births.sum()), *deaths.sum(axis=0).tolist()]


def season_reports(frame: Frame) -> list[SeasonReport]:
    return [season_report(frame, season + 1) for season in range(season_count(frame))]


def season_report(frame: Frame, season: int) -> SeasonReport:
    world, (before, after) = frame.world, _tallies(frame, season)
    start, end = int(before["step"]), int(after["step"])
    title = f"Season {season:,}"
    if end - start < world.steps_per_season:
        steps = f"{end - start} of {world.steps_per_season} steps"
        title += f" (partial: ended after {steps})" if frame.extinct else f" (so far: {steps})"
    sentences = [
        _turnover(world, before, after),
        *_standing(world, before, after),
        *_limit(frame, before, after),
        *_energy(world, before, after),
        *_own_measures(world, before, after),
    ]
    return SeasonReport(season, start, end, title, tuple(sentences))


def _tallies(frame: Frame, season: int) -> tuple[np.void, np.void]:
    rows = frame.chronicle.seasons
    return rows[season - 1], rows[season] if season < len(rows) else frame.chronicle.now


def _turnover(world: World, before: np.void, after: np.void) -> str:
    births, deaths = after["births"] - before["births"], after["deaths"] - before["deaths"]
    born = f"Born: {_by_kind(world, births)}." if births.any() else "None was born."
    causes = [
        f"{death.name.capitalize()}: {_by_kind(world, deaths[:, d])}."
        for d, death in enumerate(world.deaths)
        if deaths[:, d].any()
    ]
    released = after["arrivals"] - before["arrivals"]
    born += f" Released: {_by_kind(world, released)}." if released.any() else ""
    return " ".join([born, *(causes or ["None died."])])


def _standing(world: World, before: np.void, after: np.void) -> list[str]:
    if not after["count"].any():
        return [worded(world, "The last animal died: this is extinction.")]
    counts = list(zip(world.kinds, before["count"], after["count"], strict=True))
    moves = [
        f"{kind.plural} "
        + (f"stayed at {now:,}" if was == now else f"went from {was:,} to {now:,}")
        for kind, was, now in counts
        if was or now
    ]
    lost = [kind.plural for kind, was, now in counts if was and not now]
    losses = [f"The {listed(lost)} died out, but other animals live on."] if lost else []
    if lost and world.morph:
        losses = [f"No {listed(lost)} were left, but more can be born."]
    return [f"{listed(moves).capitalize()}.", *losses]


def _limit(frame: Frame, before: np.void, after: np.void) -> list[str]:
    world = frame.world
    blocked = int(blocked_births(world, after) - blocked_births(world, before))
    if not blocked:
        return []
    return [
        f"The software limit of {world.population_limit(frame.settings):,} animals blocked "
        f"{counted(blocked, 'birth')}; it is not a limit of the habitat."
    ]


def _energy(world: World, before: np.void, after: np.void) -> list[str]:
    change = after["measures"] - before["measures"]

    def items(role: str) -> list[str]:
        amounts = ((change[m], world.measures[m].label) for m in world.measures_with(role))
        return [f"{amount:,.0f} {label.lower()}" for amount, label in amounts if amount >= 0.5]

    sentences = []
    if offered := world.measures_with("offered"):
        energy, collected = (
            after["measures"][offered].sum(),
            change[world.measures_with("collected")],
        )
        sentences.append(
            f"Food offered {energy:,.0f} energy, of which {collected.sum():,.0f} was collected."
            if energy
            else "There was no food."
        )
    if gone := items("gone"):
        sentences.append(f"Energy used up: {listed(gone)}.")
    if passed := items("passed"):
        sentences.append(f"Passed between animals: {listed(passed)}.")
    if (held := world.measures_with("held")) and after["count"].any():
        was, now = before["measures"][held].sum(), after["measures"][held].sum()
        sentences.append(
            f"The living held {was:,.0f} energy at the start and {now:,.0f} at the end."
        )
    return sentences


def _own_measures(world: World, before: np.void, after: np.void) -> list[str]:
    pairs = zip(world.measures, before["measures"], after["measures"], strict=True)
    return [
        f"{each.label}: {now - was * each.flow:,.{int(bool(each.unit))}f}"
        + (f"{each.unit}." if each.unit in ("", "%") else f" {each.unit}.")
        for each, was, now in pairs
        if each in charted(world)
    ]


def _by_kind(world: World, numbers: np.ndarray) -> str:
    pairs = zip(world.kinds, numbers.tolist(), strict=True)
    return listed([counted(number, kind.noun, kind.plural) for kind, number in pairs if number])
