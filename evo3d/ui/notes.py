"""The notebook's side of the left panel: the question, and what the user writes about it."""

import re
from typing import NamedTuple

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.core.settings import show_value
from evo3d.lab.outcome import listed
from evo3d.storage.experiment_file import LONGEST_TEXT
from evo3d.storage.notebook_file import LONGEST_NOTE
from evo3d.ui import filing
from evo3d.ui.bench import Bench
from evo3d.ui.box import Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Option, button, note, segmented
from evo3d.ui.keys import hint
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL, SMALL_STRONG, STRONG
from evo3d.ui.writing import area_height, text_box


class Part(NamedTuple):
    name: str  # in Notes
    label: str
    prompt: str
    tip: str
    lines: int  # at least


_PARTS = (
    Part("prediction", "Your prediction", "I think that… because…",
         hint("What you expect, and why. Write it before you run", "write"), 3),
    Part("conclusion", "Your conclusion", "What happened? Did it fit your prediction?",
         "What the run showed. Write it afterwards.", 3),
    Part("other", "Other notes", "Anything you notice", "They are saved with the rest.", 2),
)  # fmt: skip
_MOST_LINES = 10
_MOST_ALTERATIONS = 3  # that are named
_PAGES = (
    Option("page:settings", "Settings", "Change the world"),
    Option("page:notes", "Your notes", hint("Your prediction, conclusion and notes", "write")),
)
_GUIDE = tuple(f"How to tell  {i}" for i in (icons.ICON_FA_ANGLE_DOWN, icons.ICON_FA_ANGLE_UP))
_GUIDE_TIP = "What to measure, and what would count against the prediction"
_SENTENCE_GAP = re.compile(r"(?<=[.?!])(?=\s)")
_INVITATION = "Nothing has happened yet. Write what you expect, then play."


def question(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    """What is asked stands out from the scene before it and any advice after."""
    experiment, muted = bench.status.setup.experiment, canvas.palette.muted
    text = experiment.question[:LONGEST_TEXT].strip() or "What do you want to find out?"
    scene, asking, advice = question_parts(text)
    if scene:
        canvas.paragraph(stack, scene, BODY, muted, 4)
    canvas.paragraph(stack, asking, STRONG, gap=4)
    if advice:
        canvas.paragraph(stack, advice, BODY, muted, 4)
    if not imgui.is_mouse_down(0):  # or a slider would move from under the hand that drags it
        bench.alterations = _alterations(bench)
    if bench.alterations:
        canvas.paragraph(stack, bench.alterations, SMALL, canvas.palette.accent_text, 4)
    guide = {"What to measure": experiment.measure, "What would count against": experiment.against}
    if any(guide.values()):
        label = _GUIDE[bench.guide]
        box = stack.row(LINE, 2).inset(-6, 0).cut_left(canvas.width(label, SMALL_STRONG) + 12)[0]
        bench.guide ^= button(canvas, "guide", box, label, _GUIDE_TIP, "link", SMALL_STRONG)
    for title, words in guide.items() if bench.guide else ():
        if words:
            canvas.text(stack.row(SMALL.size, 3), title, SMALL_STRONG)
            canvas.paragraph(stack, words[:LONGEST_TEXT], SMALL, muted, GAP)


def question_parts(text: str) -> tuple[str, str, str]:
    """In the middle is the last sentence with a question mark, or failing that the last of all."""
    sentences = _SENTENCE_GAP.split(text)
    asking = (index for index, sentence in enumerate(sentences) if sentence.endswith("?"))
    at = max(asking, default=len(sentences) - 1)
    before, after = "".join(sentences[:at]), "".join(sentences[at + 1 :])
    return before.strip(), sentences[at].strip(), after.strip()


def _alterations(bench: Bench) -> str:
    """The question describes the experiment's settings, which the run may no longer have."""
    experiment, said = bench.status.setup.experiment, []
    for name, value in experiment.alterations(bench.in_force).items():
        setting = bench.world.setting(name)
        usual = experiment.settings.get(name, setting.default)
        said.append(f"{setting.label} is {show_value(value)} (not {show_value(usual)})")
    if (more := len(said) - _MOST_ALTERATIONS) > 0:
        said[_MOST_ALTERATIONS:] = [f"{more} more changed"]
    return f"In this run, {listed(said)}." if said else ""


def page_choice(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    stack.skip(4)
    picked = segmented(canvas, stack.row(CONTROL, GAP), _PAGES, int(bench.notes_shown))
    if picked is not None:
        bench.notes_shown = bool(picked)


def notes_page(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    status, desk = bench.status, bench.desk
    unplayed = bool(status.latest and status.latest.step == 0 and not status.playing)
    prediction, *others = _PARTS
    if unplayed:
        note(canvas, stack, "Predict first", _INVITATION)
    _part(canvas, bench, stack, prediction, focus=bench.wants_to_write)
    bench.wants_to_write = False
    if unplayed:
        label, tip = f"{icons.ICON_FA_PLAY}  Play and find out", hint("Start the run", "play")
        if button(canvas, "find-out", stack.row(CONTROL, GAP), label, tip, "accent"):
            bench.simulation.play()
    for part in others:
        _part(canvas, bench, stack, part)
    if desk.unsaved_notes:
        label, tip = f"{icons.ICON_FA_FLOPPY_DISK}  Save", hint("Save notes and run", "save")
        box, words = stack.row(LINE + 4, 6).cut_right(72, 4)
        canvas.text(words, "Not saved yet", SMALL, canvas.palette.muted)
        if button(canvas, "save-notes", box, label, tip, "link"):
            filing.save(bench)


def _part(canvas: Canvas, bench: Bench, stack: Stack, part: Part, focus: bool = False) -> None:
    notes, name = bench.desk.pages.notes, f"note:{part.name}"
    text = getattr(notes, part.name)
    canvas.text(stack.row(LINE, 2), part.label, STRONG)
    box = stack.row(area_height(canvas, text, stack.width, part.lines, _MOST_LINES), GAP)
    typed = text_box(
        canvas, name, box, text, part.tip,
        longest=LONGEST_NOTE, prompt=part.prompt, focus=focus, owner=notes,
    )  # fmt: skip
    setattr(notes, part.name, typed)
    if name in canvas.overfull:
        full = f"That was not added: a note holds {LONGEST_NOTE:,} characters."
        canvas.paragraph(stack, full, SMALL, canvas.palette.alarm_text, GAP)
