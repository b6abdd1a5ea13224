"""What a dialog can ask of the user. These are data; `dialogs.py` draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from evo3d.core.settings import Settings
from evo3d.lab.setups import Setup
from evo3d.ui.layout import Folds
from evo3d.ui.shot import Take

Choice = tuple[str, Callable[[], object]]  # a button's label, and what it does


@dataclass
class Question:
    title: str
    text: str
    choices: Sequence[Choice]
    risky: bool = False  # then Enter alone gives no answer


class FileKind(NamedTuple):
    label: str  # in the plural
    suffixes: tuple[str, ...]  # the first is added to a name that has none of them

    def includes(self, name: str) -> bool:
        return name.lower().endswith(self.suffixes)

    def completed(self, path: Path) -> Path:
        return path if self.includes(path.name) else path.parent / (path.name + self.suffixes[0])


@dataclass(frozen=True)
class FileRequest:
    title: str
    kind: FileKind
    then: Callable[[Path], object]
    folder: Path  # where to begin
    name: str | None  # suggested for a file to write; None to choose one that exists


@dataclass
class ExperimentForm:
    setup: Setup
    settings: Settings  # that the new experiment will have
    wording: dict[str, str]


@dataclass
class Tour:
    folds: Folds  # as the user had them
    step: int = 0


class Guide:
    """To the animals and their colours."""


Dialog = Take | Tour | Guide | Question | FileRequest | ExperimentForm | Take
