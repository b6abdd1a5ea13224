"""What the panels share: the things that they control, and each command that they can give."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from evo3d.core.errors import InputError
from evo3d.core.settings import Setting, Settings, Value
from evo3d.core.world import World
from evo3d.lab.charts.pairs import usual_kinds, usual_traits
from evo3d.lab.desk import Desk, Message
from evo3d.lab.frame import Frame, Status
from evo3d.lab.setups import Setup
from evo3d.lab.span import Span
from evo3d.lab.squares import can_follow, next_square
from evo3d.render.colours import colour_modes
from evo3d.render.view import View
from evo3d.storage.autosaves import Autosave
from evo3d.storage.browsing import file_stem, printable, starting_folder
from evo3d.storage.preferences import THEMES, Preferences, Theme
from evo3d.ui.hand import Hand
from evo3d.ui.layout import SCALES, Folds
from evo3d.ui.requests import (
    Choice,
    Dialog,
    ExperimentForm,
    FileKind,
    FileRequest,
    Guide,
    Question,
    Tour,
)
from evo3d.ui.shot import Shot, Take
from evo3d.ui.talk import Talk

SKIP_SEASONS = 5
QUALITIES: tuple[Literal["auto", "low", "medium", "high"], ...] = ("auto", "low", "medium", "high")


class Bench:
    def __init__(
        self, desk: Desk, view: View, preferences: Preferences, no_3d_reason: str | None
    ) -> None:
        self.desk, self.simulation = desk, desk.simulation
        self.view, self.preferences = view, preferences
        self.no_3d_reason = no_3d_reason
        self.status: Status = self.simulation.status
        self.dialog: Dialog | None = None
        self.form: ExperimentForm | None = None  # as it was last filled in
        self.screenshot_in = 0  # frames from now; the app takes it
        self.recording: Take | None = None  # the picture or video that is being made
        self.last_shot: Shot | None = None  # its form, as it was last filled in
        self.offer: Autosave | None = None  # to resume, until it is taken or dismissed
        self.offers_tour = False  # only a user's own window sets it, and only once
        self.leaving = False  # whether the user has quit, with nothing left to ask
        self.guide = False  # whether what to measure is shown under the question
        self.alterations = ""  # how the run differs from its experiment, said under the question
        self.notes_shown = False  # in the left panel, in place of the settings
        self.notes_wanted = False  # whether that panel is to be unfolded
        self.wants_to_write = False  # whether the prediction is to take the keyboard
        self.folds = Folds()
        self.talk = Talk(desk, view)
        self.hand = Hand(desk)
        self.trait_pair, self.kind_pair = usual_traits(self.world), usual_kinds(self.world)
        self.tab = 0  # of the dock
        self.tab_names: list[str] = []  # the panels fill it, since the tabs need the bench
        self.compare_part = "baseline"  # of the Compare tab
        self.tables = False  # whether charts are shown as their numbers
        self.span = Span()  # of time, that the Why? tab explains
        self.more = False  # whether every setting is shown
        self.refusal: str | None = None  # why the last restart could not be made
        self.faults: dict[str, str] = {}  # why a setting's last value was refused, by its name
        self.menu_request: str | None = None  # a menu that a key has asked for
        self._pages = desk.pages
        self._sent: dict[str, Value] = {}  # changes that the simulation has yet to report

    @property
    def world(self) -> World:
        return self.status.setup.world

    @property
    def dark(self) -> bool:
        return self.preferences.theme == "dark"

    @property
    def in_force(self) -> Settings:
        return (self.status.frame or self.status.setup).settings

    @property
    def file_stem(self) -> str:
        """What to call a file about this run."""
        path = self.desk.own_path
        return path.stem if path else file_stem(self.status.setup.experiment.title)

    def read(self, status: Status) -> None:
        """Take the status that this frame is drawn from."""
        before, self.status = self.status, status
        if status.setup is not before.setup:
            self.faults, self.refusal = {}, None
        if self.world is not before.setup.world:
            self.trait_pair, self.kind_pair = usual_traits(self.world), usual_kinds(self.world)
            self.hand.tool = None
        if self.desk.pages is not self._pages:  # a notebook has been opened
            self._pages = self.desk.pages
            if not self._pages.is_blank:
                self.show_notes()
        if status.error or status.setup.experiment != before.setup.experiment:
            self._sent = {}
        elif self._sent:
            self._sent = {k: v for k, v in self._sent.items() if v != self._reported(k)}

    def value(self, setting: Setting) -> Value:
        """What the user last chose, whether or not it is in force yet."""
        return self._sent.get(setting.name, self._reported(setting.name))

    def change(self, setting: Setting, given: object) -> None:
        try:
            value = setting.parse(given)
            if value != self.value(setting):
                self.simulation.change({setting.name: value})
                self._sent[setting.name] = value
        except InputError as error:
            self.faults[setting.name] = str(error)
        else:
            self.faults.pop(setting.name, None)

    def restart(self, seed: str | None = None) -> None:
        try:
            self.simulation.restart(seed)
        except InputError as error:
            self.refusal = str(error)

    def open(self, setup: Setup, playing: bool | None = None) -> None:
        self._sent, self.offer = {}, None
        self.simulation.open(setup, playing)

    def show_notes(self) -> None:
        self.notes_shown = self.notes_wanted = True

    def write(self) -> None:
        self.show_notes()
        self.wants_to_write = True

    def play_or_pause(self) -> None:
        (self.simulation.pause if self.status.playing else self.simulation.play)()

    def skip(self) -> None:
        self.simulation.skip(SKIP_SEASONS)

    def select(self, animal_id: int) -> None:
        """Any animal, living or not. Close look would leave a dead one at once, so it ends."""
        frame, self.view.selected = self.status.frame, animal_id
        self.view.close_look &= frame is not None and can_follow(frame.scene, animal_id)

    def mark(self, marking: Callable[[Span, Frame], Span]) -> None:
        """Make the moment on show one end of the span, and show it explained."""
        if self.status.frame and "why" in self.tab_names:
            self.span = marking(self.span, self.status.frame)
            self.open_tab("why")

    def select_next(self) -> None:
        """The living animal with the next id, round to the first; or the next occupied square."""
        if (frame := self.status.frame) and frame.scene.lattice:
            self.view.selected = next_square(frame.scene.lattice, self.view.selected)
        elif frame and not frame.extinct:
            ids, selected = frame.scene.lives["id"], self.view.selected
            after = 0 if selected is None else np.searchsorted(ids, selected, side="right")
            self.view.selected = int(ids[after % len(ids)])

    def let_go(self) -> None:
        if self.view.close_look:
            self.view.overview()
        else:
            self.view.selected = None

    def close_look(self) -> None:
        self.view.close_look = True

    def set_view(self, mode: Literal["3d", "2d"]) -> None:
        if not self.no_3d_reason:
            self.view.mode = self.preferences.view = mode

    def set_theme(self, theme: Theme) -> None:
        self.preferences.theme = theme
        self.view.dark = self.dark

    def next_theme(self) -> None:
        self.set_theme(THEMES[(THEMES.index(self.preferences.theme) + 1) % len(THEMES)])

    def set_colour_mode(self, name: str) -> None:
        self.view.colour_mode = self.preferences.colour_mode = name

    def colour_mode(self) -> int:
        """The index of the colour mode in use. One that this world lacks counts as the first."""
        names = [mode.name for mode in colour_modes(self.world)]
        return names.index(self.view.colour_mode) if self.view.colour_mode in names else 0

    def next_colour_mode(self) -> None:
        modes = colour_modes(self.world)
        self.set_colour_mode(modes[(self.colour_mode() + 1) % len(modes)].name)

    def toggle_reduced_motion(self) -> None:
        self.view.reduced_motion = self.preferences.reduced_motion = not self.view.reduced_motion

    def toggle_trails(self) -> None:
        self.view.trails = self.preferences.trails = not self.view.trails

    def set_quality(self, index: int) -> None:
        self.view.quality = self.preferences.quality = QUALITIES[index % len(QUALITIES)]

    def next_quality(self) -> None:
        self.set_quality(QUALITIES.index(self.view.quality) + 1)

    def enlarge(self) -> None:
        self.preferences.scale = next((s for s in SCALES if s > self.preferences.scale), SCALES[-1])

    def shrink(self) -> None:
        smaller = (s for s in reversed(SCALES) if s < self.preferences.scale)
        self.preferences.scale = next(smaller, SCALES[0])

    def show_tab(self, index: int) -> None:
        self.tab = index
        if not self.folds.is_open("charts"):
            self.folds.open("charts")

    def next_tab(self) -> None:
        self.show_tab((self.tab + 1) % len(self.tab_names))

    def open_tab(self, name: str) -> None:
        self.show_tab(self.tab_names.index(name))

    def toggle_tables(self) -> None:
        self.tables = not self.tables
        self.show_tab(self.tab)

    def ask(self, title: str, text: str, choices: Sequence[Choice], risky: bool = False) -> None:
        """Put a question, with a button for each choice and one for Cancel."""
        self.dialog = Question(title, text, choices, risky)

    def complain(self, text: str) -> None:
        self.desk.message = Message(text, problem=True)

    def choose_file(
        self, title: str, kind: FileKind, then: Callable[[Path], object], name: str | None = None
    ) -> None:
        """Ask for a file to read or, given a `name` to suggest, for one to write.

        `then` gets the path, unless the user cancels. A path to write has one of the kind's
        suffixes, and is new or may be replaced.
        """
        name = None if name is None else name + kind.suffixes[0]
        self.dialog = FileRequest(title, kind, then, starting_folder(self.preferences.folder), name)

    def take_file(self, request: FileRequest, path: Path, confirmed: bool = False) -> None:
        """`confirmed` says that the user has already agreed to replace exactly this path."""
        self.preferences.folder = printable(path.parent)
        whole = path if request.name is None else request.kind.completed(path)
        if request.name is None or (confirmed and whole == path) or not os.path.lexists(whole):
            request.then(whole)
            return
        again = replace(request, folder=whole.parent, name=whole.name)
        choices = [
            ("Choose another name", lambda: setattr(self, "dialog", again)),
            ("Replace", lambda: request.then(whole)),
        ]
        self.ask("Replace this file?", f"There is already a {whole.name} in that folder.", choices)

    def begin_tour(self) -> None:
        self.dialog, self.offers_tour = Tour(self.folds), False
        self.talk.presenting = False  # it is a tour of the panels

    def show_guide(self) -> None:
        self.dialog = Guide()

    def ask_for(self, menu: str) -> None:
        self.menu_request = menu

    def _reported(self, name: str) -> Value:
        return self.status.pending.get(name, self.in_force[name])


Command = Callable[[Bench], object]
