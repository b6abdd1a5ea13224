"""Draws whichever dialog is open."""

from evo3d.ui.bench import Bench
from evo3d.ui.canvas import Canvas
from evo3d.ui.question import question_dialog
from evo3d.ui.requests import Question
from evo3d.ui.surfaces import close_dialog_card


def dialogs(canvas: Canvas, bench: Bench) -> None:
    shown = bench.dialog
    if isinstance(shown, Question):
        question_dialog(canvas, bench, shown)
    if bench.dialog is None or bench.dialog is not shown:
        close_dialog_card()
