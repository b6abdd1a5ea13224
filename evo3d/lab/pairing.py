"""Which run plays beside the present one, and how the two differ."""

from contextlib import suppress
from typing import NamedTuple

from evo3d.core.errors import InputError
from evo3d.core.settings import Change, show_value
from evo3d.lab.desk import Desk, Message
from evo3d.lab.frame import Frame, Status
from evo3d.lab.outcome import counted
from evo3d.lab.setups import Setup

NO_PARTNER = "There is no baseline to show beside this run. Pin one, or change a setting."


class Partner(NamedTuple):
    role: str
    setup: Setup
    changes: tuple[Change, ...] = ()


class Pairing:
    """Keeps `status.twin` true to the desk's baseline, for as long as it is `wanted`."""

    def __init__(self, desk: Desk) -> None:
        self.wanted = False
        self.partner: Partner | None = None
        self._desk = desk

    def toggle(self) -> None:
        self.wanted = not self.wanted

    def update(self, status: Status) -> None:
        if status.latest is None:
            return
        partner = self._partner_of(status.latest) if self.wanted else None
        if self.wanted and partner is None:
            self.wanted, self._desk.message = False, Message(NO_PARTNER)
        if partner != self.partner:
            self.partner = partner
            self._desk.simulation.pair_with(partner)

    def _partner_of(self, latest: Frame) -> Partner | None:
        desk, pinned = self._desk, self._desk.pages.baseline
        if pinned and pinned.setup.world is latest.world:
            branched = pinned is desk.original_future and pinned.setup == latest.setup
            role = "Original future" if branched else "Pinned baseline"
            return Partner(role, pinned.setup, pinned.changes)
        with suppress(InputError):  # the user's settings may not go with the baseline's
            if control := latest.setup.control():
                return Partner("Baseline", control)
        return Partner("Left unchanged", latest.setup) if latest.changes else None


def what_differs(frame: Frame, other: Frame) -> str:
    """`frame`'s own side of each difference, as things stand at the moment on show."""
    found = [f"Seed: {frame.setup.seed}"] if frame.setup.seed != other.setup.seed else []
    found += [
        f"{setting.label}: {show_value(frame.settings[setting.name])}"
        for setting in frame.world.settings
        if frame.settings[setting.name] != other.settings.get(setting.name)
    ]
    if found:
        return ", ".join(found)
    unshared = set(frame.changes) ^ set(other.changes)
    if unshared and all(change.place for change in unshared):
        return f"{counted(sum(bool(change.place) for change in frame.changes), 'use')} of a tool"
    alike = (frame.setup.settings, frame.changes) == (other.setup.settings, other.changes)
    return "No difference so far" if alike else "Settings differed earlier"
