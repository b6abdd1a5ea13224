"""What a dialog can ask of the user. These are data; `dialogs.py` draws them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

Choice = tuple[str, Callable[[], object]]  # a button's label, and what it does


@dataclass
class Question:
    title: str
    text: str
    choices: Sequence[Choice]
    focus: int = 0  # the button that Enter presses; the one after the last choice is Cancel
