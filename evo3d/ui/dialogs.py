"""Draws whichever dialog is open."""

from evo3d.ui.bench import Bench
from evo3d.ui.canvas import Canvas
from evo3d.ui.experiment_form import experiment_form
from evo3d.ui.field_guide import field_guide
from evo3d.ui.file_picker import FilePicker
from evo3d.ui.film_form import film_form
from evo3d.ui.native_dialog import NativeDialog
from evo3d.ui.question import question_dialog
from evo3d.ui.requests import ExperimentForm, FileRequest, Guide, Question, Tour
from evo3d.ui.shot import Take
from evo3d.ui.surfaces import close_dialog_card
from evo3d.ui.tour import tour_card


class Dialogs:
    def __init__(self) -> None:
        self.native = False  # whether files are chosen in the system's own dialog
        self._chooser: FilePicker | NativeDialog | None = None
        self._drawn: object = None

    @property
    def waiting(self) -> bool:
        """Whether an answer may come from outside the window."""
        return isinstance(self._chooser, NativeDialog)

    def draw(self, canvas: Canvas, bench: Bench) -> None:
        self._put_away(bench)
        self._drawn = dialog = bench.dialog
        match dialog:
            case Question():
                question_dialog(canvas, bench, dialog)
            case Tour():
                tour_card(canvas, bench, dialog)
            case Guide():
                field_guide(canvas, bench)
            case ExperimentForm():
                experiment_form(canvas, bench, dialog)
            case Take():
                film_form(canvas, bench, dialog)
            case FileRequest():
                self._chooser = self._chooser or (NativeDialog if self.native else FilePicker)(
                    dialog
                )
                self._chooser.draw(canvas, bench)
        self._put_away(bench)

    def close(self) -> None:
        if self._chooser:
            self._chooser.close()
        self._chooser = self._drawn = None

    def _put_away(self, bench: Bench) -> None:
        if self._drawn is not None and self._drawn is not bench.dialog:
            self.close()
            close_dialog_card()
