"""Choosing a file inside the window, for a desktop that has no dialog of its own."""

import os
from pathlib import Path

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.core.errors import InputError, require
from evo3d.storage.browsing import Entry, list_folder, make_folder, places, printable, when
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import CENTRE, RIGHT, Canvas
from evo3d.ui.controls import Look, button
from evo3d.ui.modal import answer_buttons, modal
from evo3d.ui.requests import FileRequest
from evo3d.ui.scrolling import scrolled
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, PADDING, SMALL, SMALL_STRONG, STRONG
from evo3d.ui.writing import text_box

_WIDTH = 580
_ROW = 26
_ROWS = (3, 10)
_AROUND_LIST = 270  # the height of the rest of the dialog
_LONGEST_PATH = 4096
_NAME_TIP = "A name, or a whole path. The up and down arrows go through the list."


class FilePicker:
    def __init__(self, request: FileRequest) -> None:
        self.request = request
        self.folder, self.name = request.folder, printable(request.name or "")
        self.problem: str | None = None
        self._places = places()
        self._entries: list[Entry] = []
        self._marked: int | None = None
        self._scroll_to: int | None = None
        self._editing: object = object()  # replaced to make the name's box begin afresh
        self._focus = True
        self._making = False  # whether the name is that of a new folder
        self._kept = ""  # the file's name, meanwhile
        self._enter(request.folder)

    def draw(self, canvas: Canvas, bench: Bench) -> None:
        saving = self.request.name is not None
        room = imgui.get_io().display_size.y / canvas.scale - _AROUND_LIST
        rows = min(max(int(room // _ROW), _ROWS[0]), _ROWS[1])
        with modal(canvas, bench, self.request.title, _WIDTH) as stack:
            self._way(canvas, stack)
            self._arrows()
            doubled = self._list(canvas, stack.row(rows * _ROW + GAP, GAP))
            self._name(canvas, stack)
            answer = "Make folder" if self._making else "Save" if saving else "Open"
            picked = answer_buttons(canvas, bench, stack, [answer])
        if doubled or picked is not None:
            self._focus = True
            try:
                self._submit(bench)
            except InputError as error:
                self.problem = printable(error)

    def close(self) -> None:
        """It holds nothing open."""

    def _way(self, canvas: Canvas, stack: Stack) -> None:
        row = stack.row(CONTROL - 4, GAP)
        for name, path in self._places.items():
            box, row = row.cut_left(canvas.width(name, SMALL_STRONG) + 2 * PADDING, 4)
            look: Look = "chosen" if path == self.folder else "quiet"
            if button(canvas, f"place:{name}", box, name, printable(path), look, SMALL_STRONG):
                self._enter(path)
        up, where = stack.row(CONTROL - 4, 6).cut_left(CONTROL, GAP)
        if button(canvas, "folder-up", up, icons.ICON_FA_ARROW_UP, "The folder that holds this"):
            self._enter(self.folder.parent)
        if self.request.name is not None:
            label = f"{icons.ICON_FA_FOLDER_PLUS}  New folder"
            box, where = where.cut_right(canvas.width(label, STRONG) + 2 * GAP, GAP)
            look = "chosen" if self._making else "link"
            if button(canvas, "new-folder", box, label, "Make a folder in this one", look):
                self._make(not self._making)
        shown, parts = printable(self.folder), list(self.folder.parts)
        while len(parts) > 1 and canvas.width(shown, STRONG) > where.width:
            parts.pop(0)
            shown = printable(Path("…", *parts))
        canvas.touch("folder", where, printable(self.folder))
        canvas.text(where, shown, STRONG)

    def _list(self, canvas: Canvas, box: Box) -> bool:
        """Returns whether a file was double-clicked."""
        palette, entries, doubled = canvas.palette, self._entries, False
        canvas.outline(box, palette.rule)
        if not entries:
            empty = f"No {self.request.kind.label.lower()} here"
            canvas.text(box, empty, BODY, palette.muted, CENTRE)
        scroll_to, self._scroll_to = self._scroll_to, None
        box = box.inset(GAP / 2)
        with scrolled(canvas, "files", box, len(entries) * _ROW, rows=True) as whole:
            if scroll_to is not None and whole.height > box.height:
                middle = max(0, scroll_to - int(box.height / _ROW / 2))
                imgui.set_scroll_y(middle * _ROW * canvas.scale)
            first = int((box.y - whole.y) // _ROW)
            for index in range(first, min(len(entries), first + _ROWS[1] + 1)):
                row = Box(whole.x, whole.y + index * _ROW, whole.width, _ROW)
                _entry(canvas, row, entries[index], index == self._marked)
                if canvas.focus.presses(f"entry:{printable(entries[index].path.name)}"):
                    self._mark(index)
                    doubled = True
                elif imgui.is_item_clicked():
                    again = imgui.get_mouse_clicked_count(0) > 1
                    if again and index == self._marked:
                        doubled = True
                    else:
                        self._mark(index)
        return doubled

    def _name(self, canvas: Canvas, stack: Stack) -> None:
        asks = "New folder’s name" if self._making else "Name"
        label, box = stack.row(CONTROL, 6).cut_left(canvas.width(asks), GAP)
        canvas.text(label, asks, colour=canvas.palette.muted)
        focus = self._focus and not imgui.is_mouse_down(0)  # a held button would take it back
        self._focus &= not focus
        typed = text_box(
            canvas, "file-name", box, self.name, _NAME_TIP,
            longest=_LONGEST_PATH, lines=False, focus=focus, owner=self._editing,
        )  # fmt: skip
        if typed != self.name:
            self.name, self._marked, self.problem = typed, None, None
        if self.problem:
            canvas.paragraph(stack, self.problem, SMALL, canvas.palette.alarm_text)
        stack.skip(GAP)

    def _arrows(self) -> None:
        down, up = map(imgui.is_key_pressed, (imgui.Key.down_arrow, imgui.Key.up_arrow))
        if down != up and self._entries:
            index = -down if self._marked is None else self._marked
            self._scroll_to = (index + down - up) % len(self._entries)
            self._mark(self._scroll_to)

    def _mark(self, index: int) -> None:
        entry = self._entries[index]
        if self._making:
            self._make(False)
        self._marked, self.problem = index, None
        if not entry.is_folder:
            self._rename(entry.path.name)

    def _rename(self, name: str) -> None:
        self.name, self._editing, self._focus = printable(name), object(), True

    def _make(self, making: bool) -> None:
        name, self._kept = "" if making else self._kept, self.name
        self._making, self._marked, self.problem = making, None, None
        self._rename(name)

    def _enter(self, folder: Path) -> None:
        self._focus = True
        try:
            self._entries = list_folder(folder, self.request.kind.includes)
        except InputError as error:
            self.problem = printable(error)
            return
        self.folder, self._marked, self._scroll_to, self.problem = folder, None, 0, None

    def _submit(self, bench: Bench) -> None:
        # os.path's tests answer False for a name that is too long or a folder that is closed.
        request, typed = self.request, self.name.strip().strip('"')
        if self._making:
            self._enter(make_folder(self.folder, typed))
            self._make(False)
            return
        if self._marked is not None:
            path = self._entries[self._marked].path
        else:
            require(typed, "Type a name, or choose from the list.")
            path = Path(os.path.normpath(self.folder / os.path.expanduser(typed)))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            if self._marked is None:
                self._rename(request.name or "")
            self._enter(path)
            return
        require(os.path.isdir(path.parent), f"There is no folder {path.parent}.")  # noqa: PTH112
        if request.name is None:
            endings = ("", *request.kind.suffixes)
            found = [p for end in endings if os.path.exists(p := f"{path}{end}")]  # noqa: PTH110
            require(found, f"There is no {path.name} in that folder.")
            path = Path(found[0])
        bench.dialog = None
        bench.take_file(request, path)


def _entry(canvas: Canvas, row: Box, entry: Entry, marked: bool) -> None:
    palette, name = canvas.palette, printable(entry.path.name)
    _, hovered = canvas.touch(f"entry:{name}", row, "Double-click to go in" * entry.is_folder)
    if marked or hovered:
        canvas.fill(row, palette.accent_wash if marked else palette.well)
    icon, words = row.inset(6, 0).cut_left(LINE, 4)
    sign = icons.ICON_FA_FOLDER if entry.is_folder else icons.ICON_FA_FILE_LINES
    canvas.text(
        icon, sign, SMALL, palette.muted if entry.is_folder else palette.accent_text, CENTRE
    )
    if not entry.is_folder:
        date = canvas.text(words, when(entry.changed), SMALL, palette.muted, RIGHT)
        words = words.cut_right(date.width, GAP)[1]
    canvas.text(words, name)
