"""A family tree: ancestors along the top, then a row for each generation. Any animal is a link."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.lives import ALIVE, NOBODY
from evo3d.core.world import World
from evo3d.lab.families import Pedigree, life_story, was_released
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import CENTRE, Canvas
from evo3d.ui.controls import button
from evo3d.ui.theme import SMALL, SMALL_STRONG, colour, faded

HEIGHT = 168  # the least
GENERATIONS = 16  # of ancestors: more than any row has room for

_LABELS = 88
_CHIP, _MARK = 24, 14
_BETWEEN, _LINK = 6, 12  # in a row of young, and in the line of ancestors
_LEAST_CHIP = 58
_PRUNED = "Records of the long dead are dropped to save memory"


class PedigreeView:
    def __init__(self) -> None:
        self._whose = -1
        self._pages: dict[str, int] = {}  # of each row that is too long
        self._at: dict[int, Box] = {}  # where each animal is drawn, by id

    def draw(self, canvas: Canvas, bench: Bench, box: Box, tree: Pedigree) -> None:
        animal, self._at = tree.animal, {}
        if self._whose != animal["id"]:
            self._whose, self._pages = int(animal["id"]), {}
        widest = max(int(lives["id"].max(initial=self._whose)) for lives in tree.generations)
        width = max(_LEAST_CHIP, canvas.width(f"#{widest}", SMALL_STRONG) + _MARK + 12)
        pitch = (box.height - _CHIP - 8) / 3
        rows = [Box(box.x, box.y + 4 + i * pitch, box.width, _CHIP) for i in range(4)]
        pruned = int(animal["offspring"]) - len(tree.young)
        first = "none: released" if _released(bench, animal) else "none: a founder"
        counts = (
            f"{animal['depth']:,}" if animal["depth"] else first,
            f"{len(tree.siblings):,}",
            f"{animal['offspring']:,}" + (f", {pruned:,} pruned" if pruned else ""),
            f"{len(tree.grandchildren):,}" + (" known" if pruned else ""),
        )
        names = ("Ancestors", "Siblings", "Young", "Grandchildren")
        for name, count, row in zip(names, counts, rows, strict=True):
            label = Box(row.x, row.y - 3, _LABELS, SMALL.size)
            canvas.text(label, name, SMALL_STRONG)
            canvas.text(label._replace(y=label.bottom + 1), count, SMALL, canvas.palette.muted)
        line, *broods = (row.cut_left(_LABELS, 4)[1] for row in rows)
        self._ancestors(canvas, bench, line, tree, width)
        for name, row, lives in zip(names[1:], broods, tree.generations, strict=True):
            self._brood(canvas, bench, name.lower(), row, lives, width)

    def _ancestors(
        self, canvas: Canvas, bench: Bench, row: Box, tree: Pedigree, width: float
    ) -> None:
        """From the founder to the parent, with a gap for those that are pruned or do not fit."""
        crossed = tree.animal["mate"] != NOBODY
        if crossed:  # the other parent goes at the end of the line
            row = row.cut_right(width, _LINK)[1]
        depth, room = int(tree.animal["depth"]), _room(row, width, _LINK, 2 if crossed else 3)
        whole = len(tree.ancestors) == depth <= room
        near = tree.ancestors if whole else tree.ancestors[: max(room - 2, 1)]
        older = depth - len(near)  # the founder is one of them
        if room < 3 and older:  # only the parents fit
            older = 0 if len(near) else 1
        boxes = _centred(row, min(older, 2) + len(near), width, _LINK)
        for box in boxes[1:]:
            canvas.text(
                Box(box.x - _LINK, box.y, _LINK, _CHIP),
                icons.ICON_FA_ANGLE_RIGHT,
                SMALL,
                canvas.palette.muted,
                CENTRE,
            )
        if older and tree.founder is not None:
            self._chip(canvas, bench, boxes[0], tree.founder)
        elif older:
            _missing(canvas, "founder-pruned", boxes[0], f"Its founder, #{tree.animal['family']}")
        if older > 1 and len(tree.ancestors) == len(near):
            _missing(canvas, "line-pruned", boxes[1], f"The line goes back {older:,} more")
        elif older > 1:
            tip = f"{older - 1:,} more between these two. Go back to the next"
            if button(canvas, "older", boxes[1], f"+{older - 1:,}", tip, "link", SMALL_STRONG):
                bench.select(int(tree.ancestors[len(near)]["id"]))
        for life, box in zip(near, boxes[::-1], strict=False):
            self._chip(canvas, bench, box, life)
        if crossed:
            join = boxes[-1]._replace(x=boxes[-1].right, width=_LINK)
            canvas.text(join, "+", SMALL_STRONG, canvas.palette.muted, CENTRE)
            box = join._replace(x=join.right, width=width)
            if tree.mate is None:
                _missing(canvas, "mate-pruned", box, f"Its other parent, #{tree.animal['mate']}")
            else:
                self._chip(canvas, bench, box, tree.mate)

    def _brood(
        self, canvas: Canvas, bench: Bench, name: str, row: Box, lives: np.ndarray, width: float
    ) -> None:
        room = _room(row, width, _BETWEEN)
        if len(lives) <= room:
            shown, boxes = lives, _centred(row, len(lives), width, _BETWEEN)
        else:
            each, own = room - 1, np.flatnonzero(lives["id"] == self._whose)
            first = int(own[0]) // each if len(own) else 0
            page = (first + self._pages.get(name, 0)) % -(-len(lives) // each)
            shown = lives[page * each : (page + 1) * each]
            boxes = _centred(row, room, width, _BETWEEN)
            self._at |= dict.fromkeys(lives["id"].tolist(), boxes[-1])  # their young hang from it
            label, tip = f"+{len(lives) - len(shown):,}", f"Show the other {name}"
            if button(canvas, f"more-{name}", boxes[-1], label, tip, "link", SMALL_STRONG):
                self._pages[name] = self._pages.get(name, 0) + 1
        for life, box in zip(shown, boxes, strict=False):
            for which in ("parent", "mate"):
                if (parent := self._at.get(int(life[which]))) and parent.y < box.y:
                    _descent(canvas, parent, box)
            self._chip(canvas, bench, box, life)

    def _chip(self, canvas: Canvas, bench: Bench, box: Box, life: np.void) -> None:
        palette, animal, alive = canvas.palette, int(life["id"]), life["died"] == ALIVE
        # With two parents, one animal can be in a tree twice.
        again = f":{box.x:.0f}:{box.y:.0f}" if f"kin:{animal}" in canvas.controls else ""
        self._at[animal] = box
        clicked, hovered = canvas.touch(f"kin:{animal}{again}", box)
        if hovered:
            canvas.explain(life_story(bench.world, life, _released(bench, life)))
        if hovered or alive:
            canvas.fill(box, palette.hover if hovered else palette.well, _CHIP / 2)
        if animal == self._whose:
            canvas.outline(box, palette.accent, _CHIP / 2, 2)
        elif not alive:
            canvas.outline(box, faded(palette.muted, 0.4), _CHIP / 2)
        mark, words = box.inset(6, 0).cut_left(_MARK)
        life_mark(canvas, mark, bench.world, life["kind"] if alive else None)
        style, ink = (SMALL_STRONG, palette.text) if alive else (SMALL, palette.muted)
        canvas.text(words, f"#{animal}", style, ink, CENTRE)
        if clicked:
            bench.select(animal)


def life_mark(canvas: Canvas, box: Box, world: World, kind: int | None) -> None:
    """A dot in its kind's colour for the living, and a cross for the dead."""
    if kind is None:
        canvas.text(box, icons.ICON_FA_XMARK, SMALL, canvas.palette.muted, CENTRE)
    else:
        canvas.disc(*box.centre, 4.5, colour(world.kinds[kind].colour))


def _released(bench: Bench, life: np.void) -> bool:
    return bench.status.frame is not None and was_released(bench.status.frame, life)


def _room(row: Box, width: float, gap: float, least: int = 3) -> int:
    return max(least, int((row.width + gap) // (width + gap)))


def _centred(row: Box, count: int, width: float, gap: float) -> list[Box]:
    left = row.centre[0] - (count * (width + gap) - gap) / 2
    return [Box(left + i * (width + gap), row.y, width, row.height) for i in range(count)]


def _missing(canvas: Canvas, name: str, box: Box, what: str) -> None:
    canvas.touch(name, box, f"{what}. {_PRUNED}.")
    canvas.text(box, "pruned", SMALL, canvas.palette.muted, CENTRE)


def _descent(canvas: Canvas, parent: Box, young: Box) -> None:
    (x0, _), (x1, _), middle = parent.centre, young.centre, (parent.bottom + young.y) / 2
    points = (x0, parent.bottom), (x0, middle), (x1, middle), (x1, young.y)
    ink = faded(canvas.palette.muted, 0.55)
    a, b, c, d = (canvas.point(*point) for point in points)
    canvas.draw.add_bezier_cubic(a, b, c, d, ink, 1.2 * canvas.scale)
