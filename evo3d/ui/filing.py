"""Opening, saving and exporting, with the questions that keep notes from being lost."""

import os
from collections.abc import Callable
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from evo3d.lab.baseline import Baseline
from evo3d.lab.desk import Message
from evo3d.lab.experiments import WORDING, save_experiment
from evo3d.lab.notebook import Pages
from evo3d.lab.setups import Setup, is_experiment, is_notebook
from evo3d.storage import experiment_file, notebook_file
from evo3d.storage.autosaves import Autosave
from evo3d.storage.browsing import file_stem, starting_folder, when
from evo3d.ui.bench import Bench
from evo3d.ui.requests import ExperimentForm, FileKind
from evo3d.ui.world_files import WORLDS, ask_for_world, ask_to_run

if TYPE_CHECKING:
    from evo3d.lab.run import Run

Action = Callable[[], object]

NOTEBOOKS = FileKind("Notebooks", (notebook_file.SUFFIX,))
EXPERIMENTS = FileKind("Experiments", (experiment_file.SUFFIX, f"{experiment_file.SUFFIX}.txt"))
OPENABLE = FileKind(
    "Notebooks, experiments and worlds", NOTEBOOKS.suffixes + EXPERIMENTS.suffixes + WORLDS.suffixes
)
SPREADSHEETS = FileKind("Spreadsheets", (".csv",))
WEB_PAGES = FileKind("Web pages", (".html", ".htm"))
NO_COMPARISON = "There are no runs to export yet. Repeat with other seeds first, under Compare."


def guarded(bench: Bench, doing: str, action: Action) -> None:
    """Do something that would replace the notes, first offering to save any that are unsaved."""
    if not bench.desk.unsaved_notes:
        action()
        return
    again = partial(guarded, bench, doing, action)  # more may be typed while the file is written
    choices = [("Save", lambda: save(bench, again)), ("Don’t save", action)]
    parts = bench.desk.unsaved_parts
    bench.ask(f"Save your {parts}?", f"You have {parts} that are not saved. {doing}", choices)


def leave(bench: Bench) -> None:
    close = partial(
        guarded, bench, "evo3d is about to close.", lambda: setattr(bench, "leaving", True)
    )
    if (take := bench.recording) and take.path and not take.cancelled:
        text = f"{take.path.name} is still being made, and will not be written."
        bench.ask("Stop recording and quit?", text, [("Quit", close)])
    else:
        close()


def new_page(bench: Bench, then: Action | None = None) -> None:
    def begin() -> None:
        bench.desk.clear_notes()
        bench.show_notes()
        if then:
            then()

    guarded(bench, "A new page begins empty.", begin)


def begin_experiment(bench: Bench, setup: Setup) -> None:
    """Paused, so that there is time to predict."""

    def start() -> None:
        bench.open(setup, playing=False)
        bench.write()

    if bench.desk.pages.is_blank:
        start()
        return
    parts = bench.desk.writing_since(Pages().writing)
    text = f"You can carry your {parts} over to the next experiment, or begin with an empty page."
    choices = [(f"Keep my {parts}", start), ("New page", lambda: new_page(bench, start))]
    bench.ask(f"Keep your {parts}?", text, choices)


def choose_and_open(bench: Bench) -> None:
    bench.choose_file(
        "Open a notebook, an experiment or a world", OPENABLE, partial(open_file, bench)
    )


def open_file(bench: Bench, path: Path) -> None:
    bench.offer = None
    if is_experiment(path):
        bench.desk.open(path, partial(begin_experiment, bench))
    elif is_notebook(path):

        def go() -> None:
            bench.desk.open(path, missing=partial(ask_for_world, bench, path.name, go))

        guarded(bench, "The notebook you open will replace them.", go)
    elif WORLDS.includes(path.name):
        ask_to_run(bench, path, partial(begin_experiment, bench))
    else:
        bench.complain(
            f"{path.name} is not a notebook (.evo3d), experiment (.toml) or world (.py)."
        )


def choose_autosave(bench: Bench) -> None:
    saves = bench.desk.resumable()
    if not saves:
        bench.desk.message = Message("There is no autosave from an earlier visit.")
        return
    choices = [(_autosave_label(save), partial(resume, bench, save)) for save in saves]
    bench.ask("Resume an autosave", "Each is where you left off on an earlier visit.", choices)


def resume(bench: Bench, autosave: Autosave) -> None:
    def go() -> None:
        bench.offer = None
        bench.desk.resume(autosave, partial(ask_for_world, bench, "The autosave", go))

    guarded(bench, "The autosave will replace them.", go)


def save(bench: Bench, then: Action | None = None) -> None:
    desk, path, saved = bench.desk, bench.desk.path, bench.desk.saved_run
    if path is None:
        save_as(bench, then)
        return

    def ask() -> None:
        assert saved
        text = (
            f"{path.name} holds another run: {Baseline.of(saved).label}. Replacing it loses that."
        )
        choices = [
            ("Save as a new notebook", partial(save_as, bench, then)),
            ("Replace", partial(desk.save, path, then)),
        ]
        bench.ask("This is not the run you saved", text, choices)

    desk.save(path, then, would_lose=ask)


def save_as(bench: Bench, then: Action | None = None) -> None:
    name = bench.file_stem if bench.desk.own_path else _unused_name(bench)
    bench.choose_file("Save the notebook", NOTEBOOKS, partial(bench.desk.save, then=then), name)


def _unused_name(bench: Bench) -> str:
    """After the experiment, and numbered so that it is not another notebook's."""
    stem, folder = bench.file_stem, starting_folder(bench.preferences.folder)
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(n for n in names if not os.path.lexists(folder / f"{n}{notebook_file.SUFFIX}"))


def describe_experiment(bench: Bench) -> None:
    """Open the form. It keeps what was typed for as long as the set-up stays the same."""
    setup, settings = bench.status.setup, {**bench.in_force, **bench.status.pending}
    form, origin = bench.form, setup.experiment
    if form is None or (form.setup.experiment, form.settings) != (origin, settings):
        # The old question is about the old change.
        same = not origin.alterations(settings)
        wording = {part: getattr(origin, part) if same else "" for part in WORDING}
        form = ExperimentForm(setup, settings, wording)
    form.setup = setup
    bench.dialog = bench.form = form


def save_form(bench: Bench, form: ExperimentForm) -> None:
    setup, wording = form.setup, dict(form.wording)

    def write(_: "Run", path: Path) -> None:
        save_experiment(path, setup.experiment, setup.seed, form.settings, wording)

    name = file_stem(wording["title"] or "My experiment")
    _export(bench, "Save the experiment", EXPERIMENTS, name, write)


def export_seasons(bench: Bench) -> None:
    name = f"{bench.file_stem} seasons"
    _export(bench, "Export the seasons", SPREADSHEETS, name, lambda r, p: r.export_history(p))


def export_individuals(bench: Bench) -> None:
    title, name = "Export the individuals", f"{bench.file_stem} individuals"
    _export(bench, title, SPREADSHEETS, name, lambda run, path: run.export_individuals(path))


def export_frequencies(bench: Bench) -> None:
    if bench.world.spectra:
        title, name = "Export the frequencies", f"{bench.file_stem} frequencies"
        _export(bench, title, SPREADSHEETS, name, lambda run, path: run.export_frequencies(path))
    else:
        bench.desk.message = Message(f"{bench.world.title} does not count alleles.")


def export_runs(bench: Bench) -> None:
    if comparison := bench.desk.pages.comparison:
        title, name = "Export the comparison’s runs", f"{bench.file_stem} runs"
        _export(bench, title, SPREADSHEETS, name, lambda _, path: comparison.export_runs(path))
    else:
        bench.desk.message = Message(NO_COMPARISON)


def export_report(bench: Bench) -> None:
    name = f"{bench.file_stem} report"
    _export(bench, "Export the lab report", WEB_PAGES, name, lambda r, p: r.export_report(p))


def _export(
    bench: Bench, title: str, kind: FileKind, name: str, write: Callable[["Run", Path], object]
) -> None:
    bench.choose_file(title, kind, partial(bench.desk.export, write=write), name)


def _autosave_label(autosave: Autosave) -> str:
    notes = ", with unsaved notes" if autosave.has_unsaved_notes else ""
    return f"From {when(autosave.time)}{notes}"
