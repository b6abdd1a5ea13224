"""Present mode's large captions: the season, the counts, the followed animal and a sentence."""

from evo3d.lab.frame import Frame
from evo3d.storage.browsing import printable
from evo3d.ui.badges import badge
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import meter
from evo3d.ui.keys import pace_label
from evo3d.ui.portrait import activity_of, name_of, portrait
from evo3d.ui.surfaces import card
from evo3d.ui.theme import BODY, FIGURE, GAP, LINE, PADDING, STRONG, TITLE, Type

HEIGHT = 78
SEASON_WIDTH, FOLLOWED_WIDTH = 190, 270

_COUNT_WIDTH, _FACE = 136, 44
_SENTENCES = Type(26, strong=True), TITLE, STRONG  # from the largest
_MOST_LINES = 2  # before a smaller type is tried


def season(canvas: Canvas, bench: Bench, box: Box, frame: Frame) -> None:
    status, length = bench.status, frame.world.steps_per_season
    finished, into = divmod(frame.step, length)
    states = {
        "extinction": frame.extinct,
        "the past": status.present is not None,
        "paused": not (status.playing or frame.extinct),
        pace_label(status.pace): status.playing and status.pace != 1,
    }
    state = ", ".join(name for name, holds in states.items() if holds)
    with card(canvas, "card:season", box):
        title, rest = box.inset(PADDING, GAP).cut_top(FIGURE.size + 2, 3)
        _fitted(canvas, title, f"Season {finished + 1:,}")
        track, words = rest.cut_top(5, 3)
        meter(canvas, track, into / length, canvas.palette.accent)
        told = state.capitalize() or printable(frame.setup.experiment.title)
        canvas.text(words, told, BODY, canvas.palette.muted)


def counts(canvas: Canvas, room: Box, frame: Frame) -> None:
    """At the right of `room`."""
    kinds, alive = frame.world.kinds, frame.chronicle.now["count"].tolist()
    each = max(_COUNT_WIDTH, *(canvas.width(kind.plural) + _FACE + 2 * GAP for kind in kinds))
    box = room.cut_right(min(room.width, each * len(kinds) + 2 * GAP))[0]
    with card(canvas, "card:counts", box):
        for kind, count, tile in zip(kinds, alive, box.inset(GAP).columns(len(kinds)), strict=True):
            words = tile
            if canvas.width(kind.plural) + _FACE + 6 <= tile.width:
                face, words = tile.cut_left(_FACE, 6)
                badge(canvas, face.middle(_FACE), kind)
            figure, label = words.middle(FIGURE.size + LINE - 2).cut_top(FIGURE.size)
            _fitted(canvas, figure, f"{count:,}")
            canvas.text(label, kind.plural, BODY, canvas.palette.muted)


def followed(canvas: Canvas, bench: Bench, box: Box, frame: Frame, row: int) -> None:
    life, animal, world = frame.scene.lives[row], frame.scene.animals[row], frame.world
    with card(canvas, "card:followed", box):
        face, words = box.inset(GAP).cut_left(box.height - 2 * GAP, 10)
        portrait(canvas, bench, face, world.kinds[life["kind"]], alive=True)
        title, rest = words.cut_top(LINE + 2)
        doing, age = rest.cut_top(rest.height / 2)
        name = name_of(frame, life)
        canvas.text(title, name, TITLE if canvas.width(name, TITLE) <= title.width else STRONG)
        canvas.text(doing, activity_of(frame, animal))
        seasons = (frame.step - life["born"]) / world.steps_per_season
        canvas.text(age, f"{seasons:.1f} seasons old", BODY, canvas.palette.muted)


def fits_a_line(canvas: Canvas, text: str, room: Box) -> bool:
    return canvas.width(printable(text), _SENTENCES[0]) + 5 * GAP <= room.width


def sentence(canvas: Canvas, room: Box, text: str) -> None:
    """In the middle of `room`, standing on its foot and as tall as it needs."""
    text, widest = printable(" ".join(text.split())), room.width - 4 * GAP - 2
    fitting = (s for s in _SENTENCES if canvas.line_count(text, s, widest) <= _MOST_LINES)
    style = next(fitting, _SENTENCES[-1])
    width = min(canvas.width(text, style) + 2, widest)
    box = room.cut_bottom(canvas.height(text, style, width) + 2 * PADDING)[0]
    box = box.inset((room.width - width) / 2 - 2 * GAP, 0)
    with card(canvas, "card:caption", box):
        canvas.wrapped(box.inset(2 * GAP, PADDING)._replace(width=width), text, style)


def _fitted(canvas: Canvas, box: Box, text: str) -> None:
    fitting = (style for style in (FIGURE, TITLE) if canvas.width(text, style) <= box.width)
    canvas.text(box, text, next(fitting, STRONG))
