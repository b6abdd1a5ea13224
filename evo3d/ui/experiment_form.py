"""The form that turns the present set-up into an experiment to hand out."""

from imgui_bundle import imgui

from evo3d.core.settings import show_value
from evo3d.storage.experiment_file import LONGEST_TEXT
from evo3d.ui import filing
from evo3d.ui.bench import Bench
from evo3d.ui.canvas import Canvas
from evo3d.ui.modal import answer_buttons, modal
from evo3d.ui.requests import ExperimentForm
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL, STRONG
from evo3d.ui.writing import area_height, text_box

_WIDTH = 520
_LINES = (2, 4)
_PARTS = {
    "title": ("Title", "A short name"),
    "question": ("Question", "Set the scene, then ask for a prediction"),
    "measure": ("What to measure", "Which number, and after how many seasons?"),
    "against": ("What would count against", "Which result would show the prediction was wrong?"),
}


def experiment_form(canvas: Canvas, bench: Bench, form: ExperimentForm) -> None:
    # In a box of several lines, Enter begins a new one.
    enter_saves = imgui.get_io().key_ctrl or not imgui.get_io().want_text_input
    with modal(canvas, bench, "Save set-up as an experiment", _WIDTH) as stack:
        canvas.paragraph(stack, _summary(form), BODY, canvas.palette.muted, GAP)
        for part, (label, prompt) in _PARTS.items():
            name, text, lines = f"form:{part}", form.wording[part], part != "title"
            canvas.text(stack.row(LINE, 2), label, STRONG)
            height = area_height(canvas, text, stack.width, *_LINES) if lines else CONTROL
            form.wording[part] = text_box(
                canvas, name, stack.row(height, GAP), text, prompt, longest=LONGEST_TEXT,
                prompt=prompt, lines=lines, focus=not lines and imgui.is_window_appearing(),
                owner=form,
            )  # fmt: skip
            if name in canvas.overfull:
                full = f"That was not added: this holds {LONGEST_TEXT:,} characters."
                canvas.paragraph(stack, full, SMALL, canvas.palette.alarm_text, GAP)
        stack.skip(GAP)
        picked = answer_buttons(canvas, bench, stack, ["Save"], 0 if enter_saves else None)
    if picked is not None:
        filing.save_form(bench, form)


def _summary(form: ExperimentForm) -> str:
    world, origin = form.setup.world, form.setup.experiment
    change = origin.alterations(form.settings) or origin.change
    listed = ", ".join(f"{world.setting(n).label} {show_value(v)}" for n, v in change.items())
    what = f"Its change: {listed}." if change else "It changes no setting."
    return f"{world.title}, with seed {form.setup.seed}. {what}"
