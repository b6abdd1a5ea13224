"""The list of bookmarks, with their captions."""

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from evo3d.ui import bookmark_commands
from evo3d.ui.bench import Bench
from evo3d.ui.box import Box, Stack
from evo3d.ui.canvas import Canvas
from evo3d.ui.controls import Look, button, field, heading
from evo3d.ui.keys import hint
from evo3d.ui.surfaces import menu
from evo3d.ui.theme import BODY, CONTROL, GAP, LINE, SMALL

_MENU, _WIDTH = "menu:bookmarks", 420
_CAPTION = "caption:"
_ARROW = 26
_EMPTY = (
    "A bookmark keeps a moment, the camera and a caption in the notebook. "
    "Page Down and Page Up step through them."
)


def bookmark_menu(canvas: Canvas, bench: Bench, box: Box) -> None:
    bookmarks, tip = bench.talk.bookmarks, hint("Bookmarks: moments to come back to", "bookmarks")
    asked = button(canvas, "bookmarks", box, icons.ICON_FA_BOOKMARK, tip, "bare")
    asked |= bench.menu_request == "bookmarks"
    asked |= bookmarks.captioning and not imgui.is_popup_open(_MENU)
    with menu(canvas, _MENU, box, _WIDTH, asked) as stack:
        if stack:
            _contents(canvas, bench, stack)
            return
    # A click outside closes the menu before its field can hand over what was typed.
    for name in [name for name in canvas.drafts if name.startswith(_CAPTION)]:
        text, index = canvas.drafts.pop(name), int(name.removeprefix(_CAPTION))
        if index < len(bookmarks.marks):
            bookmarks.recaption(index, text)


def _contents(canvas: Canvas, bench: Bench, stack: Stack) -> None:
    bookmarks = bench.talk.bookmarks
    undo, title = stack.row(LINE, 4).cut_right(104)
    heading(canvas, title, "Bookmarks")
    tip = "Put back the bookmark that was last deleted (Insert)"
    if bookmarks.deleted and button(canvas, "bookmark-undo", undo, "Undo delete", tip, "link"):
        bookmarks.put_back()
    if not bookmarks.marks:
        canvas.paragraph(stack, _EMPTY, BODY, canvas.palette.muted, 10)
    for index in range(len(bookmarks.marks)):
        if index < len(bookmarks.marks):  # one may just have been deleted
            _row(canvas, bench, stack, index)
    label = f"{icons.ICON_FA_PLUS}  Bookmark this moment"
    tip = hint("Keep this moment and this camera", "add-bookmark")
    if button(canvas, "add-bookmark", stack.row(CONTROL), label, tip):
        bookmark_commands.add(bench)
    if not imgui.get_io().want_text_input:
        _obey_keys(bench)


def _row(canvas: Canvas, bench: Bench, stack: Stack, index: int) -> None:
    bookmarks = bench.talk.bookmarks
    mark, current = bookmarks.marks[index], index == bookmarks.at
    number, row = stack.row(CONTROL, 2).cut_left(CONTROL + GAP, 6)
    look: Look = "chosen" if current else "quiet"
    tip = hint("Go to this moment", "next-bookmark")
    if button(canvas, f"bookmark:{index}", number, str(index + 1), tip, look):
        bookmark_commands.go(bench, index)
    tools, words = row.cut_right(3 * _ARROW, 4)
    # A menu that is only just opening cannot take the keyboard.
    if current and bookmarks.captioning and not imgui.is_window_appearing():
        bookmarks.captioning = False
        imgui.set_keyboard_focus_here()
    tip = "Its caption, shown when you go there (F4)"
    if (typed := field(canvas, f"{_CAPTION}{index}", words, mark.caption, tip)) is not None:
        bookmarks.recaption(index, typed)
    entered = imgui.is_key_pressed(imgui.Key.enter) or imgui.is_key_pressed(imgui.Key.keypad_enter)
    if bench.talk.presenting and entered and imgui.is_item_deactivated():
        imgui.close_current_popup()  # it would hide the caption from the room
    season = mark.step // mark.setup.world.steps_per_season + 1
    where = f"Season {season:,}, step {mark.step:,} · {mark.setup.experiment.title}"
    below = stack.row(SMALL.size, GAP).cut_left(words.x - stack.x + 2)[1]
    canvas.text(below, where, SMALL, canvas.palette.muted)

    def tool(name: str, box: Box, icon: str, tip: str) -> bool:
        return button(canvas, f"bookmark-{name}:{index}", box, icon, tip, "bare")

    up, down, delete = tools.columns(3)
    if tool("up", up, icons.ICON_FA_ANGLE_UP, "Move it earlier (Ctrl Up)"):
        bookmarks.move(index, -1)
    if tool("down", down, icons.ICON_FA_ANGLE_DOWN, "Move it later (Ctrl Down)"):
        bookmarks.move(index, 1)
    if tool("delete", delete, icons.ICON_FA_TRASH_CAN, "Delete it (Delete)"):
        bookmarks.delete(index)


def _obey_keys(bench: Bench) -> None:
    """They act on the marked bookmark, and only while the list is open."""
    bookmarks, pressed = bench.talk.bookmarks, imgui.is_key_pressed
    if pressed(imgui.Key.insert):
        bookmarks.put_back()
    if bookmarks.at is None:
        return
    bookmarks.captioning |= pressed(imgui.Key.f4)
    by = pressed(imgui.Key.down_arrow) - pressed(imgui.Key.up_arrow)
    if by and imgui.get_io().key_ctrl:
        bookmarks.move(bookmarks.at, by)
    elif pressed(imgui.Key.delete, repeat=False):
        bookmarks.delete(bookmarks.at)
