"""The top of the right panel: who is alive, and the totals since the start."""

from typing import NamedTuple

from evo3d.lab.charts.measures import charted
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.lab.outcome import outcome_notes
from evo3d.ui.badges import badge
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import fact, note
from evo3d.ui.theme import BODY, FIGURE, GAP, SMALL, STRONG, TITLE

_TILE = 54
_MOST_TILES, _LISTED = 2, 28  # more kinds have a row each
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
    if world.tools:
        facts.append(Fact("Released", f"{totals['arrivals']:,}", "Animals that you have added"))
    for death in world.deaths:
        tip = f"Animals that have died since the start, where each {death.phrase}"
        facts.append(Fact(death.name.capitalize(), f"{totals[death.name]:,}", tip))
    if len(frame.scene.plants) or world.measures_with("collected"):
        pieces = f"{len(frame.scene.plants):,} piece{'s' * (len(frame.scene.plants) != 1)}"
        facts.append(Fact("Food now", pieces, "Pieces of food on the ground now"))
    facts = [fact._replace(tip=worded(world, fact.tip)) for fact in facts]
    for measure, value in zip(world.measures, now["measures"].tolist(), strict=True):
        if measure in charted(world):
            figure = amount(value, measure.unit)
            when = "Since the start" if measure.flow else "Now"
            facts.append(Fact(measure.label, figure, f"{when}, in {measure.unit or 'number'}"))
    return Census(now["count"].tolist(), facts, outcome_notes(frame))


def amount(value: float, unit: str) -> str:
    figure = f"{value:,.1f}".removesuffix(".0")
    return f"{figure}%" if unit == "%" else f"{figure} {unit}".rstrip()


def ecosystem(canvas: Canvas, stack: Stack, frame: Frame, counted: Census) -> None:
    kinds = frame.world.kinds
    listed = len(kinds) > _MOST_TILES
    if listed:
        boxes = [stack.row(_LISTED, 3) for _ in kinds]
        stack.skip(3)
    else:
        boxes = stack.row(_TILE, 6).columns(len(kinds), 6)
    again = ". A kind is a label on a trait, so with none left, more can still be born"
    for kind, count, box in zip(kinds, counted.counts, boxes, strict=True):
        tip = f"{kind.plural.capitalize()} alive now{again if frame.world.morph else ''}"
        canvas.touch(f"count:{kind.name}", box, tip)
        canvas.fill(box, canvas.palette.well)
        side = _LISTED - 4 if listed else _BADGE
        face, words = box.inset(4, 6).cut_left(side, 3)
        badge(canvas, face.middle(side), kind)
        if listed:
            fact(canvas, words.inset(4, 0), kind.plural.capitalize(), f"{count:,}")
        else:
            _count(canvas, words, f"{count:,}", kind.plural)
    for title, sentence in counted.notes:
        note(canvas, stack, title, sentence)
    for label, value, tip in counted.facts:
        room = stack.width - canvas.width(value, STRONG) - GAP
        fits = canvas.width(label) <= room
        row = stack.row(_FACT if fits else canvas.height(label, BODY, room) + 4)
        canvas.touch(f"total:{label.lower()}", row, tip)
        if fits:
            fact(canvas, row, label, value)
        else:
            canvas.wrapped(row.inset(0, 2).cut_left(room)[0], label, BODY, canvas.palette.muted)
            canvas.text(row, value, STRONG, align=RIGHT)
    stack.skip(-GAP / 4)


def _count(canvas: Canvas, box: Box, number: str, plural: str) -> None:
    figure, label = box.cut_top(FIGURE.size - 1)
    fitting = (s for s in (FIGURE, TITLE, STRONG) if canvas.width(number, s) <= figure.width)
    canvas.text(figure, number, next(fitting, SMALL))
    canvas.text(label, plural, SMALL, canvas.palette.muted)
