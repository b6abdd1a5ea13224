"""Charts of the numbers that a world counts for itself."""

import numpy as np

from evo3d.core.world import Measure, World
from evo3d.lab.charts.chart import BIRTH_COLOUR, Chart, Series
from evo3d.lab.charts.run import by_season
from evo3d.lab.frame import Frame
from evo3d.worlds import is_built_in


def charted(world: World) -> list[Measure]:
    """Those that are compared, and any that a user added. The rest are bookkeeping."""
    users = not is_built_in(world)
    return [each for each in world.measures if each.compared or (users and each.role is None)]


def measure_charts(frame: Frame) -> list[Chart]:
    return [measure_chart(measure, frame) for measure in charted(frame.world)]


def measure_chart(measure: Measure, frame: Frame, longer: np.ndarray | None = None) -> Chart:
    values = frame.chronicle.history[measure.name]
    series = Series(measure.unit or "Number", BIRTH_COLOUR, values)
    unit = f"{measure.unit} a season".lstrip() if measure.flow else measure.unit or "count"
    return by_season(frame, measure.label, unit, [series], longer)
