from itertools import combinations

import pytest

from evo3d.lab.charts import compare, why
from evo3d.lab.charts.chart import BIRTH_COLOUR, DEATH_COLOURS
from evo3d.render.palette import rgb
from evo3d.worlds import all_worlds
from tests.render.test_colours import CLEARLY, VISIONS, nearest

TOGETHER = {
    "causes": [BIRTH_COLOUR, *DEATH_COLOURS],
    "arms": [*compare.ARM_COLOURS.values(), compare.DIFFERENCE_COLOUR],
    "parts": [why.RISE_COLOUR, why.FALL_COLOUR, why.CHANCE_COLOUR],
    **{world.name: [kind.colour for kind in world.kinds] for world in all_worlds()},
}


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("group", TOGETHER)
def test_colours_that_are_seen_together_stay_apart_whatever_the_colour_vision(group, vision):
    for one, other in combinations(TOGETHER[group], 2):
        assert nearest([rgb(one)], [rgb(other)], vision) > CLEARLY, (one, other)
