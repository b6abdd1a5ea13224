"""A question that must be answered before anything else is done."""

from evo3d.storage.browsing import printable
from evo3d.ui.bench import Bench
from evo3d.ui.canvas import Canvas
from evo3d.ui.modal import answer_buttons, modal
from evo3d.ui.requests import Question
from evo3d.ui.theme import BODY, PADDING

_WIDTH = 440
_LONGEST_TEXT = 600  # characters


def question_dialog(canvas: Canvas, bench: Bench, question: Question) -> None:
    text = printable(question.text[:_LONGEST_TEXT])
    with modal(canvas, bench, question.title, _WIDTH) as stack:
        canvas.paragraph(stack, text, BODY, canvas.palette.muted, PADDING)
        canvas.focus.default = "answer:cancel" if question.risky else "answer:0"
        labels = [label for label, _ in question.choices]
        picked = answer_buttons(canvas, bench, stack, labels, None if question.risky else 0)
    if picked is not None:
        bench.dialog = None  # first, since the answer may ask another question
        question.choices[picked][1]()
