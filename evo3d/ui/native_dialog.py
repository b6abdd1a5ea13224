"""The system's own file dialog. It runs beside the window, which asks each frame if it is done."""

import os
import shutil
import sys
from pathlib import Path

from imgui_bundle import portable_file_dialogs as system

from evo3d.storage.browsing import printable
from evo3d.ui.bench import Bench
from evo3d.ui.canvas import Canvas
from evo3d.ui.modal import answer_buttons, modal
from evo3d.ui.requests import FileRequest
from evo3d.ui.theme import BODY, PADDING

_HELPERS = ("zenity", "matedialog", "qarma", "kdialog")  # with none, the answer is always Cancel
_WIDTH = 400
_WAITING = "Choose in the other window. It may be behind this one."


def available() -> bool:
    if os.environ.get("EVO3D_FILE_PICKER") == "own":
        return False
    return sys.platform in ("win32", "darwin") or any(map(shutil.which, _HELPERS))


class NativeDialog:
    def __init__(self, request: FileRequest) -> None:
        self.request = request
        kind, folder = request.kind, printable(request.folder) + os.sep
        filters = [kind.label, " ".join(f"*{suffix}" for suffix in kind.suffixes)]
        self._dialog: system.open_file | system.save_file = (
            system.open_file(request.title, folder, filters)
            if request.name is None
            else system.save_file(request.title, folder + printable(request.name), filters)
        )

    def draw(self, canvas: Canvas, bench: Bench) -> None:
        with modal(canvas, bench, self.request.title, _WIDTH) as stack:
            canvas.paragraph(stack, _WAITING, BODY, canvas.palette.muted, PADDING)
            answer_buttons(canvas, bench, stack, [])
        if bench.dialog is self.request and self._dialog.ready(0):
            bench.dialog = None
            try:
                result = self._dialog.result()
            except UnicodeDecodeError:
                bench.complain("That file’s name has letters that cannot be read. Rename it.")
                return
            if chosen := result if isinstance(result, str) else next(iter(result), ""):
                bench.take_file(self.request, Path(chosen), confirmed=True)

    def close(self) -> None:
        """Left open, it would hold up the program until someone answered it."""
        if not self._dialog.ready(0):
            self._dialog.kill()
