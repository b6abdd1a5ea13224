"""The selected animal's traits: each against its kind's mean, and where it came from."""

import math

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.lives import NOBODY
from evo3d.lab.charts.run import MANY_TRAITS, trait_label
from evo3d.lab.frame import Frame
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.inspector_rows import BAR_LABEL, ROW, bar
from evo3d.ui.theme import BODY, GAP, SMALL, SMALL_STRONG, Type, colour

PARENT_LETTERS = {"parent": "A", "mate": "B"}

_LOW_ROW = 17
_TAG, _BOLT = 15, 11
_ICON = Type(11)


def traits(canvas: Canvas, stack: Stack, frame: Frame, life: np.void) -> None:
    world, palette = frame.world, canvas.palette
    kind, crossed = world.kinds[life["kind"]], life["mate"] != NOBODY
    height, style = (_LOW_ROW, SMALL) if len(world.traits) >= MANY_TRAITS else (ROW, BODY)
    widest = max(BAR_LABEL, *(canvas.width(trait_label(trait), style) for trait in world.traits))
    means = frame.chronicle.now["mean"][life["kind"]].tolist()
    values = zip(world.traits, life["traits"].tolist(), means, strict=True)
    for index, (trait, value, mean) in enumerate(values):
        low, high = trait.limits
        row, known = stack.row(height), not math.isnan(mean)  # a kind with nobody has no mean
        against = f" The mean of living {kind.plural} is {mean:.2f}." if known else ""
        tip = f"{trait.help}\n\nThe bar runs from {low:g} to {high:g}.{against}"
        whole = row
        if crossed:
            marks, row = row.cut_right(_TAG + _BOLT, 4)
            tip += _origin(canvas, marks, life, index)
        canvas.touch(f"trait:{trait.name}", whole, tip)
        share, paint = (value - low) / (high - low), colour(kind.colour)
        track = bar(canvas, row, trait_label(trait), f"{value:.2f}", share, paint, widest)
        if known:
            _tick(canvas, track.x + track.width * (mean - low) / (high - low), row)
    if frame.chronicle.now["count"][life["kind"]]:
        row = stack.row(ROW - 2)
        words = canvas.text(row, f"mean of living {kind.plural}", SMALL, palette.muted, RIGHT)
        _tick(canvas, words.x - GAP, row)
    if crossed:
        row = stack.row(_LOW_ROW)
        words = canvas.text(row, "mutated", SMALL, palette.muted, RIGHT)
        bolt, row = row.cut_right(words.width, 2)[1].cut_right(_BOLT, GAP)
        _bolt(canvas, bolt)
        canvas.text(row, "from parent A or B", SMALL, palette.muted, RIGHT)
    stack.skip(4)


def _origin(canvas: Canvas, box: Box, life: np.void, index: int) -> str:
    """Mark which parent a trait came from, and whether it mutated. Returns the same in words."""
    palette = canvas.palette
    from_mate, mutated = (int(life[bits]) >> index & 1 for bits in ("from_mate", "mutated"))
    source = "mate" if from_mate else "parent"
    tag, rest = box.cut_left(_TAG)
    canvas.fill(tag.middle(_TAG), palette.muted if from_mate else palette.hover, 4)
    ink = palette.card if from_mate else palette.text
    canvas.text(tag, PARENT_LETTERS[source], SMALL_STRONG, ink, CENTRE)
    if mutated:
        _bolt(canvas, rest)
    ending = "and mutated" if mutated else "unchanged"
    return f"\n\nIt came from parent {PARENT_LETTERS[source]}, #{life[source]}, {ending}."


def _bolt(canvas: Canvas, box: Box) -> None:
    canvas.text(box, icons.ICON_FA_BOLT, _ICON, canvas.palette.accent_text, RIGHT)


def _tick(canvas: Canvas, x: float, row: Box) -> None:
    canvas.fill(Box(x - 1, row.y, 2, row.height).middle(12), canvas.palette.text, 0)
