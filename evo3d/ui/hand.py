"""The tool that the user is holding, if any."""

from evo3d.core.world import Tool
from evo3d.lab.desk import Desk, Message


class Hand:
    def __init__(self, desk: Desk) -> None:
        self.tool: Tool | None = None
        self._desk = desk

    def take(self, tool: Tool) -> None:
        """Taking the one that is held puts it down."""
        self.tool = None if tool == self.tool else tool

    def take_next(self) -> None:
        """Each of the world's tools in turn, and then none."""
        world = self._desk.simulation.status.setup.world
        if not world.tools:
            self._say(f"{world.title} has no tools.")
        turns = (None, *world.tools, None)
        self.tool = turns[turns.index(self.tool) + 1] if self.tool in turns else None

    def use(self, place: tuple[float, float] | None) -> None:
        """`place` is None outside the fence."""
        if place is None:
            self._say("That is outside the fence.")
        elif self.tool:
            if self._desk.message and not self._desk.message.problem:
                self._desk.message = None  # an earlier refusal is not about this use
            self._desk.simulation.use(self.tool.name, *place, refused=self._say)

    def _say(self, text: str) -> None:
        self._desk.message = Message(text)
