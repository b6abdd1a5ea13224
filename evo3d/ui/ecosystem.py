"""The top of the right panel: who is alive, and the totals since the start."""

from typing import NamedTuple

from evo3d.lab.frame import Frame
from evo3d.lab.outcome import outcome_notes
from evo3d.ui.badges import badge
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import fact, note
from evo3d.ui.theme import FIGURE, GAP, SMALL, STRONG, TITLE

_TILE = 54
_BADGE = 32
_FACT = 20


class Fact(NamedTuple):
    label: str
    value: str
    tip: str


class Census(NamedTuple):
    counts: list[int]  # by kind
    facts: list[Fact]
    notes: list[tuple[str, str]]  # a title and a sentence each


def census(frame: Frame) -> Census:
    world, now = frame.world, frame.chronicle.now
    totals = frame.chronicle.totals
    facts = [Fact("Births", f"{totals['births']:,}", "Animals born since the start")]
    for death in world.deaths:
        tip = f"Animals that have died since the start, where each {death.phrase}"
        facts.append(Fact(death.name.capitalize(), f"{totals[death.name]:,}", tip))
    facts.append(
        Fact("Food now", f"{len(frame.scene.plants):,}", "Pieces of food on the ground now")
    )
    return Census(now["count"].tolist(), facts, outcome_notes(frame))


def ecosystem(canvas: Canvas, stack: Stack, frame: Frame, counted: Census) -> None:
    kinds = frame.world.kinds
    for first in range(0, len(kinds), 2):
        tiles = stack.row(_TILE, 6).columns(min(2, len(kinds)), 6)
        for index, tile in zip(range(first, len(kinds)), tiles, strict=False):
            kind = kinds[index]
            canvas.touch(f"count:{kind.name}", tile, f"{kind.plural.capitalize()} alive now")
            canvas.fill(tile, canvas.palette.well)
            face, words = tile.inset(4, 6).cut_left(_BADGE, 3)
            badge(canvas, face.middle(_BADGE), kind)
            _count(canvas, words, f"{counted.counts[index]:,}", kind.plural)
    for title, sentence in counted.notes:
        note(canvas, stack, title, sentence)
    for label, value, tip in counted.facts:
        row = stack.row(_FACT)
        canvas.touch(f"total:{label.lower()}", row, tip)
        fact(canvas, row, label, value)
    stack.skip(-GAP / 4)


def _count(canvas: Canvas, box: Box, number: str, plural: str) -> None:
    figure, label = box.cut_top(FIGURE.size - 1)
    fitting = (s for s in (FIGURE, TITLE, STRONG) if canvas.width(number, s) <= figure.width)
    canvas.text(figure, number, next(fitting, SMALL))
    canvas.text(label, plural, SMALL, canvas.palette.muted)
