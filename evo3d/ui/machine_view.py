"""A world's activities as a ring of states, with the present one and its ways out lit."""

import cmath
import math

from evo3d.core.world import World
from evo3d.lab.outcome import listed
from evo3d.ui.badges import arrowhead
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, LEFT, RIGHT, Canvas
from evo3d.ui.theme import SMALL, SMALL_STRONG, faded

HEIGHT = 112

_ACROSS, _DOWN = 38, 41  # the ring's radii
_NODE, _LIT = 3.5, 6
_FAINT = 0.22


def machine_view(canvas: Canvas, box: Box, world: World, state: int) -> None:
    palette, labels = canvas.palette, [activity.label for activity in world.activities]
    ways = [to for start, to in world.transitions if start == state]
    leads = listed([labels[to].lower() for to in ways]) or "no other"
    tip = f"It is always in one of these states. {labels[state]} can lead to {leads}."
    canvas.touch("machine", box, tip)
    middle = complex(box.centre[0], box.y + SMALL.size + _LIT + 1 + _DOWN)
    turns = (cmath.rect(1, math.tau * index / len(labels)) for index in range(len(labels)))
    nodes = [middle + complex(_ACROSS * turn.imag, -_DOWN * turn.real) for turn in turns]
    for start, to in {tuple(sorted(pair)) for pair in world.transitions}:
        _line(canvas, nodes[start], nodes[to], faded(palette.muted, _FAINT), 1)
    for to in ways:
        way = (nodes[to] - nodes[state]) / abs(nodes[to] - nodes[state])
        _line(canvas, nodes[state], nodes[to] - 2 * _LIT * way, palette.accent, 1.5)
        arrowhead(canvas, nodes[to] - (_LIT + 2) * way, way, palette.accent, 7)
    for index, (node, label) in enumerate(zip(nodes, labels, strict=True)):
        lit = index == state
        radius, paint = (_LIT, palette.accent) if lit else (_NODE, palette.muted)
        canvas.disc(node.real, node.imag, radius, paint)
        _label(canvas, box, node, label, lit)


def _line(canvas: Canvas, start: complex, end: complex, paint: int, weight: float) -> None:
    ends = canvas.point(start.real, start.imag), canvas.point(end.real, end.imag)
    canvas.draw.add_line(*ends, paint, weight * canvas.scale)


def _label(canvas: Canvas, box: Box, node: complex, label: str, lit: bool) -> None:
    """Outside the ring, on two lines if one is too long."""
    x, y, gap = node.real, node.imag, _LIT + 2
    if abs(x - box.centre[0]) < 1:
        room, align = box, CENTRE
        y += math.copysign(gap + SMALL.size / 2 - 1, y - box.centre[1])
    elif x > box.centre[0]:
        room, align = box.cut_left(x + gap - box.x)[1], LEFT
    else:
        room, align = box.cut_left(x - gap - box.x)[0], RIGHT
    lines = [label] if canvas.width(label, SMALL_STRONG) <= room.width else label.split(" ", 1)
    style, ink = (
        (SMALL_STRONG, canvas.palette.accent_text) if lit else (SMALL, canvas.palette.muted)
    )
    for number, line in enumerate(lines):
        top = y + (number - len(lines) / 2) * SMALL.size
        canvas.text(room._replace(y=top, height=SMALL.size), line, style, ink, align)
