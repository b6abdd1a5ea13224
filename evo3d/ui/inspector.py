"""The selected animal, living or dead."""

import math
from functools import partial

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons

from evo3d.core.lives import ALIVE, NOBODY
from evo3d.core.scene import Scene
from evo3d.lab.families import is_unborn, was_released
from evo3d.lab.frame import Frame
from evo3d.lab.nouns import worded
from evo3d.lab.outcome import counted
from evo3d.lab.squares import can_follow
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import button, heading, note
from evo3d.ui.inspector_rows import ROW, bar, linked, told
from evo3d.ui.inspector_traits import PARENT_LETTERS, traits
from evo3d.ui.keys import hint
from evo3d.ui.machine_view import HEIGHT as MACHINE
from evo3d.ui.machine_view import machine_view
from evo3d.ui.portrait import activity_of, name_of, portrait
from evo3d.ui.square_inspector import INVITATION, square_inspector
from evo3d.ui.theme import BODY, CONTROL, LINE, SMALL_STRONG, STRONG, TITLE

_PORTRAIT = 60
_INVITATION = "Click an animal to see its energy, its traits and its family."
_PLAIN_INVITATION = "Click an animal to see its energy and its age."
_ONLY_COUNTED = "This world counts its dead, but does not keep how each one died."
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
        if frame.scene.lattice:
            if can_follow(frame.scene, selected):
                square_inspector(canvas, bench, stack, frame, selected)
                _follow(canvas, bench, stack, "Look at this square from near by")
            return
        if is_unborn(frame, selected):
            _unborn(canvas, bench, stack, selected)
            return
        life = self._life(frame, selected)
        if life is None and not frame.world.lineage:
            note(canvas, stack, f"#{selected} has died", _ONLY_COUNTED)
            return
        if life is None:
            note(canvas, stack, f"#{selected} is pruned", _PRUNED)
            return
        place = frame.scene.row(selected)
        animal = None if place is None else frame.scene.animals[place]
        _portrait(canvas, bench, stack.row(_PORTRAIT, 6), frame, life, animal)
        if place is not None:
            if frame.world.transitions:
                _state(canvas, bench, stack, frame, place)
            _condition(canvas, stack, frame.scene, place)
            stack.skip(6 if frame.scene.places else 0)
        elif not frame.world.lineage:
            note(canvas, stack, "It has died", _ONLY_COUNTED)
        elif life["died"] == ALIVE:
            note(canvas, stack, "Its death is pruned", _DEATH_PRUNED)
        if frame.world.traits:
            traits(canvas, stack, frame, life)
        _family(canvas, bench, stack, frame, life)
        if animal is not None:
            _follow(canvas, bench, stack, "Follow it at its own height")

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


def _follow(canvas: Canvas, bench: Bench, stack: Stack, tip: str) -> None:
    view, label = bench.view, f"{icons.ICON_FA_MAGNIFYING_GLASS}  Close look"
    stack.skip(6)
    tip, box = hint(tip, "close-look"), stack.row(CONTROL)
    if button(canvas, "follow", box, label, tip, "chosen" if view.close_look else "quiet"):
        (view.overview if view.close_look else bench.close_look)()


def _invite(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame) -> None:
    if frame.extinct:
        canvas.paragraph(stack, "Nobody is left to select.", BODY, canvas.palette.muted)
        return
    world = frame.world
    text = (
        INVITATION if frame.scene.lattice else _INVITATION if world.lineage else _PLAIN_INVITATION
    )
    canvas.paragraph(stack, worded(world, text), BODY, canvas.palette.muted, 10)
    label, tip = (
        f"{icons.ICON_FA_ARROW_POINTER}  Pick one for me",
        hint(worded(world, "Select an animal"), "next-animal"),
    )
    if button(canvas, "pick", stack.row(CONTROL), label, tip):
        bench.select_next()


def _unborn(canvas: Canvas, bench: Bench, stack: Stack, animal_id: int) -> None:
    latest = bench.status.latest
    life = latest.life(animal_id) if latest else None
    when = "later" if life is None else f"at step {life['born']:,}"
    released = latest is not None and life is not None and was_released(latest, life)
    comes, coming = ("released", "release") if released else ("born", "birth")
    text = f"The past is on show. This animal is {comes} {when}."
    note(canvas, stack, f"#{animal_id} is not yet {comes}", text)
    label, tip = f"Go to its {coming}", f"Show the step at which it is {comes}"
    if life is not None and button(canvas, "birth", stack.row(CONTROL), label, tip):
        bench.simulation.seek(int(life["born"]))


def _portrait(
    canvas: Canvas, bench: Bench, box: Box, frame: Frame, life: np.void, animal: np.void | None
) -> None:
    world, palette = frame.world, canvas.palette
    kind = world.kinds[life["kind"]]
    face, words = box.cut_left(_PORTRAIT, 10)
    portrait(canvas, bench, face, kind, alive=animal is not None)
    title, state = words.middle(2 * LINE - 4).cut_top(LINE)
    name = name_of(frame, life)
    fitting = (style for style in (TITLE, STRONG) if canvas.width(name, style) <= title.width)
    canvas.text(title, name, next(fitting, SMALL_STRONG))
    if animal is None:
        cause = "" if life["fate"] == ALIVE else f": it {world.deaths[life['fate']].phrase}"
        canvas.text(state, f"Dead{cause}", BODY, palette.alarm_text)
    else:
        canvas.text(state, activity_of(frame, animal), BODY, palette.muted)


def _state(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame, place: int) -> None:
    """What it is doing, and what it is after."""
    world, scene = frame.world, frame.scene
    animal = scene.animals[place]
    machine_view(canvas, stack.row(MACHINE, 4), world, int(animal["activity"]))
    if (other := scene.row(animal["other"])) is not None:
        noun = world.kinds[scene.lives[other]["kind"]].noun.capitalize()
        linked(canvas, bench, stack, "target", "Target", int(animal["other"]), noun)
        return
    gap = math.hypot(animal["target_x"] - animal["x"], animal["target_y"] - animal["y"])
    tip = "The animal that it chases, flees or courts, or how far it has to go, in field units"
    told(canvas, stack, "target", "Target", "None" if math.isnan(gap) else f"{gap:.2f} away", tip)


def _condition(canvas: Canvas, stack: Stack, scene: Scene, place: int) -> None:
    animal, row, paint = scene.animals[place], stack.row(ROW), canvas.palette.accent
    energy, capacity = float(animal["energy"]), float(animal["capacity"])
    canvas.touch("energy", row, f"{energy:.1f} units of energy, of the {capacity:.1f} it can hold")
    bar(canvas, row, "Energy", f"{energy:.1f}", energy / capacity, paint)
    for label, shares in scene.gauges.items():
        row, share = stack.row(ROW), float(shares[place])
        canvas.touch(f"gauge:{label.lower()}", row, f"{label}, as a share of the most it can have")
        bar(canvas, row, label, f"{share:.0%}", share, paint)
    for label, places in scene.places.items():
        known = int((~np.isnan(places[place, :, 0])).sum())
        tip = "Each such place has a ring in the habitat"
        value = counted(known, "place") if known else "None"
        told(canvas, stack, f"places:{label.lower()}", label, value, tip)


def _family(canvas: Canvas, bench: Bench, stack: Stack, frame: Frame, life: np.void) -> None:
    tell, link = partial(told, canvas, stack), partial(linked, canvas, bench, stack)
    if not frame.world.lineage:
        pass  # its parents are not kept
    elif was_released(frame, life):
        tell("released", "Parent", "None: released", f"You released it at step {life['born']:,}")
    elif life["parent"] == NOBODY:
        tell("founder", "Parent", "None: a founder", "It was there at the start")
    elif life["mate"] == NOBODY:
        link("parent", "Parent", int(life["parent"]))
    else:
        for which, letter in PARENT_LETTERS.items():
            link(which, f"Parent {letter}", int(life[which]))
    alive = life["died"] == ALIVE
    age = ((frame.step if alive else life["died"]) - life["born"]) / frame.world.steps_per_season
    if not alive or frame.scene.row(life["id"]) is not None:
        since = "its release" if was_released(frame, life) else "its birth"
        tell("age", "Age" if alive else "Lived", f"{age:.1f} seasons", f"Counted from {since}")
    tip = "Parent-to-offspring links back to the first of its family"
    if frame.world.lineage:
        tell("depth", "Lineage depth", str(life["depth"]), tip)
    tell("offspring", "Offspring", str(life["offspring"]), "Its own young, living or dead")
    if life["killer"] != NOBODY:
        link("killer", "Killed by", int(life["killer"]))
