"""The selected animal, living or dead."""

import math

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.lives import ALIVE, NOBODY
from evo3d.lab.charts.run import trait_label
from evo3d.lab.families import is_unborn
from evo3d.lab.frame import Frame
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import RIGHT, Canvas
from evo3d.ui.controls import button, fact, heading, meter, note
from evo3d.ui.keys import hint
from evo3d.ui.portrait import activity_of, name_of, portrait
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL, STRONG, TITLE, colour

_PORTRAIT = 60
_ROW = 20
_BAR_LABEL, _BAR_VALUE, _BAR = 54, 32, 6
_INVITATION = "Click an animal to see its energy, its traits and its family."
_DEATH_PRUNED = "The run moved on too fast to keep the cause. This is how it was last seen."
_PRUNED = "It died long ago, and its record was dropped to save memory."


class Inspector:
    def __init__(self) -> None:
        self._whose: tuple[int, int] | None = None  # a run's number, and an animal's id
        self._known: np.void | None = None
        self._final = False
        self._step = 0  # from which what is known holds true

    def draw(self, canvas: Canvas, bench: Bench, stack: Stack, frame: Frame) -> None:
        view, selected = bench.view, bench.view.selected
        row = stack.row(LINE, 2)
        heading(canvas, row.cut_right(LINE)[1], "Selected")
        if selected is None:
            _invite(canvas, bench, stack, frame)
            return
        tip = hint("Deselect", "let-go")
        if button(canvas, "deselect", row.cut_right(LINE)[0], icons.ICON_FA_XMARK, tip, "bare"):
            view.selected, view.close_look = None, False
        if is_unborn(frame, selected):
            _unborn(canvas, bench, stack, selected)
            return
        life = self._life(frame, selected)
        if life is None:
            note(canvas, stack, f"#{selected} is pruned", _PRUNED)
            return
        place = frame.scene.row(selected)
        animal = None if place is None else frame.scene.animals[place]
        _portrait(canvas, bench, stack.row(_PORTRAIT, 6), frame, life, animal)
        if animal is not None:
            _energy(canvas, stack.row(_ROW), animal)
        elif life["died"] == ALIVE:
            note(canvas, stack, "Its death is pruned", _DEATH_PRUNED)
        _traits(canvas, stack, frame, life)
        _family(canvas, bench, stack, frame, life)
        if animal is not None:
            stack.skip(6)
            label = f"{icons.ICON_FA_MAGNIFYING_GLASS}  Close look"
            tip, box = hint("Follow it at its own height", "close-look"), stack.row(CONTROL)
            if button(canvas, "follow", box, label, tip, "chosen" if view.close_look else "quiet"):
                (view.overview if view.close_look else bench.close_look)()

    def _life(self, frame: Frame, animal_id: int) -> np.void | None:
        """The latest that is known of an animal. It stays in view even if it is then pruned."""
        # What was known at a later step is not yet true.
        if self._whose != (frame.run_number, animal_id) or frame.step < self._step:
            self._whose, self._known, self._final = (frame.run_number, animal_id), None, False
        alive = frame.scene.row(animal_id) is not None
        if alive or not self._final:  # the dead are slow to search, and do not change
            life = frame.life(animal_id)
            self._known, self._final = self._known if life is None else life.copy(), not alive
            died = ALIVE if self._known is None else int(self._known["died"])
            self._step = frame.step if died == ALIVE else died
        return self._known


def _invite(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame) -> None:
    if frame.extinct:
        canvas.paragraph(stack, "Nobody is left to select.", BODY, canvas.palette.muted)
        return
    canvas.paragraph(stack, _INVITATION, BODY, canvas.palette.muted, 10)
    label, tip = (
        f"{icons.ICON_FA_ARROW_POINTER}  Pick one for me",
        hint("Select an animal", "next-animal"),
    )
    if button(canvas, "pick", stack.row(CONTROL), label, tip):
        bench.select_next()


def _unborn(canvas: Canvas, bench: Bench, stack: Stack, animal_id: int) -> None:
    latest = bench.status.latest
    life = latest.life(animal_id) if latest else None
    when = "later" if life is None else f"at step {life['born']:,}"
    told = f"The past is on show. This animal is born {when}."
    note(canvas, stack, f"#{animal_id} is not yet born", told)
    tip = "Show the step at which it is born"
    if life is not None and button(canvas, "birth", stack.row(CONTROL), "Go to its birth", tip):
        bench.simulation.seek(int(life["born"]))


def _portrait(
    canvas: Canvas, bench: Bench, box: Box, frame: Frame, life: np.void, animal: np.void | None
) -> None:
    world, palette = frame.world, canvas.palette
    kind = world.kinds[life["kind"]]
    face, words = box.cut_left(_PORTRAIT, 10)
    portrait(canvas, bench, face, kind, alive=animal is not None)
    title, state = words.middle(2 * LINE - 4).cut_top(LINE)
    canvas.text(title, name_of(frame, life), TITLE)
    if animal is None:
        cause = "" if life["fate"] == ALIVE else f": it {world.deaths[life['fate']].phrase}"
        canvas.text(state, f"Dead{cause}", BODY, palette.alarm_text)
    else:
        canvas.text(state, activity_of(frame, animal), BODY, palette.muted)


def _energy(canvas: Canvas, row: Box, animal: np.void) -> None:
    energy, capacity = float(animal["energy"]), float(animal["capacity"])
    canvas.touch("energy", row, f"{energy:.1f} units of energy, of the {capacity:.1f} it can hold")
    _bar(canvas, row, "Energy", f"{energy:.1f}", energy / capacity, canvas.palette.accent)


def _traits(canvas: Canvas, stack: Stack, frame: Frame, life: np.void) -> None:
    kind, palette = frame.world.kinds[life["kind"]], canvas.palette
    means = frame.chronicle.now["mean"][life["kind"]].tolist()
    for trait, value, mean in zip(frame.world.traits, life["traits"].tolist(), means, strict=True):
        low, high = trait.limits
        row, known = stack.row(_ROW), not math.isnan(mean)  # a lost kind has no mean
        against = f" The mean of living {kind.plural} is {mean:.2f}." if known else ""
        tip = f"{trait.help}\n\nThe bar runs from {low:g} to {high:g}.{against}"
        canvas.touch(f"trait:{trait.name}", row, tip)
        share = (value - low) / (high - low)
        track = _bar(canvas, row, trait_label(trait), f"{value:.2f}", share, colour(kind.colour))
        if known:
            _tick(canvas, track.x + track.width * (mean - low) / (high - low), row)
    if frame.chronicle.now["count"][life["kind"]]:
        row = stack.row(_ROW - 2)
        words = canvas.text(row, f"mean of living {kind.plural}", SMALL, palette.muted, RIGHT)
        _tick(canvas, words.x - GAP, row)
    stack.skip(4)


def _family(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame, life: np.void) -> None:
    def told(name: str, label: str, value: str, tip: str) -> None:
        row = stack.row(_ROW)
        canvas.touch(name, row, tip)
        fact(canvas, row, label, value)

    def linked(name: str, label: str, other: int) -> None:
        text = f"#{other}  {icons.ICON_FA_ANGLE_RIGHT}"
        link, words = stack.row(_ROW).cut_right(canvas.width(text, STRONG) + GAP)
        canvas.text(words, label, BODY, canvas.palette.muted)
        if button(
            canvas, name, link._replace(x=link.x + GAP / 2), text, f"Inspect #{other}", "link"
        ):
            bench.select(other)

    alive = life["died"] == ALIVE
    age = ((frame.step if alive else life["died"]) - life["born"]) / frame.world.steps_per_season
    if not alive or frame.scene.row(life["id"]) is not None:
        told("age", "Age" if alive else "Lived", f"{age:.1f} seasons", "Counted from its birth")
    told(
        "depth",
        "Lineage depth",
        str(life["depth"]),
        "Parent-to-offspring links back to its founder",
    )
    told("offspring", "Offspring", str(life["offspring"]), "Its own young, living or dead")
    if life["parent"] == NOBODY:
        told("founder", "Parent", "None: a founder", "It was there at the start")
    else:
        linked("parent", "Parent", int(life["parent"]))
    if life["killer"] != NOBODY:
        linked("killer", "Killed by", int(life["killer"]))


def _bar(canvas: Canvas, row: Box, label: str, value: str, share: float, paint: int) -> Box:
    words, rest = row.cut_left(_BAR_LABEL, 4)
    figure, track = rest.cut_right(_BAR_VALUE, 6)
    canvas.text(words, label, BODY, canvas.palette.muted)
    canvas.text(figure, value, STRONG, align=RIGHT)
    meter(canvas, track.middle(_BAR), share, paint)
    return track


def _tick(canvas: Canvas, x: float, row: Box) -> None:
    canvas.fill(Box(x - 1, row.y, 2, row.height).middle(12), canvas.palette.text, 0)
